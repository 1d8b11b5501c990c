package layout

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
)

// turnRoom is how far from its column an edge turns round.
const turnRoom = 44

// sheet gives places to layers that are in order and cut into rows, and draws their edges.
type sheet struct {
	*layers
	top     []float64 // by vertex
	columns []column  // by layer
	rows    []row
	// returns holds the hops that lead from the end of one row to the start of the next.
	returns map[hop]returnLane
	// expressCount counts the express edges that have been drawn between rows.
	expressCount int
}

type column struct {
	row         int
	left, right float64
	// climb is how far the edges in the gap to its right rise and fall in all, and steepest the most that one does.
	climb, steepest float64
	// expressCount counts the express edges that have been drawn beside it.
	expressCount int
}

type row struct {
	span
	top, bottom float64
	// leaving are the hops to the next row, each from its left vertex.
	leaving []hop
	// overhead counts the lanes above it that express edges have yet to take.
	overhead int
}

// returnLane says how many other hops lie between one and its rows, as it leaves one and enters the next.
type returnLane struct{ leaving, entering int }

// draw gives nil if ctx ends.
func (l *layers) draw(ctx context.Context, spans []span) *Result {
	s := sheet{layers: l, top: make([]float64, l.firstTurn), columns: make([]column, len(l.members)), returns: map[hop]returnLane{}}
	for i, span := range spans {
		s.rows = append(s.rows, row{span: span})
		for layer := span.first; layer < span.end; layer++ {
			s.columns[layer].row = i
		}
	}
	s.findReturns()
	s.stackRows(ctx, l.newBlocks(spans))
	if ctx.Err() != nil {
		return nil
	}
	s.sortReturns()
	s.spaceColumns()
	r := &Result{Nodes: make([]Point, len(l.Nodes)), Routes: make([][]Point, len(l.Edges))}
	for v := range l.Nodes {
		r.Nodes[v] = s.corner(v)
	}
	var scratch path
	for i := 0; i < len(l.Edges) && ctx.Err() == nil; i++ {
		scratch = s.route(scratch[:0], i, r)
		r.Routes[i] = slices.Clone(scratch)
	}
	if ctx.Err() != nil {
		return nil
	}
	if l.FixedColumns {
		for _, c := range s.columns[1 : len(s.columns)-1] {
			r.Columns = append(r.Columns, (c.left+c.right)/2)
		}
	}
	r.measure(l.Graph)
	return r
}

func (s *sheet) columnOf(v int32) *column { return &s.columns[s.layer[v]] }

func (s *sheet) corner(card int) Point {
	c := s.columnOf(int32(card))
	return Point{(c.left + c.right - s.Nodes[card].Width) / 2, s.top[card]}
}

// rightwards returns a hop as it runs from left to right.
func (s *sheet) rightwards(h hop) hop {
	if s.layer[h.from] > s.layer[h.to] {
		return hop{h.to, h.from, h.in, h.out}
	}
	return h
}

func (s *sheet) findReturns() {
	for i, e := range s.Edges {
		if s.tracks[i].express {
			from, to := s.columnOf(int32(e.From)).row, s.columnOf(int32(e.To)).row
			if s.rows[from].overhead++; to != from {
				s.rows[to].overhead++
			}
		}
		for h := range s.hops(i) {
			if h = s.rightwards(h); s.columnOf(h.from).row != s.columnOf(h.to).row {
				row := &s.rows[s.columnOf(h.from).row]
				row.leaving = append(row.leaving, h)
			}
		}
	}
}

func (s *sheet) stackRows(ctx context.Context, b blocks) {
	heights := make([]float64, len(s.rows))
	var solving sync.WaitGroup
	for i := range s.rows {
		solving.Go(func() { heights[i] = b.rows[i].solve(ctx) })
	}
	solving.Wait()
	y := 0.0
	for i := range s.rows {
		row := &s.rows[i]
		row.top = y + float64(row.overhead)*laneGap
		row.bottom = row.top + heights[i]
		for _, members := range s.members[row.first:row.end] {
			for _, v := range members {
				s.top[v] = row.top + b.rows[i].top[b.of[v]]
			}
		}
		y = row.bottom + cardGap + float64(len(row.leaving))*laneGap + cardGap
	}
}

// sortReturns nests the hops between rows, so that folding adds no crossings.
func (s *sheet) sortReturns() {
	byStart := func(a, b hop) int { return cmp.Compare(s.top[a.from]+a.out, s.top[b.from]+b.out) }
	byEnd := func(a, b hop) int { return cmp.Compare(s.top[a.to]+a.in, s.top[b.to]+b.in) }
	for _, row := range s.rows {
		slices.SortFunc(row.leaving, func(a, b hop) int { return cmp.Or(byStart(a, b), byEnd(a, b)) })
		for i, h := range row.leaving {
			s.returns[h] = returnLane{leaving: len(row.leaving) - 1 - i}
		}
		slices.SortStableFunc(row.leaving, byEnd)
		for i, h := range row.leaving {
			s.returns[h] = returnLane{s.returns[h].leaving, i}
		}
	}
}

