package explore

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file is the abstract counterpart of the interpreter's takes and refunds.

// hostMovesIn gives the takes and refunds that the game may make in a store. They are the same at every pause. Most
// stay at the pause, and have no point. A sure one with several results leads to a state of its own, since the player
// picks the node, and not what is left after paying.
func (m *model) hostMovesIn(e env) []transition {
	moves, known := m.hostMoves[e]
	if known {
		return moves
	}
	listed := map[transition]bool{}
	for _, at := range m.byHost {
		// A rule that fails refuses the take, and aborts nothing.
		can := m.allowsChange(&m.sites[at])
		if !can.may(true) {
			continue
		}
		m.reached.add(at)
		t := transition{configuration{position{at: at}, e}, at, at, input}
		if can.value == yes && !can.mayFail {
			t.undecided, t.kind = nowhere, input|sure
		}
		after, exact := m.change(e, &m.sites[at])
		if t.kind&sure != 0 && len(after) != 1 {
			moves = append(moves, t)
			continue
		}
		t.at, t.undecided = nowhere, undecidedIf(t.undecided != nowhere || !exact, at)
		for _, t.env = range after {
			if key := (transition{configuration: t.configuration, kind: t.kind}); !listed[key] {
				listed[key] = true
				moves = append(moves, t)
			}
		}
	}
	m.hostMoves[e] = moves
	m.bytes += 2 * modelEdgeBytes * int64(len(moves))
	return moves
}

func (m *model) change(e env, place *site) (envs []env, exact bool) {
	if place.Op == ir.OpRefund {
		return m.refund(e, place)
	}
	return m.take(e, place)
}

// takeOrRefund adds the edges of either. That of the game is known to be allowed.
func (m *model) takeOrRefund(s configuration, e env) {
	place := &m.sites[s.at]
	can, next := outcome{value: yes}, position{place.Next, s.stack}
	if place.isByHost() {
		next = position{m.frames[s.stack].at, m.frames[s.stack].below}
	} else {
		can = m.allowsChange(place)
	}
	kind := usual
	if m.on.spending[s.at] && can.may(true) {
		can, kind = outcome{value: yes}, usual|spends
	}
	m.mayFail = can.mayFail
	if can.may(true) {
		after, exact := m.change(e, place)
		for _, e := range after {
			m.link(next, e, kind, undecidedIf(!can.isKnown() || !exact, s.at))
		}
	}
	if can.may(false) {
		m.link(next, e, usual, undecidedIf(!can.isKnown(), s.at))
	}
}

func (m *model) allowsChange(place *site) outcome {
	if place.Op != ir.OpRefund {
		return m.outcomeOf(place.Take.Node.CanTake)
	}
	hasTake := isAboveZero(m.takes(place.Refund.Nodes))
	if hasTake == no {
		return outcome{value: no}
	}
	return outcome{value: both(hasTake, m.strandsNothing(place.Refund))}
}

// strandsNothing bounds whether the takes that remain after a refund could still be made.
func (m *model) strandsNothing(refund *ir.Refund) value {
	if m.takes(m.dependents[refund]) == zero {
		return yes
	}
	ranks := make([]int, len(m.project.Nodes))
	for _, nodes := range m.linkedTo(refund) {
		for _, node := range nodes {
			rank := m.rank(m.env, node)
			if !rank.isKnown() {
				return anything
			}
			ranks[node.Index] = int(rank.low)
		}
	}
	// Any key that a step or the game may grant here counts as granted in any case.
	stranded := ir.Stranded(m.project, *refund, ranks, func(*content.Key) bool { return false })
	return exactly(expr.BoolValue(stranded == nil))
}

// putIf stores a bool if a condition holds, and reports whether the cell is as well known as it was.
func (m *model) putIf(condition value, e env, c cell, v value) (after env, exact bool) {
	if condition == no {
		return e, true
	}
	if condition != yes {
		v = either(expr.Bool, m.valueOf(e, c), v)
	}
	return m.put(e, c, v), v.isKnown() || !m.keeps(c)
}

func (m *model) setRank(envs []env, node *content.Node, rank value) []env {
	if node.Ranks > 1 {
		return m.assign(envs, m.rankCell(node), rank)
	}
	for i, e := range envs {
		envs[i] = m.put(e, m.rankCell(node), isAboveZero(rank))
	}
	return envs
}

