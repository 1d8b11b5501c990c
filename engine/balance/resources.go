package balance

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/interval"
)

// This file prices routes: the resources of a tree, the turn by which a total is paid, and what makes a route the
// best.

// Never is the turn of a route that is never paid for. It sorts after every other.
const Never = economy.Never

// Resource is a variable that some node of the tree costs.
type Resource struct {
	Variable      *content.Variable
	Start, Income float64 // at the start
	// Demand is what all the ranks still to be taken cost together, at the least. Unlimited ranks count as one.
	Demand float64
}

// runsOut reports whether a player can be short of it even for a price that was in hand before, or that is zero.
func (r Resource) runsOut() bool { return r.Start < 0 || r.Income < 0 }

// unpaid is Never inside the search. It is finite, so that such a route still beats no route.
const unpaid = math.MaxFloat64

// scaledResource is a resource in the search's units.
type scaledResource struct {
	start, income float64
	cost          []float64 // of each vertex
	// inexact says that some amount is no whole number of units, so that sums must be rounded as a play rounds them.
	inexact bool
}

func (p scaledResource) turn(total float64) float64 {
	lacking := total - p.start
	if p.inexact {
		lacking = decimal.Add(total, -p.start)
	}
	switch {
	case total <= 0 || lacking <= 0:
		return 0
	case p.income <= 0:
		return unpaid
	}
	turns := lacking / p.income
	if p.inexact {
		turns = decimal.Round(turns)
	}
	return min(max(1, math.Ceil(turns)), unpaid/2)
}

func wholeTurn(turn float64) int {
	switch {
	case turn == unpaid:
		return Never
	case turn >= Never:
		return Never - 1
	}
	return int(turn)
}

// scale is how many of the search's units make 1. It makes decimals whole, so that 0.1 + 0.2 is 0.3.
type scale float64

func scaleFor(amounts []float64) scale {
	const finest, huge, shrink = 1e9, 1e200, 0x1p-128
	s := scale(1)
	for _, amount := range amounts {
		if math.Abs(amount) > huge {
			return shrink // so that no sum overflows
		}
		for finer := s; finer <= finest; finer *= 10 {
			if finer.fits(amount) {
				s = finer
				break
			}
		}
	}
	return s
}

func (s scale) fits(amount float64) bool { return math.Round(amount*float64(s))/float64(s) == amount }

func (s scale) units(amount float64) float64 {
	if s.fits(amount) {
		return math.Round(amount * float64(s))
	}
	return amount * float64(s)
}

func (s scale) amount(units float64) float64 {
	amount := min(units/float64(s), math.MaxFloat64)
	if hasFraction(amount) {
		return decimal.Round(amount)
	}
	return amount
}

func hasFraction(x float64) bool { return x != math.Trunc(x) }

// objective is one way to weigh a route, which bounds the first part of its score.
type objective struct {
	weight []float64 // of each vertex
	first  func(total float64) float64
}

// score orders routes: by turn or by the chosen resource, and then by the sum of costs.
type score struct{ first, sum float64 }

var noRoute = score{math.Inf(1), math.Inf(1)}

func (a score) beats(b score) bool { return a.first < b.first || a.first == b.first && a.sum < b.sum }

func weigh(weight []float64, vertices []int32) (total float64) {
	for _, v := range vertices {
		total += weight[v]
	}
	return total
}

func (m *Model) score(route []int32) (s score) {
	for _, by := range m.objectives {
		s.sum = weigh(by.weight, route)
		s.first = max(s.first, by.first(s.sum))
	}
	return s
}

// leastPrice gives what a node's next rank costs at the least, whatever other nodes are taken first.
func leastPrice(s *economy.State, node int, cost economy.Cost, most []int32) float64 {
	if cost.Formula == nil {
		return cost.Amount
	}
	own := most[node]
	most[node] = 0
	prices := s.Range(cost.Formula, most)
	most[node] = own
	return leastOf(prices)
}

func leastOf(prices interval.Span) float64 {
	if math.IsNaN(prices.Lo) {
		return 0
	}
	return min(prices.Lo, math.MaxFloat64)
}

// price gives the graph the least that each node's next rank can cost, and the income at the start.
func (m *Model) price(chosen *content.Variable) {
	e, s := m.Economy, m.start.Clone()
	costs, most := make([][]float64, e.Paid), make([]int32, m.nodes)
	amounts := slices.Concat(s.Amounts[:e.Paid], s.Income[:e.Paid])
	for r := range costs {
		costs[r] = make([]float64, len(m.vertices))
	}
	for v, node := range m.Tree.Nodes {
		most[v] = int32(node.Ranks)
	}
	for v := range m.Tree.Nodes {
		for _, cost := range e.Costs(v) {
			costs[cost.Resource][v] = leastPrice(s, v, cost, most)
			amounts = append(amounts, costs[cost.Resource][v])
		}
	}
	m.scale, m.sum = scaleFor(amounts), make([]float64, len(m.vertices))
	for r, cost := range costs {
		p := scaledResource{start: m.scale.units(s.Amounts[r]), income: m.scale.units(s.Income[r]), cost: cost}
		demand := 0.0
		for v, node := range m.Tree.Nodes {
			cost[v] = m.scale.units(cost[v])
			if node.Ranks != content.Unlimited {
				demand += cost[v] * float64(node.Ranks-int(s.Ranks[v]))
			} else {
				demand += cost[v]
			}
			if m.taken[v] {
				cost[v] = 0
			}
			m.sum[v] += cost[v]
		}
		p.inexact = hasFraction(p.start) || hasFraction(p.income) || slices.ContainsFunc(p.cost, hasFraction)
		m.scaled = append(m.scaled, p)
		m.Resources = append(m.Resources, Resource{e.Resources[r], s.Amounts[r], s.Income[r], m.scale.amount(demand)})
	}
	m.resource = slices.Index(e.Resources[:e.Paid], chosen)
	m.objectives = m.objectivesFor(chosen)
}

// objectivesFor ends with the sum of costs. With one resource, that settles the rest.
func (m *Model) objectivesFor(resource *content.Variable) (objectives []objective) {
	switch {
	case len(m.scaled) == 1:
	case m.resource != none:
		objectives = []objective{{m.scaled[m.resource].cost, func(total float64) float64 { return total }}}
	case resource == nil:
		objectives = m.meanTurn()
		for _, p := range m.scaled {
			objectives = append(objectives, objective{p.cost, p.turn})
		}
	}
	return append(objectives, objective{m.sum, func(float64) float64 { return 0 }})
}

// meanTurn bounds the turn by its mean over the resources, which sees through choices that trade one for another.
func (m *Model) meanTurn() []objective {
	const roundingRoom = 1 - 1e-9
	weight, earning, headStart := make([]float64, len(m.vertices)), 0.0, 0.0
	for _, p := range m.scaled {
		if p.income >= 1 {
			earning++
			headStart += max(p.start, 0) / p.income
			for v, cost := range p.cost {
				weight[v] += cost / p.income
			}
		}
	}
	if earning < 2 {
		return nil
	}
	return []objective{
		{weight, func(total float64) float64 { return math.Ceil((total*roundingRoom - headStart) / earning) }},
	}
}
