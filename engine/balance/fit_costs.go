package balance

// This file turns the search's factors into costs that look like the designer's own.

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Costs have three significant digits, unless the targets need more.
const fewestDigits, mostDigits = 3, 7

// curve is what new costs keep of the tree's own.
type curve struct {
	byTier []int
	// These are by node, and then as its Cost: the costs of prerequisites that it is no cheaper than,
	// and the most that it may become, since such a cost that follows it cannot change.
	floors   [][][]costIndex
	ceilings [][]float64
	// steps has 5 or 10 for a resource whose costs are nearly all multiples of that.
	steps map[*content.Variable]float64
}

type costIndex struct{ node, cost int }

func (f *fitter) newCurve() curve {
	nodes, shapes := f.base.Tree.Nodes, f.base.Tree.Graph.Shape()
	c := curve{byTier: slices.Clone(f.byTurn), steps: usualSteps(nodes)}
	slices.SortStableFunc(c.byTier, func(a, b int) int { return shapes[a].Column - shapes[b].Column })
	for _, node := range nodes {
		c.floors = append(c.floors, make([][]costIndex, len(node.Cost)))
		c.ceilings = append(c.ceilings, slices.Repeat([]float64{math.Inf(1)}, len(node.Cost)))
	}
	for _, v := range slices.Backward(c.byTier) {
		for i, cost := range nodes[v].Cost {
			if !f.changeable[v] {
				c.ceilings[v][i] = cost.Value.Float()
			}
			for _, parent := range f.parents[v] {
				j := slices.IndexFunc(nodes[parent].Cost, func(other content.Amount) bool {
					return other.Variable == cost.Variable && f.mayChange(other) && f.mayChange(cost) &&
						other.Value.Float() <= cost.Value.Float()
				})
				if j >= 0 {
					c.floors[v][i] = append(c.floors[v][i], costIndex{parent, j})
					c.ceilings[parent][j] = min(c.ceilings[parent][j], c.ceilings[v][i])
				}
			}
		}
	}
	return c
}

func usualSteps(nodes []*content.Node) map[*content.Variable]float64 {
	const fewestCosts, nodesToAnException = 8, 10
	steps := map[*content.Variable]float64{}
	for _, step := range []float64{5, 10} {
		lead := map[*content.Variable]int{}
		for _, node := range nodes {
			for _, cost := range node.Cost {
				if cost.IsPlain() && math.Mod(cost.Value.Float(), step) != 0 {
					lead[cost.Variable] -= nodesToAnException
				} else if cost.IsPlain() && cost.Value.Float() > 0 {
					lead[cost.Variable]++
				}
			}
		}
		for resource := range lead {
			if lead[resource] >= fewestCosts {
				steps[resource] = step
			}
		}
	}
	return steps
}

// dropOrder lets nodes become cheaper than their prerequisites. It reports whether that allows anything new.
func (f *fitter) dropOrder() (dropped bool) {
	for v := range f.floors {
		for i := range f.floors[v] {
			dropped = dropped || f.floors[v][i] != nil
			f.floors[v][i], f.ceilings[v][i] = nil, math.Inf(1)
		}
	}
	return dropped
}

// changes multiplies the costs that are in scope, and rounds them to so many digits. A node in any scope rises as far
// as it must to stay no cheaper than its prerequisites, where it was so.
func (f *fitter) changes(logFactors []float64, digits int) (changes []CostChange) {
	const largest, smallest = 1e15, 1e-6
	nodes, carried := f.base.Tree.Nodes, map[*content.Variable]float64{}
	costs := make([][]content.Amount, len(nodes))
	for v, node := range nodes {
		costs[v] = node.Cost
	}
	floor := func(v, i int) (least float64) {
		for _, at := range f.floors[v][i] {
			least = max(least, costs[at.node][at.cost].Value.Float())
		}
		return least
	}
	for _, v := range f.byTier {
		factor := 1.0
		if f.movable[v] && math.Abs(logFactors[v]) >= math.Pow10(-digits)*5 {
			factor = math.Exp(logFactors[v])
		}
		for i, cost := range costs[v] {
			if f.mayChange(cost) {
				factor = max(min(factor, f.ceilings[v][i]/cost.Value.Float()), floor(v, i)/cost.Value.Float())
			}
		}
		if factor == 1 || !f.changeable[v] {
			continue
		}
		costs[v] = slices.Clone(costs[v])
		for i, cost := range costs[v] {
			if !f.mayChange(cost) || cost.Value.Float() > largest {
				continue
			}
			exact := min(max(cost.Value.Float()*factor, smallest), largest)
			amount := min(max(f.round(cost, exact, digits, carried), floor(v, i)), f.ceilings[v][i])
			costs[v][i].Value = expr.FloatValue(amount).Rounded()
			if cost.Value.Type() != expr.Float {
				costs[v][i].Value = expr.IntValue(int64(math.Ceil(amount)))
			}
		}
	}
	for v, node := range nodes {
		if !slices.Equal(costs[v], node.Cost) {
			changes = append(changes, CostChange{node, costs[v]})
		}
	}
	return changes
}

// round gives the new amount of a cost. What it takes from one small int it gives to the next, so that even costs of 1
// can rise by a fifth on the whole.
func (c curve) round(cost content.Amount, exact float64, digits int, carried map[*content.Variable]float64) float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(exact))) + 1 - digits)
	if step := c.steps[cost.Variable]; digits == fewestDigits && step > 0 && cost.Value.Float() >= step {
		unit = max(unit, step)
	}
	if unit > 1 || cost.Value.Type() == expr.Float {
		return max(math.Round(exact/unit), 1) * unit
	}
	exact = max(exact, 1)
	whole := min(max(math.Round(exact+carried[cost.Variable]), math.Floor(exact)), math.Ceil(exact))
	carried[cost.Variable] += exact - whole
	return whole
}
