package layout

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
)

// drawing assigns coordinates to a layered graph that is ordered and wrapped into rows. Its methods in routing.go
// then route the edges.
type drawing struct {
	*layeredGraph
	top     []float64 // by vertex
	columns []column  // by layer
	rows    []row
	// wrapLanes holds the segments that lead from the end of one row to the start of the next.
	wrapLanes map[segment]wrapLane
	// bypassCount counts the bypass edges that have been routed between rows.
	bypassCount int
}

type column struct {
	row         int
	left, right float64
	// climb is the total vertical distance of the edges in the gap to its right, and steepest the largest one.
	climb, steepest float64
	// bypassCount counts the bypass edges that have been routed beside it.
	bypassCount int
}

type row struct {
	layerRange
	top, bottom float64
	// leaving are the segments to the next row, each from its left vertex.
	leaving []segment
	// freeBypassLanes counts the lanes above it that are reserved for bypass edges and not yet used.
	freeBypassLanes int
}

// wrapLane says how many other segments lie between one and its rows, as it leaves one and enters the next.
type wrapLane struct{ leaving, entering int }

// draw assigns coordinates and routes the edges. It returns nil if ctx is cancelled.
func (l *layeredGraph) draw(ctx context.Context, rows []layerRange) *Result {
	d := drawing{
		layeredGraph: l, top: make([]float64, l.firstTurn), columns: make([]column, len(l.members)),
		wrapLanes: map[segment]wrapLane{},
	}
	for i, layers := range rows {
		d.rows = append(d.rows, row{layerRange: layers})
		for layer := layers.first; layer < layers.end; layer++ {
			d.columns[layer].row = i
		}
	}
	d.findWrapSegments()
	d.assignY(ctx, l.newBlocks(rows))
	if ctx.Err() != nil {
		return nil
	}
	d.assignWrapLanes()
	d.assignX()
	r := &Result{Nodes: make([]Point, len(l.Nodes)), Routes: make([][]Point, len(l.Edges))}
	for v := range l.Nodes {
		r.Nodes[v] = d.corner(v)
	}
	var scratch path
	for i := 0; i < len(l.Edges) && ctx.Err() == nil; i++ {
		scratch = d.route(scratch[:0], i, r)
		r.Routes[i] = slices.Clone(scratch)
	}
	if ctx.Err() != nil {
		return nil
	}
	if l.FixedColumns {
		for _, c := range d.columns[1 : len(d.columns)-1] {
			r.Columns = append(r.Columns, (c.left+c.right)/2)
		}
	}
	r.measure(l.Graph)
	return r
}

func (d *drawing) columnOf(v int32) *column { return &d.columns[d.layer[v]] }

func (d *drawing) corner(card int) Point {
	c := d.columnOf(int32(card))
	return Point{(c.left + c.right - d.Nodes[card].Width) / 2, d.top[card]}
}

// rightwards returns a segment as it runs from left to right.
func (d *drawing) rightwards(seg segment) segment {
	if d.layer[seg.from] > d.layer[seg.to] {
		return segment{seg.to, seg.from, seg.in, seg.out}
	}
	return seg
}

func (d *drawing) findWrapSegments() {
	for i, e := range d.Edges {
		if d.chains[i].bypass {
			from, to := d.columnOf(int32(e.From)).row, d.columnOf(int32(e.To)).row
			d.rows[from].freeBypassLanes++
			if to != from {
				d.rows[to].freeBypassLanes++
			}
		}
		for seg := range d.segments(i) {
			seg = d.rightwards(seg)
			if d.columnOf(seg.from).row != d.columnOf(seg.to).row {
				row := &d.rows[d.columnOf(seg.from).row]
				row.leaving = append(row.leaving, seg)
			}
		}
	}
}

func (d *drawing) assignY(ctx context.Context, b blocks) {
	heights := make([]float64, len(d.rows))
	var solving sync.WaitGroup
	for i := range d.rows {
		solving.Go(func() { heights[i] = b.rows[i].solve(ctx) })
	}
	solving.Wait()
	y := 0.0
	for i := range d.rows {
		row := &d.rows[i]
		row.top = y + float64(row.freeBypassLanes)*laneGap
		row.bottom = row.top + heights[i]
		for _, members := range d.members[row.first:row.end] {
			for _, v := range members {
				d.top[v] = row.top + b.rows[i].top[b.of[v]]
			}
		}
		y = row.bottom + cardGap + float64(len(row.leaving))*laneGap + cardGap
	}
}

// assignWrapLanes nests the segments between rows, so that wrapping adds no crossings.
func (d *drawing) assignWrapLanes() {
	byStart := func(a, b segment) int { return cmp.Compare(d.top[a.from]+a.out, d.top[b.from]+b.out) }
	byEnd := func(a, b segment) int { return cmp.Compare(d.top[a.to]+a.in, d.top[b.to]+b.in) }
	for _, row := range d.rows {
		slices.SortFunc(row.leaving, func(a, b segment) int { return cmp.Or(byStart(a, b), byEnd(a, b)) })
		for i, seg := range row.leaving {
			d.wrapLanes[seg] = wrapLane{leaving: len(row.leaving) - 1 - i}
		}
		slices.SortStableFunc(row.leaving, byEnd)
		for i, seg := range row.leaving {
			d.wrapLanes[seg] = wrapLane{d.wrapLanes[seg].leaving, i}
		}
	}
}

// assignX places the columns. A gap widens with the climb of its edges, so that steep ones can be told apart.
func (d *drawing) assignX() {
	const freeClimb, widening, widestGap = 12, 1.2, 12 * columnGap
	for i := range d.Edges {
		for seg := range d.segments(i) {
			seg = d.rightwards(seg)
			if d.layer[seg.from] != d.layer[seg.to] {
				c, climb := d.columnOf(seg.from), math.Abs(d.top[seg.to]+seg.in-d.top[seg.from]-seg.out)
				c.climb, c.steepest = c.climb+climb, max(c.steepest, climb)
			}
		}
	}
	for _, row := range d.rows {
		x := 0.0
		for layer := row.first; layer < row.end; layer++ {
			c := &d.columns[layer]
			c.left, c.right = x, x+d.widest(d.members[layer])
			if d.FixedColumns && c.right == c.left {
				c.right += d.Nodes[0].Width
			}
			x = c.right + min(columnGap+math.Round(widening*max(math.Sqrt(c.climb)-freeClimb, 0)), widestGap)
		}
	}
}
