package layout

import "math"

// span is a run of layers, from first up to but without end.
type span struct{ first, end int }

// folding holds what is known of each layer before it is drawn.
type folding struct {
	// reach is how wide the layers before each are, and load how tall each is at least.
	reach, load []float64
	// passing counts the edges that a cut before each layer would send to the next row, and harm weighs them.
	passing, harm []float64
}

// fold cuts the columns into the rows that suit the view best. The area is that of the whole picture.
func (l *layers) fold(area float64) []span {
	// A further row must repay the long edges that lead to it.
	const leastGain, narrowest = 1.08, 1.8 * viewWidth
	best := []span{{1, len(l.members) - 1}}
	if !l.Wrap {
		return best
	}
	f := l.newFolding()
	ideal, _ := idealSize(area)
	width, height := f.size(best)
	least := shrinkage(width, height)
	for count := 2; count <= len(l.members)/2 && width > max(ideal, narrowest) && height/viewHeight < least; count += 1 + count/16 {
		rows := f.cut(count)
		if width, height = f.size(rows); shrinkage(width, height)*leastGain < least {
			best, least = rows, shrinkage(width, height)
		}
	}
	return best
}

func (l *layers) newFolding() folding {
	const usualGap, harmBetweenGroups = 1.3 * columnGap, 0.2
	n := len(l.members)
	f := folding{make([]float64, n+1), make([]float64, n), make([]float64, n), make([]float64, n)}
	for i, e := range l.Edges {
		harm := 1.0
		if l.Nodes[e.From].Group != l.Nodes[e.To].Group {
			harm = harmBetweenGroups
		}
		if a, b := l.layer[e.From], l.layer[e.To]; !l.tracks[i].express {
			for layer := min(a, b) + 1; layer <= max(a, b); layer++ {
				f.passing[layer]++
				f.harm[layer] += harm
			}
		}
	}
	for i, members := range l.members {
		f.reach[i+1], f.load[i] = f.reach[i]+l.widest(members)+usualGap, l.load(members)
	}
	return f
}

// cut makes rows of about one width, and ends them where a group ends or few edges pass.
func (f folding) cut(count int) []span {
	const mostStray, harmOfStraying = 0.35, 4
	rows, first, last := make([]span, 0, count), 1, len(f.load)-1
	for ; count > 1 && first+1 < last; count-- {
		ideal := (f.reach[last] - f.reach[first]) / float64(count)
		best, least := first+1, math.Inf(1)
		for end := first + 1; end < last; end++ {
			stray := (f.reach[end]-f.reach[first])/ideal - 1
			if stray > mostStray {
				break
			}
			if harm := math.Log1p(f.harm[end]) + harmOfStraying*stray*stray; stray > -mostStray && harm < least {
				best, least = end, harm
			}
		}
		rows, first = append(rows, span{first, best}), best
	}
	return append(rows, span{first, last})
}

// size estimates the picture that some rows make.
func (f folding) size(rows []span) (width, height float64) {
	for _, row := range rows {
		tallest := 0.0
		for _, load := range f.load[row.first:row.end] {
			tallest = max(tallest, load)
		}
		channel := f.passing[row.end] * laneGap
		width = max(width, f.reach[row.end]-f.reach[row.first]+2*channel)
		height += tallest*headroom + channel + rowGap
	}
	return width, height
}

func (l *layers) widest(members []int32) float64 {
	width := 0.0
	for _, v := range members {
		if l.isCard(v) {
			width = max(width, l.Nodes[v].Width)
		}
	}
	return width
}

// load is the height of some vertices stacked as closely as they may be.
func (l *layers) load(members []int32) float64 {
	if len(members) == 0 {
		return 0
	}
	load := l.height(members[len(members)-1])
	for i, v := range members[1:] {
		load += l.pitch(members[i], v)
	}
	return load
}

func (l *layers) height(v int32) float64 {
	if l.isCard(v) {
		return l.Nodes[v].Height
	}
	return 0
}

// pitch is the least distance from the top of a vertex to the top of the one below.
func (l *layers) pitch(upper, lower int32) float64 {
	switch {
	case l.isCard(upper) && l.isCard(lower):
		return l.height(upper) + cardGap
	case l.isCard(upper) || l.isCard(lower):
		return l.height(upper) + cardClear
	}
	return laneGap
}
