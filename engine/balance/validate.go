package balance

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/ir"
)

// validator checks a route against the nodes' own rules, independently of the search that found it.
type validator struct {
	*Model
	*stepCounter
	flags       [ir.Taken + 1][]bool // the keys and nodes that the route has set so far, by their locations
	assumptions assignment
	answers     map[*expr.Node]bool // of computed keys, which may each read another twice
}

func newValidator(m *Model, work *stepCounter) validator {
	return validator{
		Model: m, stepCounter: work, answers: map[*expr.Node]bool{},
		flags: [...][]bool{ir.Key: make([]bool, len(m.Project.Keys)), ir.Taken: make([]bool, len(m.Project.Nodes))},
	}
}

func (r *validator) allows(route []int32) bool {
	legal := true
	for _, i := range route {
		take := &r.takes[i]
		legal = legal && !r.exhausted() && slices.ContainsFunc(r.assignments[i], func(assumptions assignment) bool {
			r.assumptions = assumptions
			clear(r.answers)
			return take.Requirement().Satisfies(r)
		})
		r.note(take, true)
	}
	for _, i := range route {
		r.note(&r.takes[i], false)
	}
	return legal
}

func (r *validator) note(take *ir.Take, taken bool) {
	for _, flag := range take.Flags {
		r.flags[flag.Kind][flag.Index] = taken
	}
	r.work += len(take.Flags) - 1
}

func (r *validator) Has(leaf *expr.Node) bool {
	r.work++
	if leaf.Op == expr.OpKey && leaf.Slot != none && r.flags[ir.Key][leaf.Slot] {
		return true
	}
	r.work += 4
	expansion, expanded := r.expansions[leaf]
	switch {
	case !expanded && leaf.Op == expr.OpTaken:
		return r.flags[ir.Taken][leaf.Slot]
	case !expanded:
		return r.assumptions[leaf]
	case leaf.Op == expr.OpKey:
		return expansion.Satisfies(r)
	}
	r.work += 8
	holds, known := r.answers[leaf]
	if !known {
		holds = expansion.Satisfies(r)
		r.answers[leaf] = holds
	}
	return holds
}
