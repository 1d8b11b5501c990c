package ui

import (
	"image/color"

	"github.com/plotloom/plotloom/graph/paint"
)

// Ink is a theme colour: it picks a colour from whichever palette is in use.
type Ink func(*paint.Palette) color.NRGBA

// The theme colours.
var (
	Plain      Ink = func(p *paint.Palette) color.NRGBA { return p.Text }
	Muted      Ink = func(p *paint.Palette) color.NRGBA { return p.Muted }
	Blue       Ink = func(p *paint.Palette) color.NRGBA { return p.Blue }
	Green      Ink = func(p *paint.Palette) color.NRGBA { return p.Green }
	Amber      Ink = func(p *paint.Palette) color.NRGBA { return p.Amber }
	Red        Ink = func(p *paint.Palette) color.NRGBA { return p.Red }
	Purple     Ink = func(p *paint.Palette) color.NRGBA { return p.Purple }
	Background Ink = func(p *paint.Palette) color.NRGBA { return p.Background }
	Panel      Ink = func(p *paint.Palette) color.NRGBA { return p.Panel }
	Card       Ink = func(p *paint.Palette) color.NRGBA { return p.Card }
	Border     Ink = func(p *paint.Palette) color.NRGBA { return p.Border }
	OnAccent   Ink = func(p *paint.Palette) color.NRGBA { return p.OnAccent }
)

// Faded gives the colour with less opacity.
func (ink Ink) Faded(opacity float32) Ink {
	return func(p *paint.Palette) color.NRGBA { return paint.Fade(ink(p), opacity) }
}

// Or gives the colour, or another if it is nil.
func (ink Ink) Or(other Ink) Ink {
	if ink == nil {
		return other
	}
	return ink
}

// The fonts of the panes.
var (
	Body    = paint.Regular.At(14)
	Prose   = paint.Regular.At(15)
	Strong  = paint.Bold.At(14)
	Small   = paint.Regular.At(12)
	Hint    = paint.Italic.At(13)
	Caption = paint.Bold.At(11)
	Title   = paint.Bold.At(19)
	Code    = paint.Mono.At(12)
)
