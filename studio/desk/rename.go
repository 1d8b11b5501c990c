package desk

import (
	"bytes"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskName asks for a name, and keeps the dialog open while use refuses it.
func (d *Desk) AskName(title, intro, suggested, confirm string, use func(name string) error) {
	field := ui.NewField(suggested, "")
	d.Overlay.Ask(ui.Form{Title: title, Intro: intro, Inputs: []ui.Input{{Label: "Name", Field: field}}, Confirm: confirm, Submit: func() error {
		return use(strings.TrimSpace(field.Text()))
	}})
}

// AskRename asks for a new name, and changes it everywhere.
func (d *Desk) AskRename(old content.Name) {
	d.Flush()
	intro := "It changes everywhere, in " + ui.Count(len(d.Content().Uses(old))+1, "place") + "."
	remember := d.mayBeRecorded(old)
	if remember && old.Kind != content.CharacterName {
		intro += " The old name is kept under “renamed”, so that old journals and saves still load."
	}
	d.AskName("Rename the "+string(old.Kind)+" “"+old.Text+"”", intro, old.Text, "Rename", func(name string) error {
		if name == old.Text {
			return nil
		}
		err := d.Try(Edit{Op: edit.Rename(old, name, remember), Done: func(content.Place) {
			d.Renamed = Renaming{old, name}
			d.movePins(old, name)
		}})
		if d.Renamed = (Renaming{}); err == nil && !remember && d.Content().Playable() {
			d.Play.Rename(old, name)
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
func (d *Desk) NameNow(name content.Name) content.Name {
	if name == d.Renamed.Old && name.Text != "" {
		name.Text = d.Renamed.New
	} else if name.Kind == content.SequenceName {
		name.Text = d.Content().Renamed.Sequences.Current(name.Text)
	}
	return name
}

// mayBeRecorded is false only for a name that was made since the project was opened, and that no journal has.
func (d *Desk) mayBeRecorded(name content.Name) bool {
	if _, wasThere := d.Opened.PlaceOf(name); wasThere {
		return true
	}
	for _, journal := range d.State.Journals {
		data, err := editor.ReadJournal(filepath.Join(d.Project.Dir(), journal.Name))
		if err != nil || bytes.Contains(data, []byte(name.Text)) {
			return true
		}
	}
	return false
}

// movePins keeps a renamed card where it was placed by hand.
func (d *Desk) movePins(old content.Name, name string) {
	view := graph.FlowView
	if node := d.Content().Node(name); old.Kind == content.NodeName && node != nil {
		view = graph.TreeView(node.Tree)
	} else if old.Kind != content.SequenceName {
		return
	}
	if place, pinned := graph.ParsePinFile(d.State.Pins).Pins(view)[old.Text]; pinned {
		d.EditPins(func(file *graph.PinFile) { file.Pin(view, graph.Pins{name: place}) })
	}
}

// EditPins changes the places of the cards that were placed by hand.
func (d *Desk) EditPins(change func(*graph.PinFile)) {
	file := graph.ParsePinFile(d.State.Pins)
	change(file)
	if err := d.Project.SavePins(file.Bytes()); err != nil {
		d.Say("The places of the cards cannot be saved: " + err.Error() + ".")
	}
	d.State.Pins = file.Bytes()
}

// AskDelete lists what uses some names, and deletes them if the user agrees. With no uses it does not ask.
func (d *Desk) AskDelete(what string, op edit.Op, uses []ui.Row) {
	if len(uses) == 0 {
		if d.Apply(op) {
			d.Say("Deleted " + what + ". " + ui.With(ui.Ctrl, "Z").String() + " brings it back.")
		}
		return
	}
	const most = 12
	intro := "These " + ui.Count(len(uses), "place") + " will be left pointing at nothing, and show as problems."
	if len(uses) == 1 {
		intro = "This place will be left pointing at nothing, and show as a problem."
	}
	d.Overlay.Ask(ui.Form{Title: "Delete " + what + "?", Intro: intro, Rows: uses[:min(len(uses), most)], Confirm: "Delete", Submit: func() error { return d.Try(Edit{Op: op}) }})
}
