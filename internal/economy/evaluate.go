package economy

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/interval"
)

// view says which states, around the one at hand, a term is worked out for.
type view struct {
	most       []int32 // if set, each rank is anything from the state's up to this
	from, to   float64 // how many turns have been waited
	anyAmounts bool
	suits      bool // what the tree cannot decide is anything that it can be

	// tallies, if set, are the spans of the tallies for most, kept up to date as that changes.
	tallies []interval.Span
	settled []answer
	memos   []memo
	stamp   int
}

// answer is a value that is tried for an open question.
type answer struct {
	question *Term
	value    float64
}

type memo struct {
	stamp int
	span  interval.Span
}

func (s *State) look(v view) {
	w := &s.view
	w.most, w.from, w.to, w.anyAmounts, w.suits = v.most, v.from, v.to, v.anyAmounts, v.suits
	w.stamp++
}

func (s *State) value(t *Term) float64 {
	if t.op == expr.OpConstant {
		return t.span.Lo
	}
	s.look(view{})
	return s.span(t).Lo
}

// Range gives the values that a price, an income or a stat can have while each node's rank is anything from the
// state's up to most. With nil for most, the ranks are the state's.
func (s *State) Range(t *Term, most []int32) interval.Span {
	s.look(view{most: most})
	return s.span(t)
}

// Chance is [State.Range] for a rule or a part of one, money aside, and whatever happens outside the tree.
// If Hi is not 1, it cannot hold. If Lo is 1, it must.
func (s *State) Chance(t *Term, most []int32) interval.Span {
	s.look(view{most: most, suits: true, anyAmounts: true})
	return s.span(t)
}

// DropUnreachable lowers to the state's the highest rank of each node whose rule cannot hold, even if those that can
// be reached are taken or left out at will. It is quickest if the nodes come after what they require.
func (s *State) DropUnreachable(most []int32, nodes []int32) {
	reached, tallies := slices.Clone(s.Ranks), make([]interval.Span, len(s.tallies))
	for i, tally := range s.tallies {
		tallies[i] = interval.Point(tally)
	}
	s.view.tallies = tallies
	for more := true; more; {
		more = false
		for _, v := range nodes {
			n := &s.economy.nodes[v]
			if reached[v] >= most[v] || s.Ranks[v] == 0 && s.Chance(n.rule, reached).Hi == 0 {
				continue
			}
			reached[v], more = most[v], true
			for _, c := range n.counts {
				tallies[c.tally] = widened(tallies[c.tally], c.isFactor, c.by, float64(most[v]-s.Ranks[v]))
			}
		}
		s.Work += len(nodes)
	}
	s.view.tallies = nil
	copy(most, reached)
}

// mayHold tries each open question both ways, since "ring and not ring" never holds.
func (s *State) mayHold(rule *Term, questions []*Term) bool {
	if result := s.span(rule); result.IsPoint() || len(questions) == 0 {
		return result.Hi == 1
	}
	if s.span(questions[0]).IsPoint() {
		return s.mayHold(rule, questions[1:])
	}
	v := &s.view
	return slices.ContainsFunc([]float64{1, 0}, func(value float64) bool {
		v.settled = append(v.settled, answer{questions[0], value})
		v.stamp++
		holds := s.mayHold(rule, questions[1:])
		v.settled = v.settled[:len(v.settled)-1]
		v.stamp++
		return holds
	})
}

func (s *State) span(t *Term) interval.Span {
	s.Work += 2
	v := &s.view
	for _, a := range v.settled {
		if a.question == t {
			return interval.Point(a.value)
		}
	}
	if t.memo == 0 {
		return s.workOut(t)
	}
	if v.memos == nil {
		v.memos = make([]memo, s.economy.memos+1)
	}
	if v.memos[t.memo].stamp != v.stamp {
		span := s.workOut(t)
		v.memos[t.memo] = memo{v.stamp, span}
	}
	return v.memos[t.memo].span
}

