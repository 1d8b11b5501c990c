// Package undo is one history of edits across many files, which other programs may change meanwhile.
package undo

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/merge"
)

const (
	// maxBytes bounds the steps to undo, and those to redo. The oldest are forgotten first.
	maxBytes = 32 << 20
	// bytesPerFile is about what a step costs for each file, beside its text.
	bytesPerFile = 256
)

// Change is what a step does to one file.
type Change struct {
	Name          string
	Before, After merge.Text
}

func (c Change) idle() bool { return c.Before == c.After }

// Files gives the present text of a file.
type Files func(name string) merge.Text

// History is the steps that can be undone and redone. The zero History is empty.
type History struct {
	done, undone stack
	group        string // of the newest step, while more may join it
}

// Labels name the steps that Undo and Redo would take, or are empty.
func (h *History) Labels() (undo, redo string) { return h.done.label(), h.undone.label() }

// Record notes changes that are about to be made to the files. If the last
// were of the same group, and that is not empty, they all are one step.
func (h *History) Record(label, group string, changes []Change, now Files) {
	h.undone = stack{}
	if group != "" && group == h.group {
		if earlier, inTheWay := h.done.reverse(now); inTheWay == "" {
			label, changes = h.done.label(), combine(earlier, changes)
			h.done.pop()
		}
	}
	h.group = ""
	if len(changes) > 0 {
		h.done.push(label, changes)
		h.group = group
	}
}

// combine gives the sum of a step, given in reverse, and the changes that follow it.
func combine(reversed, later []Change) []Change {
	sum := slices.Clone(later)
	for _, r := range reversed {
		if i := slices.IndexFunc(sum, func(c Change) bool { return c.Name == r.Name }); i >= 0 {
			sum[i].Before = r.After
		} else {
			sum = append(sum, Change{r.Name, r.After, r.Before})
		}
	}
	return slices.DeleteFunc(sum, Change.idle)
}

// Undo gives the changes that take the last step back, for the caller to make. If it fails, the history stays as it is.
func (h *History) Undo(now Files) ([]Change, error) { return h.move("undo", &h.done, &h.undone, now) }

// Redo is the reverse of Undo.
func (h *History) Redo(now Files) ([]Change, error) { return h.move("redo", &h.undone, &h.done, now) }

func (h *History) move(verb string, from, to *stack, now Files) ([]Change, error) {
	if len(from.steps) == 0 {
		return nil, refusal(fmt.Sprintf("There is nothing to %s.", verb))
	}
	changes, inTheWay := from.reverse(now)
	if inTheWay != "" {
		return nil, refusal(fmt.Sprintf("Cannot %s “%s”: another program has since changed the same lines of %s. "+
			"Local history has the earlier versions.",
			verb, from.label(), inTheWay))
	}
	to.push(from.label(), changes)
	from.pop()
	h.group = ""
	return changes, nil
}

// refusal is a sentence that says why a step cannot be taken.
type refusal string

func (r refusal) Error() string { return string(r) }
