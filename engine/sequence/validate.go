package sequence

import (
	"fmt"

	"github.com/plotloom/plotloom/engine/rule"
)

// WarningKind names a fault that [Library.Validate] can find.
type WarningKind uint8

// The kinds of warning. The zero value is none of them.
const (
	MissingTarget  WarningKind = iota + 1 // the step names a sequence that does not exist
	SuspiciousRule                        // a rule of the step has a warning
	DeadStep                              // the step is the first of a tail that never runs
)

// Warning is a fault at one step.
type Warning struct {
	Kind     WarningKind
	Sequence string
	Step     int
	Target   string       // for MissingTarget
	Rule     rule.Warning // for SuspiciousRule
}

// String gives the place and the fault.
func (w Warning) String() string {
	fault := "never runs"
	switch w.Kind {
	case MissingTarget:
		fault = fmt.Sprintf("there is no sequence %q", w.Target)
	case SuspiciousRule:
		fault = w.Rule.String()
	}
	return fmt.Sprintf("%s, step %d: %s", w.Sequence, w.Step, fault)
}

// Validate returns the library's faults in the order of its steps. Cycles are
// fine. Only the host knows which sequences an action may lead to, and says so
// through targets, which may be nil.
func (l *Library[A, K]) Validate(targets func(A) []string) []Warning {
	var found []Warning
	for _, e := range l.ordered {
		dead := firstDead(e.steps)
		for i := range e.steps {
			if i == dead {
				found = append(found, Warning{Kind: DeadStep, Sequence: e.name, Step: i})
			}
			for _, w := range e.steps[i].ruleWarnings() {
				found = append(found, Warning{Kind: SuspiciousRule, Sequence: e.name, Step: i, Rule: w})
			}
			for _, name := range e.steps[i].unguarded().targets(targets) {
				if !l.find(name).defined {
					found = append(found, Warning{Kind: MissingTarget, Sequence: e.name, Step: i, Target: name})
				}
			}
		}
	}
	return found
}

// firstDead returns the index after the first step that always leaves.
func firstDead[A any, K comparable](steps []Step[A, K]) int {
	for i := range steps {
		if k := steps[i].kind; k == KindBranch || k == KindGoto || k == KindReturn {
			return i + 1
		}
	}
	return len(steps)
}

func (s *Step[A, K]) ruleWarnings() []rule.Warning {
	var found []rule.Warning
	for ; s.fork != nil; s = &s.fork.inner {
		found = append(found, s.fork.rule.Warnings()...)
	}
	return found
}

func (s *Step[A, K]) targets(ofAction func(A) []string) []string {
	if s.kind == KindAct && ofAction != nil {
		return ofAction(s.action)
	}
	var names []string
	if s.target != "" || s.kind == KindCall {
		names = append(names, s.target)
	}
	if other := s.Otherwise(); other != "" && other != s.target {
		names = append(names, other)
	}
	return names
}
