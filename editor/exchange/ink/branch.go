package ink

// This file emits conditionals and alternatives.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/internal/content"
)

// maxNestedBranches is how many branches may stand in one another's “else”. More are listed one below the other.
const maxNestedBranches = 8

func (e *emitter) conditional(n *parser.If, after *sequel) {
	test := e.test
	if n.Subject != nil {
		subject := e.once(e.evaluate(n.Subject))
		if len(n.Branches) > maxNestedBranches ||
			slices.ContainsFunc(n.Branches, func(b parser.Branch) bool { return e.hasEffects(b.Test) }) {
			subject = e.frozen(subject, "subject")
		}
		test = func(x *parser.Expr) term { return e.operate("==", subject, e.operand(x)).truth() }
	}
	if len(n.Branches) <= maxNestedBranches {
		e.branches(n.Branches, test, after)
		return
	}
	isOpen := e.newSlot("unmatched", boolean)
	e.set(isOpen, yes, yes)
	for _, branch := range n.Branches {
		holds := yes
		tests := e.collect(func() {
			if branch.Test != nil {
				holds = test(branch.Test)
			}
		})
		e.addIf(isOpen.term(), tests, nil)
		e.addIf(and(isOpen.term(), holds), e.collect(func() {
			e.set(isOpen, no, yes)
			e.block(branch.Body, after)
		}), nil)
	}
}

func (e *emitter) branches(branches []parser.Branch, test func(*parser.Expr) term, after *sequel) {
	if len(branches) == 0 {
		return
	}
	if branches[0].Test == nil {
		e.block(branches[0].Body, after)
		return
	}
	s := &step{op: opIf, code: test(branches[0].Test).code}
	e.add(s)
	s.body = e.collect(func() { e.block(branches[0].Body, after) })
	s.other = e.collect(func() { e.branches(branches[1:], test, after) })
}

func (e *emitter) addIf(test term, body, other []*step) {
	e.add(&step{op: opIf, code: test.code, body: body, other: other})
}

func (e *emitter) alternatives(n *parser.Alternatives, after *sequel) {
	if !n.Shuffle || !n.Stopping || len(n.Arms) < 2 {
		e.vary(n, n.Arms, after)
		return
	}
	// “shuffle stopping” deals all but the last arm, and then stays on that.
	if e.dealt[n] == nil {
		e.dealt[n] = helper(e.flow.Name+"_dealt", n.At, whole(0), "How many of a shuffle's arms have been shown.")
	}
	last := len(n.Arms) - 1
	test := compare(e.load(e.dealt[n])[0].term, "<", whole(last))
	deal := e.collect(func() {
		e.increment(e.dealt[n], yes)
		e.vary(n, n.Arms[:last], after)
	})
	e.addIf(test, deal, e.collect(func() { e.block(n.Arms[last], after) }))
}

func (e *emitter) vary(n *parser.Alternatives, arms [][]parser.Node, after *sequel) {
	vary := &step{op: opVary}
	switch {
	case n.Shuffle && n.Once:
		vary.order = content.OrderRandom
	case n.Shuffle:
		vary.order = content.OrderShuffle
	case n.Cycle:
		vary.order = content.OrderCycle
	case n.Once:
		arms = append(slices.Clip(arms), nil)
	}
	e.add(vary)
	for _, arm := range arms {
		body := e.collect(func() { e.block(arm, after) })
		vary.body = append(vary.body, &step{op: opIf, at: n.At, code: yes.code, once: n.Shuffle && n.Once, body: body})
	}
}
