package timeline

import (
	"slices"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// move is an event, tied to what it meant. A choice fits only its very option, and an answer only its very ask.
type move struct {
	event *session.Event
	step  *content.Step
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
			moves = append(moves, move{&t.events[entry.Event], shown})
		case entry.Kind == Input:
			moves = append(moves, move{&t.events[entry.Event], entry.Step})
		}
	}
	return moves, aborts
}

// judge plays lists of moves against a goal, and counts the work, in steps, so that a search is the same on any machine.
type judge struct {
	goal Goal
	// start is the fresh state, which is only ever forked.
	start *trialState
	// aborts are those that the whole play had. A trial may not go on from another.
	aborts map[*content.Step]bool
	// midTurn lets the goal be met between pauses.
	midTurn   bool
	work      int
	cancelled func() bool
}

// trialState is a story, with a trace for each cause of the goal.
type trialState struct {
	*story.Story
	traces []trace
	via    *content.Step // that of the last move, other than a roll
}

func (at *trialState) noteMove(m move) {
	if m.event.Type != session.Roll {
		at.via = m.step
	}
}

func (j *judge) met(at *trialState) bool {
	if j.goal.via != nil && at.via != j.goal.via {
		return false
	}
	for i := range j.goal.causes.list {
		if !j.goal.causes.list[i].recursIn(at.Story, at.traces[i]) {
			return false
		}
	}
	return j.goal.met(at.Story)
}

func (j *judge) fork(from *trialState) *trialState {
	const copiedPerStep = 16
	project, fork := from.Program().Project(), &trialState{from.Fork(), slices.Clone(from.traces), from.via}
	j.work += 4 + (len(project.Sequences)+len(project.Variables))/copiedPerStep
	fork.Observer.Ran = func(*content.Step) { j.work++ }
	fork.Observer.Wrote = func(w story.Write) {
		if i, isCause := j.goal.causes.indexOf[subject{w.Op, w.Name}]; isCause {
			fork.traces[i].add(w)
		}
	}
	return fork
}

// play makes a move and runs on to the pause. It gives false, and changes nothing, if the move does not fit.
// Once the search is cancelled it gives false too, perhaps in mid-turn.
func (j *judge) play(at *trialState, m move) bool {
	j.work++
	pause, _ := at.Current()
	switch {
	case j.cancelled():
		return false
	case pause.Abort != nil && !j.aborts[pause.Step], m.event.Type == session.External && pause.Step != m.step:
		return false
	case m.event.Type == session.Choice:
		if index := indexOf(m.step, pause.Options); index < 0 || at.Choose(index) != nil {
			return false
		}
	default:
		const stepsPerEvent, stepsPerLoad = 4, 200
		if j.work += stepsPerEvent; m.event.Type == session.Load {
			j.work += stepsPerLoad + len(m.event.State.Variables) + len(m.event.State.Visits)
		}
		if _, err := session.Wrap(at.Story).Apply(*m.event); err != nil {
			return false
		}
	}
	at.noteMove(m)
	for j.goesOn(at) {
		if j.cancelled() {
			return false
		}
		output, _ := at.Continue()
		j.work += len(output.Options) + len(output.Locked)
	}
	return true
}

func (j *judge) goesOn(at *trialState) bool {
	return at.CanContinue() && (!j.midTurn || !j.met(at))
}

// reach plays moves on a fork until the goal is met, passing over those that no longer fit. It gives those that it made.
func (j *judge) reach(from *trialState, moves []move) (made []move, met bool) {
	at := j.fork(from)
	met = j.met(at)
	for i := 0; i < len(moves) && !met; i++ {
		if j.play(at, moves[i]) {
			made, met = append(made, moves[i]), j.met(at)
		}
	}
	return made, met
}

// record gives moves that all fit as a session would write them now, but with no cap on their number.
// If the search is cancelled and the play is long, it gives nil.
func (j *judge) record(moves []move) *session.Journal {
	const stepsAfterCancel = 50_000 // a few milliseconds
	at, limit := j.fork(j.start), j.work+stepsAfterCancel
	givesUp := func() bool { return j.work > limit && j.cancelled() }
	s, events := session.Wrap(at.Story), make([]session.Event, 0, len(moves)+len(j.goal.ending))
	for _, m := range moves {
		s = session.Wrap(at.Story)
		e := *m.event
		if pause, _ := at.Current(); e.Type == session.Choice {
			e = session.Event{Type: session.Choice, Index: new(indexOf(m.step, pause.Options))}
		}
		warnings, _ := s.Apply(e)
		if e = s.Events()[0]; e.Type == session.Load && warnings != nil {
			e.State = at.Save() // only what carried over
		}
		events = append(events, e)
		at.noteMove(m)
		j.work++
		for j.goesOn(at) && !givesUp() {
			s.Continue()
		}
		if givesUp() {
			return nil
		}
	}
	journal := s.Journal()
	if j.goal.ending != nil {
		journal = &session.Journal{Version: session.JournalVersion}
	}
	events = append(events, j.goal.ending...)
	journal.Seed, journal.Events = j.start.Seed(), events
	return journal
}
