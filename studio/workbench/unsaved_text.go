package workbench

import (
	"errors"
	"slices"
	"time"

	"github.com/plotloom/plotloom/editor/edit"
)

// UnsavedText is typed text whose field has gone before the project could take it. The local history has it too.
type UnsavedText struct {
	Text string
	// op, if set, puts the text in its place. It waits for a file that cannot be read.
	op edit.Op
	// rewords says that op changes a step, and does not add one.
	rewords bool
	// isNewer says that the text has been typed in since the local history got it.
	isNewer bool
}

// Waits reports whether the text goes in by itself, once its file is mended.
func (s *UnsavedText) Waits() bool { return s.op != nil }

// unsavedTexts is all typed text that is not in the project, and not on its way there.
type unsavedTexts struct {
	// buffers are the fields that may have some.
	buffers      []BufferedInput
	UnsavedTexts []*UnsavedText
	retrying     bool
	// historyTimer puts refused text into the history once the typing rests, in case the program is killed.
	historyTimer *time.Timer
}

// KeepUnsaved keeps text that has lost its field, until the user dismisses it.
func (bench *Workbench) KeepUnsaved(text string) { bench.KeepUnsavedEdit(text, nil, false) }

// KeepUnsavedEdit is [Workbench.KeepUnsaved] for text whose file cannot be read. Its edit is made once it can.
func (bench *Workbench) KeepUnsavedEdit(text string, op edit.Op, rewords bool) {
	_ = bench.Project.KeepUnsavedText(text) // the state tells of a failure
	bench.UnsavedTexts = append(bench.UnsavedTexts, &UnsavedText{Text: text, op: op, rewords: rewords})
	bench.UnsavedTextsChanged.Send()
}

// Dismiss drops an unsaved text.
func (bench *Workbench) Dismiss(unsaved *UnsavedText) {
	bench.keepIfNewer(unsaved)
	bench.UnsavedTexts = slices.DeleteFunc(bench.UnsavedTexts,
		func(other *UnsavedText) bool { return other == unsaved })
	bench.UnsavedTextsChanged.Send()
}

func (bench *Workbench) keepIfNewer(unsaved *UnsavedText) {
	if unsaved.isNewer {
		unsaved.isNewer = bench.Project.KeepUnsavedText(unsaved.Text) != nil // the state tells of a failure
	}
}

// retryUnsavedTexts tries the edits that wait, newest first: so a row's last wording wins, and new rows after one step
// keep their order. Rewording comes last, since new rows are placed by the words of the step before them.
func (bench *Workbench) retryUnsavedTexts() {
	if bench.retrying {
		return
	}
	bench.retrying = true
	defer func() { bench.retrying = false }()
	only := func(rewords bool) []*UnsavedText {
		return slices.DeleteFunc(slices.Clone(bench.UnsavedTexts), func(unsaved *UnsavedText) bool {
			return unsaved.rewords != rewords
		})
	}
	for _, unsaved := range slices.Backward(append(only(true), only(false)...)) {
		if !unsaved.Waits() {
			continue
		}
		if err := bench.Try(Edit{Op: unsaved.op}); err == nil {
			bench.Dismiss(unsaved)
		} else if !errors.Is(err, edit.ErrUnreadable) {
			unsaved.op = nil
			bench.UnsavedTextsChanged.Send()
		}
	}
}

func (bench *Workbench) trackBuffer(buffer BufferedInput) {
	if !slices.Contains(bench.buffers, buffer) {
		bench.buffers = append(slices.DeleteFunc(bench.buffers,
			func(old BufferedInput) bool { return old.Refused() == "" }), buffer)
	}
}

// Discard drops what a field has that is not in the project, and reports whether there was any.
// Refused text goes to the local history.
func (bench *Workbench) Discard(buffer BufferedInput) bool {
	refused := buffer.Refused()
	if !buffer.Discard() {
		return false
	}
	bench.StatusChanged.Send()
	switch {
	case refused == "":
	case bench.Project.KeepUnsavedText(refused) == nil:
		bench.ShowMessage("What could not be saved is dropped. The local history has it.")
	default:
		bench.KeepUnsaved(refused)
	}
	return true
}

func (bench *Workbench) keepRefusedSoon() {
	const rest = 2 * time.Second
	if bench.historyTimer == nil {
		bench.historyTimer = time.AfterFunc(rest, func() { bench.Do(bench.KeepRefused) })
	}
	bench.historyTimer.Reset(rest)
}

// HasRefused reports whether some typed text could not be put into the project.
func (bench *Workbench) HasRefused() bool {
	return len(bench.UnsavedTexts) > 0 ||
		slices.ContainsFunc(bench.buffers, func(buffer BufferedInput) bool { return buffer.Refused() != "" })
}

// RefusedText gives all typed text that could not be put into the project.
func (bench *Workbench) RefusedText() (text string) {
	for _, unsaved := range bench.UnsavedTexts {
		text += unsaved.Text + "\n"
	}
	for _, buffer := range bench.buffers {
		if refused := buffer.Refused(); refused != "" {
			text += refused + "\n"
		}
	}
	return text
}

// KeepRefused puts the text that fields still hold, and unsaved texts that were typed in, into the local history.
func (bench *Workbench) KeepRefused() {
	for _, unsaved := range bench.UnsavedTexts {
		bench.keepIfNewer(unsaved)
	}
	for _, buffer := range bench.buffers {
		if text := buffer.Refused(); text != "" {
			_ = bench.Project.KeepUnsavedText(text) // the state tells of a failure
		}
	}
}
