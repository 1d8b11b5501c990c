package balance

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// answer is what is known so far of one node.
type answer struct {
	route   []int32 // nil if none is known
	best    bool    // no route is better
	needs   []int32
	doubted []int32 // nodes of the route that an exclusion may make needs as well
	refused bool    // the nodes' own rules refuse the route
}

func (a *answer) isSettled() bool { return a.best && len(a.doubted) == 0 }

// search is a branch and bound over the choices in the rules. It serves one goroutine, for one node after another.
type search struct {
	bounder
	sequencer sequencer
	referee   referee

	ctx      context.Context
	target   int32
	limit    int
	anyRoute bool // stop at the first
	gaveUp   bool
	route    []int32
	toBeat   score
	clashes  map[int32]int // how often each choice has led straight to a contradiction
	open     []int32
	explored map[uint64][][]float64 // for each remainder, the totals that were spent on the ways to it
	rest     []int32
}

func newSearch(ctx context.Context, m *Model) *search {
	size, p := len(m.vertices), newPlan(m)
	return &search{
		ctx: ctx, clashes: map[int32]int{}, explored: map[uint64][][]float64{},
		bounder: bounder{
			plan: p, guess: make([]float64, size), residual: make([]float64, size), metAt: make([]int, size),
			charged: make([]float64, size), sharers: make([]int32, size), guessed: newMarks(size), zone: newMarks(size),
		},
		sequencer: sequencer{place: make([]int32, size), surplus: make([]int32, size), required: newMarks(size)},
		referee:   newReferee(m, &p.meter),
	}
}

// improve works on a node for about so many steps. With none, it makes each choice by a guess.
func (s *search) improve(target int32, a answer, steps int) answer {
	s.target, s.limit, s.meter = target, steps, meter{ceiling: 2*steps + mostOverrun, ctx: s.ctx}
	if improved := s.workOn(a, steps); !s.exhausted() {
		return improved
	}
	return a
}

func (s *search) workOn(a answer, steps int) answer {
	defer s.undo(0)
	if !s.begin() {
		return answer{best: true}
	}
	if !a.best {
		if s.run(a.route, false); !slices.Equal(s.route, a.route) {
			if a.route == nil {
				a.needs, a.doubted = s.surelyNeeded(s.route)
			}
			a.route, a.refused, a.doubted = s.route, !s.referee.allows(s.route), s.alsoOn(s.route, a.doubted)
		}
		a.best = !s.gaveUp
	}
	if steps > 0 {
		s.limit = s.work + steps
		s.settleNeeds(&a)
	}
	return a
}

// begin includes the target and what it is known to need.
func (s *search) begin() bool {
	if !s.include(s.target) || slices.ContainsFunc(s.needs[s.target], func(v int32) bool { return !s.include(v) }) {
		return false
	}
	s.survey()
	return true
}

func (s *search) run(known []int32, anyRoute bool) {
	s.route, s.toBeat, s.anyRoute, s.gaveUp = known, noRoute, anyRoute, false
	clear(s.clashes)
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
		if s.gaveUp = s.work >= s.limit || s.ctx.Err() != nil; s.gaveUp || !s.narrow() {
			return
		}
		if len(s.openChoices()) == 0 {
			continue
		}
		choice := slices.MaxFunc(s.open, func(a, b int32) int {
			return cmp.Or(s.clashes[a]-s.clashes[b], cmp.Compare(s.charged[a], s.charged[b]))
		})
		e, mark := s.likeliest(choice), len(s.trail)
		if s.use(e) {
			s.exploreOnce()
		} else {
			s.clashes[choice]++
		}
		if s.undo(mark); s.gaveUp || !s.refuse(e) {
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

// narrow bounds the plan by each measure, and rules out what is too dear. It reports whether the plan may still win.
func (s *search) narrow() bool {
	var least score
	for i, by := range s.measures {
		with := func(total float64) score {
			if i == len(s.measures)-1 {
				return score{max(least.first, by.first(total)), total}
			}
			return score{first: max(least.first, by.first(total))}
		}
		total := s.floor(by.weight, s.openChoices())
		if least = with(total); math.IsInf(total, 1) || !least.beats(s.toBeat) {
			return false
		}
		if s.finishGreedily(); !least.beats(s.toBeat) {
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

// finishGreedily offers the route that comes of making each choice the likeliest way.
func (s *search) finishGreedily() {
	defer s.undo(len(s.trail))
	for i := 0; i < len(s.chosen); i++ {
		for v := s.chosen[i]; s.lacks[v] > 0; {
			if e, mark := s.likeliest(v), len(s.trail); !s.use(e) {
				if s.undo(mark); s.exhausted() || !s.ban(e) {
					return
				}
			}
		}
	}
	s.record()
}

// likeliest picks an undecided edge of a choice: to the part that the bound met first, or else to the one guessed cheapest.
func (s *search) likeliest(choice int32) int32 {
	best, bestScore := int32(none), noRoute
	for e, part := range s.vertices[choice].edges() {
		if s.edge[e] != undecided {
			continue
		}
		promise := score{math.MaxFloat64, s.guessAt(part)}
		if s.metAt[part] > 0 {
			promise.first = float64(s.metAt[part])
		}
		if promise.beats(bestScore) {
			best, bestScore = e, promise
		}
	}
	s.work += len(s.vertices[choice].parts)
	return best
}

func (s *search) record() {
	route := s.sequencer.sequence(s.plan, s.target)
	s.work += len(route) * len(s.purses) / 2
	if found := s.score(route); found.beats(s.toBeat) {
		s.route, s.toBeat = slices.Clone(route), found
	}
}
