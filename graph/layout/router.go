package layout

import (
	"container/heap"
	"context"
	"math"
	"slices"
)

// router draws single edges among cards that may be anywhere.
type router struct {
	ctx   context.Context
	cards *obstacles
}

// stub is how far an edge runs level from its port, and into its end.
const stub = 22

// isSpent reports whether the router has had its two seconds or so, which takes thousands of pins.
func (r router) isSpent() bool {
	const mostTests = 50_000_000
	return r.cards.tests > mostTests
}

// route returns the first of these that is clear: the old route with its ends moved, a plain curve, and a
// way round the cards. The edge's index keeps edges that go round the same card apart.
func (r router) route(start, end Point, old path, index int) path {
	const lanes, nearest, apart = 4, 9, 3
	berth := nearest + apart*float64(index%lanes)
	plain := path{start}.swerve(end, stepsFor(end.Y-start.Y))
	if r.isSpent() {
		return plain
	}
	if mended := r.mend(stretch(old, start, end), berth); mended != nil {
		return mended
	}
	if end.X-start.X >= stub && r.cards.clear(plain, 0) {
		return plain
	}
	for _, squeeze := range []float64{1, 0.3, 0.01} {
		reach := Point{stub * squeeze, 0}
		if way := r.search(start.add(reach), end.sub(reach), berth*squeeze); way != nil {
			return r.smooth(slices.Concat(path{start}, way, path{end}))
		}
	}
	// Cards that are pinned on top of each other may leave no way.
	return plain
}

// stretch returns a route whose ends have been eased to new places, or nil if those are far away.
// A route whose ends have moved together goes with them.
func stretch(old path, start, end Point) path {
	const farthest, easing, together = 72, 120, 0.1
	if old == nil {
		return nil
	}
	first, last := start.sub(old[0]), end.sub(old.end())
	if first.distance(last) < together {
		old = old.moved(first)
		first, last = Point{}, last.sub(first)
	}
	if max(math.Abs(first.X), math.Abs(last.X)) > stub || max(math.Abs(first.Y), math.Abs(last.Y)) > farthest {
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

// mend leads a route round the cards that are in its way and keeps the rest of it. It returns nil if it cannot.
func (r router) mend(old path, berth float64) path {
	if old == nil {
		return nil
	}
	isFree := func(p Point) bool { return r.cards.first(p, p, berth) == nil }
	mended := path{old[0]}
	for i := 1; i < len(old); i++ {
		if r.cards.first(mended.end(), old[i], 0) == nil {
			mended = append(mended, old[i])
			continue
		}
		for len(mended) > 1 && !isFree(mended.end()) {
			mended = mended[:len(mended)-1]
		}
		for i < len(old)-1 && !isFree(old[i]) {
			i++
		}
		if len(mended) == 1 || i == len(old)-1 {
			return nil
		}
		way := r.search(mended.end(), old[i], berth)
		if way == nil {
			return nil
		}
		mended = append(mended[:len(mended)-2], r.smooth(slices.Concat(mended[len(mended)-2:len(mended)-1], way, old[i+1:i+2]))...)
		mended = mended[:len(mended)-1]
	}
	return mended
}

// smooth rounds each corner as widely as the cards allow.
func (r router) smooth(corners path) path {
	const widest = 80
	p := path{corners[0]}
	for i := 1; i < len(corners)-1; i++ {
		corner, next := corners[i], corners[i+1]
		room, piece := corner.distance(next), path{p.end(), corner}
		if i < len(corners)-2 {
			room /= 2
		}
		for radius := min(widest, corner.distance(p.end()), room); radius > 1; radius /= 2 {
			if rounded := (path{p.end()}).bend(corner, next, radius); r.cards.clear(rounded, 0) {
				piece = rounded
				break
			}
		}
		p = append(p, piece[1:]...)
	}
	return append(p, corners.end())
}

// waypoint is a point that the search has reached, by way of another.
type waypoint struct {
	Point
	from             *waypoint
	length, estimate float64
}

type frontier []*waypoint

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].estimate < f[j].estimate }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(w any)        { *f = append(*f, w.(*waypoint)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// search finds a short way that turns a berth away from the corners of cards, or nil. It is A* that looks
// only at the corners of cards which block its view of the goal, or of such a corner.
func (r router) search(start, goal Point, berth float64) path {
	// Haste trades a slightly longer way for a far smaller search.
	const haste, mostWaypoints = 1.5, 20000
	margin := berth / 2
	if r.cards.first(start, start, margin) != nil || r.cards.first(goal, goal, margin) != nil {
		return nil
	}
	open, done, seen := &frontier{{Point: start}}, map[Point]bool{}, map[*box]bool{}
	for open.Len() > 0 && len(done) < mostWaypoints && !r.isSpent() && r.ctx.Err() == nil {
		w := heap.Pop(open).(*waypoint)
		if w.Point == goal {
			return w.trail()
		}
		if done[w.Point] {
			continue
		}
		done[w.Point] = true
		clear(seen)
		for aims := []Point{goal}; len(aims) > 0; aims = aims[1:] {
			aim := aims[0]
			if card := r.cards.first(w.Point, aim, margin); card == nil && !done[aim] {
				length := w.length + w.distance(aim)
				heap.Push(open, &waypoint{aim, w, length, length + haste*aim.distance(goal)})
			} else if card != nil && !seen[card] {
				b := card.grown(berth, berth)
				seen[card], aims = true, append(aims, b.lo, b.hi, Point{b.lo.X, b.hi.Y}, Point{b.hi.X, b.lo.Y})
			}
		}
	}
	return nil
}

// trail returns the points from the start of the search to this one.
func (w *waypoint) trail() path {
	var way path
	for ; w != nil; w = w.from {
		way = append(way, w.Point)
	}
	slices.Reverse(way)
	return way
}
