package workbench

import (
	"slices"
	"strconv"
	"time"
)

// typingDelay is how long typed text waits before it becomes an edit. With the autosave, it is on disk within a second.
const typingDelay = 350 * time.Millisecond

// TextInput is a field whose text becomes an edit.
type TextInput interface {
	// Typed gives the edit for what has been typed since the last. Its Op is nil if there is none.
	Typed() Edit
}

// BufferedInput is a [TextInput] that may hold text that is not in the project. Undo takes that back first.
type BufferedInput interface {
	// Refused gives the text that could not be put into the project, or "".
	Refused() string
	// Discard drops what is not in the project, and reports whether there was any.
	Discard() bool
}

// typing is text on its way into the project.
type typing struct {
	activeInput TextInput
	lastInput   TextInput // the active input, also once it has had its turn
	timer       *time.Timer
	// backgroundEdit gives what finishes the edit that is being made in the background.
	backgroundEdit chan func()
	groups         int
}

// NewGroup gives a name for edits that are undone together.
func (bench *Workbench) NewGroup() string {
	bench.groups++
	return strconv.Itoa(bench.groups)
}

// Typing says that a field has changed. Its edit is made soon, off the UI goroutine, so that no keystroke waits for it.
func (bench *Workbench) Typing(input TextInput) {
	if bench.activeInput != nil && bench.activeInput != input {
		bench.Flush()
	}
	if buffer, is := input.(BufferedInput); is {
		bench.trackBuffer(buffer)
	}
	bench.activeInput, bench.lastInput = input, input
	if bench.timer != nil {
		return
	}
	bench.timer = time.AfterFunc(typingDelay, func() { bench.Do(bench.editInBackground) })
	bench.StatusChanged.Send()
}

// Forget lets go of an input that has left the window for good, and has nothing to refuse or discard.
func (bench *Workbench) Forget(gone BufferedInput) {
	bench.buffers = slices.DeleteFunc(bench.buffers, func(buffer BufferedInput) bool { return buffer == gone })
	if last, is := bench.lastInput.(BufferedInput); is && last == gone {
		bench.lastInput = nil
	}
}

// StopTyping takes back [Workbench.Typing].
func (bench *Workbench) StopTyping(input TextInput) {
	if bench.activeInput == input {
		bench.activeInput = nil
	}
}

// IsTyping reports whether some typed text is not in the project yet.
func (bench *Workbench) IsTyping() bool {
	return bench.activeInput != nil || bench.backgroundEdit != nil
}

func (bench *Workbench) takeTyped() Edit {
	input := bench.activeInput
	if bench.timer != nil {
		bench.timer.Stop()
	}
	bench.activeInput, bench.timer = nil, nil
	if input == nil || bench.isClosed() {
		return Edit{}
	}
	return input.Typed()
}

func (bench *Workbench) editInBackground() {
	if bench.backgroundEdit != nil && bench.activeInput != nil {
		bench.timer = time.AfterFunc(typingDelay, func() { bench.Do(bench.editInBackground) })
		return
	}
	e := bench.takeTyped()
	if e.Op == nil {
		bench.StatusChanged.Send()
		return
	}
	finish := make(chan func(), 1)
	bench.backgroundEdit = finish
	bench.Go(func() {
		defer close(finish) // so that a panic leaves nobody waiting
		state, place, err := bench.Project.Edit(e.Op, e.Group)
		finish <- func() { bench.report(e, bench.edited(e, state, place, err)) }
		bench.Do(func() {
			if bench.backgroundEdit == finish {
				bench.FinishEdit()
			}
		})
	})
}

// FinishEdit waits for the edit that is being made in the background, if there is one.
func (bench *Workbench) FinishEdit() {
	if finish := bench.backgroundEdit; finish != nil {
		bench.backgroundEdit = nil
		if report := <-finish; report != nil {
			report()
		}
	}
}

// Flush puts all that has been typed into the project now.
func (bench *Workbench) Flush() {
	bench.FinishEdit()
	if e := bench.takeTyped(); e.Op != nil {
		bench.Make(e)
	}
}
