package ui

import (
	"iter"
	"math"
	"slices"
	"weak"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/graph/paint"
)

// tabStop is something that Tab can reach: a field, or a control, which is a hit area that takes a click.
type stop struct {
	Spot
	at    stopPlace
	field *Field
}

// stopIndex identifies the nth tab stop of a row. Unlike a box, it stays the same as the view scrolls.
type stopPlace struct{ row, nth int }

func (f *frame) addStop(spot Spot, field *Field) {
	at := stopPlace{row: f.row}
	if n := len(f.stops); n > 0 && f.stops[n-1].at.row == f.row {
		at.nth = f.stops[n-1].at.nth + 1
	}
	f.stops = append(f.stops, stop{spot, at, field})
	if field != nil {
		field.drawnAt = at
	}
}

// currentStop gives the focused control or the field being edited, if it is in view.
func (s *Sheet) currentStop() (stop, bool) {
	for _, stop := range s.placed().stops {
		if s.aim != nil && *s.aim == stop.at || stop.field != nil && s.editing == stop.field {
			return stop, true
		}
	}
	return stop{}, false
}

// weakStop remembers a tab stop, without keeping its field, or the project behind that, in memory.
type usedStop struct {
	at       stopPlace
	field    weak.Pointer[Field]
	wasField bool
}

func newUsedStop(s stop) *usedStop {
	return &usedStop{at: s.at, field: weak.Make(s.field), wasField: isField(s)}
}

// noteEditedStop remembers the field being edited, just before the focus leaves it.
func (s *Sheet) noteEditedStop() {
	if field, is := s.editing.(*Field); is {
		s.last = newUsedStop(stop{at: field.drawnAt, field: field})
	}
}

func (s *Sheet) noteClickedStop(spot Spot) {
	for _, clicked := range s.placed().stops {
		if clicked.Box == spot.Box {
			s.last = newUsedStop(clicked)
		}
	}
}

// ForgetLastStop makes Tab start afresh, since the sheet is about to show something else.
func (s *Sheet) ForgetLastStop() { s.last = nil }

// tabOrigin gives the stop that Tab goes on from: the current one, visible or not, or else the one that was used last.
// It gives nil if there is none.
func (s *Sheet) origin() *usedStop {
	if current, inView := s.currentStop(); inView {
		return newUsedStop(current)
	}
	s.noteEditedStop()
	if s.last == nil {
		return nil
	}
	if found, has := s.stopOf(s.last.field.Value()); has {
		return newUsedStop(found)
	}
	if s.last.at.row >= s.content().Count {
		return nil
	}
	return s.last
}

// Has reports whether a field is in one of the sheet's rows, in view or not.
func (s *Sheet) Has(field *Field) bool {
	_, has := s.stopOf(field)
	return has
}

// stopOf looks for a field around the place where it was last drawn.
func (s *Sheet) stopOf(field *Field) (stop, bool) {
	if field == nil {
		return stop{}, false
	}
	from := stopPlace{min(field.drawnAt.row, s.content().Count-1), -1}
	inView := slices.Values(s.placed().stops)
	for _, stops := range []iter.Seq[stop]{inView, s.stopsFrom(from, 1), s.stopsFrom(from, -1)} {
		for stop := range stops {
			if stop.field == field {
				return stop, true
			}
		}
	}
	return stop{}, false
}

// stopsOf lays out one row by itself, since it may be out of view.
func (s *Sheet) stopsOf(row int) []stop {
	pen := s.pen(nowhere, s.Size().Width)
	pen.frame = &frame{sheet: s, row: row}
	s.content().At(row).Draw(pen)
	return pen.frame.stops
}

// stopsFrom gives the stops after a place, or with -1 those before it, nearest first.
func (s *Sheet) stopsFrom(from stopPlace, way int) iter.Seq[stop] {
	const maxRows = 200
	return func(yield func(stop) bool) {
		for row := from.row; row >= 0 && row < s.content().Count && (row-from.row)*way < maxRows; row += way {
			stops := s.stopsOf(row)
			if way < 0 {
				slices.Reverse(stops)
			}
			for _, stop := range stops {
				if (row != from.row || (stop.at.nth-from.nth)*way > 0) && !yield(stop) {
					return
				}
			}
		}
	}
}

