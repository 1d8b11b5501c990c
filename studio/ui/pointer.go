package ui

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/graph/paint"
)

// pointer is the state of the mouse over a sheet.
type pointer struct {
	at      paint.Point
	inside  bool
	hovered Spot
	pressed Spot
	// clicks counts the presses in quick succession at one place, and extend says that the last was with Shift.
	clicks    int
	extend    bool
	pressedAt paint.Point
	pressedOn time.Time
}

func (p *pointer) isOver(box paint.Rect) bool { return p.inside && box.Contains(p.at) }

func pointOf(p fyne.Position) paint.Point { return paint.Pt(p.X, p.Y) }

func (s *Sheet) spotAt(at paint.Point) Spot {
	for _, spot := range slices.Backward(s.placed().spots) {
		if spot.Box.Contains(at) {
			return spot
		}
	}
	return Spot{}
}

// MouseDown is part of desktop.Mouseable.
func (s *Sheet) MouseDown(e *desktop.MouseEvent) {
	at := pointOf(e.Position)
	if e.Button == desktop.MouseButtonSecondary && s.hasSelection() {
		s.Focus()
		return
	}
	if time.Since(s.pressedOn) > fyne.CurrentApp().Driver().DoubleTapDelay() || at.Sub(s.pressedAt).Len() > 4 {
		s.clicks = 0
	}
	s.clicks, s.extend, s.pressedAt, s.pressedOn = s.clicks+1, e.Modifier&Shift != 0, at, time.Now()
	s.dropAim()
	if s.pressed, s.entered = s.spotAt(at), false; !s.Passive {
		s.Focus()
	}
	if s.pressed.Press != nil {
		s.pressed.Press(at.Sub(s.pressed.Box.Min()), false)
	}
}

// MouseUp is part of desktop.Mouseable.
func (s *Sheet) MouseUp(*desktop.MouseEvent) {}

// Tapped is part of fyne.Tappable.
func (s *Sheet) Tapped(e *fyne.PointEvent) {
	switch spot := s.spotAt(pointOf(e.Position)); {
	case s.pressed.Press != nil:
	case s.clicks == 2 && spot.DoubleTap != nil:
		spot.DoubleTap()
	case spot.Tap != nil:
		spot.Tap()
	}
	s.pressed = Spot{}
}

// Dragged is part of fyne.Draggable.
func (s *Sheet) Dragged(e *fyne.DragEvent) {
	if s.at = pointOf(e.Position); s.pressed.Press != nil {
		s.pressed.Press(s.at.Sub(s.pressed.Box.Min()), true)
	}
}

// DragEnd is part of fyne.Draggable. A hand that slips on a button has still clicked it.
func (s *Sheet) DragEnd() {
	pressed := s.pressed
	if s.pressed = (Spot{}); pressed.Tap != nil && pressed.Box.Contains(s.at) {
		pressed.Tap()
	}
}

// MouseIn is part of desktop.Hoverable.
func (s *Sheet) MouseIn(e *desktop.MouseEvent) { s.MouseMoved(e) }

// MouseMoved is part of desktop.Hoverable.
func (s *Sheet) MouseMoved(e *desktop.MouseEvent) {
	s.at, s.inside = pointOf(e.Position), true
	spot := s.spotAt(s.at)
	if s.hover(spot); spot.Move != nil {
		spot.Move(s.at.Sub(spot.Box.Min()))
	}
}

// MouseOut is part of desktop.Hoverable.
func (s *Sheet) MouseOut() {
	s.inside = false
	s.hover(Spot{})
}

func (s *Sheet) hover(spot Spot) {
	left := s.hovered
	if s.hovered = spot; spot.Box == left.Box {
		return
	}
	if left.Hover != nil {
		left.Hover(false)
	}
	if spot.Hover != nil {
		spot.Hover(true)
	}
	s.raster.Refresh()
}

// Cursor is part of desktop.Cursorable.
func (s *Sheet) Cursor() desktop.Cursor {
	if s.hovered.Cursor == nil {
		return desktop.DefaultCursor
	}
	return s.hovered.Cursor
}
