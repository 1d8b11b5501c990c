package script

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/workbench"
)

// split makes what follows the caret a line of its own, by the same speaker. At the start of a line it opens a row
// above. It reports false at the end of the text, where there is nothing to split.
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
	s.reword(edit.Then("Split the line",
		edit.SetVerb(c.step, keyOf(c.verb, c.speaker), edit.Text(first)),
		edit.Insert(positionAfter(c.step).inSequence(s.sequence.Name), edit.Map(fields...))), 0)
	return true
}

// join adds the cursor's line to the end of the line above, unless that would lose a field of its own.
func (s *Script) join() {
	c := s.cursor
	if c.verb != content.VerbSay || c.part != argument || !s.leave() || c.step == nil {
		return
	}
	above := positionBefore(c.step).after
	if above == nil || above.Verb != content.VerbSay {
		return
	}
	if !canJoin(above, c.step) {
		s.bench.ShowMessage("These lines cannot be joined: their rules differ, or this one has a note, an id or tags.")
		return
	}
	start := above.Text.Source
	// Wide scripts have no spaces.
	if last, _ := utf8.DecodeLastRuneInString(start); uniseg.StringWidth(string(last)) == 1 {
		start += " "
	}
	s.reword(edit.Then("Join the lines",
		edit.Delete(c.step), edit.SetVerb(above, keyOf(c.verb, speakerOf(above)), edit.Text(start+c.text()))),
		len(start))
}

// canJoin reports whether two lines have the same conditions, and the lower one has no other field.
func canJoin(upper, lower *content.Step) bool {
	return !slices.ContainsFunc(lower.Verb.Fields(), func(f *content.Field) bool {
		switch p := part(f.Name); {
		case f.Shape == content.ShapeFlag:
			return f.IsOn(upper) != f.IsOn(lower)
		case isCondition(f):
			return p.read(upper) != p.read(lower)
		default:
			return p.read(lower) != ""
		}
	})
}

// reword makes an edit, and puts the caret in the line that it ends on.
func (s *Script) reword(op edit.Op, caret int) {
	var line *content.Step
	made := s.bench.Make(workbench.Edit{Op: op, Done: func(place content.Place) {
		line = s.stepAt(place, false)
		s.dropCursor()
	}})
	if made && line != nil && s.edit(line, argument) {
		s.cursor.field.MoveTo(caret, false)
	}
}
