package balance

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/plotloom/plotloom/internal/economy"
)

// growth is what the searches of all nodes share, in a tree whose graph does not tell all: one with effects on income,
// prices that change, thresholds, or rules that count.
type growth struct {
	*economy.Influences
	outlines []nodeResult // the graph's first answers
	most     []int32      // the highest rank of each node; 0 for one that is out of reach
	byDepth  []int32      // the nodes, each after what it requires
	gates    [][]economy.Gate
	quotas   []quota  // the earliest first
	hashes   []uint64 // of each node; their sum tells sets of takes apart
	// passive marks the nodes that change nothing but to open others, and lose nothing by waiting.
	passive []bool
	harmful []bool // may lower an income
	// investments are the nodes that may raise an income or lower a price.
	investments []int32
	// order has investments, once for each rank, as a player takes them who always picks what pays back soonest.
	// ordered is that player's whole route.
	order, ordered []int32
	gain           []float64 // about how much each node raises income, as a share of it
	// earners lists the nodes that may raise each resource's income.
	earners    [][]int32
	charges    [][]int32 // of each investment, and each opener of a quota: itself, and its needs
	hasChoices bool      // some rule can be met in more than one way
	// prices has, for each node with a formula, the least price of each of its first ranks: by resource, and in sum.
	prices    [][][]float64
	nextPrice [][]float64       // by resource, and in sum: that of each node's next rank
	earnings  [][]economy.Level // by resource, at the start
}

func (m *Model) prepareGrowth(ctx context.Context) error {
	outlines, err := m.guessAll(ctx, &m.prepared)
	if err != nil {
		return err
	}
	g := &growth{Influences: m.Economy.Influences(), outlines: outlines}
	g.byDepth = slices.DeleteFunc(slices.Clone(m.byRank), func(v int32) bool { return v >= m.nodes })
	m.growth = g
	r := newRouter(ctx, m)
	r.target, r.limit = none, maxFirstSteps
	g.most = slices.Clone(g.Most)
	dice := rand.New(rand.NewPCG(1, 1))
	for v, outline := range outlines {
		if m.found[v] == none && !m.taken[v] || outline.best && outline.route == nil && !m.taken[v] && !m.undoable {
			g.most[v] = 0
		}
		g.gates, g.hashes = append(g.gates, m.Economy.Gates(v)), append(g.hashes, dice.Uint64())
	}
	r.dropUnreachable(g.most)
	r.findQuotas()
	m.classify()
	m.listPrices()
	r.findOrder()
	r.measureGains()
	m.listFirstCharges()
	g.hasChoices = slices.ContainsFunc(m.vertices, func(v vertex) bool { return len(v.options) > 0 })
	r.allow(maxFirstSteps / 64)
	r.state.CopyFrom(m.start)
	for resource := range m.Resources {
		g.earnings = append(g.earnings, r.bounder.earningsByStage(resource, math.Inf(1)))
	}
	return ctx.Err()
}

func (m *Model) classify() {
	g := m.growth
	g.passive, g.harmful = make([]bool, m.nodes), make([]bool, m.nodes)
	invests := make([]bool, m.nodes)
	for v := range g.passive {
		g.passive[v] = !m.Economy.Earns(v)
	}
	for v, rule := range g.Rules {
		// What these do to each other depends on which comes first.
		bound := slices.Concat(rule.Lower, g.Prices[v].Raise, g.Prices[v].Lower)
		if m.Economy.Rule(v).ReadsAmounts() {
			g.passive[v], bound = false, append(bound, rule.Raise...)
		}
		for _, other := range bound {
			if other != v {
				g.passive[v], g.passive[other] = false, false
			}
		}
		for _, other := range g.Prices[v].Lower {
			invests[other] = invests[other] || other != v
		}
	}
	for _, income := range g.Incomes {
		var earners []int32
		for _, v := range income.Raise {
			if g.most[v] > m.start.Ranks[v] {
				invests[v], earners = true, append(earners, int32(v))
			}
		}
		g.earners = append(g.earners, earners)
		for _, v := range income.Lower {
			g.harmful[v] = true
		}
	}
	for v := range m.nodes {
		if invests[v] && g.most[v] > m.start.Ranks[v] {
			g.investments = append(g.investments, v)
		}
	}
}

func (m *Model) listPrices() {
	const listed = 256 // ranks; the last stands for all the rest
	g, all, s := m.growth, m.allResources(), m.start.Clone()
	g.prices, g.nextPrice = make([][][]float64, m.nodes), make([][]float64, all+1)
	most := slices.Clone(g.most)
	for r := range g.nextPrice {
		g.nextPrice[r] = make([]float64, m.nodes)
	}
	for v := range int(m.nodes) {
		changes := len(g.Prices[v].Raise)+len(g.Prices[v].Lower) > 0
		for i := 0; i == 0 || changes && i < listed && s.HasRankLeft(v); i++ {
			price := make([]float64, all+1)
			for _, cost := range m.Economy.Costs(v) {
				price[cost.Resource] = leastPrice(s, v, cost, most)
				if i == listed-1 && cost.Formula != nil {
					price[cost.Resource] = leastOf(s.Range(cost.Formula, most))
				}
				price[all] += price[cost.Resource]
			}
			for r := range price {
				if i == 0 {
					g.nextPrice[r][v] = price[r]
				}
			}
			if changes {
				g.prices[v] = append(g.prices[v], price)
				s.TakeAt(v, Never)
			}
		}
		s.Rewind(m.start, []int32{int32(v)})
	}
}

