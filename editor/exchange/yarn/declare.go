package yarn

// This file reads declarations and enums, and decides which smart variables can be computed keys.

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/lower"
	"github.com/plotloom/plotloom/internal/content"
)

// declaration is a variable or, if its value is no constant, a smart variable.
type declaration struct {
	lower.Declaration
	typeName string
	enum     *enum

	smart, started, classified bool
	impure                     bool // it rolls, or asks the game
	// visited are the nodes whose visits a key reads.
	visited map[string]bool
}

// enum has the raw value of each case, which is its name unless it was given one.
type enum struct {
	names []string
	raw   map[string]*ir.Term
}

var (
	asType = regexp.MustCompile(`\s+as\s+([\pL_][\pL\pN_]*)$`)
	// description is the text that ends a declaration in early versions of Yarn Spinner 2.
	description = regexp.MustCompile(`^(\$\S+\s*(?:=|to)\s*(?:"[^"]*"|[\w.-]+)(?:\s+as\s+\w+)?)\s+"(.*)"$`)
)

func (p *parser) declaration(s *ir.Step, source string, comments []string) {
	d := &declaration{}
	if found := description.FindStringSubmatch(source); found != nil {
		source = found[1]
		comments = append(comments, found[2])
	}
	if found := asType.FindStringSubmatch(source); found != nil {
		source, d.typeName = strings.TrimSuffix(source, found[0]), found[1]
	}
	p.set(s, source)
	if p.failed {
		return
	}
	d.Declaration = lower.Declaration{
		At: s.At, Name: s.Name, Value: s.Term, Note: strings.Join(slices.Concat(comments, s.Notes), "\n"),
	}
	if first := p.byKey[d.Name]; first != nil {
		p.Refuse(d.At, content.DuplicateName, "“%s” is already declared, at %s:%d. Remove one of the two.",
			d.Name, first.At.File, first.At.Line)
	}
	_, constant := d.Value.Constant()
	d.smart = !constant && d.Value.Op != ir.Member
	p.declared = append(p.declared, d)
	p.byKey[d.Name] = d
}

func (p *parser) enum(first *ir.Step, name string) {
	e := &enum{raw: map[string]*ir.Term{}}
	if p.enums[name] != nil {
		p.fail(first.At, "There is already an enum “%s”.", ir.Excerpt(name))
	}
	p.enums[name] = e
	for {
		l, comments, _ := p.peekPastComments()
		p.comments(comments)
		if word := keyword(l.text); word != "case" && word != "endenum" {
			p.fail(first.At, "This <<enum>> is never closed. Put <<endenum>> below its last <<case …>>.")
			return
		}
		s, inside := p.takeCommand()
		if keyword(l.text) == "endenum" {
			return
		}
		name, rest := firstWord(strings.TrimPrefix(inside, "case"))
		e.raw[name] = ir.Leaf(ir.Text, name)
		if rest != "" {
			e.raw[name] = p.expression(s.At, strings.TrimPrefix(rest, "="))
		}
		if _, constant := e.raw[name].Constant(); !constant {
			p.fail(s.At, "A case's value is a number, or a text in quotes.")
		}
		e.names, p.cases[name] = append(e.names, name), append(p.cases[name], e)
	}
}

// value gives the string that stands for a case.
func (e *enum) value(name string) *ir.Term {
	if e.raw[name].Op == ir.Text {
		return e.raw[name]
	}
	return ir.Leaf(ir.Text, name)
}

// number gives the number behind a value of the enum: its raw value, or its place in the list.
func (e *enum) number(value *ir.Term) *ir.Term {
	var rules, numbers []*ir.Term
	for i, name := range e.names {
		number := e.raw[name]
		if number.Op != ir.Number {
			number = ir.Int(i)
		}
		if value.Equals(e.value(name)) {
			return number
		}
		rules, numbers = append(rules, ir.New(ir.Equal, value, e.value(name))), append(numbers, number)
	}
	return firstOf(rules[:len(rules)-1], numbers)
}

// enumOf gives the enum that a parsed term is of, if that is plain. One that is expected settles a bare “.Case”.
func (r *reader) enumOf(t *ir.Term, expected *enum) (e *enum) {
	switch {
	case t.Op == ir.Var && r.byKey[t.Text] != nil:
		return r.byKey[t.Text].enum
	case t.Op != ir.Member:
		return nil
	case len(t.Args) > 0:
		e = r.enums[t.Args[0].Text]
	case len(r.cases[t.Text]) > 0:
		e = cmp.Or(expected, r.cases[t.Text][0])
	}
	if e == nil || e.raw[t.Text] == nil {
		return nil
	}
	return e
}

func (r *reader) declare() {
	for _, d := range r.declared {
		if !d.smart {
			d.enum = r.enumOf(d.Value, r.enums[d.typeName])
		}
	}
	for _, d := range r.declared {
		r.classify(d, 0)
		declared := d.Declaration
		if d.smart && !d.Computed {
			r.Warn(d.At, ir.Changed,
				"Only a plain rule can be a computed key, so “%s” is written out wherever it is read.", d.Name)
			continue
		}
		declared.Value = r.newScope(nil, d.At).termAs(d.Value, d.enum)
		if declared.Value.Op == ir.Unknown {
			r.Refuse(d.At, content.BadExpression, "%s", declared.Value.Text)
		}
		r.Declarations = append(r.Declarations, declared)
	}
}

// classify finds out whether a smart variable can be a computed key: it is a rule, which neither rolls nor asks.
func (r *reader) classify(d *declaration, depth int) {
	if !d.smart || d.classified {
		return
	}
	if d.started || depth > ir.MaxNesting {
		r.Refuse(d.At, content.BadExpression,
			"“%s” is worked out from itself, or through more than %d other smart variables.", d.Name, ir.MaxNesting)
		d.smart = false
		return
	}
	d.started, d.visited = true, map[string]bool{}
	plain := true
	d.Value.Walk(func(t *ir.Term) {
		if other := r.byKey[t.Text]; t.Op == ir.Var && other != nil {
			r.classify(other, depth+1)
			plain = plain && !other.impure
			if !r.CountTokens(d.At, len(other.visited)) {
				return
			}
			for name := range other.visited {
				d.visited[name] = true
			}
		} else if t.Op == ir.Call && len(t.Args) == 1 && strings.HasPrefix(t.Text, "visited") {
			name, _ := t.Args[0].ConstantText()
			d.visited[name] = true
		} else if t.Op == ir.Call {
			plain = plain && isPure(t.Text)
		}
	})
	d.impure, d.Computed, d.classified = !plain, plain && r.isRule(d.Value), true
}

func (r *reader) isRule(t *ir.Term) bool {
	if other := r.byKey[t.Text]; t.Op == ir.Var && other != nil {
		return other.Computed || other.Value.Op == ir.Boolean
	}
	return t.Op.IsComparison() || isLogical(t.Op) || t.Op == ir.Call && (t.Text == "visited" || t.Text == "bool")
}

func isLogical(op ir.Op) bool {
	return op == ir.And || op == ir.Or || op == ir.Xor || op == ir.Not
}
