package explore

import (
	"context"
	"slices"
)

// The moves that shorten may spend.
const quickMoves, thoroughMoves = 2_000, 20_000

// shorten gives a play for the same query that is no longer. Where the states are few, it is the shortest.
func (w *worker) shorten(ctx context.Context, q query, t *trace, moves int) *trace {
	moves = int(int64(moves) * 8192 / (8192 + w.stateBytes))
	q.starts, q.within = []*trace{w.origin}, t.events
	if direct, _ := w.searchFor(ctx, q, moves+len(w.sites)/8); direct != nil {
		t = direct
	}
	t = w.removeLoops(ctx, q, t, 8*moves)
	q.cells, q.cost, q.within = w.read, nil, t.events
	if shortest, _ := w.searchFor(ctx, q, moves); shortest != nil {
		return shortest
	}
	return t
}

// removeLoops leaves out moves that come back to the same pause, where the play arrives without them.
func (w *worker) removeLoops(ctx context.Context, q query, t *trace, moves int) *trace {
	path, last := t.whole(), map[point]int{}
	pauses := make([]point, len(path))
	for i, step := range path {
		pauses[i], last[step.pause] = step.pause, i
	}
	kept, state := w.origin, w.origin.kept.Fork()
	arrives := func(rest []*trace) (arrived bool) {
		w.story.CopyFrom(state)
		for i := 0; i < len(rest) && !arrived && ctx.Err() == nil; i++ {
			played, taken := w.play(rest[i].move)
			moves--
			if !taken || len(played.rolls) != len(rest[i].rolls) {
				return false
			}
			arrived = q.arrived(w.player)
		}
		return arrived
	}
	for i := 0; i < len(path)-1 && ctx.Err() == nil; {
		furthest, next := last[pauses[i]], i+1+slices.Index(pauses[i+1:min(i+64, len(pauses))], pauses[i])
		switch affordable := moves > 0; {
		case affordable && furthest > i && arrives(path[furthest+1:]):
			i = furthest
		case affordable && next > i && next != furthest && arrives(path[next+1:]):
			i = next
		default:
			i++
			w.story.CopyFrom(state)
			played, _ := w.play(path[i].move)
			kept = kept.then(played)
			if q.arrived(w.player) {
				return kept
			}
			state.CopyFrom(w.story)
		}
	}
	return t
}
