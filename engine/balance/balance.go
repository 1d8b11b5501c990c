// Package balance works out what each node of a tree really costs to reach, and when players get it.
//
// [New] makes a [Model] of a tree. [Model.Route] answers for one node and [Model.Solve] for all; a
// window shows [Model.First] at once, and then waits for [Result.Refine]. A [Result] also gives
// findings, outliers and pacing, and [Compare] lists what differs between two.
package balance

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
)

// DefaultBudget takes one core five to ten seconds.
const DefaultBudget = 1 << 30

// Options say where routes start, and which is the best. The zero Options start from nothing, and seek the earliest turn.
type Options struct {
	// Resource, if set, makes the best route the one that costs the least of it.
	Resource *content.Variable
	// Play, a play of the same project, gives the takes, keys and amounts to start from. Only [New] reads it.
	Play *story.Story
	// HoldOutside keeps keys from outside the tree as Play has them. Otherwise they are whatever suits the player.
	HoldOutside bool
	// Budget bounds the search of the whole tree in steps, so that its results are the same on every machine. 0 means [DefaultBudget].
	Budget int
}

// Model is a tree made ready for searching. It is immutable, and safe to share between goroutines.
type Model struct {
	Project   *content.Project
	Tree      *content.Tree
	Resources []Resource // in the order of the project's variables

	graph
	meanings map[*expr.Node]expr.Rule
	settings [][]supposed
	loose    bool
	taken    []bool
	found    []int32 // none for a vertex that can never be met
	needs    [][]int32
	scale    scale
	purses   []purse   // as Resources
	sum      []float64 // the costs of each vertex together
	measures []measure
	budget   int
}

// New prepares a tree of a playable project.
func New(project *content.Project, tree *content.Tree, o Options) *Model {
	r := &reading{
		project: project, tree: tree, play: o.Play, holdOutside: o.HoldOutside && o.Play != nil,
		meanings: map[*expr.Node]expr.Rule{}, switches: map[string]*expr.Node{},
	}
	m := &Model{Project: project, Tree: tree, meanings: r.meanings, budget: cmp.Or(o.Budget, DefaultBudget)}
	m.graph, m.settings = compile(r)
	m.loose = r.loose
	for _, node := range tree.Nodes {
		m.taken = append(m.taken, r.holdsNow(node.Taken))
	}
	m.price(o)
	m.findReachable()
	m.dropContradictions()
	m.findNeeds()
	return m
}

// Unfunded lists the resources that need an income, or more to start with, before every node has a turn.
func (m *Model) Unfunded() (unfunded []Resource) {
	for _, r := range m.Resources {
		if r.Unfunded() {
			unfunded = append(unfunded, r)
		}
	}
	return unfunded
}

func indexOf(node *content.Node) int {
	i, _ := node.Tree.Graph.Index(node.ID)
	return i
}

// Route searches for one node of the tree, on a small part of the budget. If ctx ends, it gives the best so far.
func (m *Model) Route(ctx context.Context, node *content.Node) Route {
	const share = 64
	target := int32(indexOf(node))
	return m.describe(target, newSearch(ctx, m).improve(target, answer{}, max(1, m.budget/share)))
}

// First gives a good route to every node, with no search. Those that leave no choice are already exact.
func (m *Model) First(ctx context.Context) (*Result, error) {
	answers, all := make([]answer, m.nodes), make([]int32, m.nodes)
	for i := range all {
		all[i] = int32(i)
	}
	m.improveAll(ctx, answers, all, 0, func(int) {})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return m.result(answers), nil
}

// Solve is [Model.First] and then [Result.Refine].
func (m *Model) Solve(ctx context.Context, report func(Progress)) (*Result, error) {
	first, err := m.First(ctx)
	if err != nil {
		return nil, err
	}
	return first.Refine(ctx, report)
}

// Progress is how far a refinement has come.
type Progress struct {
	// Done is the share of the budget that is spent, from 0 to 1. The work may end well before 1.
	Done float64
	// Result is set at the end of each round but the last, and is then the best so far.
	Result *Result
}

// Refine searches on all cores until every route is exact or the budget is spent, and gives a new
// result. It calls report, unless that is nil, about a hundred times at most, one call at a time.
func (r *Result) Refine(ctx context.Context, report func(Progress)) (*Result, error) {
	const firstRound, growth, mostForOne, reports = 1 << 15, 8, 8, 100
	if report == nil {
		report = func(Progress) {}
	}
	var mu sync.Mutex
	m, spent := r.Model, 0
	done := func() float64 { return min(1, float64(spent)/float64(m.budget)) }
	count := func(work int) {
		mu.Lock()
		defer mu.Unlock()
		before := int(done() * reports)
		if spent += work; int(done()*reports) > before {
			report(Progress{Done: done()})
		}
	}
	// Each round starts the unsettled nodes afresh, with their best routes and more steps.
	for last := 0; ; {
		pending := r.unsettled()
		steps := min(max(firstRound, last*growth), (m.budget-spent)/max(len(pending), mostForOne))
		if len(pending) == 0 || steps <= last+last/2 {
			return r, ctx.Err()
		}
		if last > 0 {
			report(Progress{Done: done(), Result: r})
		}
		answers := append([]answer(nil), r.answers...)
		m.improveAll(ctx, answers, pending, steps, count)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r, last = m.result(answers), steps
	}
}

func (r *Result) unsettled() (nodes []int32) {
	for i := range r.answers {
		if !r.answers[i].isSettled() {
			nodes = append(nodes, int32(i))
		}
	}
	return nodes
}

// improveAll shares out the nodes. No search reads another's answer, so the outcome does not depend on who does which.
func (m *Model) improveAll(ctx context.Context, answers []answer, nodes []int32, steps int, count func(work int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(nodes)) {
		workers.Go(func() {
			s := newSearch(ctx, m)
			for i := next.Add(1); i <= int64(len(nodes)) && ctx.Err() == nil; i = next.Add(1) {
				node := nodes[i-1]
				answers[node] = s.improve(node, answers[node], steps)
				count(s.work)
			}
		})
	}
	workers.Wait()
}
