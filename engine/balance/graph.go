package balance

import (
	"cmp"
	"iter"
	"slices"

	"github.com/plotloom/plotloom/internal/scc"
)

const none = -1

// vertex is a node of the tree, a gate of a rule ("so many of these parts"), or an ordering constraint. An ordering
// constraint stands for "not taken(x)" in a node's rule: x may only come after that node.
type vertex struct {
	need      int32 // how many of its parts must come before it
	parts     []int32
	firstEdge int32   // the edge to parts[i] is firstEdge+i
	uses      []int32 // the edges that have it as their part
	options   []int32 // those of them whose whole has a choice

	owner, delayed int32   // of an ordering constraint: delayed may only come after owner
	delayedBy      []int32 // of a node: the ordering constraints that delay it

	// Vertices that could each have to come before the other share a loop.
	loop        int32
	looped      bool
	rank        int32 // its place in an order in which, loops aside, it follows all that may have to come before it
	constrained bool  // an ordering constraint lies somewhere among its parts, or theirs
}

func (v *vertex) isAll() bool { return v.delayed == none && int(v.need) == len(v.parts) }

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
	looped      bool // using it might close a cycle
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
			g.vertices[v] = vertex{need: 1, delayed: none}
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
		if g.vertices[e.part].delayed != none {
			g.markConstrained(e.whole)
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
	if v.delayed != none {
		g.vertices[v.delayed].delayedBy = append(g.vertices[v.delayed].delayedBy, whole)
	}
}

func (g *graph) markConstrained(v int32) {
	if !g.vertices[v].constrained {
		g.vertices[v].constrained = true
		for _, e := range g.vertices[v].uses {
			g.markConstrained(g.edges[e].whole)
		}
	}
}

// earlier lists, for each vertex, what may have to come before it.
func (g *graph) earlier() [][]int {
	earlier := make([][]int, len(g.vertices))
	for i := range g.vertices {
		v := &g.vertices[i]
		earlier[i] = make([]int, 0, len(v.parts)+len(v.delayedBy))
		for _, part := range v.parts {
			earlier[i] = append(earlier[i], int(part))
		}
		for _, constraint := range v.delayedBy {
			earlier[i] = append(earlier[i], int(g.vertices[constraint].owner))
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
		g.vertices[v].loop = int32(loop)
		if loop != v {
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
