package balance

import "slices"

// scope says which nodes a search leaves alone, although their costs could change. Both lists are by node.
type scope struct {
	// settled nodes belong to a target that is met, or come before one that no missed target precedes.
	settled []bool
	// late nodes come after the last target, and decide none.
	late []bool
}

func (s scope) equal(other scope) bool {
	return slices.Equal(s.settled, other.settled) && slices.Equal(s.late, other.late)
}

// searchNarrowly changes as few nodes as it can. It tries wider and wider scopes, until one meets the targets with no
// steep change. If none does, it gives the first that meets them at all, or else the nearest miss with all nodes.
func (f *fitter) searchNarrowly() (best trial) {
	const fewAttempts = 6
	none, held, settled, late := make([]bool, f.base.nodes), f.heldNodes(), f.settledNodes(), f.lateNodes()
	both := slices.Clone(settled)
	for v := range both {
		both[v] = both[v] || held[v]
	}
	// The first three are what a tree gets whose held nodes are fixed, and are searched just as hard.
	scopes := []scope{{both, late}, {held, late}, {held, none}, {settled, late}, {none, late}, {none, none}}
	// To change the costs of a group that is entered on time would be worse than a steep change after it.
	found, allowsSteep := false, slices.ContainsFunc(f.before, func(t Target) bool { return t.Entered && t.Met() })
	for i, s := range scopes {
		if slices.ContainsFunc(scopes[:i], s.equal) {
			continue
		}
		e := effort{fitBudget / 4, fewAttempts, true}
		if !found && (s.equal(scope{held, none}) || s.equal(scope{none, none})) {
			e = effort{fitBudget, mostAttempts, true}
		}
		f.limitTo(s)
		t := f.search(f.before, e)
		if allMet(t.targets) && (allowsSteep || !slices.ContainsFunc(t.changes, isSteep)) {
			return t
		}
		if !found {
			best, found = t, allMet(t.targets)
		}
	}
	return best
}

// isSteep reports whether a cost becomes more than three times what it was, or less than a third.
func isSteep(c CostChange) bool { return c.ratio() > 3 }

// ratio gives the greatest factor by which any of the costs rises or falls.
func (c CostChange) ratio() (most float64) {
	for i, cost := range c.Node.Cost {
		if was, is := cost.Value.Float(), c.After[i].Value.Float(); was != is {
			most = max(most, was/is, is/was)
		}
	}
	return most
}

func (f *fitter) limitTo(s scope) {
	f.scope, f.movable = s, slices.Clone(f.changeable)
	for v := range f.movable {
		f.movable[v] = f.movable[v] && !s.settled[v] && !s.late[v]
	}
}

// heldNodes belong to a target that is met, and miss none of their own.
func (f *fitter) heldNodes() []bool {
	held := make([]bool, f.base.nodes)
	// Targets of groups come first.
	for _, t := range f.before {
		for _, node := range t.nodes() {
			if t.Met() || t.Node != nil {
				held[indexOf(node)] = t.Met()
			}
		}
	}
	return held
}

func (f *fitter) settledNodes() []bool {
	firstMissed, lastMet := Never, -1
	for _, t := range f.before {
		if !t.Met() {
			firstMissed = min(firstMissed, t.Median, t.Turn)
		}
	}
	for _, t := range f.before {
		if t.Met() && t.Median < firstMissed {
			lastMet = max(lastMet, t.Median)
		}
	}
	settled := make([]bool, f.base.nodes)
	for v, spread := range f.base.Pacing.All {
		settled[v] = spread.Median <= lastMet
	}
	// A node's own target has the last word, since those of groups come first.
	for _, t := range f.before {
		for _, node := range t.nodes() {
			settled[indexOf(node)] = t.Met()
		}
	}
	return settled
}

func (f *fitter) lateNodes() []bool {
	last := 0
	for _, t := range f.before {
		last = max(last, t.Median)
	}
	late := make([]bool, f.base.nodes)
	for v, spread := range f.base.Pacing.All {
		late[v] = spread.Median > last
	}
	for _, t := range f.before {
		for _, node := range t.nodes() {
			// A group is never entered by a node that needs another of its nodes.
			isInside := func(parent int) bool { return slices.Contains(f.base.Tree.Nodes[parent].Groups, t.Group) }
			if !t.Entered || !slices.ContainsFunc(f.parents[indexOf(node)], isInside) {
				late[indexOf(node)] = false
			}
		}
	}
	return late
}
