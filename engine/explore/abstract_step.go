package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// exactCallsFrom is the precision from which recursion is followed call by call.
const exactCallsFrom = 2

// step is the abstract counterpart of the interpreter's execute. It adds an edge for all that the instruction
// may do from a state.
func (m *model) step(s configuration) {
	place := &m.sites[s.at]
	m.look(s.env)
	m.mayFail = false
	spent := s.env // with the step's once used up
	if place.StartsStep {
		spent = m.spend(s.env, place.Step)
	}
	switch place.Op {
	case ir.OpSay, ir.OpDo, ir.OpPass, ir.OpGrant, ir.OpRevoke:
		if m.works(place.Step) {
			m.goTo(place.Next, usual, nowhere, m.setKeys(spent, place))
		}
	case ir.OpAsk:
		if m.works(place.Step) {
			m.choose(place.Next, usual|input|sure, spent, cell(place.Step.Into.Index))
		}
	case ir.OpSet:
		m.set(s.at, spent)
	case ir.OpTake, ir.OpHostTake, ir.OpRefund:
		m.takeOrRefund(s, spent)
	case ir.OpGuard:
		m.branch(s.at, m.allowsStep(place.Step), s.env, s.env)
	case ir.OpIf:
		otherwise := s.env
		if place.Step.Else != nil {
			otherwise = spent
		}
		m.branch(s.at, m.rule(place.Step.Rule), spent, otherwise)
	case ir.OpVary:
		m.vary(s)
	case ir.OpMenu:
		m.offer(s)
	case ir.OpPick:
		m.pick(place, spent)
	case ir.OpDeadEnd:
		m.goTo(place.Next, usual, nowhere, s.env)
	case ir.OpGoto, ir.OpCall:
		m.jump(s)
	case ir.OpEnter:
		entered := m.put(s.env, m.cellOf(ir.TurnsSince, place.Sequence.Index), zero)
		m.goTo(place.Next, usual, nowhere, m.count(entered, m.cellOf(ir.Visits, place.Sequence.Index))...)
	case ir.OpReturn:
		m.leave(s)
	case ir.OpWait:
		m.rest(s)
	case ir.OpAbort:
		m.goTo(over, usual, nowhere, s.env)
	case ir.OpJump, ir.OpResult, ir.OpGather, ir.OpOffer, ir.OpGathered, ir.OpOtherwise:
		panic("CheckSize refuses a story that has these")
	}
	if place.StartsStep && m.mayFail {
		m.goTo(place.Fault, usual, s.at, spent, s.env)
	} else {
		m.abortIfFailed(s.at)
	}
}

func (m *model) setKeys(e env, place *site) env {
	for _, key := range place.Step.Keys {
		e = m.setKey(e, key, place.Op == ir.OpGrant)
	}
	return e
}

// setKey grants or revokes a key, as a step or the game does. A revoke ends every reason to hold it.
func (m *model) setKey(e env, key *content.Key, held bool) env {
	v := exactly(expr.BoolValue(held))
	for i, reason := range m.reasons[key] {
		if i == 0 || !held {
			e = m.put(e, reason, v)
		}
	}
	return m.put(e, m.cellOf(ir.Key, key.Index), v)
}

var zero, one = exactly(expr.IntValue(0)), exactly(expr.IntValue(1))

// abortIfFailed adds the abort of a point's step, if what was just worked out may have failed.
func (m *model) abortIfFailed(at point) {
	if m.mayFail {
		m.goTo(m.sites[at].Fault, usual, at, m.env)
	}
	m.mayFail = false
}

func undecidedIf(unknown bool, at point) point {
	if unknown {
		return at
	}
	return nowhere
}

func (m *model) branch(at point, rule value, then, otherwise env) {
	undecided := undecidedIf(!rule.isKnown(), at)
	if rule.may(true) {
		m.goTo(m.sites[at].Next, usual, undecided, then)
	}
	if rule.may(false) {
		m.goTo(m.sites[at].Else, usual, undecided, otherwise)
	}
}

func (m *model) allowsStep(step *content.Step) value {
	if !step.Once {
		return m.rule(step.When)
	}
	spent := m.read(m.cellAt(ir.SpentMark(step)))
	if spent == yes {
		return no
	}
	return both(truth(true, spent.may(true)), m.rule(step.When))
}

func (m *model) spend(e env, step *content.Step) env {
	if !step.Once {
		return e
	}
	return m.put(e, m.cellAt(ir.SpentMark(step)), yes)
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
	return !slices.ContainsFunc(ir.Values(step), func(n *expr.Node) bool { return m.eval(n).void })
}

