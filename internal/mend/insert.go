package mend

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// maxInserted is the most inputs that are inserted in a row.
const maxInserted = 12

const changesNoState = ", which changes no state"

// isElsewhere reports whether the story stands at another menu than the next event was recorded at.
// The event might well fit there, and do something that the player never did.
func (s *search) isElsewhere(a attempt) bool {
	e, pause := &s.events[a.next], a.pause()
	switch {
	case pause.Kind != story.Choices:
		return false
	case e.Type == session.Choice:
		return e.Offered != nil && !isAsRecorded(e, a) && !s.standsInPlace(a, e)
	}
	meant := s.nextMenu(a)
	return meant != nil && !a.isAt(meant) && !s.knows(a)
}

// endsTooEarly reports whether the last event has left the story waiting, short of where the play was saved.
func (s *search) endsTooEarly(a attempt) bool {
	hasGoal := s.end != nil || s.hasMovedOn() && s.journal.Checkpoint.Status == story.Ended
	return hasGoal && a.story.Status().InChain() && !a.sawEnd
}

// hasArrived reports whether the story stands where the next event was recorded, or the play was saved.
func (s *search) hasArrived(a attempt) bool {
	if menu := s.nextMenu(a); menu != nil {
		return a.isAt(menu)
	}
	if a.next == len(s.events) {
		return a.sawEnd || s.end == nil && a.story.Status() == story.Ended
	}
	if e := &s.events[a.next]; e.Offered != nil {
		return slices.ContainsFunc(a.menus(), s.menuOf(e).mayBe)
	}
	_, err := session.Wrap(a.story.Fork()).Apply(s.events[a.next])
	return err == nil
}

// insert answers a menu or an external that the journal does not know. Of the inputs after which a recorded event
// fits, it takes the first that leads to the journal's end, or else the one that leads furthest.
func (s *search) insert(a attempt) (best attempt, found bool) {
	for _, try := range s.insertions(a) {
		if s.budget < 0 && (found || !s.hasArrived(try)) {
			break
		}
		end := s.run(try)
		if !s.confirms(a, end) {
			continue
		}
		if !found || end.isBeyond(best) {
			best, found = end, true
		}
		// No other input brings back what is gone, and a menu in a loop gets the same answer each time.
		if end.stuck == nil || end.stuck.Kind == OptionGone || end.stuck.Kind == NameGone || a.hasInserted(try) {
			break
		}
	}
	return best, found
}

// confirms reports whether an attempt has come to a place that the journal knows, after an insertion.
func (s *search) confirms(from, end attempt) bool {
	switch {
	case from.next == len(s.events):
		return s.hasArrived(end)
	case end.stuck == nil || end.fitted > from.fitted:
		return true
	}
	return end.stuck.Kind != DoesNotFit || end.next == from.next && s.hasArrived(end)
}

// insertions gives an attempt for each input that could come here, the least intrusive first.
func (s *search) insertions(a attempt) []attempt {
	switch pause := a.pause(); {
	case a.justInserted() >= maxInserted:
		return nil
	case pause.Kind == story.Ask:
		return s.answers(a, pause.Step)
	case pause.Kind == story.Choices && !a.isAt(s.nextMenu(a)):
		return s.choices(a, pause)
	}
	return nil
}

// answers tries the value that the variable has already, and then the plainest others.
func (s *search) answers(a attempt, ask *content.Step) (tries []attempt) {
	if a.next < len(s.events) && s.asksFor(a, &s.events[a.next]) {
		return nil
	}
	present := a.story.Inspect().Variable(ask.Into.Index)
	values := []expr.Value{present, ask.Into.Start, expr.BoolValue(true), expr.BoolValue(false), expr.IntValue(1)}
	for i, value := range values {
		try := a.fork()
		now, _, mismatch := s.play(&try, session.Event{Type: session.External, Value: value})
		if mismatch != nil || slices.Index(values, value) < i {
			continue
		}
		repair := Repair{Key: Key{Kind: NewExternal, Step: ask}, note: " with the value that it has" + changesNoState}
		if i > 0 {
			repair.now, repair.note = value.Quoted(), " with "+value.Quoted()
		}
		try.note(Insert, now, repair)
		tries = append(tries, try)
	}
	return tries
}

// choiceTry is an option that has been tried up to the next pause.
type choiceTry struct {
	attempt
	// The rest are what speaks against it, the gravest first.
	isNovel, circles, writes, strays, jumps bool
	changes                                 int
}

