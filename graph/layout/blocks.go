package layout

import "slices"

// roomFor is how tall a row may be, given its fullest column. What is over lets edges run straight.
func roomFor(load float64) float64 { return 1.15*load + 2*cardGap }

// blocks are what moves as one when heights are chosen: a card, or lanes that make a straight run.
type blocks struct {
	*layers
	of   []int32 // by vertex
	rows []stack // by row
}

// newBlocks ties the vertices of each row into blocks, and the blocks to each other.
func (l *layers) newBlocks(rows []span) blocks {
	b := blocks{layers: l, of: make([]int32, l.firstTurn), rows: make([]stack, len(rows))}
	rowOf, room := make([]int, len(l.members)), make([]leeway, l.firstTurn)
	for i, row := range rows {
		limit := 0.0
		for _, members := range l.members[row.first:row.end] {
			limit = max(limit, roomFor(l.load(members)))
		}
		b.rows[i] = newStack(b.straighten(row, limit, room), limit)
		for layer := row.first; layer < row.end; layer++ {
			rowOf[layer] = i
			for at, v := range l.members[layer] {
				if at > 0 {
					above := l.members[layer][at-1]
					b.rows[i].keepApart(b.of[above], b.of[v], l.pitch(above, v))
				}
				b.rows[i].height[b.of[v]] = l.height(v)
			}
		}
	}
	drop := l.portDrops()
	for i, e := range l.Edges {
		for h := range l.hops(i) {
			if row := rowOf[l.layer[h.from]]; row == rowOf[l.layer[h.to]] && b.of[h.from] != b.of[h.to] {
				s := spring{from: b.of[h.from], to: b.of[h.to], rest: h.out - h.in, straight: h.out - h.in}
				if l.isCard(h.from) && l.isCard(h.to) {
					s.rest -= drop[e.From]
				}
				b.rows[row].springs = append(b.rows[row].springs, s)
			}
		}
	}
	return b
}

// leeway is the room that must be left above the top of a vertex, and below it.
type leeway struct{ above, below float64 }

// straighten numbers the blocks of a row and returns their count. A lane continues the block of the one
// before it, unless that would cross another straight run or make the row too tall.
func (b blocks) straighten(row span, limit float64, room []leeway) int {
	var count int32
	var lanes []int32
	for layer := row.first; layer < row.end; layer++ {
		members := b.members[layer]
		lanes = lanes[:0]
		for _, v := range members {
			room[v], b.of[v] = leeway{0, b.height(v)}, -1
		}
		b.spread(members, room)
		for _, v := range members {
			if layer == row.first || b.isCard(v) || b.isCard(v-1) || b.linksOf(v, left)[0].to != v-1 {
				continue
			}
			if max(room[v].above, room[v-1].above)+max(room[v].below, room[v-1].below) <= limit {
				lanes = append(lanes, v)
			}
		}
		for _, v := range rising(lanes, func(v int32) int32 { return b.place[v-1] }) {
			b.of[v], room[v] = b.of[v-1], leeway{max(room[v].above, room[v-1].above), max(room[v].below, room[v-1].below)}
		}
		b.spread(members, room)
		for _, v := range members {
			if b.of[v] < 0 {
				b.of[v], count = count, count+1
			}
		}
	}
	return int(count)
}

// spread passes each member's need for room on to its neighbours.
func (b blocks) spread(members []int32, room []leeway) {
	for i := 1; i < len(members); i++ {
		upper, lower := members[i-1], members[i]
		room[lower].above = max(room[lower].above, room[upper].above+b.pitch(upper, lower))
	}
	for i := len(members) - 1; i > 0; i-- {
		upper, lower := members[i-1], members[i]
		room[upper].below = max(room[upper].below, room[lower].below+b.pitch(upper, lower))
	}
}

// rising returns a longest selection of items whose keys rise.
func rising(items []int32, key func(int32) int32) []int32 {
	if slices.IsSortedFunc(items, func(a, b int32) int { return int(key(a) - key(b)) }) {
		return items
	}
	ends, before := []int{}, make([]int, len(items))
	for i, item := range items {
		at, _ := slices.BinarySearchFunc(ends, key(item), func(end int, k int32) int { return int(key(items[end]) - k) })
		if before[i] = -1; at > 0 {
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

// portDrops says how far below its inlet each card's ports are, on average. Springs between cards leave that out,
// or every chain of cards would run downhill.
func (l *layers) portDrops() []float64 {
	drop, count := make([]float64, len(l.Nodes)), make([]float64, len(l.Nodes))
	for _, e := range l.Edges {
		count[e.From]++
		drop[e.From] += (e.Out - l.Nodes[e.From].In - drop[e.From]) / count[e.From]
	}
	return drop
}
