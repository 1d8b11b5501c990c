package script

import (
	"strings"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

func (s *Script) copySteps() {
	s.bench.CopySteps(s.chosen())
	s.bench.ShowMessage("Copied " + countSteps(s.chosen()) + ".")
}

func (s *Script) cutSteps() {
	s.bench.CopySteps(s.chosen())
	s.deleteSelection("")
}

// pasteWithoutField pastes over the selection, after a row that has no text, or else at the end.
func (s *Script) pasteWithoutField() {
	if s.cursor == nil && s.selection == nil {
		s.Write()
	}
	s.paste(fyne.CurrentApp().Clipboard().Content())
}

// paste makes steps of copied steps, or of a block of text. It leaves one line, in a row that has text, to the field.
func (s *Script) paste(text string) bool {
	yaml, params, isSteps := workbench.CopiedSteps(text)
	if !isSteps {
		yaml, isSteps = text, edit.IsSteps(s.bench.Content(), text)
	}
	if c := s.cursor; c != nil && c.field != nil {
		isBlock := strings.ContainsAny(strings.TrimSpace(text), "\r\n") || c.isEmptyRow() && c.text() == ""
		if c.part != argument || !isSteps && (!isBlock || c.part.syntax(c.verb) != complete.Line) {
			return false
		}
	}
	if isSteps {
		declare := edit.PasteParams(s.bench.Content(), s.sequence.Name, params)
		pasted := s.pasteAtCaret(func(at position) edit.Op {
			return edit.Then("Paste", append(declare, edit.PasteSteps(at.inSequence(s.sequence.Name), yaml))...)
		})
		if pasted && declare != nil {
			s.bench.ShowMessage("The steps have brought " + ui.Count(len(declare), "param") +
				" along. Each has its default until a caller passes a value.")
		}
	} else {
		s.pasteRows(screenplay.Read(text, s.bench.Content()))
	}
	return true
}

// pasteAtCaret makes an edit in place of what is selected, and opens a row after the steps that it adds.
// It reports whether the edit was made.
func (s *Script) pasteAtCaret(insert func(position) edit.Op) bool {
	group := s.bench.NewGroup()
	if !s.makeRoom(group) {
		return false
	}
	at, _ := s.caretPosition()
	c := s.cursor
	switch {
	case c.isElse:
		at = position{parent: c.step, inElse: true}
	case c.step != nil && (c.field == nil || !c.field.IsAtStart() || c.text() == ""):
		at = positionAfter(c.step)
	}
	var pasted []*content.Step
	done := func(place content.Place) { pasted = s.runAt(place, false) }
	if !s.bench.Make(workbench.Edit{Op: insert(at), Group: group, Done: done}) {
		return false
	}
	if pasted != nil {
		s.open(positionAfter(lastOf(pasted)))
		s.checkSpelling()
	}
	return true
}

// makeRoom removes what is selected, and splits a line at the caret. It reports whether a paste can go on.
func (s *Script) makeRoom(group string) bool {
	if s.selection != nil {
		return s.deleteSelection(group)
	}
	c := s.cursor
	if c == nil || !s.leave() {
		return false
	}
	if c.field == nil {
		return true
	}
	if start, end := c.field.Selection(); start < end && c.verb == content.VerbSay {
		c.group = group
		c.field.Type("")
		if !s.leave() {
			return false
		}
	}
	if !c.field.IsAtStart() {
		s.split(group)
	}
	return s.cursor != nil
}