func (s *search) choices(a attempt, menu story.Output) (tries []attempt) {
	var ranked []choiceTry
	for _, option := range menu.Options {
		if s.mayInsert(a, option.Step) {
			ranked = append(ranked, s.tryOption(a, option.Step))
		}
	}
	slices.SortStableFunc(ranked, func(a, b choiceTry) int {
		return cmp.Or(falseFirst(a.isNovel, b.isNovel), falseFirst(a.circles, b.circles),
			falseFirst(a.writes, b.writes), falseFirst(a.strays, b.strays), falseFirst(a.jumps, b.jumps),
			a.changes-b.changes)
	})
	for _, try := range ranked {
		tries = append(tries, try.attempt)
	}
	return tries
}

// mayInsert keeps to a decision, and puts no choice in a player's mouth at a menu that they have seen.
func (s *search) mayInsert(a attempt, option *content.Step) bool {
	menu := a.pause().Step
	decision, decided := s.decisions[Key{Kind: NewMenu, Step: menu}]
	switch {
	case a.hasJustInserted(option):
		return false
	case s.knows(a):
		// An earlier mend may have answered it, which then goes for its other visits too.
		var picks []string
		for _, menu := range a.menus() {
			picks = append(picks, s.picks[menu]...)
		}
		isOther := func(text string) bool { return text != option.Text.Source }
		return len(picks) > 0 && !slices.ContainsFunc(picks, isOther) && !writes(option) && !jumps(option)
	case decided && !a.hasJustInserted(decision.Option) && indexOf(decision.Option, a.pause()) >= 0:
		return option == decision.Option
	}
	// After the last event, nothing would show a wrong turn. Nor may a story that now goes on be cut short.
	return a.next < len(s.events) || s.end != nil && a.justInserted() == 0 || !jumps(option)
}

func (s *search) tryOption(a attempt, option *content.Step) choiceTry {
	try := choiceTry{attempt: a.fork(), writes: writes(option), jumps: jumps(option)}
	try.story.Observer.Wrote = func(w story.Write) {
		if w.Before != w.After {
			try.changes++
		}
	}
	now := s.pick(&try.attempt, option)
	try.story.Observer.Wrote = nil
	repair := Repair{Key: Key{Kind: NewMenu, Step: a.pause().Step, now: option.Text.Source}}
	if !try.writes && (try.changes == 0 || !try.jumps) {
		repair.note = changesNoState
	}
	try.note(Insert, now, repair)
	try.isNovel, try.strays = !a.hasInserted(try.attempt), !s.hasArrived(try.attempt)
	try.circles = try.pause().Step == a.pause().Step
	return try
}

// pick plays an option, or gives nil if it is not on offer.
func (s *search) pick(a *attempt, option *content.Step) *session.Event {
	index := indexOf(option, a.pause())
	if index < 0 {
		return nil
	}
	now, _, _ := s.play(a, session.Event{Type: session.Choice, Index: &index})
	return now
}

func indexOf(option *content.Step, menu story.Output) int {
	return slices.IndexFunc(menu.Options, func(o story.Option) bool { return o.Step == option })
}

// writes reports whether an option's own steps may change a variable, a key or a node.
func writes(option *content.Step) bool {
	for step := range content.Walk([]*content.Step{option}) {
		stores := step.Set != nil || step.Into != nil || step.Capture != nil
		if stores || step.Keys != nil || step.Node != nil || step.Refunds != nil {
			return true
		}
	}
	return false
}

// jumps reports whether an option may lead anywhere but on from its menu.
func jumps(option *content.Step) bool {
	for step := range content.Walk([]*content.Step{option}) {
		if step.Target != nil || step.Else != nil && step.Else.Target != nil || step.Verb == content.VerbReturn {
			return true
		}
	}
	return false
}

// justInserted counts the inputs that have been inserted before the next event.
func (a attempt) justInserted() (count int) {
	for link := a.edits; link != nil && link.at == a.next; link = link.earlier {
		count++
	}
	return count
}

func (a attempt) hasJustInserted(option *content.Step) bool {
	for link := a.edits; link != nil && link.at == a.next; link = link.earlier {
		if link.repairs[0].Step == a.pause().Step && link.event.Text == option.Text.Source {
			return true
		}
	}
	return false
}

// hasInserted reports whether a recent edit is the same as the newest of a try.
func (a attempt) hasInserted(try attempt) bool {
	const recent = 256
	for link, n := a.edits, 0; link != nil && n < recent; link, n = link.earlier, n+1 {
		if link.repairs[0].Key == try.edits.repairs[0].Key {
			return true
		}
	}
	return false
}
