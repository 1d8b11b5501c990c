package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/workbench"
)

// linkShorthand is the part of [Script.shorthand] for calls and returns, as in “-> shop(1) ->”, “->->” and “~ shop(1)”.
func (s *Script) linkShorthand() bool {
	c := s.cursor
	text := c.text()
	name, opens := strings.CutSuffix(strings.TrimLeft(text, " "), "(")
	opens = opens && s.takesArguments(name)
	before, hasArrow := strings.CutSuffix(text, "->")
	before = strings.TrimSpace(before)
	isGoto := c.verb == content.VerbGoto
	switch {
	case opens && c.isNewSet():
		s.retypeAs(content.VerbCall, text)
	case (opens || hasArrow) && s.isOnPlainLink():
		s.retypeAs(content.VerbGoto, text)
	case opens && c.part.isTarget(c.verb) && c.verb.Fields().Find(string(with)) != nil:
		c.field.SetText(name)
		if s.leave() && c.step != nil {
			s.addTo(c.step, with)
			s.cursor.resume = new(positionAfter(c.step))
		}
	case hasArrow && isGoto && c.part == argument && before == "" && c.wasNew:
		s.returnInstead()
	case hasArrow && isGoto && (c.part == argument && before != "" || c.part == with && strings.HasSuffix(before, ")")):
		c.field.SetText(before)
		if s.leave() && c.step != nil && c.step.Target != nil {
			s.makeCall()
		} else {
			c.field.SetText(text)
		}
	default:
		return false
	}
	return true
}

// makeCall turns the cursor's goto into a call, and opens a goto below it, for “-> shop -> road”.
func (s *Script) makeCall() {
	var call *content.Step
	c := s.cursor
	op := edit.Link(c.step, false, c.step.Target.Name, true)
	s.bench.Make(workbench.Edit{Op: op, Group: c.group, Done: func(place content.Place) {
		call = s.stepAt(place, false)
		s.dropCursor()
	}})
	if call != nil {
		s.openAs(positionAfter(call), content.VerbGoto)
	}
}

// takesArguments reports whether a bracket after a name starts the values for its params, and is no part of the name.
func (s *Script) takesArguments(name string) bool {
	project := s.bench.Content()
	if callee := project.Sequence(name); callee != nil && callee.Params != nil {
		return true
	}
	goesOn := func(sequence *content.Sequence) bool { return strings.HasPrefix(sequence.Name, name+"(") }
	return name != "" && !strings.ContainsAny(name, " =(") && !slices.ContainsFunc(project.Sequences, goesOn)
}

func (c *cursor) isNewSet() bool { return c.wasNew && c.verb == content.VerbSet }

// isOnPlainLink reports whether the cursor is on the target of an option or an arm that does nothing but go there.
func (s *Script) isOnPlainLink() bool {
	c := s.cursor
	if c.part != target && c.part != elseTarget {
		return false
	}
	link := c.step.Target
	return len(listOf(s.sequence, position{parent: c.step, inElse: c.isElse})) == 0 &&
		(link == nil || !link.Call && !link.Jump && c.step.Source.Get(string(with)) == nil)
}

// retypeAs moves a text from the cursor's new row, or plain link, to a new step with another verb.
func (s *Script) retypeAs(verb content.Verb, text string) {
	if at, ok := s.takeBack(); ok {
		s.openAs(at, verb)
		s.cursor.field.Type(text)
	}
}

// returnInstead puts a return in the place of the cursor's new row, with the caret in its result.
func (s *Script) returnInstead() {
	if at, ok := s.takeBack(); ok {
		s.startReturn(at)
	}
}

// takeBack removes what has been saved of the cursor's new row or plain link, and gives the place for a step instead.
func (s *Script) takeBack() (at position, ok bool) {
	c := s.cursor
	c.drop()
	s.bench.Flush()
	var op edit.Op
	switch {
	case c.step == nil:
		return c.at, true
	case c.part == argument:
		at, op = positionBefore(c.step), edit.Delete(c.step)
	case c.isElse:
		at = position{parent: c.step, inElse: true}
		op = edit.Update(c.step, edit.Field{Name: "else", Value: edit.List()})
	default:
		at, op = position{parent: c.step}, edit.Link(c.step, false, "", false)
	}
	ok = s.bench.Make(workbench.Edit{Op: op, Group: c.group, Done: func(content.Place) { s.dropCursor() }})
	return s.findPosition(at), ok
}
