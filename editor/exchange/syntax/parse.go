// Package syntax parses the expressions of other tools' languages into terms, by a grammar that an importer gives.
package syntax

import (
	"fmt"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

// maxTokens is the most names, literals and signs that one expression may have.
const maxTokens = 2000

// Level is the operators that bind equally tightly, by their spelling. One may be up to three words.
type Level map[string]ir.Op

// The levels that several languages have in common.
var (
	Comparisons = Level{
		"<": ir.Less, "lt": ir.Less, "<=": ir.AtMost, "lte": ir.AtMost,
		">": ir.Greater, "gt": ir.Greater, ">=": ir.AtLeast, "gte": ir.AtLeast,
	}
	Sums     = Level{"+": ir.Add, "-": ir.Subtract}
	Products = Level{"*": ir.Multiply, "/": ir.Divide, "%": ir.Remainder}
)

// Grammar is the expression syntax of a language.
type Grammar struct {
	// Levels run from the loosest to the tightest. “not” and “-” bind tighter than any.
	Levels []Level
	// Macros says that a call is written (name: a, b), and that “< 3” is short for “it < 3”.
	Macros bool
}

type parser struct {
	*Grammar
	tokens []token
	depth  int
	err    error
}

// syntaxError is an error in a writer's words.
type syntaxError string

func (s syntaxError) Error() string { return string(s) }

// Parse reads one expression.
func (g *Grammar) Parse(source string) (*ir.Term, error) {
	terms, err := g.ParseList(source)
	if err == nil && len(terms) != 1 {
		err = syntaxError("One value is needed here.")
	}
	if err != nil {
		return nil, err
	}
	return terms[0], nil
}

// ParseList reads expressions that have commas or semicolons between them.
func (g *Grammar) ParseList(source string) ([]*ir.Term, error) {
	p := parser{Grammar: g}
	p.scan(source)
	terms := p.list("")
	return terms, p.err
}

func (p *parser) fail(format string, args ...any) *ir.Term {
	if p.err == nil {
		p.err = syntaxError(fmt.Sprintf(format, args...))
	}
	return &ir.Term{Op: ir.Unknown}
}

func (p *parser) peek(ahead int) token {
	if ahead >= len(p.tokens) || p.err != nil {
		return token{op: punctuation}
	}
	return p.tokens[ahead]
}

func (p *parser) next() token {
	next := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return next
}

func (p *parser) accept(text string) bool {
	found := p.peek(0) == token{punctuation, text}
	if found {
		p.next()
	}
	return found
}

func (p *parser) unexpected(found token) *ir.Term {
	if found == (token{op: punctuation}) {
		return p.fail("The expression ends too soon.")
	}
	return p.fail("“%s” is not expected at this point of the expression.", ir.Excerpt(found.text))
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(p.peek(0))
	}
}

func (p *parser) list(closer string) (terms []*ir.Term) {
	for p.err == nil && !p.accept(closer) {
		terms = append(terms, p.expression())
		if !p.accept(",") && !p.accept(";") && (closer != "}" || !p.accept(":")) {
			p.expect(closer)
			break
		}
	}
	return terms
}

// nested runs a part of the parser that may come back to itself.
func (p *parser) nested(parse func() *ir.Term) *ir.Term {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > ir.MaxNesting {
		return p.fail("This expression is nested past the limit of %d levels.", ir.MaxNesting)
	}
	return parse()
}

func (p *parser) expression() *ir.Term {
	return p.nested(func() *ir.Term {
		left := p.binary(0)
		if p.accept("?") {
			yes := p.expression()
			p.expect(":")
			return ir.New(ir.Select, left, yes, p.expression())
		}
		switch next := p.peek(0); {
		case next == token{ir.Word, "into"}:
			p.next()
			return ir.New(ir.Into, left, p.expression())
		case next == token{ir.Word, "to"} || next == token{punctuation, "="}:
			p.next()
			return ir.New(ir.Assign, left, p.expression())
		case next.op == punctuation && len(next.text) == 2 && next.text[1] == '=' &&
			strings.ContainsAny(next.text, "+-*/%"):
			p.next()
			return &ir.Term{Op: ir.Assign, Text: next.text[:1], Args: []*ir.Term{left, p.expression()}}
		}
		return left
	})
}

