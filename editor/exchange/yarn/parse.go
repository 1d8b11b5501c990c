package yarn

import (
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// outermost is an indent that every line is inside.
const outermost = -1

// parser reads one file, up to its first fault.
type parser struct {
	*reader
	lines  []line
	depth  int
	owners []int // the indents of the options that the next line may be in
	failed bool
}

func (p *parser) more() bool { return len(p.lines) > 0 && !p.failed }

func (p *parser) peek() line {
	if !p.more() {
		return line{}
	}
	return p.lines[0]
}

func (p *parser) next() line {
	l := p.peek()
	p.lines = p.lines[min(1, len(p.lines)):]
	return l
}

func (p *parser) fail(at ir.Place, format string, args ...any) {
	if !p.failed {
		p.Refuse(at, content.Syntax, format, args...)
	}
	p.failed = true
}

// countTokens stops the parser at the limit.
func (p *parser) countTokens(at ir.Place, tokens int) {
	if !p.CountTokens(at, tokens) {
		p.failed = true
	}
}

func endsBlock(l line) bool {
	switch keyword(l.text) {
	case "else", "elseif", "endif", "endonce":
		return true
	}
	return l.text == "==="
}

func isComment(l line) bool { return strings.HasPrefix(l.text, "//") }

// peekPastComments gives the next line that is no comment, and whether there is a blank line before it.
func (p *parser) peekPastComments() (l line, comments int, afterBlank bool) {
	for ; p.more() && comments < len(p.lines); comments++ {
		l = p.lines[comments]
		afterBlank = afterBlank || l.afterBlank
		if !isComment(l) {
			return l, comments, afterBlank
		}
	}
	return line{text: "==="}, comments, afterBlank
}

func (p *parser) comments(count int) (notes []string) {
	for range count {
		if _, comment, _ := trailer(p.next().text); comment != "" {
			notes = append(notes, comment)
		}
	}
	return notes
}

// block reads the statements that are indented further than their owner.
func (p *parser) block(indent int) (body []*ir.Step) {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > ir.MaxNesting && p.more() {
		p.Refuse(p.peek().at, content.Limit,
			"This is nested past the limit of %d levels. Move some of it to a node of its own.", ir.MaxNesting)
		p.failed = true
	}
	for p.more() {
		l, comments, _ := p.peekPastComments()
		ends := endsBlock(l) || l.indent <= indent
		if ends && (comments == 0 || p.peek().indent <= indent) {
			break
		}
		if ends {
			for comments = 0; comments < len(p.lines) && isComment(p.lines[comments]) &&
				p.lines[comments].indent > indent; {
				comments++
			}
		}
		at := p.peek().at
		notes := p.comments(comments)
		if notes != nil && (ends || keyword(l.text) != "declare") {
			body = append(body, ir.Note(at, notes...))
		}
		switch {
		case ends:
		case strings.HasPrefix(l.text, "->"):
			body = append(body, p.group("->", content.VerbChoose, content.VerbOption))
		case strings.HasPrefix(l.text, "=>"):
			body = append(body, p.group("=>", content.VerbVary, content.VerbSay))
		case strings.HasPrefix(l.text, "<<"):
			body = append(body, p.command(notes)...)
		case l.text == "---":
			p.fail(l.at, "A node starts here, but the one above has not ended. Put “===” below its last line.")
		default:
			body = append(body, p.line(p.next(), content.VerbSay))
		}
	}
	return body
}

// group reads options or a line group. A blank line starts another.
func (p *parser) group(mark string, verb, itemVerb content.Verb) *ir.Step {
	group := &ir.Step{At: p.peek().at, Verb: verb}
	for {
		l, comments, afterBlank := p.peekPastComments()
		if !strings.HasPrefix(l.text, mark) || group.Body != nil && (afterBlank || p.isShallower(l)) {
			return group
		}
		notes := p.comments(comments)
		l.text = strings.TrimSpace(p.next().text[len(mark):])
		if l.text == "" {
			p.fail(l.at, "There is no text after this “%s”.", mark)
		}
		item := p.line(l, itemVerb)
		p.owners = append(p.owners, l.indent)
		item.Notes, item.Body = append(notes, item.Notes...), p.block(l.indent)
		p.owners = p.owners[:len(p.owners)-1]
		group.Body = append(group.Body, item)
	}
}

// isShallower reports whether a line is outside the option that is being read.
func (p *parser) isShallower(l line) bool {
	return len(p.owners) > 0 && l.indent <= p.owners[len(p.owners)-1]
}

func (p *parser) expression(at ir.Place, source string) *ir.Term {
	term, err := grammar.Parse(source)
	if err != nil {
		p.fail(at, "“%s” cannot be read. %v", ir.Excerpt(source), err)
		return ir.Bool(false)
	}
	term.Walk(func(*ir.Term) { p.countTokens(at, 1) })
	return term
}

// condition reads “if RULE”, “once” or “once if RULE”.
func (p *parser) condition(at ir.Place, text string) (c condition) {
	word, rest := firstWord(text)
	c.once = word == "once"
	if c.once {
		if rest == "" {
			return c
		}
		word, rest = firstWord(rest)
	}
	if word != "if" && word != "elseif" {
		p.fail(at, "Only <<if …>>, <<once>> or <<once if …>> can stand here. Put “<<%s>>” on a line of its own.",
			ir.Excerpt(text))
		return c
	}
	c.rule = p.expression(at, rest)
	return c
}

// conditional reads the arms of an <<if>> or a <<once>>, whose first command has been taken.
func (p *parser) conditional(first *ir.Step, inside string) *ir.Step {
	opener, _ := firstWord(inside)
	c := p.condition(first.At, inside)
	first.Verb, first.Term, first.Once, first.Body = content.VerbIf, c.rule, c.once, p.block(outermost)
	last := first
	for opener == "if" && keyword(p.peek().text) == "elseif" {
		arm, inside := p.takeCommand()
		arm.Verb, arm.Term, arm.Body = content.VerbIf, p.condition(arm.At, inside).rule, p.block(outermost)
		last.Else, last = []*ir.Step{arm}, arm
	}
	if keyword(p.peek().text) == "else" {
		if s, inside := p.takeCommand(); inside != "else" {
			p.fail(s.At, "<<else>> takes no rule. For another rule, write <<elseif …>>.")
		}
		last.Else = p.block(outermost)
	}
	if keyword(p.peek().text) != "end"+opener {
		p.fail(first.At, "This <<%s>> is never closed. Put <<end%[1]s>> below its last line.", opener)
		return first
	}
	p.takeCommand()
	return first
}
