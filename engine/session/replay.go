package session

import (
	"fmt"
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
)

// Outcome is what came of a replay.
type Outcome string

// The outcomes.
const (
	Replayed Outcome = "replayed" // perhaps with warnings
	Diverged Outcome = "diverged"
	Failed   Outcome = "failed"
)

// Result is what a replay has come to so far.
type Result struct {
	Outcome Outcome
	// AtEvent is the event that did not fit, or after which the story aborted. It counts from 0.
	AtEvent int
	// Mismatch has the reason and the message. It is nil while the outcome is Replayed.
	Mismatch *Mismatch
	Warnings []Warning
}

// Replay runs a journal's events from a fresh start.
type Replay struct {
	// Session is playable wherever the replay stops, and has the events up to there.
	Session *Session
	Result
	// OnOutput, if set, sees each output.
	OnOutput func(story.Output)
	// Live, if set, answers externals in place of the recorded values. If it defers,
	// the replay parks with [AwaitingExternal] until [Replay.Answer].
	Live story.Handler

	journal *Journal
	next    int
	// unrecorded counts the live answers since the last of the journal's events.
	unrecorded int
}

// NewReplay stands before a journal's first event. It never changes the journal.
func NewReplay(program *story.Program, journal *Journal) *Replay {
	r := &Replay{Session: New(program, journal.Seed), Result: Result{Outcome: Replayed}, journal: journal}
	r.Session.Note = journal.Note
	r.Session.events = slices.Grow(r.Session.events, min(len(journal.Events), MaxEvents))
	return r
}

// Applied counts the journal's events that have been run.
func (r *Replay) Applied() int { return r.next }

// Complete reports whether every event has been run.
func (r *Replay) Complete() bool { return r.next == len(r.journal.Events) }

// Run goes on to the journal's end, or as far as it can.
func (r *Replay) Run() { r.RunTo(len(r.journal.Events)) }

// RunTo goes on to the pause after the journal's first n events, or as far as it can.
func (r *Replay) RunTo(n int) {
	for r.next < n && r.Outcome == Replayed && !r.Complete() {
		r.Step()
	}
}

// Step runs one event, and then the story up to its next pause. It gives false if it can go no further.
func (r *Replay) Step() bool {
	if r.Outcome != Replayed || r.Complete() {
		return false
	}
	e := &r.journal.Events[r.next]
	if played := r.Session.story; r.Live != nil && played.Status() == story.Asking && e.Type != Roll {
		ask, _ := played.Current()
		value, answered := r.Live(ask.Text, ask.Args)
		if !answered {
			r.stop(Failed, r.next, &Mismatch{
				Reason: AwaitingExternal, Message: fmt.Sprintf("The story waits for a live answer to “%s”.", ask.Text),
				Step: ask.Step,
			})
			return false
		}
		return r.answerLive(value)
	}
	return r.apply(*e, 1)
}

// Answer gives a parked replay the live value that it waits for. [Replay.Run] then goes on with the rest.
func (r *Replay) Answer(value expr.Value) error {
	parked := r.Mismatch != nil && r.Mismatch.Reason == AwaitingExternal
	if err := r.Session.story.Inspect().Expect(parked, "An answer"); err != nil {
		return err
	}
	if err := r.Session.story.Fork().Answer(value); err != nil {
		return err
	}
	r.Outcome, r.AtEvent, r.Mismatch = Replayed, 0, nil
	r.answerLive(value)
	return nil
}

// answerLive stands in for the next event if that is an answer, and else comes before it.
func (r *Replay) answerLive(value expr.Value) bool {
	if e := r.journal.Events[r.next]; e.Type == External {
		e.Value = value
		return r.apply(e, 1)
	}
	r.unrecorded++
	if r.unrecorded > story.MaxOutputs {
		r.stop(Failed, r.next, &Mismatch{
			Reason: Reason(story.TurnLimit), Message: "The story asks for live answers without end.",
		})
		return false
	}
	return r.apply(Event{Type: External, Value: value}, 0)
}

func (r *Replay) stop(outcome Outcome, at int, why *Mismatch) {
	r.Outcome, r.AtEvent, r.Mismatch = outcome, at, why
}

// apply runs an event that uses up so many of the journal's.
func (r *Replay) apply(e Event, uses int) bool {
	a := applier{Session: r.Session, at: r.next}
	if mismatch := a.apply(e); mismatch != nil {
		r.stop(Diverged, r.next, mismatch)
		return false
	}
	r.next += uses
	if uses > 0 {
		r.unrecorded = 0
	}
	if abort := r.runToPause(&a); abort != nil && !r.recordingGoesOn() {
		r.stop(Failed, a.at, &Mismatch{Reason: Reason(abort.Reason), Message: abort.Message, Step: abort.Step})
		r.queueRolls()
	} else if abort != nil {
		a.warn(AbortedEarlier, "The chain aborted, and the recording went on. %s", abort.Message)
	}
	if r.Complete() && r.journal.Truncated {
		a.warn(CutShort,
			"The recording reached its cap here. The play went on, and only its checkpoint has the true end.")
	}
	r.Warnings = append(r.Warnings, a.warnings...)
	return r.Outcome == Replayed
}

// runToPause stops early only where the journal was saved in mid-turn. It gives the abort that it came to, if any.
func (r *Replay) runToPause(a *applier) (abort *story.Abort) {
	shown, found := math.MaxInt, true
	if r.journal.Shown != nil && r.Complete() && !r.journal.Truncated {
		shown, found = r.outputsToShow()
	}
	if !found {
		a.warn(LineNotFound,
			"The play was saved on a line that this turn no longer gives. It stands at the turn's start.")
	}
	for r.Session.story.CanContinue() && r.Session.shown < shown {
		output, _ := r.Session.Continue()
		abort = output.Abort
		if r.OnOutput != nil {
			r.OnOutput(output)
		}
	}
	return abort
}

// queueRolls runs the rolls that follow a last abort. They do not go on from it, but they are part of the saved state.
func (r *Replay) queueRolls() {
	for !r.Complete() && r.journal.Events[r.next].Type == Roll {
		if _, err := r.Session.Apply(r.journal.Events[r.next]); err != nil {
			return
		}
		r.next++
	}
}

// recordingGoesOn reports whether the next input is one that can follow an abort.
func (r *Replay) recordingGoesOn() bool {
	for _, e := range r.journal.Events[r.next:] {
		if e.Type != Roll {
			return e.Type != Choice && e.Type != External
		}
	}
	return r.journal.Truncated
}

// Changed gives the diff from the journal's checkpoint to the replayed end. It is
// nil where there is no checkpoint, or the replay is not at the point that it describes.
func (r *Replay) Changed() *story.Diff {
	if !r.journal.HasCheckpoint() || !r.Complete() || r.journal.Truncated {
		return nil
	}
	played := r.Session.story
	return new(story.Compare(played.Program().SnapshotOf(r.journal.Checkpoint), played.Snapshot()))
}
