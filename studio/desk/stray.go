package desk

import (
	"errors"
	"slices"
	"time"

	"github.com/plotloom/plotloom/editor/edit"
)

// Stray is typed text whose field has gone before the project could take it. The local history has it too.
type Stray struct {
	Text string
	// op, if set, puts the text in its place. It waits for a file that cannot be read.
	op edit.Op
	// rewords says that op changes a step, and does not add one.
	rewords bool
	// isNewer says that the text has been typed in since the local history got it.
	isNewer bool
}

// Waits reports whether the text goes in by itself, once its file is mended.
func (s *Stray) Waits() bool { return s.op != nil }

// strays is all typed text that is not in the project, and not on its way there.
type strays struct {
	// holders are the fields that may have some.
	holders []Holder
	Strays  []*Stray
	placing bool
	// keeping puts refused text into the history once the typing rests, in case the program is killed.
	keeping *time.Timer
}

// Rescue keeps text that has lost its field, until the user dismisses it.
func (d *Desk) Rescue(text string) { d.RescueEdit(text, nil, false) }

// RescueEdit is [Desk.Rescue] for text whose file cannot be read. Its edit is made once it can.
func (d *Desk) RescueEdit(text string, op edit.Op, rewords bool) {
	_ = d.Project.KeepStray(text) // the state tells of a failure
	d.Strays = append(d.Strays, &Stray{Text: text, op: op, rewords: rewords})
	d.StraysChanged.Send()
}

// Dismiss drops a stray text.
func (d *Desk) Dismiss(stray *Stray) {
	d.keepIfNewer(stray)
	d.Strays = slices.DeleteFunc(d.Strays, func(other *Stray) bool { return other == stray })
	d.StraysChanged.Send()
}

func (d *Desk) keepIfNewer(stray *Stray) {
	if stray.isNewer {
		stray.isNewer = d.Project.KeepStray(stray.Text) != nil // the state tells of a failure
	}
}

// placeStrays tries the edits that wait, newest first: so a row's last wording wins, and new rows after one step keep their order.
// Rewording comes last, since new rows are placed by the words of the step before them.
func (d *Desk) placeStrays() {
	if d.placing {
		return
	}
	d.placing = true
	defer func() { d.placing = false }()
	only := func(rewords bool) []*Stray {
		return slices.DeleteFunc(slices.Clone(d.Strays), func(stray *Stray) bool { return stray.rewords != rewords })
	}
	for _, stray := range slices.Backward(append(only(true), only(false)...)) {
		if !stray.Waits() {
			continue
		}
		if err := d.Try(Edit{Op: stray.op}); err == nil {
			d.Dismiss(stray)
		} else if !errors.Is(err, edit.ErrUnreadable) {
			stray.op = nil
			d.StraysChanged.Send()
		}
	}
}

func (d *Desk) noteHolder(holder Holder) {
	if !slices.Contains(d.holders, holder) {
		d.holders = append(slices.DeleteFunc(d.holders, func(old Holder) bool { return old.Refused() == "" }), holder)
	}
}

// Discard drops what a field has that is not in the project, and reports whether there was any. Refused text goes to the local history.
func (d *Desk) Discard(holder Holder) bool {
	refused := holder.Refused()
	if !holder.Discard() {
		return false
	}
	d.StatusChanged.Send()
	switch {
	case refused == "":
	case d.Project.KeepStray(refused) == nil:
		d.Say("What could not be saved is dropped. The local history has it.")
	default:
		d.Rescue(refused)
	}
	return true
}

func (d *Desk) keepRefusedSoon() {
	const rest = 2 * time.Second
	if d.keeping == nil {
		d.keeping = time.AfterFunc(rest, func() { d.Do(d.KeepRefused) })
	}
	d.keeping.Reset(rest)
}

// HasRefused reports whether some typed text could not be put into the project.
func (d *Desk) HasRefused() bool {
	return len(d.Strays) > 0 || slices.ContainsFunc(d.holders, func(holder Holder) bool { return holder.Refused() != "" })
}

// RefusedText gives all typed text that could not be put into the project.
func (d *Desk) RefusedText() (text string) {
	for _, stray := range d.Strays {
		text += stray.Text + "\n"
	}
	for _, holder := range d.holders {
		if refused := holder.Refused(); refused != "" {
			text += refused + "\n"
		}
	}
	return text
}

// KeepRefused puts the text that fields still hold, and strays that were typed in, into the local history.
func (d *Desk) KeepRefused() {
	for _, stray := range d.Strays {
		d.keepIfNewer(stray)
	}
	for _, holder := range d.holders {
		if text := holder.Refused(); text != "" {
			_ = d.Project.KeepStray(text) // the state tells of a failure
		}
	}
}
