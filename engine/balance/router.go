package balance

import (
	"context"
	"math"
	"slices"

	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/economy"
)

// router finds routes by playing them in the economy, where the graph does not tell all. It starts from the graph's
// answer, improves that with detours, and then looks for proof. It serves one goroutine, for one node after another.
type router struct {
	*Model
	ctx        context.Context
	graph      *search
	state      *economy.State // its Work counts the steps of all parts
	builder    builder
	bounder    bounder
	discounted []int // nodes whose price others may lower

	target     int32
	knownNeeds vertexSet // those that the graph has found
	most       []int32   // the highest rank of each node that a route may have
	timed      bool      // turns count
	anyRoute   bool      // stop at the first
	limit      int
	nextCheck  int
	route      []int32 // the best so far, or nil
	toBeat     score
}

func newRouter(ctx context.Context, m *Model) *router {
	r := &router{Model: m, ctx: ctx, graph: newSearch(ctx, m), state: m.start.Clone(), timed: true}
	r.builder = builder{router: r, reaching: make([]bool, m.nodes)}
	r.builder.favoured, r.builder.listed = newVertexSet(int(m.nodes)), newVertexSet(int(m.nodes))
	r.builder.favoured.clear()
	r.bounder, r.knownNeeds = newBounder(r), newVertexSet(int(m.nodes))
	for v, price := range m.growth.Prices {
		if slices.ContainsFunc(price.Lower, func(other int) bool { return other != v }) {
			r.discounted = append(r.discounted, v)
		}
	}
	return r
}

func (r *router) exhausted() bool {
	if r.state.Work > r.nextCheck {
		r.nextCheck = r.state.Work + checkEvery
		if r.ctx.Err() != nil {
			r.limit, r.nextCheck = 0, 0
		}
	}
	return r.state.Work >= r.limit
}

// allow gives the next piece of work so many steps.
func (r *router) allow(steps int) { r.limit = r.state.Work + steps }

func (r *router) improve(target int32, a nodeResult, steps int) (nodeResult, int) {
	outline, work := r.growth.outlines[target], 0
	if a.outline != nil {
		outline = *a.outline
	}
	// With only thresholds to add, the graph's best route is most often the best of all, so that comes first.
	graphSteps, graphLeads := steps/4, !r.relaxed && len(r.growth.investments) == 0
	if graphLeads {
		graphSteps = steps
	}
	if steps > 0 && !outline.isSettled() {
		outline, work = r.graph.improve(target, outline, graphSteps)
	}
	if r.taken[target] || r.growth.most[target] == 0 || outline.best && outline.route == nil {
		return nodeResult{best: true}, work
	}
	r.state.Work, r.nextCheck, r.target = 0, 0, target
	a.outline = &outline
	r.builder.favour(outline.route)
	r.knownNeeds.clear()
	for _, v := range outline.needs {
		r.knownNeeds.add(v)
	}
	isFirst := steps == 0
	// A step of the economy takes about two thirds as long as one of the graph.
	steps = steps * 3 / 2
	if graphLeads && !outline.best {
		steps, a.atLeast = 0, max(a.atLeast, outline.atLeast)
	}
	if !a.best {
		r.findRoute(&a, steps)
	}
	r.listNeeds(&a, steps)
	if !a.best && steps > 0 {
		r.prove(&a, max(steps-work*3/2-r.state.Work, steps/4))
	}
	if isFirst {
		return a, 0 // each node has had its share, and no tree is refused for that
	}
	return a, work + r.state.Work*2/3
}

// begin sets out on a search for the target, without a node or none.
func (r *router) begin(timed bool, without int32) {
	r.timed, r.anyRoute, r.route, r.toBeat = timed, without != none, nil, noRoute
	r.most = append(r.most[:0], r.growth.most...)
	if without != none {
		r.most[without] = 0
	}
	// The target ends the route, so nothing that waits for it can be on it.
	r.most[r.target] = 0
	for _, v := range r.growth.investments {
		if slices.Contains(r.growth.outlines[v].needs, r.target) {
			r.most[v] = 0
		}
	}
	r.dropUnreachable(r.most)
	r.state.Work += int(r.nodes)
}

