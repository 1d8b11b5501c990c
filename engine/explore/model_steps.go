package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// exactCallsFrom is the precision from which recursion is followed call by call.
const exactCallsFrom = 2

// expand adds an edge for all that a story may do from a state.
func (m *model) expand(s situation) {
	place := &m.sites[s.at]
	m.look(s.env)
	m.mayFail = false
	switch place.kind {
	case kindRest:
		m.rest(s)
	case kindGate:
		allowed := m.allowsStep(place.step)
		m.branch(s.at, allowed, s.env, s.env)
	case kindMenu:
		m.offer(s)
	case kindPick:
		m.pick(place, s.env)
	case kindAct:
		m.act(s)
	case kindJump:
		m.jump(s)
	case kindEnter:
		m.goTo(place.next, usual, nowhere, m.count(m.put(s.env, m.cellOf(cellSince, place.sequence.Index), zero), m.cellOf(cellVisits, place.sequence.Index))...)
	case kindLeave:
		m.leave(s)
	case kindTake: // a state of its own, since the player picks the node and not what is left after paying
		for _, paid := range m.pay(s.env, place.node) {
			m.link(position{m.frames[s.stack].back, m.frames[s.stack].below}, paid, usual, nowhere)
		}
	case kindEmpty:
		m.goTo(place.next, usual, nowhere, s.env)
	default:
		m.goTo(over, usual, nowhere, s.env)
	}
	if place.kind == kindAct && m.mayFail {
		m.goTo(place.fault, usual, s.at, m.spend(s.env, place.step), s.env)
	} else {
		m.abortIfFailed(s.at)
	}
}

var zero, one = exactly(expr.IntValue(0)), exactly(expr.IntValue(1))

// abortIfFailed adds the abort of a point's step, if what was just worked out may have failed.
func (m *model) abortIfFailed(at point) {
	if m.mayFail {
		m.goTo(m.sites[at].fault, usual, at, m.env)
	}
	m.mayFail = false
}

func doubtIf(unknown bool, at point) point {
	if unknown {
		return at
	}
	return nowhere
}

func (m *model) branch(at point, rule value, then, otherwise env) {
	doubt := doubtIf(!rule.isKnown(), at)
	if rule.may(true) {
		m.goTo(m.sites[at].next, usual, doubt, then)
	}
	if rule.may(false) {
		m.goTo(m.sites[at].other, usual, doubt, otherwise)
	}
}

func (m *model) allowsStep(step *content.Step) value {
	if !step.Once {
		return m.rule(step.When)
	}
	spent := m.read(m.cellOf(cellSpent, int(step.Mark)))
	if spent == yes {
		return no
	}
	return both(truth(true, spent.may(true)), m.rule(step.When))
}

func (m *model) spend(e env, step *content.Step) env {
	if !step.Once {
		return e
	}
	return m.put(e, m.cellOf(cellSpent, int(step.Mark)), yes)
}

// count adds one to a cell, unless that may hold anything.
func (m *model) count(e env, c cell) []env {
	if v := m.valueOf(e, c); v != anything {
		return m.assign([]env{e}, c, arithmetic(expr.OpAdd, expr.Int, v, one))
	}
	return []env{e}
}

// works reports whether all of a step's values may be worked out.
func (m *model) works(step *content.Step) bool {
	return !slices.ContainsFunc(worksOut(step), func(n *expr.Node) bool { return m.bound(n).void })
}

func (m *model) rest(s situation) {
	starts := []point{m.sites[idle].next}
	if s.at == over {
		starts = m.links.ahead[over]
	}
	for _, start := range starts {
		if start != nowhere {
			m.goTo(start, usual|input, nowhere, s.env)
		}
	}
	if len(starts) > 0 {
		m.mutate(s, sure)
	}
}

func (m *model) offer(s situation) {
	menu := &m.sites[s.at]
	offered, mayOffer, mustOffer := make([]value, len(menu.arms)), false, false
	for i, arm := range menu.arms {
		option := m.sites[arm].step
		if offered[i] = m.allowsStep(option); offered[i].may(true) {
			open := m.rule(option.Rule)
			if !m.works(option) {
				open = void
			}
			offered[i] = both(offered[i], open)
		}
		if m.abortIfFailed(arm); offered[i].void {
			return
		}
		mayOffer, mustOffer = mayOffer || offered[i].may(true), mustOffer || offered[i] == yes
	}
	for i, arm := range menu.arms {
		if offered[i] == yes {
			m.goTo(arm, usual|input|sure, nowhere, s.env)
		} else if offered[i].may(true) {
			m.goTo(arm, usual|input, arm, s.env)
		}
	}
	switch {
	case mustOffer:
		m.mutate(s, sure)
	case mayOffer:
		m.mutate(s, 0)
		m.goTo(menu.other, usual, s.at, s.env)
	default:
		m.goTo(menu.other, usual, nowhere, s.env)
	}
}

