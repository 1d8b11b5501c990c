package balance

import (
	"cmp"
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/economy"
)

// bounder finds the least that is left to pay on the way to the target, and the most that can be earned on it.
//
// What the target rests on is charged first. What is left of each price is then shared among the earners that rest on
// that node, so that any set of earners costs at least the sum of their shares. That makes a knapsack problem.
type bounder struct {
	ledger
	needed  []int32 // with the target
	quotas  []int   // those that must be met
	marked  vertexSet
	outline *nodeResult
	// spendable is, by resource, the most that a route can spend and still be better than the best so far.
	spendable []float64

	pricedIn     int // the resource that the ledger is open for
	claims       []claim
	rate         float64 // of share to gain, that the claims have come to
	share        []float64
	chargedLater []float64 // what quotas have charged of each rank of a node after its first
	unshared     []float64 // what is left of each price before the earners share it
	doubt        []float64 // how much it matters to the last outlook whether each earner is taken
	frontier     economy.Frontier
}

// outlook is what the ranks of a state say about the rest of the way, whatever its turn and amounts.
// It also holds for the states that follow that one.
type outlook struct {
	resources []prospect
	sum       float64 // what a whole route costs at least, of all resources together; infinite if there is none
}

// prospect is an outlook for one resource. Its amounts count from the state on.
type prospect struct {
	spent float64 // before that
	needs float64 // what is left to pay for the target's landmarks
	cost  float64 // what is left to pay in any case
	least float64 // what must come to hand in any case, for thresholds too
	// earnings bound the income by all that is spent, and detours by what is spent besides needs.
	earnings, detours []economy.Level
}

// headStarts are rates of share to gain, as parts of what the needs cost. An earner pays at about those.
var headStarts = [...]float64{0.45, 0.9}

func newBounder(r *router) bounder {
	byNode := func() []float64 { return make([]float64, r.nodes) }
	return bounder{
		ledger: newLedger(r), marked: newVertexSet(int(r.nodes)),
		share: byNode(), chargedLater: byNode(), unshared: byNode(), doubt: byNode(),
	}
}

// aim sets out for the target, by the routes of a case.
func (b *bounder) aim(a *nodeResult, c routeCase) {
	b.outline, b.spendable = a.outline, slices.Repeat([]float64{math.Inf(1)}, b.allResources())
	b.needed = slices.Concat(a.needs, a.outline.needs, []int32{b.target})
	for _, v := range c.with {
		b.needed = append(b.needed, b.growth.charges[v]...)
	}
	slices.SortFunc(b.needed, func(x, y int32) int { return int(b.vertices[x].rank - b.vertices[y].rank) })
	b.needed, b.quotas = slices.Compact(b.needed), b.quotas[:0]
	for i, q := range b.growth.quotas {
		if slices.Contains(c.met, i) || slices.ContainsFunc(b.needed, q.holdsBack) {
			b.quotas = append(b.quotas, i)
		}
	}
}

// look gives the outlook of the present state.
func (b *bounder) look() *outlook {
	s, all := b.state, b.allResources()
	for _, v := range b.needed {
		if s.Ranks[v] == 0 && (b.most[v] == 0 && v != b.target ||
			len(b.growth.Rules[v].Lower) > 0 && s.Chance(b.Economy.Rule(int(v)), b.most).Hi == 0) {
			return &outlook{sum: math.Inf(1)}
		}
	}
	clear(b.doubt)
	o, left := &outlook{resources: make([]prospect, all)}, 0.0
	for r := range o.resources {
		p := &o.resources[r]
		p.spent = s.Spent[r]
		p.needs, p.cost = b.costLeft(r)
		p.least, left = max(p.cost, b.threshold(p.needs)), left+p.cost
		if b.timed && p.least > 0 && !math.IsInf(p.least, 1) {
			copy(b.unshared, b.residual)
			p.detours = b.earnings(b.spendable[r] - p.spent - p.needs)
			b.noteDoubts(p.least)
			for _, headStart := range headStarts {
				if b.growth.hasChoices {
					b.tighten(p, headStart)
				}
			}
			p.earnings = b.earningsByStage(r, b.spendable[r]-p.spent)
		}
	}
	if len(b.Resources) != 1 {
		_, together := b.costLeft(all)
		left = max(left, together)
	}
	o.sum = sumOf(s.Spent) + left
	s.Work += 40
	return o
}

func (b *bounder) reset(resource int, paid []int32) {
	b.pricedIn = resource
	clear(b.chargedLater)
	b.open(b.growth.nextPrice[resource], paid)
}

// costLeft charges for the target's landmarks. It gives that, and a total that counts its gates too.
func (b *bounder) costLeft(resource int) (needs, total float64) {
	b.reset(resource, b.needed)
	needs = b.chargeChoices()
	total = needs + b.costOfGates()
	if b.outline.best && len(b.Resources) == 1 && resource == 0 {
		total = max(total, b.scale.amount(weigh(b.sum, b.outline.route))-b.state.Spent[0])
	}
	return needs, total
}