// operator finds the longest operator that comes next.
func (p *parser) operator() (op ir.Op, level, length int) {
	spelling := ""
	for i := 0; i < 3 && (p.peek(i).op == punctuation || p.peek(i).op == ir.Word); i++ {
		spelling += p.peek(i).text
		for at, operators := range p.Levels {
			if found, known := operators[spelling]; known {
				op, level, length = found, at, i+1
			}
		}
		spelling += " "
	}
	return op, level, length
}

func (p *parser) binary(loosest int) *ir.Term {
	left := ir.Leaf(ir.Word, "it")
	if op, _, _ := p.operator(); !p.Macros || !op.IsComparison() {
		left = p.unary()
	} else if _, level, _ := p.operator(); level < loosest {
		return p.unexpected(p.peek(0))
	}
	for {
		op, level, length := p.operator()
		if length == 0 || level < loosest {
			return left
		}
		p.tokens = p.tokens[length:]
		left = ir.New(op, left, p.binary(level+1))
	}
}

func (p *parser) unary() *ir.Term {
	switch p.peek(0) {
	case token{ir.Word, "not"}, token{punctuation, "!"}:
		p.next()
		return ir.New(ir.Not, p.nested(p.unary))
	case token{punctuation, "++"}, token{punctuation, "--"}:
		return increment(p.next(), p.nested(p.unary))
	case token{punctuation, "-"}:
		p.next()
		value := p.nested(p.unary)
		if value.Op == ir.Number && value.Text[0] != '-' {
			return ir.Leaf(ir.Number, "-"+value.Text)
		}
		return ir.New(ir.Negate, value)
	}
	value := p.primary()
	for {
		switch {
		case p.accept(".") || p.accept("'s"):
			value = p.member(value)
		case p.peek(0) == token{punctuation, "++"} || p.peek(0) == token{punctuation, "--"}:
			value = increment(p.next(), value)
		default:
			return value
		}
	}
}

func increment(by token, variable *ir.Term) *ir.Term {
	return &ir.Term{Op: ir.Assign, Text: by.text[:1], Args: []*ir.Term{variable, ir.Int(1)}}
}

func (p *parser) member(of ...*ir.Term) *ir.Term {
	name := p.next()
	if name.op != ir.Word && name.op != ir.Text {
		return p.unexpected(name)
	}
	if !p.Macros && p.accept("(") {
		return &ir.Term{Op: ir.Method, Text: name.text, Args: append(of, p.list(")")...)}
	}
	return &ir.Term{Op: ir.Member, Text: name.text, Args: of}
}

func (p *parser) primary() *ir.Term {
	switch first := p.next(); {
	case first == token{ir.Word, "true"} || first == token{ir.Word, "false"}:
		return ir.Leaf(ir.Boolean, first.text)
	case first == token{ir.Word, "its"} && p.Macros:
		return p.member(ir.Leaf(ir.Word, "it"))
	case first.op == ir.Word && !p.Macros && p.accept("("):
		return &ir.Term{Op: ir.Call, Text: first.text, Args: p.list(")")}
	case first.op != punctuation:
		return ir.Leaf(first.op, first.text)
	case first.text == ".":
		return p.member()
	case first.text == "[":
		return ir.New(ir.Items, p.list("]")...)
	case first.text == "{":
		return ir.New(ir.Fields, p.list("}")...)
	case first.text != "(":
		return p.unexpected(first)
	}
	if name := p.macroName(); name != "" {
		return &ir.Term{Op: ir.Call, Text: name, Args: p.list(")")}
	}
	inner := p.expression()
	p.expect(")")
	return inner
}

// macroName takes the name and the colon of a macro, if they come next. Dashes and letter case do not count.
func (p *parser) macroName() string {
	name := ""
	for i := 0; p.Macros && p.peek(i).op == ir.Word; i += 2 {
		name += p.peek(i).text
		if p.peek(i+1) == (token{punctuation, ":"}) {
			p.tokens = p.tokens[i+2:]
			return MacroName(name)
		}
		if p.peek(i+1) != (token{punctuation, "-"}) {
			break
		}
	}
	return ""
}

var dropDashes = strings.NewReplacer("-", "", "_", "")

// MacroName gives the form in which the names of macros are compared.
func MacroName(name string) string { return strings.ToLower(dropDashes.Replace(name)) }
