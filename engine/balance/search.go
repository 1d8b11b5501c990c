package balance

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// nodeResult is what is known so far of one node.
type nodeResult struct {
	route       []int32 // nil if none is known
	best        bool    // no route is better
	needs       []int32
	unconfirmed []int32 // nodes of the route that an exclusion may make needs as well
	atLeast     float64 // no route ends before this turn
	isClose     bool    // its turn is within a few percent of that
	localBest   score   // at which the local search last came to an end
	// outline is what the graph says, in a tree whose graph does not tell all.
	outline *nodeResult
}

func (a *nodeResult) isSettled() bool { return a.best && len(a.unconfirmed) == 0 }

// search is a branch and bound over the choices in the rules. It serves one goroutine, for one node after another.
type search struct {
	lowerBounder
	sequencer sequencer

	ctx       context.Context
	target    int32
	limit     int
	anyRoute  bool // stop at the first
	gaveUp    bool
	route     []int32
	toBeat    score
	conflicts map[int32]int // how often each choice has led straight to a contradiction
	open      []int32
	explored  map[uint64][][]float64 // for each remainder, the totals that were spent on the ways to it
	rest      []int32
}

func newSearch(ctx context.Context, m *Model) *search {
	size, p := len(m.vertices), newPlan(m)
	return &search{
		ctx: ctx, conflicts: map[int32]int{}, explored: map[uint64][][]float64{},
		lowerBounder: lowerBounder{
			plan: p, guess: make([]float64, size), residual: make([]float64, size), metAt: make([]int, size),
			charged: make([]float64, size), sharers: make([]int32, size), guessed: newVertexSet(size),
			zone: newVertexSet(size),
		},
		sequencer: sequencer{place: make([]int32, size), surplus: make([]int32, size), required: newVertexSet(size)},
	}
}

// improve works on a node for about so many steps. With none, it makes each choice by a guess.
// It also gives the steps that it took.
func (s *search) improve(target int32, a nodeResult, steps int) (nodeResult, int) {
	s.target, s.limit, s.stepCounter = target, steps, stepCounter{ceiling: 2*steps + maxOverrun, ctx: s.ctx}
	if improved := s.workOn(a, steps); !s.exhausted() {
		return improved, s.work
	}
	return a, s.work
}

func (s *search) workOn(a nodeResult, steps int) nodeResult {
	defer s.undo(0)
	if !s.begin() {
		return nodeResult{best: true}
	}
	if !a.best {
		s.run(a.route, false)
		if !slices.Equal(s.route, a.route) {
			if a.route == nil {
				a.needs, a.unconfirmed = s.surelyNeeded(s.route)
			}
			a.route, a.unconfirmed = s.route, s.alsoOn(s.route, a.unconfirmed)
		}
		a.best = !s.gaveUp
		if !a.best {
			a.atLeast = max(a.atLeast, s.earliestTurn(steps > 0))
		}
	}
	if steps > 0 {
		s.limit = s.work + steps
		s.settleNeeds(&a)
	}
	return a
}

// earliestTurn bounds the turn of any route by what the plan begins with and, if asked, by its choices.
func (s *search) earliestTurn(withChoices bool) (turn float64) {
	for _, p := range s.scaled {
		total := weigh(p.cost, s.chosen)
		if withChoices {
			total = s.lowerBound(p.cost, s.openChoices())
		}
		turn = max(turn, p.turn(total))
	}
	return turn
}

// begin includes the target and what it is known to need.
func (s *search) begin() bool {
	if !s.include(s.target) || slices.ContainsFunc(s.needs[s.target], func(v int32) bool { return !s.include(v) }) {
		return false
	}
	s.findCone()
	return true
}

func (s *search) run(known []int32, anyRoute bool) {
	s.route, s.toBeat, s.anyRoute, s.gaveUp = known, noRoute, anyRoute, false
	clear(s.conflicts)
	clear(s.explored)
	switch {
	case known != nil:
		s.toBeat = s.score(known)
	case len(s.cone) > 0:
		s.guessRoute()
	}
	s.explore()
}

