package timeline

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// move is an event, tied to what it meant. A choice fits only its very option, and an answer only its very ask.
type move struct {
	event  *session.Event
	step   *content.Step
	params map[string]expr.Value // of a gathered option
}

// moves gives the events that have run, and the steps of the aborts among them.
func (t *Timeline) moves() (moves []move, aborts map[*content.Step]bool) {
	moves, aborts = make([]move, 0, t.Len()), map[*content.Step]bool{}
	var shown *content.Step
	for _, entry := range t.entries {
		switch {
		case entry.Type == story.AbortedEnd:
			aborts[entry.Step] = true
		case entry.Kind == Output:
			shown = entry.Step
		case entry.Kind == Input && t.events[entry.Event].Type == session.External:
			moves = append(moves, move{&t.events[entry.Event], shown, nil})
		case entry.Kind == Input:
			moves = append(moves, move{&t.events[entry.Event], entry.Step, entry.Params})
		}
	}
	return moves, aborts
}

// runner plays lists of moves against a goal, and counts the work, in steps,
// so that a search is the same on any machine.
type runner struct {
	goal Goal
	// start is the fresh state, which is only ever forked.
	start *runState
	// aborts are those that the whole play had. A candidate may not go on from another.
	aborts map[*content.Step]bool
	// midTurn lets the goal be met between pauses.
	midTurn bool
	work    int
	ctx     context.Context
}

func (r *runner) cancelled() bool { return r.ctx.Err() != nil }

// runState is a story, with a trace for each cause of the goal.
type runState struct {
	*story.Story
	traces []trace
	via    *content.Step // that of the last move, other than a roll
}

func (at *runState) noteMove(m move) {
	if m.event.Type != session.Roll {
		at.via = m.step
	}
}

func (r *runner) met(at *runState) bool {
	if r.goal.via != nil && at.via != r.goal.via {
		return false
	}
	for i := range r.goal.causes.list {
		if !r.goal.causes.list[i].holdsIn(at.Story, at.traces[i]) {
			return false
		}
	}
	return r.goal.met(at.Story) && (r.goal.proved == nil || r.goal.proved(r.ctx, at.Story))
}

func (r *runner) fork(from *runState) *runState {
	const copiedPerStep = 16
	project, fork := from.Program().Project(), &runState{from.Fork(), slices.Clone(from.traces), from.via}
	r.work += 4 + (len(project.Sequences)+len(project.Variables))/copiedPerStep
	fork.Observer.Ran = func(*content.Step) { r.work++ }
	fork.Observer.Wrote = func(w story.Write) {
		if i, isCause := r.goal.causes.indexOf[subject{w.Op, w.Name}]; isCause {
			fork.traces[i].add(w)
		}
	}
	return fork
}

// play makes a move and runs on to the pause. It gives false, and changes nothing, if the move does not fit.
// Once the search is cancelled it gives false too, perhaps in mid-turn.
func (r *runner) play(at *runState, m move) bool {
	r.work++
	pause, _ := at.Current()
	switch {
	case r.cancelled():
		return false
	case pause.Abort != nil && !r.aborts[pause.Step], m.event.Type == session.External && pause.Step != m.step:
		return false
	case m.event.Type == session.Choice:
		if index := indexOf(m.step, m.params, pause.Options); index < 0 || at.Choose(index) != nil {
			return false
		}
	default:
		const stepsPerEvent, stepsPerLoad = 4, 200
		r.work += stepsPerEvent
		if m.event.Type == session.Load {
			r.work += stepsPerLoad + len(m.event.State.Variables) + len(m.event.State.Visits)
		}
		if _, err := session.Wrap(at.Story).Apply(*m.event); err != nil {
			return false
		}
	}
	at.noteMove(m)
	for r.goesOn(at) {
		if r.cancelled() {
			return false
		}
		output, _ := at.Continue()
		r.work += len(output.Options) + len(output.Locked)
	}
	return true
}

func (r *runner) goesOn(at *runState) bool {
	return at.CanContinue() && (!r.midTurn || !r.met(at))
}

// reach plays moves on a fork until the goal is met, passing over those that no longer fit.
// It gives those that it made.
func (r *runner) reach(from *runState, moves []move) (made []move, met bool) {
	at := r.fork(from)
	met = r.met(at)
	for i := 0; i < len(moves) && !met; i++ {
		if r.play(at, moves[i]) {
			made, met = append(made, moves[i]), r.met(at)
		}
	}
	return made, met
}

// record gives moves that all fit as a session would write them now, but with no cap on their number.
// If the search is cancelled and the play is long, it gives nil.
func (r *runner) record(moves []move) *session.Journal {
	const stepsAfterCancel = 50_000 // a few milliseconds
	at, limit := r.fork(r.start), r.work+stepsAfterCancel
	shouldStop := func() bool { return r.work > limit && r.cancelled() }
	s, events := session.Wrap(at.Story), make([]session.Event, 0, len(moves)+len(r.goal.ending))
	for _, m := range moves {
		s = session.Wrap(at.Story)
		e := *m.event
		if pause, _ := at.Current(); e.Type == session.Choice {
			e = session.Event{Type: session.Choice, Index: new(indexOf(m.step, m.params, pause.Options))}
		}
		warnings, _ := s.Apply(e)
		e = s.Events()[0]
		if e.Type == session.Load && warnings != nil {
			e.State = at.Save() // only what carried over
		}
		events = append(events, e)
		at.noteMove(m)
		r.work++
		for r.goesOn(at) && !shouldStop() {
			s.Continue()
		}
		if shouldStop() {
			return nil
		}
	}
	journal := s.Journal()
	if r.goal.ending != nil {
		journal = &session.Journal{Version: session.JournalVersion}
	}
	events = append(events, r.goal.ending...)
	journal.Seed, journal.Events = story.Seed(r.start.Inspect().Seed()), events
	return journal
}
