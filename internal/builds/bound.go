package builds

import (
	"math"

	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/interval"
)

// bound gives a value that no more takes can pass. It stops refining once that is below floor.
func (p *prover) bound(state *economy.State, floor float64) float64 {
	formula, most := p.economy.Stat(p.Stat), p.frontier.Most
	if formula.ReadsAmounts() {
		return highest(state.Chance(formula, p.limits))
	}
	p.findOpen(state)
	funds, prices := make([]float64, len(p.Resources)), make([]float64, len(p.Resources)*len(most))
	for r := range funds {
		funds[r] = p.funds(state, r)
	}
	for _, node := range p.useful {
		for _, cost := range p.economy.Costs(node) {
			price := cost.Amount
			if cost.Formula != nil {
				price = state.Range(cost.Formula, most).Lo
			}
			if price > 0 {
				prices[cost.Resource*len(most)+node] = price
				most[node] = int32(min(float64(most[node]), float64(state.Ranks[node])+funds[cost.Resource]/price))
			}
		}
	}
	state.Work += 30 + 2*len(prices)
	if p.needed != none && most[p.needed] == 0 {
		return math.Inf(-1)
	}
	bound := highest(state.Range(formula, most))
	for r := 0; r < len(funds) && !exceeds(floor, bound); r++ {
		p.frontier.Price = func(node int, _ int32) float64 { return prices[r*len(most)+node] }
		if value := p.frontier.MostOfStat(state, p.Stat, funds[r]); value < bound {
			bound = value
		}
	}
	return bound
}

// findOpen sets the frontier's limits to those of the nodes whose rules can come to hold. It opens them one by one,
// so that none counts towards its own gate.
func (p *prover) findOpen(state *economy.State) {
	most := p.frontier.Most
	copy(most, state.Ranks)
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for _, node := range p.useful {
			if most[node] < p.limits[node] && state.Chance(p.economy.Rule(node), most).Hi != 0 {
				most[node], hasGrown = p.limits[node], true
			}
		}
		state.Work += len(p.useful)
	}
}

// funds gives the most of a resource that can still be spent.
func (p *prover) funds(state *economy.State, resource int) float64 {
	funds := state.Amounts[resource]
	if turns := p.budget.Turn - state.Turn; turns > 0 {
		funds += float64(turns) * max(0, highest(state.Range(p.economy.Income(resource), p.frontier.Most)))
	}
	return max(0, funds) + 2*economy.Tolerance(math.Abs(funds)+state.Spent[resource])
}

func highest(span interval.Span) float64 {
	if math.IsNaN(span.Hi) {
		return math.Inf(1)
	}
	return span.Hi
}
