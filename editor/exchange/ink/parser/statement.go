package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

type parser struct {
	scanner
	file *File
	// braces counts the open “{”.
	braces int
	// These say which signs end a text. An arm is one of a conditional or of alternatives on one line.
	inChoice, inString, inTag, inArm bool
}

// Parse reads a script, whose lines end in "\n". At the first mistake it refuses the import, and gives nil.
func Parse(path, text string, report *ir.Report) (file *File) {
	defer func() {
		if cause := recover(); cause != nil && cause != (refused{}) {
			panic(cause)
		}
	}()
	p := parser{scanner: newScanner(path, text, report), file: &File{Path: path}}
	p.file.Top = p.statements()
	var knot *Flow
	for !p.atEnd() {
		isKnot := p.sees("==")
		flow := p.flow()
		switch {
		case isKnot:
			knot = flow
			fallthrough
		case knot == nil:
			p.file.Flows = append(p.file.Flows, flow)
		default:
			knot.Stitches = append(knot.Stitches, flow)
		}
	}
	p.file.Comments = p.takeComments()
	return p.file
}

func (p *parser) flow() *Flow {
	flow, start := &Flow{Origin: p.here()}, p.pos
	flow.Comments = p.takeComments()
	p.takeAll("=")
	p.spaces()
	flow.IsFunction = p.word("function")
	flow.Name = p.expectName("A knot or a stitch needs a name after its “=”.")
	flow.Params = p.params()
	p.takeAll("= \t")
	p.endOfLine()
	flow.Body = p.statements()
	flow.Source = strings.TrimSpace(p.text[start:p.pos])
	return flow
}

func (p *parser) params() (params []Param) {
	if !p.takeSpaced("(") {
		return nil
	}
	for !p.takeSpaced(")") {
		if len(params) > 0 {
			p.expect(",", "A “,” or a “)” is missing from these parameters.")
		}
		isRef := p.word("ref")
		p.takeSpaced("->")
		params = append(params, Param{p.expectName("A parameter's name is missing."), isRef})
	}
	return params
}

func (p *parser) endOfLine() {
	p.spaces()
	if start := p.pos; !p.sees("\n") {
		p.fail(start, "“%s” cannot stand here. To have it as text, put a “\\” before its first sign.",
			ir.Excerpt(p.restOfLine()))
	}
}

// statements reads up to the next knot or stitch or, inside braces, to the end of the branch.
func (p *parser) statements() (nodes []Node) {
	for {
		p.blankLines()
		if p.atEnd() || p.sees("=") || p.braces > 0 && (p.sees("}") || p.seesDash()) {
			return nodes
		}
		if p.declaration() {
			continue
		}
		comments := p.takeComments()
		statement := p.statement()
		statement[0].From().Comments = comments
		nodes = append(nodes, statement...)
		if !p.report.CountStep(statement[0].From().At) {
			panic(refused{})
		}
	}
}

func (p *parser) seesDash() bool { return p.sees("-") && !p.sees("->") }

// statement gives at least one node.
func (p *parser) statement() (nodes []Node) {
	origin := p.here()
	switch {
	case p.seesDash():
		return []Node{p.gather()}
	case p.sees("->") || p.sees("<-"):
		nodes = p.diverts()
	case p.sees("*") || p.sees("+"):
		nodes = []Node{p.choice()}
	case p.takeSpaced("~"):
		nodes = p.logic()
	case p.word("INCLUDE"):
		nodes = []Node{&Include{origin, p.restOfLine()}}
	default:
		nodes = p.textLine()
	}
	p.spaces()
	if p.braces == 0 || !p.sees("}") || len(nodes) == 0 {
		p.endOfLine()
	}
	return nodes
}

// declaration reads a line that does nothing where it stands, if that is next.
func (p *parser) declaration() bool {
	start := p.pos
	d := &Declaration{Origin: p.here(), Keyword: p.name()}
	switch {
	case d.Keyword == "TODO":
		p.pos = start
		todo := comment{d.At.Line, p.restOfLine()}
		later, _ := slices.BinarySearchFunc(p.comments, todo, func(a, b comment) int { return a.line - b.line })
		p.comments = slices.Insert(p.comments, later, todo)
		return true
	case !slices.Contains([]string{"VAR", "CONST", "LIST", "EXTERNAL"}, d.Keyword):
		p.pos = start
		return false
	}
	d.Comments = p.takeComments()
	d.Name = p.expectName("A name is missing after " + d.Keyword + ".")
	if d.Keyword == "EXTERNAL" {
		d.Params = p.params()
	} else {
		p.expect("=", "A "+d.Keyword+" needs “=” and a value after its name.")
	}
	switch d.Keyword {
	case "LIST":
		d.Items = p.items()
	case "VAR", "CONST":
		d.Value = p.expectExpression()
	}
	p.endOfLine()
	p.file.Declarations = append(p.file.Declarations, d)
	return true
}