// take gives the states after a take that is allowed, and whether it needed nothing that is unknown.
func (m *model) take(e env, place *site) (envs []env, exact bool) {
	node := place.Take.Node
	rank := m.rank(e, node).within(expr.Int, 0, float64(node.Ranks-1))
	isFirst := truth(rank.low == 0, rank.high > 0)
	exact = true
	for _, key := range node.Grants { // a later rank does not grant a revoked key again
		var known bool
		e, known = m.putIf(isFirst, e, m.cellOf(ir.Key, key.Index), yes)
		exact = exact && known
		if reasons := m.reasons[key]; reasons != nil {
			e, _ = m.putIf(isFirst, e, reasons[1+slices.Index(key.Nodes, node)], yes)
		}
	}
	envs = m.setRank([]env{e}, node, arithmetic(expr.OpAdd, expr.Int, rank, one))
	for i, price := range place.Take.Prices {
		c, typ := cell(price.Variable.Index), price.Variable.Ref.Type
		have, due := m.valueOf(e, c), m.outcomeOf(price.Due).value
		if due.void {
			return nil, true
		}
		exact = exact && (due.isKnown() || !m.keeps(c))
		if paid, isNoted := m.paid[nodePrice{node, i}]; isNoted {
			envs = m.assignPaid(envs, paid, withPayment(m.valueOf(e, paid), due))
		}
		switch left := arithmetic(expr.OpSubtract, typ, have, due); {
		case have == anything:
		case have.isKnown() && due.isKnown():
			envs = m.assign(envs, c, exactly(ir.Pay(have.known, due.known)))
		case typ == expr.Int && !price.IsPlain() && left.high >= 0:
			envs = m.assign(envs, c, left.within(typ, 0, math.Inf(1)))
		default:
			envs = m.assign(envs, c, left)
		}
	}
	return envs, exact
}

func (m *model) assignPaid(envs []env, c cell, paid value) []env {
	if paid.isKnown() {
		return m.assign(envs, c, paid)
	}
	for i, e := range envs {
		envs[i] = m.put(e, c, anything)
	}
	return envs
}

// refund gives the states after a refund that is allowed, and whether it needed nothing that is unknown.
func (m *model) refund(e env, place *site) (envs []env, exact bool) {
	var repaid []cell
	amounts := map[cell]value{}
	exact = true
	left := zero
	for _, node := range slices.Backward(place.Refund.Nodes) {
		undone := m.rank(e, node)
		if !place.Refund.All {
			left, undone = arithmetic(expr.OpSubtract, expr.Int, undone.within(expr.Int, 1, math.Inf(1)), one), one
		}
		var known bool
		e, known = m.dropKeys(both(isAboveZero(undone), truth(left.low == 0, left.high > 0)), e, node)
		exact = exact && known
		for i, price := range node.Cost {
			c := cell(price.Variable.Index)
			if _, met := amounts[c]; !met {
				amounts[c], repaid = m.valueOf(e, c), append(repaid, c)
			}
			e, amounts[c], known = m.repay(e, nodePrice{node, i}, amounts[c], undone, left)
			exact = exact && (known || !m.keeps(c))
		}
	}
	envs = []env{e}
	for _, node := range place.Refund.Nodes {
		envs = m.setRank(envs, node, left)
	}
	for _, c := range repaid {
		if m.valueOf(e, c) != anything {
			envs = m.assign(envs, c, amounts[c])
		}
	}
	return envs, exact
}

// dropKeys ends a node's reason to hold each of its keys, if a condition holds.
func (m *model) dropKeys(condition value, e env, node *content.Node) (after env, exact bool) {
	exact = true
	for _, key := range node.Grants {
		c, own := m.cellOf(ir.Key, key.Index), 1+slices.Index(key.Nodes, node)
		mayStay, mayGo := false, true
		for i, reason := range m.reasons[key] {
			if i == own {
				e, _ = m.putIf(condition, e, reason, no)
			} else {
				mayStay, mayGo = mayStay || m.valueOf(e, reason).may(true), mayGo && m.valueOf(e, reason).may(false)
			}
		}
		if m.valueOf(e, c) != no {
			var known bool
			e, known = m.putIf(condition, e, c, truth(mayStay, mayGo))
			exact = exact && known
		}
	}
	return e, exact
}

// repay adds to an amount what a node's last few takes paid of one price. left is the rank that remains.
func (m *model) repay(e env, of nodePrice, have, undone, left value) (after env, amount value, exact bool) {
	price := of.node.Cost[of.price]
	typ := price.Variable.Ref.Type
	c, isNoted := m.paid[of]
	paid := exactly(expr.StringValue(""))
	if isNoted {
		paid = m.valueOf(e, c)
	}
	exact = undone == zero || undone.isKnown() && paid.isKnown()
	if !exact {
		have, paid = arithmetic(expr.OpAdd, typ, have, between(typ, 0, math.Inf(1), 0)), anything
	}
	for i := 0; exact && i < int(undone.low); i++ {
		back := price.Value
		if isNoted {
			paid, back = lastPayment(paid, typ)
		}
		if have.isKnown() {
			have = exactly(ir.Repay(have.known, back))
		} else {
			have = arithmetic(expr.OpAdd, typ, have, exactly(back))
		}
	}
	if left == zero {
		paid = exactly(expr.StringValue(""))
	}
	if isNoted {
		e = m.put(e, c, paid)
	}
	return e, have, exact
}
