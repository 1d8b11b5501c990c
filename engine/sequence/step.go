// Package sequence runs named lists of steps that branch on rules and call one
// another.
//
// The host chooses the action type A and the key type K. A [Library] holds the
// steps. A [Runner] is a cursor in it: it follows control flow up to an action,
// hands that to the host, and waits for an [Answer]. It knows no dialog and no
// clock, so the same runner serves cutscenes, quests and tutorials.
package sequence

import "github.com/plotloom/plotloom/engine/rule"

// Kind says what a step does.
type Kind uint8

// The kinds of step, each made by the function of the same name.
const (
	KindAct Kind = iota
	KindWhen
	KindBranch
	KindCall
	KindGoto
	KindReturn
)

// Step is one immutable entry of a sequence. The zero Step acts with the zero A.
type Step[A any, K comparable] struct {
	kind   Kind
	action A
	target string
	fork   *fork[A, K]
}

// fork is what only When and Branch need, kept apart so that steps stay small.
type fork[A any, K comparable] struct {
	rule    rule.Rule[K]
	inner   Step[A, K]
	ifFalse string
}

// holds asks for a lone key itself, which saves copying the rule.
func (f *fork[A, K]) holds(h rule.Holder[K]) bool {
	if f.rule.Kind == rule.KindHas {
		return h.Has(f.rule.Key)
	}
	return f.rule.Satisfies(h)
}

// Act hands an action to the host.
func Act[A any, K comparable](action A) Step[A, K] {
	return Step[A, K]{kind: KindAct, action: action}
}

// When runs step if the rule holds, and otherwise passes over it.
func When[A any, K comparable](r rule.Rule[K], step Step[A, K]) Step[A, K] {
	return Step[A, K]{kind: KindWhen, fork: &fork[A, K]{rule: r, inner: step}}
}

// Branch is a [Goto] to one of two sequences. An empty name ends the chain.
func Branch[A any, K comparable](r rule.Rule[K], ifTrue, ifFalse string) Step[A, K] {
	return Step[A, K]{kind: KindBranch, target: ifTrue, fork: &fork[A, K]{rule: r, ifFalse: ifFalse}}
}

// Call runs another sequence, and then goes on.
func Call[A any, K comparable](name string) Step[A, K] {
	return Step[A, K]{kind: KindCall, target: name}
}

// Goto clears the stack and starts a sequence. An empty name ends the chain.
func Goto[A any, K comparable](name string) Step[A, K] {
	return Step[A, K]{kind: KindGoto, target: name}
}

// End ends the chain from any depth. It is a [Goto] with no target.
func End[A any, K comparable]() Step[A, K] {
	return Goto[A, K]("")
}

// Return leaves the sequence, as running off its end does.
func Return[A any, K comparable]() Step[A, K] {
	return Step[A, K]{kind: KindReturn}
}

// Kind says what the step does.
func (s Step[A, K]) Kind() Kind { return s.kind }

// Action returns the action of an Act.
func (s Step[A, K]) Action() A { return s.action }

// Target returns where a Call or a Goto leads, or a Branch whose rule holds.
func (s Step[A, K]) Target() string { return s.target }

// Otherwise returns where a Branch leads when its rule fails.
func (s Step[A, K]) Otherwise() string {
	if s.fork == nil {
		return ""
	}
	return s.fork.ifFalse
}

// Rule returns the rule of a When or a Branch. For other steps it always holds.
func (s Step[A, K]) Rule() rule.Rule[K] {
	if s.fork == nil {
		return rule.Rule[K]{}
	}
	return s.fork.rule
}

// Inner returns the step that a When guards. Any other step returns itself.
func (s Step[A, K]) Inner() Step[A, K] {
	if s.kind != KindWhen {
		return s
	}
	return s.fork.inner
}

// unguarded returns the step inside any number of Whens.
func (s *Step[A, K]) unguarded() *Step[A, K] {
	for s.kind == KindWhen {
		s = &s.fork.inner
	}
	return s
}
