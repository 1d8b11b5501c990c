package balance

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/plotloom/plotloom/internal/content"
)

// This file shares the search's budget among the nodes of a tree, and among the cores.

// Route searches for one node of the tree, on a small part of the budget. If ctx ends, it gives the best so far.
// In a tree that is too large it may find none, and the route is then neither reachable nor exact.
func (m *Model) Route(ctx context.Context, node *content.Node) Route {
	const share = 64
	if m.refusal != nil {
		return Route{Node: node, Total: make([]float64, len(m.Resources)), Turn: Never}
	}
	target := int32(indexOf(node))
	answer, _ := m.newImprover(ctx).improve(target, nodeResult{}, max(1, m.budget/share))
	return m.describe(target, answer, m.start.Clone())
}

// improver works on one node after another, for about so many steps each, and says how many it took.
type improver interface {
	improve(target int32, known nodeResult, steps int) (nodeResult, int)
}

func (m *Model) newImprover(ctx context.Context) improver {
	if m.growth != nil {
		return newRouter(ctx, m)
	}
	return newSearch(ctx, m)
}

// guessAll makes each choice of each node by a guess.
func (m *Model) guessAll(ctx context.Context, spent *stepCounter) ([]nodeResult, error) {
	answers, all := make([]nodeResult, m.nodes), make([]int32, m.nodes)
	for i := range all {
		all[i] = int32(i)
	}
	finished := m.improveAll(ctx, answers, all, 0, spent, func(int) {})
	if ctx.Err() == nil && !finished {
		return nil, errTooDeep
	}
	return answers, ctx.Err()
}

// First gives a good route to every node, with no search. Those that leave no choice are already exact.
// It fails if ctx ends, or with [ErrTooLarge].
func (m *Model) First(ctx context.Context) (*Result, error) {
	if m.refusal != nil {
		return nil, m.refusal
	}
	spent := m.prepared
	answers, err := m.guessAll(ctx, &spent)
	if err != nil {
		return nil, err
	}
	first, err := m.result(ctx, answers, nil)
	if err != nil {
		return nil, err
	}
	first.spent = spent.work
	return first, nil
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
	const firstRound, growth, reports = 1 << 15, 8, 100
	// No node gets more than one of so many parts of what is left. Trying every order of a few takes needs more.
	maxForOne := 8
	if r.growth != nil {
		maxForOne = 2
	}
	if report == nil {
		report = func(Progress) {}
	}
	var mu sync.Mutex
	m, spent := r.Model, stepCounter{work: r.spent, ceiling: r.budget}
	told := spent.work
	done := func() float64 { return min(1, float64(told)/float64(m.budget)) }
	count := func(work int) {
		mu.Lock()
		defer mu.Unlock()
		before := int(done() * reports)
		told += work
		if int(done()*reports) > before {
			report(Progress{Done: done()})
		}
	}
	// Each round starts the unsettled nodes afresh, with their best routes and more steps.
	for last := 0; ; {
		pending := r.unsettled(spent.work > m.budget/4)
		shares := 0
		for _, node := range pending {
			shares += r.answers[node].share(len(pending))
		}
		steps := min(max(firstRound, last*growth), (m.budget-spent.work)*fullShare/max(shares, maxForOne*fullShare))
		if len(pending) == 0 || steps <= last+last/2 {
			return r, ctx.Err()
		}
		if last > 0 {
			report(Progress{Done: done(), Result: r})
		}
		answers := slices.Clone(r.answers)
		m.improveAll(ctx, answers, pending, steps, &spent, count)
		refined, err := m.result(ctx, answers, r)
		if err != nil {
			return nil, err
		}
		r, last = refined, steps
		r.spent = spent.work
	}
}

const fullShare, manyNodes = 4, 32

// share gives a node's part of a round. When there are many, one that is close to its bound gets less.
func (a *nodeResult) share(pending int) int {
	if a.isClose && pending > manyNodes {
		return 1
	}
	return fullShare
}

// unsettled lists the nodes that need more work. Late in the budget, if there are many, those that are far from
// their bounds come before all others.
func (r *Result) unsettled(isLate bool) (nodes []int32) {
	for i := range r.answers {
		if !r.answers[i].isSettled() {
			nodes = append(nodes, int32(i))
		}
	}
	far := slices.DeleteFunc(slices.Clone(nodes), func(node int32) bool {
		return r.answers[node].isClose && !r.answers[node].best // with the best route, only needs are left to prove
	})
	if isLate && len(nodes) > manyNodes && len(far) > 0 {
		return far
	}
	return nodes
}

// improveAll shares out the nodes, and keeps the answers of as many as the counter affords, in order. It reports
// whether that was all of them. No search reads another's answer, so the outcome does not depend on who does which.
func (m *Model) improveAll(
	ctx context.Context, answers []nodeResult, nodes []int32, steps int, spent *stepCounter, count func(work int),
) (finished bool) {
	improved, works := make([]nodeResult, len(nodes)), make([]int, len(nodes))
	var next, left atomic.Int64
	left.Store(int64(spent.ceiling - spent.work))
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(nodes)) {
		workers.Go(func() {
			for s := m.newImprover(ctx); left.Load() >= 0 && ctx.Err() == nil; {
				i := next.Add(1) - 1
				if i >= int64(len(nodes)) {
					return
				}
				known := answers[nodes[i]]
				improved[i], works[i] = s.improve(nodes[i], known, steps*known.share(len(nodes))/fullShare)
				left.Add(-int64(works[i]))
				count(works[i])
			}
		})
	}
	workers.Wait()
	for i, node := range nodes {
		if !spent.afford(works[i]) {
			return false
		}
		answers[node] = improved[i]
	}
	return true
}
