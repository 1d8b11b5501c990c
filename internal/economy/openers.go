package economy

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/interval"
)

// This file takes rules apart for searches.

// Opener is a node whose next rank brings a rule nearer to holding.
type Opener struct {
	Node int
	// Gate is the comparison that it counts towards, as in rank("fire") >= 5, or nil if the rule names it.
	Gate *Term
}

// Openers adds to a list some nodes, of which one must be taken before the state can allow a node that it does not.
// Some may have no rank left.
func (s *State) Openers(openers []Opener, node int) []Opener {
	in := s.economy.Influences()
	rule := s.economy.nodes[node].rule
	if s.Chance(rule, nil).Hi == 0 {
		s.opened = s.opened[:0]
		return s.openersOf(openers, rule, true)
	}
	// The rule contradicts itself as things stand, or something cannot be worked out.
	for _, other := range slices.Concat(
		in.Rules[node].Raise, in.Rules[node].Lower, in.Prices[node].Raise, in.Prices[node].Lower) {
		openers = append(openers, Opener{Node: other})
	}
	return openers
}

// openersOf serves a term that surely does not have the wanted value.
func (s *State) openersOf(openers []Opener, t *Term, want bool) []Opener {
	if !t.ReadsRanks() || t.memo > 0 && slices.Contains(s.opened, t) {
		return openers
	} else if t.memo > 0 {
		s.opened = append(s.opened, t)
	}
	isAgainst := func(part *Term) bool { return s.span(part) == interval.Truth(!want, !want) }
	switch {
	case t.op == expr.OpTaken && want:
		return append(openers, Opener{Node: t.slot})
	case t.op == expr.OpTaken:
		return openers
	case t.op == expr.OpNot:
		return s.openersOf(openers, t.args[0], !want)
	case t.op == opOutside:
		return s.openersOf(openers, t.args[0], want)
	case t.op == expr.OpAll && want, t.op == expr.OpAny && !want:
		return s.openersOf(openers, t.args[slices.IndexFunc(t.args, isAgainst)], want)
	case t.op == expr.OpAll, t.op == expr.OpAny, t.op == expr.OpAtLeast && t.args[0].op == expr.OpConstant:
		for _, part := range t.args {
			if isAgainst(part) {
				openers = s.openersOf(openers, part, want)
			}
		}
		return openers
	}
	movers := s.economy.influenceOn(t).Raise
	if !want {
		movers = s.economy.influenceOn(t).Lower
	}
	for _, node := range movers {
		openers = append(openers, Opener{node, t})
	}
	s.Work += len(movers)
	return openers
}

// influenceOn remembers its answers, and adds to no state's Work, which must not depend on who asks first.
func (e *Economy) influenceOn(t *Term) *Influence {
	known, isKnown := e.gateInfluences.Load(t)
	if !isKnown {
		in := e.Start().Influence(e.Influences().Most, t)
		known, _ = e.gateInfluences.LoadOrStore(t, &in)
	}
	return known.(*Influence)
}

// Progress guesses how much of the way to its gate an opener's next rank goes: above 0, and at most 1.
func (s *State) Progress(o Opener) float64 {
	const least = 1e-3
	if o.Gate == nil || !o.Gate.isComparison() {
		return 1
	}
	gap := func() float64 {
		s.look(view{})
		return s.span(o.Gate.args[0]).Lo - s.span(o.Gate.args[1]).Lo
	}
	before := gap()
	s.scratch = append(s.scratch[:0], s.tallies...)
	s.addRank(o.Node)
	progress := 1 - gap()/before
	s.Ranks[o.Node]--
	copy(s.tallies, s.scratch)
	if before == 0 {
		return 1
	} else if math.IsNaN(progress) {
		return least
	}
	return min(max(progress, least), 1)
}

// eachRequired visits the parts of a rule that must all hold.
func (t *Term) eachRequired(visit func(*Term)) {
	t.walk(func(part *Term) bool {
		if part.op != expr.OpAll {
			visit(part)
		}
		return part.op == expr.OpAll
	})
}

// Gate is a part of a rule that must hold, and that counts takes or reads stats.
type Gate struct {
	Term    *Term
	Openers []int
	// Takes is how many takes of the openers it asks for, if it only counts those. Otherwise it is 0.
	Takes int
}

func takesAskedFor(t *Term) int {
	isWeighted := func(w weight) bool { return w.by != 1 }
	if t.op != expr.OpGreaterOrEqual && t.op != expr.OpGreater || t.args[1].op != expr.OpConstant ||
		t.args[0].op != opSum || slices.ContainsFunc(t.args[0].weights, isWeighted) {
		return 0
	}
	limit := decimal.Round(t.args[1].span.Lo)
	takes := math.Ceil(limit)
	if t.op == expr.OpGreater {
		takes = math.Floor(limit) + 1
	}
	return int(min(max(takes, 0), math.MaxInt32))
}

// Gates lists those of a node's rule.
func (e *Economy) Gates(node int) (gates []Gate) {
	e.nodes[node].rule.eachRequired(func(part *Term) {
		counts := false
		part.walk(func(inner *Term) bool {
			counts = counts || inner.isComparison() && inner.ReadsRanks()
			return !counts
		})
		if counts {
			gates = append(gates, Gate{part, e.influenceOn(part).Raise, takesAskedFor(part)})
		}
	})
	return gates
}

// Threshold gives the amounts of a resource, from 0, that a node's rule plainly allows to be in hand.
func (e *Economy) Threshold(node, resource int) interval.Span {
	allowed := interval.Span{Lo: 0, Hi: math.Inf(1)}
	e.nodes[node].rule.eachRequired(func(part *Term) {
		if !part.isComparison() || part.op == expr.OpNotEqual || part.args[0].span.IsFault() ||
			part.args[1].span.IsFault() {
			return
		}
		more, less := part.args[0], part.args[1]
		if part.op == expr.OpLess || part.op == expr.OpLessOrEqual {
			more, less = less, more
		}
		switch {
		case more.op == expr.OpVariable && more.slot == resource && less.op == expr.OpConstant:
			allowed.Lo = max(allowed.Lo, less.span.Lo)
		case less.op == expr.OpVariable && less.slot == resource && more.op == expr.OpConstant && more.span.Hi >= 0:
			allowed.Hi = min(allowed.Hi, more.span.Hi)
		}
	})
	return allowed
}
