package explore

import (
	"context"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// A menu of lessons runs out, since each takes a node that can be taken only so often. To show that in one model would
// take the product of all their rules, so this file proves it of one option at a time.

// proveTakes finds out which takes never fail, among the options of some menus. It reports whether it found any, and
// whether it was finished.
func (w *worker) proveTakes(ctx context.Context, on *abstraction, menus []point) (found, finished bool) {
	for _, at := range w.takesIn(menus) {
		if _, known := on.sureTakes[at]; known {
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
			m.look(s.env)
			return s.at == at && m.allowsChange(&m.sites[at]) != outcome{value: yes}
		})
		known := map[point]bool{at: isSure}
		maps.Copy(known, on.sureTakes) // the search still reads the old map
		on.sureTakes, found = known, found || isSure
	}
	return found, true
}

// takesIn gives the take steps in the options of some menus, if their nodes can be taken only so often.
func (f *flow) takesIn(menus []point) (takes []point) {
	if f.dependents != nil { // the project has refunds
		return nil
	}
	for _, menu := range menus {
		if f.sites[menu].Op != ir.OpMenu {
			continue
		}
		for _, option := range f.sites[menu].Step.Steps {
			for _, step := range option.Steps {
				if step.Verb == content.VerbTake && step.Node.Ranks != content.Unlimited {
					takes = append(takes, f.pointOfStep[step])
				}
			}
		}
	}
	return takes
}
