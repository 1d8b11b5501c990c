package script

import (
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// missing is a sequence that another program has taken away. It may come back in a moment, as in a checkout.
type missing struct {
	name string
	// cursor is where the caret was, or nil, and catcher has the keys in its place.
	cursor  *cursor
	catcher *desk.Catcher
}

// ShowMissing says that another program has removed the sequence shown, and keeps whatever is typed until it is back.
func (s *Script) ShowMissing() {
	if s.sequence == nil {
		return
	}
	c := s.cursor
	s.missing = &missing{name: s.sequence.Name, cursor: c}
	s.sequence = nil
	s.setCursor(nil)
	if c == nil || c.field == nil {
		s.missing.catcher = s.desk.CatchTyping(s.Sheet, ui.Buffer{})
		return
	}
	s.desk.StopTyping(c)
	catcher := s.desk.CatchTyping(s.Sheet, c.field.Buffer)
	s.missing.catcher = catcher
	if c.part == argument {
		catcher.Prefix = rowText{speaker: c.speaker}.String()
	}
	if c.isDirty() || c.hasWritten() {
		catcher.Keep()
	}
}

// IsMissing reports whether the pane waits for a sequence that another program has removed.
func (s *Script) IsMissing() bool { return s.missing != nil }

// resume puts the cursor back in a sequence that has returned, with what has been typed in its row since.
func (s *Script) resume() {
	c, catcher := s.missing.cursor, s.missing.catcher
	s.missing = nil
	if c == nil || c.field == nil {
		s.setCursor(c)
		return
	}
	switch row, isOpen := catcher.TakeBack(); {
	case !isOpen:
		c.drop()
	case row.Text() != c.text():
		c.field.Buffer, c.fault = row, nil
	}
	s.setCursor(c)
	if c.isDirty() && c.fault == nil {
		s.desk.Typing(c)
	}
}

func (m *missing) rows() ui.Rows {
	return ui.List(ui.Empty("Another program has removed “" + m.name + "”. " +
		"It shows here again if it comes back, and the local history has its file as it was. " +
		"Whatever you type meanwhile is kept at the top of the window."))
}
