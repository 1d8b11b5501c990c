package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file decides what the next model tracks. A model grows with the product of its cells' values, so it adds as
// little as it can. A poor choice costs time, and never soundness.

// The costs of tracking more of a cell, the lowest first.
const (
	costOfFlag = iota
	costOfNumber
	costOfExactNumber
	nothingToAdd
)

// costOf says what it costs to know more of a cell. A number variable is first tracked between its thresholds, and
// then value by value.
func (f *flow) costOf(on *abstraction, c cell) int {
	switch tracked := slices.Contains(on.cells, c); {
	case slices.Contains(on.coarse, c):
		return costOfExactNumber
	case tracked, f.cell[c].fixed && !on.byHand:
		return nothingToAdd
	case f.isNoNumberVariable(c):
		return costOfFlag
	}
	return costOfNumber
}

func (f *flow) track(on *abstraction, c cell) {
	switch f.costOf(on, c) {
	case costOfExactNumber:
		on.coarse = slices.DeleteFunc(slices.Clone(on.coarse), func(other cell) bool { return other == c })
	case costOfNumber:
		on.coarse = append(slices.Clip(on.coarse), c)
		fallthrough
	case costOfFlag:
		on.cells = append(slices.Clip(on.cells), c)
	}
}

// readsOf gives what an undecided branch depends on. The guard of a line decides nothing but that line, so it counts
// only for the step that is asked about.
func (f *flow) readsOf(undecided point, asked *content.Step) (reads []cell) {
	s := &f.sites[undecided]
	if s.cosmetic && s.Step != asked {
		return nil
	}
	for _, at := range append([]point{undecided}, s.Arms...) {
		reads = append(reads, f.withPayments(f.sites[at].reads)...)
	}
	return reads
}

// refine adds to an abstraction the cheapest of what the first few undecided branches read, and reports whether there
// was anything.
func (f *flow) refine(on *abstraction, undecidedPoints []point) bool {
	var byCost [nothingToAdd + 1][]cell
	met, listed := newBitset(len(f.sites)), map[cell]bool{}
	for _, undecided := range undecidedPoints {
		if len(byCost[costOfFlag]) > len(on.cells)/2 {
			break
		}
		if !met.add(undecided) {
			continue
		}
		for _, c := range f.readsOf(undecided, f.sites[on.goal].Step) {
			if !listed[c] {
				listed[c] = true
				byCost[f.costOf(on, c)] = append(byCost[f.costOf(on, c)], c)
			}
		}
	}
	for cost, cells := range byCost[:nothingToAdd] {
		if cost != costOfFlag && len(on.cells) <= maxSuspects {
			cells = cells[:min(len(cells), 1)]
		}
		for _, c := range cells {
			f.track(on, c)
		}
		if len(cells) > 0 {
			return true
		}
	}
	return false
}

// makeExact tracks the first coarse number that some undecided sets write value by value, and reports whether there
// was one.
func (f *flow) makeExact(on *abstraction, undecidedPoints []point) bool {
	for _, at := range undecidedPoints {
		if s := &f.sites[at]; s.Op == ir.OpSet && slices.Contains(on.coarse, cell(s.Step.Set.Variable.Slot)) {
			f.track(on, cell(s.Step.Set.Variable.Slot))
			return true
		}
	}
	return false
}

// raisePrecision reports whether there was a finer level to go to.
func (on *abstraction) raisePrecision() bool {
	if on.precision == maxPrecision && len(on.coarse) == 0 {
		return false
	}
	if len(on.coarse) == 0 {
		on.precision++
	}
	on.coarse = nil
	return true
}

// keepCalls lets a coarse model follow a shallow recursion, and reports whether it did not already.
func (on *abstraction) keepCalls() bool {
	const shallow = 3
	changes := on.keptCalls < shallow && on.precision < exactCallsFrom
	on.keptCalls = shallow
	return changes
}

// forgetsOnPathTo reports whether the path to a state goes through callers that are forgotten.
func (m *model) forgetsOnPathTo(number int32) bool {
	for number >= 0 && !m.hasForgotten(number) {
		number = m.states[number].first.to
	}
	return number >= 0
}

const (
	maxSuspects = 40 // the cells that are tried on one path; a model with more is refined in larger steps
	maxOnPath   = 64 // the stores that are followed along a path at once
)

