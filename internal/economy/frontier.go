package economy

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/interval"
)

// Level is a value that a term cannot pass until more than some amount has been spent.
type Level struct{ Cost, Value float64 }

// Frontier bounds how high takes can raise a term, for each amount that is spent on them. It is a knapsack problem,
// solved part by part: each part gets a list of levels, and the lists of two parts combine into that of their whole.
// It keeps its room between uses.
type Frontier struct {
	// Most limits the ranks, and Price gives what a node's next rank costs once it has so many.
	Most  []int32
	Price func(node int, rank int32) float64
	// Limit is the most that may be spent. Levels that cost more are left out.
	Limit float64

	state   *State
	readers []float64 // in how many places a take of each node helps; its price is split among them
	counted []int
	parts   int
	// Lists are made one after another in room, and the others serve for the one in the making.
	room, row, whole, spare, ranks []Level
	suits                          bool
}

// OfIncome gives the levels of an income. They rise in cost, from 0, and in value.
func (f *Frontier) OfIncome(s *State, resource int) []Level {
	return slices.Clone(f.levels(s, s.economy.incomes[resource], false))
}

// CostOfGate gives an amount that must be spent before a gate can hold. It is infinite if it never can.
// It sets the limit itself, a little at a time, since the lists are long where they go far past the gate.
func (f *Frontier) CostOfGate(s *State, gate Gate) float64 {
	const tries, growth = 6, 4
	cheapest := math.Inf(1)
	for _, node := range gate.Openers {
		if price := f.Price(node, s.Ranks[node]); price > 0 && s.Ranks[node] < f.Most[node] {
			cheapest = min(cheapest, price)
		}
	}
	f.Limit = cheapest * growth
	for try := 1; ; try++ {
		f.Limit *= growth
		if try == tries {
			f.Limit = math.Inf(1)
		}
		levels := f.levels(s, gate.Term, true)
		if i := slices.IndexFunc(levels, func(l Level) bool { return l.Value >= 1 }); i >= 0 {
			return levels[i].Cost
		} else if math.IsInf(f.Limit, 1) {
			return f.Limit
		}
	}
}

func (f *Frontier) levels(s *State, t *Term, suits bool) []Level {
	if f.readers == nil {
		f.readers = make([]float64, len(s.Ranks))
	}
	f.state, f.suits, f.parts, f.room = s, suits, 0, f.room[:0]
	s.look(view{most: f.Most, suits: suits, anyAmounts: true})
	p := f.plan(t, up)
	levels := f.solve(p)
	for _, node := range f.counted {
		f.readers[node] = 0
	}
	f.counted = f.counted[:0]
	return levels
}

// part is a term that is to be raised or lowered. The levels of one that is lowered have their values negated.
type part struct {
	term    *Term
	sign    float64
	args    []part
	helpers []weight // of a tally, a rank or a take
	// isFixed says that it is not taken apart, so that any value in its span comes free.
	isFixed bool
	span    interval.Span
}

func (f *Frontier) plan(t *Term, d direction) part {
	s, p := f.state, part{term: t, sign: 1}
	if d == down {
		p.sign = -1
	}
	isSplit := t.op == expr.OpSelect && (t.args[1].ReadsRanks() || t.args[2].ReadsRanks()) || t.op == expr.OpAtLeast
	f.parts++
	const mostParts = 4096 // shared terms may double at each level
	if !t.ReadsRanks() || d == bothWays || isSplit || t.memo > 0 && f.parts > mostParts {
		p.isFixed, p.span = true, s.span(t)
		return p
	}
	weights, neutral := t.weights, 0.0
	switch t.op {
	case expr.OpTaken, expr.OpRank:
		weights = []weight{{t.slot, 1}}
	case opProduct:
		neutral = 1
	}
	for _, w := range weights {
		if (w.by-neutral)*p.sign > 0 && s.mostOf(w.node) > s.Ranks[w.node] {
			p.helpers = append(p.helpers, w)
			f.readers[w.node]++
		}
		f.counted = append(f.counted, w.node)
	}
	for i, arg := range t.args {
		p.args = append(p.args, f.plan(arg, s.directionOf(t, i, d)))
	}
	s.Work += 16 + len(weights)
	return p
}

// best gives the end of a span that a part seeks.
func (p *part) best(span interval.Span) float64 {
	switch {
	case span.IsFault():
		return math.Inf(1)
	case p.sign > 0:
		return span.Hi
	}
	return -span.Lo
}

// at gives a part's value at one of its levels.
func (p *part) at(value float64) interval.Span {
	if p.isFixed {
		return p.span
	}
	value *= p.sign
	if math.IsInf(value, 0) {
		return interval.Point(math.Copysign(math.MaxFloat64, value)).Hull(interval.Point(value))
	}
	return interval.Point(value)
}