// spaceColumns widens a gap with the climb of its edges, so that a steep bundle can still be told apart.
func (s *sheet) spaceColumns() {
	const freeClimb, widening, widestGap = 12, 1.2, 12 * columnGap
	for i := range s.Edges {
		for h := range s.hops(i) {
			if h = s.rightwards(h); s.layer[h.from] != s.layer[h.to] {
				c, climb := s.columnOf(h.from), math.Abs(s.top[h.to]+h.in-s.top[h.from]-h.out)
				c.climb, c.steepest = c.climb+climb, max(c.steepest, climb)
			}
		}
	}
	for _, row := range s.rows {
		x := 0.0
		for layer := row.first; layer < row.end; layer++ {
			c := &s.columns[layer]
			c.left, c.right = x, x+s.widest(s.members[layer])
			if s.FixedColumns && c.right == c.left {
				c.right += s.Nodes[0].Width
			}
			x = c.right + min(columnGap+math.Round(widening*max(math.Sqrt(c.climb)-freeClimb, 0)), widestGap)
		}
	}
}

func (s *sheet) route(p path, edge int, r *Result) path {
	start, end := r.ends(s.Graph, s.Edges[edge])
	p = append(p, start)
	if s.tracks[edge].express {
		return s.express(p, s.Edges[edge], end)
	}
	for h := range s.hops(edge) {
		from, to, y := s.columnOf(h.from), s.columnOf(h.to), s.top[h.to]+h.in
		// Curves in one gap have the same number of steps, so that those which should not cross never do.
		switch {
		case from == to && s.isCard(h.from):
			p = p.turn(from.right, y, 1)
		case from == to:
			p = p.turn(from.left, y, -1)
		case from.row != to.row:
			p = s.changeRow(p, h)
		case from.left < to.left:
			p = p.line(Point{from.right, p.end().Y}).swerve(Point{to.left, y}, stepsFor(from.steepest))
		default:
			p = p.line(Point{from.left, p.end().Y}).swerve(Point{to.right, y}, stepsFor(to.steepest))
		}
	}
	return p.line(end)
}

// turn runs level to x and turns round to the height y, to the right if outwards is 1 and to the left if -1.
// A taller turn reaches further, so that turns nest.
func (p path) turn(x, y, outwards float64) path {
	const leastReach, halfReachHeight = 18, 150
	from := p.end().Y
	height := math.Abs(y - from)
	far := x + outwards*(leastReach+(turnRoom-leastReach)*height/(height+halfReachHeight))
	return p.through(Point{far, from}, Point{far, y}, Point{x, y})
}

// changeRow draws a hop round the end of a row, back beneath it, and into the start of the next; or the reverse.
func (s *sheet) changeRow(p path, h hop) path {
	forward := s.rightwards(h)
	from, lane := s.columnOf(forward.from), s.returns[forward]
	out, in := s.top[forward.from]+forward.out, s.top[forward.to]+forward.in
	east, west := from.right+cardGap+float64(lane.leaving)*laneGap, -cardGap-float64(lane.entering)*laneGap
	under := s.rows[from.row].bottom + cardGap + float64(lane.leaving)*laneGap
	points := []Point{{from.right, out}, {east, out}, {east, under}, {west, under}, {west, in}, {0, in}}
	if forward != h {
		slices.Reverse(points)
	}
	return p.through(points[1:]...)
}

// express draws an edge up its gap, along above its row and down to its end; between rows, by the left margin.
func (s *sheet) express(p path, e Edge, end Point) path {
	from, to := s.columnOf(int32(e.From)), s.columnOf(int32(e.To))
	up, down, over := from.right+from.takeRiser(), to.left-to.takeRiser(), s.rows[from.row].takeOverhead()
	points := []Point{{up, p.end().Y}, {up, over}}
	if from.row != to.row {
		margin := -columnGap - float64(s.mostReturns()+s.expressCount)*laneGap
		s.expressCount++
		points = append(points, Point{margin, over})
		over = s.rows[to.row].takeOverhead()
		points = append(points, Point{margin, over})
	}
	return p.through(append(points, Point{down, over}, Point{down, end.Y}, end)...)
}

func (s *sheet) mostReturns() int {
	return len(slices.MaxFunc(s.rows, func(a, b row) int { return len(a.leaving) - len(b.leaving) }).leaving)
}

// takeRiser returns how far from the column the next express edge rises or falls.
func (c *column) takeRiser() float64 {
	const risers, apart = 4, 4
	c.expressCount++
	return cardClear + float64(c.expressCount%risers)*apart
}

// takeOverhead returns the height of a free lane above the row.
func (r *row) takeOverhead() float64 {
	r.overhead--
	return r.top - cardClear - float64(r.overhead)*laneGap
}

// ends returns where an edge leaves its card and where it arrives.
func (r *Result) ends(g Graph, e Edge) (start, end Point) {
	return r.Nodes[e.From].add(Point{g.Nodes[e.From].Width, e.Out}), r.Nodes[e.To].add(Point{0, g.Nodes[e.To].In})
}