func (p *parser) items() (items []Item) {
	number := 0
	for len(items) == 0 || p.takeSpaced(",") {
		p.blankLines()
		item := Item{IsHeld: p.takeSpaced("(")}
		item.Name = p.expectName("The name of a list's item is missing.")
		isOpen := item.IsHeld && !p.takeSpaced(")")
		number++
		if p.takeSpaced("=") {
			var err error
			start := p.pos
			number, err = strconv.Atoi(p.takeAll("-" + digits))
			if err != nil {
				p.fail(start, "The value of a list's item must be a whole number.")
			}
		}
		if isOpen {
			p.expect(")", "A “)” is missing after this item.")
		}
		item.Number = number
		items = append(items, item)
	}
	return items
}

// logic reads what follows a “~”.
func (p *parser) logic() []Node {
	origin := p.here()
	var node Node
	if p.word("return") {
		node = &Return{origin, p.expression()}
	} else if assign := p.assignment(); assign != nil {
		node = assign
	} else {
		start := p.pos
		value := p.expectExpression()
		if value.Op != Call {
			p.fail(start, "After “~” must come an assignment, a call or a return.")
		}
		node = &Evaluate{origin, value}
	}
	// A function may print, so ink ends the line after any call.
	nodes, calls := []Node{node}, false
	Walk(nodes, func(Node) {}, func(x *Expr) { calls = calls || x.Op == Call })
	if calls {
		nodes = append(nodes, &Newline{origin})
	}
	return nodes
}

func (p *parser) assignment() *Assign {
	start := p.pos
	assign := &Assign{Origin: p.here(), IsTemp: p.word("temp")}
	assign.Name = p.name()
	self := &Expr{Op: Name, Text: assign.Name}
	for _, op := range []string{"+", "-"} {
		if p.takeSpaced(op + op) {
			assign.Value = &Expr{Op: Op(op), Args: []*Expr{self, {Op: Number, Text: "1"}}}
		} else if p.takeSpaced(op + "=") {
			assign.Value = &Expr{Op: Op(op), Args: []*Expr{self, p.expectExpression()}}
		}
	}
	if assign.Value == nil && p.takeSpaced("=") {
		assign.Value = p.expectExpression()
	}
	if assign.Name == "" || assign.Value == nil {
		p.pos = start
		return nil
	}
	return assign
}

func (p *parser) gather() *Gather {
	gather := &Gather{Origin: p.here()}
	for p.seesDash() {
		p.takeSpaced("-")
		gather.Depth++
	}
	gather.Label = p.label()
	return gather
}

func (p *parser) label() string {
	start := p.pos
	if p.takeSpaced("(") {
		if name := p.name(); name != "" && p.takeSpaced(")") {
			return name
		}
	}
	p.pos = start
	return ""
}

func (p *parser) choice() *Choice {
	choice := &Choice{Origin: p.here(), IsSticky: p.sees("+")}
	for bullet := p.text[p.pos : p.pos+1]; p.takeSpaced(bullet); {
		choice.Depth++
	}
	choice.Label = p.label()
	// After a label or a condition, a choice may go on on the next line.
	if choice.Label != "" {
		p.takeSpaced("\n")
	}
	for start := p.pos; p.takeSpaced("{"); start = p.pos {
		test := p.expression()
		if test == nil || !p.takeSpaced("}") {
			p.fail(start, "Braces at the start of a choice must hold a condition. For text, put “\\ ” before them.")
		}
		choice.Tests = append(choice.Tests, test)
		p.takeSpaced("\n")
	}
	p.inChoice = true
	choice.Start = p.mixed()
	if start := p.pos; p.take("[") {
		choice.Hidden = p.mixed()
		if !p.take("]") {
			p.fail(start, "This “[” is never closed.")
		}
		choice.Body = p.mixed()
	}
	choice.IsFallback = len(choice.Start)+len(choice.Hidden)+len(choice.Body) == 0
	choice.Body = append(append(choice.Body, p.diverts()...), &Newline{p.here()})
	p.inChoice = false
	return choice
}

// diverts reads a thread, or a chain such as “-> tunnel -> target”, if one is next.
func (p *parser) diverts() (nodes []Node) {
	if start := p.pos; p.take("<-") {
		thread := p.divert(Thread)
		if thread.Target == "" {
			p.fail(start, "This thread has no target.")
		}
		return []Node{thread}
	}
	var last *Divert
	for start := p.pos; p.take("->"); start = p.pos {
		if last != nil {
			last.Kind = Tunnel
		}
		if p.take("->") {
			return append(nodes, p.divert(TunnelReturn))
		}
		divert := p.divert(Goto)
		if divert.Target == "" {
			if last == nil && !p.inChoice {
				p.fail(start, "This divert has no target. Name a knot after the “->”, or write “-> END”.")
			}
			break
		}
		nodes, last = append(nodes, divert), divert
	}
	return nodes
}

func (p *parser) divert(kind DivertKind) *Divert {
	p.spaces()
	divert := &Divert{Origin: p.here(), Kind: kind, Target: p.dottedName()}
	if divert.Target != "" {
		p.take(".") // ink lets a full stop pass
	}
	if start := p.pos; divert.Target != "" && p.takeSpaced("(") {
		var closed bool
		divert.Args, closed = p.arguments()
		if !closed {
			p.fail(start, "These arguments cannot be read. Look for a missing “)” or “,”.")
		}
	}
	p.spaces()
	return divert
}