// rewind goes back to the start.
func (r *router) rewind() {
	r.state.CopyFrom(r.start)
	if !r.timed {
		r.state.Turn = Never
	}
}

// findRoute improves a node's route without proof.
func (r *router) findRoute(a *nodeResult, steps int) {
	const stepsToATake = 256
	first := maxFirstSteps/int(r.nodes)/4 + stepsToATake*len(a.outline.route)
	r.begin(!r.thrifty, none)
	r.allow(first + steps/2)
	r.offer(a.outline.route)
	r.offer(a.route)
	if a.route == nil {
		r.builder.guess()
	}
	least := r.quickBound(a)
	if steps > 0 && least.beats(r.toBeat) && a.localBest != r.toBeat {
		r.allow(steps / 2)
		r.builder.improveRoute()
		if !r.exhausted() {
			a.localBest = r.toBeat
		}
	}
	r.conclude(a, least)
}

// closeEnough is how far a turn may lie above its bound before it gets more of the budget than others.
const closeEnough = 1.05

// prove searches for a better route until there can be none, or the steps are spent.
func (r *router) prove(a *nodeResult, steps int) {
	r.allow(steps)
	r.begin(!r.thrifty, none)
	r.offer(a.route)
	if r.timed && r.toBeat.first < unpaid/2 && !a.isClose {
		a.atLeast = max(a.atLeast, r.boundByCases(a, r.toBeat.first/closeEnough))
		r.limit = min(r.limit, r.state.Work+steps/fullShare) // if steps are left, it is now close
	}
	r.bounder.aim(a, routeCase{})
	r.conclude(a, r.searchBestFirst())
	r.listNeeds(a, steps)
}

// conclude notes the best route, and a score that no route beats.
func (r *router) conclude(a *nodeResult, least score) {
	r.dropIdleTakes()
	a.route, a.best = r.route, !least.beats(r.toBeat)
	if r.timed {
		a.atLeast = max(a.atLeast, min(least.first, r.toBeat.first, unpaid))
		a.isClose = r.toBeat.first <= closeEnough*a.atLeast
	}
}

// quickBound gives a score that no route beats, from what the graph has proved.
func (r *router) quickBound(a *nodeResult) score {
	known := a.outline.route
	if !a.outline.best || len(r.Resources) > 1 && r.mayGrow() && !r.thrifty {
		known = append(slices.Clip(a.outline.needs), r.target)
	}
	spent, least := make([]float64, len(r.Resources)), score{}
	for i, p := range r.scaled {
		total := weigh(p.cost, known)
		turn := p.turn(total)
		spent[i] = r.scale.amount(total)
		if earnings := r.growth.earnings[i]; len(r.growth.earners[i]) > 0 {
			highest := earnings[len(earnings)-1].Value
			best := prospect{least: spent[i], earnings: earnings, detours: []economy.Level{{Value: highest}}}
			turn, _ = best.earliestTurn(max(0, r.start.Amounts[i]), 0, 0)
		}
		least.first = max(least.first, turn)
	}
	if r.thrifty {
		return r.scoreOf(Never, spent)
	}
	least.sum = sumOf(spent)
	return least
}

func (r *router) mayGrow() bool {
	return slices.ContainsFunc(r.growth.earners, func(earners []int32) bool { return len(earners) > 0 })
}

func (r *router) scoreOf(turn int, spent []float64) score {
	s := score{sum: sumOf(spent)}
	switch {
	case r.timed && turn == Never:
		s.first = unpaid
	case r.timed:
		s.first = float64(turn)
	case r.resource != none:
		s.first = sumOf(spent[r.resource : r.resource+1])
	}
	return s
}

