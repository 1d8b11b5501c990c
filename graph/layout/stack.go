package layout

import (
	"context"
	"math"
	"slices"
)

// stack chooses the tops of a row's blocks: springs pull the ends of edges level, and struts keep
// neighbours apart.
type stack struct {
	top, height []float64
	struts      []strut
	springs     []spring
}

// strut keeps the top of lower at least length below that of upper.
type strut struct {
	upper, lower int32
	length       float64
}

// spring pulls the top of to towards rest below that of from. At straight below, its edge is a straight line.
type spring struct {
	from, to       int32
	rest, straight float64
}

func (s *stack) init(blocks int) { s.top, s.height = make([]float64, blocks), make([]float64, blocks) }

func (s *stack) keepApart(upper, lower int32, length float64) {
	s.struts = append(s.struts, strut{upper, lower, length})
}

// solve starts from the most compact stack and relaxes it. It returns the height of the result, whose top is 0.
func (s *stack) solve(ctx context.Context) float64 {
	const rounds = 32
	s.sortStruts()
	for b, height := range s.height {
		s.top[b] = -height / 2
	}
	c := newClusters(len(s.top))
	s.separate(c.spare)
	for round := 0; round < rounds && len(s.springs) > 0 && ctx.Err() == nil; round++ {
		s.pull(c)
		c.join(s.struts)
		for b := range s.top {
			s.top[b] = c.top(int32(b))
		}
		s.separate(c.spare)
	}
	s.snap()
	first, bottom := math.Inf(1), 0.0
	for _, top := range s.top {
		first = min(first, top)
	}
	for b := range s.top {
		s.top[b] -= first
		bottom = max(bottom, s.top[b]+s.height[b])
	}
	return bottom
}

// sortStruts drops repeats, and puts all the struts above a block before any below it.
func (s *stack) sortStruts() {
	slices.SortFunc(s.struts, func(a, b strut) int {
		if a.upper != b.upper {
			return int(a.upper - b.upper)
		}
		return int(a.lower - b.lower)
	})
	struts := slices.Compact(s.struts)
	waiting, first := make([]int32, len(s.top)), slices.Repeat([]int{len(struts)}, len(s.top))
	for i, t := range slices.Backward(struts) {
		waiting[t.lower]++
		first[t.upper] = i
	}
	ready := slices.DeleteFunc(upTo[int32](len(s.top)), func(b int32) bool { return waiting[b] > 0 })
	s.struts = make([]strut, 0, len(struts))
	for ; len(ready) > 0; ready = ready[1:] {
		for i := first[ready[0]]; i < len(struts) && struts[i].upper == ready[0]; i++ {
			t := struts[i]
			s.struts = append(s.struts, t)
			if waiting[t.lower]--; waiting[t.lower] == 0 {
				ready = append(ready, t.lower)
			}
		}
	}
}

// separate makes every strut hold, by the mean of pushing all blocks down and pushing them all up.
func (s *stack) separate(raised []float64) {
	copy(raised, s.top)
	for _, t := range s.struts {
		s.top[t.lower] = max(s.top[t.lower], s.top[t.upper]+t.length)
	}
	for _, t := range slices.Backward(s.struts) {
		raised[t.upper] = min(raised[t.upper], raised[t.lower]-t.length)
	}
	for b := range s.top {
		s.top[b] = (s.top[b] + raised[b]) / 2
	}
}

// pull makes each block a cluster that wants to be where its springs draw it. A long spring pulls little
// harder than a short one, so that a few far neighbours do not tear a block from many near ones.
func (s *stack) pull(c *clusters) {
	const reach, step, gravity = 60, 0.8, 0.01
	for b, top := range s.top {
		c.parent[b], c.offset[b], c.weight[b], c.want[b] = int32(b), 0, gravity, -gravity*(top+s.height[b]/2)/(1+math.Abs(top)/reach)
	}
	for _, p := range s.springs {
		stretch := s.top[p.to] - s.top[p.from] - p.rest
		weight := reach / (reach + math.Abs(stretch))
		c.weight[p.from] += weight
		c.weight[p.to] += weight
		c.want[p.from] += weight * stretch
		c.want[p.to] -= weight * stretch
	}
	for b, top := range s.top {
		c.want[b] = top + step*c.want[b]/c.weight[b]
	}
}

// snap moves blocks, where there is room, to make edges that are nearly straight quite so.
func (s *stack) snap() {
	const rounds, reach = 3, 24
	type tie struct {
		other  int32
		offset float64
	}
	above, below, straight := make([][]tie, len(s.top)), make([][]tie, len(s.top)), make([][]tie, len(s.top))
	for _, t := range s.struts {
		above[t.lower], below[t.upper] = append(above[t.lower], tie{t.upper, t.length}), append(below[t.upper], tie{t.lower, -t.length})
	}
	for _, p := range s.springs {
		straight[p.to], straight[p.from] = append(straight[p.to], tie{p.from, p.straight}), append(straight[p.from], tie{p.to, -p.straight})
	}
	for range rounds {
		for b := range s.top {
			lo, hi := s.top[b]-reach, s.top[b]+reach
			for _, t := range above[b] {
				lo = max(lo, s.top[t.other]+t.offset)
			}
			for _, t := range below[b] {
				hi = min(hi, s.top[t.other]+t.offset)
			}
			// Blocks are numbered from the left, so the first neighbour is one that has settled.
			first := int32(len(s.top))
			for _, t := range straight[b] {
				if top := s.top[t.other] + t.offset; t.other < first && top >= lo-tiny && top <= hi+tiny {
					s.top[b], first = top, t.other
				}
			}
		}
	}
}

// clusters are sets of blocks that press on each other and so move together, as a union-find forest.
type clusters struct {
	parent []int32
	// offset is how far below its parent a block is. Want and weight count at the root of a cluster.
	offset, want, weight []float64
	spare                []float64
}

func newClusters(n int) *clusters {
	return &clusters{make([]int32, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
}

func (c *clusters) root(b int32) int32 {
	if parent := c.parent[b]; c.parent[parent] != parent {
		c.parent[b] = c.root(parent)
		c.offset[b] += c.offset[parent]
	}
	return c.parent[b]
}

func (c *clusters) top(b int32) float64 {
	root := c.root(b)
	return c.want[root] + c.offset[b]
}

// join merges the clusters that would overlap, and puts each where its members want to be on average.
func (c *clusters) join(struts []strut) {
	const mostPasses = 6
	for pass, merged := 0, true; merged && pass < mostPasses; pass++ {
		merged = false
		for _, t := range struts {
			overlap := c.top(t.upper) + t.length - c.top(t.lower)
			if a, b := c.parent[t.upper], c.parent[t.lower]; overlap > tiny && a != b {
				c.parent[b], c.offset[b] = a, c.want[b]+overlap-c.want[a]
				c.weight[a] += c.weight[b]
				c.want[a] -= overlap * c.weight[b] / c.weight[a]
				merged = true
			}
		}
	}
}