// mutate adds what the game may do at a turn boundary. kind is sure if the play surely waits there.
func (m *model) mutate(s situation, kind edgeKind) {
	for _, take := range m.fromOutside {
		// A rule that fails refuses the take, and aborts nothing.
		if can := m.outcomeOf(m.sites[take].node.CanTake); can.value == yes && !can.mayFail {
			m.link(position{take, m.push(s.stack, s.at)}, s.env, input|kind, nowhere)
		} else if can.may(true) {
			m.link(position{take, m.push(s.stack, s.at)}, s.env, input, take)
		}
	}
	for i := range m.columns {
		c, info := m.columns[i].cell, &m.cell[m.columns[i].cell]
		if m.columns[i].live.has(s.at) && (info.external || info.kind == cellItem && m.cell[info.index].external) {
			if info.kind == cellItem {
				c = cell(info.index)
			}
			m.choose(s.at, input|kind, s.env, c)
		}
	}
}

// mostItemsApart bounds the items of a list from outside whose every combination gets a state.
const mostItemsApart = 8

// choose adds an edge for each value that the player or the game can give a cell.
func (m *model) choose(to point, kind edgeKind, e env, c cell) {
	envs := m.assign([]env{e}, c, anything)
	for _, item := range m.cell[c].items {
		if len(envs) < 1<<mostItemsApart {
			envs = m.assign(envs, item, anything)
			continue
		}
		for i := range envs {
			envs[i] = m.put(envs[i], item, anything)
		}
	}
	m.goTo(to, kind, nowhere, envs...)
}

func (m *model) pay(e env, node *content.Node) []env {
	e = m.put(e, m.cellOf(cellTaken, node.Index), yes)
	for _, key := range node.Grants {
		e = m.put(e, m.cellOf(cellKey, key.Index), yes)
	}
	envs := []env{e}
	for _, cost := range node.Cost {
		c, typ := cell(cost.Variable.Index), cost.Variable.Ref.Type
		have, left := m.valueOf(e, c), anything
		if have.isKnown() && typ == expr.Int {
			left = exactly(expr.IntValue(have.known.Int() - cost.Value.Int()))
		} else if have != anything {
			left = arithmetic(expr.OpSubtract, typ, have, exactly(cost.Value))
		}
		if left != anything || have != anything {
			envs = m.assign(envs, c, left)
		}
	}
	return envs
}

func (m *model) pick(place *site, e env) {
	envs, kind := []env{m.spend(e, place.step)}, usual
	if place.step.Once {
		kind |= spends
	}
	for i := range m.columns {
		c := m.columns[i].cell
		switch since := m.valueOf(e, c); {
		case m.cell[c].kind != cellSince || since == anything || since.high < 0:
		case since.low >= 0:
			envs = m.assign(envs, c, arithmetic(expr.OpAdd, expr.Int, since, one))
		default:
			envs = m.assign(envs, c, between(expr.Int, since.low, since.high+1, 0))
		}
	}
	m.goTo(place.next, kind, nowhere, envs...)
}

func (m *model) act(s situation) {
	place := &m.sites[s.at]
	step, spent := place.step, m.spend(s.env, place.step)
	switch step.Verb {
	case content.VerbIf:
		otherwise := s.env
		if step.Else != nil {
			otherwise = spent
		}
		m.branch(s.at, m.rule(step.Rule), spent, otherwise)
	case content.VerbVary:
		m.vary(s)
	case content.VerbSet:
		m.set(s.at, spent)
	case content.VerbTake:
		can := m.bound(step.Node.CanTake)
		if can.may(true) {
			m.goTo(place.next, usual, doubtIf(!can.isKnown(), s.at), m.pay(spent, step.Node)...)
		}
		if can.may(false) {
			m.goTo(place.next, usual, doubtIf(!can.isKnown(), s.at), spent)
		}
	case content.VerbAsk:
		if m.works(step) {
			m.choose(place.next, usual|input|sure, spent, cell(step.Into.Index))
		}
	default:
		for _, key := range step.Keys {
			spent = m.put(spent, m.cellOf(cellKey, key.Index), exactly(expr.BoolValue(step.Verb == content.VerbGrant)))
		}
		if m.works(step) {
			m.goTo(place.next, usual, nowhere, spent)
		}
	}
}

