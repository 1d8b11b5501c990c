package explore

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// need is a list of the rules that must hold, or fail, on the way from the start of a sequence to a point.
// It guides the search, and no proof rests on it.
type need struct {
	rule  *expr.Node
	holds bool
	outer *need
}

func (n *need) and(rule *content.Rule, holds bool) *need {
	if rule == nil {
		return n
	}
	return &need{rule.Expr, holds, n}
}

// findNeeds works out those of each step from how the text nests, and then those of its other instructions.
func (f *flow) findNeeds() {
	for _, sequence := range f.project.Sequences {
		f.noteNeedsInBlock(sequence.Steps, nil)
	}
	for i := range f.sites {
		s := &f.sites[i]
		if s.Op == ir.OpHostTake {
			s.needs = &need{rule: s.Take.Node.CanTake, holds: true}
		}
		if s.Step == nil || s.Begins {
			continue
		}
		act := &f.sites[f.acts[s.Step]]
		s.needs = act.needs
		if s.Target != nil && act.Op == ir.OpIf {
			s.needs = s.needs.and(s.Step.Rule, point(i) == act.Next)
		}
		if s.Op == ir.OpDeadEnd {
			for _, option := range s.Step.Steps {
				s.needs = s.needs.and(option.When, false).and(option.Rule, false)
			}
		}
	}
}

func (f *flow) noteNeedsInBlock(steps []*content.Step, needs *need) {
	for _, step := range steps {
		f.noteNeedsOf(step, needs)
		needs = f.needsAfter(step, needs)
	}
}

func (f *flow) noteNeedsOf(step *content.Step, outer *need) {
	act := &f.sites[f.acts[step]]
	act.needs = outer.and(step.When, true)
	switch {
	case act.Op == ir.OpPick:
		act.needs = act.needs.and(step.Rule, true)
		f.noteNeedsInBlock(step.Steps, act.needs)
	case act.Op == ir.OpIf:
		f.noteNeedsInBlock(step.Steps, act.needs.and(step.Rule, true))
		if step.Else != nil {
			f.noteNeedsInBlock(step.Else.Steps, act.needs.and(step.Rule, false))
		}
	default:
		for _, arm := range step.Steps {
			f.noteNeedsOf(arm, act.needs)
		}
	}
}

// needsAfter adds what it takes to get past a step that may lead away.
func (f *flow) needsAfter(step *content.Step, needs *need) *need {
	switch {
	case step.Once:
	case f.leadsAway(step):
		return needs.and(step.When, false)
	case step.Rule == nil || step.When != nil:
	case step.Target != nil || slices.ContainsFunc(step.Steps, f.leadsAway):
		return needs.and(step.Rule, false)
	case step.Else != nil && (step.Else.Target != nil || slices.ContainsFunc(step.Else.Steps, f.leadsAway)):
		return needs.and(step.Rule, true)
	}
	return needs
}

func (f *flow) leadsAway(step *content.Step) bool {
	act := &f.sites[f.acts[step]]
	next := f.sites[act.Next].Op
	return act.Op == ir.OpPass && (next == ir.OpGoto || next == ir.OpReturn)
}
