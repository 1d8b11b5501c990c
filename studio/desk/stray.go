package desk

import (
	"errors"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
)

// Stray is typed text whose field has gone before the project could take it. The local history has it too.
type Stray struct {
	Text string
	// op, if set, puts the text in its place. It waits for a file that cannot be read.
	op edit.Op
}

// Waits reports whether the text goes in by itself, once its file is mended.
func (s *Stray) Waits() bool { return s.op != nil }

// strays is all typed text that is not in the project, and not on its way there.
type strays struct {
	// holders are the fields that may have some.
	holders []Holder
	Strays  []*Stray
}

// Rescue keeps text that has lost its field, until the user dismisses it.
func (d *Desk) Rescue(text string) { d.RescueEdit(text, nil, nil) }

// RescueEdit is [Desk.Rescue] for text whose edit was refused. If that was for a file that cannot be read, it is made later.
func (d *Desk) RescueEdit(text string, op edit.Op, refusal error) {
	if !errors.Is(refusal, edit.ErrUnreadable) {
		op = nil
	}
	d.Project.KeepStray(text)
	d.Strays = append(d.Strays, &Stray{text, op})
	d.StraysChanged.Send()
}

// Dismiss drops a stray text.
func (d *Desk) Dismiss(stray *Stray) {
	d.Strays = slices.DeleteFunc(d.Strays, func(other *Stray) bool { return other == stray })
	d.StraysChanged.Send()
}

// placeStrays tries the edits that wait.
func (d *Desk) placeStrays() {
	for _, stray := range slices.Clone(d.Strays) {
		op := stray.op
		if op == nil {
			continue
		}
		stray.op = nil
		if err := d.Try(Edit{Op: op}); err == nil {
			d.Dismiss(stray)
		} else if errors.Is(err, edit.ErrUnreadable) {
			stray.op = op
		} else {
			d.StraysChanged.Send()
		}
	}
}

func (d *Desk) noteHolder(typist Typist) {
	if holder, is := typist.(Holder); is && !slices.Contains(d.holders, holder) {
		d.holders = append(slices.DeleteFunc(d.holders, func(old Holder) bool { return old.Refused() == "" }), holder)
	}
}

// HasRefused reports whether some typed text could not be put into the project.
func (d *Desk) HasRefused() bool {
	return len(d.Strays) > 0 || slices.ContainsFunc(d.holders, func(holder Holder) bool { return holder.Refused() != "" })
}

// KeepRefused puts the text that fields still hold into the local history, since they are about to go.
func (d *Desk) KeepRefused() (kept bool) {
	for _, holder := range d.holders {
		if text := holder.Refused(); text != "" {
			d.Project.KeepStray(text)
			kept = true
		}
	}
	return kept
}
