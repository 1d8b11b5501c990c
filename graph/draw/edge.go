package draw

import (
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
)

const (
	edgeWidth  = 1.5
	litWidth   = 2.2
	arrowSize  = 8
	portRadius = 4
	stubLength = 26
)

// edges draws the lit edges last, so that they can be followed through the others.
func (p *painter) edges(area paint.Rect) {
	var lit []int
	for i := range p.Scene.EdgesIn(area) {
		if p.lights(i) || p.taken(p.Scene.Edges[i]) {
			lit = append(lit, i)
		} else if weight := p.weight(i); weight > 0 && !p.isSpeck(i) {
			pen := p.quietPen(p.Scene.Edges[i])
			pen.Width *= min(weight, max(1/p.faintness(), 1))
			p.edge(i, pen)
		}
	}
	for _, i := range lit {
		p.edge(i, p.litPen(p.Scene.Edges[i]))
	}
}

// thinOut bounds the time of a picture. A thicket of edges is only a shade, which a sample of them gives as well.
// The window samples only far off, and no more than stronger lines can make up for.
func (p *painter) thinOut(area paint.Rect, inWindow bool) {
	const mostInWindow, mostInFile = 500e3, 50e6 // of length on screen
	if !inWindow {
		p.thinning = p.Scene.LengthIn(area) * p.View.Zoom / mostInFile
	} else if p.detail == Blocks {
		p.thinning = min(p.Scene.LengthIn(area)*p.View.Zoom/mostInWindow, 1/p.faintness())
	}
}

// weight says how many edges one stands for, or 0 if another stands for it. The sample changes little as the view moves.
func (p *painter) weight(edge int) float32 {
	const short, goldenRatio = 16, 0x9e3779b9
	switch rank := float32(uint32(edge)*goldenRatio) / (1 << 32); {
	case p.thinning <= 1 || p.Scene.EdgeLength(edge)*p.View.Zoom < short:
		return 1
	case rank*p.thinning < 1:
		return p.thinning
	}
	return 0
}

// isSpeck reports whether an edge would be lost among the blocks that it joins.
func (p *painter) isSpeck(edge int) bool {
	const farOff, speck = 0.02, 12
	e := p.Scene.Edges[edge]
	return p.View.Zoom < farOff && p.Scene.Boxes[e.To].Min().Sub(p.Scene.Boxes[e.From].Min()).Len()*p.View.Zoom < speck
}

func (p *painter) lights(edge int) bool {
	if len(p.Marks.Route) == 0 {
		return p.Selection.Lights(edge)
	}
	e := p.Scene.Edges[edge]
	from, to := p.Marks.Route[p.Scene.Cards[e.From].ID], p.Marks.Route[p.Scene.Cards[e.To].ID]
	return from < to && (from > 0 || p.Marks.Nodes[p.Scene.Cards[e.From].ID].Status == unlock.Unlocked)
}

func (p *painter) taken(e graph.Edge) bool { return p.path[[2]int{e.From, e.To}] }

func (p *painter) quietPen(e graph.Edge) paint.Pen {
	pen := paint.Pen{Color: p.Palette.Edge, Width: p.atLeast(edgeWidth, 0.45+p.View.Zoom), Dash: e.Style}
	if p.View.Zoom > 1 {
		pen.Width = edgeWidth
	}
	if e.Tone == graph.Conditional {
		pen.Color = paint.Mix(pen.Color, p.Palette.Amber, 0.6)
	}
	if p.Scene.Kind == graph.TreeKind && len(p.Selection.Cards()) > 0 {
		pen.Color = paint.Mix(pen.Color, p.Palette.Background, 0.35)
	}
	if p.detail == Blocks {
		pen.Dash, pen.Width = paint.Solid, min(pen.Width, p.atLeast(0, p.faintness()))
	}
	return pen
}

// faintness is an edge's width on screen among blocks. There many share each pixel, and at full strength would bury the cards.
func (p *painter) faintness() float32 { return 0.06 + 7*p.View.Zoom }

func (p *painter) litPen(e graph.Edge) paint.Pen {
	pen := paint.Pen{Color: p.Palette.Blue, Width: p.atLeast(litWidth, 1.4), Dash: e.Style}
	if p.taken(e) {
		pen.Color = p.Palette.Green
	} else if e.Tone == graph.Conditional {
		pen.Color = p.Palette.Amber
	}
	return pen
}

func (p *painter) edge(i int, pen paint.Pen) {
	route := p.Scene.Routes[i]
	if p.detail == Blocks {
		p.Stroke(route, pen)
		return
	}
	// The line ends inside the arrow head, whose point it would otherwise blunt.
	tip, size := route[len(route)-1], p.atLeast(arrowSize, 4.5)
	base := tip.Sub(paint.Pt(size-1, 0))
	end := len(route) - 1
	for end > 1 && route[end-1].X > base.X && route[end-1].Sub(tip).Len() < 3*size {
		end--
	}
	p.Stroke(append(route[:end:end], base), pen)
	p.ArrowHead(base, tip, size, pen.Color)
}

func (p *painter) port(row *graph.Row, at paint.Point) {
	switch row.Port {
	case graph.Linked:
		colour := p.Palette.Muted
		if row.LeadTone == graph.Link || row.LeadTone == graph.Conditional {
			colour = row.LeadTone.In(&p.Palette)
		}
		p.Circle(at, portRadius, colour)
	case graph.Stub:
		const sign = 12
		p.Stroke([]paint.Point{at, at.Add(paint.Pt(stubLength-sign, 0))}, paint.Pen{Color: p.Palette.Red, Width: litWidth})
		p.Circle(at, portRadius, p.Palette.Red)
		p.Icon(paint.Cross, at.Add(paint.Pt(stubLength-sign/2, 0)), sign, p.Palette.Red)
	}
}
