package layout

import "math"

// span is a run of layers, from first up to but without end.
type span struct{ first, end int }

// folding holds what is known of each layer before it is drawn.
type folding struct {
	// reach is the width of the layers before each, and load the least height of each.
	reach, load []float64
	// passing counts the edges that a cut before each layer would send to the next row, and harm weighs that cut.
	passing, harm []float64
}

// fold cuts the columns into the rows that suit the view best. The area is that of the whole picture.
func (l *layers) fold(area float64) []span {
	const (
		// Folding, and then folding more narrowly, must repay the long edges that they make.
		leastGain, leastNarrowing = 1.15, 1.04
		// A part is left whole up to a width, and up to so many times the whole picture's ideal width.
		narrowest, tolerated = 1.8 * viewWidth, 1.5
	)
	best := []span{{1, len(l.members) - 1}}
	if !l.Wrap {
		return best
	}
	f := l.newFolding()
	ideal, _ := idealSize(area)
	width, height := f.size(best)
	if width <= max(ideal*tolerated, narrowest) {
		return best
	}
	// The rows would be this wide if each were as tall as the tallest.
	usual, _ := idealSize(width * (height + 2*rowGap))
	least := shrinkage(width, height) / leastGain
	for _, limit := range []float64{1.4, 1.25, 1.1, 1, 0.9, 0.8, 0.65, 0.5} {
		rows := f.cut(max(limit*usual, ideal*leastGain, narrowest))
		if shrink := shrinkage(f.size(rows)); shrink < least {
			best, least = rows, shrink/leastNarrowing
		}
	}
	return best
}

func (l *layers) newFolding() folding {
	const usualGap, harmOfSplitting = 1.3 * columnGap, 5
	n := len(l.members)
	f := folding{make([]float64, n+1), make([]float64, n), make([]float64, n), make([]float64, n)}
	withinGroup := make([]float64, n)
	for i, e := range l.Edges {
		a, b := l.layer[e.From], l.layer[e.To]
		for layer := min(a, b) + 1; layer <= max(a, b) && !l.tracks[i].express; layer++ {
			if f.passing[layer]++; l.Nodes[e.From].Group == l.Nodes[e.To].Group {
				withinGroup[layer]++
			}
		}
	}
	for i, members := range l.members {
		f.reach[i+1], f.load[i] = f.reach[i]+l.widest(members)+usualGap, l.load(members)
		f.harm[i] = math.Log1p(f.passing[i]) + harmOfSplitting*withinGroup[i]/max(f.passing[i], 1)
	}
	return f
}

// cut makes rows of about a width. It weighs full rows against ends where a group ends or few edges pass,
// as a typesetter breaks a paragraph.
func (f folding) cut(width float64) []span {
	const harmOfEmptiness, freeAtEnd, overrun, mostChoices = 12, 0.25, 1.15, 64
	last := len(f.load) - 1
	harm, next := make([]float64, last+1), make([]int, last+1)
	end := last
	for first := last - 1; first >= 1; first-- {
		for end > first+1 && f.reach[end]-f.reach[first] > width*overrun {
			end--
		}
		least, start, perWidth := math.Inf(1), f.reach[first], 1/width
		for cut := end; cut > first && cut > end-mostChoices; cut-- {
			empty := 1 - (f.reach[cut]-start)*perWidth
			if empty < 0 {
				empty *= 2 // a row that is too wide widens the whole picture
			} else if cut == last {
				empty = max(empty-freeAtEnd, 0)
			}
			if total := harm[cut] + f.harm[cut] + harmOfEmptiness*empty*empty; total < least {
				least, next[first] = total, cut
			}
		}
		harm[first] = least
	}
	var rows []span
	for first := 1; first < last; first = next[first] {
		rows = append(rows, span{first, next[first]})
	}
	return rows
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
		height += roomFor(tallest) + channel + rowGap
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
