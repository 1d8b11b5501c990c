package layout

import "slices"

// BackEdges reports, for each edge, whether it closes a cycle in a depth-first walk from the roots and
// then from the other nodes in order. Without those edges the graph has no cycle.
func BackEdges(g Graph) []bool {
	back, _ := depthFirst(g)
	return back
}

// depthFirst finds the back edges, and a topological order of the graph without them.
func depthFirst(g Graph) (back []bool, order []int) {
	const (
		unseen = iota
		open
		closed
	)
	out := make([][]int, len(g.Nodes))
	for i, e := range g.Edges {
		out[e.From] = append(out[e.From], i)
	}
	back, order = make([]bool, len(g.Edges)), make([]int, 0, len(g.Nodes))
	state := make([]uint8, len(g.Nodes))
	var visit func(v int)
	visit = func(v int) {
		if state[v] != unseen {
			return
		}
		state[v] = open
		for _, i := range out[v] {
			back[i] = state[g.Edges[i].To] == open
			visit(g.Edges[i].To)
		}
		state[v] = closed
		order = append(order, v)
	}
	for _, v := range g.searchStarts() {
		visit(v)
	}
	slices.Reverse(order)
	return back, order
}

// searchStarts lists where a depth-first search starts: at the roots, and then at every node.
func (g Graph) searchStarts() []int { return slices.Concat(g.Roots, upTo[int](len(g.Nodes))) }

// upTo returns the numbers from 0 to n-1.
func upTo[T int | int32](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}
