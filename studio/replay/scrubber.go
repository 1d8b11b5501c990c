package replay

import (
	"math"

	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
)

const (
	scrubberHeight = 74
	scrubberMargin = 24
	railY          = 40
)

// drawScrubber draws the timeline: a dot for each moment, with the markers A and B above it.
func (w *Workspace) drawScrubber(p ui.Pen) float32 {
	if w.result == nil || w.result.total() == 0 {
		return scrubberHeight
	}
	r := w.result
	pitch := (p.Width - 2*scrubberMargin) / float32(r.total())
	x := func(moment int) float32 { return scrubberMargin + pitch*float32(moment) }
	momentAt := func(at float32) int { return int(math.Round(float64((at - scrubberMargin) / pitch))) }
	p.AddHitArea(ui.HitArea{Box: paint.Box(0, 0, p.Width, scrubberHeight), Cursor: desktop.PointerCursor,
		Press: func(at paint.Point, _ bool) {
			w.events.Focus()
			if momentAt(at.X) != w.now.Index {
				w.goTo(momentAt(at.X))
			}
		}})
	rail := func(from, to int, themeColor ui.ThemeColor, dash paint.Dash) {
		p.Stroke([]paint.Point{paint.Pt(x(from), railY), paint.Pt(x(to), railY)}, paint.Pen{
			Color: p.Color(themeColor), Width: 2.5, Dash: dash,
		})
	}
	rail(r.Len(), r.total(), ui.Border, paint.Dashed)
	rail(0, r.Len(), ui.Green.Faded(0.35), paint.Solid)
	rail(0, w.now.Index, ui.Green, paint.Solid)
	for moment, every := 0, labelEvery(pitch); moment <= r.total(); moment += every {
		label := ui.Number(moment)
		p.Write(label, paint.Pt(x(moment)-ui.Small.Measure(label)/2, railY+20), ui.Small, ui.Muted)
	}
	for moment := 0; pitch >= 12 && moment <= r.total(); moment++ {
		themeColor := ui.Green
		if moment > r.Len() {
			themeColor = ui.Border
		}
		p.Circle(paint.Pt(x(moment), railY), min(pitch/3, 6), p.Color(themeColor))
	}
	drawn := float32(-1)
	for _, warning := range r.Warnings {
		if at := x(warning.AtEvent + 1); at > drawn+2 {
			p.Circle(paint.Pt(at, railY), 6, p.Palette.Amber)
			drawn = at
		}
	}
	for event := range r.differingEvents {
		p.Circle(paint.Pt(x(event+1), railY), 6, p.Palette.Amber)
	}
	if r.awaitsAnswer() {
		p.Circle(paint.Pt(x(r.AtEvent+1), railY), 8, p.Palette.Amber)
	} else if r.Outcome != session.Replayed {
		p.Circle(paint.Pt(x(r.AtEvent+1), railY), 8, p.Palette.Red)
		p.Icon(paint.Cross, paint.Pt(x(r.AtEvent+1), railY), 10, p.Palette.OnAccent)
	}
	if w.base == nil || w.base.other == "" {
		box := drawMark(p, "A", x(w.baseMoment()), ui.Muted)
		p.AddHitArea(ui.HitArea{Box: box, Cursor: desktop.HResizeCursor, Press: func(at paint.Point, _ bool) {
			w.setBase(momentAt(box.X + at.X))
		}})
	}
	drawMark(p, "B", x(w.now.Index), ui.Blue)
	return scrubberHeight
}

func drawMark(p ui.Pen, letter string, x float32, themeColor ui.ThemeColor) paint.Rect {
	box := paint.Box(x-10, railY-32, 20, 20)
	p.RoundRect(box, 4, p.Color(themeColor))
	p.Fill(paint.Box(x-1, box.Bottom(), 2, 6), p.Color(themeColor))
	p.Write(letter, box.Center().Sub(paint.Pt(ui.Caption.Measure(letter)/2, 0)), ui.Caption, ui.OnAccent)
	return box
}

// labelEvery gives the least round number of moments that leaves room for a label.
func labelEvery(pitch float32) int {
	for decade := 1; ; decade *= 10 {
		for _, step := range []int{decade, 2 * decade, 5 * decade} {
			if room := float32(step) * pitch; room >= 64 || decade == 1 && room >= 30 || decade > 1e8 {
				return step
			}
		}
	}
}
