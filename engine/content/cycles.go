package content

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// Definition gives the rule behind a computed key or a can_take, or nil.
func (p *Project) Definition(leaf *expr.Node) *Rule {
	switch leaf.Op {
	case expr.OpComputed:
		return p.Keys[leaf.Slot].Computed
	case expr.OpCanTake:
		return p.Nodes[leaf.Slot].Requires
	}
	return nil
}

// findCycles reports rules that need their own answer.
func (l *linker) findCycles() {
	const done = -1
	var path []*expr.Node
	depth := map[*expr.Node]int{} // from 1 while on the path
	var visit func(leaf *expr.Node)
	visit = func(leaf *expr.Node) {
		definition := l.p.Definition(leaf)
		if definition == nil || definition.Expr == nil || depth[leaf] == done {
			return
		}
		if from := depth[leaf]; from > 0 {
			l.reportCycle(definition, path[from-1:])
			return
		}
		path = append(path, leaf)
		depth[leaf] = len(path)
		for part := range definition.Expr.Walk() {
			visit(part)
		}
		path, depth[leaf] = path[:len(path)-1], done
	}
	for _, key := range l.p.Keys {
		visit(key.Ref)
	}
	for _, node := range l.p.Nodes {
		visit(node.CanTake)
	}
}

func (l *linker) reportCycle(at *Rule, cycle []*expr.Node) {
	const most = 8
	var names []string
	for _, leaf := range cycle[:min(len(cycle), most)] {
		names = append(names, leaf.Text)
	}
	if len(cycle) > most {
		names = append(names, "…")
	}
	l.reportAt(BadExpression, at.Place, "This rule needs its own answer, in a cycle: %s. Change one of these rules.", strings.Join(slices.Concat(names, names[:1]), " → "))
}