// sumOf drops the last digits, which depend on the order in which prices were added up.
func sumOf(amounts []float64) (sum float64) {
	const digitsLost, largest = 100, 1e14
	for _, amount := range amounts {
		sum = min(sum+amount, math.MaxFloat64)
	}
	if !hasFraction(sum) {
		return sum
	}
	return decimal.RoundAtScale(sum, max(sum, min(digitsLost*sum, largest)))
}

// play makes some takes from the start, and reports whether they were legal.
func (r *router) play(route []int32) bool {
	r.rewind()
	for _, v := range route {
		if !r.state.Allows(int(v)) {
			return false
		}
		r.state.Take(int(v))
	}
	return true
}

// offer keeps a route to the target if it is legal, and the best so far.
func (r *router) offer(route []int32) {
	if route != nil && r.play(route) {
		r.record(route)
	}
}

// record is offer for the route that led to the present state.
func (r *router) record(route []int32) {
	if found := r.scoreOf(r.state.Turn, r.state.Spent); found.beats(r.toBeat) {
		r.route, r.toBeat = slices.Clone(route), found
	}
}

// dropIdleTakes takes out of the best route the free takes that do nothing for it, since no score shows them.
func (r *router) dropIdleTakes() {
	const mostTries = 64
	for i, tries := len(r.route)-2, 0; i >= 0 && tries < mostTries; i-- {
		v := r.route[i]
		if r.growth.nextPrice[r.allResources()][v] > 0 || r.knownNeeds.has(v) && r.Tree.Nodes[v].Ranks == 1 {
			continue
		}
		tries++
		shorter := slices.Delete(slices.Clone(r.route), i, i+1)
		if r.play(shorter) && !r.toBeat.beats(r.scoreOf(r.state.Turn, r.state.Spent)) {
			r.route, r.toBeat = shorter, r.scoreOf(r.state.Turn, r.state.Spent)
		}
	}
}

// listNeeds takes the graph's needs. Where that is relaxed, it also looks for a route around each other node.
func (r *router) listNeeds(a *nodeResult, steps int) {
	if a.route == nil {
		return
	} else if !r.relaxed && a.outline.route != nil {
		a.needs, a.unconfirmed = a.outline.needs, a.outline.unconfirmed
		return
	}
	if a.needs == nil {
		a.needs, a.unconfirmed = []int32{}, slices.Compact(slices.Sorted(slices.Values(a.route[:len(a.route)-1])))
	}
	var open []int32
	a.needs = slices.Clip(a.needs)
	r.allow(steps / 4)
	for left := r.graph.alsoOn(a.route, a.unconfirmed); len(left) > 0; {
		v := left[0]
		left = left[1:]
		switch needed, around := r.isNeed(a, v); {
		case r.taken[v]:
		case needed:
			a.needs = append(a.needs, v)
		case around != nil:
			left, open = r.graph.alsoOn(around, left), r.graph.alsoOn(around, open)
		case !r.undoable || r.exhausted():
			open = append(open, v)
		}
	}
	a.unconfirmed = open
}

// isNeed proves that a node is on every route to the target, or gives a route without it, or does neither.
func (r *router) isNeed(a *nodeResult, v int32) (needed bool, around []int32) {
	if r.knownNeeds.has(v) {
		return true, nil
	} else if r.exhausted() {
		return false, nil
	}
	r.begin(false, v)
	r.rewind()
	if r.state.Chance(r.Economy.Rule(int(r.target)), r.most).Hi == 0 {
		return true, nil
	}
	r.builder.guess()
	if r.route != nil || r.undoable || r.exhausted() {
		return false, r.route
	}
	r.bounder.aim(&nodeResult{needs: a.needs, outline: &nodeResult{}}, routeCase{})
	least := r.searchBestFirst()
	return least == noRoute && r.route == nil, r.route
}
