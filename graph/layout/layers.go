package layout

import (
	"iter"
	"slices"
)

// side is left or right.
type side uint8

const (
	left side = iota
	right
)

func (s side) other() side { return 1 - s }

// layeredGraph is a proper layered graph: every link joins two neighbouring layers. Its vertices are numbered in
// three ranges: the cards, by their own indexes; dummies, one for each column that an edge passes; and turns, where a
// back edge changes direction. Column c is layer c+1, which leaves room for turns.
type layeredGraph struct {
	Graph
	// members lists the vertices of each layer from the top, and position is each vertex's index in its list.
	members         [][]int32
	layer, position []int32
	firstTurn       int32
	// The links on one side of vertex v are links[side][starts[side][v]:starts[side][v+1]].
	starts [2][]int32
	links  [2][]link
	// chains holds the dummies of each edge.
	chains []dummyChain
}

// link leads to a vertex in the next or the previous layer.
type link struct {
	to int32
	// port orders the links that leave one card. It is a share of the card's height, out of portSteps.
	port int32
}

const portSteps = 1 << 16

// dummyChain is the dummy vertices of one edge, numbered from left to right.
type dummyChain struct {
	first, count int32
	// backward marks an edge that turns round at both ends.
	backward bool
	// bypass marks an edge that is too long to be given dummies. It is routed round the outside.
	bypass bool
}

func newLayeredGraph(g Graph, column []int) *layeredGraph {
	l := &layeredGraph{
		Graph: g, members: make([][]int32, slices.Max(column)+3), chains: make([]dummyChain, len(g.Edges)),
	}
	for _, c := range column {
		l.layer = append(l.layer, int32(c+1))
	}
	for i, e := range g.Edges {
		if span := l.layer[e.To] - l.layer[e.From]; span > 0 {
			l.chains[i].count = span - 1
		} else {
			l.chains[i] = dummyChain{count: 1 - span, backward: true}
		}
	}
	l.addDummies()
	l.connect()
	l.position = make([]int32, len(l.layer))
	return l
}

func (l *layeredGraph) addDummies() {
	longest := l.maxChainLength()
	for i, e := range l.Edges {
		chain, from := &l.chains[i], l.layer[e.From]+1
		if chain.count > longest {
			*chain = dummyChain{bypass: true}
		} else if chain.backward {
			from = l.layer[e.To]
		}
		chain.first = int32(len(l.layer))
		for step := range chain.count {
			l.layer = append(l.layer, from+step)
		}
	}
	l.firstTurn = int32(len(l.layer))
}

// maxChainLength is the most dummies that an edge may have, so that their total stays linear in the graph's size.
func (l *layeredGraph) maxChainLength() int32 {
	const baseBudget, budgetPerItem = 20000, 10
	counts := make([]int32, len(l.chains))
	for i, chain := range l.chains {
		counts[i] = chain.count
	}
	slices.Sort(counts)
	budget := baseBudget + budgetPerItem*(len(l.Nodes)+len(l.Edges))
	for _, count := range counts {
		budget -= int(count)
		if budget < 0 {
			return count - 1
		}
	}
	return int32(len(l.members))
}

// connect adds the turns and builds the adjacency lists.
func (l *layeredGraph) connect() {
	type pair struct {
		ends [2]int32
		port int32
	}
	pairs := make([]pair, 0, len(l.Edges)+len(l.layer))
	join := func(a, b, port int32) { pairs = append(pairs, pair{[2]int32{a, b}, port}) }
	for i, e := range l.Edges {
		chain, from, to := l.chains[i], int32(e.From), int32(e.To)
		port := int32(min(max(e.Out/l.Nodes[from].Height, 0), 1) * (portSteps - 1))
		if chain.bypass {
			continue
		}
		if chain.backward {
			out, in := int32(len(l.layer)), int32(len(l.layer)+1)
			l.layer = append(l.layer, l.layer[from]+1, l.layer[to]-1)
			join(from, out, port)
			join(in, to, portSteps/2)
			from, to, port = in, out, portSteps/2
		}
		for dummy := chain.first; dummy < chain.first+chain.count; dummy++ {
			join(from, dummy, port)
			from, port = dummy, portSteps/2
		}
		join(from, to, port)
	}
	for s := left; s <= right; s++ {
		starts, links := make([]int32, len(l.layer)+1), make([]link, len(pairs))
		for _, j := range pairs {
			starts[j.ends[s.other()]]++
		}
		for v := range l.layer {
			starts[v+1] += starts[v]
		}
		for _, j := range slices.Backward(pairs) {
			starts[j.ends[s.other()]]--
			links[starts[j.ends[s.other()]]] = link{j.ends[s], j.port}
		}
		l.starts[s], l.links[s] = starts, links
	}
}

