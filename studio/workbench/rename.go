package workbench

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskRename asks for a new name, and changes it everywhere.
func (bench *Workbench) AskRename(old content.Name) {
	bench.Flush()
	title := "Rename the " + string(old.Kind) + " “" + old.Text + "”"
	everywhere := "changes everywhere, in " + ui.Count(len(bench.Content().Uses(old))+1, "place") + "."
	if character := bench.Content().Character(old.Text); character != nil && old.Kind == content.CharacterName {
		bench.askRenameCharacter(character, title, "The id "+everywhere)
		return
	}
	intro, remember := "It "+everywhere, bench.mayBeRecorded(old)
	if remember {
		intro += " The old name is kept under “renamed”, so that old journals and saves still load."
	}
	if item := bench.Content().Item(old.Text); old.Kind == content.ItemName && item != nil && item.Title == item.Name {
		intro += " It has no title, so lines will print the new name."
	}
	sequence, word := old.Split()
	bench.AskName(title, intro, word, "Rename", func(name string) error {
		if name == word {
			return nil
		}
		if old.Kind == content.ParamName {
			name = content.ParamOf(sequence, name).Text
		}
		return bench.rename(old, name, remember, bench.renameOp(old, name, remember))
	})
}

// rename makes an edit that renames something, and has the views and the play follow.
func (bench *Workbench) rename(old content.Name, name string, remember bool, op edit.Op) error {
	err := bench.Try(Edit{Op: op, Done: func(content.Place) { bench.Renamed = Renaming{old, name} }})
	bench.Renamed = (Renaming{})
	if err == nil && !remember && name != old.Text && bench.Content().Playable() {
		bench.Play.Rename(old, name)
	}
	return err
}

// renameOp is [edit.Rename] that moves pins along, and writes down a character's colour if that came from the old id.
func (bench *Workbench) renameOp(old content.Name, name string, remember bool) edit.Op {
	state, op := bench.Project.Current(), edit.Rename(old, name, remember)
	character, c := state.Content.Character(old.Text), paint.DefaultSpeakerColor(old.Text)
	if old.Kind == content.CharacterName && character != nil && character.Color == "" &&
		c != paint.DefaultSpeakerColor(name) {
		color := edit.Field{Name: "color", Value: edit.Text(fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))}
		op = edit.Then("", op, edit.Define(content.Name{Kind: old.Kind, Text: name}, color))
	}
	return state.WithPins(op, graph.RenamePin(state.Pins, state.Content, old, name))
}

// askRenameCharacter asks for a character's id and shown name.
func (bench *Workbench) askRenameCharacter(character *content.Character, title, intro string) {
	old := content.Name{Kind: content.CharacterName, Text: character.ID}
	idField, shownField := ui.NewField(character.ID, ""), ui.NewField(givenName(character), "The same as the id")
	bench.Overlay.Ask(ui.Form{
		Title: title, Intro: intro + " Tab leads to the name that players see.", Confirm: "Rename",
		Inputs: []ui.Input{{Label: "Id", Field: idField}, {Label: "Name that players see", Field: shownField}},
		Submit: func() error {
			id, shown := strings.TrimSpace(idField.Text()), strings.TrimSpace(shownField.Text())
			if id == character.ID && shown == givenName(character) {
				return nil
			}
			// A capital where the id had none means that the user has typed a name for players.
			if shown == givenName(character) && id != strings.ToLower(id) &&
				character.ID == strings.ToLower(character.ID) {
				id, shown = strings.ToLower(strings.ReplaceAll(id, " ", "_")), id
			}
			err := bench.rename(old, id, bench.mayBeRecorded(old), bench.renameCharacter(character, id, shown))
			if err == nil {
				bench.Overlay.Close()
				bench.findOldName(character.Name, cmp.Or(shown, id))
			}
			return err
		},
	})
}

// givenName gives a character's shown name, or "" if that is only its id.
func givenName(character *content.Character) string {
	if character.Name == character.ID {
		return ""
	}
	return character.Name
}

// renameCharacter changes an id and a shown name.
func (bench *Workbench) renameCharacter(character *content.Character, id, shown string) edit.Op {
	old := content.Name{Kind: content.CharacterName, Text: character.ID}
	var fields []edit.Field
	if shown != givenName(character) {
		fields = []edit.Field{{Name: "name"}}
		if shown != "" {
			fields[0].Value = edit.Text(shown)
		}
	}
	var ops []edit.Op
	if fields != nil {
		ops = append(ops, edit.Define(old, fields...))
	}
	if id != character.ID {
		ops = append(ops, bench.renameOp(old, id, false))
	}
	return edit.Then("Rename “"+character.Name+"” to “"+cmp.Or(shown, id)+"”", ops...)
}

// findOldName opens Search on the words of a shown name that have changed, if some line still has them.
func (bench *Workbench) findOldName(before, after string) {
	old, next := strings.Fields(before), strings.Fields(after)
	for min(len(old), len(next)) > 1 && old[0] == next[0] {
		old, next = old[1:], next[1:]
	}
	for min(len(old), len(next)) > 1 && old[len(old)-1] == next[len(next)-1] {
		old, next = old[:len(old)-1], next[:len(next)-1]
	}
	query := edit.Query{Text: strings.Join(old, " "), MatchCase: true, WholeWord: true}
	isInLines := func(query edit.Query) bool {
		isLine := func(match edit.Match) bool { return match.IsLine }
		return slices.ContainsFunc(edit.Search(bench.Life, bench.Content(), query), isLine)
	}
	inCapitals := query // as a screenplay introduces someone
	inCapitals.Text = strings.ToUpper(query.Text)
	query.MatchCase = !isInLines(inCapitals)
	if !slices.Equal(old, next) && isInLines(query) {
		bench.Find(query, strings.Join(next, " "))
		bench.ShowMessage("Some lines still say “" + query.Text + "”. Search lists them, ready to be replaced.")
	}
}

// Renaming is a rename that has just been made.
type Renaming struct {
	Old content.Name
	New string
}

// NameNow gives a name as it is after a rename, whether or not the content keeps a record of that.
func (bench *Workbench) NameNow(name content.Name) content.Name {
	if name == bench.Renamed.Old && name.Text != "" {
		name.Text = bench.Renamed.New
	} else {
		name.Text = bench.Content().Renamed.Of(name.Kind).Current(name.Text)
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
		if _, word := name.Split(); err != nil || bytes.Contains(data, []byte(word)) {
			return true
		}
	}
	return false
}
