package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file is the abstract counterpart of the interpreter's enter and leave. A store has the params of the running
// sequence only. Those of a caller are in its frame.

// exactCallsFrom is the precision from which recursion is followed call by call.
const exactCallsFrom = 2

func (m *model) jump(s configuration) {
	place := &m.sites[s.at]
	target, calls := place.Target, noCalls
	if target.IsEnd() {
		m.goTo(over, usual, nowhere, s.env)
		return
	}
	if place.Op == ir.OpJump {
		calls = s.stack
	} else if place.comesBack() {
		depth := m.frames[s.stack].calls + 1
		m.mayFail = m.mayFail || depth >= m.maxDepth
		if depth == m.maxDepth {
			return
		}
		calls = m.pushCaller(m.forRecursion(s.stack, s.at), s.at, s.env)
	}
	destinations := m.destinations(target)
	if target.Variable != nil {
		if held := m.read(cell(target.Variable.Index)); held.isKnown() {
			destinations = []*content.Sequence{m.project.Sequence(held.known.String())}
		}
	}
	for _, sequence := range destinations {
		if sequence == nil {
			m.mayFail = true
			continue
		}
		envs, exact := m.pass(s.env, sequence, place.Arguments())
		for _, e := range envs {
			m.link(position{m.enter(sequence), calls}, e, usual, undecidedIf(len(destinations) > 1 || !exact, s.at))
		}
	}
}

// pass gives the stores with which a sequence may start.
func (m *model) pass(e env, sequence *content.Sequence, with *content.Data) (envs []env, exact bool) {
	envs, exact = []env{m.withParams(e, "")}, true
	for _, param := range sequence.Params {
		c, given := cell(param.Index), with.Get(param.Name)
		n, v := (*expr.Node)(nil), exactly(param.Start)
		if given != nil {
			n = ir.Argument(given, param)
			v = m.converted(n, c)
		}
		if v.void {
			return nil, true
		}
		var known bool
		envs, known = m.store(envs, c, n, v)
		exact = exact && known
	}
	return envs, exact
}

// converted bounds a value that is passed or returned, in the type of the variable that is to store it.
func (m *model) converted(n *expr.Node, to cell) value {
	if _, fits := expr.Zero(n.Type).As(m.cell[to].typ); !fits {
		m.mayFail = true
		return void
	}
	m.assigned = to
	v := m.eval(n).as(m.cell[to].typ)
	m.assigned = -1
	return v
}

// leave returns from the running sequence, with the result of an OpResult.
func (m *model) leave(s configuration, spent env) {
	place := &m.sites[s.at]
	m.reached.add(m.lowered.Return[place.Sequence.Index])
	if place.Op == ir.OpResult {
		most := m.dice.most
		m.dice.most = 0
		result := m.eval(place.Step.Result.Expr)
		m.dice.most, s.env = most, spent
		if result.void {
			return
		}
	}
	callers, calls := m.callers[place.Sequence.Index], s.stack
	for ; calls != noCalls && m.frames[calls].at == nowhere; calls = m.frames[calls].below {
		for _, caller := range callers {
			back := frame{below: calls, at: caller}
			if m.sites[caller].Op == ir.OpOffer {
				back.below = m.withUnknownAsides(calls, m.sites[caller].Else)
			}
			if calls == anyCalls || m.sites[caller].recursive {
				m.returnTo(back, s)
			}
		}
	}
	top := m.frames[calls]
	_, mayCall := slices.BinarySearch(callers, top.at)
	switch {
	case calls == noCalls:
		m.goTo(over, usual, nowhere, s.env)
	case !m.sites[top.at].comesBack(): // the game made this call, at a menu
		m.link(position{top.at, top.below}, m.withParams(s.env, top.params), usual, nowhere)
	case mayCall:
		m.returnTo(top, s)
	}
	// The player does not pick among the callers that are forgotten.
	for i := 0; i < len(m.out) && calls != s.stack; i++ {
		m.out[i].kind &^= sure
	}
}

func (m *model) returnTo(caller frame, from configuration) {
	call, result := &m.sites[caller.at], &expr.Node{Op: expr.OpConstant}
	if m.sites[from.at].Op == ir.OpResult {
		result = m.sites[from.at].Step.Result.Expr
	}
	back, envs := position{call.Next, caller.below}, []env{m.withParams(from.env, caller.params)}
	if call.Captures {
		envs = m.assign(envs, cell(call.Step.Capture.Index), anything)
	}
	into := call.Step.Into
	if into == nil {
		for _, e := range envs {
			m.link(back, e, usual, nowhere)
		}
		return
	}
	if _, fits := expr.Zero(result.Type).As(into.Ref.Type); !fits {
		m.link(position{at: call.Fault}, from.env, usual, nowhere)
		return
	}
	m.assignRolled(from.at, back, envs, cell(into.Index), result)
}
