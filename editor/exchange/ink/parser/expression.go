package parser

import "strings"

// operators has ink's binary operators, longer ones first. Each sum and product has a level of its own,
// so “a * b / c” divides first.
var operators = []struct {
	written string
	op      Op
	level   int
}{
	{"&&", "&&", 1}, {"||", "||", 1}, {"and", "&&", 1}, {"or", "||", 1},
	{"==", "==", 2}, {">=", ">=", 2}, {"<=", "<=", 2}, {"<", "<", 2}, {">", ">", 2}, {"!=", "!=", 2},
	{"?", "?", 3}, {"hasnt", "!?", 3}, {"has", "?", 3}, {"!?", "!?", 3}, {"^", "^", 3},
	{"+", "+", 4}, {"-", "-", 5}, {"*", "*", 6}, {"/", "/", 7}, {"%", "%", 8}, {"mod", "%", 8},
}

// maxOperands bounds a chain such as “a + b + c”, each link of which makes the tree one deeper.
const maxOperands = 1000

func (p *parser) expectExpression() *Expr {
	start := p.pos
	x := p.expression()
	if x == nil {
		p.fail(start, "A value is missing here, or cannot be read.")
	}
	return x
}

// expression also takes the spaces around it. It gives nil for what is no expression, since that may be text.
func (p *parser) expression() *Expr {
	start := p.pos
	x := p.binary(0)
	if x == nil {
		p.pos = start
	}
	return x
}

func (p *parser) binary(above int) *Expr {
	left := p.unary()
	for operands := 1; left != nil; operands++ {
		op, level := p.operator(above)
		if op == "" {
			break
		}
		if operands == maxOperands {
			p.fail(p.pos, "This expression is past the limit of 1,000 values in a row.")
		}
		right := p.binary(level)
		if right == nil {
			return nil
		}
		left = &Expr{Op: op, Args: []*Expr{left, right}}
	}
	return left
}

// operator takes an operator that binds more tightly than a level, if one is next.
func (p *parser) operator(above int) (op Op, level int) {
	start := p.pos
	for _, o := range operators {
		if isWord := isNameRune(rune(o.written[0])); isWord && p.word(o.written) || !isWord && p.take(o.written) {
			if o.level > above {
				return o.op, o.level
			}
			break
		}
	}
	p.pos = start
	return "", 0
}

func (p *parser) unary() (x *Expr) {
	p.descend()
	p.spaces()
	switch {
	case p.takeSpaced("->"):
		if name := p.dottedName(); name != "" {
			x = &Expr{Op: Target, Text: name}
		}
	case p.take("-"):
		x = applied(Negate, p.unary())
	case p.take("!") || p.word("not"):
		x = applied(Not, p.unary())
	default:
		x = p.primary()
	}
	p.spaces()
	p.depth--
	return x
}

func applied(op Op, operand *Expr) *Expr {
	if operand == nil {
		return nil
	}
	return &Expr{Op: op, Args: []*Expr{operand}}
}

func (p *parser) primary() *Expr {
	if p.take("(") {
		return p.bracketed()
	}
	if p.take(`"`) {
		return p.quoted()
	}
	switch name := p.dottedName(); {
	case name == "true" || name == "false":
		return &Expr{Op: Bool, Text: name}
	case name == "":
		return p.number()
	case !strings.Contains(name, ".") && p.takeSpaced("("):
		if args, closed := p.arguments(); closed {
			return &Expr{Op: Call, Text: name, Args: args}
		}
		return nil
	default:
		return &Expr{Op: Name, Text: name}
	}
}

func (p *parser) number() *Expr {
	start := p.pos
	if p.takeAll(digits) == "" {
		return nil
	}
	if p.take(".") {
		p.takeAll(digits)
	}
	return &Expr{Op: Number, Text: p.text[start:p.pos]}
}

// bracketed reads a list of items, or one expression. A single name in brackets is a List, and may be either.
func (p *parser) bracketed() *Expr {
	args, closed := p.arguments()
	for _, arg := range args {
		if arg.Op != Name && closed && len(args) == 1 {
			return arg
		}
		closed = closed && arg.Op == Name
	}
	if !closed {
		return nil
	}
	return &Expr{Op: List, Args: args}
}

// arguments reads what follows a “(”.
func (p *parser) arguments() (args []*Expr, closed bool) {
	for !p.takeSpaced(")") {
		if len(args) > 0 && !p.take(",") {
			return nil, false
		}
		arg := p.expression()
		if arg == nil {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, true
}

func (p *parser) quoted() *Expr {
	inString, inChoice, inTag := p.inString, p.inChoice, p.inTag
	p.inString, p.inChoice, p.inTag = true, false, false
	parts := p.mixed()
	p.inString, p.inChoice, p.inTag = inString, inChoice, inTag
	if !p.take(`"`) {
		return nil
	}
	return &Expr{Op: String, Parts: parts}
}
