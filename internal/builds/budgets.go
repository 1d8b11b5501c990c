package builds

import (
	"context"
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
)

// Budgets spreads at most so many budgets evenly up to a last one: turns if that has any, and otherwise amounts.
func Budgets(last Budget, count int) (budgets []Budget) {
	for i := 1; i < count; i++ {
		b := last
		if last.Turn > 0 {
			b.Turn = int(math.Ceil(float64(last.Turn) * float64(i) / float64(count)))
		} else {
			b.Amount = min(last.Amount, math.Ceil(last.Amount*float64(i)/float64(count)))
		}
		budgets = append(budgets, b)
	}
	return slices.Compact(append(budgets, last))
}

// FirstAmounts gives the budget of turn 0, in terms of the resource that the most nodes cost.
func (m *Model) FirstAmounts() (b Budget) {
	users, top := make([]int, len(m.Resources)), 0
	for node := range m.Tree.Nodes {
		for _, cost := range m.economy.Costs(node) {
			users[cost.Resource]++
			if r := cost.Resource; users[r] > top {
				top, b = users[r], Budget{Resource: m.Resources[r], Amount: m.economy.Start().Amounts[r]}
			}
		}
	}
	return b
}

// Usual suggests the largest budget that is worth looking at. That is the first amounts, unless they are nothing or
// the tree has an income. It is then about half of what it takes to have every node.
func (m *Model) Usual(ctx context.Context) Budget {
	b, state := m.FirstAmounts(), m.economy.Start()
	earns := false
	for r := range m.Resources {
		earns = earns || state.Range(m.economy.Income(r), m.economy.Influences().Most).Hi > 0
	}
	if b.Resource == nil || b.Amount > 0 && !earns {
		return b
	}
	const mostRanks = 10
	for hasGrown := true; hasGrown && ctx.Err() == nil; {
		hasGrown = false
		for node, n := range m.Tree.Nodes {
			rank := state.Ranks[node]
			if rank >= mostRanks || rank > 0 && n.Ranks == content.Unlimited || !state.Allows(node) {
				continue
			}
			if turn := state.When(node); turn != economy.Never || !earns {
				state.TakeAt(node, turn)
				hasGrown = true
			}
		}
	}
	if earns {
		b.Turn = int(roundedUp(float64(state.Turn) / 2))
	} else {
		b.Amount = roundedUp(state.Spent[slices.Index(m.Resources, b.Resource)] / 2)
	}
	return b
}

// roundedUp gives a number above 0 whose sixths are round.
func roundedUp(x float64) float64 {
	step := 6 * math.Pow(10, math.Floor(math.Log10(max(x/6, 1))))
	return max(1, math.Ceil(x/step)) * step
}

// BudgetOf gives the budget of turn 0 that has just some amounts, and nothing of the other resources.
func (m *Model) BudgetOf(amounts map[*content.Variable]float64) Budget {
	var list []float64
	for _, resource := range m.Resources {
		list = append(list, amounts[resource])
	}
	return Budget{amounts: &list}
}
