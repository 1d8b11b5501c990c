package layout

import (
	"math"
	"slices"
)

// part is a piece of a graph that is laid out by itself.
type part struct {
	Graph
	// nodes and edges are the indexes that its own have in the whole graph.
	nodes, edges []int
}

// components numbers the connected pieces of a graph, those with roots first.
func components(g Graph) (of []int, count int) {
	neighbours := make([][]int, len(g.Nodes))
	for _, e := range g.Edges {
		neighbours[e.From], neighbours[e.To] = append(neighbours[e.From], e.To), append(neighbours[e.To], e.From)
	}
	of = slices.Repeat([]int{-1}, len(g.Nodes))
	for _, start := range g.walkOrder() {
		if of[start] >= 0 {
			continue
		}
		for stack := []int{start}; len(stack) > 0; {
			v := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; of[v] < 0 {
				of[v], stack = count, append(stack, neighbours[v]...)
			}
		}
		count++
	}
	return of, count
}

// split cuts a graph into its connected pieces. Fixed columns hold all of them together as one.
func split(g Graph) []part {
	of, count := make([]int, len(g.Nodes)), min(len(g.Nodes), 1)
	if !g.FixedColumns {
		of, count = components(g)
	}
	parts, local := make([]part, count), make([]int, len(g.Nodes))
	for v, n := range g.Nodes {
		p := &parts[of[v]]
		p.FixedColumns, p.Wrap = g.FixedColumns, g.Wrap && !g.FixedColumns
		local[v], p.Nodes, p.nodes = len(p.Nodes), append(p.Nodes, n), append(p.nodes, v)
	}
	for i, e := range g.Edges {
		p := &parts[of[e.From]]
		p.Edges, p.edges = append(p.Edges, Edge{local[e.From], local[e.To], e.Out}), append(p.edges, i)
	}
	for _, root := range g.Roots {
		parts[of[root]].Roots = append(parts[of[root]].Roots, local[root])
	}
	return parts
}

// pack joins the drawings of the parts into one picture, whose corner is at zero.
func pack(g Graph, parts []part, drawings []*Result) *Result {
	r := &Result{Nodes: make([]Point, len(g.Nodes)), Routes: make([][]Point, len(g.Edges))}
	for i, corner := range arrange(drawings) {
		d := drawings[i]
		step := corner.sub(d.Origin)
		for v, p := range d.Nodes {
			r.Nodes[parts[i].nodes[v]] = p.add(step)
		}
		for e, route := range d.Routes {
			r.Routes[parts[i].edges[e]] = path(route).moved(step)
		}
		for _, x := range d.Columns {
			r.Columns = append(r.Columns, x+step.X)
		}
		r.Width, r.Height = max(r.Width, corner.X+d.Width), max(r.Height, corner.Y+d.Height)
	}
	return r
}

// arrange returns a corner for each drawing, on shelves of the width that suits the view best.
func arrange(drawings []*Result) (corners []Point) {
	widest, area := 0.0, 0.0
	for _, d := range drawings {
		widest, area = max(widest, d.Width), area+(d.Width+columnGap)*(d.Height+rowGap)
	}
	ideal, _ := idealSize(area)
	least := math.Inf(1)
	for _, stretch := range []float64{0, 0.9, 1, 1.1, 1.25, 1.5} {
		if tried, size := shelve(drawings, max(widest, ideal*stretch)); shrinkage(size.X, size.Y) < least {
			corners, least = tried, shrinkage(size.X, size.Y)
		}
	}
	return corners
}

// shelve places drawings in reading order. Low ones are stacked beside a tall one.
func shelve(drawings []*Result, width float64) (corners []Point, size Point) {
	var shelfTop, shelfRight float64
	var next Point // below the last drawing
	for i, d := range drawings {
		switch {
		case i == 0, next.Y+d.Height <= size.Y && next.X+d.Width <= width:
		case shelfRight+columnGap+d.Width <= width:
			next = Point{shelfRight + columnGap, shelfTop}
		default:
			shelfTop, shelfRight = size.Y+rowGap, 0
			next = Point{0, shelfTop}
		}
		corners = append(corners, next)
		shelfRight = max(shelfRight, next.X+d.Width)
		size = Point{max(size.X, shelfRight), max(size.Y, next.Y+d.Height)}
		next.Y += d.Height + rowGap
	}
	return corners, size
}
