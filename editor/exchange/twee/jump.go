package twee

// This file converts the includes and gotos of a passage.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// include calls a passage. One with links is written out instead, since they join those of this one.
func (b *block) include(n *node) {
	name, fixed := n.targetName()
	other := b.byName[name]
	if fixed && other != nil && (other.hasLinks || b.isVisitable(other) && len(b.headers)+len(b.footers) > 0 ||
		b.lineStart != nil && isInline(other.nodes)) {
		if !slices.Contains(b.includeStack, other) && len(b.includeStack) < ir.MaxNesting {
			b.includeStack = append(b.includeStack, other)
			b.write(other.nodes)
			b.includeStack = b.includeStack[:len(b.includeStack)-1]
			return
		}
		b.body = append(b.body, b.Lost(n.at, n.source, "A passage with links cannot include itself here."))
		return
	}
	b.endLine()
	if !fixed && b.storedWithLinks != "" {
		b.body = append(b.body, b.Lost(n.at, n.source,
			"This may include “"+b.storedWithLinks+"”, whose links would not join those of this passage."))
	}
	b.add(n, &ir.Step{Verb: content.VerbCall, Term: b.term(n.target)})
	b.clock++
	b.called = b.clock
}

// jump leaves the passage. SugarCube first runs the rest of it unseen, so the variables that it sets are set.
func (b *block) jump(n *node) {
	b.endLine()
	target := b.term(n.target)
	hasEffect := func(p *passage) bool { return p.lastEffect > 0 }
	if b.sugarCube &&
		(n.at.Line <= b.passage.lastEffect || len(b.includeStack) > 1 || slices.ContainsFunc(b.footers, hasEffect)) {
		var rest []*node
		for _, nodes := range slices.Backward(b.remaining) {
			rest = append(rest, b.onlySets(nodes)...)
		}
		changes := false
		walk(rest, func(inner *node) {
			target.Walk(func(t *ir.Term) { changes = changes || inner.kind == set && t.Text == inner.text })
		})
		if changes {
			held := b.NewHelper(n.at, "destination", ir.Leaf(ir.Text, ""))
			b.add(n, ir.Set(n.at, held.Text, target))
			target = held
		}
		b.write(rest)
	}
	b.add(n, &ir.Step{Verb: content.VerbGoto, Term: target})
}

func (p *converter) onlySets(nodes []*node) (kept []*node) {
	for _, n := range nodes {
		if !p.CountTokens(p.passage.at, 1) {
			break
		}
		switch copied := *n; n.kind {
		case set:
			kept = append(kept, n)
		case include:
			if name, _ := n.targetName(); p.byName[name] == nil || p.byName[name].lastEffect > 0 {
				copied.kind, copied.text = unsupported,
					"After a goto, SugarCube would still run this unseen, and set its variables."
				kept = append(kept, &copied)
			}
		case branch:
			copied.body, copied.otherwise = p.onlySets(n.body), p.onlySets(n.otherwise)
			if copied.body != nil || copied.otherwise != nil {
				kept = append(kept, &copied)
			}
		}
	}
	return kept
}

// lossesAfterGoto lists what cannot be carried over among nodes that run after a goto.
func (p *converter) lossesAfterGoto(nodes []*node) (notes []*ir.Step) {
	walk(nodes, func(n *node) {
		switch n.kind {
		case unsupported:
			notes = append(notes, p.Lost(n.at, n.source, n.text))
		case jump:
			notes = append(notes, p.Lost(n.at, n.source, "The first goto counts here, and not the last."))
		}
	})
	return notes
}
