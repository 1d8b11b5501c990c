package balance

import (
	"cmp"
	"iter"
	"slices"

	"github.com/plotloom/plotloom/internal/scc"
)

const none = -1

// vertex is a node of the tree, a gate in a rule, or a bar: the promise that one node is not taken before another.
type vertex struct {
	need      int32 // how many of its parts must come before it
	parts     []int32
	firstEdge int32   // the edge to parts[i] is firstEdge+i
	uses      []int32 // the edges that have it as their part
	options   []int32 // those of them whose whole has a choice

	owner, bars int32   // of a bar: the node bars may only come after the node owner
	barredBy    []int32 // of a node

	// Vertices that could each have to come before the other share a loop.
	loop   int32
	looped bool
	rank   int32 // its place in an order in which, loops aside, it follows all that may have to come before it
	barred bool  // a bar lies somewhere among its parts, or theirs
}

func (v *vertex) isAll() bool { return v.bars == none && int(v.need) == len(v.parts) }

// edges yields each edge with its part.
func (v *vertex) edges() iter.Seq2[int32, int32] {
	return func(yield func(edge, part int32) bool) {
		for i, part := range v.parts {
			if !yield(v.firstEdge+int32(i), part) {
				return
			}
		}
	}
}

type edge struct {
	whole, part int32
	looped      bool // using it might close a circle
}

// graph is a tree's rules. The first vertices are its nodes, in order.
type graph struct {
	nodes    int32
	vertices []vertex
	edges    []edge
	byRank   []int32
}

func (g *graph) connect() {
	for v := range g.nodes {
		g.connectParts(v)
	}
	// A gate is made after its parts, so going backwards finds those that nothing came to use.
	for v := int32(len(g.vertices)) - 1; v >= g.nodes; v-- {
		if len(g.vertices[v].uses) == 0 {
			g.vertices[v] = vertex{need: 1, bars: none}
		}
		g.connectParts(v)
	}
	g.findLoops()
	for i := range g.edges {
		e := &g.edges[i]
		e.looped = g.vertices[e.whole].loop == g.vertices[e.part].loop
		if e.looped {
			g.vertices[e.whole].looped, g.vertices[e.part].looped = true, true
		}
		if g.vertices[e.part].bars != none {
			g.markBarred(e.whole)
		}
	}
}

func (g *graph) connectParts(whole int32) {
	v := &g.vertices[whole]
	v.firstEdge = int32(len(g.edges))
	for e, part := range v.edges() {
		g.edges = append(g.edges, edge{whole: whole, part: part})
		g.vertices[part].uses = append(g.vertices[part].uses, e)
		if !v.isAll() {
			g.vertices[part].options = append(g.vertices[part].options, e)
		}
	}
	if v.bars != none {
		g.vertices[v.bars].barredBy = append(g.vertices[v.bars].barredBy, whole)
	}
}

func (g *graph) markBarred(v int32) {
	if !g.vertices[v].barred {
		g.vertices[v].barred = true
		for _, e := range g.vertices[v].uses {
			g.markBarred(g.edges[e].whole)
		}
	}
}

// earlier lists, for each vertex, what may have to come before it.
func (g *graph) earlier() [][]int {
	earlier := make([][]int, len(g.vertices))
	for i := range g.vertices {
		v := &g.vertices[i]
		earlier[i] = make([]int, 0, len(v.parts)+len(v.barredBy))
		for _, part := range v.parts {
			earlier[i] = append(earlier[i], int(part))
		}
		for _, bar := range v.barredBy {
			earlier[i] = append(earlier[i], int(g.vertices[bar].owner))
		}
	}
	return earlier
}

// findLoops finds the strongly connected components, and ranks the vertices by the depth of theirs.
func (g *graph) findLoops() {
	earlier, depth := g.earlier(), make([]int, len(g.vertices))
	loopOf, order := scc.Components(earlier)
	for _, v := range order {
		loop := loopOf[v]
		if g.vertices[v].loop = int32(loop); loop != v {
			g.vertices[v].looped, g.vertices[loop].looped = true, true
		}
		for _, before := range earlier[v] {
			if loopOf[before] != loop {
				depth[loop] = max(depth[loop], depth[loopOf[before]]+1)
			}
		}
		g.byRank = append(g.byRank, int32(v))
	}
	slices.SortFunc(g.byRank, func(a, b int32) int { return cmp.Or(depth[loopOf[a]]-depth[loopOf[b]], int(a-b)) })
	for rank, v := range g.byRank {
		g.vertices[v].rank = int32(rank)
	}
}
