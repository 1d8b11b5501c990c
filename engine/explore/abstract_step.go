package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// step is the abstract counterpart of the interpreter's execute. It adds an edge for all that the instruction
// may do from a state.
func (m *model) step(s configuration) {
	place := &m.sites[s.at]
	m.look(s.env)
	m.mayFail = false
	spent := s.env // with the step's once used up
	if place.StartsStep && place.Op != ir.OpOffer {
		spent = m.spend(s.env, place.Step)
	}
	if top := m.frames[s.stack]; place.captured && top.mayCapture {
		m.goTo(place.Fault, usual, nowhere, spent)
		if top.mustCapture {
			return
		}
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
		set := place.Step.Set
		m.assignRolled(s.at, position{place.Next, s.stack}, []env{spent}, cell(set.Variable.Slot), set.Value)
	case ir.OpTake, ir.OpHostTake, ir.OpRefund:
		m.takeOrRefund(s, spent)
	case ir.OpGuard:
		m.branch(s.at, m.allowsStep(place.Step), s.env, s.env)
	case ir.OpIf:
		otherwise := s.env
		if place.Step.Else != nil {
			otherwise = spent
		}
		m.check(s.at, spent, otherwise)
	case ir.OpVary:
		m.vary(s)
	case ir.OpMenu:
		m.menu(s)
	case ir.OpPick, ir.OpOtherwise:
		m.pick(place, spent)
	case ir.OpDeadEnd, ir.OpGather:
		m.goTo(place.Next, usual, nowhere, s.env)
	case ir.OpGoto, ir.OpCall, ir.OpJump, ir.OpOffer:
		m.jump(s)
	case ir.OpEnter:
		entered := m.put(s.env, m.cellOf(ir.TurnsSince, place.Sequence.Index), zero)
		m.goTo(place.Next, usual, nowhere, m.count(entered, m.cellOf(ir.Visits, place.Sequence.Index))...)
	case ir.OpReturn, ir.OpResult:
		m.leave(s, spent)
	case ir.OpWait:
		m.rest(s)
	case ir.OpAbort:
		m.goTo(over, usual, nowhere, s.env)
	case ir.OpGathered:
		panic("a menu leads straight to the options that it has gathered")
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

// check adds the edges of an if. The player can bring about what some roll of its dice decides.
func (m *model) check(at point, then, otherwise env) {
	place := &m.sites[at]
	if !place.Step.Rule.Expr.HasDice() {
		m.branch(at, m.rule(place.Step.Rule), then, otherwise)
		return
	}
	met := map[value]bool{}
	for more := true; more && !m.stopped(); more = m.dice.turn() {
		holds := m.rule(place.Step.Rule)
		switch {
		case met[holds]:
		case holds == yes:
			m.goTo(place.Next, usual|sure, nowhere, then)
		case holds == no:
			m.goTo(place.Else, usual|sure, nowhere, otherwise)
		default:
			m.branch(at, holds, then, otherwise)
		}
		met[holds] = true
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
		envs := []env{s.env}
		if m.sites[start].Op == ir.OpEnter {
			envs, _ = m.pass(s.env, m.sites[start].Sequence, nil)
		}
		if start != nowhere {
			m.goTo(start, usual|input, nowhere, envs...)
		}
	}
	if len(starts) > 0 {
		m.mutate(s, sure)
	}
}

// mutate adds what the game may do at a turn boundary. kind is sure if the play surely waits there.
func (m *model) mutate(s configuration, kind edgeKind) {
	for _, t := range m.hostMovesIn(s.env) {
		if t.at == nowhere {
			t.position = s.position
		} else {
			t.stack = m.push(frame{below: s.stack, at: s.at})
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
	for i := 0; i < len(m.columns) && place.Op == ir.OpPick; i++ {
		c := m.columns[i].cell
		switch since := m.valueOf(e, c); {
		case !m.cell[c].countsTurns() || since == anything || since.high < 0:
		case since.low >= 0:
			envs = m.assign(envs, c, arithmetic(expr.OpAdd, expr.Int, since, one))
		default:
			envs = m.assign(envs, c, between(expr.Int, since.low, since.high+1, 0))
		}
	}
	m.goTo(place.Next, kind, nowhere, envs...)
}

// assignRolled adds the edges of a set or a result, for each roll of its dice.
func (m *model) assignRolled(at point, to position, before []env, c cell, n *expr.Node) {
	most := m.dice.most
	if !m.keeps(c) && m.precision == 0 || isPlainRoll(n) {
		m.dice.most = 0
	}
	for more := true; more && !m.stopped(); more = m.dice.turn() {
		v := m.converted(n, c)
		if v.void {
			continue
		}
		envs, exact := m.store(slices.Clone(before), c, n, v)
		kind := usual
		if len(envs) == 1 || len(before) == 1 && isPlainRoll(n) && v.bounded() {
			kind |= sure
		}
		if m.on.spending[at] {
			kind |= spends
		}
		for _, e := range envs {
			m.link(to, e, kind, undecidedIf(!exact, at))
		}
	}
	m.dice.most = most
}

// store gives the states after a variable gets a value. Its expression may tell more of a list's items.
func (m *model) store(before []env, c cell, n *expr.Node, v value) (envs []env, exact bool) {
	envs, exact = m.assign(before, c, v), v.isKnown() || !m.keeps(c)
	for _, item := range m.cell[c].items {
		if !m.keeps(item) {
			continue
		}
		has := exactly(m.cell[item].partOf(v.known))
		if !v.isKnown() {
			has = m.has(n, m.cell[item].item)
		}
		for i := range envs {
			envs[i] = m.put(envs[i], item, has)
		}
		exact = exact && has.isKnown()
	}
	return envs, exact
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
	var cards []int
	for card, arm := range place.Arms {
		allowed := m.allowsStep(m.sites[arm].Step)
		m.abortIfFailed(arm)
		if allowed.void {
			return
		}
		if allowed.may(true) {
			arms, cards = append(arms, arm), append(cards, card)
			certain = append(certain, allowed == yes)
		}
	}
	if !slices.Contains(certain, true) {
		m.goTo(place.Else, usual, undecidedIf(len(arms) > 0, s.at), s.env)
	}
	counter := m.cellAt(ir.VaryCounter(place.Step))
	runs, envs := m.read(counter), []env{m.put(m.spend(s.env, place.Step), counter, anything)}
	if place.Step.Order == content.OrderShuffle {
		if runs.isKnown() && len(arms) > 0 && len(place.Arms) <= maxDeck && !slices.Contains(certain, false) {
			m.deal(place, unpackDeck(runs.known.Int(), len(place.Arms)), cards, envs)
			return
		}
		runs = anything
	}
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

// deal adds the edges of a shuffle whose deck is known.
func (m *model) deal(place *site, deck, allowed []int, envs []env) {
	for roll, top := 0, 0; roll <= top; roll++ {
		after := slices.Clone(deck)
		card := ir.Deal(after, allowed, func(most int) int {
			top = most
			return roll
		})
		counter := m.cellAt(ir.VaryCounter(place.Step))
		m.goTo(place.Arms[card], usual|sure, nowhere, m.assign(envs, counter, exactly(packDeck(after)))...)
	}
}
