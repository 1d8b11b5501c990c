package balance

import (
	"math/rand/v2"
	"slices"
)

// exploreOnce prunes a dominated plan: another has left the same to do, and spent no more of anything.
func (s *search) exploreOnce() {
	remainder, isWhole := s.remainder()
	if !isWhole {
		s.explore()
		return
	}
	spent := make([]float64, len(s.scaled))
	for i, p := range s.scaled {
		spent[i] = weigh(p.cost, s.chosen)
	}
	s.work += len(s.explored[remainder])
	if slices.ContainsFunc(s.explored[remainder], func(earlier []float64) bool { return noneAbove(earlier, spent) }) {
		return
	}
	s.explore()
	others := slices.DeleteFunc(s.explored[remainder], func(earlier []float64) bool {
		return noneAbove(spent, earlier)
	})
	s.explored[remainder] = append(others, spent)
}

func noneAbove(totals, limits []float64) bool {
	return slices.EqualFunc(totals, limits, func(total, limit float64) bool { return total <= limit })
}

// remainder hashes the open choices, and the vertices of the plan that they can build on.
// That is all that is left to do, unless they lead to a loop or an ordering constraint, where order counts too.
func (s *search) remainder() (hash uint64, isWhole bool) {
	s.seen.clear()
	s.rest = append(s.rest[:0], s.openChoices()...)
	for _, v := range s.rest {
		s.seen.add(v)
	}
	for i := 0; i < len(s.rest); i++ {
		id, isOpen := s.rest[i], i < len(s.open)
		v := &s.vertices[id]
		s.work += 2
		if v.looped || v.delayed != none {
			return 0, false
		}
		if s.vertex[id] == in {
			hash += rand.NewPCG(uint64(id), uint64(s.lacks[id])).Uint64()
		}
		for _, part := range v.parts {
			if (isOpen || s.vertex[id] != in) && s.seen.add(part) {
				s.rest = append(s.rest, part)
			}
		}
	}
	return hash, true
}
