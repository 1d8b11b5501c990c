package twee

import (
	"slices"
	"strings"
	"unicode"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// converter turns a passage into steps: its lines and its effects in order, and then its links as one choice.
type converter struct {
	*story
	passage      *passage
	includeStack []*passage // those whose nodes are being written out here
	// remaining are the nodes still to come at each level.
	remaining [][]*node
	guards    []*guard
	links     []*pendingLink
	// clock counts changes. changed has the last one of each variable, and called the last call of a passage.
	clock, called int
	changed       map[string]int
}

// block is a list of steps that is being written, and the line that will come next in it.
type block struct {
	*converter
	body      []*ir.Step
	line      []*ir.Term
	lineStart *node // the line's first
	// hasProse says that the line has more than links and what stands between them.
	hasProse, hasLink bool
	reads             map[string]bool
	// lastBranch are the rules of the last branch, which an else may go on from.
	lastBranch *guard
}

func (s *story) newConverter(p *passage) *converter {
	return &converter{story: s, passage: p, includeStack: []*passage{p}, changed: map[string]int{}}
}

func (p *converter) steps() []*ir.Step {
	around := func(passages []*passage) (nodes []*node) {
		if !p.isVisitable(p.passage) || p.OverLimit() {
			return nil
		}
		for _, other := range passages {
			nodes = append(nodes, &node{kind: lineBreak},
				&node{kind: include, at: other.at, source: other.name, target: ir.Leaf(ir.Text, other.name)},
				&node{kind: lineBreak})
		}
		return nodes
	}
	return p.withChoice(p.block(slices.Concat(around(p.headers), p.passage.nodes, around(p.footers))))
}

func (p *converter) block(nodes []*node) []*ir.Step {
	b := &block{converter: p}
	b.write(nodes)
	b.endLine()
	return b.body
}

func (b *block) add(n *node, s *ir.Step) {
	s.At, s.Source = n.at, n.source
	b.body = append(b.body, s)
}

func (b *block) write(nodes []*node) {
	level := len(b.remaining)
	b.remaining = append(b.remaining, nil)
	defer func() { b.remaining = b.remaining[:level] }()
	for i, n := range nodes {
		// A passage's own nodes were counted as they were read.
		if isCopy := len(b.includeStack) > 1; isCopy {
			b.CountTokens(b.passage.at, 1)
			b.CountText(b.passage.at, n.text)
		}
		if b.OverLimit() {
			return
		}
		b.remaining[level] = nodes[i+1:]
		switch n.kind {
		case plainText, value, bareName:
			b.show(n)
		case lineBreak:
			b.endLine()
		case comment:
			b.add(n, &ir.Step{Notes: []string{n.text}})
		case unsupported:
			b.body = append(b.body, b.Lost(n.at, n.source, n.text))
		case set:
			b.set(n)
		case branch:
			b.branch(n, nodes[i+1:])
		case link:
			b.link(n)
		case include:
			b.include(n)
		case jump:
			b.jump(n)
			if b.sugarCube {
				b.body = append(b.body, b.lossesAfterGoto(nodes[i+1:])...)
				return
			}
		}
	}
}

// term gives a term as it reads on this passage.
func (p *converter) term(t *ir.Term) *ir.Term {
	t = p.CountTerm(p.passage.at, t)
	if t == nil || t.Find(currentPassage, currentVisits, pastVisits, ir.Visits) == nil {
		return t
	}
	return t.Rewrite(func(t *ir.Term) *ir.Term {
		name, past := t.Text, t.Op == pastVisits
		switch t.Op {
		case currentPassage, currentVisits:
			if !p.isVisitable(p.passage) || p.included[p.passage.name] {
				return ir.Unsupported("A passage that is included cannot tell here which one includes it.")
			}
			name = p.passage.name
			if t.Op == currentPassage {
				return ir.Leaf(ir.Text, name)
			}
		case pastVisits, ir.Visits:
		default:
			return t
		}
		count := ir.Leaf(ir.Visits, name)
		switch {
		case p.byName[name] == nil:
			return ir.Int(0)
		case p.included[name]:
			count.Caveat = "Including a passage counts as a visit here."
		case past && name == p.passage.name:
			return ir.New(ir.Subtract, count, ir.Int(1))
		}
		return count
	})
}

// termOf gives what a node shows or tests. A word that only looks like a variable is shown as it is.
func (p *converter) termOf(n *node) *ir.Term {
	if n.kind == bareName && n.term.Op == ir.Var && !p.assigned[n.term.Text] && (p.sugarCube || n.text[0] == '_') &&
		!strings.Contains(n.text, ".") {
		if n.text[0] == '$' {
			p.Warn(n.at, ir.Changed, "Nothing sets “%s”, so it is shown as it is, as in Twine.", n.text)
		}
		return ir.Leaf(ir.Text, n.text)
	}
	return p.term(n.term)
}

func (b *block) show(n *node) {
	pieces := inlineTerms([]*node{n}, b.termOf)
	if b.lineStart == nil && !n.isBlank() {
		b.lineStart, b.reads = &node{at: n.at}, map[string]bool{}
	}
	if n.kind != plainText {
		b.lineStart.source = strings.TrimSpace(ir.Excerpt(b.lineStart.source) + " " + n.source)
		pieces[0].Walk(func(t *ir.Term) { b.reads[t.Text] = true })
	}
	b.hasProse = b.hasProse ||
		n.kind != link && (n.kind != plainText ||
			strings.ContainsFunc(n.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }))
	b.line = append(b.line, pieces...)
	b.hasLink = b.hasLink || n.kind == link
}

