package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
)

// notes says what a confirmed trial does besides meeting the targets.
func (f *fitter) notes(t trial) []string {
	if len(t.changes) == 0 || f.err != nil {
		return nil
	}
	after, err := t.result.Pace(f.ctx, Crowd{})
	if err != nil {
		f.err = err
		return nil
	}
	largest := slices.MaxFunc(t.changes, func(a, b CostChange) int { return cmp.Compare(a.ratio(), b.ratio()) })
	notes := []string{fmt.Sprintf("The largest change is to %s, from %s to %s.",
		f.base.name(indexOf(largest.Node)), largest.Node.CostText(), content.AmountsText(largest.After))}
	costs := (&Fitting{Changes: t.changes}).Costs()
	for i, group := range f.base.Tree.Groups {
		if note := f.groupNote(i, costs, after); note != "" {
			notes = append(notes, fmt.Sprintf("“%.100s”: %s.", group.Title, note))
		}
	}
	var cheaper []int
	for v, floors := range f.newCurve().floors {
		isBelow := false
		for i := range floors {
			isBelow = isBelow || slices.ContainsFunc(floors[i], func(at costIndex) bool {
				return f.amount(costs, costIndex{v, i}) < f.amount(costs, at)
			})
		}
		if isBelow {
			cheaper = append(cheaper, v)
		}
	}
	if cheaper != nil {
		notes = append(notes, fmt.Sprintf("No costs were found that meet the targets and keep each node as dear as "+
			"its prerequisites. These leave %s cheaper than one, such as %s.",
			numtext.Amount(float64(len(cheaper)), "nodes"), f.base.name(cheaper[0])))
	}
	return notes
}

func (f *fitter) amount(costs map[string][]content.Amount, at costIndex) float64 {
	node := f.base.Tree.Nodes[at.node]
	if changed := costs[node.ID]; changed != nil {
		return changed[at.cost].Value.Float()
	}
	return node.Cost[at.cost].Value.Float()
}

// groupNote counts a group's changed costs, and says what of it moves by more than a target would allow.
func (f *fitter) groupNote(index int, costs map[string][]content.Amount, after *Pacing) string {
	group, before := f.base.Tree.Groups[index], f.base.Pacing
	moves := func(was, is Spread) bool {
		return was.Median != Never && is.Median != Never && !Target{Turn: was.Median, Median: is.Median}.Met()
	}
	move := func(what string, was, is Spread) string {
		return fmt.Sprintf("%s moves from turn %s to %s (%+.0f%%)", what, numtext.Int(was.Median),
			numtext.Int(is.Median), 100*Target{Turn: was.Median, Median: is.Median}.Miss())
	}
	changed, furthest, most := 0, none, 0.0
	for _, node := range group.Nodes {
		v := indexOf(node)
		if costs[node.ID] != nil {
			changed++
		}
		turns := math.Abs(float64(after.All[v].Median - before.All[v].Median))
		if moves(before.All[v], after.All[v]) && turns > most {
			furthest, most = v, turns
		}
	}
	parts := []string{fmt.Sprintf("%d of %s changed", changed, numtext.Amount(float64(len(group.Nodes)), "costs"))}
	switch {
	case moves(before.Entries[index], after.Entries[index]):
		parts = append(parts, move("its entry", before.Entries[index], after.Entries[index]))
	case furthest != none:
		parts = append(parts, move(f.base.name(furthest), before.All[furthest], after.All[furthest]))
	case changed == 0:
		return ""
	}
	return strings.Join(parts, "; ")
}
