package economy

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
)

// State is a point in a play: just after a take, or at the start. Read its fields, and change them only through
// its methods. Even its questions use scratch space, so give each goroutine its own.
type State struct {
	// Turn is that of the last take. Once it is [Never] it stays so, and Amounts mean nothing.
	Turn  int
	Ranks []int32 // of each node
	// Amounts are in hand, Income is added by each turn, and Spent is what the takes have cost. Each is by resource.
	Amounts, Income, Spent []float64
	// Work counts steps of a few nanoseconds, for searches that have a budget. Copying leaves it alone.
	Work int

	economy *Economy
	tallies []float64 // the takes of groups, and the sums of effects
	numbers []float64 // holds Amounts, Income, Spent and tallies
	scratch []float64
	opened  []*Term
	view    view
}

func newState(e *Economy, ranks []int32, numbers []float64) *State {
	n := len(e.Resources)
	return &State{
		economy: e, Ranks: ranks, numbers: numbers,
		Amounts: numbers[:n], Income: numbers[n : 2*n], Spent: numbers[2*n : 3*n], tallies: numbers[3*n:],
	}
}

// Clone gives a copy. In a loop, [State.CopyFrom] is quicker.
func (s *State) Clone() *State {
	other := newState(s.economy, slices.Clone(s.Ranks), slices.Clone(s.numbers))
	other.Turn = s.Turn
	return other
}

// CopyFrom makes this state the same as another of the same tree, and allocates nothing.
func (s *State) CopyFrom(other *State) {
	s.economy, s.Turn = other.economy, other.Turn
	copy(s.Ranks, other.Ranks)
	copy(s.numbers, other.numbers)
	s.Work += 4 + len(s.Ranks)/32
}

// Rewind is [State.CopyFrom] for a state that has made only these takes since. Its time does not grow with the tree.
func (s *State) Rewind(earlier *State, takes []int32) {
	s.Turn = earlier.Turn
	for _, node := range takes {
		s.Ranks[node] = earlier.Ranks[node]
	}
	copy(s.numbers, earlier.numbers)
}

// Stat gives a stat's value. It is NaN if it cannot be worked out.
func (s *State) Stat(stat *content.Stat) float64 { return s.value(s.economy.stats[stat.Index]) }

// Price gives what the next rank of a node costs of one of its [Economy.Costs]. It is NaN if it cannot be worked out.
func (s *State) Price(cost Cost) float64 {
	if cost.Formula == nil {
		return cost.Amount
	}
	return s.value(cost.Formula)
}

// PriceSum gives what the next rank of a node costs of all resources together. It serves to break ties.
func (s *State) PriceSum(node int) (sum float64) {
	for _, cost := range s.economy.costs[node] {
		sum += s.Price(cost)
	}
	return sum
}

// HasRankLeft reports whether a node has been taken fewer times than it has ranks.
func (s *State) HasRankLeft(node int) bool {
	return int(s.Ranks[node]) < s.economy.Tree.Nodes[node].Ranks
}

// Allows reports whether a node may be the next take, money aside: it has a rank left, its price can be worked out,
// and its rule can hold. A threshold such as gold >= 500 counts as money. Only a take can change the answer.
func (s *State) Allows(node int) bool {
	if !s.HasRankLeft(node) {
		return false
	}
	s.look(view{suits: true, anyAmounts: true})
	n := &s.economy.nodes[node]
	return s.mayHold(n.rule, n.cases) && !math.IsNaN(s.PriceSum(node))
}

// When gives the first turn, from s.Turn on, in which a node's price can be paid and its thresholds are met, or
// [Never]. The state must allow the node. Its time does not grow with the number of turns.
func (s *State) When(node int) int {
	if s.Turn == Never {
		return Never
	}
	first, last := 0.0, math.MaxFloat64
	for _, cost := range s.economy.costs[node] {
		price, income := s.Price(cost), s.Income[cost.Resource]
		lacking := price - s.Amounts[cost.Resource] - Tolerance(price+s.Spent[cost.Resource])
		switch {
		case lacking > 0 && income <= 0:
			return Never
		case lacking > 0:
			first = max(first, 1, math.Ceil(min(lacking/income, math.MaxFloat64)))
		case income < 0:
			last = min(last, math.Floor(lacking/income))
		}
	}
	if first <= last && s.economy.nodes[node].rule.reads&readsAmounts != 0 {
		first = s.waitForRule(&s.economy.nodes[node], first, last)
	}
	switch {
	case first > last:
		return Never
	case first >= float64(Never-1-s.Turn):
		return Never - 1
	}
	return s.Turn + int(first)
}

