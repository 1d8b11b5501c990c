package script

import (
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/workbench"
)

// move moves the chosen steps, and the selection or the cursor with them.
func (s *Script) move(to position) {
	steps := s.chosen()
	var moved []*content.Step
	done := func(place content.Place) {
		moved = s.runAt(place, steps[0].Verb.IsInMenu())
		if c := s.cursor; c != nil && moved != nil {
			c.step, c.group = moved[0], s.bench.NewGroup()
		}
	}
	s.bench.Make(workbench.Edit{Op: edit.MoveSteps(steps, to.inSequence(s.sequence.Name)), Done: done})
	if s.cursor == nil {
		s.selectRun(moved)
	}
	s.revealCursor()
}

// runAt gives the steps that an edit has made or moved. For options that have got a new choose, it gives the options.
func (s *Script) runAt(place content.Place, areOptions bool) []*content.Step {
	steps := edit.StepsAt(s.bench.Content(), place)
	if areOptions && len(steps) == 1 && steps[0].Verb == content.VerbChoose {
		return steps[0].Steps
	}
	return steps
}

// shift swaps the chosen steps with their neighbour. At the edge of what they are nested in, they go to the other arm
// of an if, or else step out.
func (s *Script) shift(up bool) {
	steps := s.chosen()
	before, after := positionBefore(steps[0]), positionAfter(lastOf(steps))
	switch outside, nested := after.outside(); {
	case up && before.after != nil:
		s.move(positionBefore(before.after))
	case !up && after.next(s.sequence) != nil:
		s.move(positionAfter(after.next(s.sequence)))
	case !nested || after.isAmongOptions():
	case up && before.inElse && before.parent.Target == nil:
		s.move(position{parent: before.parent, after: lastOf(before.parent.Steps)})
	case !up && !after.inElse && after.parent.Else != nil && after.parent.Else.Target == nil:
		s.move(position{parent: after.parent, inElse: true})
	case up:
		s.move(positionBefore(outside.after))
	default:
		s.move(outside)
	}
}

// nest moves the chosen steps, or an empty row, into the step above, or out of the one that they are in.
func (s *Script) nest(inwards bool) {
	if !s.leave() || s.cursor != nil && s.cursor.isElse {
		return
	}
	at, _ := s.caretPosition()
	steps := s.chosen()
	to, can := at.outside()
	switch {
	case inwards:
		to, can = endInside(at.after)
	case steps != nil && at.isAmongOptions(): // an option can only join the choice that its own is inside
		holder := at.parent.Parent
		can = holder != nil && holder.Verb.IsInMenu()
		if can {
			to = positionAfter(holder)
		}
	}
	switch {
	case !can && inwards:
		s.bench.ShowMessage("A step nests under the option, if or vary just above it.")
	case !can:
	case steps != nil:
		s.move(to)
	case inwards && s.cursor.verb.IsInMenu():
		s.openAs(to.forNestedOption(), s.cursor.verb)
	default:
		s.open(to)
	}
}

// duplicate copies the chosen steps to just below them, and goes to the copy.
func (s *Script) duplicate() {
	var copies []*content.Step
	done := func(place content.Place) { copies = s.runAt(place, false) }
	s.bench.Make(workbench.Edit{Op: edit.DuplicateSteps(s.chosen()), Done: done})
	if s.selection == nil && copies != nil {
		s.edit(copies[0], argument)
	} else {
		s.selectRun(copies)
	}
}

// deleteSelection removes the chosen steps, and opens an empty row where they were. It reports whether it did.
func (s *Script) deleteSelection(group string) bool {
	steps := s.chosen()
	at := positionBefore(steps[0])
	done := func(content.Place) { s.release() }
	if !s.bench.Make(workbench.Edit{Op: edit.Delete(steps...), Group: group, Done: done}) {
		return false
	}
	s.open(at)
	return true
}
