package draw

import (
	"cmp"
	"image/color"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

// LegendWidth is the least room in which a legend is of use.
const LegendWidth = 236

// swatch is an entry of a legend: a colour of cards, or a kind of edge.
type swatch struct {
	colour  color.NRGBA
	meaning string
	cards   int
	isEdge  bool
	dash    paint.Dash
}

// swatches explains the colours of the cards in an area: statuses in their order, and speakers by their cards.
func (f *Frame) swatches(area paint.Rect) []swatch {
	found := map[string]swatch{}
	for i := range f.Scene.CardsIn(area) {
		card := &f.Scene.Cards[i]
		if colour, meaning := f.stripeOf(card); meaning != "" {
			found[meaning] = swatch{colour: colour, meaning: meaning, cards: found[meaning].cards + 1}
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

// edgeSwatches explains the edges in an area, unless they are all plain.
func (f *Frame) edgeSwatches(area paint.Rect) (swatches []swatch) {
	isDashed := func(e graph.Edge) bool { return e.Style == paint.Dashed }
	if f.Scene.Kind == graph.TreeKind && slices.ContainsFunc(f.Scene.Edges, isDashed) {
		return []swatch{
			{colour: f.Palette.Muted, meaning: "required", isEdge: true},
			{colour: f.Palette.Muted, meaning: "one of several", isEdge: true, dash: paint.Dashed},
		}
	}
	if f.Marks.Traffic != nil || f.View.Detail() == Blocks { // these are not drawn by their kinds
		return nil
	}
	var seen [graph.OtherwiseLink + 1]bool
	for i := range f.Scene.EdgesIn(area) {
		seen[f.Scene.Edges[i].Kind] = true
	}
	for kind := graph.ConditionalLink; kind <= graph.OtherwiseLink; kind++ {
		if dash, tone := kind.Look(); seen[kind] {
			colour := f.edgeColour(tone)
			swatches = append(swatches, swatch{colour: colour, meaning: kind.String(), isEdge: true, dash: dash})
		}
	}
	return swatches
}

// Legend explains the edges and the colours of the cards on screen. It starts at left, and is centred on its height.
// What has no room before right goes on in one more row, above.
func (f *Frame) Legend(screen paint.Surface, left paint.Point, right float32) {
	f.legend(screen, left, right, screen.Bounds())
}

func (f *Frame) legend(s backend, at paint.Point, right float32, screen paint.Rect) {
	area := f.View.InScene(screen)
	rest := f.legendRow(s, append(f.edgeSwatches(area), f.swatches(area)...), at, right)
	f.legendRow(s, rest, at.Sub(paint.Pt(0, legendHeight)), right)
}

const legendHeight = 24

// legendRow draws as many swatches as fit between a point and right, and returns the others.
func (f *Frame) legendRow(s backend, swatches []swatch, at paint.Point, right float32) []swatch {
	const padding, dot, line, longest = 8, 14, 38, 110
	fit, end := 0, at.X+padding
	for ; fit < len(swatches); fit++ {
		each := &swatches[fit]
		each.meaning = legendFont.Truncate(each.meaning, longest)
		next := end + dot + legendFont.Measure(each.meaning) + padding
		if each.isEdge {
			next += line - dot
		}
		if next > right {
			break
		}
		end = next
	}
	if fit > 0 {
		s.RoundRect(paint.Box(at.X, at.Y-legendHeight/2, end-at.X, legendHeight), 6,
			paint.Fade(f.Palette.Background, 0.9))
	}
	for _, each := range swatches[:fit] {
		at.X += padding
		if each.isEdge {
			s.Stroke([]paint.Point{at, at.Add(paint.Pt(line-6, 0))},
				paint.Pen{Color: each.colour, Width: edgeWidth, Dash: each.dash})
			at.X += line
		} else {
			s.Circle(at.Add(paint.Pt(5, 0)), 4, each.colour)
			at.X += dot
		}
		at.X = s.Text(each.meaning, at, legendFont, f.Palette.Muted)
	}
	return swatches[fit:]
}
