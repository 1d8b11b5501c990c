package suite

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/transcript"
)

// The reasons for a failure, besides those of a replay.
const (
	BadJournal session.Reason = "bad_journal" // it cannot be read
	Differs    session.Reason = "transcript"  // it replays, but not as it was approved
)

// Failure says why a journal does not pass.
type Failure struct {
	session.Mismatch
	// AtEvent is the event that does not fit, or after which the story aborts. It counts from 0, and is -1 for none.
	AtEvent int
	Cause   Cause
}

// Cause is equal for the journals that fail in the same way, whatever their route to it.
type Cause struct {
	reason  session.Reason
	step    *content.Step
	subject string
}

// Unreadable gives the result of a journal that cannot be read.
func Unreadable(err error) *Result {
	return &Result{Failure: &Failure{
		Mismatch: session.Mismatch{Reason: BadJournal, Message: err.Error()}, AtEvent: -1,
		Cause: Cause{reason: BadJournal, subject: err.Error()},
	}}
}

func mismatchFailure(r session.Result, e *session.Event, stop Stop) *Failure {
	cause := Cause{reason: r.Mismatch.Reason, step: r.Mismatch.Step}
	switch cause.reason {
	case session.UnknownSequence, session.UnknownVariable, session.TypeChanged,
		session.UnknownNode, session.CannotTake, session.CannotRefund:
		// The host may give these inputs at any pause.
		cause.step, cause.subject = nil, e.Sequence+e.Name+e.Node
	case session.ChoiceGone:
		// At a new menu, whatever was picked at the next one is beside the point.
		if wasMadeAt(cause.step, e) {
			cause.subject = cmp.Or(e.Text, e.String())
		}
	case session.ChoiceLocked:
		cause.subject = r.Mismatch.Message // it tells hidden from locked
	case session.UnexpectedEvent:
		if stop.Sequence != nil {
			cause.subject = stop.Sequence.Name
		}
	}
	return &Failure{Mismatch: *r.Mismatch, AtEvent: r.AtEvent, Cause: cause}
}

// wasMadeAt reports whether a choice was recorded at some version of a menu. With one that gathers, it may have been.
func wasMadeAt(menu *content.Step, choice *session.Event) bool {
	return choice.Offered == nil || menu.IsHub || slices.ContainsFunc(menu.Steps, func(option *content.Step) bool {
		return option.Verb == content.VerbOffer || slices.Contains(choice.Offered, option.Text.Source)
	})
}

// differenceFailures gives a failure for each difference from an approved transcript.
func differenceFailures(changes []transcript.Change, approved []session.Output, shownBy []*content.Step) []*Failure {
	failures := make([]*Failure, len(changes))
	for i, change := range changes {
		f := &Failure{Mismatch: session.Mismatch{Reason: Differs}, AtEvent: -1}
		if change.Now < len(shownBy) {
			f.Step = shownBy[change.Now]
		}
		f.Cause = Cause{reason: Differs, step: f.Step, subject: string(change.Kind)}
		f.Message = fmt.Sprintf("Since the transcript was approved, an output is %s.", change.Kind)
		if change.Kind != transcript.New && approved[change.Approved].Text != nil {
			f.Message = fmt.Sprintf("The approved line “%s” is %s.", *approved[change.Approved].Text, change.Kind)
		}
		failures[i] = f
	}
	return failures
}
