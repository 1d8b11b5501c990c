package twee

import (
	"slices"
	"strings"
	"unicode"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// page turns a passage into statements: its lines and its effects in order, and then its links as one choice.
type page struct {
	*story
	passage *passage
	open    []*passage // those whose nodes are being written out here
	// ahead are the nodes still to come at each level.
	ahead  [][]*node
	guards []*guard
	offers []*offer
	// clock counts changes. changed has the last one of each variable, and called the last call of a passage.
	clock, called int
	changed       map[string]int
}

// block is a list of statements that is being written, and the line that will come next in it.
type block struct {
	*page
	body []*ir.Step
	line []*ir.Term
	from *node // the line's first
	// speaks says that the line has more than links and what stands between them.
	speaks, hasLink bool
	reads           map[string]bool
	// last are the rules of the last branch, which an else may go on from.
	last *guard
}

func (s *story) newPage(p *passage) *page {
	return &page{story: s, passage: p, open: []*passage{p}, changed: map[string]int{}}
}

func (p *page) statements() []*ir.Step {
	around := func(passages []*passage) (nodes []*node) {
		if !p.isPage(p.passage) || p.OverLimit() {
			return nil
		}
		for _, other := range passages {
			nodes = append(nodes, &node{kind: lineBreak}, &node{kind: include, at: other.at, source: other.name, target: ir.Leaf(ir.Text, other.name)}, &node{kind: lineBreak})
		}
		return nodes
	}
	return p.withChoice(p.block(slices.Concat(around(p.headers), p.passage.nodes, around(p.footers))))
}

func (p *page) block(nodes []*node) []*ir.Step {
	b := &block{page: p}
	b.write(nodes)
	b.endLine()
	return b.body
}

func (b *block) add(n *node, s *ir.Step) {
	s.At, s.Source = n.at, n.source
	b.body = append(b.body, s)
}

func (b *block) write(nodes []*node) {
	level := len(b.ahead)
	b.ahead = append(b.ahead, nil)
	defer func() { b.ahead = b.ahead[:level] }()
	for i, n := range nodes {
		// A passage's own nodes were counted as they were read.
		if isCopy := len(b.open) > 1; isCopy {
			b.CountTokens(b.passage.at, 1)
			b.CountText(b.passage.at, n.text)
		}
		if b.OverLimit() {
			return
		}
		b.ahead[level] = nodes[i+1:]
		switch n.kind {
		case words, value, bare:
			b.show(n)
		case lineBreak:
			b.endLine()
		case comment:
			b.add(n, &ir.Step{Notes: []string{n.text}})
		case lost:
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
			if b.jump(n); b.sugarCube {
				b.body = append(b.body, b.unseen(nodes[i+1:])...)
				return
			}
		}
	}
}

// term gives a term as it reads on this page.
func (p *page) term(t *ir.Term) *ir.Term {
	if t = p.CountTerm(p.passage.at, t); t == nil || t.Find(here, visitsHere, pastVisits, ir.Visits) == nil {
		return t
	}
	return t.Rewrite(func(t *ir.Term) *ir.Term {
		name, past := t.Text, t.Op == pastVisits
		switch t.Op {
		case here, visitsHere:
			if !p.isPage(p.passage) || p.included[p.passage.name] {
				return ir.Unknowable("A passage that is included cannot tell here which one includes it.")
			}
			if name = p.passage.name; t.Op == here {
				return ir.Leaf(ir.Text, name)
			}
		case pastVisits, ir.Visits:
		default:
			return t
		}
		count := ir.Leaf(ir.Visits, name)
		switch {
		case p.byName[name] == nil:
			return ir.Whole(0)
		case p.included[name]:
			count.Doubt = "Including a passage counts as a visit here."
		case past && name == p.passage.name:
			return ir.New(ir.Subtract, count, ir.Whole(1))
		}
		return count
	})
}

// termOf gives what a node shows or tests. A word that only looks like a variable is shown as it is.
func (p *page) termOf(n *node) *ir.Term {
	if n.kind == bare && n.term.Op == ir.Var && !p.assigned[n.term.Text] && (p.sugarCube || n.text[0] == '_') && !strings.Contains(n.text, ".") {
		if n.text[0] == '$' {
			p.Warn(n.at, ir.Changed, "Nothing sets “%s”, so it is shown as it is, as in Twine.", n.text)
		}
		return ir.Leaf(ir.Text, n.text)
	}
	return p.term(n.term)
}

func (b *block) show(n *node) {
	pieces := phrase([]*node{n}, b.termOf)
	if b.from == nil && !n.isBlank() {
		b.from, b.reads = &node{at: n.at}, map[string]bool{}
	}
	if n.kind != words {
		b.from.source = strings.TrimSpace(ir.Short(b.from.source) + " " + n.source)
		pieces[0].Walk(func(t *ir.Term) { b.reads[t.Text] = true })
	}
	b.speaks = b.speaks || n.kind != link && (n.kind != words || strings.ContainsFunc(n.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }))
	b.line, b.hasLink = append(b.line, pieces...), b.hasLink || n.kind == link
}