// Tolerance is how far an amount may fall short through the rounding of floats, when so much has changed hands.
func Tolerance(turnover float64) float64 { return min(turnover*1e-13, 1e-3) }

// waitForRule gives the first wait in a range after which a rule holds, or infinity. It halves the range, and drops
// each part in which the rule cannot hold.
func (s *State) waitForRule(n *node, first, last float64) float64 {
	const longest, mostTries = 1 << 52, 1 << 14
	tries := 0
	var search func(from, to float64) float64
	search = func(from, to float64) float64 {
		tries++
		s.look(view{suits: true, from: from, to: to})
		if tries > mostTries || !s.mayHold(n.rule, n.cases) {
			return math.Inf(1)
		} else if from == to {
			return from
		}
		// Most waits are short, so the first half of a long range is too.
		middle := min(math.Floor(from/2+to/2), from+4*(from-first))
		if found := search(from, middle); !math.IsInf(found, 1) {
			return found
		}
		return search(middle+1, to)
	}
	return search(first, max(first, min(last, longest)))
}

// Take waits until the turn that [State.When] gives, pays for a node's next rank, and applies its effects.
// The state must allow the node. If that turn is [Never], the take still counts, and so does what it costs.
func (s *State) Take(node int) { s.TakeAt(node, s.When(node)) }

// TakeAt is [State.Take] in a given turn, which is not before s.Turn. It checks nothing.
// Give it [Never] to play with no regard to money.
func (s *State) TakeAt(node, turn int) {
	if wait := float64(turn - s.Turn); wait > 0 && turn != Never {
		for r, income := range s.Income {
			s.Amounts[r] += float64(wait * income) // the conversion forbids a fused operation
		}
	}
	s.Turn, s.scratch = turn, s.scratch[:0]
	costs := s.economy.costs[node]
	for _, cost := range costs {
		s.scratch = append(s.scratch, s.Price(cost))
	}
	for i, cost := range costs {
		s.Amounts[cost.Resource] -= s.scratch[i]
		s.Spent[cost.Resource] += s.scratch[i]
	}
	s.addRank(node)
	if s.economy.nodes[node].earns {
		s.updateIncome()
	}
	s.Work += 6 + len(s.Income)/4
}

func (s *State) addRank(node int) {
	s.Ranks[node]++
	for _, c := range s.economy.nodes[node].counts {
		if c.isFactor {
			s.tallies[c.tally] *= c.by
		} else {
			s.tallies[c.tally] = decimal.Add(s.tallies[c.tally], c.by)
		}
	}
}

// updateIncome takes an income that cannot be worked out for none.
func (s *State) updateIncome() {
	for r, income := range s.economy.incomes {
		s.Income[r] = s.value(income)
		if math.IsNaN(s.Income[r]) {
			s.Income[r] = 0
		}
	}
}

// Assumes adds to a list the names, from outside the tree, on which a take of a node in this turn rests: those that
// leave its rule open, and those that its price or the income for it reads.
func (s *State) Assumes(names []string, node, turn int) []string {
	e, wait := s.economy, float64(turn-s.Turn)
	s.look(view{suits: true, anyAmounts: turn == Never, from: wait, to: wait})
	names = s.openNames(names, e.nodes[node].rule)
	for _, cost := range e.costs[node] {
		if cost.Formula != nil {
			names = s.openNames(names, cost.Formula)
		}
		if wait > 0 {
			names = s.openNames(names, e.incomes[cost.Resource])
		}
	}
	return names
}

func (s *State) openNames(names []string, t *Term) []string {
	if t.reads&readsOutside == 0 {
		return names
	}
	t.walk(func(part *Term) bool {
		isOpen := part.reads&readsOutside != 0 && !s.span(part).IsPoint()
		for _, name := range part.names {
			if isOpen && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		return isOpen
	})
	return names
}