func (l *layeredGraph) linksOf(v int32, s side) []link {
	return l.links[s][l.starts[s][v]:l.starts[s][v+1]]
}

func (l *layeredGraph) degree(v int32) int { return len(l.linksOf(v, left)) + len(l.linksOf(v, right)) }

func (l *layeredGraph) isCard(v int32) bool { return int(v) < len(l.Nodes) }

// endOrder is a sort key for links on one side of a layer: the position of the far end, and then its port.
func (l *layeredGraph) endOrder(k link, s side) int {
	if s == left {
		return int(l.position[k.to])*portSteps + int(k.port)
	}
	return int(l.position[k.to])*portSteps + portSteps/2
}

func (l *layeredGraph) renumber(members []int32) {
	for i, v := range members {
		l.position[v] = int32(i)
	}
}

// copyOrder returns a copy of the graph that can be reordered independently.
func (l *layeredGraph) copyOrder() *layeredGraph {
	c := *l
	c.position, c.members = slices.Clone(l.position), make([][]int32, len(l.members))
	for i, members := range l.members {
		c.members[i] = slices.Clone(members)
	}
	return &c
}

// restore returns to an order that was saved by copying position.
func (l *layeredGraph) restore(position []int32) {
	copy(l.position, position)
	for v, at := range position {
		l.members[l.layer[v]][at] = int32(v)
	}
}

// segment is the piece of an edge between two of its vertices.
type segment struct {
	from, to int32
	// out and in are how far below the tops of the two it leaves and arrives.
	out, in float64
}

// segments yields the pieces of an edge from its start. A bypass edge has none.
func (l *layeredGraph) segments(edge int) iter.Seq[segment] {
	return func(yield func(segment) bool) {
		e, chain := l.Edges[edge], l.chains[edge]
		seg := segment{from: int32(e.From), out: e.Out}
		for i := range chain.count {
			seg.to = chain.first + i
			if chain.backward {
				seg.to = chain.first + chain.count - 1 - i
			}
			if !yield(seg) {
				return
			}
			seg = segment{from: seg.to}
		}
		if !chain.bypass {
			seg.to, seg.in = int32(e.To), l.Nodes[e.To].In
			yield(seg)
		}
	}
}

func (l *layeredGraph) widest(members []int32) float64 {
	width := 0.0
	for _, v := range members {
		if l.isCard(v) {
			width = max(width, l.Nodes[v].Width)
		}
	}
	return width
}

// load is the height of some vertices stacked as closely as they may be.
func (l *layeredGraph) minHeight(members []int32) float64 {
	if len(members) == 0 {
		return 0
	}
	total := l.height(members[len(members)-1])
	for i, v := range members[1:] {
		total += l.minDistance(members[i], v)
	}
	return total
}

func (l *layeredGraph) height(v int32) float64 {
	if l.isCard(v) {
		return l.Nodes[v].Height
	}
	return 0
}

// minDistance is the least distance from the top of a vertex to the top of the one below.
func (l *layeredGraph) minDistance(upper, lower int32) float64 {
	switch {
	case l.isCard(upper) && l.isCard(lower):
		return l.height(upper) + cardGap
	case l.isCard(upper) || l.isCard(lower):
		return l.height(upper) + cardClearance
	}
	return laneGap
}
