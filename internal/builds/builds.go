// Package builds finds the takes of a tree that give a stat its highest value.
//
// [New] makes a [Model] of a tree and a stat. [Model.Best] answers for one budget. [Model.Survey] answers for several,
// and names the nodes that are in no best build and those that are in all. See docs/builds.md.
package builds

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
)

// DefaultSteps takes one core about a second.
const DefaultSteps = 1 << 28

// Model is a tree and a stat, made ready for searching. It is immutable, and safe to share between goroutines.
type Model struct {
	Tree *content.Tree
	Stat *content.Stat
	// Resources are the variables that the tree's nodes cost.
	Resources []*content.Variable

	economy *economy.Economy
	movers  economy.Influence // of the stat
	steps   int
	tiers   func() *tiers
}

// Budget is what a build may spend: the first amounts, and the income up to a turn.
type Budget struct {
	Turn int
	// Resource, if set, is one of [Model.Resources] that starts with Amount instead.
	Resource *content.Variable
	Amount   float64

	amounts *[]float64 // if set, what all of them start with
}

// Build is a legal route, and what it comes to.
type Build struct {
	Budget Budget
	Route  []*content.Node // a node once for each rank
	Value  float64         // of the stat after the last take; NaN if it cannot be worked out
	Turn   int             // of the last take
	Spent  []float64       // as [Model.Resources]
	// Exact says that no route within the budget is better, by proof. None passes AtMost, which may be infinite.
	Exact  bool
	AtMost float64
	// Assumes names what the tree cannot decide, and the route rests on.
	Assumes []string

	ties *ties // if the proof has met every build of this value
}

// New prepares a tree of a playable project. Each search is bounded in steps, so that its results are the same on
// every machine. 0 steps means [DefaultSteps].
func New(project *content.Project, tree *content.Tree, stat *content.Stat, steps int) *Model {
	e := economy.New(project, tree, economy.Options{})
	m := &Model{
		Tree: tree, Stat: stat, Resources: e.Resources[:e.Paid], economy: e, steps: cmp.Or(steps, DefaultSteps),
		movers: e.Start().Influence(e.Influences().Most, e.Stat(stat)),
	}
	m.tiers = sync.OnceValue(m.findTiers)
	return m
}

// Stats lists the stats that a tree's takes can raise. The main one is that which the most nodes raise, or nil.
func Stats(project *content.Project, tree *content.Tree) (stats []*content.Stat, main *content.Stat) {
	e, most := economy.New(project, tree, economy.Options{}), 0
	for _, stat := range project.Stats {
		raisers := len(e.Start().Influence(e.Influences().Most, e.Stat(stat)).Raise)
		if raisers > 0 {
			stats = append(stats, stat)
		}
		if raisers > most {
			main, most = stat, raisers
		}
	}
	return stats, main
}

func (m *Model) startOf(budget Budget) *economy.State {
	if budget.amounts != nil {
		state := m.economy.Start()
		copy(state.Amounts, *budget.amounts)
		return state
	}
	if resource := slices.Index(m.Resources, budget.Resource); resource >= 0 {
		return m.economy.StartWith(resource, budget.Amount)
	}
	return m.economy.Start()
}

// Best finds the route within a budget that gives the stat its highest value. Among equals it seeks the least sum of
// costs. The only error is that of ctx.
func (m *Model) Best(ctx context.Context, budget Budget) (Build, error) {
	build := m.best(ctx, budget, nil, m.steps)
	return build, ctx.Err()
}

// best gives a build that is no worse than as much of a known route as is legal.
func (m *Model) best(ctx context.Context, budget Budget, known []*content.Node, steps int) Build {
	const smallTree, longer = 16, 8 // a small tree is worth waiting for, since its proof will come
	s := m.newSearch(ctx, budget, none, none)
	s.startFrom(known)
	s.climb(min(steps/64, 20_000*len(s.useful)))
	ties, atMost := s.proveTiered(m.steps)
	left := max(steps/2, min(steps, s.stepsLeft))
	isProved := ties != nil || s.solve(left) || len(s.useful) <= smallTree && s.prove(longer*steps)
	s.dropIdleTakes(steps / 32)
	if ties == nil {
		s.economize(steps / 32)
	}
	build := s.build(isProved)
	build.ties, build.AtMost = ties, min(build.AtMost, max(atMost, build.Value))
	return build
}

func (s *search) build(isProved bool) Build {
	b := Build{Budget: s.budget, Exact: isProved}
	state := s.start.Clone()
	for _, node := range s.best.route {
		b.Route = append(b.Route, s.Tree.Nodes[node])
		b.Assumes = state.Assumes(b.Assumes, node, state.When(node))
		state.Take(node)
	}
	b.Value, b.Turn, b.Spent = state.Stat(s.Stat), state.Turn, state.Spent[:len(s.Resources)]
	b.AtMost = b.Value
	if !isProved {
		b.AtMost = max(s.best.value, s.newSearch(s.ctx, s.budget, none, none).newProver().bound(s.start, math.Inf(-1)))
	}
	return b
}

// Rank counts a build's takes of a node.
func (b Build) Rank(node *content.Node) (rank int) {
	for _, taken := range b.Route {
		if taken == node {
			rank++
		}
	}
	return rank
}

// Holding is a node, and how often it is taken.
type Holding struct {
	Node  *content.Node
	Ranks int
}

// Holdings lists the nodes of a route in the order of their first takes.
func Holdings(route []*content.Node) (holdings []Holding) {
	places := map[*content.Node]int{}
	for _, node := range route {
		if _, isListed := places[node]; !isListed {
			places[node] = len(holdings)
			holdings = append(holdings, Holding{Node: node})
		}
		holdings[places[node]].Ranks++
	}
	return holdings
}
