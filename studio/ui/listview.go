package ui

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"github.com/plotloom/plotloom/graph/paint"
)

// Rows is the model of a list view. At is called only for visible rows.
type Rows struct {
	Count int
	At    func(i int) Row
}

// List gives rows that are all made in advance.
func List(rows ...Row) Rows { return Rows{len(rows), func(i int) Row { return rows[i] }} }

// Join gives several runs of rows, one after another.
func Join(parts ...Rows) Rows {
	total := 0
	for _, part := range parts {
		total += part.Count
	}
	return Rows{total, func(i int) Row {
		part := 0
		for ; i >= parts[part].Count; part++ {
			i -= parts[part].Count
		}
		return parts[part].At(i)
	}}
}

// Each gives a row for each item.
func Each[T any](items []T, row func(T) Row) Rows {
	return Rows{len(items), func(i int) Row { return row(items[i]) }}
}

// Sheet is a virtualised list: a scrolling pane that measures and paints only its visible rows.
type Sheet struct {
	widget.BaseWidget
	*KeyRepeat
	// Ground is the background colour, and PadX and PadY the padding.
	Ground     Ink
	PadX, PadY float32
	// Least is the sheet's minimum size.
	Least fyne.Size
	// Passive keeps a click from taking the focus.
	Passive bool
	// OnKey gets keys before the sheet does, but after a field that is being edited. It reports whether it used one.
	OnKey func(Key) bool
	// OnRune gets characters while no field is being edited.
	OnRune func(rune)

	env    *Env
	build  func() Rows
	rows   Rows
	built  bool
	raster *canvas.Raster
	// frame is nil until the rows have been placed since the last change.
	frame *frame
	scroll
	pointer
	editing Editor
	// focusedControl is the hit area that Tab has led to, if any. Enter clicks it.
	aim *stopPlace
	// lastStop is the tab stop that was used last, from which Tab goes on.
	last *usedStop
	// showsFocusRing says that the focus came by keyboard.
	focused, entered bool
}

// NewSheet makes a sheet. build gives its rows, when they are first needed after each [Sheet.Invalidate].
func NewSheet(env *Env, build func() Rows) *Sheet {
	s := &Sheet{KeyRepeat: env.Repeat, env: env, build: build}
	s.Ground, s.PadX, s.PadY, s.Least = Panel, 16, 8, fyne.NewSize(40, 24)
	s.raster = NewRaster(s, s.render)
	s.ExtendBaseWidget(s)
	return s
}

// NewBar makes a sheet of one row and a fixed height, which takes no focus from a click.
func NewBar(env *Env, height float32, row func() Row) *Sheet {
	s := NewSheet(env, func() Rows {
		return List(RowFunc(func(p Pen) float32 {
			inner := row()
			inner.Draw(p.Inside(0, (height-p.Measure(inner))/2, p.Width))
			return height
		}))
	})
	s.PadY, s.Least.Height, s.Passive = 0, height, true
	return s
}

// CreateRenderer is part of fyne.Widget.
func (s *Sheet) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(s.raster) }

// MinSize is part of fyne.Widget.
func (s *Sheet) MinSize() fyne.Size { return s.Least }

// Resize is part of fyne.Widget.
func (s *Sheet) Resize(size fyne.Size) {
	if size != s.Size() {
		if s.frame != nil && s.atEnd && s.overflows {
			s.ScrollToEnd()
		}
		s.frame, s.pin, s.slack = nil, nil, slack{}
	}
	s.BaseWidget.Resize(size)
}

// Invalidate says that the rows have changed.
func (s *Sheet) Invalidate() {
	s.built, s.rows = false, Rows{} // a hidden view's old rows would keep an older project in memory
	s.forgetFirstClick()
	s.Repaint()
}

// release empties a list view that has left the window for good. Fyne caches it for a minute, which would keep the
// project that it showed in memory.
func (s *Sheet) discard() {
	s.build = func() Rows { return Rows{} }
	s.OnKey, s.OnRune, s.editing, s.pointer = nil, nil, nil, pointer{}
	s.Invalidate()
}

// Repaint says that the same rows now look different.
func (s *Sheet) Repaint() {
	s.frame = nil
	s.raster.Refresh()
}

func (s *Sheet) content() Rows {
	if !s.built {
		s.built = true
		s.rows = s.build()
	}
	return s.rows
}

func (s *Sheet) pen(surface paint.Surface, width float32) Pen {
	return Pen{Surface: surface, Width: width, Palette: &s.env.Palette}.Inside(s.PadX, 0, max(width-2*s.PadX, 1))
}

// heightAt gives the height that shows every row at a width, but no more than most, rounded up to a whole number.
func (s *Sheet) heightAt(width, most float32) float32 {
	rows, pen := s.content(), s.pen(nowhere, width)
	if rows.Count == 0 {
		return 0
	}
	height := 2 * s.PadY
	for i := 0; i < rows.Count && height < most; i++ {
		height += pen.Measure(rows.At(i))
	}
	return float32(int(min(height, most) + 0.9))
}

// NewRaster makes a raster that paints a widget on the CPU. It reuses its pixels, since Fyne has uploaded the last
// frame before it asks for the next.
func NewRaster(owner fyne.CanvasObject, render func(paint.Surface)) *canvas.Raster {
	var pixels *image.RGBA
	raster := canvas.NewRaster(func(width, height int) image.Image {
		if bounds := image.Rect(0, 0, width, height); pixels == nil || pixels.Rect != bounds {
			pixels = image.NewRGBA(bounds)
		}
		render(paint.NewSurface(pixels, float32(width)/max(owner.Size().Width, 1)))
		return pixels
	})
	raster.ScaleMode = canvas.ImageScalePixels
	return raster
}

func (s *Sheet) render(surface paint.Surface) {
	surface.Clear(s.Ground(&s.env.Palette))
	s.paint(surface)
	s.paintAim(surface)
}

func (s *Sheet) paint(surface paint.Surface) {
	rows, pen, height := s.content(), s.pen(surface, s.Size().Width), s.Size().Height
	s.settle(rows.Count, height-2*s.PadY, func(i int) float32 { return pen.Measure(rows.At(i)) })
	s.frame = &frame{sheet: s}
	pen.frame = s.frame
	y, last := s.PadY-s.offset, s.first
	if s.first > 0 && y > 0 {
		above := rows.At(s.first - 1)
		s.frame.row, s.frame.rowTop = s.first-1, y-pen.Measure(above)
		above.Draw(pen.Inside(0, s.frame.rowTop, pen.Width))
	}
	for ; last < rows.Count && y < height; last++ {
		s.frame.row, s.frame.rowTop = last, y
		y += rows.At(last).Draw(pen.Inside(0, y, pen.Width))
	}
	s.frame.paintPopovers()
	s.paintScrollBar(pen.Inside(-s.PadX, 0, s.Size().Width), rows.Count, last, y)
}

// currentFrame gives what is drawn where. It lays the rows out first if they have changed since the last paint.
func (s *Sheet) placed() *frame {
	if s.frame == nil {
		s.paint(nowhere)
	}
	return s.frame
}

// Labels gives the text that is in view, in the order that it was drawn.
func (s *Sheet) Labels() []Label { return s.placed().labels }
