package explore

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
)

// This file keeps a model's call stacks, and matches them with those of real plays.

// stack is the calls under way: the number of the top frame, or one of these two.
type stack int32

const (
	noCalls stack = iota
	anyCalls
)

// frame is one of these, by its point:
//   - a caller, or the pause that a take of the game's goes back to
//   - with an aside, what one offer has set aside for the menu that is being gathered just above it
//   - on top of such an aside, the menu that it came to
//   - nowhere, for any number of recursive callers that have been forgotten
type frame struct {
	below stack
	at    point
	// aside is anyCalls if nothing is known of this offer, nor of the earlier ones of its menu.
	aside  stack
	params env // of its sequence; "" if none is known

	// These follow from the rest.
	calls                   int // at least the limit, where some are forgotten
	mayCapture, mustCapture bool
}

func (m *model) push(f frame) stack {
	below, s := &m.frames[f.below], &m.sites[f.at]
	f.calls, f.mayCapture, f.mustCapture = below.calls, below.mayCapture, below.mustCapture
	switch {
	case f.at == nowhere:
		f.calls, f.mayCapture = f.calls+m.maxDepth, true
	case f.aside == noCalls:
		f.calls++
	}
	if s.Captures {
		f.mayCapture, f.mustCapture = true, true
	}
	number, known := m.framed[f]
	if !known {
		number = stack(len(m.frames))
		m.framed[f], m.frames = number, append(m.frames, f)
		m.bytes += modelStateBytes + int64(len(f.params))
	}
	return number
}

// pushCaller adds the frame of a site, which keeps the params of its sequence.
func (m *model) pushCaller(below stack, at point, e env) stack {
	saved, needed := m.unknown(), at
	if m.sites[at].comesBack() {
		needed = m.sites[at].Next
	}
	for _, column := range m.params {
		if m.columns[column].live.has(needed) {
			saved = saved.with(column, e.number(column))
		}
	}
	if saved == m.unknown() {
		saved = ""
	}
	return m.push(frame{below: below, at: cmp.Or(m.sites[at].alike, at), params: saved})
}

// withParams replaces all params in a store by those that a frame has kept.
func (m *model) withParams(e, saved env) env {
	for _, column := range m.params {
		if saved == "" {
			e = e.with(column, 0)
		} else {
			e = e.with(column, saved.number(column))
		}
	}
	return e
}

// hasForgotten reports whether a state lacks some of its callers.
func (m *model) hasForgotten(number int32) bool {
	return m.frames[m.states[number].stack].calls >= m.maxDepth
}

// isForgettable reports whether a frame may be among the forgotten ones of a recursion.
func (m *model) isForgettable(calls stack) bool {
	f := &m.frames[calls]
	return calls > anyCalls && (f.at == nowhere || f.aside != noCalls || m.sites[f.at].recursive)
}

// forRecursion gives the stack on which to push a caller. A coarse model forgets the callers of a recursion.
func (m *model) forRecursion(calls stack, caller point) stack {
	s := &m.sites[caller]
	if !s.recursive || m.precision >= exactCallsFrom {
		return calls
	}
	below, repeats := calls, s.Op == ir.OpCall
	for ; m.isForgettable(below); below = m.frames[below].below {
		repeats = repeats || m.frames[below].at == caller && m.frames[below].aside == noCalls
	}
	if !repeats || m.frames[calls].calls-m.frames[below].calls < m.on.keptCalls {
		return calls
	}
	if below != anyCalls {
		below = m.push(frame{below: below})
	}
	if s.Op == ir.OpOffer {
		return m.withUnknownAsides(below, s.Else)
	}
	return below
}

// withUnknownAsides notes that nothing is known of what a menu's offers have set aside, up to that of one arm.
func (m *model) withUnknownAsides(below stack, arm point) stack {
	return m.push(frame{below: below, at: arm, aside: anyCalls})
}

// moved puts the frames that lie above one stack on top of another.
func (m *model) moved(top, from, onto stack) stack {
	if top == from {
		return onto
	}
	f := m.frames[top]
	f.below = m.moved(f.below, from, onto)
	return m.push(f)
}

// stackOf gives the exact stack of some frames of a real play, up to the last of them.
func (m *model) stackOf(frames []playview.Frame) (calls stack) {
	for _, f := range frames {
		for _, gathered := range f.Gathered {
			if len(gathered.Frames) > 0 {
				calls = m.push(frame{below: calls, at: gathered.Arm, aside: m.stackOf(gathered.Frames)})
			}
		}
		e, sequence := m.unknown(), m.sites[f.At].Sequence
		for _, column := range m.params {
			c := m.columns[column].cell
			if i := slices.Index(sequence.Params, m.project.VariableAt(m.cell[c].index)); i >= 0 {
				e = m.put(e, c, exactly(m.cell[c].partOf(f.Params[i])))
			}
		}
		calls = m.pushCaller(calls, f.At, e)
	}
	return calls
}

// callsOf gives the exact stack of a paused play.
func (m *model) callsOf(play playview.Inspector) stack {
	return m.frames[m.stackOf(play.Frames())].below
}

// covers reports whether an exact stack is one of those that another stands for.
func (m *model) covers(calls, exact stack) bool {
	f, actual := m.frames[calls], m.frames[exact]
	isAside := actual.aside != noCalls
	switch {
	case calls == anyCalls || calls == exact:
		return true
	case calls != noCalls && f.at == nowhere:
		return m.covers(f.below, exact) || m.isForgettable(exact) && m.covers(calls, actual.below)
	case isAside && (m.blurs(actual.at) || f.aside == anyCalls && actual.at <= f.at):
		return m.covers(calls, actual.below)
	case f.aside == anyCalls:
		return m.covers(f.below, exact)
	case f.at != actual.at || isAside != (f.aside != noCalls):
		return false
	}
	for _, column := range m.params {
		if f.params != "" && f.params.number(column) != 0 &&
			!m.allows(m.values[f.params.number(column)], m.values[actual.params.number(column)].known) {
			return false
		}
	}
	return m.covers(f.aside, actual.aside) && m.covers(f.below, actual.below)
}
