package mend

import (
	"errors"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// search mends one journal. It follows the events, and backtracks only over the inputs that it inserts.
type search struct {
	*mender
	journal *session.Journal
	// events are the journal's, under the present names.
	events []session.Event
	// picks has the options that the journal picks at each menu that it knows. It is filled when first needed.
	picks map[*content.Step][]string
	// end is the step that the play was saved on, if the content has changed and still has it.
	end *content.Step
	// budget counts down the inputs that may be tried before the search stops backtracking.
	budget int
	// isTrial leaves out each event with a name that is gone.
	isTrial bool
	// noteEmpty adds to empty each menu that the running story skips.
	noteEmpty func(*content.Step)
	empty     []*content.Step
}

// attempt is a play of the journal's first events, with the edits that they took. A copy shares only its story.
type attempt struct {
	story *story.Story
	// next is the event to run, and fitted counts those before it that were not left out.
	next, fitted int
	edits        *editList
	// sawEnd says that the step which the play was saved on has come since the last event.
	sawEnd bool
	// skipped has the menus that had nothing to offer in the last turn.
	skipped []*content.Step
	stuck   *Repair
}

// editList runs from the newest edit back, so that attempts can share their older ones.
type editList struct {
	edit
	earlier *editList
}

func (a *attempt) note(action Action, now *session.Event, repairs ...Repair) {
	for i := range repairs {
		repairs[i].AtEvent = a.next
	}
	a.edits = &editList{edit{a.next, action, now, repairs}, a.edits}
}

func (a attempt) fork() attempt {
	a.story = a.story.Fork()
	return a
}

func (a attempt) pause() story.Output {
	pause, _ := a.story.Current()
	return pause
}

// isBeyond reports whether an attempt has run more of the recorded events than another.
func (a attempt) isBeyond(other attempt) bool {
	return a.stuck == nil && other.stuck != nil || a.fitted > other.fitted
}

func (m *mender) newSearch(journal *session.Journal) *search {
	const triesPerEvent, triesAtLeast = 32, 2000
	s := &search{
		mender: m, journal: journal, events: m.withPresentNames(journal.Events),
		budget: triesPerEvent*len(journal.Events) + triesAtLeast,
	}
	s.noteEmpty = func(menu *content.Step) { s.empty = append(s.empty, menu) }
	if s.hasMovedOn() {
		s.end = m.savedOn(journal.Checkpoint)
	}
	return s
}

// hasMovedOn reports whether the checkpoint says where the events ended on other content.
func (s *search) hasMovedOn() bool {
	return s.journal.HasCheckpoint() && !s.journal.Truncated && s.journal.Content != s.project.Hash()
}

func (s *search) start() attempt { return s.run(attempt{story: story.New(s.program, s.journal.Seed)}) }

// run goes on to the journal's end, or to where it is stuck.
func (s *search) run(a attempt) attempt {
	for a.next < len(s.events) && s.ctx.Err() == nil {
		if s.isElsewhere(a) {
			if mended, found := s.bridge(a); found {
				return mended
			}
			if s.events[a.next].Type == session.Choice && !s.menuOf(&s.events[a.next]).isGone() {
				return s.stop(a, &session.Mismatch{Reason: session.UnexpectedEvent})
			}
		}
		mismatch := s.follow(&a)
		if mismatch != nil {
			return s.repair(a, mismatch)
		}
	}
	if s.endsTooEarly(a) {
		if inserted, found := s.insert(a); found {
			return inserted
		}
	}
	return a
}

// play gives the story an input, and runs it to the next pause. The event comes back as a session records it now.
func (s *search) play(a *attempt, e session.Event) (*session.Event, []session.Warning, *session.Mismatch) {
	s.budget--
	fitted, err := s.apply(*a, &e)
	if mismatch, refused := errors.AsType[*session.Mismatch](err); refused {
		return nil, nil, mismatch
	}
	a.sawEnd, s.empty, a.story.Observer.Empty = false, nil, s.noteEmpty
	for a.story.CanContinue() {
		output, _ := a.story.Continue()
		a.skipped = s.empty
		a.sawEnd = a.sawEnd || s.end != nil && output.Step == s.end
	}
	return fitted.event, fitted.warnings, nil
}

// follow runs the next event, and rewrites it if it has gone out of date.
func (s *search) follow(a *attempt) *session.Mismatch {
	e, pause := &s.events[a.next], a.pause()
	now, warnings, mismatch := s.play(a, *e)
	if mismatch != nil {
		return mismatch
	}
	repairs := append(s.changes(e, now, pause, warnings), s.renamesIn(&s.journal.Events[a.next])...)
	if repairs != nil {
		a.note(Replace, now, repairs...)
	}
	a.next++
	a.fitted++
	return nil
}

// changes says how an event that fitted differs from what a session would record now.
func (s *search) changes(e, now *session.Event, pause story.Output, warnings []session.Warning) (repairs []Repair) {
	add := func(key Key) { repairs = append(repairs, Repair{Key: key}) }
	isStale := false
	for _, warning := range warnings {
		switch warning.Code {
		case session.LabelDrift:
			add(Key{Kind: Reworded, Step: pause.Options[*now.Index].Step, was: textOf(e)})
		case session.RouteChanged:
			if e.At != "" && s.project.Renamed.Sequences.Current(e.At) != now.At {
				add(Key{Kind: Moved, Step: pause.Step, was: e.At})
			} else {
				add(Key{Kind: Rerouted, Step: pause.Options[*now.Index].Step, was: e.To, now: now.To})
			}
		default:
			isStale = true
		}
	}
	if e.Offered != nil && e.ID != now.ID {
		add(Key{Kind: NewID, Step: pause.Step})
	}
	if isStale && e.Type == session.External {
		add(Key{Kind: Refreshed, Step: pause.Step})
	}
	// A few edits do this to most menus, so they are not told apart.
	if isStale && e.Type == session.Choice && repairs == nil {
		add(Key{Kind: Refreshed})
	}
	return repairs
}

// repair gets past an event that does not fit, if that can be done without a guess.
func (s *search) repair(a attempt, mismatch *session.Mismatch) attempt {
	stuck := s.diagnose(a, mismatch)
	if stuck.Kind == DoesNotFit && !s.isElsewhere(a) {
		if mended, found := s.bridge(a); found {
			return mended
		}
	}
	return s.stop(a, mismatch)
}

// bridge closes a gap between the story and the journal, where one has an input that the other lacks.
func (s *search) bridge(a attempt) (attempt, bool) {
	switch {
	case a.story.Status() == story.Aborted:
		return a, false
	case s.mayBeRenamed(a):
		return s.renameExternal(a)
	}
	if inserted, found := s.insert(a); found {
		return inserted, true
	}
	return s.leaveOut(a)
}

// stop leaves an attempt stuck, unless a person has decided how to go on.
func (s *search) stop(a attempt, mismatch *session.Mismatch) attempt {
	stuck := s.diagnose(a, mismatch)
	if decision, has := s.decisions[stuck.Key]; has && s.decide(&a, decision) {
		return s.run(a)
	}
	if s.isTrial && stuck.Kind == NameGone {
		a.next++
		return s.run(a)
	}
	a.stuck = &stuck
	return a
}

// decide does as a person has decided. It gives false, and changes nothing, if that is not possible in this play.
func (s *search) decide(a *attempt, d Decision) bool {
	e := s.events[a.next]
	repair := Repair{Key: Key{Kind: Decided, Step: d.key.Step, was: e.String(), now: d.Text()}}
	var now *session.Event
	switch {
	case d.Action == LeaveOut:
		repair.note = "Leave it out."
	case d.Option != nil && (d.Action == Replace || !a.hasJustInserted(d.Option)):
		now = s.pick(a, d.Option)
		repair.note = map[Action]string{Replace: "Pick ", Insert: "First pick "}[d.Action] + quote(d.Text()) + "."
	case d.Option == nil:
		e.Name = d.Name
		now, _, _ = s.play(a, e)
		repair.note = "Give the answer to " + d.Name + "."
	}
	if now == nil && d.Action != LeaveOut {
		return false
	}
	a.note(d.Action, now, repair)
	if d.Action != Insert {
		a.next++
	}
	a.fitted++
	return true
}

// leaveOut drops the choice of a menu that is gone, or an answer that is not asked for.
func (s *search) leaveOut(a attempt) (attempt, bool) {
	e, without := &s.events[a.next], a.fork()
	switch {
	case e.Type == session.Choice && s.menuOf(e).isGone():
		without.note(LeaveOut, nil, Repair{Key: Key{Kind: MenuGone, was: e.At, now: s.menuOf(e).words}})
	case e.Type == session.External && e.Name != "" && !s.asksFor(a, e):
		without.note(LeaveOut, nil, Repair{Key: Key{Kind: ExternalGone, was: e.Name}})
	default:
		return a, false
	}
	without.next++
	without = s.run(without)
	return without, without.stuck == nil || without.fitted > a.fitted || without.stuck.Kind != DoesNotFit
}
