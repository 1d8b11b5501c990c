package desk

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor"
)

// ErrJournalExists refuses a journal's name that is taken.
var ErrJournalExists = errors.New("there is a journal of that name already")

// JournalPath gives where the project's journal of a typed name would be.
func (d *Desk) JournalPath(name string) (string, error) {
	file := strings.TrimSuffix(strings.TrimSpace(name), editor.JournalSuffix)
	if !filepath.IsLocal(file) || strings.Contains("/"+filepath.ToSlash(file), "/.") {
		return "", errors.New("give it a name that does not start with a point or a slash")
	}
	return filepath.Join(d.Project.Dir(), "journals", file+editor.JournalSuffix), nil
}

// journalStep is a change of journals. It is in the one history until the content is next edited.
type journalStep struct {
	label   string
	changes []editor.JournalChange
	// after runs once it is made or taken back.
	after func()
}

// ChangeJournals rewrites, adds or deletes journals as one step to undo. after follows both that and its undoing.
func (d *Desk) ChangeJournals(label string, after func(), changes ...editor.JournalChange) error {
	d.Flush()
	if err := d.Project.ChangeJournals(changes...); err != nil {
		return err
	}
	d.journalSteps = append(d.journalSteps, journalStep{label, changes, after})
	after()
	return nil
}

func (d *Desk) undoJournalStep() {
	last := len(d.journalSteps) - 1
	step := d.journalSteps[last]
	d.journalSteps = d.journalSteps[:last]
	var back []editor.JournalChange
	for _, c := range slices.Backward(step.changes) {
		back = append(back, editor.JournalChange{Path: c.Path, Before: c.After, After: c.Before})
	}
	if err := d.Project.ChangeJournals(back...); err != nil {
		d.Complain(err)
		return
	}
	step.after()
	d.Say("Undone: " + step.label + ".")
}
