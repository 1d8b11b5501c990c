package script

import (
	"slices"

	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// drop is where dragged steps would land, and the row whose top or bottom edge shows that.
type drop struct {
	at         position
	row, depth int
	isBelow    bool
}

// drawHandle draws what stands left of a row: the play's place, or a handle to select and drag it by.
func (s *Script) drawHandle(p ui.Pen, it outlineRow, band paint.Rect) {
	if it.step == nil || it.isElse {
		return
	}
	box := paint.Box(band.X-14, 0, 14, min(band.H, 32))
	p.AddHitArea(ui.HitArea{
		Box: box, Cursor: desktop.PointerCursor, Release: s.dropSteps,
		Press: func(_ paint.Point, dragging bool) { s.dragSteps(it, dragging) },
		Menu:  func() []ui.Command { return s.menuOf(it) },
	})
	sel := s.selection
	switch isUnderPointer := p.HasPointer(paint.Box(box.X, 0, box.W+band.W, band.H-0.5)); {
	case sel.has(it) && it.index == sel.first, isUnderPointer && !sel.has(it) && s.drop == nil:
		for dot := range 6 {
			p.Circle(box.Center().Add(paint.Pt(float32(dot%2)*5-3, float32(dot/2)*5-5)), 1.2, p.Palette.Muted)
		}
	case s.isPlaying(it.step):
		p.Icon(paint.Play, box.Center(), 9, p.Palette.Green)
	}
}

// addDragArea lets the selection be dragged by any of its rows. A mere click there puts the cursor on the row.
func (s *Script) addDragArea(p ui.Pen, it outlineRow, band paint.Rect) {
	if !s.selection.has(it) {
		return
	}
	wasDragged := false
	p.AddHitArea(ui.HitArea{
		Box: band, Sweeps: true, Menu: func() []ui.Command { return s.menuOf(it) },
		Press: func(_ paint.Point, dragging bool) {
			wasDragged = dragging
			s.dragSteps(it, dragging)
		},
		Release: func() {
			if wasDragged {
				s.dropSteps()
			} else {
				s.goTo(it)
			}
		},
	})
}

// dragSteps selects a row whose handle is pressed, and then follows the drag.
func (s *Script) dragSteps(it outlineRow, dragging bool) {
	s.drop = nil
	switch {
	case dragging && s.selection != nil && s.IsPointerBetweenSides():
		s.drop = s.dropAtPointer()
	case !dragging && !s.selection.has(it) && s.selectBetween(it.step, it.step):
		s.ClickedRowIsNow(1 + s.selection.first)
	}
	s.Repaint()
}

// dropAtPointer gives where the selection would land, or nil while the pointer is over it.
func (s *Script) dropAtPointer() *drop {
	row, isBelow := s.PointerRow()
	if row < 1 || row > len(s.items) {
		row, isBelow = min(max(row, 1), len(s.items)), row >= 1
	}
	it := s.items[row-1]
	d := &drop{row: it.index, depth: it.depth, isBelow: isBelow}
	inner := block{it.step, it.isElse}
	isOption := func(step *content.Step) bool { return step.Verb.IsInMenu() }
	movesOptions := isOption(s.selection.steps()[0])
	switch {
	case s.selection.has(it):
		return nil
	case it.step == nil:
		d.at, d.isBelow = endOf(position{}, s.sequence.Steps), false
	case movesOptions && slices.ContainsFunc(ancestry(it.step), isOption):
		return s.dropAmongOptions(it, isBelow)
	case it.isElse && !isBelow:
		d.at, d.depth = position{parent: it.step, after: lastOf(it.step.Steps)}, it.depth+1
	case it.step.Verb == content.VerbChoose && !movesOptions:
		d.at, d.isBelow = positionBefore(it.step), false
	case it.step.Verb == content.VerbOffer: // it holds no steps
		return nil
	case isOption(it.step), isBelow && it.step.Verb.Body() != nil && it.step.Target == nil && !s.folds.folded[inner]:
		d.at, d.depth, d.isBelow = position{parent: it.step, inElse: it.isElse}, it.depth+1, true
	case isBelow:
		d.at = positionAfter(it.step)
	default:
		d.at = positionBefore(it.step)
	}
	return d
}

// dropAmongOptions puts dragged options before or after the option that a row is in.
func (s *Script) dropAmongOptions(it outlineRow, isBelow bool) *drop {
	option := it.step
	for !option.Verb.IsInMenu() {
		option, isBelow = option.Parent, true
	}
	rows := selection{anchor: option, head: option}
	rows.findRows(s.items)
	if depth := s.items[rows.first].depth; isBelow {
		return &drop{at: positionAfter(option), row: rows.last, depth: depth, isBelow: true}
	}
	return &drop{at: positionBefore(option), row: rows.first, depth: it.depth}
}

func (s *Script) dropSteps() {
	d := s.drop
	s.drop = nil
	if d != nil && s.selection != nil {
		s.move(d.at)
	}
	s.Repaint()
}

func (s *Script) drawDropLine(p ui.Pen, it outlineRow, on page, height float32) {
	if s.drop == nil || s.drop.row != it.index {
		return
	}
	text, _ := on.column(p, s.drop.depth)
	y := float32(0)
	if s.drop.isBelow {
		y = height - 2
	}
	text.Fill(paint.Box(0, y, text.Width, 2), p.Palette.Blue)
	text.Circle(paint.Pt(0, y+1), 3.5, p.Palette.Blue)
}
