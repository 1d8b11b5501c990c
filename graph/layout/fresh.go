package layout

import "context"

// Fresh lays the graph out from nothing.
func Fresh(ctx context.Context, g Graph) (*Result, error) {
	back, col := BackEdges(g), make([]int, len(g.Nodes))
	for changed := !g.FixedColumns; changed; {
		changed = false
		for i, e := range g.Edges {
			if !back[i] && col[e.To] <= col[e.From] {
				col[e.To], changed = col[e.From]+1, true
			}
		}
	}
	r, next, pitch := &Result{}, map[int]float64{}, 0.0
	for _, n := range g.Nodes {
		pitch = max(pitch, n.Width+80)
	}
	for i, n := range g.Nodes {
		c := col[i]
		if g.FixedColumns {
			c = n.Column
			for len(r.Columns) <= c {
				r.Columns = append(r.Columns, float64(len(r.Columns))*pitch+pitch/2-40)
			}
		}
		p := Point{float64(c) * pitch, next[c]}
		next[c] += n.Height + 24
		r.Nodes = append(r.Nodes, p)
		r.Width, r.Height = max(r.Width, p.X+n.Width), max(r.Height, p.Y+n.Height)
	}
	for _, e := range g.Edges {
		a, b := r.Nodes[e.From], r.Nodes[e.To]
		r.Routes = append(r.Routes, []Point{{a.X + g.Nodes[e.From].Width, a.Y + e.Out}, {b.X, b.Y + g.Nodes[e.To].In}})
	}
	return r, ctx.Err()
}

// Adjust lays the graph out after an edit.
func Adjust(ctx context.Context, g Graph, _ *Result) (*Result, error) { return Fresh(ctx, g) }
