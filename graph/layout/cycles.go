package layout

// BackEdges reports, for each edge, whether it closes a cycle in a depth-first walk from the roots and
// then from the other nodes in order. Without those edges the graph has no cycle.
func BackEdges(g Graph) []bool {
	const (
		unseen = iota
		open
		closed
	)
	out := make([][]int, len(g.Nodes))
	for i, e := range g.Edges {
		out[e.From] = append(out[e.From], i)
	}
	back := make([]bool, len(g.Edges))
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
	}
	for _, v := range g.Roots {
		visit(v)
	}
	for v := range g.Nodes {
		visit(v)
	}
	return back
}
