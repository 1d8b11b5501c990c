package ink

// This file keeps the helper variable that says how ink's line stands, for the few places where only a play can tell.

import (
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

func (w *writer) lineStateSlot() slot {
	s := w.slotFor(w.lineState, text)
	w.use(nil, s)
	return s
}

func (w *writer) lineStateIs(op, state string) string {
	return compare(w.lineStateSlot().term(), op, quoted(state)).code
}

func assignment(to slot, value term, when string) *ir.Step {
	return &ir.Step{Verb: content.VerbSet, Term: ir.Code(to.name + " = " + value.code), When: ir.Code(when)}
}

// track gives the step that updates the variable after a step which a guarded one may follow.
func (w *writer) track(s *step) []*ir.Step {
	state, when := "", ""
	switch {
	case !s.isTracked:
	case s.op == opOption:
		state = "closed"
	case s.op == opGlue:
		state = "glued"
	case s.op == opText && !s.isSpace:
		state, when = "open", s.when
	case s.op == opNewline && s.state&underWay != 0:
		state, when = "closed", w.lineStateIs("==", "open")
	}
	if state == "" {
		return nil
	}
	return []*ir.Step{assignment(w.lineStateSlot(), quoted(state), when)}
}

// trackCall starts a function with a state of its own. If it prints, it leaves its last line open.
func (w *writer) trackCall(s *step, call *ir.Step) []*ir.Step {
	state, before := w.lineStateSlot(), slot{name: w.localName(" line", "line_before"), kind: text}
	w.use(s.sequence, before)
	after := before.term()
	if s.prints() {
		is := func(name string) term { return compare(state.term(), "==", quoted(name)) }
		after = selected(is("called"), after, selected(is("glued"), quoted("glued"), quoted("open")))
	}
	return []*ir.Step{
		assignment(before, state.term(), ""), assignment(state, quoted("called"), ""),
		call, assignment(state, after, ""),
	}
}
