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
	return filepath.Join(d.Project.Dir(), editor.JournalFolder, file+editor.JournalSuffix), nil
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
	d.journalSteps, d.journalStepsUndone = append(d.journalSteps, journalStep{label, changes, after}), nil
	after()
	return nil
}

// reverseJournalStep takes back the last step of one list, and puts the reverse of it on the other.
func (d *Desk) reverseJournalStep(verb string, from, to *[]journalStep) {
	last := len(*from) - 1
	step := (*from)[last]
	*from = (*from)[:last]
	var back []editor.JournalChange
	for _, c := range slices.Backward(step.changes) {
		back = append(back, editor.JournalChange{Path: c.Path, Before: c.After, After: c.Before})
	}
	if err := d.Project.ChangeJournals(back...); err != nil {
		d.Complain(err)
		return
	}
	*to = append(*to, journalStep{step.label, back, step.after})
	step.after()
	d.Say(verb + ": " + step.label + ".")
}
