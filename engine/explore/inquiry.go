package explore

import (
	"context"
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// inquiry is how far the work on one question has come. Each attempt gets twice the budget of the last.
type inquiry struct {
	focus
	attempts int
	stuck    bool // no model is finer than the last
	starved  bool // the last attempt used up a budget
}

// worker does one job. It reads the search, which does not change during a round, and adds to its own haul.
type worker struct {
	*player
	search     *search
	found      *haul
	moves      int // for a hunt
	breadth    int
	proofBytes int64
	starved    bool
}

func (w *worker) questFor(goals []point, arrived func(*player) bool) quest {
	q := quest{arrived: arrived, field: w.fieldOf(goals...), cells: w.cone(goals), starts: []*trail{w.origin}}
	q.cost, q.cells = q.field.costOf(goals[0]), append(q.cells, q.field.onRoute()...)
	// What is needed may have had to be done a while before, so it also starts from ever earlier moments.
	for _, near := range w.search.trailsNear(goals[0], 2) {
		for t, back := near, 1; t.before != nil && (back <= 4 || w.breadth > 0); back *= 2 {
			q.starts = append(q.starts, t)
			for i := 0; i < back && t.before != nil; i++ {
				t = t.before
			}
		}
	}
	return q
}

func (w *worker) questTo(at point) quest {
	q := w.questFor([]point{at}, func(p *player) bool { return slices.Contains(p.passed, at) })
	if w.sites[at].mishap() == Abort {
		q.cells = append(q.cells, w.cone(w.links.behind[at])...)
	}
	return q
}

// settle tries to reach a point, and to prove that nothing does. It begins with the likelier.
func (w *worker) settle(ctx context.Context, at point, c *inquiry, nearby bool) {
	doubtful := !nearby || w.sites[at].mishap() != ""
	if doubtful && w.disprove(ctx, at, c) {
		return
	}
	if nearby || at == w.search.goal {
		q := w.questTo(at)
		if c.attempts%2 == 1 {
			q.cells = append(q.cells, c.cells...)
		} else if c.attempts%4 == 2 && len(w.read) <= mostReads {
			q.cells = w.read
		}
		if t := w.pursue(ctx, q); t != nil {
			w.lookAround(ctx, at, t)
			return
		}
	}
	// A model costs as much as the project is large, so there it waits for a second hunt.
	if !doubtful && (c.attempts > 0 || !w.starved || len(w.sites) < w.moves) {
		w.disprove(ctx, at, c)
	}
}

// lookAround roams a little from where a hunt has got to, since a gate often has much behind it.
func (w *worker) lookAround(ctx context.Context, at point, t *trail) {
	if w.sites[at].Begins || w.sites[at].Op == ir.OpEnter {
		r := w.newRoamer(int(at))
		r.startAt(ctx, t)
		r.roam(ctx, w.found, nil, []*trail{t}, glance)
	}
}

// glance is the work of a look around.
const glance = 600

// disprove builds finer and finer models, each with what was in doubt on the last one's way to the point.
func (w *worker) disprove(ctx context.Context, at point, c *inquiry) bool {
	if s := &w.sites[at]; len(c.cells) == 0 && s.Op != ir.OpEnter {
		w.sharpen(&c.focus, w.links.behind[at][:1], nil)
	}
	for bytes := w.proofBytes; !c.stuck; {
		m, finished := w.build(ctx, c.focus, bytes)
		if bytes -= m.bytes; finished {
			w.noteDead(ctx, m)
		}
		if !m.reached.has(at) || ctx.Err() != nil {
			w.starved = w.starved || !finished
			return finished && !m.reached.has(at)
		}
		doubts := m.doubtsOnWayTo(int32(slices.IndexFunc(m.states, func(s state) bool { return s.at == at })))
		c.stuck = !w.sharpen(&c.focus, doubts, w.sites[at].Step) && !w.sharpen(&c.focus, m.doubtsInRunaways(), nil) && !c.deepen()
	}
	return false
}

// mostAttained bounds the limits that one model's job tries to show by a play.
const mostAttained = 16

// noteDead takes down what a finished model lacks.
func (w *worker) noteDead(ctx context.Context, m *model) {
	var tests map[point][]env
	for at := range point(len(w.sites)) {
		if ctx.Err() != nil {
			return
		}
		if m.reached.has(at) || w.search.dead.has(at) || !w.found.dead.add(at) || len(m.columns) == 0 {
			continue
		}
		i := slices.IndexFunc(w.links.behind[at], m.reached.has)
		if i < 0 {
			continue
		}
		from := w.links.behind[at][i]
		b := w.blockerOn(from, at)
		if b == nil || b.Always || slices.ContainsFunc(w.links.behind[at][i+1:], m.reached.has) {
			continue
		}
		if tests == nil {
			tests = m.envsByPoint()
		}
		if limit, c := m.limitOf(b, tests[from]); limit != nil {
			limit.Attained = len(w.found.limits) < mostAttained && w.attains(ctx, m, from, b.Step, c, limit.Best)
			w.found.limits[at] = limit
		}
	}
}

func (m *model) envsByPoint() map[point][]env {
	envs := map[point][]env{}
	for i := range m.states {
		if s := &m.states[i]; m.sites[s.at].Else != nowhere || m.sites[s.at].Op == ir.OpMenu {
			envs[s.at] = append(envs[s.at], s.env)
		}
	}
	return envs
}

// limitOf finds a comparison that a blocker needs, and that a number falls short of in all the states that test it.
func (m *model) limitOf(b *Blocker, envs []env) (*Limit, cell) {
	var demands []*expr.Node
	for _, rule := range b.Rules {
		demands = append(demands, rule.Expr)
	}
	for i := 0; i < len(demands) && i < mostReads; i++ {
		n := demands[i]
		if rule := m.project.Definition(n); rule != nil {
			demands = append(demands, rule.Expr)
		}
		switch {
		case n.Op == expr.OpAll:
			demands = append(demands, n.Args...)
		case n.Op == expr.OpCanTake:
			for _, price := range m.pricesOf(n) {
				demands = append(demands, price.InHand)
			}
		case isComparison(n):
			if limit, c := m.fallsShort(n, envs); limit != nil {
				return limit, c
			}
		}
	}
	return nil, 0
}

func (m *model) fallsShort(n *expr.Node, envs []env) (*Limit, cell) {
	side, other := n.Args[0], n.Args[1]
	more, less := n.Op == expr.OpGreater || n.Op == expr.OpGreaterOrEqual, n.Op == expr.OpLess || n.Op == expr.OpLessOrEqual
	if _, swapped := constant(side); swapped {
		side, other, more, less = other, side, less, more
	}
	c, isCell := m.cellIn(side)
	needed, isConstant := constant(other)
	if !isCell || !isConstant || !isNumber(needed.Type()) || n.Op == expr.OpNotEqual {
		return nil, 0
	}
	lowest, highest := value{low: math.Inf(1)}, value{high: math.Inf(-1)}
	for _, e := range envs {
		v := m.valueOf(e, c)
		if v.low < lowest.low {
			lowest = v
		}
		if v.high > highest.high {
			highest = v
		}
	}
	limit := &Limit{Name: side.Text, Needed: needed, Beyond: n.Op == expr.OpGreater || n.Op == expr.OpLess}
	short := func(order int) bool { return order > 0 || order == 0 && limit.Beyond }
	switch {
	case !less && highest.isKnown() && short(expr.Compare(needed, highest.known)):
		limit.Most, limit.Best = true, highest.known
	case !more && lowest.isKnown() && short(expr.Compare(lowest.known, needed)):
		limit.Best = lowest.known
	default:
		return nil, 0
	}
	return limit, c
}

// attains reports whether a play is found that has a value when a step is tested.
func (w *worker) attains(ctx context.Context, m *model, test point, step *content.Step, c cell, best expr.Value) (attained bool) {
	w.story.Observer.Tested = func(tested *content.Step) {
		attained = attained || tested == step && w.valueIn(w.story, c) == best
	}
	q := w.questFor([]point{test}, func(*player) bool { return attained })
	q.cost = func(p *player, _ int32) float64 { return shortfall(w.valueIn(p.story, c).Float() - best.Float()) }
	for _, column := range m.columns {
		q.cells = append(q.cells, column.cell)
	}
	starved := w.starved
	w.pursue(ctx, q)
	w.story.Observer.Tested, w.starved = nil, starved
	return attained
}
