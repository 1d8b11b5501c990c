package script

import (
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/workbench"
)

// split makes what follows the caret a line of its own, by the same speaker. At the start of a line it opens a row
// above. It reports false at the end of the text, where there is nothing to split.
func (s *Script) split(group string) bool {
	c := s.cursor
	if c.verb != content.VerbSay || c.part != argument || c.step == nil {
		return false
	}
	_, at := c.field.Selection()
	before := len(strings.TrimRight(c.text()[:at], " "))
	after := len(c.text()) - len(strings.TrimLeft(c.text()[at:], " "))
	first, _ := expr.SplitMarked(c.text(), before)
	_, second := expr.SplitMarked(c.text(), after)
	switch {
	case second == "":
		return false
	case first == "":
		s.open(positionBefore(c.step))
		return true
	}
	fields := []edit.Field{{Name: keyOf(c.verb, c.speaker), Value: edit.Text(second)}}
	for _, f := range content.StepFields.Where(isCondition) { // or half of the line would be said always
		if f.Shape == content.ShapeFlag {
			fields = append(fields, form.Flag(f.Name, f.IsOn(c.step)))
		} else {
			fields = append(fields, form.Optional(f.Name, part(f.Name).read(c.step)))
		}
	}
	fields = append(fields, form.Optional("status", c.step.Status))
	var stays []edit.Field
	if c.step.Join.After() { // it goes with the end of the text
		stays = append(stays, edit.JoinField(c.step.Join&content.JoinBefore))
		fields = append(fields, edit.JoinField(content.JoinAfter))
	}
	if c.step.Who != nil {
		fields = append(fields, form.Optional(string(who), who.read(c.step)))
	}
	op := edit.Then("Split the line",
		edit.SetVerb(c.step, keyOf(c.verb, c.speaker), edit.Text(first), stays...),
		edit.Insert(positionAfter(c.step).inSequence(s.sequence.Name), edit.Map(fields...)))
	s.reword(op, group, len(second))
	return true
}

// join adds the cursor's line to the end of the line above.
func (s *Script) join() {
	if c := s.cursor; c.part == argument && s.leave() && c.step != nil {
		s.joinLines(positionBefore(c.step).after, c.step)
	}
}

// deleteForwards is Delete at the end of a row. It removes an empty row, or else brings up the line below.
func (s *Script) deleteForwards() {
	switch c := s.cursor; {
	case !s.leave():
	case c.step == nil:
		s.crossRow(1)
	default:
		s.joinLines(c.step, positionAfter(c.step).next(s.sequence))
	}
}

func (s *Script) joinLines(upper, lower *content.Step) {
	switch {
	case upper == nil || lower == nil || upper.Verb != content.VerbSay || lower.Verb != content.VerbSay:
	case lower.Speaker != nil && lower.Speaker != upper.Speaker:
		s.bench.ShowMessage("The line below is " + lower.Speaker.Name + "'s. Backspace at its start joins it anyway.")
	case lower.Who != nil && lower.Who != upper.Who:
		s.bench.ShowMessage("The line below is $" + lower.Who.Name + "'s. Backspace at its start joins it anyway.")
	default:
		s.reword(edit.JoinLines(upper, lower), "", len(lower.Text.Source))
	}
}

// reword makes an edit, and puts the caret in the line that it ends on, so many bytes from the end.
func (s *Script) reword(op edit.Op, group string, fromEnd int) {
	var line *content.Step
	made := s.bench.Make(workbench.Edit{Op: op, Group: group, Done: func(place content.Place) {
		line = s.stepAt(place, false)
		s.dropCursor()
	}})
	if made && line != nil {
		s.editAt(line, len(line.Text.Source)-fromEnd)
	}
}
