package draw

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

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

// swatch is an entry of a legend.
type swatch struct {
	colour  color.NRGBA
	meaning string
	cards   int
}

// swatches explains the colours of the cards in an area: statuses in their order, and speakers by their cards.
func (f *Frame) swatches(area paint.Rect) []swatch {
	found := map[string]swatch{}
	for i := range f.Scene.CardsIn(area) {
		card := &f.Scene.Cards[i]
		if colour, meaning := f.stripeOf(card); meaning != "" {
			found[meaning] = swatch{colour, meaning, found[meaning].cards + 1}
		}
		if f.ColorBy != ByStatus && f.Scene.Level != graph.GroupCards {
			continue
		}
		for _, share := range card.Summary.Statuses {
			found[share.Status] = swatch{colour: f.Palette.Status(share.Status), meaning: share.Status}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(a, b swatch) int {
		if f.ColorBy == BySpeaker && a.cards != b.cards {
			return cmp.Compare(b.cards, a.cards)
		}
		return graph.CompareStatuses(a.meaning, b.meaning)
	})
}

// colorLegend draws as many swatches as fit between a point and right.
func (f *Frame) colorLegend(s backend, at paint.Point, right float32, area paint.Rect) {
	const height, padding, dot, longest = 28, 8, 14, 110
	swatches, end := f.swatches(area), at.X+padding
	for i := range swatches {
		swatches[i].meaning = legendFont.Truncate(swatches[i].meaning, longest)
		next := end + dot + legendFont.Measure(swatches[i].meaning) + padding
		if next > right {
			swatches = swatches[:i]
			break
		}
		end = next
	}
	if len(swatches) > 0 {
		s.RoundRect(paint.Box(at.X, at.Y-height/2, end-at.X, height), 6, paint.Fade(f.Palette.Background, 0.9))
	}
	for _, each := range swatches {
		s.Circle(at.Add(paint.Pt(padding+5, 0)), 4, each.colour)
		at.X = s.Text(each.meaning, at.Add(paint.Pt(padding+dot, 0)), legendFont, f.Palette.Muted)
	}
}
