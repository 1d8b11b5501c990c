package explore

import (
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
)

// This file is the abstract counterpart of the interpreter's menus, and of how they gather options.

// arm is an option or an otherwise that the pending menu may have.
type arm struct {
	// configuration is where the play is once it goes there.
	configuration
	tested  env // the store in which its rules are worked out
	certain bool
	kind    edgeKind
	offered value
}

// blurs reports whether the model keeps no note of what an arm's offer has set aside. Many offers that may each give
// a menu or none would have too many combinations.
func (m *model) blurs(gathered point) bool {
	return m.gatherable[gathered].varies && m.sites[m.sites[gathered].menu].varying > 4+4*m.precision
}

// setAside adds the edges to the offers that may be gathering a menu. It reports whether the menu may be shown instead.
func (m *model) setAside(s configuration) (mayShow bool) {
	if m.gatherers[s.at] == nil {
		return true
	}
	for calls := s.stack; calls != noCalls; calls = m.frames[calls].below {
		f := m.frames[calls]
		for _, at := range m.gatherers[s.at] {
			if offer := &m.sites[at]; f.at == nowhere && (calls == anyCalls || offer.recursive) {
				back := position{offer.Next, m.withUnknownAsides(calls, offer.Else)}
				m.link(back, m.withParams(s.env, ""), usual, nowhere)
			}
		}
		if offer := &m.sites[f.at]; offer.Op == ir.OpOffer {
			back := position{offer.Next, f.below}
			if !m.blurs(offer.Else) {
				aside := m.pushCaller(m.moved(s.stack, calls, noCalls), s.at, s.env)
				back.stack = m.push(frame{below: f.below, at: offer.Else, aside: aside})
			}
			m.link(back, m.withParams(s.env, f.params), usual, nowhere)
			return false
		}
	}
	return true
}

// asidesOf gives what the menu on top of a stack has gathered, the first last, and its callers.
func (m *model) asidesOf(calls stack) (asides []frame, callers stack) {
	for ; m.frames[calls].aside != noCalls; calls = m.frames[calls].below {
		asides = append(asides, m.frames[calls])
	}
	return asides, calls
}

// appendArms adds those of a menu and of all that it has gathered, in the order shown. met has the menus that are
// listed without being certain.
func (m *model) appendArms(arms []arm, menu arm, met map[configuration]bool) []arm {
	asides, callers := m.asidesOf(menu.stack)
	unknownUpTo := nowhere
	for _, f := range asides {
		if f.aside == anyCalls {
			unknownUpTo = max(unknownUpTo, f.at)
		}
	}
	for _, at := range m.sites[menu.at].Arms {
		next := menu
		next.position = position{at, callers}
		gathered := &m.sites[at]
		if gathered.Op != ir.OpGathered {
			arms = append(arms, next)
			continue
		}
		for len(asides) > 0 && (asides[len(asides)-1].at < at || asides[len(asides)-1].aside == anyCalls) {
			asides = asides[:len(asides)-1]
		}
		isKnown := len(asides) > 0 && asides[len(asides)-1].at == at
		if !isKnown && !m.blurs(at) && at > unknownUpTo && menu.stack != anyCalls {
			continue
		}
		m.reached.add(at)
		if gathered.comesBack() && callers != anyCalls {
			next.stack = m.pushCaller(m.forRecursion(callers, at), at, menu.env)
		}
		if gathered.Step != m.sites[menu.at].Step && gathered.Step.Once {
			next.env, next.kind = m.spend(next.env, gathered.Step), spends
		}
		if isKnown {
			top := m.frames[asides[len(asides)-1].aside]
			next.position = position{top.at, m.moved(top.below, noCalls, next.stack)}
			next.env, next.tested = m.withParams(next.env, top.params), m.withParams(next.tested, top.params)
			arms = m.appendArms(arms, next, met)
		} else {
			arms = m.appendPossibleArms(arms, at, next, met)
		}
	}
	return arms
}

// appendPossibleArms adds the arms of every menu that an offer may have set aside.
func (m *model) appendPossibleArms(arms []arm, gathered point, from arm, met map[configuration]bool) []arm {
	g := m.gatherable[gathered]
	for i, at := range slices.Concat(g.direct, g.inCalls) {
		menu := arm{configuration: configuration{position{at, from.stack}, m.withParams(from.env, "")}}
		menu.tested = m.withParams(from.tested, "")
		if own := m.sites[at].Arms; i >= len(g.direct) || !from.certain {
			menu.stack = anyCalls
		} else if len(own) > 0 {
			menu.stack = m.withUnknownAsides(menu.stack, slices.Max(own))
		}
		if !met[menu.configuration] && !m.isDead(at) {
			met[menu.configuration] = true
			arms = m.appendArms(arms, menu, met)
		}
	}
	return arms
}

func (m *model) menu(s configuration) {
	if !m.setAside(s) {
		return
	}
	// The player is sure of nothing at a menu that may be set aside instead.
	isShown := len(m.out) == 0
	arms := make([]arm, 0, len(m.sites[s.at].Arms))
	arms = m.appendArms(arms, arm{configuration: s, tested: s.env, certain: true}, map[configuration]bool{})
	mayOffer, mustOffer, undecided := false, false, nowhere
	for i := range arms {
		a := &arms[i]
		if m.sites[a.at].Op != ir.OpPick {
			continue
		}
		a.offered = m.offers(a)
		if a.offered.void {
			return
		}
		mayOffer, mustOffer = mayOffer || a.offered.may(true), mustOffer || a.offered == yes
		if !a.offered.isKnown() {
			undecided = s.at
			if m.sites[a.at].Step.Parent != m.sites[s.at].Step {
				undecided = a.at
			}
		}
	}
	m.look(s.env)
	certain := edgeKind(0)
	if isShown && mustOffer {
		certain = sure
	}
	for _, a := range arms {
		switch {
		case m.sites[a.at].Op != ir.OpPick:
		case a.offered == yes:
			m.link(a.position, a.env, usual|input|certain|a.kind, nowhere)
		case a.offered.may(true):
			m.link(a.position, a.env, usual|input|a.kind, a.at)
		}
	}
	if mayOffer {
		m.mutate(s, certain)
	}
	if !mustOffer {
		m.passOver(s, arms, undecided)
	}
}

// offers bounds whether an option is offered, or an otherwise allowed. It adds the abort of one that may fail.
func (m *model) offers(a *arm) value {
	m.look(a.tested)
	step := m.sites[a.at].Step
	offered := m.allowsStep(step)
	if offered.may(true) {
		open := m.rule(step.Rule)
		if !m.works(step) {
			open = void
		}
		offered = both(offered, open)
	}
	m.abortIfFailed(a.at)
	if !a.certain {
		return truth(offered.may(true), true)
	}
	return offered
}

// passOver adds the edges of a menu that has nothing to offer.
func (m *model) passOver(s configuration, arms []arm, undecided point) {
	for _, a := range arms {
		if m.sites[a.at].Op != ir.OpOtherwise {
			continue
		}
		allowed := m.offers(&a)
		if !allowed.isKnown() {
			undecided = a.at
		}
		if allowed.may(true) {
			m.link(a.position, a.env, usual|a.kind, undecided)
		}
		if !allowed.may(false) {
			return
		}
	}
	_, callers := m.asidesOf(s.stack)
	m.link(position{m.sites[s.at].Else, callers}, s.env, usual, undecided)
}
