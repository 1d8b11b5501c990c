package draw

import (
	"image/color"

	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

const (
	edgeWidth      = 1.5
	highlightWidth = 2.2
	arrowSize      = 8
	portRadius     = 4
	stubLength     = 26
)

// edges draws the highlighted edges last, so that they can be followed through the others.
func (p *painter) edges(area paint.Rect) {
	var highlighted []int
	for i := range p.Scene.EdgesIn(area) {
		if p.isHighlighted(i) || p.wasPlayed(p.Scene.Edges[i]) {
			highlighted = append(highlighted, i)
		} else if weight := p.sampleWeight(i); weight > 0 && !p.tooSmallToSee(i) {
			pen := p.normalPen(p.Scene.Edges[i])
			pen.Width *= min(weight, max(1/p.blockEdgeWidth(), 1))
			p.arrow(p.Scene.Routes[i], pen)
		}
	}
	for _, i := range highlighted {
		p.arrow(p.Scene.Routes[i], p.highlightPen(p.Scene.Edges[i]))
	}
}

// shortcuts draws the links of the selected cards that have no edge. They lie over the cards, so that they do not seem
// to end at one that they pass. A hub may have thousands, so it draws only some.
func (p *painter) shortcuts() {
	const most = 60
	drawn := 0
	for _, e := range p.Scene.Shortcuts {
		if drawn < most && (p.Selection.Has(e.From) || p.Selection.Has(e.To)) {
			pen := p.highlightPen(e)
			pen.Color, pen.Width = paint.Fade(pen.Color, 0.6), p.atLeast(edgeWidth, 1.2)
			p.arrow(p.Scene.Curve(e), pen)
			drawn++
		}
	}
}

// chooseEdgeSampling bounds the time of a picture. Very dense edges merge into a shade, which a sample of them
// reproduces. The window samples only when zoomed far out, and only as much as wider lines can make up for.
func (p *painter) chooseEdgeSampling(area paint.Rect, inWindow bool) {
	const maxInWindow, maxInFile = 500e3, 50e6 // of length on screen
	if !inWindow {
		p.edgeSampling = p.Scene.LengthIn(area) * p.View.Zoom / maxInFile
	} else if p.detail == Blocks {
		p.edgeSampling = min(p.Scene.LengthIn(area)*p.View.Zoom/maxInWindow, 1/p.blockEdgeWidth())
	}
}

// sampleWeight returns how many edges this one represents, or 0 if it is not in the sample. The sample depends on a
// hash of the edge's index, so it does not flicker as the view moves.
func (p *painter) sampleWeight(edge int) float32 {
	const short, goldenRatio = 16, 0x9e3779b9
	switch rank := float32(uint32(edge)*goldenRatio) / (1 << 32); {
	case p.edgeSampling <= 1 || p.Scene.EdgeLength(edge)*p.View.Zoom < short:
		return 1
	case rank*p.edgeSampling < 1:
		return p.edgeSampling
	}
	return 0
}

// tooSmallToSee reports whether, zoomed far out, an edge would be hidden by the blocks that it joins.
func (p *painter) tooSmallToSee(edge int) bool {
	const maxZoom, minLength = 0.02, 12
	e := p.Scene.Edges[edge]
	return p.View.Zoom < maxZoom &&
		p.Scene.Boxes[e.To].Min().Sub(p.Scene.Boxes[e.From].Min()).Len()*p.View.Zoom < minLength
}

func (p *painter) isHighlighted(edge int) bool {
	if len(p.Marks.Route) == 0 {
		return p.Selection.Highlights(edge)
	}
	e := p.Scene.Edges[edge]
	from, to := p.Marks.Route[p.Scene.Cards[e.From].ID], p.Marks.Route[p.Scene.Cards[e.To].ID]
	return from < to && (from > 0 || p.Marks.Nodes[p.Scene.Cards[e.From].ID].Status == unlock.Unlocked)
}

func (p *painter) wasPlayed(e graph.Edge) bool { return p.path[[2]int{e.From, e.To}] }

func (p *painter) normalPen(e graph.Edge) paint.Pen {
	pen := paint.Pen{Color: p.edgeColour(e.Tone), Width: p.atLeast(edgeWidth, 0.45+p.View.Zoom), Dash: e.Style}
	if p.View.Zoom > 1 {
		pen.Width = edgeWidth
	}
	if p.Marks.Dimmed[p.Scene.Cards[e.From].ID] || p.Marks.Dimmed[p.Scene.Cards[e.To].ID] {
		pen.Color = paint.Mix(pen.Color, p.Palette.Background, 0.65)
	} else if p.Scene.Kind == graph.TreeKind && len(p.Selection.Cards()) > 0 {
		pen.Color = paint.Mix(pen.Color, p.Palette.Background, 0.35)
	}
	if p.Marks.Traffic != nil {
		pen = p.trafficPen(e, pen)
	}
	if p.detail == Blocks {
		pen.Dash, pen.Width = paint.Solid, min(pen.Width, p.atLeast(0, p.blockEdgeWidth()))
	}
	return pen
}

func (f *Frame) edgeColour(tone graph.Tone) color.NRGBA {
	if tone == graph.Plain {
		return f.Palette.Edge
	}
	return paint.Mix(f.Palette.Edge, tone.In(&f.Palette), 0.6)
}

// blockEdgeWidth is an edge's width on screen when cards are drawn as blocks. Many edges then share each pixel, and
// at full width they would hide the cards.
func (p *painter) blockEdgeWidth() float32 { return 0.06 + 7*p.View.Zoom }

func (p *painter) highlightPen(e graph.Edge) paint.Pen {
	pen := paint.Pen{Color: p.Palette.Blue, Width: p.atLeast(highlightWidth, 1.4), Dash: e.Style}
	if p.wasPlayed(e) {
		pen.Color = p.Palette.Green
	} else if e.Tone != graph.Plain {
		pen.Color = e.Tone.In(&p.Palette)
	}
	if p.Marks.Traffic != nil {
		pen.Color, pen.Width = p.Palette.Text, p.trafficPen(e, pen).Width
	}
	return pen
}

func (p *painter) arrow(route []paint.Point, pen paint.Pen) {
	if p.detail == Blocks {
		p.Stroke(route, pen)
		return
	}
	// The line ends inside the arrow head, whose point it would otherwise blunt.
	tip, size := route[len(route)-1], max(p.atLeast(arrowSize, 4.5), 2.2*pen.Width)
	forward := p.Scene.Orientation.Forward()
	base := tip.Sub(forward.Mul(size - 1))
	isPast := func(at paint.Point) bool { return (at.X-base.X)*forward.X+(at.Y-base.Y)*forward.Y > 0 }
	end := len(route) - 1
	for end > 1 && isPast(route[end-1]) && route[end-1].Sub(tip).Len() < 3*size {
		end--
	}
	p.Stroke(append(route[:end:end], base), pen)
	p.ArrowHead(base, tip, size, pen.Color)
}

func (p *painter) port(row *graph.Row, at paint.Point) {
	switch row.Port {
	case graph.Linked:
		colour := p.Palette.Muted
		if row.LeadTone == graph.Link || row.LeadTone == graph.Conditional || row.LeadTone == graph.Outside {
			colour = row.LeadTone.In(&p.Palette)
		}
		p.Circle(at, portRadius, colour)
	case graph.Stub:
		const iconSize = 12
		p.Stroke([]paint.Point{at, at.Add(paint.Pt(stubLength-iconSize, 0))},
			paint.Pen{Color: p.Palette.Red, Width: highlightWidth})
		p.Circle(at, portRadius, p.Palette.Red)
		p.Icon(paint.Cross, at.Add(paint.Pt(stubLength-iconSize/2, 0)), iconSize, p.Palette.Red)
	}
}
