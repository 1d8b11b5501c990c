package balance

import (
	"cmp"
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
)

// slopes works out how the medians of the latest trial follow the costs.
type slopes struct {
	*fitter
	trial
	traces map[int]*trace // by player
}

// trace is a play with the economy around each take.
type trace struct {
	takes []int32
	// incomes has those at the start and after each take. spare is the turns of income in hand after each take.
	incomes, spare []float64 // each by resource
	waited         []bool
	// For a player who goes by cost, bars has the dearest take so far, and lengths the turns of income that each took.
	bars    []bar
	lengths []float64
}

// bar is a take that a player who goes by cost makes only after all that is cheaper.
type bar struct {
	node     int32
	logPrice float64
}

func (f *fitter) newSlopes(t trial) *slopes {
	return &slopes{f, t, map[int]*trace{}}
}

// of gives the turns that a target's median gains for each unit of each node's log factor.
// It is the mean over some players, and nodes of a group, that are near the median.
func (s *slopes) of(target Target, samples int) []float64 {
	slope := make([]float64, s.base.nodes)
	if target.Entered {
		s.addFirstTakes(slope, target.nodes(), max(2, samples), 1)
		return slope
	}
	var nodes []int
	for _, node := range target.nodes() {
		if s.medians[indexOf(node)] != Never {
			nodes = append(nodes, indexOf(node))
		}
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return cmp.Compare(s.medians[a], s.medians[b]) })
	nodes = middle(nodes, max(4, min(len(nodes)/8, 16)))
	for _, node := range nodes {
		s.addFirstTakes(slope, s.base.Tree.Nodes[node:node+1], max(2, samples/len(nodes)), len(nodes))
	}
	return slope
}

// addFirstTakes adds one of so many parts of a slope: that of the median turn of the first take of any of some nodes.
func (s *slopes) addFirstTakes(slope []float64, nodes []*content.Node, samples, parts int) {
	var players []int
	turns := make([]int, len(s.plays.turns))
	for i := range turns {
		turns[i] = firstTurn(s.plays.turns[i], nodes)
		if turns[i] != Never {
			players = append(players, i)
		}
	}
	slices.SortStableFunc(players, func(a, b int) int { return cmp.Compare(turns[a], turns[b]) })
	players = middle(players, samples)
	for _, i := range players {
		t, weight := s.trace(i), 1/float64(parts*len(players))
		last := slices.IndexFunc(t.takes, func(v int32) bool {
			return s.plays.turns[i][v] == turns[i] && slices.Contains(nodes, s.base.Tree.Nodes[v])
		})
		s.addWaits(slope, t, last, weight)
		s.addPlaces(slope, t, last, weight)
	}
}

// middle gives up to so many items, spread over the middle fifth of a list.
func middle(sorted []int, most int) (picked []int) {
	from := max(len(sorted)-1, 0) * 2 / 5
	sorted = sorted[from : len(sorted)-from]
	for i := range min(most, len(sorted)) {
		picked = append(picked, sorted[(2*i+1)*len(sorted)/(2*min(most, len(sorted)))])
	}
	return picked
}

func (s *slopes) trace(member int) *trace {
	if t := s.traces[member]; t != nil {
		return t
	}
	state, paid := s.economy.Start(), s.economy.Paid
	t := &trace{takes: s.plays.takes[member], incomes: slices.Clone(state.Income[:paid])}
	style, highest := Style(member/s.plays.Players), bar{none, math.Inf(-1)}
	for _, node := range t.takes {
		if style == Cheapest || style == Payback {
			if price := math.Log(state.PriceSum(int(node))); price > highest.logPrice &&
				(style == Cheapest || !s.economy.Earns(int(node))) {
				highest = bar{node, price}
			}
			t.bars, t.lengths = append(t.bars, highest), append(t.lengths, s.lengthOf(state, int(node)))
		}
		turn := state.Turn
		state.Take(int(node))
		for r, income := range t.incomes[len(t.incomes)-paid:] {
			t.spare = append(t.spare, state.Amounts[r]/income)
		}
		t.incomes, t.waited = append(t.incomes, state.Income[:paid]...), append(t.waited, state.Turn > turn)
	}
	s.traces[member] = t
	s.work += len(t.takes) / 2
	return t
}

func (s *slopes) lengthOf(state *economy.State, node int) (turns float64) {
	for _, cost := range s.economy.Costs(node) {
		if income := state.Income[cost.Resource]; income > 0 {
			turns = max(turns, state.Price(cost)/income)
		}
	}
	return turns
}

// addPlaces adds what comes of takes changing places. If the bar before a take rises, those whose bars are about as
// high go ahead of it. Each such jump is spread over a range of prices, so that it has a slope.
func (s *slopes) addPlaces(slope []float64, t *trace, last int, weight float64) {
	const width = 0.25
	if t.bars == nil || t.bars[last].node == none {
		return
	}
	own := t.bars[last]
	for k, other := range t.bars {
		near := 1 - math.Abs(other.logPrice-own.logPrice)/width
		if near <= 0 || other.node == own.node {
			continue
		}
		turns := weight * t.lengths[k] * near / width
		if s.movable[own.node] {
			slope[own.node] += turns
		}
		if s.movable[other.node] {
			slope[other.node] -= turns
		}
	}
}

// addWaits adds what comes of saving up for longer, in the same order of takes. It goes backwards from one take, and
// keeps how much that would be delayed by a turn's delay of the take at hand, and by the lack of a unit of a resource.
func (s *slopes) addWaits(slope []float64, t *trace, last int, weight float64) {
	paid := s.economy.Paid
	delay, lack := weight, make([]float64, paid)
	for k := last; k >= 0; k-- {
		v, before, after := t.takes[k], t.incomes[k*paid:][:paid], t.incomes[(k+1)*paid:][:paid]
		for r := range lack {
			delay += lack[r] * (after[r] - before[r])
		}
		costs, spare := s.economy.Costs(int(v)), t.spare[k*paid:][:paid]
		// A take that the first amounts pay for has no slope, so the target's own counts as waited for.
		scarce := scarcest(costs, before, spare)
		if scarce != none && (spare[scarce] < 1 || t.waited[k] || !slices.Contains(t.waited[:k], true)) {
			lack[scarce] += delay / before[scarce]
			delay = 0
		}
		for _, cost := range costs {
			if s.movable[v] && cost.Formula == nil {
				slope[v] += lack[cost.Resource] * cost.Amount
			}
		}
	}
	s.work += last / 4
}

// scarcest gives the resource of a price of which the fewest turns of income are left over, or none.
func scarcest(costs []economy.Cost, incomes, spare []float64) int {
	scarce, least := none, math.Inf(1)
	for _, cost := range costs {
		if r := cost.Resource; incomes[r] > 0 && spare[r] < least && (cost.Amount > 0 || cost.Formula != nil) {
			scarce, least = r, spare[r]
		}
	}
	return scarce
}
