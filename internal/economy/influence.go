package economy

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/interval"
)

// Influence says which takes can move a term. A node that can move it either way is in both lists.
type Influence struct {
	Raise, Lower []int // nodes; to raise a rule is to help it hold
	// FallsWithAmounts says that more of a resource in hand can lower it, as in gold < 10.
	FallsWithAmounts bool
}

// Influences say how the nodes of a tree bear on one another. Do not change them.
type Influences struct {
	Rules, Prices []Influence // by node
	Incomes       []Influence // by resource
	// Readers lists, for each node, those for which a take of it may change [State.Allows] or a price.
	Readers [][]int
	// Most is the highest rank of each node, for [State.Range].
	Most []int32
}

// Influences are worked out when they are first asked for.
func (e *Economy) Influences() *Influences { return e.influences() }

func (e *Economy) findInfluences() *Influences {
	in := &Influences{Readers: make([][]int, len(e.nodes))}
	for _, node := range e.Tree.Nodes {
		in.Most = append(in.Most, int32(node.Ranks))
	}
	s := e.Start()
	for i, n := range e.nodes {
		var formulas []*Term
		for _, cost := range e.costs[i] {
			if cost.Formula != nil {
				formulas = append(formulas, cost.Formula)
			}
		}
		rule, price := s.Influence(in.Most, n.rule), s.Influence(in.Most, formulas...)
		in.Rules, in.Prices = append(in.Rules, rule), append(in.Prices, price)
		for _, read := range sortedSet(slices.Concat(rule.Raise, rule.Lower, price.Raise, price.Lower)) {
			in.Readers[read] = append(in.Readers[read], i)
		}
	}
	for _, income := range e.incomes {
		in.Incomes = append(in.Incomes, s.Influence(in.Most, income))
	}
	return in
}

func sortedSet(nodes []int) []int {
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// direction is the ways in which a part's rise can move the whole.
type direction uint8

const (
	up direction = 1 << iota
	down
	bothWays = up | down
)

func (d direction) reversed() direction { return d>>1 | d&up<<1 }

// times gives the direction of a part that is multiplied by a value in a span.
func (d direction) times(by interval.Span) direction {
	switch {
	case by.Lo >= 0:
		return d
	case by.Hi <= 0:
		return d.reversed()
	}
	return bothWays
}

// Influence says which takes can move any of some terms, while the ranks are from the state's up to most.
func (s *State) Influence(most []int32, terms ...*Term) (in Influence) {
	note := func(node int, d direction) {
		if d&up != 0 {
			in.Raise = append(in.Raise, node)
		}
		if d&down != 0 {
			in.Lower = append(in.Lower, node)
		}
	}
	seen := map[*Term]direction{}
	var visit func(t *Term, d direction)
	visit = func(t *Term, d direction) {
		if t.reads&(readsRanks|readsAmounts) == 0 || seen[t]&d == d {
			return
		} else if t.memo > 0 || t.weights != nil {
			seen[t] |= d
		}
		switch t.op {
		case expr.OpTaken, expr.OpRank:
			note(t.slot, d)
		case expr.OpVariable:
			in.FallsWithAmounts = in.FallsWithAmounts || d&down != 0
		case opSum:
			for _, w := range t.weights {
				note(w.node, d.times(interval.Point(w.by)))
			}
		case opProduct:
			for _, w := range t.weights {
				note(w.node, d.times(interval.Point(w.by-1)))
			}
		}
		for i, arg := range t.args {
			visit(arg, s.directionOf(t, i, d))
		}
	}
	s.look(view{most: most, suits: true, anyAmounts: true})
	for _, t := range terms {
		visit(t, up)
	}
	in.Raise, in.Lower = sortedSet(in.Raise), sortedSet(in.Lower)
	return in
}

// directionOf gives the direction of one of a term's arguments, given the term's own.
func (s *State) directionOf(t *Term, i int, d direction) direction {
	arg := func(i int) interval.Span { return s.span(t.args[i]) }
	switch op := t.op; {
	case op == expr.OpEqual, op == expr.OpNotEqual, op == expr.OpRemainder:
		return bothWays
	case op == expr.OpNot, op == expr.OpNegate,
		i == 0 && (op == expr.OpAtLeast || op == expr.OpLess || op == expr.OpLessOrEqual),
		i == 1 && (op == expr.OpSubtract || op == expr.OpGreater || op == expr.OpGreaterOrEqual):
		return d.reversed()
	case op == expr.OpAbs:
		return d.times(arg(0))
	case op == expr.OpMultiply:
		return d.times(arg(1 - i))
	case op == expr.OpSelect && i == 0:
		return d.times(interval.Binary(expr.OpSubtract, arg(1), arg(2)))
	case op == expr.OpDivide && arg(1).Lo <= 0 && arg(1).Hi >= 0, op == expr.OpPow && arg(0).Lo < 0:
		return bothWays
	case (op == expr.OpDivide || op == expr.OpPow) && i == 0:
		return d.times(arg(1))
	case op == expr.OpDivide:
		return d.reversed().times(arg(0))
	case op == expr.OpPow:
		return d.times(interval.Binary(expr.OpSubtract, arg(0), interval.Point(1)))
	}
	return d
}
