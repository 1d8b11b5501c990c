package layout

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// The least room between cards after an edit. It is less than a fresh layout leaves, so that a card
// can grow a little and move no other, and enough for an edge to pass or to leave its port.
const snugGap, snugSide = 14, 36

// settler finds places for the cards of a graph, given those that they had.
type settler struct {
	Graph
	*Result
	placed []bool
	taken  strips
}

// settle places pinned cards, then those that can stay or need only be pushed down, then the rest.
func (r *Result) settle(ctx context.Context, g Graph, previous *Result, was []int) {
	s := settler{g, r, make([]bool, len(g.Nodes)), strips{}}
	pins := strips{}
	var staying, displaced []int
	for v, n := range g.Nodes {
		if was[v] >= 0 {
			r.Nodes[v] = previous.Nodes[was[v]]
		}
		if pin, ok := g.Pinned[n.ID]; ok {
			if was[v] < 0 || n.boxAt(pin) != previous.graph.Nodes[was[v]].boxAt(r.Nodes[v]) || !previous.amended {
				pins.add(n.boxAt(pin))
			}
			s.put(v, pin)
		} else if was[v] >= 0 {
			staying = append(staying, v)
		}
	}
	slices.SortStableFunc(staying, func(a, b int) int { return cmp.Compare(r.Nodes[a].Y, r.Nodes[b].Y) })
	pushing := strips{}
	for _, v := range staying {
		n, old, corner := g.Nodes[v], previous.graph.Nodes[was[v]], r.Nodes[v]
		for _, b := range pushing.beside(n.boxAt(corner)) {
			if b.grown(snugSide, snugGap).overlaps(n.boxAt(corner)) {
				corner.Y = b.hi.Y + snugGap
			}
		}
		pushes := corner != r.Nodes[v] || n.Height > old.Height || n.Width > old.Width
		if g.FixedColumns && n.Column != old.Column || pins.crowd(n.boxAt(corner)) || pushes && s.taken.crowd(n.boxAt(corner)) {
			displaced = append(displaced, v)
			continue
		}
		if s.put(v, corner); pushes {
			pushing.add(n.boxAt(corner))
		}
	}
	for _, v := range displaced {
		if ctx.Err() == nil {
			s.putNear(v, r.Nodes[v])
		}
	}
	s.addNew(ctx, previous)
	r.amended = true
}

func (s *settler) put(v int, corner Point) {
	s.Result.Nodes[v], s.placed[v] = corner, true
	s.taken.add(s.Graph.Nodes[v].boxAt(corner))
}

// putNear puts a card at the free place nearest to a corner, straight above or below it or in its fixed column.
func (s *settler) putNear(v int, corner Point) {
	n := s.Graph.Nodes[v]
	if s.FixedColumns {
		corner.X = s.Columns[n.Column] - n.Width/2
	}
	others, up, down := s.taken.beside(n.boxAt(corner)), corner, corner
	for _, b := range others {
		if b.grown(snugSide, cardGap).overlaps(n.boxAt(down)) {
			down.Y = b.hi.Y + cardGap
		}
	}
	slices.SortFunc(others, func(a, b box) int { return cmp.Compare(b.hi.Y, a.hi.Y) })
	for _, b := range others {
		if b.grown(snugSide, cardGap).overlaps(n.boxAt(up)) {
			up.Y = b.lo.Y - cardGap - n.Height
		}
	}
	if corner.Y-up.Y < down.Y-corner.Y {
		down = up
	}
	s.put(v, down)
}

// addNew puts each new card beside one that leads to it, or else one that it leads to, or else below the picture.
func (s *settler) addNew(ctx context.Context, previous *Result) {
	if !slices.Contains(s.placed, false) {
		return
	}
	nodes, corners := s.Graph.Nodes, s.Result.Nodes
	into, outOf := make([][]Edge, len(nodes)), make([][]Edge, len(nodes))
	for _, e := range s.Edges {
		into[e.To], outOf[e.From] = append(into[e.To], e), append(outOf[e.From], e)
	}
	_, order := walk(s.Graph)
	spare := previous.Origin.add(Point{0, previous.Height + rowGap})
	for _, v := range order {
		if s.placed[v] || ctx.Err() != nil {
			continue
		}
		want := Point{X: math.Inf(-1)}
		for _, e := range into[v] {
			if x := corners[e.From].X + nodes[e.From].Width + columnGap; s.placed[e.From] && x > want.X {
				want = Point{x, corners[e.From].Y + e.Out - nodes[v].In}
			}
		}
		if finite(want.X) {
			want.X = s.taken.columnFrom(nodes[v].boxAt(want))
		} else if i := slices.IndexFunc(outOf[v], func(e Edge) bool { return s.placed[e.To] }); i >= 0 {
			want = corners[outOf[v][i].To].sub(Point{nodes[v].Width + columnGap, 0})
		} else {
			want = spare
			if spare.X += nodes[v].Width + columnGap; spare.X > previous.Origin.X+previous.Width {
				spare.X = previous.Origin.X
			}
		}
		s.putNear(v, want)
	}
}

// strips files boxes under the upright strips of the picture that they touch.
type strips map[int][]box

func stripAt(x float64) int {
	const stripWidth = 256
	return int(math.Floor(x / stripWidth))
}

func (s strips) add(b box) {
	for i := stripAt(b.lo.X); i <= stripAt(b.hi.X); i++ {
		s[i] = append(s[i], b)
	}
}

// beside returns, from the top, the boxes that could be in the way of b if it moved up or down.
func (s strips) beside(b box) []box {
	var found []box
	for i := stripAt(b.lo.X - snugSide); i <= stripAt(b.hi.X+snugSide); i++ {
		found = append(found, s[i]...)
	}
	slices.SortFunc(found, func(a, b box) int { return cmp.Compare(a.lo.Y, b.lo.Y) })
	return found
}

// crowd reports whether any box is too close to b.
func (s strips) crowd(b box) bool {
	b = b.grown(snugSide, snugGap)
	for i := stripAt(b.lo.X); i <= stripAt(b.hi.X); i++ {
		if slices.ContainsFunc(s[i], b.overlaps) {
			return true
		}
	}
	return false
}

// columnFrom returns the left side of the nearest box that starts within the width of b, so that b can
// line up with it, or else the left side of b.
func (s strips) columnFrom(b box) float64 {
	x, nearest := b.lo.X, viewHeight
	for _, c := range s.beside(b) {
		if d := math.Abs(c.lo.Y - b.lo.Y); c.lo.X >= b.lo.X && c.lo.X < b.hi.X+snugSide && d < nearest {
			x, nearest = c.lo.X, d
		}
	}
	return x
}
