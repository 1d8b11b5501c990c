package explore

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
)

// question is the progress on whether one point can be reached. Each attempt gets twice the budget of the last.
type question struct {
	abstraction
	attempts     int
	cannotRefine bool // no model is finer than the last
	outOfBudget  bool // the last attempt used up a budget
}

// worker does one job. It reads the search, which does not change during a round, and adds to its own result.
type worker struct {
	*player
	search      *search
	found       *jobResult
	moves       int // for a directed search
	breadth     int
	proofBytes  int64
	outOfBudget bool
	// closest is the play of least cost in the last directed search.
	closest *trace
	least   float64
}

func (w *worker) queryFor(goals []point, arrived func(*player) bool) query {
	q := query{
		arrived: arrived, distanceMap: w.distanceMapTo(goals...), cells: w.coneOfInfluence(goals),
		starts: []*trace{w.origin},
	}
	q.cost = q.distanceMap.costOf(goals[0])
	// The move that matters may lie well before the goal, so the search also starts from ever earlier moments.
	for _, near := range w.search.tracesNear(goals[0], 2) {
		for t, back := near, 1; t.before != nil && (back <= 4 || w.breadth > 0); back *= 2 {
			q.starts = append(q.starts, t)
			for i := 0; i < back && t.before != nil; i++ {
				t = t.before
			}
		}
	}
	return q
}

func (w *worker) queryTo(at point) query {
	q := w.queryFor([]point{at}, func(p *player) bool { return slices.Contains(p.passed, at) })
	if w.sites[at].findingCode() == Abort {
		q.cells = append(q.cells, w.coneOfInfluence(w.links.predecessors[at])...)
	}
	return q
}

// settle tries to reach a point, and to prove that nothing does. It begins with the likelier.
func (w *worker) settle(ctx context.Context, at point, c *question, nearby bool) {
	likelyUnreachable := !nearby || w.sites[at].findingCode() != ""
	if likelyUnreachable && w.disprove(ctx, at, c) {
		return
	}
	if nearby || at == w.search.goal {
		q := w.queryTo(at)
		if c.attempts%2 == 1 {
			q.cells = append(q.cells, c.cells...)
		} else if c.attempts%4 == 2 && len(w.read) <= maxReads {
			q.cells = w.read
		}
		t := w.searchWidening(ctx, q)
		if t == nil && c.attempts > 0 {
			t = w.searchFrugally(ctx, at, q)
		}
		if t != nil {
			w.walkNearby(ctx, at, t)
			return
		}
	}
	// A model's cost grows with the project, so in a large one it waits for a second attempt.
	if !likelyUnreachable && (c.attempts > 0 || !w.outOfBudget || len(w.sites) < w.moves ||
		w.search.behind[at] >= manyBehind) {
		w.disprove(ctx, at, c)
	}
}

// walkNearby makes a short random walk from a point that was just reached, since a guard often has much behind it.
func (w *worker) walkNearby(ctx context.Context, at point, t *trace) {
	if w.sites[at].StartsStep || w.sites[at].Op == ir.OpEnter {
		r := w.newWalker(int(at))
		r.startAt(ctx, t)
		r.walk(ctx, w.found, nil, []*trace{t}, nearbyWalkWork)
	}
}

// nearbyWalkWork is the length of that walk, in points passed.
const nearbyWalkWork = 600

// disprove is counterexample-guided refinement. While the model has a path to the point, the next one also tracks
// what the undecided branches on that path read.
func (w *worker) disprove(ctx context.Context, at point, c *question) bool {
	// Newly dead points may make the proof far simpler, so it starts afresh.
	if !slices.Equal(c.dead, w.search.dead) {
		c.abstraction, c.cannotRefine = abstraction{goal: at, dead: slices.Clone(w.search.dead)}, false
		w.trackOwnRules(&c.abstraction)
	}
	for bytes := w.proofBytes; !c.cannotRefine; {
		m, finished := w.build(ctx, c.abstraction, bytes, w.origin.kept)
		bytes -= m.bytes
		if finished {
			w.noteDead(ctx, m)
		}
		if !m.reached.has(at) || ctx.Err() != nil {
			w.outOfBudget = w.outOfBudget || !finished
			return finished && !m.reached.has(at)
		}
		goal := int32(slices.IndexFunc(m.states, func(s state) bool { return s.at == at }))
		c.cannotRefine = !m.refute(ctx, &c.abstraction, goal) && (!m.forgetsOnPathTo(goal) || !c.keepCalls()) &&
			!w.refine(&c.abstraction, m.undecidedOnPathTo(goal)) &&
			!w.refine(&c.abstraction, m.undecidedInRunaways()) && !c.raisePrecision()
	}
	return false
}

// maxAttained bounds the limits that one model's job tries to show by a play.
const maxAttained = 16

// noteDead records the points that a finished model lacks, and the numbers that fall short on the way to them.
func (w *worker) noteDead(ctx context.Context, m *model) {
	var tests map[point][]env
	for at := range point(len(w.sites)) {
		if ctx.Err() != nil {
			return
		}
		if m.reached.has(at) || w.search.dead.has(at) || !w.found.dead.add(at) {
			continue
		}
		i := slices.IndexFunc(w.links.predecessors[at], m.reached.has)
		if i < 0 {
			continue
		}
		from := w.links.predecessors[at][i]
		b := w.blockerOn(from, at)
		// The rules of a gathered menu are tested in the states of another.
		if b == nil || b.Always || w.gatherers[from] != nil ||
			slices.ContainsFunc(w.links.predecessors[at][i+1:], m.reached.has) {
			continue
		}
		if tests == nil {
			tests = m.envsByPoint()
		}
		if limit, c := m.limitOf(b, tests[from]); limit != nil {
			limit.Attained = len(w.found.limits) < maxAttained && w.attains(ctx, m, from, b.Step, c, limit.Best)
			w.found.limits[at] = limit
		}
	}
}
