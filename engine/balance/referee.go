package balance

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// referee plays a route through the nodes' own rules, apart from the search that found it.
type referee struct {
	*Model
	*meter
	taken    []bool // as Project.Nodes
	granted  []bool // as Project.Keys
	switches supposed
	answers  map[*expr.Node]bool // of computed keys, which may each read another twice
}

func newReferee(m *Model, work *meter) referee {
	return referee{
		Model: m, meter: work, answers: map[*expr.Node]bool{},
		taken: make([]bool, len(m.Project.Nodes)), granted: make([]bool, len(m.Project.Keys)),
	}
}

func (r *referee) allows(route []int32) bool {
	legal := true
	for _, i := range route {
		node := r.Tree.Nodes[i]
		legal = legal && !r.exhausted() && slices.ContainsFunc(r.settings[i], func(switches supposed) bool {
			r.switches = switches
			clear(r.answers)
			return node.Requirement().Satisfies(r)
		})
		r.note(node, true)
	}
	for _, i := range route {
		r.note(r.Tree.Nodes[i], false)
	}
	return legal
}

func (r *referee) note(node *content.Node, taken bool) {
	r.taken[node.Index] = taken
	for _, key := range node.Grants {
		r.granted[key.Index] = taken
	}
	r.work += len(node.Grants)
}

func (r *referee) Has(leaf *expr.Node) bool {
	if r.work++; leaf.Op == expr.OpKey && leaf.Slot != none && r.granted[leaf.Slot] {
		return true
	}
	r.work += 4
	meaning, restated := r.meanings[leaf]
	switch {
	case !restated && leaf.Op == expr.OpTaken:
		return r.taken[leaf.Slot]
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
