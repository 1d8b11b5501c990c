package timeline

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// The limits of a search, in steps run. The first takes a few seconds.
const (
	shrinkBudget = 30_000_000
	stallBudget  = 6_000_000 // with nothing shorter found
)

// Shrink gives the shortest journal that it can find, among the timeline's own events, that replays to
// a goal. No choice or answer ever goes to another step than it did. The result is the same each time,
// unless ctx ends: Shrink then returns at once, with the best so far if that is short, and else with nil.
// It is also nil if no moment of the timeline meets the goal.
//
// The journal is recorded afresh, with the same seed and note, so it warns only of an earlier abort or
// an unknown key that it cannot do without. It has a checkpoint unless it is to diverge.
//
// progress, if set, gets the number of events in each shorter journal. Shrink reads only the timeline's
// history, so it may run on another goroutine while the timeline is read, but not while it is played on.
func Shrink(ctx context.Context, t *Timeline, goal Goal, progress func(shortest int)) *session.Journal {
	if goal.met == nil {
		return nil
	}
	moves, aborts := t.moves()
	start := &runState{Story: t.keyframes[0].story, traces: make([]trace, len(goal.causes.list))}
	s := &shrinker{runner: runner{goal: goal, start: start, aborts: aborts, ctx: ctx}, progress: progress}
	if !s.try(s.start, 0, moves) {
		s.midTurn = true
		if !s.try(s.start, 0, moves) {
			return nil
		}
	}
	passes := []func(){
		func() { s.eraseLoops(s.pauses(false)) }, func() { s.eraseLoops(s.pauses(true)) },
		s.dropKinds, s.dropChunks, s.dropLoops,
	}
	for before := -1; before != len(s.best); {
		before = len(s.best)
		for _, pass := range passes {
			if s.searching() {
				pass()
			}
		}
	}
	journal := s.record(s.best)
	if journal != nil {
		journal.Note = t.journal.Note
	}
	return journal
}

// shrinker is a search. Each of its passes tries to leave out some of the best moves.
type shrinker struct {
	runner

	// best all fit, and meet the goal at the last of them and not before.
	best     []move
	foundAt  int // the work done by then
	progress func(int)
}

func (s *shrinker) searching() bool {
	return s.work < shrinkBudget && s.work-s.foundAt < stallBudget && !s.cancelled()
}

// try keeps the first of the best moves, which lead to a story, and goes on from there with fewer than the rest.
func (s *shrinker) try(from *runState, kept int, rest []move) bool {
	made, met := s.reach(from, rest)
	if !met {
		return false
	}
	s.best = append(s.best[:kept], made...)
	s.foundAt = s.work
	if s.progress != nil {
		s.progress(len(s.best) + len(s.goal.ending))
	}
	return true
}

// pause tells apart the places where a play may stand.
type pause struct {
	kind story.OutputKind
	step *content.Step
	// state is a hash of the variables, keys and nodes, or 0 where they do not count.
	state uint64
}

func pauseOf(at *story.Story, state uint64) pause {
	current, _ := at.Current()
	return pause{current.Kind, current.Step, state}
}

// pauses gives where each of the best moves is made.
func (s *shrinker) pauses(withState bool) []pause {
	type holding struct {
		op    expr.Op
		name  string
		value expr.Value
	}
	at, pauses, seed, state := s.fork(s.start), make([]pause, len(s.best)), maphash.MakeSeed(), uint64(0)
	if withState {
		addToTrace := at.Observer.Wrote
		at.Observer.Wrote = func(w story.Write) {
			addToTrace(w)
			state ^= maphash.Comparable(seed, holding{w.Op, w.Name, w.Before}) ^ maphash.Comparable(seed,
				holding{w.Op, w.Name, w.After})
		}
	}
	for i, m := range s.best {
		pauses[i] = pauseOf(at.Story, state)
		s.play(at, m)
	}
	return pauses
}

// eraseLoops leaves out, all at once, whatever comes between two visits to a pause.
func (s *shrinker) eraseLoops(pauses []pause) {
	last := map[pause]int{}
	for i, p := range pauses {
		last[p] = i
	}
	var direct []move
	for i := 0; i < len(pauses); i++ {
		i = last[pauses[i]]
		direct = append(direct, s.best[i])
	}
	if len(direct) < len(s.best) {
		s.try(s.start, 0, direct)
	}
}

// dropKinds leaves out every pick of one option, or every like input, the commonest first.
// That is what helps where thousands of moves are needed, and thousands between them are not.
func (s *shrinker) dropKinds() {
	const maxKinds = 32
	type kind struct {
		step *content.Step
		verb session.EventType
		name string
	}
	kindOf := func(m move) kind { return kind{m.step, m.event.Type, m.event.Name + m.event.Key + m.event.Node} }
	counts, kinds := map[kind]int{}, []kind{}
	for _, m := range s.best {
		counts[kindOf(m)]++
		if counts[kindOf(m)] == 2 {
			kinds = append(kinds, kindOf(m))
		}
	}
	slices.SortStableFunc(kinds, func(a, b kind) int { return counts[b] - counts[a] })
	for _, k := range kinds[:min(len(kinds), maxKinds)] {
		// A rare kind is not worth a whole run, and the other passes will find it.
		if !s.searching() || counts[k]*maxKinds < len(s.best) {
			return
		}
		if rest := slices.DeleteFunc(slices.Clone(s.best),
			func(m move) bool { return kindOf(m) == k }); len(rest) < len(s.best) {
			s.try(s.start, 0, rest)
		}
	}
}

// dropChunks is delta debugging: it leaves out each half, then each quarter, and so on down to single moves.
func (s *shrinker) dropChunks() {
	for size := len(s.best) / 2; size > 0 && s.searching(); size = min(size, len(s.best)) / 2 {
		at := s.fork(s.start)
		for i := 0; i+size < len(s.best) && s.searching(); {
			if s.try(at, i, s.best[i+size:]) {
				continue
			}
			for end := i + size; i < end; i++ {
				s.play(at, s.best[i])
			}
		}
	}
}

// dropLoops leaves out one loop at a time, the longest first, which finds those that chunks cut across.
func (s *shrinker) dropLoops() {
	at, pauses := s.fork(s.start), s.pauses(false)
	for i := 0; i < len(s.best) && s.searching(); i++ {
		for end := len(s.best) - 1; end > i+1 && s.searching(); end-- {
			s.work++
			if pauses[end] == pauses[i] && s.try(at, i, s.best[end:]) {
				pauses, end = s.pauses(false), len(s.best)
			}
		}
		if i < len(s.best) {
			s.play(at, s.best[i])
		}
	}
}
