package draw

import (
	"image/color"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// ColorBy says what the stripe of a sequence's card shows.
type ColorBy uint8

// The things to colour by.
const (
	ByStatus ColorBy = iota
	BySpeaker
	ByOwnColor
)

// ColorModes lists every ColorBy.
var ColorModes = []ColorBy{ByStatus, BySpeaker, ByOwnColor}

func (by ColorBy) String() string { return [...]string{"status", "speaker", "own colour"}[by] }

// stripeOf gives the colour of a card's stripe, which is transparent if it has none, and its meaning.
func (f *Frame) stripeOf(card *graph.Card) (colour color.NRGBA, meaning string) {
	switch {
	case len(f.Marks.Tints) > 0 || f.Marks.Traffic != nil: // those colour the cards instead
	case f.Scene.Kind == graph.TreeKind && card.Color != "":
		if card.IsGroup() || len(f.Scene.Frames) == 0 || f.Scene.FrameBoxes[card.Frame].W == 0 ||
			f.Scene.Frames[card.Frame].Title != card.Group { // or else its band says it
			return f.Palette.Speaker("", card.Color), card.Group
		}
	case f.ColorBy == ByStatus && card.Status != "":
		return f.Palette.Status(card.Status), card.Status
	case f.ColorBy == BySpeaker && card.Speaker != nil:
		return f.Palette.Speaker(card.Speaker.ID, card.Speaker.Color), card.Speaker.Name
	case f.ColorBy == ByOwnColor && card.Color != "":
		return f.Palette.Speaker("", card.Color), ""
	}
	return color.NRGBA{}, ""
}

func (p *painter) stripe(card *graph.Card, box paint.Rect) {
	if colour, _ := p.stripeOf(card); colour.A > 0 {
		const inset = 7
		width := p.atLeast(4, 3)
		p.RoundRect(paint.Box(box.X+p.atLeast(1, 1), box.Y+inset, width, box.H-2*inset), width/2, colour)
	}
}
