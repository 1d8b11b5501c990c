package parser

// This file reads text, and the logic in braces inside it.

import (
	"slices"
	"strings"
)

func (p *parser) textLine() []Node {
	nodes := p.mixed()
	if len(nodes) == 0 {
		return nil
	}
	nodes = trimEnd(nodes)
	if _, isOnlyTags := nodes[0].(*Tag); isOnlyTags {
		return nodes
	}
	return append(nodes, &Newline{p.here()})
}

// trimEnd takes the spaces off the end of a text.
func trimEnd(nodes []Node) []Node {
	if last, isText := nodes[len(nodes)-1].(*Text); isText {
		last.Text = strings.TrimRight(last.Text, " \t")
		if last.Text == "" && len(nodes) > 1 {
			return nodes[:len(nodes)-1]
		}
	}
	return nodes
}

// mixed reads text, glue, logic in braces and tags, and then any diverts.
func (p *parser) mixed() (nodes []Node) {
	for {
		origin := p.here()
		if text := p.plainText(); text != "" {
			nodes = append(nodes, &Text{origin, text})
		}
		switch {
		case p.take("<>"):
			nodes = append(nodes, &Glue{origin})
		case p.sees("{"):
			nodes = append(nodes, p.braced())
		case p.sees("#") && !p.inTag:
			nodes = append(nodes, p.tag())
		case p.inChoice || p.inTag || p.inString || !p.sees("->") && !p.sees("<-"):
			return nodes
		default:
			return append(endWithSpace(nodes), p.diverts()...)
		}
	}
}

// endWithSpace parts a text from the one that its divert leads to, as ink does.
func endWithSpace(nodes []Node) []Node {
	if len(nodes) > 0 {
		if last, isText := nodes[len(nodes)-1].(*Text); isText {
			last.Text = strings.TrimRight(last.Text, " \t") + " "
		}
	}
	return nodes
}

func (p *parser) plainText() string {
	var unescaped strings.Builder
	start := p.pos
	for ; !p.endsText(); p.pos++ {
		if p.text[p.pos] == '\\' && p.pos+2 < len(p.text) {
			unescaped.WriteString(p.text[start:p.pos])
			p.pos++
			start = p.pos
		}
	}
	return unescaped.String() + p.text[start:p.pos]
}

func (p *parser) endsText() bool {
	switch p.text[p.pos] {
	case '\n', '{', '}':
		return true
	case '#':
		return !p.inString
	case '|':
		return !p.inTag || p.inArm // ink 1.0 allowed it in a tag
	case '[', ']':
		return p.inChoice
	case '"':
		return p.inString
	case '-':
		return p.sees("->") && !p.inString
	case '<':
		return p.sees("<>") || p.sees("<-") && !p.inString
	}
	return false
}

func (p *parser) tag() *Tag {
	tag := &Tag{Origin: p.here()}
	p.takeSpaced("#")
	start := p.pos
	p.inTag = true
	tag.Parts = p.mixed()
	p.inTag = false
	tag.Source = strings.TrimSpace(p.text[start:p.pos])
	return tag
}

func (p *parser) braced() Node {
	start, origin := p.pos, p.here()
	p.descend()
	p.braces++
	p.takeSpaced("{")
	node := p.logicInBraces(origin)
	p.spaces()
	if node == nil || !p.take("}") {
		inside := p.restOfLine()
		if node == nil && strings.Contains(p.text[start:p.pos], "}") {
			p.fail(start, "These braces hold no value, condition or alternatives. For a brace as text, write “\\{”.")
		}
		if line := p.line(p.pos); line > origin.At.Line && inside != "" {
			p.fail(start, "This “{” is still open at line %d, where a “}” is needed.", line)
		}
		p.fail(start, "This “{” is never closed.")
	}
	p.braces--
	p.depth--
	return node
}

