package layout

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// ySolver assigns y coordinates to the blocks of one row. Springs pull the two ends of each edge level, and
// separation constraints keep neighbours apart.
type ySolver struct {
	top, height []float64
	separations []separation
	springs     []spring
	// limit is the row's maximum height. To keep within it, each top stays between its minTop and maxTop.
	limit          float64
	minTop, maxTop []float64
}

// separation is the constraint that the top of lower is at least length below the top of upper.
type separation struct {
	upper, lower int32
	length       float64
}

// spring pulls top[to] - top[from] towards rest. When the difference equals straight, its edge is a level line.
type spring struct {
	from, to       int32
	rest, straight float64
}

// solve relaxes the springs under the constraints. It returns the height of the row, whose top is 0.
func (s *ySolver) solve(ctx context.Context) float64 {
	const rounds = 24
	s.sortSeparations()
	s.setBounds()
	c := newClusters(len(s.top))
	for round := 0; round < rounds && len(s.springs) > 0 && ctx.Err() == nil; round++ {
		s.applySprings(c)
		c.mergeOverlapping(s.separations)
		for b := range s.top {
			s.top[b] = min(max(c.top(int32(b)), s.minTop[b]), s.maxTop[b])
		}
		s.separate(c.scratch)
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

// sortSeparations drops duplicates and sorts topologically: all constraints above a block come before any below it.
func (s *ySolver) sortSeparations() {
	slices.SortFunc(s.separations, func(a, b separation) int {
		return int(cmp.Or(a.upper-b.upper, a.lower-b.lower))
	})
	separations := slices.Compact(s.separations)
	waiting, first := make([]int32, len(s.top)), slices.Repeat([]int{len(separations)}, len(s.top))
	for i, sep := range slices.Backward(separations) {
		waiting[sep.lower]++
		first[sep.upper] = i
	}
	ready := slices.DeleteFunc(upTo[int32](len(s.top)), func(b int32) bool { return waiting[b] > 0 })
	s.separations = make([]separation, 0, len(separations))
	for ; len(ready) > 0; ready = ready[1:] {
		for i := first[ready[0]]; i < len(separations) && separations[i].upper == ready[0]; i++ {
			sep := separations[i]
			s.separations = append(s.separations, sep)
			waiting[sep.lower]--
			if waiting[sep.lower] == 0 {
				ready = append(ready, sep.lower)
			}
		}
	}
}

// setBounds finds how high and how low each block can be, and puts it halfway.
func (s *ySolver) setBounds() {
	s.minTop, s.maxTop = make([]float64, len(s.top)), make([]float64, len(s.top))
	s.pushDown(s.minTop)
	for b, height := range s.height {
		s.limit = max(s.limit, s.minTop[b]+height)
	}
	for b, height := range s.height {
		s.maxTop[b] = s.limit - height
	}
	s.pushUp(s.maxTop)
	for b := range s.top {
		s.top[b] = (s.minTop[b] + s.maxTop[b]) / 2
	}
}

func (s *ySolver) pushDown(top []float64) {
	for _, sep := range s.separations {
		top[sep.lower] = max(top[sep.lower], top[sep.upper]+sep.length)
	}
}

func (s *ySolver) pushUp(top []float64) {
	for _, sep := range slices.Backward(s.separations) {
		top[sep.upper] = min(top[sep.upper], top[sep.lower]-sep.length)
	}
}

// separate satisfies every constraint, by taking the mean of pushing all blocks down and pushing them all up.
func (s *ySolver) separate(raised []float64) {
	copy(raised, s.top)
	s.pushDown(s.top)
	s.pushUp(raised)
	for b := range s.top {
		s.top[b] = (s.top[b] + raised[b]) / 2
	}
}

// applySprings makes each block a cluster whose target is where its springs pull it. A long spring pulls little
// harder than a short one, so that a few far neighbours do not outweigh many near ones.
func (s *ySolver) applySprings(c *clusters) {
	const reach, step, inertia = 60, 0.8, 0.01
	for b := range s.top {
		c.parent[b], c.offset[b], c.weight[b], c.target[b] = int32(b), 0, inertia, 0
	}
	for _, p := range s.springs {
		stretch := s.top[p.to] - s.top[p.from] - p.rest
		weight := reach / (reach + math.Abs(stretch))
		c.weight[p.from] += weight
		c.weight[p.to] += weight
		c.target[p.from] += weight * stretch
		c.target[p.to] -= weight * stretch
	}
	for b, top := range s.top {
		c.target[b] = top + step*c.target[b]/c.weight[b]
	}
}

// snap straightens edges that are nearly straight, and levels cards that are nearly level, where there is room.
func (s *ySolver) snap() {
	const rounds, reach = 3, 24
	type relation struct {
		other  int32
		offset float64
	}
	above, below, straight := make([][]relation, len(s.top)), make([][]relation, len(s.top)),
		make([][]relation, len(s.top))
	for _, sep := range s.separations {
		above[sep.lower] = append(above[sep.lower], relation{sep.upper, sep.length})
		below[sep.upper] = append(below[sep.upper], relation{sep.lower, -sep.length})
	}
	for _, p := range s.springs {
		straight[p.to] = append(straight[p.to], relation{p.from, p.straight}, relation{p.from, p.rest})
		straight[p.from] = append(straight[p.from], relation{p.to, -p.straight}, relation{p.to, -p.rest})
	}
	for range rounds {
		for b := range s.top {
			lo, hi := s.top[b]-reach, s.top[b]+reach
			for _, rel := range above[b] {
				lo = max(lo, s.top[rel.other]+rel.offset)
			}
			for _, rel := range below[b] {
				hi = min(hi, s.top[rel.other]+rel.offset)
			}
			// Blocks are numbered from the left, so the first neighbour has already been snapped.
			first := int32(len(s.top))
			for _, rel := range straight[b] {
				if top := s.top[rel.other] + rel.offset; rel.other < first && top >= lo-epsilon && top <= hi+epsilon {
					s.top[b], first = top, rel.other
				}
			}
		}
	}
}
