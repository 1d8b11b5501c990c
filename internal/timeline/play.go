package timeline

import (
	"context"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// runJournal follows the journal as far as it goes.
func (t *Timeline) runJournal(ctx context.Context) error {
	r := t.replay
	for r.Outcome == session.Replayed && !r.Complete() && ctx.Err() == nil {
		t.trackReplay(&t.journal.Events[r.Applied()], func() { r.Step() })
	}
	t.Outcome, t.AtEvent, t.Mismatch = r.Outcome, 0, r.Mismatch
	if r.Outcome != session.Replayed {
		t.AtEvent = t.Len()
	}
	if at, abort := t.lastAbort(); abort != nil && r.Outcome == session.Failed {
		t.AtEvent = at
	}
	t.tail, t.changed = t.journal.Events[r.Applied():], r.Changed()
	return ctx.Err()
}

// trackReplay notes what one move of the replay does.
// The replay counts the journal's events, which leave out live answers.
func (t *Timeline) trackReplay(e *session.Event, move func()) {
	r, at, entries := t.replay, t.Len(), len(t.entries)
	applied, warned := r.Applied(), len(r.Warnings)
	t.trackEvent(e, func() bool {
		move()
		return r.Applied() > applied || len(t.entries) > entries+1
	})
	for _, warning := range r.Warnings[warned:] {
		warning.AtEvent = at
		t.Warnings = append(t.Warnings, warning)
	}
	// The rolls that follow a last abort are queued in the same move.
	for i := applied + 1; i < r.Applied(); i++ {
		t.note(Entry{Kind: Input})
		t.add(&t.journal.Events[i])
	}
}

// trackEvent notes an event, unless apply refuses it.
func (t *Timeline) trackEvent(e *session.Event, apply func() bool) {
	first, played := len(t.entries), t.Story()
	if t.Len()-t.keyframes[len(t.keyframes)-1].moment >= t.keyframeGap() {
		t.keyframes = append(t.keyframes, keyframe{t.Len(), played.Fork()})
		t.reserveEntries()
	}
	t.note(Entry{Kind: Input})
	if !apply() {
		t.entries = t.entries[:first]
		return
	}
	t.add(e)
}

// add shares the journal's list of events for as long as the play has had no others.
func (t *Timeline) add(e *session.Event) {
	n, recorded := t.Len(), t.journal.Events
	if n < len(recorded) && e == &recorded[n] && (n == 0 || &t.events[0] == &recorded[0]) {
		t.events = recorded[: n+1 : n+1]
	} else {
		t.events = append(t.events, *e)
	}
}

// reserveEntries expects the rest of the journal to go as the play has so far.
// Growing by steps would take a quarter of a replay's time.
func (t *Timeline) reserveEntries() {
	const maxAhead = 1 << 20
	if t.replay == nil {
		return
	}
	perEvent, left := len(t.entries)/t.Len()+1, len(t.journal.Events)-t.replay.Applied()
	if cap(t.entries)-len(t.entries) < perEvent*min(left, t.keyframeGap()) {
		t.entries = slices.Grow(t.entries, min(perEvent*left, maxAhead))
	}
}

// indexOf finds an option. Where several calls offer it, it prefers the one with some params.
func indexOf(option *content.Step, params map[string]expr.Value, offered []story.Option) int {
	isCall := func(o story.Option) bool { return o.Step == option && maps.Equal(o.Params(), params) }
	if i := slices.IndexFunc(offered, isCall); i >= 0 {
		return i
	}
	return slices.IndexFunc(offered, func(o story.Option) bool { return o.Step == option })
}

// asRecorded gives an event as a session would record it now, so that it says what it meant. The story does not change.
func asRecorded(at *story.Story, e session.Event) (session.Event, error) {
	scratch := session.Wrap(at.Fork())
	if _, err := scratch.Apply(e); err != nil {
		return e, err
	}
	return scratch.Events()[0], nil
}

// Play adds an event at the last moment, and runs to the next pause. What is left of the journal is dropped.
// If the event does not fit, the error is a [*session.Mismatch].
func (t *Timeline) Play(e session.Event) error {
	t.Finish()
	e, err := asRecorded(t.Story(), e)
	if err != nil {
		return err
	}
	t.trackEvent(&e, func() bool {
		_, _ = t.session.Apply(e) // it has just fitted a fork
		t.runToPause()
		return true
	})
	t.replay, t.tail, t.changed = nil, nil, nil
	t.updateOutcome()
	return nil
}

// Finish runs on to the pause, where the journal was saved in mid-turn.
func (t *Timeline) Finish() {
	if !t.Story().CanContinue() {
		return
	}
	first := len(t.entries)
	t.runToPause()
	for i := first; i < len(t.entries); i++ {
		t.entries[i].Event--
	}
	t.updateOutcome()
}

func (t *Timeline) runToPause() {
	for output := range t.session.Outputs() {
		t.noteOutput(output)
	}
}

// updateOutcome gives a play with no tail the outcome that a replay of it would have.
func (t *Timeline) updateOutcome() {
	t.Outcome, t.AtEvent, t.Mismatch = session.Replayed, 0, nil
	if at, abort := t.lastAbort(); abort != nil {
		t.Outcome, t.AtEvent = session.Failed, at
		t.Mismatch = &session.Mismatch{Reason: session.Reason(abort.Reason), Message: abort.Message, Step: abort.Step}
	}
}

// lastInput gives the last event that is not a roll, which moves nothing on, or -1.
func (t *Timeline) lastInput() int {
	event := t.Len() - 1
	for event >= 0 && t.events[event].Type == session.Roll {
		event--
	}
	return event
}

// lastAbort gives the abort that the play ends on, if nothing went on from it, and the event that led to it.
func (t *Timeline) lastAbort() (event int, abort *story.Abort) {
	event = t.lastInput()
	if entries := t.Entries(event + 1); event >= 0 && entries[len(entries)-1].Type == story.AbortedEnd {
		pause, _ := t.Story().Current()
		return event, pause.Abort
	}
	return 0, nil
}

// Answer gives a timeline that is parked on a live external its value, and runs on with the rest of the journal.
func (t *Timeline) Answer(ctx context.Context, value expr.Value) error {
	parked := t.Mismatch != nil && t.Mismatch.Reason == session.AwaitingExternal
	if err := t.Story().Inspect().Expect(parked, "A live answer"); err != nil {
		return err
	}
	e, err := asRecorded(t.Story(), session.Event{Type: session.External, Value: value})
	if err != nil {
		return err
	}
	t.trackReplay(&e, func() { _ = t.replay.Answer(value) }) // it has just fitted a fork
	return t.runJournal(ctx)
}