func (m *model) rest(s configuration) {
	starts := []point{m.sites[idle].Next}
	if s.at == over {
		starts = m.links.successors[over]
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

func (m *model) offer(s configuration) {
	menu := &m.sites[s.at]
	offered, mayOffer, mustOffer := make([]value, len(menu.Arms)), false, false
	for i, arm := range menu.Arms {
		option := m.sites[arm].Step
		offered[i] = m.allowsStep(option)
		if offered[i].may(true) {
			open := m.rule(option.Rule)
			if !m.works(option) {
				open = void
			}
			offered[i] = both(offered[i], open)
		}
		m.abortIfFailed(arm)
		if offered[i].void {
			return
		}
		mayOffer, mustOffer = mayOffer || offered[i].may(true), mustOffer || offered[i] == yes
	}
	for i, arm := range menu.Arms {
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
		m.goTo(menu.Else, usual, s.at, s.env)
	default:
		m.goTo(menu.Else, usual, nowhere, s.env)
	}
}

// mutate adds what the game may do at a turn boundary. kind is sure if the play surely waits there.
func (m *model) mutate(s configuration, kind edgeKind) {
	for _, t := range m.hostMovesIn(s.env) {
		if t.at == nowhere {
			t.position = s.position
		} else {
			t.stack = m.push(s.stack, s.at)
		}
		t.kind &= input | kind
		m.out = append(m.out, t)
	}
	for i := range m.columns {
		c, info := m.columns[i].cell, &m.cell[m.columns[i].cell]
		if info.kind == cellItem {
			c = cell(info.index)
		}
		if info.kind == cellReason {
			c = m.cellOf(ir.Key, info.index)
		}
		switch {
		case !m.cell[c].external || !m.columns[i].live.has(s.at):
		case m.cell[c].kind == ir.Key:
			key := m.project.Keys[info.index]
			m.goTo(s.at, input|kind, nowhere, m.setKey(s.env, key, false), m.setKey(s.env, key, true))
		default:
			m.choose(s.at, input|kind, s.env, c)
		}
	}
}

// maxItemsApart bounds the items of a list from outside whose every combination gets a state.
const maxItemsApart = 8

// choose adds an edge for each value that the player or the game can give a cell.
func (m *model) choose(to point, kind edgeKind, e env, c cell) {
	envs := m.assign([]env{e}, c, anything)
	for _, item := range m.cell[c].items {
		if len(envs) < 1<<maxItemsApart {
			envs = m.assign(envs, item, anything)
			continue
		}
		for i := range envs {
			envs[i] = m.put(envs[i], item, anything)
		}
	}
	m.goTo(to, kind, nowhere, envs...)
}

func (m *model) pick(place *site, e env) {
	envs, kind := []env{e}, usual
	if place.Step.Once {
		kind |= spends
	}
	for i := range m.columns {
		c := m.columns[i].cell
		switch since := m.valueOf(e, c); {
		case m.cell[c].kind != ir.TurnsSince || since == anything || since.high < 0:
		case since.low >= 0:
			envs = m.assign(envs, c, arithmetic(expr.OpAdd, expr.Int, since, one))
		default:
			envs = m.assign(envs, c, between(expr.Int, since.low, since.high+1, 0))
		}
	}
	m.goTo(place.Next, kind, nowhere, envs...)
}

func (m *model) set(at point, spent env) {
	set, next := m.sites[at].Step.Set, m.sites[at].Next
	c, most := cell(set.Variable.Slot), m.dice.most
	m.assigned = c
	if !m.keeps(c) && m.precision == 0 || isPlainRoll(set.Value) {
		m.dice.most = 0
	}
	for more := true; more && !m.stopped(); more = m.dice.turn() {
		v := m.eval(set.Value)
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
		m.goTo(next, kind, undecidedIf(!exact, at), envs...)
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

func (m *model) vary(s configuration) {
	place := &m.sites[s.at]
	var arms []point
	var certain []bool
	for _, arm := range place.Arms {
		allowed := m.allowsStep(m.sites[arm].Step)
		m.abortIfFailed(arm)
		if allowed.void {
			return
		}
		if allowed.may(true) {
			arms = append(arms, arm)
			certain = append(certain, allowed == yes)
		}
	}
	if !slices.Contains(certain, true) {
		m.goTo(place.Else, usual, undecidedIf(len(arms) > 0, s.at), s.env)
	}
	counter := m.cellAt(ir.VaryCounter(place.Step))
	runs, envs := m.read(counter), []env{m.put(m.spend(s.env, place.Step), counter, anything)}
	if runs.isKnown() {
		envs = m.assign(envs, counter, exactly(expr.IntValue(varyPhase(place.Step, runs.known.Int()+1))))
	}
	for i, arm := range arms {
		switch {
		case place.Step.Order == content.OrderRandom && certain[i]:
			m.goTo(arm, usual|sure, nowhere, envs...)
		case place.Step.Order == content.OrderRandom:
			m.goTo(arm, usual, arm, envs...)
		case !runs.isKnown() || slices.Contains(certain, false):
			m.goTo(arm, usual, s.at, envs...)
		case i == ir.VaryArm(place.Step.Order, int(runs.known.Int()), len(arms)):
			m.goTo(arm, usual, nowhere, envs...)
		}
	}
}

func (m *model) jump(s configuration) {
	place := &m.sites[s.at]
	target, calls := place.Target, noCalls
	if target.IsEnd() {
		m.goTo(over, usual, nowhere, s.env)
		return
	}
	if place.Op == ir.OpCall {
		depth := m.frames[s.stack].calls + 1
		m.mayFail = depth >= story.MaxCallDepth
		if depth == story.MaxCallDepth {
			return
		}
		if place.recursive && m.precision < exactCallsFrom {
			s.stack = anyCalls
		}
		calls = m.push(s.stack, place.Next)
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
			m.link(position{m.enter(sequence), calls}, s.env, usual, undecidedIf(len(destinations) > 1, s.at))
		}
	}
}

func (m *model) leave(s configuration) {
	if top := m.frames[s.stack]; s.stack > anyCalls {
		m.link(position{top.back, top.below}, s.env, usual, nowhere)
		return
	}
	m.goTo(over, usual, nowhere, s.env)
	if s.stack == anyCalls {
		for _, back := range m.returns[m.sites[s.at].Sequence.Index] {
			m.goTo(back, usual, nowhere, s.env)
		}
	}
}
