package layout

import "slices"

// This file prepares the assignment of y coordinates. It aligns the dummies of long edges into straight blocks, and
// states the constraints between blocks for a ySolver.

// maxRowHeight is how tall a row may be. The room beyond its tallest column lets edges run straight.
func maxRowHeight(tallestColumn float64) float64 { return 1.15*tallestColumn + 2*cardGap }

// blocks groups the vertices that share a y coordinate. A block is a card, or a straight run of dummies.
type blocks struct {
	*layeredGraph
	of   []int32   // by vertex
	rows []ySolver // by row
}

// newBlocks groups the vertices of each row into blocks, and adds the separations and springs between them.
func (l *layeredGraph) newBlocks(rows []layerRange) blocks {
	b := blocks{layeredGraph: l, of: make([]int32, l.firstTurn), rows: make([]ySolver, len(rows))}
	rowOf, room := make([]int, len(l.members)), make([]clearance, l.firstTurn)
	for i, row := range rows {
		limit := 0.0
		for _, members := range l.members[row.first:row.end] {
			limit = max(limit, maxRowHeight(l.minHeight(members)))
		}
		count := b.alignDummies(row, limit, room)
		b.rows[i] = ySolver{top: make([]float64, count), height: make([]float64, count), limit: limit}
		for layer := row.first; layer < row.end; layer++ {
			rowOf[layer] = i
			for at, v := range l.members[layer] {
				if at > 0 {
					above := l.members[layer][at-1]
					sep := separation{b.of[above], b.of[v], l.minDistance(above, v)}
					b.rows[i].separations = append(b.rows[i].separations, sep)
				}
				b.rows[i].height[b.of[v]] = l.height(v)
			}
		}
	}
	drop := l.meanPortDrops()
	for i, e := range l.Edges {
		for seg := range l.segments(i) {
			if row := rowOf[l.layer[seg.from]]; row == rowOf[l.layer[seg.to]] && b.of[seg.from] != b.of[seg.to] {
				s := spring{from: b.of[seg.from], to: b.of[seg.to], rest: seg.out - seg.in, straight: seg.out - seg.in}
				if l.isCard(seg.from) && l.isCard(seg.to) {
					s.rest -= drop[e.From]
				}
				b.rows[row].springs = append(b.rows[row].springs, s)
			}
		}
	}
	return b
}

// clearance is the room that must be left above the top of a vertex, and below it.
type clearance struct{ above, below float64 }

// alignDummies numbers the blocks of a row and returns their count. A dummy joins the block of the one before it,
// unless that would cross another straight run or make the row too tall.
func (b blocks) alignDummies(row layerRange, limit float64, room []clearance) int {
	var count int32
	var dummies []int32
	for layer := row.first; layer < row.end; layer++ {
		members := b.members[layer]
		dummies = dummies[:0]
		for _, v := range members {
			room[v], b.of[v] = clearance{0, b.height(v)}, -1
		}
		b.propagate(members, room)
		for _, v := range members {
			if layer == row.first || b.isCard(v) || b.isCard(v-1) || b.linksOf(v, left)[0].to != v-1 {
				continue
			}
			if max(room[v].above, room[v-1].above)+max(room[v].below, room[v-1].below) <= limit {
				dummies = append(dummies, v)
			}
		}
		for _, v := range longestIncreasing(dummies, func(v int32) int32 { return b.position[v-1] }) {
			b.of[v] = b.of[v-1]
			room[v] = clearance{max(room[v].above, room[v-1].above), max(room[v].below, room[v-1].below)}
		}
		b.propagate(members, room)
		for _, v := range members {
			if b.of[v] < 0 {
				b.of[v], count = count, count+1
			}
		}
	}
	return int(count)
}

// propagate adds to each member's clearance what the members above and below it need.
func (b blocks) propagate(members []int32, room []clearance) {
	for i := 1; i < len(members); i++ {
		upper, lower := members[i-1], members[i]
		room[lower].above = max(room[lower].above, room[upper].above+b.minDistance(upper, lower))
	}
	for i := len(members) - 1; i > 0; i-- {
		upper, lower := members[i-1], members[i]
		room[upper].below = max(room[upper].below, room[lower].below+b.minDistance(upper, lower))
	}
}

// longestIncreasing returns the items of a longest subsequence with increasing keys, in no particular order.
func longestIncreasing(items []int32, key func(int32) int32) []int32 {
	if slices.IsSortedFunc(items, func(a, b int32) int { return int(key(a) - key(b)) }) {
		return items
	}
	ends, before := []int{}, make([]int, len(items))
	for i, item := range items {
		at, _ := slices.BinarySearchFunc(ends, key(item), func(end int, k int32) int {
			return int(key(items[end]) - k)
		})
		before[i] = -1
		if at > 0 {
			before[i] = ends[at-1]
		}
		if at == len(ends) {
			ends = append(ends, i)
		}
		ends[at] = i
	}
	var chosen []int32
	for i := ends[len(ends)-1]; i >= 0; i = before[i] {
		chosen = append(chosen, items[i])
	}
	return chosen
}

// meanPortDrops returns how far below its input port each card's output ports are, on average. Springs between cards
// subtract it, or every chain of cards would run downhill.
func (l *layeredGraph) meanPortDrops() []float64 {
	drop, count := make([]float64, len(l.Nodes)), make([]float64, len(l.Nodes))
	for _, e := range l.Edges {
		count[e.From]++
		drop[e.From] += (e.Out - l.Nodes[e.From].In - drop[e.From]) / count[e.From]
	}
	return drop
}
