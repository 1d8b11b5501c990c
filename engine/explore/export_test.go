package explore

import (
	"context"
	"math/rand/v2"
)

// ProveOnly gives what some models of random cells prove, each with what the earlier ones found dead.
// A search would hide a false proof of any line that its walkers get to first.
func (e *Explorer) ProveOnly(r *rand.Rand) *Result {
	s := e.newSearch(Options{}, nowhere)
	for range 8 {
		on := abstraction{dead: s.dead, precision: r.IntN(3), keptCalls: r.IntN(3)}
		if r.IntN(2) == 0 {
			on.goal = point(r.IntN(len(e.sites)))
		}
		for _, c := range e.read {
			if r.IntN(3) == 0 {
				e.track(&on, c)
			}
		}
		m, finished := e.build(context.Background(), on, 1<<20, e.origin.kept)
		for i := 0; finished && i < len(s.dead); i++ {
			s.dead[i] |= ^m.reached[i]
		}
		s.propagateDead()
	}
	return s.result(Undecided)
}
