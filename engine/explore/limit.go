package explore

import (
	"context"
	"fmt"
	"math"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file finds out how far a number falls short of what a blocker asks for.

// Limit is the best that plays do against a comparison, at its rule.
type Limit struct {
	Name         string // a variable, or a count such as visits("hub")
	Needed, Best expr.Value
	// Most is set where more is better.
	Most bool
	// Attained is set if a play gets to Best. Else it is only proved that none does better.
	Attained bool
	// Beyond is set where Needed itself is not enough.
	Beyond bool
}

// String gives a phrase such as "needs 40 gold; the most is 35".
func (l *Limit) String() string {
	conditions, best := "", "the most is"
	switch {
	case l.Most && l.Beyond:
		conditions = "more than "
	case l.Beyond:
		conditions, best = "less than ", "the least is"
	case !l.Most:
		conditions, best = "at most ", "the least is"
	}
	if !l.Attained {
		best = "no play has less than"
		if l.Most {
			best = "no play has more than"
		}
	}
	return fmt.Sprintf("needs %s%s %s; %s %s", conditions, l.Needed, l.Name, best, l.Best)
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
	for i := 0; i < len(demands) && i < maxReads; i++ {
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
	more, less := n.Op == expr.OpGreater || n.Op == expr.OpGreaterOrEqual, n.Op == expr.OpLess ||
		n.Op == expr.OpLessOrEqual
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
func (w *worker) attains(
	ctx context.Context, m *model, test point, step *content.Step, c cell, best expr.Value,
) (attained bool) {
	w.story.Observer.Tested = func(tested *content.Step) {
		attained = attained || tested == step && w.valueIn(w.story, c) == best
	}
	q := w.queryFor([]point{test}, func(*player) bool { return attained })
	q.cost = func(p *player, _ int32) float64 { return shortfall(w.valueIn(p.story, c).Float() - best.Float()) }
	q.cells = append(q.cells, m.tracked()...)
	outOfBudget := w.outOfBudget
	w.searchWidening(ctx, q)
	w.story.Observer.Tested, w.outOfBudget = nil, outOfBudget
	return attained
}