func (b *block) endLine() {
	if b.lineStart != nil && (b.hasProse || !b.hasLink) {
		b.add(b.lineStart, &ir.Step{Verb: content.VerbSay, Term: collapseSpaces(b.line)})
	}
	b.line, b.lineStart, b.hasProse, b.hasLink, b.reads = nil, nil, false, false, nil
}

func (b *block) set(n *node) {
	if b.reads[n.text] {
		b.endLine()
	}
	b.add(n, ir.Set(n.at, n.text, b.term(n.term)))
	b.clock++
	b.changed[n.text] = b.clock
}

// hasText reports whether something is shown before the end of the line, other than by a branch.
func hasText(nodes []*node) bool {
	const farthest = 20
	for _, n := range nodes[:min(len(nodes), farthest)] {
		if n.kind == lineBreak {
			break
		}
		if (n.kind == plainText || n.kind == value || n.kind == bareName) && !n.isBlank() {
			return true
		}
	}
	return false
}

func (b *block) branch(n *node, after []*node) {
	if n.isElse {
		n = b.detachedElse(n)
	}
	b.lastBranch = &guard{b.noArmRan(n), b.clock}
	if (b.hasProse || hasText(after)) && isInline([]*node{n}) {
		b.show(n)
		return
	}
	if b.lineStart != nil && b.interrupts(n) {
		b.endLine()
	}
	s := &ir.Step{Verb: content.VerbIf, Term: b.term(n.term)}
	b.add(n, s)
	clock := b.clock
	s.Body = b.guarded(&guard{s.Term, clock}, n.body)
	s.Else = b.guarded(&guard{ir.Invert(s.Term), clock}, n.otherwise)
}

// interrupts reports whether a branch must come after the line that is being written.
func (b *block) interrupts(n *node) (does bool) {
	walk([]*node{n}, func(inner *node) {
		does = does || inner.kind != branch && inner.kind != comment &&
			inner.kind != unsupported && (inner.kind != set || b.reads[inner.text])
	})
	return does
}

func (p *converter) guarded(g *guard, nodes []*node) []*ir.Step {
	p.guards = append(p.guards, g)
	defer func() { p.guards = p.guards[:len(p.guards)-1] }()
	return p.block(nodes)
}

// noArmRan gives the rule that no arm of a branch of Harlowe's has run.
func (b *block) noArmRan(n *node) *ir.Term {
	if b.sugarCube || n.lastArm().term == nil {
		return ir.Bool(false)
	}
	rules := []*ir.Term{ir.Invert(b.term(n.term))}
	for arm := n; arm != n.lastArm(); rules = append(rules, ir.Invert(b.term(arm.term))) {
		arm = arm.otherwise[0]
	}
	return ir.All(rules...)
}

// detachedElse makes an if of an else that stands apart from its own.
func (b *block) detachedElse(n *node) *node {
	rule := ir.Unsupported("This else cannot be tied to an if.")
	if b.lastBranch != nil && b.isUnchanged(b.lastBranch) {
		rule = b.lastBranch.rule
	}
	if n.term == nil {
		return &node{kind: branch, at: n.at, source: n.source, term: rule, body: n.body}
	}
	alone := *n
	alone.isElse = false
	if n.otherwise == nil && n.last == nil {
		alone.term = ir.All(rule, n.term)
		return &alone
	}
	return &node{kind: branch, at: n.at, source: n.source, term: rule, body: []*node{&alone}}
}
