// Package balance works out what each node of a tree really costs to reach, and when players get it.
//
// [New] makes a [Model] of a tree. [Model.Route] answers for one node and [Model.Solve] for all; a
// window shows [Model.First] at once, and then waits for [Result.Refine]. A [Result] also gives
// findings, outliers and pacing, and [Compare] lists what differs between two. See docs/architecture/balance.md.
package balance

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/ir"
)

// DefaultBudget takes one core five to ten seconds.
const DefaultBudget = 1 << 30

// Options say where routes start, and which is the best.
// The zero Options start from nothing, and seek the earliest turn.
type Options struct {
	// Resource, if set, makes the best route the one that costs the least of it.
	Resource *content.Variable
	// Play, a play of the same project, gives the takes, keys and amounts to start from. Only [New] reads it.
	Play *story.Story
	// HoldOutside keeps keys from outside the tree as Play has them. Otherwise each may have either value.
	HoldOutside bool
	// Without, if set, is a node of the tree that no route may take.
	Without *content.Node
	// Budget bounds the search of the whole tree in steps, so that its results are the same on every machine.
	// 0 means [DefaultBudget].
	Budget int

	costs map[string][]content.Amount // that [Fit] tries
}

// Model is a tree made ready for searching. It is immutable, and safe to share between goroutines.
type Model struct {
	Project   *content.Project
	Tree      *content.Tree
	Resources []Resource // in the order of the project's variables
	// Economy plays the tree from where routes start. Its first resources are the model's.
	Economy *economy.Economy

	takes []ir.Take // as Tree.Nodes
	graph
	expansions map[*expr.Node]expr.Rule
	relaxed    bool // the graph allows more than the rules do
	// undoable says that refunds may get a player around the graph's exclusions, so that those prove nothing.
	undoable   bool
	assumes    bool           // some rule, price or income reads what the tree cannot decide
	start      *economy.State // only ever copied
	thrifty    bool           // the best route is the one that spends least of a resource, whenever it ends
	resource   int            // that one, or none if no node costs it
	growth     *growth        // nil if the graph tells all
	taken      []bool
	found      []int32 // none for a vertex that can never be met
	needs      [][]int32
	scale      scale
	scaled     []scaledResource // as Resources
	sum        []float64        // the costs of each vertex together
	objectives []objective
	budget     int
	prepared   stepCounter
	refusal    error // if there is one, the rest is unfinished
}

// New prepares a tree of a playable project. If it is too large, [Model.First] says so.
func New(project *content.Project, tree *content.Tree, o Options) *Model {
	return Prepare(context.Background(), project, tree, o)
}

// Prepare is [New], but stops if ctx ends. [Model.First] then gives the context's error.
func Prepare(ctx context.Context, project *content.Project, tree *content.Tree, o Options) *Model {
	m := &Model{Project: project, Tree: tree, budget: cmp.Or(o.Budget, DefaultBudget)}
	m.prepared = stepCounter{ceiling: maxFirstSteps, ctx: ctx}
	err := m.prepare(ctx, o)
	m.refusal = cmp.Or(ctx.Err(), err)
	m.prepared = stepCounter{work: m.prepared.work, ceiling: maxFirstSteps} // the model outlives ctx
	return m
}

func (m *Model) prepare(ctx context.Context, o Options) error {
	if m.Tree.Graph.EdgeBound() > maxParts {
		return errTooComplex
	}
	start := economy.Options{Without: o.Without, Costs: o.costs}
	if o.Play != nil {
		start.From, start.HoldOutside = o.Play.Inspect(), o.HoldOutside
	}
	m.Economy = economy.New(m.Project, m.Tree, start)
	m.start = m.Economy.Start()
	for _, node := range m.Tree.Nodes {
		m.takes = append(m.takes, ir.TakeOf(node))
	}
	r := &expander{
		project: m.Project, tree: m.Tree, takes: m.takes,
		play: o.Play, economy: m.Economy, start: m.Economy.Start(), without: o.Without,
		expansions: map[*expr.Node]expr.Rule{}, assumptions: map[string]*expr.Node{},
		parts: stepCounter{ceiling: maxParts}, steps: &m.prepared,
	}
	m.graph = compile(r)
	m.expansions, m.relaxed = r.expansions, r.relaxed
	if r.parts.exhausted() {
		return errTooComplex
	}
	if m.Economy.Paid*len(m.vertices) > maxPrices {
		return errTooManyPrices
	}
	for _, node := range m.Tree.Nodes {
		m.taken = append(m.taken, r.holdsNow(node.Taken))
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	m.connect()
	m.thrifty = o.Resource != nil
	m.price(o.Resource)
	m.findReachable()
	m.undoable = m.Economy.Refunds() && m.hasExclusions()
	if !m.undoable {
		m.dropContradictions()
	}
	m.findNeeds()
	if m.prepared.exhausted() {
		return errTooDeep
	}
	changes := false
	for _, term := range m.Economy.Amounts() {
		changes, m.assumes = changes || term.ReadsRanks(), m.assumes || term.ReadsOutside()
	}
	for node := range m.Tree.Nodes {
		m.assumes = m.assumes || m.Economy.Rule(node).ReadsOutside()
	}
	if changes || r.relaxed || r.waits || slices.ContainsFunc(m.Resources, Resource.runsOut) {
		return m.prepareGrowth(ctx)
	}
	return nil
}

// hasExclusions reports whether taking one node can stand in the way of another.
func (m *Model) hasExclusions() bool {
	for node, rule := range m.Economy.Influences().Rules {
		if slices.ContainsFunc(rule.Lower, func(other int) bool { return other != node }) {
			return true
		}
	}
	return false
}

// Unfunded lists the resources that need an income, or more to start with, before every node has a turn.
func (m *Model) Unfunded() (unfunded []Resource) {
	for i, r := range m.Resources {
		if !m.earns(i) && r.Demand > max(r.Start, 0) {
			unfunded = append(unfunded, r)
		}
	}
	return unfunded
}

// earns reports whether any takes give a resource an income.
func (m *Model) earns(resource int) bool {
	if income := m.Economy.Income(resource); income.ReadsRanks() {
		return m.start.Clone().Range(income, m.Economy.Influences().Most).Hi > 0
	}
	return m.Resources[resource].Income > 0
}

// IsTimeless reports whether the tree has points to spend and no income, so that every take is in turn 0 or never.
// A tree with a target is not, since it is meant to have turns.
func (m *Model) IsTimeless() bool {
	for i, r := range m.Resources {
		if r.Start <= 0 || m.earns(i) {
			return false
		}
	}
	return len(m.Resources) > 0 && len(m.Tree.Income) == 0 &&
		!slices.ContainsFunc(m.Tree.Nodes, func(n *content.Node) bool { return n.Target != nil }) &&
		!slices.ContainsFunc(m.Tree.Groups, func(g *content.Group) bool { return cmp.Or(g.Target, g.Entered) != nil })
}

func indexOf(node *content.Node) int { return economy.Index(node) }
