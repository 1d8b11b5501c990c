package balance

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
)

// This file prices routes: the resources of a tree, the turn by which a total is paid, and what makes a route the
// best.

// Never is the turn of a route that is never paid for. It sorts after every other.
const Never = math.MaxInt

// Resource is a variable that some node of the tree costs.
type Resource struct {
	Variable      *content.Variable
	Start, Income float64
	// Demand is what all the nodes still to be taken cost together.
	Demand float64
}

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

// listResources lists what a tree's nodes cost, with the amounts that a play has, or else the first values.
func (m *Model) listResources(play *story.Story) (resources []Resource) {
	incomes, listed := map[*content.Variable]float64{}, map[*content.Variable]bool{}
	for _, income := range m.Tree.Income {
		incomes[income.Variable] = income.Value.Rounded().Float()
	}
	for _, take := range m.takes {
		for _, cost := range take.Prices {
			if variable, start := cost.Variable, cost.Variable.Start; !listed[variable] {
				listed[variable] = true
				if play != nil {
					start, _ = play.Value(variable.Name)
				}
				resource := Resource{Variable: variable, Start: start.Rounded().Float(), Income: incomes[variable]}
				resources = append(resources, resource)
			}
		}
	}
	slices.SortFunc(resources, func(a, b Resource) int { return a.Variable.Index - b.Variable.Index })
	return resources
}

func (m *Model) price(resources []Resource, chosen *content.Variable) {
	var amounts []float64
	for _, take := range m.takes {
		for _, cost := range take.Prices {
			amounts = append(amounts, cost.Value.Rounded().Float())
		}
	}
	for _, r := range resources {
		amounts = append(amounts, r.Start, r.Income)
	}
	m.Resources = resources
	m.scale, m.sum = scaleFor(amounts), make([]float64, len(m.vertices))
	for i, r := range m.Resources {
		p, demand := scaledResource{start: m.scale.units(r.Start), income: m.scale.units(r.Income)}, 0.0
		p.cost = make([]float64, len(m.vertices))
		for v, take := range m.takes {
			if !m.taken[v] {
				p.cost[v] = m.scale.units(take.Node.CostOf(r.Variable))
				m.sum[v] += p.cost[v]
				demand += p.cost[v]
			}
		}
		p.inexact = hasFraction(p.start) || hasFraction(p.income) || slices.ContainsFunc(p.cost, hasFraction)
		m.scaled, m.Resources[i].Demand = append(m.scaled, p), m.scale.amount(demand)
	}
	m.objectives = m.objectivesFor(chosen)
}

// objectivesFor ends with the sum of costs. With one resource, that settles the rest.
func (m *Model) objectivesFor(resource *content.Variable) (objectives []objective) {
	switch chosen := slices.IndexFunc(m.Resources, func(r Resource) bool { return r.Variable == resource }); {
	case len(m.scaled) == 1:
	case chosen != none:
		objectives = []objective{{m.scaled[chosen].cost, func(total float64) float64 { return total }}}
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