// chargeChoices charges for the needed nodes' choices and quotas, and gives that with their own prices.
func (b *bounder) chargeChoices() float64 {
	total := b.priceOfAll(b.needed, b.pricedIn)
	for _, v := range b.needed {
		if b.growth.hasChoices && b.state.Ranks[v] == 0 {
			choices := claim{node: v}
			b.press(&choices, math.Inf(1))
			total += choices.charged
		}
	}
	for _, i := range slices.Backward(b.quotas) {
		total += b.chargeQuota(b.growth.quotas[i])
	}
	return total
}

// priceOfAll is the least that the first ranks of some nodes can still cost.
func (b *bounder) priceOfAll(nodes []int32, resource int) (price float64) {
	b.state.Work += len(nodes) / 2
	for _, v := range nodes {
		switch {
		case b.state.Ranks[v] > 0:
		case b.growth.prices[v] == nil:
			price += b.growth.nextPrice[resource][v]
		default:
			for _, cost := range b.Economy.Costs(int(v)) {
				if cost.Resource == resource || resource == b.allResources() {
					price += leastPrice(b.state, int(v), cost, b.most)
				}
			}
		}
	}
	return min(price, math.MaxFloat64)
}

// costOfGates adds up the costliest gates of the needed nodes that no node counts towards twice.
func (b *bounder) costOfGates() (total float64) {
	type pricedGate struct {
		economy.Gate
		cost float64
	}
	var gates []pricedGate
	for _, v := range b.needed {
		for _, gate := range b.growth.gates[v] {
			isPriced := slices.ContainsFunc(gates, func(other pricedGate) bool { return other.Term == gate.Term })
			if b.state.Ranks[v] == 0 && !isPriced && !b.growth.isQuota(gate) {
				gates = append(gates, pricedGate{gate, b.frontierAt(b.residual, 0).CostOfGate(b.state, gate)})
			}
		}
	}
	slices.SortStableFunc(gates, func(a, b pricedGate) int { return cmp.Compare(b.cost, a.cost) })
	b.marked.clear()
	for _, gate := range gates {
		if !slices.ContainsFunc(gate.Openers, func(v int) bool { return b.marked.has(int32(v)) }) {
			total += gate.cost
			for _, v := range gate.Openers {
				b.marked.add(int32(v))
			}
		}
	}
	return total
}

// frontierAt sets the price of each node's first rank, and the most that may be spent.
func (b *bounder) frontierAt(first []float64, limit float64) *economy.Frontier {
	b.frontier.Most, b.frontier.Limit = b.most, max(0, limit)
	b.frontier.Price = func(node int, rank int32) float64 {
		if rank == 0 {
			return first[node]
		}
		return b.laterPrice(node, rank)
	}
	return &b.frontier
}

// threshold gives how much of the resource must come to hand, with what is paid before, for the needed nodes' rules.
// It is infinite if one of them allows too little in hand for its own price.
func (b *bounder) threshold(needs float64) (amount float64) {
	for i, v := range b.needed {
		if b.state.Ranks[v] > 0 || !b.Economy.Rule(int(v)).ReadsAmounts() {
			continue
		}
		allowed, price := b.Economy.Threshold(int(v), b.pricedIn), b.priceOfAll(b.needed[i:i+1], b.pricedIn)
		switch {
		case allowed.Hi < max(allowed.Lo, price):
			return math.Inf(1)
		case v == b.target && allowed.Lo > 0:
			amount = max(amount, allowed.Lo+needs-price)
		default:
			amount = max(amount, allowed.Lo)
		}
	}
	return amount
}

// earnings shares out what is not yet charged, and gives the levels of the resource's income at those prices.
func (b *bounder) earnings(limit float64) []economy.Level {
	b.fileClaims()
	b.pressClaims(math.Inf(1))
	return b.frontierAt(b.share, limit).OfIncome(b.state, b.pricedIn)
}

// fileClaims makes a claim for each earner.
func (b *bounder) fileClaims() {
	g := b.growth
	b.claims, b.rate = b.claims[:0], math.Inf(1)
	for _, v := range g.earners[b.pricedIn] {
		if b.state.Ranks[v] == 0 && b.most[v] > 0 {
			b.claims, b.share[v] = append(b.claims, claim{node: v, needs: g.charges[v]}), 0
			if price := g.nextPrice[b.pricedIn][v]; price > 0 {
				b.rate = min(b.rate, price/g.gain[v])
			}
		}
	}
}

// pressClaims lets all shares grow together, each in step with its earner's gain, so that none is left looking like
// a bargain. It stops at a rate of share to gain.
func (b *bounder) pressClaims(until float64) {
	const growth = 1.25
	for ; len(b.claims) > 0 && b.rate <= until; b.rate *= growth {
		open := b.claims[:0]
		for _, c := range b.claims {
			if b.press(&c, b.rate*b.growth.gain[c.node]) {
				open = append(open, c)
			}
			b.share[c.node] = c.charged
		}
		b.claims = open
	}
}

