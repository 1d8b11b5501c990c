package studio

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/plotloom/plotloom/editor"
)

// attempt saves one thing by itself, since any may be what has panicked.
func attempt(report io.Writer, what string, save func() error) {
	defer func() {
		if failure := recover(); failure != nil {
			fmt.Fprintf(report, "plotloom: %s could not be saved: %v\n", what, failure)
		}
	}()
	if err := save(); err != nil {
		fmt.Fprintf(report, "plotloom: %s could not be saved: %v\n", what, err)
	}
}

// rescueEdits saves the pending edits of a window that has gone without being closed.
func (s *Shell) rescueEdits(report io.Writer) {
	if s.bench == nil {
		return
	}
	attempt(report, "what was being typed", func() error {
		s.bench.Flush()
		s.bench.KeepRefused()
		return nil
	})
	attempt(report, "the last edits", s.bench.Project.Close)
	attempt(report, "a copy of the project", func() error { return s.copyIfAtRisk(report) })
}

// copyIfAtRisk tries the folder for temporary files, which may be on another disk than the project and its history.
func (s *Shell) copyIfAtRisk(report io.Writer) error {
	state, refused := s.bench.Project.Current(), s.bench.RefusedText()
	if state.LogError == nil && (state.HistoryError == nil || refused == "") {
		return nil
	}
	dir, err := os.MkdirTemp("", "plotloom-copy-")
	if err != nil {
		return err
	}
	if err := s.bench.Project.SaveCopy(dir, refused); err != nil {
		return err
	}
	fmt.Fprintf(report, "plotloom: a copy of the project with the unsaved edits is in %s\n", dir)
	return nil
}

// Rescue saves the pending edits and the live play after a panic in the window, and says where the play went.
func (s *Shell) Rescue(report io.Writer) {
	s.rescueEdits(report)
	attempt(report, "the play", func() error {
		if s.bench == nil || s.bench.Play.Timeline == nil || s.bench.Play.Len() == 0 {
			return nil
		}
		file, err := os.CreateTemp("", "plotloom-*"+editor.JournalSuffix)
		if err != nil {
			return err
		}
		fmt.Fprintf(report, "plotloom: the play is saved in %s\n", file.Name())
		_, err = file.Write(s.bench.Play.Session().Journal().Bytes())
		return errors.Join(err, file.Close())
	})
}
