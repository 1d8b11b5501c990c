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
	// limit is how tall the stack may grow. To keep within it, each top stays between its highest and lowest.
	limit           float64
	highest, lowest []float64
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

func newStack(blocks int, limit float64) stack {
	return stack{top: make([]float64, blocks), height: make([]float64, blocks), limit: limit}
}

func (s *stack) keepApart(upper, lower int32, length float64) {
	s.struts = append(s.struts, strut{upper, lower, length})
}

// solve starts from the most compact stack and relaxes it. It returns the height of the result, whose top is 0.
func (s *stack) solve(ctx context.Context) float64 {
	const rounds = 24
	s.sortStruts()
	s.bound()
	c := newClusters(len(s.top))
	for round := 0; round < rounds && len(s.springs) > 0 && ctx.Err() == nil; round++ {
		s.pull(c)
		c.join(s.struts)
		for b := range s.top {
			s.top[b] = min(max(c.top(int32(b)), s.highest[b]), s.lowest[b])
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

// bound finds how high and how low each block can be, and puts it halfway.
func (s *stack) bound() {
	s.highest, s.lowest = make([]float64, len(s.top)), make([]float64, len(s.top))
	s.pushDown(s.highest)
	for b, height := range s.height {
		s.limit = max(s.limit, s.highest[b]+height)
	}
	for b, height := range s.height {
		s.lowest[b] = s.limit - height
	}
	s.pushUp(s.lowest)
	for b := range s.top {
		s.top[b] = (s.highest[b] + s.lowest[b]) / 2
	}
}

func (s *stack) pushDown(top []float64) {
	for _, t := range s.struts {
		top[t.lower] = max(top[t.lower], top[t.upper]+t.length)
	}
}

func (s *stack) pushUp(top []float64) {
	for _, t := range slices.Backward(s.struts) {
		top[t.upper] = min(top[t.upper], top[t.lower]-t.length)
	}
}

// separate makes every strut hold, by the mean of pushing all blocks down and pushing them all up.
func (s *stack) separate(raised []float64) {
	copy(raised, s.top)
	s.pushDown(s.top)
	s.pushUp(raised)
	for b := range s.top {
		s.top[b] = (s.top[b] + raised[b]) / 2
	}
}

// pull makes each block a cluster that wants to be where its springs draw it. A long spring pulls little
// harder than a short one, so that a few far neighbours do not tear a block from many near ones.
func (s *stack) pull(c *clusters) {
	const reach, step, inertia = 60, 0.8, 0.01
	for b := range s.top {
		c.parent[b], c.offset[b], c.weight[b], c.want[b] = int32(b), 0, inertia, 0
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

// snap moves blocks, where there is room, to make edges that are nearly straight, or cards that are nearly
// level, quite so.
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
		straight[p.to] = append(straight[p.to], tie{p.from, p.straight}, tie{p.from, p.rest})
		straight[p.from] = append(straight[p.from], tie{p.to, -p.straight}, tie{p.to, -p.rest})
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