func (p *parser) logicInBraces(origin Origin) Node {
	if alternatives := p.kindOfAlternatives(origin); alternatives != nil {
		p.arms(alternatives)
		return alternatives
	}
	if p.sees("\n") {
		return p.block(origin, nil)
	}
	start := p.pos
	value := p.expression()
	switch {
	case value == nil:
	case p.take(":"):
		return p.conditional(origin, value)
	case !p.sees("}"):
		value = nil
	case !strings.Contains(p.text[start:p.pos], "|"):
		return &Print{origin, value}
	}
	// Alternatives come before a value, so “{a || b}” has three arms.
	end := p.pos
	p.pos = start
	alternatives := &Alternatives{Origin: origin}
	p.arms(alternatives)
	if len(alternatives.Arms) > 1 {
		return alternatives
	}
	if value == nil {
		return nil
	}
	p.pos = end
	return &Print{origin, value}
}

// kindOfAlternatives reads signs such as “&”, or words such as “shuffle once:”. It gives nil if there are none.
func (p *parser) kindOfAlternatives(origin Origin) *Alternatives {
	start := p.pos
	signs := p.takeAll("!&~$")
	a := &Alternatives{
		Origin: origin, Once: strings.Contains(signs, "!"), Cycle: strings.Contains(signs, "&"),
		Shuffle: strings.Contains(signs, "~"), Stopping: strings.Contains(signs, "$"),
	}
	for signs == "" {
		switch {
		case p.word("once"):
			a.Once = true
		case p.word("cycle"):
			a.Cycle = true
		case p.word("shuffle"):
			a.Shuffle = true
		case p.word("stopping"):
			a.Stopping = true
		case p.pos > start && p.take(":"):
			return a
		default:
			p.pos = start
			return nil
		}
	}
	return a
}

func (p *parser) arms(a *Alternatives) {
	if !p.takeLineEnd() {
		a.Arms = p.inlineArms()
		return
	}
	for p.blankLines(); p.seesDash(); {
		p.takeSpaced("-")
		arm := p.statements()
		if len(arm) > 0 {
			arm = slices.Insert(arm, 0, Node(&Newline{Origin{At: a.At}}))
		}
		a.Arms = append(a.Arms, arm)
	}
}

// takeLineEnd leaves the spaces where they are unless the line ends after them, since they are then text.
func (p *parser) takeLineEnd() bool {
	start := p.pos
	p.spaces()
	if p.take("\n") {
		return true
	}
	p.pos = start
	return false
}

func (p *parser) inlineArms() [][]Node {
	wasInArm := p.inArm
	p.inArm = true
	arms := [][]Node{p.mixed()}
	for p.take("|") {
		arms = append(arms, p.mixed())
	}
	p.inArm = wasInArm
	return arms
}

func (p *parser) conditional(origin Origin, test *Expr) Node {
	if p.takeLineEnd() {
		return p.block(origin, test)
	}
	start := p.pos
	arms := p.inlineArms()
	if len(arms) > 2 {
		p.fail(start, "A condition can have only two texts, with one “|” between them.")
	}
	branches := []Branch{{test, arms[0]}}
	if len(arms) == 2 {
		branches = append(branches, Branch{Body: arms[1]})
	}
	return &If{Origin: origin, Branches: branches}
}

// block reads a conditional of several lines. What stood before its colon, if anything, is either the test of the
// first branch or the value that each branch is compared with.
func (p *parser) block(origin Origin, first *Expr) Node {
	block := &If{Origin: origin}
	add := func(test *Expr) {
		body := slices.Insert(p.statements(), 0, Node(&Newline{origin}))
		block.Branches = append(block.Branches, Branch{test, body})
	}
	p.blankLines()
	if first != nil && !p.seesDash() {
		add(first)
		first = nil
	}
	for p.seesDash() {
		dash := p.pos
		if n := len(block.Branches); n > 0 && block.Branches[n-1].Test == nil {
			p.fail(dash, "Only the last branch can be without a condition. A gather cannot stand inside braces.")
		}
		p.takeSpaced("-")
		test, isElse := p.branchTest()
		switch {
		case first == nil || block.Subject != nil:
		case test != nil:
			block.Subject = first
		case isElse:
			block.Branches, first = []Branch{{first, []Node{&Newline{origin}}}}, nil
		default:
			test, first = first, nil
		}
		add(test)
	}
	return block
}

func (p *parser) branchTest() (test *Expr, isElse bool) {
	start := p.pos
	if p.word("else") && p.take(":") {
		return nil, true
	}
	p.pos = start
	test = p.expression()
	if test != nil && p.take(":") {
		return test, false
	}
	p.pos = start
	return nil, false
}