// goToFirst goes to the first of some stops that is wanted, and reports whether there is one.
func (s *Sheet) goToFirst(stops iter.Seq[stop], wanted func(stop) bool) bool {
	for stop := range stops {
		if wanted(stop) {
			s.goTo(stop)
			return true
		}
	}
	return false
}

func isField(s stop) bool    { return s.field != nil }
func isSelected(s stop) bool { return s.Selected }
func isAny(stop) bool        { return true }

// tab goes to the next stop, or with -1 the previous one, and wraps at the ends. It reports whether there is any.
// Unless it starts on a control it prefers a field, so that a form is quick to fill in.
func (s *Sheet) tab(way int) bool {
	from := s.origin()
	if from == nil {
		return s.goToFirst(slices.Values(s.placed().stops), isField) || s.aimInView()
	}
	edge := stopPlace{0, -1}
	if way < 0 {
		edge = stopPlace{s.content().Count - 1, math.MaxInt}
	}
	ahead := s.stopsFrom(from.at, way)
	return from.wasField && s.goToFirst(ahead, isField) || s.goToFirst(ahead, isAny) || s.goToFirst(s.stopsFrom(edge, way), isAny)
}

// moveVertically handles Up and Down: it goes from the current stop to the one above or below.
func (s *Sheet) crossRows(key Key) bool {
	way := map[Key]int{Bare(fyne.KeyUp): -1, Bare(fyne.KeyDown): 1}[key]
	from, has := s.currentStop()
	if way == 0 || !has {
		return false
	}
	for next := range s.stopsFrom(from.at, way) {
		if next.at.row != from.at.row {
			stops := s.stopsOf(next.at.row)
			s.goTo(stops[min(from.at.nth, len(stops)-1)])
			return true
		}
	}
	return s.goToFirst(s.stopsFrom(from.at, way), isAny)
}

// focusVisibleStop goes to the selected stop, or else the first in view.
func (s *Sheet) aimInView() bool {
	inView := slices.Values(s.placed().stops)
	return s.goToFirst(inView, isSelected) || s.goToFirst(inView, isAny)
}

func (s *Sheet) goTo(to stop) {
	if to.field != nil {
		to.field.SelectAll()
		s.Edit(to.field)
	} else {
		s.Edit(nil)
		s.aim = &to.at
	}
	s.Reveal(to.at.row)
	shown, _ := s.currentStop()
	if below := shown.Box.Bottom() - s.Size().Height; below > 0 { // in a row that is taller than the sheet
		s.ScrollBy(below + s.PadY)
	} else if shown.Box.Y < 0 {
		s.ScrollBy(shown.Box.Y - s.PadY)
	}
	s.hover(shown.Spot)
}

// pressOnControl handles a key while a control has the focus.
func (s *Sheet) pressOnAim(key Key) bool {
	if s.aim == nil {
		return false
	}
	switch control, inView := s.currentStop(); {
	case !inView:
		s.dropAim()
		return false
	case key == Bare(fyne.KeyReturn):
		control.Tap()
	case key == Bare(fyne.KeyLeft):
		s.tab(-1)
	case key == Bare(fyne.KeyRight):
		s.tab(1)
	default:
		return s.crossRows(key)
	}
	return true
}

func (s *Sheet) dropAim() {
	if s.aim != nil {
		s.aim = nil
		s.hover(Spot{})
	}
}

// paintFocusRing outlines the focused control, or else the whole view if the keyboard has just moved the focus to it.
func (s *Sheet) paintAim(surface paint.Surface) {
	ring := paint.Pen{Color: s.env.Palette.Blue, Width: 2}
	whole := paint.Box(0, 0, s.Size().Width, s.Size().Height).Inset(1)
	if control, has := s.currentStop(); has && s.aim != nil {
		surface.Outline(control.Box.Inset(min(control.Box.H/2-12, 0)), 6, ring)
	} else if s.entered && s.editing == nil {
		surface.Outline(whole, 0, ring)
	}
}
