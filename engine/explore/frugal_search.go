package explore

import (
	"context"
	"math"
	"slices"
)

// This file helps a directed search whose plays have spent or passed up what the goal needs.

// maxRestarts bounds the plays that one attempt starts afresh from.
const maxRestarts = 3

// searchFrugally searches again from plays with no needless moves: the one that came closest, one that gets near the
// point, and those that write what its rules read.
func (w *worker) searchFrugally(ctx context.Context, at point, q query) *trace {
	t := w.searchFromClosest(ctx, q)
	sources := w.search.seenNear(at, 1)
	for n := w.sites[at].conditions; n != nil; n = n.outer {
		for _, c := range w.appendReads(nil, n.rule) {
			for _, write := range w.cell[c].writers {
				if len(sources) < maxRestarts && w.isNoNumberVariable(c) {
					sources = append(sources, w.search.seenNear(write.at, 1)...)
				}
			}
		}
	}
	for i := 0; i < min(len(sources), maxRestarts) && t == nil; i++ {
		if !w.canRework(w.search.ways[sources[i]]) {
			continue
		}
		passes := query{arrived: func(p *player) bool { return slices.Contains(p.passed, sources[i]) }}
		q.starts = []*trace{w.withoutLoops(ctx, passes, w.search.ways[sources[i]])}
		if i == 0 {
			q.starts = moments(q.starts[0])
		}
		t, _ = w.searchFor(ctx, q, w.moves/2)
		if t == nil {
			t = w.searchFromClosest(ctx, q)
		}
	}
	return t
}

// searchFromClosest goes on from the play of least cost in the last search, for as long as that helps.
func (w *worker) searchFromClosest(ctx context.Context, q query) (t *trace) {
	least := math.Inf(1)
	for range maxRestarts {
		if t != nil || w.least >= least || !w.canRework(w.closest) {
			break
		}
		least = w.least
		pause := w.closest.pause
		asClose := query{arrived: func(p *player) bool {
			return p.at() == pause && q.cost(p, q.distanceMap.from(pause, p.story.Inspect().Callers())) <= least
		}}
		q.starts = moments(w.withoutLoops(ctx, asClose, w.closest))
		t, _ = w.searchFor(ctx, q, w.moves/4)
	}
	return t
}

// canRework reports whether the budget allows for playing a trace many times.
func (w *worker) canRework(t *trace) bool { return int(t.moves)*int(t.moves) <= 16*w.moves }

func (w *worker) withoutLoops(ctx context.Context, q query, t *trace) *trace {
	for moves := t.moves + 1; t.moves < moves; t = w.removeLoops(ctx, q, t, w.moves) {
		moves = t.moves
	}
	return t
}

// moments gives some of the beginnings of a play, the longest first.
func moments(t *trace) (starts []*trace) {
	path := t.whole()
	for i := len(path) - 1; i >= 0; i -= 1 + len(path)/64 {
		starts = append(starts, path[i])
	}
	return starts
}
