package explore

import (
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
)

// shortcuts let a model pass over the instructions that neither read nor write a tracked cell, and all of whose ways
// lead to one point. Most instructions are such, and they get no states.
type shortcuts struct {
	needsState bitset
	shortcut   []shortcut // by point, once it is reached
}

type shortcut struct {
	to    point
	steps int32 // the most on the way
}

func (f *flow) newShortcuts(on abstraction) shortcuts {
	s := shortcuts{newBitset(len(f.sites)), make([]shortcut, len(f.sites))}
	s.needsState.add(on.goal)
	for _, c := range on.cells {
		s.needsState.addAll(f.cell[c].readers)
		for _, write := range f.cell[c].writers {
			s.needsState.add(write.at)
		}
	}
	return s
}

// shortcutFrom gives the first point with a state that a play comes to, and marks those before it as reached.
func (m *model) shortcutFrom(at point) shortcut {
	if m.shortcut[at].to != nowhere {
		return m.shortcut[at]
	}
	m.shortcut[at].to = at
	if !m.mayPassOver(at) {
		return m.shortcut[at]
	}
	place, way := &m.sites[at], shortcut{to: at}
	for i, t := range m.transitions(configuration{position{at: at}, m.unknown()}) {
		next := m.shortcutFrom(t.at)
		// A run that is too long must abort at the same point as before.
		if i > 0 && next.to != way.to || m.sites[next.to].runaway != place.runaway || m.sites[next.to].endsChain() {
			return m.shortcut[at]
		}
		way = shortcut{next.to, max(way.steps, next.steps+place.steps())}
	}
	if way.to != at {
		m.reached.add(at)
	}
	m.shortcut[at] = way
	return way
}

func (m *model) mayPassOver(at point) bool {
	place := &m.sites[at]
	if place.captured || m.needsState.has(at) || m.on.spending[at] ||
		slices.ContainsFunc(place.Arms, m.needsState.has) ||
		place.StartsStep && place.Step.Once && (place.Op == ir.OpPick || m.keeps(m.cellAt(ir.SpentMark(place.Step)))) {
		return false
	}
	switch place.Op {
	case ir.OpSay, ir.OpDo, ir.OpPass, ir.OpGrant, ir.OpRevoke, ir.OpSet, ir.OpTake, ir.OpGuard, ir.OpIf, ir.OpVary,
		ir.OpEnter, ir.OpGather:
		return true
	case ir.OpPick:
		return !slices.ContainsFunc(m.columns, func(c column) bool { return m.cell[c.cell].countsTurns() })
	case ir.OpWait, ir.OpReturn, ir.OpAsk, ir.OpMenu, ir.OpDeadEnd, ir.OpGoto, ir.OpCall, ir.OpHostTake, ir.OpAbort,
		ir.OpRefund, ir.OpJump, ir.OpResult, ir.OpOffer, ir.OpGathered, ir.OpOtherwise:
	}
	return false
}
