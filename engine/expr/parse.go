package expr

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// How tightly each operator binds, loosest first.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelCompare
	levelSum
	levelProduct
	levelUnary
)

func binaryOperator(t token) (op Op, level int) {
	if t.kind != tokenSign {
		return 0, 0
	}
	switch t.text {
	case "or":
		return OpAny, levelOr
	case "and":
		return OpAll, levelAnd
	case "==":
		return OpEqual, levelCompare
	case "!=":
		return OpNotEqual, levelCompare
	case "<":
		return OpLess, levelCompare
	case "<=":
		return OpLessOrEqual, levelCompare
	case ">":
		return OpGreater, levelCompare
	case ">=":
		return OpGreaterOrEqual, levelCompare
	case "has":
		return OpHas, levelCompare
	case "+":
		return OpAdd, levelSum
	case "-":
		return OpSubtract, levelSum
	case "*":
		return OpMultiply, levelProduct
	case "/":
		return OpDivide, levelProduct
	case "%":
		return OpRemainder, levelProduct
	}
	return 0, 0
}

// Parse gives the syntax tree of an expression, for tools that edit its text. Its names are not resolved and its
// types are not checked, so it cannot be evaluated.
func Parse(text string) (*Node, error) { return newParser(text, 0).whole() }

// parser builds unchecked nodes. After its first error it sees only the end of the text.
type parser struct {
	text          string
	next          token
	last          token
	depth, tokens int
	err           error
}

func newParser(text string, offset int) *parser {
	p := &parser{text: text, next: token{end: offset}}
	p.advance()
	return p
}

func (p *parser) fail(err error) *Node {
	if p.err == nil {
		p.err = err
	}
	p.next = token{start: len(p.text), end: len(p.text)}
	return &Node{}
}

func (p *parser) advance() token {
	p.last = p.next
	next, err := scan(p.text, p.last.end)
	p.next = next
	p.tokens++
	if p.tokens > MaxTokens {
		err = &Error{
			Limit: true,
			Message: fmt.Sprintf(
				"This expression is past the limit of %d words and signs. Split it into computed keys.", MaxTokens),
		}
	}
	if err != nil {
		p.fail(err)
	}
	return p.last
}

func (p *parser) at(sign string) bool { return p.next.kind == tokenSign && p.next.text == sign }

func (p *parser) accept(sign string) bool {
	if !p.at(sign) {
		return false
	}
	p.advance()
	return true
}

// node makes a node of all the text from start to the last token read.
func (p *parser) node(op Op, start int, args ...*Node) *Node {
	return &Node{Op: op, Args: args, Text: p.text[start:max(start, p.last.end)], Offset: start}
}

func (p *parser) nested(level int) *Node {
	p.depth++
	if p.depth > MaxDepth {
		return p.fail(&Error{
			Offset: p.next.start, Limit: true,
			Message: fmt.Sprintf("This expression is past the limit of %d levels of nesting.", MaxDepth),
		})
	}
	n := p.expression(level)
	p.depth--
	return n
}

func (p *parser) expression(loosest int) *Node {
	start := p.next.start
	left := p.prefixed()
	for {
		op, level := binaryOperator(p.next)
		if level < loosest {
			return left
		}
		sign := p.advance().text
		args := []*Node{left, p.expression(level + 1)}
		for level <= levelAnd && p.accept(sign) {
			args = append(args, p.expression(level+1))
		}
		if _, following := binaryOperator(p.next); level == levelCompare && following == levelCompare {
			return p.fail(errorAt(p.next.start,
				"Comparisons cannot be chained. Join two with “and”, as in 1 < n and n < 5."))
		}
		left = p.node(op, start, args...)
	}
}