func (m *model) set(at point, spent env) {
	set, next := m.sites[at].step.Set, m.sites[at].next
	c, most := cell(set.Variable.Slot), m.dice.most
	if m.assigned = c; !m.keeps(c) && m.precision == 0 || isPlainRoll(set.Value) {
		m.dice.most = 0
	}
	for more := true; more && !m.stopped(); more = m.dice.turn() {
		v := m.bound(set.Value)
		if v.void {
			continue
		}
		envs, exact := m.assign([]env{spent}, c, v), v.isKnown() || !m.keeps(c)
		for _, item := range m.cell[c].items {
			if m.keeps(item) {
				has := m.has(set.Value, m.cell[item].item)
				for i := range envs {
					envs[i] = m.put(envs[i], item, has)
				}
				exact = exact && has.isKnown()
			}
		}
		kind := usual
		if len(envs) == 1 || isPlainRoll(set.Value) && v.bounded() {
			kind |= sure
		}
		m.goTo(next, kind, doubtIf(!exact, at), envs...)
	}
	m.assigned, m.dice.most = -1, most
}

// isPlainRoll reports whether every number within an expression's bounds can come up.
func isPlainRoll(n *expr.Node) bool {
	if n.Op != expr.OpRandom {
		return false
	}
	_, low := constant(n.Args[0])
	_, high := constant(n.Args[1])
	return low && high
}

func (m *model) vary(s situation) {
	place := &m.sites[s.at]
	var arms []point
	var certain []bool
	for _, arm := range place.arms {
		allowed := m.allowsStep(m.sites[arm].step)
		if m.abortIfFailed(arm); allowed.void {
			return
		}
		if allowed.may(true) {
			arms, certain = append(arms, arm), append(certain, allowed == yes)
		}
	}
	if !slices.Contains(certain, true) {
		m.goTo(place.other, usual, doubtIf(len(arms) > 0, s.at), s.env)
	}
	counter := m.cellOf(cellVaried, int(place.step.Counter))
	runs, envs := m.read(counter), []env{m.put(m.spend(s.env, place.step), counter, anything)}
	if runs.isKnown() {
		envs = m.assign(envs, counter, exactly(expr.IntValue(varyPhase(place.step, runs.known.Int()+1))))
	}
	for i, arm := range arms {
		switch {
		case place.step.Order == content.OrderRandom && certain[i]:
			m.goTo(arm, usual|sure, nowhere, envs...)
		case place.step.Order == content.OrderRandom:
			m.goTo(arm, usual, arm, envs...)
		case !runs.isKnown() || slices.Contains(certain, false):
			m.goTo(arm, usual, s.at, envs...)
		case i == story.VaryStep(place.step.Order, int(runs.known.Int()), len(arms)):
			m.goTo(arm, usual, nowhere, envs...)
		}
	}
}

func (m *model) jump(s situation) {
	place := &m.sites[s.at]
	target, calls := place.target, noCalls
	if target.IsEnd() {
		m.goTo(over, usual, nowhere, s.env)
		return
	}
	if target.Call {
		depth := m.frames[s.stack].calls + 1
		if m.mayFail = depth >= story.MaxCallDepth; depth == story.MaxCallDepth {
			return
		}
		if place.recursive && m.precision < exactCallsFrom {
			s.stack = anyCalls
		}
		calls = m.push(s.stack, place.next)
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
		} else {
			m.link(position{m.enter[sequence.Index], calls}, s.env, usual, doubtIf(len(destinations) > 1, s.at))
		}
	}
}

func (m *model) leave(s situation) {
	if top := m.frames[s.stack]; s.stack > anyCalls {
		m.link(position{top.back, top.below}, s.env, usual, nowhere)
		return
	}
	m.goTo(over, usual, nowhere, s.env)
	if s.stack == anyCalls {
		for _, back := range m.returns[m.sites[s.at].sequence.Index] {
			m.goTo(back, usual, nowhere, s.env)
		}
	}
}
