package unlock

import "slices"

// propagator finds the moment at which each node's rule is met as keys arrive. Each
// gate counts down what it still needs, so all the grants together cost one pass over the rules.
type propagator[K comparable] struct {
	*circuit[K]
	met     func(node int)
	needed  []int32 // by gate
	awaited []bool  // by leaf
	granted []bool  // by key
}

// mode says which parts of a rule have to be met.
type mode bool

const (
	requiredOnly mode = false
	withChoices  mode = true
)

// newPropagator calls met for each node that needs nothing, and later for each one
// that a grant completes. A key that is not awaited counts as held.
func (c *circuit[K]) newPropagator(how mode, awaits func(*leaf[K]) bool, met func(node int)) *propagator[K] {
	s := &propagator[K]{
		circuit: c, met: func(int) {},
		needed: make([]int32, len(c.gates)), awaited: make([]bool, len(c.leaves)),
		granted: make([]bool, len(c.granters)),
	}
	for i, g := range c.gates {
		if how == withChoices || !g.choice {
			s.needed[i] = g.need
		}
		if s.needed[i] == 0 {
			s.countDown(g.parent)
		}
	}
	for i := range c.leaves {
		s.awaited[i] = awaits(&c.leaves[i])
		if !s.awaited[i] {
			s.countDown(c.leaves[i].gate)
		}
	}
	s.met = met
	for node := range c.nodes {
		if s.needed[node] == 0 {
			met(node)
		}
	}
	return s
}

// take grants the keys of a node.
func (s *propagator[K]) take(node int) {
	for _, key := range s.grants[node] {
		for i := s.firstLeaf[key]; i != none && !s.granted[key]; i = s.leaves[i].next {
			if s.awaited[i] {
				s.countDown(s.leaves[i].gate)
			}
		}
		s.granted[key] = true
	}
}

func (s *propagator[K]) countDown(at int32) {
	for s.needed[at]--; s.needed[at] == 0; s.needed[at]-- {
		if s.gates[at].parent == none {
			s.met(int(at))
			return
		}
		at = s.gates[at].parent
	}
}

// rounds returns the round in which each node's required keys are all there, or NoRank.
func (c *circuit[K]) rounds(awaits func(*leaf[K]) bool) []int {
	rounds := slices.Repeat([]int{NoRank}, len(c.nodes))
	queue := make([]int, 0, len(c.nodes))
	round := 0
	s := c.newPropagator(requiredOnly, awaits, func(node int) {
		rounds[node] = round
		queue = append(queue, node)
	})
	for next := 0; next < len(queue); next++ {
		round = rounds[queue[next]] + 1
		s.take(queue[next])
	}
	return rounds
}
