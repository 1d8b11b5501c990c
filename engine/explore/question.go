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
		if c.attempts > 0 {
			q.starts = append(w.frugalStarts(ctx, at), q.starts...)
		}
		if c.attempts%2 == 1 {
			q.cells = append(q.cells, c.cells...)
		} else if c.attempts%4 == 2 && len(w.read) <= maxReads {
			q.cells = w.read
		}
		if t := w.searchWidening(ctx, q); t != nil {
			w.walkNearby(ctx, at, t)
			return
		}
	}
	// A model's cost grows with the project, so in a large one it waits for a second attempt.
	if !likelyUnreachable && (c.attempts > 0 || !w.outOfBudget || len(w.sites) < w.moves) {
		w.disprove(ctx, at, c)
	}
}

// frugalStarts gives the moments of a play that gets near a point with no needless moves. The plays that were found
// have often spent what the point needs.
func (w *worker) frugalStarts(ctx context.Context, at point) (starts []*trace) {
	for _, from := range w.search.seenNear(at, 1) {
		near, q := w.search.ways[from], query{arrived: func(p *player) bool { return slices.Contains(p.passed, from) }}
		for moves := int32(-1); moves != near.moves; {
			moves = near.moves
			near = w.removeLoops(ctx, q, near, w.moves)
		}
		path := near.whole()
		for i := len(path) - 2; i > 0; i -= 1 + len(path)/64 {
			starts = append(starts, path[i])
		}
	}
	return starts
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
	if len(c.cells) == 0 && w.sites[at].Op != ir.OpEnter {
		w.trackOwnRules(&c.abstraction)
	}
	for bytes := w.proofBytes; !c.cannotRefine; {
		m, finished := w.build(ctx, c.abstraction, bytes, w.origin.kept)
		bytes -= m.bytes
		if finished {
			w.noteDead(ctx, m)
		}
		dbg("point", w.flow, at, c.abstraction, m, finished)
		if !m.reached.has(at) || ctx.Err() != nil {
			w.outOfBudget = w.outOfBudget || !finished
			return finished && !m.reached.has(at)
		}
		goal := int32(slices.IndexFunc(m.states, func(s state) bool { return s.at == at }))
		c.cannotRefine = !m.refute(ctx, &c.abstraction, goal) &&
			!w.refine(&c.abstraction, m.undecidedOnPathTo(goal), costOfExactNumber) &&
			!w.refine(&c.abstraction, m.undecidedInRunaways(), costOfExactNumber) && !c.raisePrecision()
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
		if m.reached.has(at) || w.search.dead.has(at) || !w.found.dead.add(at) || len(m.columns) == 0 {
			continue
		}
		i := slices.IndexFunc(w.links.predecessors[at], m.reached.has)
		if i < 0 {
			continue
		}
		from := w.links.predecessors[at][i]
		b := w.blockerOn(from, at)
		if b == nil || b.Always || slices.ContainsFunc(w.links.predecessors[at][i+1:], m.reached.has) {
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
