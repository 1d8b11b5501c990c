package loader

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// maxRuleChain bounds how far one computed key or can_take may lead through others, since each takes room on the stack.
const maxRuleChain = 10_000

// cycleFinder looks for rules that need their own answer.
type cycleFinder struct {
	*linker
	path    []*expr.Node
	onPath  map[*expr.Node]int // the place in path
	chain   map[*expr.Node]int // of each rule that is done, the longest chain that it starts
	tooLong bool
}

func (l *linker) findCycles() {
	f := cycleFinder{linker: l, onPath: map[*expr.Node]int{}, chain: map[*expr.Node]int{}}
	for _, key := range l.p.Keys {
		f.visit(key.Ref)
	}
	for _, node := range l.p.Nodes {
		f.visit(node.CanTake)
	}
}

func (f *cycleFinder) visit(leaf *expr.Node) (chain int) {
	definition := f.p.Definition(leaf)
	if definition == nil || definition.Expr == nil || f.tooLong {
		return 0
	}
	if from, found := f.onPath[leaf]; found {
		f.reportCycle(definition, f.path[from:])
		return 0
	}
	chain, done := f.chain[leaf]
	f.tooLong = len(f.path)+max(1, chain) > maxRuleChain
	if f.tooLong {
		f.reportAt(content.Limit, definition.Place,
			"Rules that read one another form a chain here, past the limit of %d.", maxRuleChain)
	}
	if done {
		return chain
	}
	f.onPath[leaf] = len(f.path)
	f.path = append(f.path, leaf)
	for part := range definition.Expr.Walk() {
		chain = max(chain, f.visit(part))
	}
	delete(f.onPath, leaf)
	f.path, f.chain[leaf] = f.path[:len(f.path)-1], chain+1
	return chain + 1
}

func (l *linker) reportCycle(at *content.Rule, cycle []*expr.Node) {
	const most = 8
	var names []string
	for _, leaf := range cycle[:min(len(cycle), most)] {
		names = append(names, leaf.Text)
	}
	if len(cycle) > most {
		names = append(names, "…")
	}
	l.reportAt(content.BadExpression, at.Place,
		"This rule needs its own answer, in a cycle: %s. Change one of these rules.",
		strings.Join(slices.Concat(names, names[:1]), " → "))
}