func (s *State) workOut(t *Term) interval.Span {
	switch t.op {
	case expr.OpConstant:
		return t.span
	case expr.OpTaken:
		return interval.Truth(s.Ranks[t.slot] > 0, s.mostOf(t.slot) > 0)
	case expr.OpRank:
		return interval.Span{Lo: float64(s.Ranks[t.slot]), Hi: float64(s.mostOf(t.slot))}
	case expr.OpVariable:
		return s.amount(t.slot)
	case opSum, opProduct:
		return s.tally(t)
	case opOutside:
		return t.moved(s.span(t.args[0]), s.view.suits)
	case expr.OpAll:
		return s.atLeast(interval.Point(float64(len(t.args))), t.args)
	case expr.OpAny:
		return s.atLeast(interval.Point(1), t.args)
	case expr.OpAtLeast:
		return s.atLeast(s.span(t.args[0]), t.args[1:])
	case expr.OpSelect:
		return interval.Select(s.span(t.args[0]), s.span(t.args[1]), s.span(t.args[2]))
	}
	if len(t.args) == 1 {
		return interval.Unary(t.op, s.span(t.args[0]))
	}
	if v := &s.view; v.from != v.to && !v.anyAmounts && t.isLinear && t.isComparison() {
		return s.comparedAtEnds(t)
	}
	s.Work += 3
	return interval.Binary(t.op, s.span(t.args[0]), s.span(t.args[1]))
}

// moved widens the span of an opOutside's argument.
func (t *Term) moved(a interval.Span, suits bool) interval.Span {
	if !suits {
		return a
	}
	return interval.Span{Lo: min(a.Lo, t.span.Lo), Hi: max(a.Hi, t.span.Hi)}
}

func (s *State) mostOf(node int) int32 {
	if s.view.most == nil {
		return s.Ranks[node]
	}
	return max(s.Ranks[node], s.view.most[node])
}

func (s *State) amount(resource int) interval.Span {
	if s.view.anyAmounts {
		return interval.Anything
	}
	after := func(wait float64) float64 {
		const digitsLost, largest = 100, 1e14
		amount := s.Amounts[resource] + float64(wait*s.Income[resource])
		size := math.Abs(amount)
		return decimal.RoundAtScale(amount, max(size, min(digitsLost*max(size, s.Spent[resource]), largest)))
	}
	s.Work += 8
	return interval.Point(after(s.view.from)).Hull(interval.Point(after(s.view.to)))
}

func (s *State) tally(t *Term) interval.Span {
	span := interval.Point(s.tallies[t.slot])
	if s.view.most == nil {
		return span
	} else if s.view.tallies != nil {
		return s.view.tallies[t.slot]
	}
	for _, w := range t.weights {
		span = widened(span, t.op == opProduct, w.by, float64(s.mostOf(w.node)-s.Ranks[w.node]))
	}
	s.Work += len(t.weights)
	return span
}

// widened gives a tally's span if a node of this weight may be taken up to so many more times.
func widened(span interval.Span, isFactor bool, by, takes float64) interval.Span {
	switch {
	case takes == 0:
	case !isFactor && by > 0:
		span.Hi = interval.Add(span.Hi, by*takes)
	case !isFactor:
		span.Lo = interval.Add(span.Lo, by*takes)
	case by > 1:
		span.Hi = interval.Multiply(span.Hi, math.Pow(by, takes))
	default:
		span.Lo = interval.Multiply(span.Lo, math.Pow(by, takes))
	}
	return span
}

// atLeast stops as soon as the answer is known, as a play does, so that a later part cannot fail.
func (s *State) atLeast(needed interval.Span, parts []*Term) interval.Span {
	var met interval.Span
	for i, part := range parts {
		if met.Lo >= needed.Hi || met.Hi+float64(len(parts)-i) < needed.Lo {
			break
		}
		holds := s.span(part)
		if holds.IsFault() && met.IsPoint() && needed.IsPoint() {
			return interval.Fault
		} else if holds.IsFault() {
			holds = interval.Either
		}
		met = interval.Span{Lo: met.Lo + holds.Lo, Hi: met.Hi + holds.Hi}
	}
	if needed.IsFault() {
		return interval.Fault
	}
	return interval.Truth(met.Lo >= needed.Hi, met.Hi >= needed.Lo)
}

// comparedAtEnds sees that gold > wood never comes to hold if both grow alike, which their spans would hide.
func (s *State) comparedAtEnds(t *Term) interval.Span {
	whole := view{most: s.view.most, from: s.view.from, to: s.view.to, suits: s.view.suits}
	var signs [2]int
	for i, wait := range [...]float64{whole.from, whole.to} {
		s.look(view{most: whole.most, from: wait, to: wait, suits: whole.suits})
		a, b := s.span(t.args[0]), s.span(t.args[1])
		if a.IsFault() || b.IsFault() {
			s.look(whole)
			return interval.Fault
		}
		signs[i] = decimal.Compare(a.Lo, b.Lo)
	}
	s.look(whole)
	return interval.Compared(t.op, min(signs[0], signs[1]), max(signs[0], signs[1]))
}