// refute adds to an abstraction a few cells that rule out the path to a state, and reports whether there are any.
func (m *model) refute(ctx context.Context, on *abstraction, number int32) bool {
	var suspects []cell
	suspect := func(cells []cell) {
		for _, c := range cells {
			if len(suspects) < maxSuspects && m.costOf(on, c) != nothingToAdd && !m.cell[c].external &&
				!slices.Contains(suspects, c) {
				suspects = append(suspects, c)
			}
		}
	}
	// A path that goes round a loop does so to raise a counter, so what limits that loop is the first suspect.
	path, passed := m.undecidedOnPathTo(number), newBitset(len(m.sites))
	for _, undecided := range path {
		if !passed.add(undecided) && m.states[number].at == on.goal {
			suspect(m.readsOf(undecided, m.sites[on.goal].Step))
		}
	}
	onLoop := slices.Clone(suspects)
	for _, undecided := range path {
		suspect(m.readsOf(undecided, m.sites[on.goal].Step))
	}
	for i := 0; i < len(suspects); i++ {
		suspect(m.cell[suspects[i]].sources)
	}
	if len(suspects) == 0 || len(on.cells) > maxSuspects {
		return false
	}
	all := *on
	for _, c := range suspects {
		m.track(&all, c)
	}
	all.coarse = nil
	finer, err := m.newModel(ctx, all)
	if err != nil || m.allowsPath(finer, suspects, number) || !m.allowsPath(finer, nil, number) {
		return false
	}
	// Those that cost most are left out first, and then those that are read furthest from the state.
	cost := func(c cell) int {
		if slices.Contains(onLoop, c) && m.isNoNumberVariable(c) {
			return -1
		}
		return m.costOf(on, c)
	}
	slices.SortStableFunc(suspects, func(a, b cell) int { return cmp.Compare(cost(a), cost(b)) })
	for i := len(suspects) - 1; i >= 0 && ctx.Err() == nil; i-- {
		if fewer := slices.Delete(slices.Clone(suspects), i, i+1); !m.allowsPath(finer, fewer, number) {
			suspects = fewer
		}
	}
	for _, c := range suspects {
		m.track(on, c)
	}
	return true
}

// allowsPath reports whether a finer model can follow the path to a state, if it knows no more than this one does
// about any but some cells.
func (m *model) allowsPath(finer *model, cells []cell, number int32) bool {
	var path []*state
	for ; m.states[number].first.to >= 0; number = m.states[number].first.to {
		path = append(path, &m.states[number])
	}
	here := []configuration{finer.configurationOf(m.from[slices.Index(m.roots, number)])}
	from := &m.states[number]
	for i := len(path) - 1; i >= 0 && len(here) > 0 && !m.stopped(); i-- {
		via := path[i].via
		if m.sites[path[i].at].isByHost() && i > 0 {
			i-- // the finer model may have no state for it
		}
		var ahead []configuration
		for _, s := range here[:min(len(here), maxOnPath)] {
			for _, column := range finer.columns {
				if !slices.Contains(cells, column.cell) {
					s.env = finer.put(s.env, column.cell, m.valueOf(from.env, column.cell))
				}
			}
			for _, t := range finer.transitions(s) {
				if t.via == via {
					ahead = append(ahead, t.configuration)
				}
			}
		}
		from = path[i]
		here = m.runOn(finer, ahead, from.at)
	}
	return len(here) > 0
}

// runOn follows some configurations of a finer model over this one's shortcut to a point.
func (m *model) runOn(finer *model, queue []configuration, to point) (arrived []configuration) {
	met := map[configuration]bool{}
	for i := 0; i < len(queue) && len(arrived) < maxOnPath; i++ {
		s := queue[i]
		switch {
		case met[s]:
		case s.at == to:
			arrived = append(arrived, s)
		case m.shortcut[s.at].to == to || m.sites[s.at].isByHost():
			for _, t := range finer.transitions(s) {
				queue = append(queue, t.configuration)
			}
		}
		met[s] = true
	}
	return arrived
}

// trackOwnRules begins an abstraction with all that decides its goal directly.
func (f *flow) trackOwnRules(on *abstraction) {
	goal, test := &f.sites[on.goal], f.links.predecessors[on.goal][0]
	if goal.Op == ir.OpEnter {
		return
	}
	if goal.Op == ir.OpPick || goal.Op == ir.OpOtherwise {
		test = on.goal
	}
	for _, c := range f.readsOf(test, goal.Step) {
		if !slices.Contains(on.cells, c) {
			f.track(on, c)
		}
	}
	// One number costs little, and a message can then say how far it falls short.
	if len(on.coarse) == 1 {
		on.coarse = nil
	}
}
