package script

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/desk"
)

// split makes what follows the caret a line of its own, by the same speaker. At the start of a line it opens a row above.
// It reports false at the end of the text, where there is nothing to split.
func (s *Script) split() bool {
	c := s.cursor
	if c.verb != content.VerbSay || c.part != argument || c.step == nil {
		return false
	}
	_, at := c.field.Selection()
	first, second := strings.TrimRight(c.text()[:at], " "), strings.TrimLeft(c.text()[at:], " ")
	switch {
	case second == "":
		return false
	case first == "":
		s.open(gapBefore(c.step))
		return true
	}
	fields := []edit.Field{{Name: keyOf(c.verb, c.speaker), Value: edit.Text(second)}}
	if rule := when.read(c.step); rule != "" { // or half of the line would be said always
		fields = append(fields, edit.Field{Name: string(when), Value: edit.Text(rule)})
	}
	if c.step.Once {
		fields = append(fields, edit.Field{Name: "once", Value: edit.Bool(true)})
	}
	s.reword(edit.Then("Split the line",
		edit.SetVerb(c.step, keyOf(c.verb, c.speaker), edit.Text(first)), edit.Insert(gapAfter(c.step).position(s.sequence.Name), edit.Map(fields...))), 0)
	return true
}

// join adds the cursor's line to the end of the line above, unless that would lose a field of its own.
func (s *Script) join() {
	c := s.cursor
	if c.verb != content.VerbSay || c.part != argument || !s.leave() || c.step == nil {
		return
	}
	above := gapBefore(c.step).after
	if above == nil || above.Verb != content.VerbSay {
		return
	}
	if when.read(c.step) != when.read(above) || c.step.Once != above.Once || note.read(c.step)+id.read(c.step)+tags.read(c.step) != "" {
		s.desk.Say("These lines cannot be joined: their rules differ, or this one has a note, an id or tags.")
		return
	}
	start := above.Text.Source
	if last, _ := utf8.DecodeLastRuneInString(start); uniseg.StringWidth(string(last)) == 1 { // wide scripts have no spaces
		start += " "
	}
	s.reword(edit.Then("Join the lines",
		edit.Delete(c.step), edit.SetVerb(above, keyOf(c.verb, speakerOf(above)), edit.Text(start+c.text()))), len(start))
}

// reword makes an edit, and puts the caret in the line that it ends on.
func (s *Script) reword(op edit.Op, caret int) {
	var line *content.Step
	made := s.desk.Make(desk.Edit{Op: op, Done: func(place content.Place) {
		line = s.stepAt(place, false)
		s.dropCursor()
	}})
	if made && line != nil && s.edit(line, argument) {
		s.cursor.field.MoveTo(caret, false)
	}
}
