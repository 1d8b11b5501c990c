package desk

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/studio/ui"
)

// AskToWrite asks where to write a file, beside the project at first. bytesFor gets the ending
// that the user gave it, in small letters. A file that is there is replaced only at the second asking.
func (d *Desk) AskToWrite(title, label, suggestedName string, bytesFor func(extension string) ([]byte, error)) {
	d.Flush()
	file, warnedOf := ui.NewPathField(filepath.Join(filepath.Dir(d.Project.Path()), filepath.Base(suggestedName))), ""
	d.Overlay.Ask(ui.Form{Title: title, Inputs: []ui.Input{{Label: label, Field: file.Field}}, Confirm: "Export", Submit: func() error {
		data, err := bytesFor(strings.ToLower(filepath.Ext(file.Path())))
		if err != nil {
			return err
		}
		if err = editor.WriteFile(file.Path(), data, warnedOf == file.Path()); errors.Is(err, fs.ErrExist) {
			warnedOf = file.Path()
			return errors.New("that file is there already. Press Export again to replace it")
		} else if err == nil {
			d.Say("Wrote " + file.Path() + ".")
		}
		return err
	}})
}
