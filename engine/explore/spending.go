package explore

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// A menu of lessons runs out, since each takes a node that can be taken only so often. To show that in one model would
// take the product of all their rules, so this file proves it of one option at a time. A menu of jobs that each
// cost an hour runs out too.

// proveSpending finds out which steps no play can run for ever, among the options of some menus. It reports whether it
// found any, and whether it was finished.
func (w *worker) proveSpending(ctx context.Context, on *abstraction, menus []point) (found, finished bool) {
	for _, at := range w.mayBeSpending(menus) {
		if _, known := on.spending[at]; known {
			continue
		}
		own := abstraction{goal: at}
		reads := slices.Clone(w.sites[at].reads)
		for n := w.sites[at].conditions; n != nil; n = n.outer {
			reads = w.appendReads(reads, n.rule)
		}
		for _, c := range sorted(reads) {
			w.track(&own, c)
		}
		m, finished := w.build(ctx, own, w.proofBytes, w.origin.kept)
		if !finished {
			return found, false
		}
		isSure := !slices.ContainsFunc(m.states, func(s state) bool {
			return s.at == at && !m.surelySpends(&m.sites[at], s.env)
		})
		known := map[point]bool{at: isSure}
		maps.Copy(known, on.spending) // the search still reads the old map
		on.spending, found = known, found || isSure
	}
	return found, true
}

// surelySpends reports whether a take cannot fail in a store, or the number that a set lowers has a lower bound.
func (m *model) surelySpends(place *site, e env) bool {
	if place.Op == ir.OpSet {
		return m.valueOf(e, cell(place.Step.Set.Variable.Slot)).low > math.Inf(-1)
	}
	m.look(e)
	return m.allowsChange(place) == outcome{value: yes}
}

// mayBeSpending gives the steps in the options of some menus that take a node of so many ranks, or lower a number that
// never rises.
func (f *flow) mayBeSpending(menus []point) (steps []point) {
	if f.dependents != nil { // the project has refunds
		return nil
	}
	for _, menu := range menus {
		if f.sites[menu].Op != ir.OpMenu {
			continue
		}
		for _, option := range f.sites[menu].Step.Steps {
			for _, step := range option.Steps {
				if step.Verb == content.VerbTake && step.Node.Ranks != content.Unlimited ||
					step.Verb == content.VerbSet && f.onlyFalls(cell(step.Set.Variable.Slot)) {
					steps = append(steps, f.pointOfStep[step])
				}
			}
		}
	}
	return steps
}

// onlyFalls reports whether a variable is an int that changes only by paying a price or subtracting a constant.
func (f *flow) onlyFalls(c cell) bool {
	info := &f.cell[c]
	mayRise := func(write writer) bool {
		op := f.sites[write.at].Op
		operand, isUpdate := constantUpdate(write.Write)
		lowers := op == ir.OpSet && isUpdate && write.Value.Op == expr.OpSubtract && operand.Float() >= 1
		return !lowers && op != ir.OpTake && op != ir.OpHostTake
	}
	return info.typ == expr.Int && !info.external && info.owner == nil && !slices.ContainsFunc(info.writers, mayRise)
}