// tighten bounds the detours again, with the earners charged for a while before the target's choices are.
// A wide choice uses up many prices for one charge, which leaves too little for earners that may well be taken.
func (b *bounder) tighten(p *prospect, headStart float64) {
	b.reset(b.pricedIn, b.needed)
	b.fileClaims()
	b.pressClaims(headStart * p.needs)
	needs := b.chargeChoices()
	b.pressClaims(math.Inf(1))
	levels := b.frontierAt(b.share, b.spendable[b.pricedIn]-p.spent-needs).OfIncome(b.state, b.pricedIn)
	var both []economy.Level
	for first := p.detours; len(first) > 0 && len(levels) > 0; {
		value := min(first[0].Value, levels[0].Value)
		both = append(both, economy.Level{Cost: max(first[0].Cost, needs+levels[0].Cost-p.needs), Value: value})
		if first[0].Value == value {
			first = first[1:]
		}
		if levels[0].Value == value {
			levels = levels[1:]
		}
	}
	p.detours = both
}

// narrow works out from the outlook at the start how much a better route can spend, and rules out what costs more.
func (b *bounder) narrow(o *outlook) {
	for r, p := range o.resources {
		if p.earnings == nil || b.toBeat.first >= unpaid/2 {
			continue
		}
		_, b.spendable[r] = p.earliestTurn(max(0, b.state.Amounts[r]), 0, b.toBeat.first)
		b.reset(r, b.needed)
		needs := b.priceOfAll(b.needed, r)
		for v := range b.nodes {
			if b.most[v] > 0 && !b.taken[v] && !b.exhausted() &&
				needs+b.residual[v]+weigh(b.residual, b.growth.outlines[v].needs) > b.spendable[r] {
				b.most[v] = 0
			}
			b.state.Work += len(b.growth.outlines[v].needs) / 8
		}
	}
}

// bound gives a score that no route through the present state beats, from its outlook or an earlier one.
func (b *bounder) bound(o *outlook, isEarlier bool) score {
	s := b.state
	if math.IsInf(o.sum, 1) {
		return noRoute
	}
	least, left := b.scoreOf(s.Turn, s.Spent), 0.0
	for r, p := range o.resources {
		since, needs := s.Spent[r]-p.spent, b.priceOfAll(b.needed, r)
		left += needs
		switch {
		case !b.timed && r == b.resource:
			least.first = sumOf([]float64{p.spent, max(p.cost, since+needs)})
		case !b.timed || s.Turn == Never:
		case math.IsInf(p.least, 1):
			least.first = unpaid
		case p.earnings != nil && (since == 0 || needs > 0):
			if isEarlier {
				p.least = max(p.cost, since+needs) // a threshold may be behind it
			}
			turns, _ := p.earliestTurn(max(0, s.Amounts[r])+since, s.Spent[r], 0)
			least.first = max(least.first, min(float64(s.Turn)+turns, unpaid))
			s.Work += 4 + len(p.earnings)/2 + 2*len(p.detours)
		}
	}
	least.sum = max(sumOf([]float64{least.sum, left}), sumOf([]float64{o.sum}))
	return least
}

// earliestTurn bounds how many turns it takes until the least amount has come to hand, for one who has some money.
// It lets a player have the best income that all money so far could have bought. But whoever comes to have an income
// must also pay for its detours, on top of the needs, so each level of those is tried as the highest.
// It also gives the most that a route can spend and yet end within so many turns.
func (p *prospect) earliestTurn(money, turnover, within float64) (earliest, spendable float64) {
	const slack = 16
	lacks := func(amount float64) float64 { return amount - money - slack*economy.Tolerance(turnover+amount) }
	earliest, turn, level := unpaid, 0.0, 0
	for _, highest := range p.detours {
		total := max(p.least, p.needs+highest.Cost)
		for lacks(total) > 0 && turn <= max(earliest, within) {
			for level+1 < len(p.earnings) && lacks(p.earnings[level+1].Cost) <= 0 {
				level++
			}
			income, goal := p.earnings[level].Value, total
			if income >= highest.Value {
				break
			} else if income <= 0 {
				return earliest, spendable
			}
			if level+1 < len(p.earnings) {
				goal = min(goal, p.earnings[level+1].Cost)
			}
			wait := max(1, math.Ceil(lacks(goal)/income))
			turn, money = turn+wait, money+wait*income
			if money >= math.MaxFloat64 {
				return min(earliest, turn, unpaid/2), math.Inf(1)
			}
		}
		end := turn
		if lacks(total) > 0 && highest.Value <= 0 {
			continue
		} else if lacks(total) > 0 {
			end = min(turn+max(1, math.Ceil(lacks(total)/highest.Value)), unpaid/2)
		}
		earliest = min(earliest, end)
		if end <= within {
			spendable = max(spendable, total, money)
		}
		if end <= within && turn < within {
			spendable = max(spendable, money+(within-turn)*highest.Value)
		}
	}
	return earliest, spendable + slack*economy.Tolerance(spendable)
}
