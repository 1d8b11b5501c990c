package workbench

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/editor"
)

// JournalPath gives where the project's journal of a typed name would be.
func (bench *Workbench) JournalPath(name string) (string, error) {
	file := strings.TrimSuffix(strings.TrimSpace(name), editor.JournalSuffix)
	if !filepath.IsLocal(file) || strings.Contains("/"+filepath.ToSlash(file), "/.") {
		return "", errors.New("give it a name that does not start with a point or a slash")
	}
	return filepath.Join(bench.Project.Dir(), editor.JournalFolder, file+editor.JournalSuffix), nil
}

// ChangeJournals rewrites, adds or deletes journals as one step to undo.
func (bench *Workbench) ChangeJournals(label string, changes ...editor.JournalChange) error {
	err := bench.Try(Edit{Op: bench.Project.ChangeJournals(label, changes...)})
	if errors.Is(err, editor.ErrNameTaken) {
		return errors.New("there is a journal of that name already")
	} else if err == nil {
		bench.Save() // the views read journals from the disk
	}
	return err
}
