package ui

import (
	"slices"
	"strings"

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
	clicks int
	extend bool
	// firstSpot is what the first of those presses hit, and firstCaption its text.
	firstSpot    Spot
	firstCaption string
	// clickedText says that a press has put the caret in some text.
	clickedText bool
}

// rightClick is the value of pointer.clicks after a right click.
const rightClick = -1

func (p *pointer) isOver(box paint.Rect) bool { return p.inside && box.Contains(p.at) }

// HasPointer reports whether the pointer is over the sheet.
func (s *Sheet) HasPointer() bool { return s.inside }

func pointOf(p fyne.Position) paint.Point { return paint.Pt(p.X, p.Y) }

func (s *Sheet) spotAt(at paint.Point) Spot { return s.spotWhere(at, func(Spot) bool { return true }) }

func (s *Sheet) spotWhere(at paint.Point, wanted func(Spot) bool) Spot {
	for _, spot := range slices.Backward(s.placed().spots) {
		if spot.Box.Contains(at) && wanted(spot) {
			return spot
		}
	}
	return Spot{}
}

// captionOf gives the text in a hit area and to its left, which tells one row's button from the next row's.
func (s *Sheet) captionOf(spot Spot) string {
	band := paint.Box(0, spot.Box.Y, spot.Box.Right(), spot.Box.H)
	var caption strings.Builder
	for _, label := range s.Labels() {
		if band.Contains(label.Box.Center()) {
			caption.WriteString(label.Text + "\n")
		}
	}
	return caption.String()
}

// MouseDown is part of desktop.Mouseable.
func (s *Sheet) MouseDown(e *desktop.MouseEvent) {
	s.pressed = Spot{}
	if e.Button == desktop.MouseButtonSecondary {
		return
	}
	at := pointOf(e.Position)
	s.at = at
	s.clicks, s.extend = s.env.Clicks.Count(s, e.Position), e.Modifier&Shift != 0
	s.pressed = s.targetAt(at)
	if s.clicks == 1 {
		s.dropAim()
		s.entered, s.clickedText = false, false
		s.noteClickedStop(s.pressed)
	}
	if s.clicks == 1 && !s.Passive {
		s.Focus()
	}
	if spot := s.pressed; spot.IsText && s.clicks == 1 {
		s.keepInPlace(spot, func() { spot.Press(at.Sub(spot.Box.Min()), false) })
	} else if spot.Press != nil {
		spot.Press(at.Sub(spot.Box.Min()), false)
	}
	s.env.Clicks.Handled()
}

// targetAt gives what a press acts on. The second of a double click acts on what the first did, or on nothing.
func (s *Sheet) targetAt(at paint.Point) Spot {
	switch spot := s.spotAt(at); {
	case s.clicks == 0:
	case s.clicks == 1:
		s.firstSpot, s.firstCaption = spot, s.captionOf(spot)
		return spot
	case s.firstSpot.Press != nil:
		return s.firstSpot
	case s.firstSpot.DoubleTap != nil && s.clicks == 2:
		double := s.firstSpot
		double.Tap = double.DoubleTap
		return double
	case spot.Box == s.firstSpot.Box && s.captionOf(spot) == s.firstCaption:
		return spot
	}
	return Spot{}
}

// forgetFirstClick releases the clicked hit area, and the project that it may refer to, once no second click can come.
func (s *Sheet) forgetFirstClick() {
	isPressed := s.pressed.Box != paint.Rect{}
	if s.clicks > 0 && !isPressed && !s.env.Clicks.AwaitsNext() {
		s.firstSpot = Spot{}
	}
}

// MouseUp is part of desktop.Mouseable.
func (s *Sheet) MouseUp(*desktop.MouseEvent) {}

// Tapped is part of fyne.Tappable. It acts on what was pressed, whatever has come under the pointer since.
func (s *Sheet) Tapped(*fyne.PointEvent) {
	if pressed := s.pressed; pressed.Tap != nil && pressed.Press == nil {
		s.keepInPlace(pressed, pressed.Tap)
	}
	s.pressed = Spot{}
	s.env.Clicks.Handled()
}

// Dragged is part of fyne.Draggable.
func (s *Sheet) Dragged(e *fyne.DragEvent) {
	if s.at = pointOf(e.Position); s.pressed.Press != nil {
		s.pressed.Press(s.at.Sub(s.pressed.Box.Min()), true)
	}
}

// DragEnd is part of fyne.Draggable. A drag that stays on a button counts as a click.
func (s *Sheet) DragEnd() {
	if s.pressed.Box.Contains(s.at) {
		s.Tapped(nil)
	}
	s.pressed = Spot{}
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
	if s.slack != (slack{}) && s.env.Window.Canvas().Overlays().Top() == nil { // not while its menu is open
		s.slack = slack{}
		s.Repaint()
	}
	s.hover(Spot{})
}

func (s *Sheet) hover(spot Spot) {
	left := s.hovered
	s.hovered = Spot{Box: spot.Box, Hover: spot.Hover, Cursor: spot.Cursor}
	if spot.Box == left.Box {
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

// endClick is called on a key press. It cancels a pending double click and the scroll anchor.
func (s *Sheet) endClick() {
	s.env.Clicks.Reset()
	s.pin = nil
}
