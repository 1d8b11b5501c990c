package unlock

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/rule"
)

// WarningKind names a fault that [Graph.Validate] can find.
type WarningKind uint8

// The kinds of warning. The zero value is none of them.
const (
	Ungrantable    WarningKind = iota + 1 // a required key has no source
	Unreachable                           // each required key has a source, but no order of takes supplies them
	GrantsNothing                         // the node has no grants
	SuspiciousRule                        // the node's rule has a warning
)

// Warning is a fault of one node.
type Warning[K comparable] struct {
	Kind WarningKind
	Node string
	Key  K            // for Ungrantable
	Rule rule.Warning // for SuspiciousRule
}

// String gives the node and the fault.
func (w Warning[K]) String() string {
	switch w.Kind {
	case Ungrantable:
		return fmt.Sprintf("%s: requires %v, which nothing else grants", w.Node, w.Key)
	case Unreachable:
		return w.Node + ": no order of takes reaches it"
	case GrantsNothing:
		return w.Node + ": grants nothing"
	default:
		return fmt.Sprintf("%s: %v", w.Node, w.Rule)
	}
}

// Validate returns the graph's faults in the order of its nodes, reading
// required keys only. external holds the keys that come from outside the graph,
// and may be nil.
func (g *Graph[K]) Validate(external rule.Holder[K]) []Warning[K] {
	if external == nil {
		external = rule.Set[K](nil)
	}
	rounds := g.circuit().rounds(func(r *leaf[K]) bool { return r.required && !external.Has(*r.key) })
	var found []Warning[K]
	for i, n := range g.nodes {
		if rounds[i] == NoRank {
			found = append(found, g.whyUnreached(i, external)...)
		}
		if len(n.Grants) == 0 {
			found = append(found, Warning[K]{Kind: GrantsNothing, Node: n.ID})
		}
		for _, w := range n.Requires.Warnings() {
			found = append(found, Warning[K]{Kind: SuspiciousRule, Node: n.ID, Rule: w})
		}
	}
	return found
}

func (g *Graph[K]) whyUnreached(node int, external rule.Holder[K]) []Warning[K] {
	n, isOther := &g.nodes[node], func(granter int) bool { return granter != node }
	var found []Warning[K]
	for _, key := range n.Requires.Required() {
		if !external.Has(key) && !slices.ContainsFunc(g.grantersOf(key), isOther) {
			found = append(found, Warning[K]{Kind: Ungrantable, Node: n.ID, Key: key})
		}
	}
	if found == nil {
		return []Warning[K]{{Kind: Unreachable, Node: n.ID}}
	}
	return found
}
