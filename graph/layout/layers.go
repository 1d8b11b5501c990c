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

// layers is a graph cut up so that every link joins two neighbouring layers. Its vertices are the cards,
// by their own indexes; then lanes, which hold an edge's place in a column that it passes; then turns,
// where an edge that leads backwards changes direction. Column c is layer c+1, which leaves room for turns.
type layers struct {
	Graph
	// members lists the vertices of each layer from the top, and place is where each is in its list.
	members      [][]int32
	layer, place []int32
	firstTurn    int32
	// The links on one side of vertex v are links[side][starts[side][v]:starts[side][v+1]].
	starts [2][]int32
	links  [2][]link
	// tracks holds the lanes of each edge.
	tracks []track
}

// link leads to a vertex in the next or the previous layer.
type link struct {
	to int32
	// port orders the links that leave one card. It is a share of the card's height, out of portSteps.
	port int32
}

const portSteps = 1 << 16

// track is a run of lanes, numbered from left to right.
type track struct {
	first, count int32
	// backward marks an edge that turns round at both ends.
	backward bool
	// express marks an edge that is too long to be given lanes. It goes round the outside.
	express bool
}

func newLayers(g Graph, column []int) *layers {
	l := &layers{Graph: g, members: make([][]int32, slices.Max(column)+3), tracks: make([]track, len(g.Edges))}
	for _, c := range column {
		l.layer = append(l.layer, int32(c+1))
	}
	for i, e := range g.Edges {
		if span := l.layer[e.To] - l.layer[e.From]; span > 0 {
			l.tracks[i].count = span - 1
		} else {
			l.tracks[i] = track{count: 1 - span, backward: true}
		}
	}
	l.addLanes()
	l.connect()
	l.place = make([]int32, len(l.layer))
	return l
}

func (l *layers) addLanes() {
	longest := l.longestTrack()
	for i, e := range l.Edges {
		t, from := &l.tracks[i], l.layer[e.From]+1
		if t.count > longest {
			*t = track{express: true}
		} else if t.backward {
			from = l.layer[e.To]
		}
		t.first = int32(len(l.layer))
		for step := range t.count {
			l.layer = append(l.layer, from+step)
		}
	}
	l.firstTurn = int32(len(l.layer))
}

// longestTrack is the most lanes that an edge may have, if their total is to grow only as the graph does.
func (l *layers) longestTrack() int32 {
	const lanesForFree, lanesPerItem = 20000, 10
	counts := make([]int32, len(l.tracks))
	for i, t := range l.tracks {
		counts[i] = t.count
	}
	slices.Sort(counts)
	budget := lanesForFree + lanesPerItem*(len(l.Nodes)+len(l.Edges))
	for _, count := range counts {
		if budget -= int(count); budget < 0 {
			return count - 1
		}
	}
	return int32(len(l.members))
}

func (l *layers) connect() {
	type joint struct {
		ends [2]int32
		port int32
	}
	joints := make([]joint, 0, len(l.Edges)+len(l.layer))
	join := func(a, b, port int32) { joints = append(joints, joint{[2]int32{a, b}, port}) }
	for i, e := range l.Edges {
		t, from, to := l.tracks[i], int32(e.From), int32(e.To)
		port := int32(min(max(e.Out/l.Nodes[from].Height, 0), 1) * (portSteps - 1))
		if t.express {
			continue
		}
		if t.backward {
			out, in := int32(len(l.layer)), int32(len(l.layer)+1)
			l.layer = append(l.layer, l.layer[from]+1, l.layer[to]-1)
			join(from, out, port)
			join(in, to, portSteps/2)
			from, to, port = in, out, portSteps/2
		}
		for lane := t.first; lane < t.first+t.count; lane++ {
			join(from, lane, port)
			from, port = lane, portSteps/2
		}
		join(from, to, port)
	}
	for s := left; s <= right; s++ {
		starts, links := make([]int32, len(l.layer)+1), make([]link, len(joints))
		for _, j := range joints {
			starts[j.ends[s.other()]]++
		}
		for v := range l.layer {
			starts[v+1] += starts[v]
		}
		for _, j := range slices.Backward(joints) {
			starts[j.ends[s.other()]]--
			links[starts[j.ends[s.other()]]] = link{j.ends[s], j.port}
		}
		l.starts[s], l.links[s] = starts, links
	}
}

func (l *layers) linksOf(v int32, s side) []link { return l.links[s][l.starts[s][v]:l.starts[s][v+1]] }

func (l *layers) degree(v int32) int { return len(l.linksOf(v, left)) + len(l.linksOf(v, right)) }

func (l *layers) isCard(v int32) bool { return int(v) < len(l.Nodes) }

// farEnd orders the links on one side of a layer by where they end.
func (l *layers) farEnd(k link, s side) int {
	if s == left {
		return int(l.place[k.to])*portSteps + int(k.port)
	}
	return int(l.place[k.to])*portSteps + portSteps/2
}

func (l *layers) renumber(members []int32) {
	for i, v := range members {
		l.place[v] = int32(i)
	}
}

// copyOrder returns the same layers, to be sorted apart from these.
func (l *layers) copyOrder() *layers {
	c := *l
	c.place, c.members = slices.Clone(l.place), make([][]int32, len(l.members))
	for i, members := range l.members {
		c.members[i] = slices.Clone(members)
	}
	return &c
}

// restore returns to an order that was saved by copying place.
func (l *layers) restore(place []int32) {
	copy(l.place, place)
	for v, at := range place {
		l.members[l.layer[v]][at] = int32(v)
	}
}

// hop is the piece of an edge between two of its vertices.
type hop struct {
	from, to int32
	// out and in are how far below the tops of the two it leaves and arrives.
	out, in float64
}

// hops yields the pieces of an edge from its start. An express edge has none.
func (l *layers) hops(edge int) iter.Seq[hop] {
	return func(yield func(hop) bool) {
		e, t := l.Edges[edge], l.tracks[edge]
		h := hop{from: int32(e.From), out: e.Out}
		for i := range t.count {
			if h.to = t.first + i; t.backward {
				h.to = t.first + t.count - 1 - i
			}
			if !yield(h) {
				return
			}
			h = hop{from: h.to}
		}
		if !t.express {
			h.to, h.in = int32(e.To), l.Nodes[e.To].In
			yield(h)
		}
	}
}
