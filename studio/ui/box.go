package ui

import (
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/graph/paint"
)

// Box is a row in a rounded frame.
type Box struct {
	Row          Row
	Fill, Border ThemeColor
	Dashed       bool
	// PadX and PadY are the padding inside the frame, and Below the margin under it.
	PadX, PadY, Below float32
	Tap               func()
	Hover             func(over bool)
}

// Draw is part of [Row].
func (b Box) Draw(p Pen) float32 {
	inner := p.Inside(b.PadX, b.PadY, p.Width-2*b.PadX)
	box := paint.Box(0, 0, p.Width, inner.Measure(b.Row)+2*b.PadY)
	if p.frame == nil {
		return box.H + b.Below
	}
	border := b.Border.Or(Border)
	if b.Tap != nil && p.AddHitArea(HitArea{Box: box, Tap: b.Tap, Hover: b.Hover, Cursor: desktop.PointerCursor}) {
		border = Blue
	}
	if b.Fill != nil {
		p.RoundRect(box, 7, p.Color(b.Fill))
	}
	pen := paint.Pen{Color: p.Color(border), Width: 1}
	if b.Dashed {
		pen.Dash = paint.Dashed
	}
	p.Outline(box, 7, pen)
	b.Row.Draw(inner)
	return box.H + b.Below
}

// Notice gives a framed message in a colour.
func Notice(themeColor ThemeColor, rows ...Row) Box {
	return Box{
		Row: Stack(rows), Fill: themeColor.Faded(0.08), Border: themeColor.Faded(0.7), PadX: 12, PadY: 8, Below: 8,
	}
}

// Empty gives the placeholder of an empty pane: what the pane is for, and buttons for the first steps.
func Empty(purpose string, steps ...Span) Row {
	return Stack{Gap(8), Paragraph(Text(purpose).WithColor(Muted)), Gap(6), Paragraph(steps...)}
}

// Separator is a horizontal separator.
var Separator Row = RowFunc(func(p Pen) float32 {
	p.Fill(paint.Box(0, 6, p.Width, 1), p.Palette.Border)
	return 13
})

// Narrow centres a row, at no more than a width.
func Narrow(width float32, row Row) Row {
	return RowFunc(func(p Pen) float32 {
		width := min(width, p.Width)
		return row.Draw(p.Inside((p.Width-width)/2, 0, width))
	})
}

// Columns draws rows side by side, in equal shares of the width.
func Columns(gap float32, rows ...Row) Row {
	return RowFunc(func(p Pen) (height float32) {
		share := (p.Width + gap) / float32(len(rows))
		for i, row := range rows {
			height = max(height, row.Draw(p.Inside(float32(i)*share, 0, share-gap)))
		}
		return height
	})
}
