package layout

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// router routes single edges around cards that may be anywhere, as they are after pins and edits.
type router struct {
	ctx   context.Context
	cards *obstacles
}

// stubLength is how far an edge runs horizontally from its port, and into its end.
const stubLength = 22

// overBudget reports whether the router has done a second or two of work, which takes thousands of pins.
func (r router) overBudget() bool {
	const maxTests = 50_000_000
	return r.cards.tests > maxTests
}

// route returns the first of these that is clear: the old route with its ends moved, a plain curve, and a detour
// round the cards. The edge's index keeps edges that go round the same card apart.
func (r router) route(start, end Point, old path, index int) path {
	const lanes, nearest, apart = 4, 9, 3
	padding := nearest + apart*float64(index%lanes)
	plain := path{start}.sCurve(end, stepsFor(end.Y-start.Y))
	if r.overBudget() {
		return plain
	}
	if repaired := r.repair(stretch(old, start, end), padding); repaired != nil {
		return repaired
	}
	if end.X-start.X >= stubLength && r.cards.clear(plain) {
		return plain
	}
	for _, scale := range []float64{1, 0.3, 0.01} {
		reach := Point{stubLength * scale, 0}
		if detour := r.search(start.add(reach), end.sub(reach), padding*scale); detour != nil {
			return r.smooth(slices.Concat(path{start}, detour, path{end}))
		}
	}
	// Cards that are pinned on top of each other may leave no way.
	return plain
}

// stretch bends a route smoothly to new end points, or returns nil if those are far away. If both ends have moved by
// the same step, the whole route moves with them.
func stretch(old path, start, end Point) path {
	const maxMove, easing, together = 72, 120, 0.1
	if old == nil {
		return nil
	}
	first, last := start.sub(old[0]), end.sub(old.end())
	if first.distance(last) < together {
		old = old.moved(first)
		first, last = Point{}, last.sub(first)
	}
	if max(math.Abs(first.X), math.Abs(last.X)) > stubLength || max(math.Abs(first.Y), math.Abs(last.Y)) > maxMove {
		return nil
	}
	if len(old) == 2 && math.Abs(first.Y-last.Y) > together {
		return nil
	}
	along := make([]float64, len(old))
	for i := 1; i < len(old); i++ {
		along[i] = along[i-1] + old[i-1].distance(old[i])
	}
	length := along[len(old)-1]
	fade := func(distance float64) float64 {
		t := min(distance/min(easing, length), 1)
		return 1 - t*t*(3-2*t)
	}
	moved := make(path, len(old))
	for i, p := range old {
		moved[i] = p.add(first.times(fade(along[i]))).add(last.times(fade(length - along[i])))
	}
	return moved
}

// repair adds detours round the cards that block a route, and keeps the rest of it. It returns nil if it cannot.
func (r router) repair(old path, padding float64) path {
	if old == nil {
		return nil
	}
	isFree := func(p Point) bool { return r.cards.first(p, p, padding) == nil }
	repaired := path{old[0]}
	for i := 1; i < len(old); i++ {
		if r.cards.first(repaired.end(), old[i], 0) == nil {
			repaired = append(repaired, old[i])
			continue
		}
		for len(repaired) > 1 && !isFree(repaired.end()) {
			repaired = repaired[:len(repaired)-1]
		}
		for i < len(old)-1 && !isFree(old[i]) {
			i++
		}
		if len(repaired) == 1 || i == len(old)-1 {
			return nil
		}
		detour := r.search(repaired.end(), old[i], padding)
		if detour == nil {
			return nil
		}
		// The detour is smoothed together with one point of the old route at each end.
		before := len(repaired) - 2
		smoothed := r.smooth(slices.Concat(path{repaired[before]}, detour, path{old[i+1]}))
		repaired = append(repaired[:before], smoothed[:len(smoothed)-1]...)
	}
	return repaired
}

// smooth rounds each corner as widely as the cards allow.
func (r router) smooth(corners path) path {
	const maxRadius = 80
	p := path{corners[0]}
	for i := 1; i < len(corners)-1; i++ {
		corner, next := corners[i], corners[i+1]
		room, piece := corner.distance(next), path{p.end(), corner}
		if i < len(corners)-2 {
			room /= 2
		}
		for radius := min(maxRadius, corner.distance(p.end()), room); radius > 1; radius /= 2 {
			if rounded := (path{p.end()}).roundCorner(corner, next, radius); r.cards.clear(rounded) {
				piece = rounded
				break
			}
		}
		p = append(p, piece[1:]...)
	}
	return append(p, corners.end())
}

// waypoint is a node of the A* search.
type waypoint struct {
	Point
	from             *waypoint
	length, estimate float64
}

func worseFirst(a, b *waypoint) int { return cmp.Compare(b.estimate, a.estimate) }

// search returns a short path whose corners are padding away from those of cards, or nil. It is A* on a lazy
// visibility graph: it adds only the corners of cards that block the line to the goal, or to such a corner.
func (r router) search(start, goal Point, padding float64) path {
	// Weighting the heuristic trades a slightly longer path for a far smaller search.
	const heuristicWeight, maxWaypoints = 1.5, 20000
	margin := padding / 2
	if r.cards.first(start, start, margin) != nil || r.cards.first(goal, goal, margin) != nil {
		return nil
	}
	// open is sorted with the best estimate last.
	open, done, seen := []*waypoint{{Point: start}}, map[Point]bool{}, map[*box]bool{}
	for len(open) > 0 && len(done) < maxWaypoints && !r.overBudget() && r.ctx.Err() == nil {
		w := open[len(open)-1]
		open = open[:len(open)-1]
		if w.Point == goal {
			return w.backtrack()
		}
		if done[w.Point] {
			continue
		}
		done[w.Point] = true
		clear(seen)
		for targets := []Point{goal}; len(targets) > 0; targets = targets[1:] {
			target := targets[0]
			if card := r.cards.first(w.Point, target, margin); card == nil && !done[target] {
				length := w.length + w.distance(target)
				next := &waypoint{target, w, length, length + heuristicWeight*target.distance(goal)}
				at, _ := slices.BinarySearchFunc(open, next, worseFirst)
				open = slices.Insert(open, at, next)
			} else if card != nil && !seen[card] {
				b := card.grown(padding, padding)
				seen[card] = true
				targets = append(targets, b.lo, b.hi, Point{b.lo.X, b.hi.Y}, Point{b.hi.X, b.lo.Y})
			}
		}
	}
	return nil
}

// backtrack returns the points from the start of the search to this one.
func (w *waypoint) backtrack() path {
	var detour path
	for ; w != nil; w = w.from {
		detour = append(detour, w.Point)
	}
	slices.Reverse(detour)
	return detour
}
