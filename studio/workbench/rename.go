package workbench

import (
	"bytes"
	"path/filepath"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskRename asks for a new name, and changes it everywhere.
func (bench *Workbench) AskRename(old content.Name) {
	bench.Flush()
	intro := "It changes everywhere, in " + ui.Count(len(bench.Content().Uses(old))+1, "place") + "."
	remember := bench.mayBeRecorded(old)
	if remember && old.Kind != content.CharacterName {
		intro += " The old name is kept under “renamed”, so that old journals and saves still load."
	}
	bench.AskName("Rename the "+string(old.Kind)+" “"+old.Text+"”", intro, old.Text, "Rename", func(name string) error {
		if name == old.Text {
			return nil
		}
		state := bench.Project.Current()
		op := state.WithPins(edit.Rename(old, name, remember), graph.RenamePin(state.Pins, state.Content, old, name))
		err := bench.Try(Edit{Op: op, Done: func(content.Place) { bench.Renamed = Renaming{old, name} }})
		bench.Renamed = (Renaming{})
		if err == nil && !remember && bench.Content().Playable() {
			bench.Play.Rename(old, name)
		}
		return err
	})
}

// Renaming is a rename that has just been made.
type Renaming struct {
	Old content.Name
	New string
}

// NameNow gives a name as it is after a rename, whether or not the content keeps a record of that.
func (bench *Workbench) NameNow(name content.Name) content.Name {
	switch record := bench.Content().Renamed; {
	case name == bench.Renamed.Old && name.Text != "":
		name.Text = bench.Renamed.New
	case name.Kind == content.SequenceName:
		name.Text = record.Sequences.Current(name.Text)
	case name.Kind == content.VariableName:
		name.Text = record.Variables.Current(name.Text)
	case name.Kind == content.KeyName:
		name.Text = record.Keys.Current(name.Text)
	case name.Kind == content.NodeName:
		name.Text = record.Nodes.Current(name.Text)
	}
	return name
}

// mayBeRecorded is false only for a name that was made since the project was opened, and that no journal has.
func (bench *Workbench) mayBeRecorded(name content.Name) bool {
	if _, wasThere := bench.Opened().PlaceOf(name); wasThere {
		return true
	}
	for _, journal := range bench.State.Journals {
		data, err := editor.ReadJournal(filepath.Join(bench.Project.Dir(), journal.Name))
		if err != nil || bytes.Contains(data, []byte(name.Text)) {
			return true
		}
	}
	return false
}
