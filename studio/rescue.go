package studio

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/plotloom/plotloom/editor"
)

// Rescue saves the pending edits and the live play after a panic in the window, and says where the play went.
// Each part is tried by itself, since any may be what panicked.
func (s *Shell) Rescue(report io.Writer) {
	d := s.desk
	if d == nil {
		return
	}
	try := func(what string, save func() error) {
		defer func() {
			if failure := recover(); failure != nil {
				fmt.Fprintf(report, "plotloom: %s could not be saved: %v\n", what, failure)
			}
		}()
		if err := save(); err != nil {
			fmt.Fprintf(report, "plotloom: %s could not be saved: %v\n", what, err)
		}
	}
	try("what was being typed", func() error {
		d.Flush()
		return nil
	})
	try("the last edits", d.Project.Close)
	try("the play", func() error {
		if d.Play.Timeline == nil || d.Play.Len() == 0 {
			return nil
		}
		file, err := os.CreateTemp("", "plotloom-*"+editor.JournalSuffix)
		if err != nil {
			return err
		}
		fmt.Fprintf(report, "plotloom: the play is saved in %s\n", file.Name())
		_, err = file.Write(d.Play.Session().Journal().Bytes())
		return errors.Join(err, file.Close())
	})
}
