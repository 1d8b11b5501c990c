package unlock

import "github.com/plotloom/plotloom/engine/rule"

// supply finds the moment at which each node's rule is met as keys arrive. Each
// part of a rule counts down what it still needs, so all the grants together
// cost one pass over the rules. A Not counts as met, since no grant helps it.
type supply[K comparable] struct {
	graph   *Graph[K]
	reading reading
	awaits  func(node int, key K) bool
	met     func(node int)
	gates   []gate
	waiting [][]int // the gates that each granted key counts towards
}

// reading says which parts of a rule have to be met.
type reading bool

const (
	requiredOnly reading = false
	withChoices  reading = true
)

// gate is a part of a rule or, with no parent, the whole rule of a node.
type gate struct {
	need, parent, node int
}

const noParent = -1

// newSupply calls met for each node that needs nothing, and later for each one
// that a grant completes. Keys that a node does not await count as held.
func newSupply[K comparable](g *Graph[K], r reading, awaits func(node int, key K) bool, met func(node int)) *supply[K] {
	s := &supply[K]{
		graph: g, reading: r, awaits: awaits, met: met,
		gates:   make([]gate, 0, 2*len(g.nodes)),
		waiting: make([][]int, len(g.granters)),
	}
	for i := range g.nodes {
		s.gates = append(s.gates, gate{need: 1, parent: noParent, node: i})
		s.connect(&g.nodes[i].Requires, len(s.gates)-1)
	}
	return s
}

func (s *supply[K]) connect(r *rule.Rule[K], parent int) {
	node := s.gates[parent].node
	need := min(r.Threshold(), len(r.Parts))
	switch {
	case r.Kind == rule.KindHas && s.awaits(node, r.Key):
		if key, granted := s.graph.numbers[r.Key]; granted {
			s.waiting[key] = append(s.waiting[key], parent)
		}
	case need <= 0, r.Kind == rule.KindNot, r.Kind != rule.KindAll && s.reading == requiredOnly:
		s.countDown(parent)
	default:
		s.gates = append(s.gates, gate{need, parent, node})
		self := len(s.gates) - 1
		for i := range r.Parts {
			s.connect(&r.Parts[i], self)
		}
	}
}

// take grants the keys of a node.
func (s *supply[K]) take(node int) {
	for _, key := range s.graph.grants[node] {
		for _, at := range s.waiting[key] {
			s.countDown(at)
		}
		s.waiting[key] = nil
	}
}

func (s *supply[K]) countDown(at int) {
	for {
		g := &s.gates[at]
		if g.need--; g.need != 0 {
			return
		}
		if g.parent == noParent {
			s.met(g.node)
			return
		}
		at = g.parent
	}
}
