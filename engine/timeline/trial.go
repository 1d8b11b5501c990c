package timeline

import (
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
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
	start *story.Story
	// aborts are those that the whole play had. A trial may not go on from another.
	aborts map[*content.Step]bool
	// midTurn lets the goal be met between pauses.
	midTurn bool
	work    int
}

func (j *judge) fork(from *story.Story) *story.Story {
	const copiedPerStep = 16
	project, fork := from.Program().Project(), from.Fork()
	j.work += 4 + (len(project.Sequences)+len(project.Variables))/copiedPerStep
	fork.Observer.Ran = func(*content.Step) { j.work++ }
	return fork
}

// play makes a move and runs on to the pause. It gives false, and changes nothing, if the move does not fit.
func (j *judge) play(at *story.Story, m move) bool {
	j.work++
	pause, _ := at.Current()
	switch {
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
		if _, err := session.Wrap(at).Apply(*m.event); err != nil {
			return false
		}
	}
	for j.goesOn(at) {
		output, _ := at.Continue()
		j.work += len(output.Options) + len(output.Locked)
	}
	return true
}

func (j *judge) goesOn(at *story.Story) bool {
	return at.CanContinue() && (!j.midTurn || !j.goal.met(at))
}

// reach plays moves on a fork until the goal is met, passing over those that no longer fit. It gives those that it made.
func (j *judge) reach(from *story.Story, moves []move) (made []move, met bool) {
	at := j.fork(from)
	met = j.goal.met(at)
	for i := 0; i < len(moves) && !met; i++ {
		if j.play(at, moves[i]) {
			made, met = append(made, moves[i]), j.goal.met(at)
		}
	}
	return made, met
}

// record gives moves that all fit as a session would write them now, but with no cap on their number.
func (j *judge) record(moves []move) *session.Journal {
	at := j.start.Fork()
	s, events := session.Wrap(at), make([]session.Event, 0, len(moves)+len(j.goal.ending))
	for _, m := range moves {
		s = session.Wrap(at)
		e := *m.event
		if pause, _ := at.Current(); e.Type == session.Choice {
			e = session.Event{Type: session.Choice, Index: new(indexOf(m.step, pause.Options))}
		}
		warnings, _ := s.Apply(e)
		if e = s.Events()[0]; e.Type == session.Load && warnings != nil {
			e.State = at.Save() // only what carried over
		}
		events = append(events, e)
		for j.goesOn(at) {
			s.Continue()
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