// allResources stands, after the economy's resources, for the sum of them all.
func (m *Model) allResources() int { return len(m.Economy.Resources) }

// leastPriceAt gives the least that a node's next rank costs once it has so many.
func (m *Model) leastPriceAt(node int, rank int32, resource int) float64 {
	prices := m.growth.prices[node]
	if prices == nil {
		return m.growth.nextPrice[resource][node]
	}
	return prices[min(int(rank-m.start.Ranks[node]), len(prices)-1)][resource]
}

// dropUnreachable rules out the nodes that are behind gates which cannot open.
func (r *router) dropUnreachable(most []int32) {
	if r.relaxed {
		r.state.CopyFrom(r.start)
		r.state.DropUnreachable(most, r.growth.byDepth)
	}
}

// findOrder plays the player who always takes the investment that pays back soonest, with all that it needs.
func (r *router) findOrder() {
	const longest, compared = 400, 24
	g, b := r.growth, &r.builder
	r.most = slices.Clone(g.most)
	r.allow(maxFirstSteps / 32)
	b.begin()
	now, left, costs := r.start.Clone(), slices.Clone(g.investments), make([]float64, r.nodes)
	for takes := 0; len(g.order) < longest && !r.exhausted(); takes = len(b.route) {
		left = slices.DeleteFunc(left, func(v int32) bool { return r.state.Ranks[v] >= r.most[v] })
		for _, v := range left {
			costs[v] = b.guessCost(int(v))
		}
		slices.SortStableFunc(left, func(x, y int32) int { return cmp.Compare(costs[x], costs[y]) })
		best, soonest, before := int32(none), math.Inf(1), r.timeToPayAll()
		for i := 0; i < len(left) && (i < compared || best == none); i++ {
			if b.reach(left[i]) && r.state.Turn != Never {
				if payback := r.waitSince(now) / max(1e-9, 1-r.timeToPayAll()/before); payback < soonest {
					best, soonest = left[i], payback
				}
			}
			b.backTo(now, takes)
		}
		if best == none || !b.reach(best) {
			break
		}
		now.CopyFrom(r.state)
		g.ordered = append(g.ordered, b.route[takes:]...)
		g.order = append(g.order, r.investmentsOn(b.route[takes:])...)
	}
}

// waitSince gives about how many turns' income has been spent since an earlier state. It is above 0.
func (r *router) waitSince(earlier *economy.State) float64 {
	wait := float64(r.state.Turn-earlier.Turn)/1024 + 1e-9
	for i, income := range earlier.Income {
		if income > 0 {
			wait += (r.state.Spent[i] - earlier.Spent[i]) / income
		}
	}
	return wait
}

// measureGains notes what each investment's first rank brings at its place in the order.
func (r *router) measureGains() {
	const least, usual = 1e-3, 1.0 / 32
	g := r.growth
	g.gain = slices.Repeat([]float64{usual}, int(r.nodes))
	r.state.CopyFrom(r.start)
	for _, v := range g.order {
		before := r.timeToPayAll()
		r.state.TakeAt(int(v), Never)
		if gain := before/r.timeToPayAll() - 1; r.state.Ranks[v] == 1 && gain > 0 {
			g.gain[v] = min(max(gain, least), 1)
		}
	}
}

func (m *Model) investmentsOn(route []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(route), func(v int32) bool {
		_, invests := slices.BinarySearch(m.growth.investments, v)
		return !invests
	})
}

// timeToPayAll measures the economy as it stands, by the turns that it would take to pay for the whole tree.
func (r *router) timeToPayAll() (turns float64) {
	const leastIncome = 1e-6
	for i, resource := range r.Resources {
		turns += (1 + resource.Demand) / max(r.state.Income[i], leastIncome)
	}
	for _, v := range r.discounted {
		for _, cost := range r.Economy.Costs(v) {
			if extra := r.state.Price(cost) - r.growth.nextPrice[cost.Resource][v]; extra > 0 {
				turns += extra / max(r.state.Income[cost.Resource], leastIncome)
			}
		}
	}
	return min(max(turns, leastIncome), math.MaxFloat64)
}

// listFirstCharges puts a node's needs in the order in which it is charged for them: the least shared first.
func (m *Model) listFirstCharges() {
	g, sharers := m.growth, make([]int, m.nodes)
	g.charges = make([][]int32, m.nodes)
	claimants := slices.Clone(g.investments)
	for _, q := range g.quotas {
		for _, v := range q.Openers {
			claimants = append(claimants, int32(v))
		}
	}
	slices.Sort(claimants)
	claimants = slices.Compact(claimants)
	for _, v := range claimants {
		for _, need := range g.outlines[v].needs {
			sharers[need]++
		}
	}
	for _, v := range claimants {
		g.charges[v] = append([]int32{v}, g.outlines[v].needs...)
		slices.SortStableFunc(g.charges[v][1:], func(a, b int32) int { return sharers[a] - sharers[b] })
	}
}
