package desk

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskToSave offers to save a journal as a new file among the project's, with a name and a note. saved, if set, gets its path.
func (d *Desk) AskToSave(intro, suggestedName string, journal *session.Journal, saved func(path string)) {
	name, note := ui.NewField(suggestedName, "A short name"), ui.NewField(journal.Note, "What happened, and what should have")
	d.Overlay.Ask(ui.Form{
		Title: "Save a journal", Intro: intro, Confirm: "Save",
		Inputs: []ui.Input{{Label: "Name, in the project's journals folder", Field: name}, {Label: "Note", Field: note}},
		Submit: func() error {
			file := strings.TrimSuffix(strings.TrimSpace(name.Text()), editor.JournalSuffix)
			if !filepath.IsLocal(file) || strings.Contains("/"+filepath.ToSlash(file), "/.") {
				return errors.New("give it a name that does not start with a point or a slash")
			}
			noted, path := *journal, filepath.Join(d.Project.Dir(), "journals", file+editor.JournalSuffix)
			noted.Note = note.Text()
			if err := editor.WriteFile(path, noted.Bytes(), false); errors.Is(err, fs.ErrExist) {
				return errors.New("there is a journal of that name already")
			} else if err != nil {
				return err
			}
			if d.Say("Saved " + path + "."); saved != nil {
				saved(path)
			}
			return nil
		},
	})
}
