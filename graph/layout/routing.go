package layout

import (
	"math"
	"slices"
)

// maxTurnWidth is how far from its column a back edge may turn round.
const maxTurnWidth = 44

// route appends to p the route of an edge in a fresh layout, which follows its dummy vertices.
func (d *drawing) route(p path, edge int, r *Result) path {
	start, end := r.ends(d.Graph, d.Edges[edge])
	p = append(p, start)
	if d.chains[edge].bypass {
		return d.routeBypass(p, d.Edges[edge], end)
	}
	for seg := range d.segments(edge) {
		from, to, y := d.columnOf(seg.from), d.columnOf(seg.to), d.top[seg.to]+seg.in
		// Curves in one gap have the same number of steps, so that those which should not cross never do.
		switch {
		case from == to && d.isCard(seg.from):
			p = p.turn(from.right, y, 1)
		case from == to:
			p = p.turn(from.left, y, -1)
		case from.row != to.row:
			p = d.routeBetweenRows(p, seg)
		case from.left < to.left:
			p = p.line(Point{from.right, p.end().Y}).sCurve(Point{to.left, y}, stepsFor(from.steepest))
		default:
			p = p.line(Point{from.left, p.end().Y}).sCurve(Point{to.right, y}, stepsFor(to.steepest))
		}
	}
	return p.line(end)
}

// turn runs level to x and turns round to the height y, to the right if outwards is 1 and to the left if -1.
// A taller turn reaches further, so that turns nest.
func (p path) turn(x, y, outwards float64) path {
	const minTurnWidth, halfWidthHeight = 18, 150
	from := p.end().Y
	height := math.Abs(y - from)
	far := x + outwards*(minTurnWidth+(maxTurnWidth-minTurnWidth)*height/(height+halfWidthHeight))
	return p.roundedLines(Point{far, from}, Point{far, y}, Point{x, y})
}

// routeBetweenRows draws a segment round the end of a row, back beneath it, and into the start of the next; or the
// reverse.
func (d *drawing) routeBetweenRows(p path, seg segment) path {
	forward := d.rightwards(seg)
	from, lane := d.columnOf(forward.from), d.wrapLanes[forward]
	out, in := d.top[forward.from]+forward.out, d.top[forward.to]+forward.in
	east, west := from.right+cardGap+float64(lane.leaving)*laneGap, -cardGap-float64(lane.entering)*laneGap
	under := d.rows[from.row].bottom + cardGap + float64(lane.leaving)*laneGap
	points := []Point{{from.right, out}, {east, out}, {east, under}, {west, under}, {west, in}, {0, in}}
	if forward != seg {
		slices.Reverse(points)
	}
	return p.roundedLines(points[1:]...)
}

// routeBypass draws an edge that has no dummies: up its gap, along above its row, and down to its end. It changes
// rows in the left margin.
func (d *drawing) routeBypass(p path, e Edge, end Point) path {
	from, to := d.columnOf(int32(e.From)), d.columnOf(int32(e.To))
	up, down, over := from.right+from.nextBypassOffset(), to.left-to.nextBypassOffset(), d.rows[from.row].nextBypassY()
	points := []Point{{up, p.end().Y}, {up, over}}
	if from.row != to.row {
		margin := -columnGap - float64(d.maxWrapLanes()+d.bypassCount)*laneGap
		d.bypassCount++
		points = append(points, Point{margin, over})
		over = d.rows[to.row].nextBypassY()
		points = append(points, Point{margin, over})
	}
	return p.roundedLines(append(points, Point{down, over}, Point{down, end.Y}, end)...)
}

func (d *drawing) maxWrapLanes() int {
	return len(slices.MaxFunc(d.rows, func(a, b row) int { return len(a.leaving) - len(b.leaving) }).leaving)
}

// nextBypassOffset returns how far from the column the next bypass edge runs up or down.
func (c *column) nextBypassOffset() float64 {
	const lanes, apart = 4, 4
	c.bypassCount++
	return cardClearance + float64(c.bypassCount%lanes)*apart
}

// nextBypassY takes a free lane above the row, and returns its y.
func (r *row) nextBypassY() float64 {
	r.freeBypassLanes--
	return r.top - cardClearance - float64(r.freeBypassLanes)*laneGap
}

// ends returns where an edge leaves its card and where it arrives.
func (r *Result) ends(g Graph, e Edge) (start, end Point) {
	return r.Nodes[e.From].add(Point{g.Nodes[e.From].Width, e.Out}), r.Nodes[e.To].add(Point{0, g.Nodes[e.To].In})
}