func (b *block) endLine() {
	if b.from != nil && (b.speaks || !b.hasLink) {
		b.add(b.from, &ir.Step{Verb: content.VerbSay, Term: tidy(b.line)})
	}
	b.line, b.from, b.speaks, b.hasLink, b.reads = nil, nil, false, false, nil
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
		if (n.kind == words || n.kind == value || n.kind == bare) && !n.isBlank() {
			return true
		}
	}
	return false
}

func (b *block) branch(n *node, after []*node) {
	if n.isElse {
		n = b.detached(n)
	}
	b.last = &guard{b.noArmOf(n), b.clock}
	if (b.speaks || hasText(after)) && isInline([]*node{n}) {
		b.show(n)
		return
	}
	if b.from != nil && b.interrupts(n) {
		b.endLine()
	}
	s := &ir.Step{Verb: content.VerbIf, Term: b.term(n.term)}
	b.add(n, s)
	clock := b.clock
	s.Body = b.guarded(&guard{s.Term, clock}, n.body)
	s.Else = b.guarded(&guard{ir.Opposite(s.Term), clock}, n.otherwise)
}

// interrupts reports whether a branch must come after the line that is being written.
func (b *block) interrupts(n *node) (does bool) {
	walk([]*node{n}, func(inner *node) {
		does = does || inner.kind != branch && inner.kind != comment && inner.kind != lost && (inner.kind != set || b.reads[inner.text])
	})
	return does
}

func (p *page) guarded(g *guard, nodes []*node) []*ir.Step {
	p.guards = append(p.guards, g)
	defer func() { p.guards = p.guards[:len(p.guards)-1] }()
	return p.block(nodes)
}

// noArmOf gives the rule that no arm of a branch of Harlowe's has run.
func (b *block) noArmOf(n *node) *ir.Term {
	if b.sugarCube || n.lastArm().term == nil {
		return ir.Bool(false)
	}
	rules := []*ir.Term{ir.Opposite(b.term(n.term))}
	for arm := n; arm != n.lastArm(); rules = append(rules, ir.Opposite(b.term(arm.term))) {
		arm = arm.otherwise[0]
	}
	return ir.All(rules...)
}

// detached makes an if of an else that stands apart from its own.
func (b *block) detached(n *node) *node {
	rule := ir.Unknowable("This else cannot be tied to an if.")
	if b.last != nil && b.holdsStill(b.last) {
		rule = b.last.rule
	}
	if n.term == nil {
		return &node{kind: branch, at: n.at, source: n.source, term: rule, body: n.body}
	}
	alone := *n
	if alone.isElse = false; n.otherwise == nil && n.last == nil {
		alone.term = ir.All(rule, n.term)
		return &alone
	}
	return &node{kind: branch, at: n.at, source: n.source, term: rule, body: []*node{&alone}}
}