func (f *Frontier) solve(p part) []Level {
	t := p.term
	switch {
	case p.isFixed:
		return f.keep(Level{0, p.best(p.span)})
	case len(t.args) == 0:
		return f.ofRanks(p)
	}
	first := &p.args[0]
	levels := f.solve(*first)
	if len(t.args) == 1 || t.op == expr.OpSelect {
		for i, l := range levels {
			switch a := first.at(l.Value); t.op {
			case expr.OpSelect:
				levels[i].Value = p.best(interval.Select(a, p.args[1].span, p.args[2].span))
			case opOutside:
				levels[i].Value = p.best(t.moved(a, f.suits))
			default:
				levels[i].Value = p.best(interval.Unary(t.op, a))
			}
		}
		f.state.Work += 4 * len(levels)
		return Merged(levels[:0], levels, nil)
	}
	op := t.op
	switch op {
	case expr.OpAll:
		op = expr.OpMin
	case expr.OpAny:
		op = expr.OpMax
	}
	for i := 1; i < len(p.args); i++ {
		second := &p.args[i]
		levels = f.combine(levels, f.solve(*second), func(a, b float64) float64 {
			if op == expr.OpMultiply && min(p.sign, first.sign, second.sign) > 0 && !first.isFixed && !second.isFixed {
				return interval.Multiply(a, b)
			}
			f.state.Work += 3
			return p.best(interval.Binary(op, first.at(a), second.at(b)))
		})
		first = &part{sign: p.sign}
	}
	return levels
}

// ofRanks serves a tally, a rank or a take.
func (f *Frontier) ofRanks(p part) []Level {
	s, t := f.state, p.term
	var now float64
	switch t.op {
	case expr.OpTaken:
		now = float64(min(s.Ranks[t.slot], 1))
	case expr.OpRank:
		now = float64(s.Ranks[t.slot])
	default:
		now = s.tallies[t.slot]
	}
	levels := f.keep(Level{0, p.sign * now})
	for _, w := range p.helpers {
		have, most := s.Ranks[w.node], s.mostOf(w.node)
		if t.op == expr.OpTaken {
			most = 1
		}
		ranks := f.moreRanks(w.node, have, most)
		for i, rank := range ranks {
			ranks[i].Value = p.sign * w.by * rank.Value
			if t.op == opProduct {
				ranks[i].Value = math.Pow(w.by, rank.Value)
			}
		}
		if t.op == opProduct {
			levels = f.combine(levels, ranks, interval.Multiply)
		} else {
			levels = f.combine(levels, ranks, interval.Add)
		}
	}
	return levels
}

// moreRanks gives the levels of how many more ranks a node has. Far ranks come in batches, at the price of the first.
func (f *Frontier) moreRanks(node int, have, most int32) []Level {
	const batches, listed = 32, 1024
	ranks, cost := f.ranks[:0], 0.0
	ranks = append(ranks, Level{})
	for more := int32(1); more <= most-have && cost <= f.Limit; more++ {
		cost += f.Price(node, have+more-1) / f.readers[node]
		f.state.Work++
		if more == listed {
			ranks = append(ranks, Level{cost, float64(most - have)})
			break
		} else if float64(more) > ranks[len(ranks)-1].Value {
			ranks = append(ranks, Level{cost, float64(min(more+more/batches, most-have))})
		}
	}
	f.ranks = ranks
	return ranks
}

// combine gives the levels of a whole from those of its two parts.
func (f *Frontier) combine(a, b []Level, value func(a, b float64) float64) []Level {
	isSwapped := len(b) > len(a)
	if isSwapped {
		a, b = b, a
	}
	f.whole = f.whole[:0]
	for _, second := range b {
		f.row = f.row[:0]
		for _, first := range a {
			cost := first.Cost + second.Cost
			if cost > f.Limit || math.IsInf(cost, 1) {
				break
			}
			if isSwapped {
				f.row = append(f.row, Level{cost, value(second.Value, first.Value)})
			} else {
				f.row = append(f.row, Level{cost, value(first.Value, second.Value)})
			}
		}
		f.whole, f.spare = Merged(f.spare[:0], f.whole, f.row), f.whole
		f.state.Work += 6 + len(f.row) + len(f.whole)/2
	}
	f.state.Work += len(f.whole)
	return f.keep(thinned(f.whole)...)
}

func (f *Frontier) keep(levels ...Level) []Level {
	f.room = append(f.room, levels...)
	return slices.Clip(f.room[len(f.room)-len(levels):])
}

// Merged appends, in order of cost, the levels of two lists that no other beats.
func Merged(levels, a, b []Level) []Level {
	const same = 1e-14
	for len(a)+len(b) > 0 {
		var next Level
		if len(b) == 0 || len(a) > 0 && a[0].Cost <= b[0].Cost {
			next, a = a[0], a[1:]
		} else {
			next, b = b[0], b[1:]
		}
		switch last := len(levels) - 1; {
		case last < 0:
			levels = append(levels, next)
		case next.Value <= levels[last].Value:
		case next.Cost == levels[last].Cost || next.Value-levels[last].Value < same*math.Abs(levels[last].Value):
			levels[last].Value = next.Value
		default:
			levels = append(levels, next)
		}
	}
	return levels
}

// thinned shortens a long list by letting a level have the value of those just above it.
func thinned(levels []Level) []Level {
	const most = 192
	for near := 1.0 / 1024; len(levels) > most; near *= 1.5 {
		kept, limit := levels[:0], math.Inf(-1)
		for _, l := range levels {
			if len(kept) > 0 && l.Value <= limit {
				kept[len(kept)-1].Value = l.Value
			} else {
				kept, limit = append(kept, l), l.Value+near*math.Abs(l.Value)
			}
		}
		levels = kept
	}
	return levels
}
