package balance

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/ir"
)

// referee plays a route through the nodes' own rules, apart from the search that found it.
type referee struct {
	*Model
	*meter
	flags    [ir.Taken + 1][]bool // the keys and nodes that the route has set so far, by their locations
	switches supposed
	answers  map[*expr.Node]bool // of computed keys, which may each read another twice
}

func newReferee(m *Model, work *meter) referee {
	return referee{
		Model: m, meter: work, answers: map[*expr.Node]bool{},
		flags: [...][]bool{ir.Key: make([]bool, len(m.Project.Keys)), ir.Taken: make([]bool, len(m.Project.Nodes))},
	}
}

func (r *referee) allows(route []int32) bool {
	legal := true
	for _, i := range route {
		take := &r.takes[i]
		legal = legal && !r.exhausted() && slices.ContainsFunc(r.settings[i], func(switches supposed) bool {
			r.switches = switches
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

func (r *referee) note(take *ir.Take, taken bool) {
	for _, flag := range take.Flags {
		r.flags[flag.Kind][flag.Index] = taken
	}
	r.work += len(take.Flags) - 1
}

func (r *referee) Has(leaf *expr.Node) bool {
	if r.work++; leaf.Op == expr.OpKey && leaf.Slot != none && r.flags[ir.Key][leaf.Slot] {
		return true
	}
	r.work += 4
	meaning, restated := r.meanings[leaf]
	switch {
	case !restated && leaf.Op == expr.OpTaken:
		return r.flags[ir.Taken][leaf.Slot]
	case !restated:
		return r.switches[leaf]
	case leaf.Op == expr.OpKey:
		return meaning.Satisfies(r)
	}
	r.work += 8
	holds, known := r.answers[leaf]
	if !known {
		holds = meaning.Satisfies(r)
		r.answers[leaf] = holds
	}
	return holds
}
