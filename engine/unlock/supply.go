package unlock

import "slices"

// supply finds the moment at which each node's rule is met as keys arrive. Each
// gate counts down what it still needs, so all the grants together cost one pass over the rules.
type supply[K comparable] struct {
	*circuit[K]
	met     func(node int)
	lacks   []int32 // by gate
	awaited []bool  // by read
	granted []bool  // by key
}

// reading says which parts of a rule have to be met.
type reading bool

const (
	requiredOnly reading = false
	withChoices  reading = true
)

// newSupply calls met for each node that needs nothing, and later for each one
// that a grant completes. A key that is not awaited counts as held.
func (c *circuit[K]) newSupply(how reading, awaits func(*read[K]) bool, met func(node int)) *supply[K] {
	s := &supply[K]{
		circuit: c, met: func(int) {},
		lacks: make([]int32, len(c.gates)), awaited: make([]bool, len(c.reads)), granted: make([]bool, len(c.granters)),
	}
	for i, g := range c.gates {
		if how == withChoices || !g.choice {
			s.lacks[i] = g.need
		}
		if s.lacks[i] == 0 {
			s.countDown(g.parent)
		}
	}
	for i := range c.reads {
		if s.awaited[i] = awaits(&c.reads[i]); !s.awaited[i] {
			s.countDown(c.reads[i].gate)
		}
	}
	s.met = met
	for node := range c.nodes {
		if s.lacks[node] == 0 {
			met(node)
		}
	}
	return s
}

// take grants the keys of a node.
func (s *supply[K]) take(node int) {
	for _, key := range s.grants[node] {
		for i := s.firstRead[key]; i != none && !s.granted[key]; i = s.reads[i].next {
			if s.awaited[i] {
				s.countDown(s.reads[i].gate)
			}
		}
		s.granted[key] = true
	}
}

func (s *supply[K]) countDown(at int32) {
	for s.lacks[at]--; s.lacks[at] == 0; s.lacks[at]-- {
		if s.gates[at].parent == none {
			s.met(int(at))
			return
		}
		at = s.gates[at].parent
	}
}

// rounds returns the round in which each node's required keys are all there, or NoRank.
func (c *circuit[K]) rounds(awaits func(*read[K]) bool) []int {
	rounds := slices.Repeat([]int{NoRank}, len(c.nodes))
	queue := make([]int, 0, len(c.nodes))
	round := 0
	s := c.newSupply(requiredOnly, awaits, func(node int) {
		rounds[node] = round
		queue = append(queue, node)
	})
	for next := 0; next < len(queue); next++ {
		round = rounds[queue[next]] + 1
		s.take(queue[next])
	}
	return rounds
}
