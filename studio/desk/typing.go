package desk

import (
	"slices"
	"strconv"
	"time"
)

// typingDelay is how long typed text waits before it becomes an edit. With the autosave, it is on disk within a second.
const typingDelay = 350 * time.Millisecond

// Typist is a field whose text becomes an edit.
type Typist interface {
	// Typed gives the edit for what has been typed since the last. Its Op is nil if there is none.
	Typed() Edit
}

// Holder is a [Typist] that may hold text that is not in the project. Undo takes that back first.
type Holder interface {
	// Refused gives the text that could not be put into the project, or "".
	Refused() string
	// Discard drops what is not in the project, and reports whether there was any.
	Discard() bool
}

// typing is text on its way into the project.
type typing struct {
	typist Typist
	last   Typist // the typist, also once it has had its turn
	timer  *time.Timer
	// underWay gives what finishes the edit that is being made in the background.
	underWay chan func()
	groups   int
}

// NewGroup gives a name for edits that are undone together.
func (d *Desk) NewGroup() string {
	d.groups++
	return strconv.Itoa(d.groups)
}

// Typing says that a field has changed. Its edit is made soon, off the UI goroutine, so that no keystroke waits for it.
func (d *Desk) Typing(typist Typist) {
	if d.typist != nil && d.typist != typist {
		d.Flush()
	}
	if holder, is := typist.(Holder); is {
		d.noteHolder(holder)
	}
	if d.typist, d.last = typist, typist; d.timer != nil {
		return
	}
	d.timer = time.AfterFunc(typingDelay, func() { d.Do(d.editInBackground) })
	d.StatusChanged.Send()
}

// Forget lets go of a holder that has left the window for good, and has nothing to refuse or discard.
func (d *Desk) Forget(gone Holder) {
	d.holders = slices.DeleteFunc(d.holders, func(holder Holder) bool { return holder == gone })
	if last, is := d.last.(Holder); is && last == gone {
		d.last = nil
	}
}

// StopTyping takes back [Desk.Typing].
func (d *Desk) StopTyping(typist Typist) {
	if d.typist == typist {
		d.typist = nil
	}
}

// IsTyping reports whether some typed text is not in the project yet.
func (d *Desk) IsTyping() bool { return d.typist != nil || d.underWay != nil }

func (d *Desk) takeTyped() Edit {
	typist := d.typist
	if d.timer != nil {
		d.timer.Stop()
	}
	if d.typist, d.timer = nil, nil; typist == nil || d.isClosed() {
		return Edit{}
	}
	return typist.Typed()
}

func (d *Desk) editInBackground() {
	if d.underWay != nil && d.typist != nil {
		d.timer = time.AfterFunc(typingDelay, func() { d.Do(d.editInBackground) })
		return
	}
	e := d.takeTyped()
	if e.Op == nil {
		d.StatusChanged.Send()
		return
	}
	finish := make(chan func(), 1)
	d.underWay = finish
	d.Go(func() {
		defer close(finish) // so that a panic leaves nobody waiting
		state, place, err := d.Project.Edit(e.Op, e.Group)
		finish <- func() { d.report(e, d.edited(e, state, place, err)) }
		d.Do(func() {
			if d.underWay == finish {
				d.FinishEdit()
			}
		})
	})
}

// FinishEdit waits for the edit that is being made in the background, if there is one.
func (d *Desk) FinishEdit() {
	if finish := d.underWay; finish != nil {
		d.underWay = nil
		if report := <-finish; report != nil {
			report()
		}
	}
}

// Flush puts all that has been typed into the project now.
func (d *Desk) Flush() {
	d.FinishEdit()
	if e := d.takeTyped(); e.Op != nil {
		d.Make(e)
	}
}
