package layout_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/graph/layout"
)

func dice(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func card(i int) layout.Node {
	return layout.Node{ID: fmt.Sprint("n", i), Width: 240, Height: 130, In: 17}
}

// graphOf makes n like cards, with an edge for each pair of ends.
func graphOf(n int, ends ...[2]int) layout.Graph {
	var g layout.Graph
	for i := range n {
		g.Nodes = append(g.Nodes, card(i))
	}
	for _, e := range ends {
		g.Edges = append(g.Edges, layout.Edge{From: e[0], To: e[1], Out: 100})
	}
	return g
}

func chain(n int) layout.Graph {
	g := graphOf(n)
	for i := 1; i < n; i++ {
		g.Edges = append(g.Edges, layout.Edge{From: i - 1, To: i, Out: 100})
	}
	g.Wrap = true
	return g
}

func hub(ways int) layout.Graph {
	g := graphOf(ways + 1)
	g.Nodes[0].Height, g.Wrap = float64(40+22*ways), true
	for i := range ways {
		g.Edges = append(g.Edges, layout.Edge{To: i + 1, Out: float64(49 + 22*i)})
	}
	return g
}

// story is a long flow in files of 50 cards, whose options skip a little way ahead.
func story(n int) layout.Graph {
	g, r := chain(n), dice(1)
	for i := range n {
		g.Nodes[i].Group, g.Nodes[i].Height = i/50, 190
		for option := range 1 + r.IntN(3) {
			if to := i + 2 + r.IntN(6); to < n {
				g.Edges = append(g.Edges, layout.Edge{From: i, To: to, Out: float64(122 + 22*option)})
			}
		}
	}
	return g
}

// techTree is about as tall as it is wide, and each node needs a few near it in the columns before.
func techTree(n int) layout.Graph {
	g, r, tall := graphOf(n), dice(1), int(math.Sqrt(float64(n)))
	g.FixedColumns = true
	for i := range n {
		g.Nodes[i].Height, g.Nodes[i].In = 60, 30
		for needs := 1 + r.IntN(3); needs > 0 && i >= tall; needs-- {
			from := max(0, i-tall*(1+r.IntN(4)/3)+r.IntN(7)-3)
			g.Edges = append(g.Edges, layout.Edge{From: from, To: i, Out: 30})
			g.Nodes[i].Column = max(g.Nodes[i].Column, g.Nodes[from].Column+1)
		}
	}
	return g
}

// tangle has cards of all sizes, cycles, self loops, parallel edges and loose parts, in any mode.
func tangle(seed int) layout.Graph {
	r := dice(seed)
	g := graphOf(1 + r.IntN(30))
	g.FixedColumns, g.Wrap, g.Roots = seed%3 == 0, seed%3 == 1, []int{r.IntN(len(g.Nodes))}
	for i := range g.Nodes {
		n := &g.Nodes[i]
		n.Width, n.Height, n.Column, n.Group = float64(120+r.IntN(3)*60), float64(40+r.IntN(200)), r.IntN(7), i/8
	}
	for range r.IntN(2 * len(g.Nodes)) {
		from, to := r.IntN(len(g.Nodes)), r.IntN(len(g.Nodes))
		if r.IntN(3) > 0 {
			to = min(from+r.IntN(3), len(g.Nodes)-1)
		}
		g.Edges = append(g.Edges, layout.Edge{From: from, To: to, Out: g.Nodes[from].Height * float64(1+r.IntN(3)) / 4})
	}
	return g
}

func clone(g layout.Graph) layout.Graph {
	g.Nodes, g.Edges = slices.Clone(g.Nodes), slices.Clone(g.Edges)
	return g
}

func fresh(tb testing.TB, g layout.Graph) *layout.Result {
	tb.Helper()
	r, err := layout.Fresh(tb.Context(), g)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func adjust(tb testing.TB, g layout.Graph, previous *layout.Result) *layout.Result {
	tb.Helper()
	r, err := layout.Adjust(tb.Context(), g, previous)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// checkPicture holds a result to all that every picture promises.
func checkPicture(t *testing.T, g layout.Graph, r *layout.Result) {
	t.Helper()
	frame := rect{r.Origin.X, r.Origin.Y, r.Width, r.Height}
	cards := make([]rect, len(g.Nodes))
	for v, n := range g.Nodes {
		c := rect{r.Nodes[v].X, r.Nodes[v].Y, n.Width, n.Height}
		if pin, ok := g.Pinned[n.ID]; ok && pin != r.Nodes[v] {
			t.Fatalf("%s is at %v, but pinned at %v", n.ID, r.Nodes[v], pin)
		} else if !ok && g.FixedColumns && math.Abs(c.x+c.w/2-r.Columns[n.Column]) > slack {
			t.Fatalf("%s is at %v, outside column %d", n.ID, c, n.Column)
		}
		if !frame.holds(r.Nodes[v], -slack) || !frame.holds(layout.Point{X: c.x + c.w, Y: c.y + c.h}, -slack) {
			t.Fatalf("%s is at %v, outside the picture %v", n.ID, c, frame)
		}
		if u := slices.IndexFunc(cards[:v], c.overlaps); u >= 0 {
			t.Fatalf("%s at %v overlaps %s at %v", n.ID, c, g.Nodes[u].ID, cards[u])
		}
		cards[v] = c
	}
	for i, e := range g.Edges {
		route, from, to := r.Routes[i], cards[e.From], cards[e.To]
		if !(rect{x: from.x + from.w, y: from.y + e.Out}).holds(route[0], -slack) ||
			!(rect{x: to.x, y: to.y + g.Nodes[e.To].In}).holds(route[len(route)-1], -slack) {
			t.Fatalf("edge %v runs from %v to %v, and misses %v or %v", e, route[0], route[len(route)-1], from, to)
		}
		for j, p := range route[1:] {
			if !frame.holds(p, -slack) {
				t.Fatalf("edge %v passes %v, outside the picture %v", e, p, frame)
			}
			if v := slices.IndexFunc(cards, func(c rect) bool { return c.cutBy(route[j], p) }); v >= 0 {
				t.Fatalf("edge %v passes over %s at %v, from %v to %v", e, g.Nodes[v].ID, cards[v], route[j], p)
			}
		}
	}
}

const slack = 0.01

type rect struct{ x, y, w, h float64 }

func (r rect) holds(p layout.Point, inset float64) bool {
	return p.X > r.x+inset && p.X < r.x+r.w-inset && p.Y > r.y+inset && p.Y < r.y+r.h-inset
}

func (r rect) overlaps(s rect) bool {
	return r.x+slack < s.x+s.w && s.x+slack < r.x+r.w && r.y+slack < s.y+s.h && s.y+slack < r.y+r.h
}

// cutBy reports whether the line from a to b comes inside, where it must have corners on both its sides.
func (r rect) cutBy(a, b layout.Point) bool {
	if !r.overlaps(rect{min(a.X, b.X), min(a.Y, b.Y), math.Abs(a.X - b.X), math.Abs(a.Y - b.Y)}) {
		return false
	}
	x0, y0, x1, y1 := r.x+slack, r.y+slack, r.x+r.w-slack, r.y+r.h-slack
	return parts(a, b, layout.Point{X: x0, Y: y0}, layout.Point{X: x1, Y: y1}) ||
		parts(a, b, layout.Point{X: x0, Y: y1}, layout.Point{X: x1, Y: y0})
}

// parts reports whether the line through a and b has c on one side and d on the other.
func parts(a, b, c, d layout.Point) bool {
	side := func(p layout.Point) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }
	return side(c)*side(d) < -1e-6
}

// crossings counts the pairs of edges whose drawn lines cross.
func crossings(r *layout.Result) int {
	cross := func(p, q []layout.Point) bool {
		for i := range p[1:] {
			for j := range q[1:] {
				if parts(p[i], p[i+1], q[j], q[j+1]) && parts(q[j], q[j+1], p[i], p[i+1]) {
					return true
				}
			}
		}
		return false
	}
	count := 0
	for i, p := range r.Routes {
		for _, q := range r.Routes[:i] {
			if cross(p, q) {
				count++
			}
		}
	}
	return count
}

// moved counts the cards of an earlier picture that are somewhere else in a later one.
func moved(before, after *layout.Result) int {
	count := 0
	for v, p := range before.Nodes {
		if p != after.Nodes[v] {
			count++
		}
	}
	return count
}
