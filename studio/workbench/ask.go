package workbench

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskName asks for a name, and keeps the dialog open while use refuses it.
func (bench *Workbench) AskName(title, intro, suggested, confirm string, use func(name string) error) {
	field := ui.NewField(suggested, "")
	bench.Overlay.Ask(ui.Form{Title: title, Intro: intro, Inputs: []ui.Input{{Label: "Name", Field: field}},
		Confirm: confirm, Submit: func() error {
			return use(strings.TrimSpace(field.Text()))
		}})
}

// AskDelete lists what uses some names, and deletes them if the user agrees. With no uses it does not ask.
func (bench *Workbench) AskDelete(what string, op edit.Op, uses []ui.Row) {
	if len(uses) == 0 {
		if bench.Apply(op) {
			bench.ShowMessage("Deleted " + what + ". " + UndoHint)
		}
		return
	}
	const most = 12
	intro := "These " + ui.Count(len(uses), "place") + " will be left pointing at nothing, and show as problems."
	if len(uses) == 1 {
		intro = "This place will be left pointing at nothing, and show as a problem."
	}
	bench.Overlay.Ask(ui.Form{
		Title: "Delete " + what + "?", Intro: intro, Rows: uses[:min(len(uses), most)], Confirm: "Delete",
		Submit: func() error { return bench.Try(Edit{Op: op}) },
	})
}

// AskToWrite asks where to write a file, beside the project at first. bytesFor gets the ending
// that the user gave it, in small letters. A file that is there is replaced only at the second asking.
func (bench *Workbench) AskToWrite(title, label, suggestedName string, bytesFor func(
	extension string,
) ([]byte, error)) {
	bench.Flush()
	file, warnedOf := ui.NewPathField(filepath.Join(filepath.Dir(bench.Project.Path()), filepath.Base(suggestedName))),
		""
	bench.Overlay.Ask(ui.Form{Title: title, Inputs: []ui.Input{file.NewFile(bench.Overlay, label)}, Confirm: "Export",
		Submit: func() error {
			if editor.IsFileOf(bench.Content(), bench.Project.Dir(), file.Path()) {
				return errors.New("that is a file of the project itself, so an export never replaces it")
			}
			data, err := bytesFor(strings.ToLower(filepath.Ext(file.Path())))
			if err != nil {
				return err
			}
			err = editor.WriteFile(file.Path(), data, warnedOf == file.Path())
			if errors.Is(err, fs.ErrExist) {
				warnedOf = file.Path()
				return errors.New("that file is there already. Press Export again to replace it")
			} else if err == nil {
				bench.ShowMessage("Wrote " + file.Path() + ".")
			}
			return err
		}})
}

// AskToSave offers to save a journal as a new file among the project's, with a name and a note.
// saved, if set, gets its path.
func (bench *Workbench) AskToSave(intro, suggestedName string, journal *session.Journal, saved func(path string)) {
	name, note := ui.NewField(suggestedName, "A short name"),
		ui.NewField(journal.Note, "What happened, and what should have")
	bench.Overlay.Ask(ui.Form{
		Title: "Save a journal", Intro: intro, Confirm: "Save",
		Inputs: []ui.Input{
			{Label: "Name, in the project's journals folder", Field: name}, {Label: "Note", Field: note},
		},
		Submit: func() error {
			path, err := bench.JournalPath(name.Text())
			if err != nil {
				return err
			}
			noted := *journal
			noted.Note = note.Text()
			added := editor.JournalChange{Path: path, After: noted.Bytes()}
			if err := bench.ChangeJournals("Save the journal "+name.Text(), added); err != nil {
				return err
			}
			if bench.State.SaveFailed() { // the bar at the top says why
				return nil
			}
			bench.ShowMessage("Saved " + path + ".")
			if saved != nil {
				saved(path)
			}
			return nil
		},
	})
}
