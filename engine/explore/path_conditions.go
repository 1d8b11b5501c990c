package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// pathCondition is a list of the rules that must hold, or fail, on the way from the start of a sequence to a point.
// It guides the search, and no proof rests on it.
type pathCondition struct {
	rule  *expr.Node
	holds bool
	outer *pathCondition
}

func (n *pathCondition) and(rule *content.Rule, holds bool) *pathCondition {
	if rule == nil {
		return n
	}
	return &pathCondition{rule.Expr, holds, n}
}

// findPathConditions works out those of each step from how the text nests, and then those of its other instructions.
func (f *flow) findPathConditions() {
	for _, sequence := range f.project.Sequences {
		f.noteBlock(sequence.Steps, nil)
	}
	for i := range f.sites {
		s := &f.sites[i]
		if s.Op == ir.OpHostTake {
			s.conditions = &pathCondition{rule: s.Take.Node.CanTake, holds: true}
		}
		if s.Op == ir.OpRefund && s.isByHost() {
			s.conditions = &pathCondition{rule: s.Refund.Nodes[0].Taken, holds: true}
		}
		if s.Step == nil || s.StartsStep {
			continue
		}
		act := &f.sites[f.pointOfStep[s.Step]]
		s.conditions = act.conditions
		if s.Target != nil && act.Op == ir.OpIf {
			s.conditions = s.conditions.and(s.Step.Rule, point(i) == act.Next)
		}
		if s.Op == ir.OpDeadEnd {
			for _, option := range s.Step.Steps {
				s.conditions = s.conditions.and(option.When, false).and(option.Rule, false)
			}
		}
	}
}

func (f *flow) noteBlock(steps []*content.Step, conditions *pathCondition) {
	for _, step := range steps {
		f.noteStep(step, conditions)
		conditions = f.conditionsAfter(step, conditions)
	}
}

func (f *flow) noteStep(step *content.Step, outer *pathCondition) {
	act := &f.sites[f.pointOfStep[step]]
	act.conditions = outer.and(step.When, true)
	if act.Op == ir.OpPick || act.Op == ir.OpOtherwise {
		act.conditions = act.conditions.and(step.Rule, true)
		f.noteBlock(step.Steps, act.conditions)
		return
	}
	if act.Op == ir.OpIf {
		f.noteBlock(step.Steps, act.conditions.and(step.Rule, true))
		if step.Else != nil {
			f.noteBlock(step.Else.Steps, act.conditions.and(step.Rule, false))
		}
		return
	}
	for _, arm := range step.Steps {
		f.noteStep(arm, act.conditions)
	}
}

// conditionsAfter adds what it takes to get past a step that may lead away.
func (f *flow) conditionsAfter(step *content.Step, conditions *pathCondition) *pathCondition {
	switch {
	case step.Once:
	case f.leadsAway(step):
		return conditions.and(step.When, false)
	case step.Rule == nil || step.When != nil:
	case step.Target != nil || slices.ContainsFunc(step.Steps, f.leadsAway):
		return conditions.and(step.Rule, false)
	case step.Else != nil && (step.Else.Target != nil || slices.ContainsFunc(step.Else.Steps, f.leadsAway)):
		return conditions.and(step.Rule, true)
	}
	return conditions
}

func (f *flow) leadsAway(step *content.Step) bool {
	act := &f.sites[f.pointOfStep[step]]
	next := f.sites[act.Next].Op
	return act.Op == ir.OpResult ||
		act.Op == ir.OpPass && (next == ir.OpGoto || next == ir.OpJump || next == ir.OpReturn)
}