func (p *parser) prefixed() *Node {
	start := p.next.start
	switch {
	case p.accept("not"):
		return p.node(OpNot, start, p.nested(levelNot))
	case p.accept("-"):
		if p.next.kind == tokenNumber {
			return p.number("-"+p.advance().text, start)
		}
		return p.node(OpNegate, start, p.nested(levelUnary))
	case p.accept("("):
		inner := p.nested(levelOr)
		p.close(start)
		return inner
	case p.accept("["):
		items := p.arguments("]")
		if !p.accept("]") {
			p.fail(errorAt(start, `A “[” is never closed. Write a list as ["rope", "oil"].`))
		}
		return p.node(OpList, start, items...)
	case p.accept("true"), p.accept("false"):
		return p.constant(BoolValue(p.last.text == "true"), start)
	}
	switch p.next.kind {
	case tokenNumber:
		return p.number(p.advance().text, start)
	case tokenString:
		return p.constant(StringValue(p.advance().text), start)
	case tokenName:
		if name := p.advance(); p.accept("(") {
			return p.call(name)
		}
		return p.node(opName, start)
	}
	if p.last.text == "" {
		return p.fail(errorAt(start, "A name or a value must come first."))
	}
	return p.fail(errorAt(start, "A name or a value is missing after “%s”.", p.last.text))
}

func (p *parser) close(opened int) {
	switch {
	case p.accept(")"):
	case p.next.kind == tokenEnd || p.at("}"):
		p.fail(errorAt(opened, "A “(” is never closed. Add a “)”."))
	default:
		p.unexpected()
	}
}

func (p *parser) constant(v Value, start int) *Node {
	n := p.node(OpConstant, start)
	n.Type, n.Value = v.Type(), v
	return n
}

func (p *parser) number(digits string, start int) *Node {
	var value Value
	var err error
	switch {
	case strings.Trim(digits, "-.0123456789") != "" || strings.ContainsAny(digits, "_eExX"):
		err = strconv.ErrSyntax
	case strings.Contains(digits, "."):
		var x float64
		x, err = strconv.ParseFloat(digits, 64)
		value = FloatValue(x)
	default:
		var n int64
		n, err = strconv.ParseInt(digits, 10, 64)
		value = IntValue(n)
	}
	if errors.Is(err, strconv.ErrRange) {
		return p.fail(errorAt(start, "The number %s is too large.", digits))
	}
	if err != nil {
		return p.fail(errorAt(start,
			"“%s” is not a number like 12 or 1.5, and a name cannot start with a digit.", digits))
	}
	return p.constant(value, start)
}

// arguments reads values with commas between them, up to a closing sign.
func (p *parser) arguments(closing string) (args []*Node) {
	for more := !p.at(closing); more; more = p.accept(",") {
		args = append(args, p.nested(levelOr))
	}
	return args
}

func (p *parser) call(name token) *Node {
	var args []*Node
	f, known := functionNamed(name.text)
	if f.op == OpPlural || f.op == OpOrdinal {
		args = p.forms(f)
	} else {
		args = p.arguments(")")
	}
	p.close(name.end)
	if !known {
		return p.fail(&UnknownFunction{Name: name.text, Offset: name.start})
	}
	if len(args) < f.args || len(args) > f.args && !f.variadic {
		return p.fail(errorAt(name.start, "“%s” is written %s.", f.name, f.usage))
	}
	return p.node(f.op, name.start, args...)
}

func (p *parser) unexpected() {
	word := p.text[p.next.start:p.next.end]
	switch lower := strings.ToLower(word); {
	case word == "=":
		p.fail(errorAt(p.next.start, "Write “==” to compare two values; one “=” is for set."))
	case word == ",":
		p.fail(errorAt(p.next.start,
			"A comma cannot stand here. Join rules with “and” or “or”, and write numbers as 1200 or 1.5."))
	case word == ")":
		p.fail(errorAt(p.next.start, "This “)” closes nothing."))
	case word != lower && IsReserved(lower):
		p.fail(errorAt(p.next.start, "Write “%s” in small letters.", lower))
	default:
		p.fail(errorAt(p.next.start,
			"“%s” cannot follow “%s”. A word like “and”, or a sign like “==”, may be missing between them.",
			word, p.text[p.last.start:p.last.end]))
	}
}

// whole parses up to the end of the text.
func (p *parser) whole() (*Node, error) {
	n := p.expression(levelOr)
	if p.next.kind != tokenEnd {
		p.unexpected()
	}
	return n, p.err
}