func (s *search) guessRoute() {
	for _, v := range s.cone {
		s.metAt[v] = 0
	}
	s.finishGreedily()
}

// explore tries every way to finish the plan that might beat the best so far.
func (s *search) explore() {
	defer s.undo(len(s.trail))
	for !s.anyRoute || s.route == nil {
		if len(s.openChoices()) == 0 {
			s.record()
			return
		}
		s.gaveUp = s.work >= s.limit || s.ctx.Err() != nil
		if s.gaveUp || !s.narrow() {
			return
		}
		if len(s.openChoices()) == 0 {
			continue
		}
		choice := slices.MaxFunc(s.open, func(a, b int32) int {
			return cmp.Or(s.conflicts[a]-s.conflicts[b], cmp.Compare(s.charged[a], s.charged[b]))
		})
		e, mark := s.mostPromising(choice), len(s.trail)
		if s.use(e) {
			s.exploreOnce()
		} else {
			s.conflicts[choice]++
		}
		s.undo(mark)
		if s.gaveUp || !s.refuse(e) {
			return
		}
	}
}

// openChoices lists the open vertices, the deepest in the route first.
func (s *search) openChoices() []int32 {
	s.open = s.open[:0]
	for _, v := range s.chosen {
		if s.lacks[v] > 0 {
			s.open = append(s.open, v)
		}
	}
	s.work += len(s.chosen) / 2
	slices.SortFunc(s.open, func(a, b int32) int { return int(s.vertices[a].rank - s.vertices[b].rank) })
	return s.open
}

// narrow bounds the plan by each objective, and rules out the nodes that cost too much. It reports whether the plan
// may still beat the best route.
func (s *search) narrow() bool {
	var least score
	for i, by := range s.objectives {
		with := func(total float64) score {
			if i == len(s.objectives)-1 {
				return score{max(least.first, by.first(total)), total}
			}
			return score{first: max(least.first, by.first(total))}
		}
		total := s.lowerBound(by.weight, s.openChoices())
		least = with(total)
		if math.IsInf(total, 1) || !least.beats(s.toBeat) {
			return false
		}
		s.finishGreedily()
		if !least.beats(s.toBeat) {
			return false
		}
		for _, v := range s.cone {
			if s.residual[v] > 0 && s.vertex[v] != out && !with(total+s.residual[v]).beats(s.toBeat) && !s.exclude(v) {
				return false
			}
		}
	}
	return true
}

// finishGreedily offers the route that comes of making each choice the most promising way.
func (s *search) finishGreedily() {
	defer s.undo(len(s.trail))
	for i := 0; i < len(s.chosen); i++ {
		for v := s.chosen[i]; s.lacks[v] > 0; {
			if e, mark := s.mostPromising(v), len(s.trail); !s.use(e) {
				s.undo(mark)
				if s.exhausted() || !s.ban(e) {
					return
				}
			}
		}
	}
	s.record()
}

// mostPromising picks an undecided edge of a choice:
// to the part that the bound met first, or else to the one guessed cheapest.
func (s *search) mostPromising(choice int32) int32 {
	best, bestScore := int32(none), noRoute
	for e, part := range s.vertices[choice].edges() {
		if s.edge[e] != undecided {
			continue
		}
		estimate := score{math.MaxFloat64, s.guessAt(part)}
		if s.metAt[part] > 0 {
			estimate.first = float64(s.metAt[part])
		}
		if estimate.beats(bestScore) {
			best, bestScore = e, estimate
		}
	}
	s.work += len(s.vertices[choice].parts)
	return best
}

func (s *search) record() {
	route := s.sequencer.sequence(s.plan, s.target)
	s.work += len(route) * len(s.scaled) / 2
	if found := s.score(route); found.beats(s.toBeat) {
		s.route, s.toBeat = slices.Clone(route), found
	}
}
