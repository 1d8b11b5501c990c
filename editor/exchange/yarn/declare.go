package yarn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/editor/exchange/logic"
	"github.com/plotloom/plotloom/internal/content"
)

// declaration is a variable or, if its value is no constant, a smart variable.
type declaration struct {
	logic.Declaration
	typeName string
	enum     *enum

	smart, started, settled bool
	impure                  bool // it rolls, or asks the game
	// visited are the nodes whose visits a key reads.
	visited map[string]bool
}

// enum has the raw value of each case, which is its name unless it was given one.
type enum struct {
	names []string
	raw   map[string]*logic.Term
}

var (
	asType = regexp.MustCompile(`\s+as\s+([\pL_][\pL\pN_]*)$`)
	// description is the text that ends a declaration in early versions of Yarn Spinner 2.
	description = regexp.MustCompile(`^(\$\S+\s*(?:=|to)\s*(?:"[^"]*"|[\w.-]+)(?:\s+as\s+\w+)?)\s+"(.*)"$`)
)

func (p *parser) declaration(s *logic.Statement, source string, comments []string) {
	d := &declaration{}
	if found := description.FindStringSubmatch(source); found != nil {
		source, comments = found[1], append(comments, found[2])
	}
	if found := asType.FindStringSubmatch(source); found != nil {
		source, d.typeName = strings.TrimSuffix(source, found[0]), found[1]
	}
	if p.set(s, source); p.failed {
		return
	}
	d.Declaration = logic.Declaration{At: s.At, Name: s.Name, Value: s.Term, Note: strings.Join(slices.Concat(comments, s.Notes), "\n")}
	if first := p.byKey[d.Name]; first != nil {
		p.Refuse(d.At, content.DuplicateName, "“%s” is already declared, at %s:%d. Remove one of the two.", d.Name, first.At.File, first.At.Line)
	}
	_, constant := d.Value.Constant()
	d.smart = !constant && d.Value.Op != logic.Member
	p.declared, p.byKey[d.Name] = append(p.declared, d), d
}

func (p *parser) enum(first *logic.Statement, name string) {
	e := &enum{raw: map[string]*logic.Term{}}
	if p.enums[name] != nil {
		p.fail(first.At, "There is already an enum “%s”.", draft.Short(name))
	}
	p.enums[name] = e
	for {
		l, comments, _ := p.pastComments()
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
		e.raw[name] = logic.Leaf(logic.Text, name)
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
func (e *enum) value(name string) *logic.Term {
	if e.raw[name].Op == logic.Text {
		return e.raw[name]
	}
	return logic.Leaf(logic.Text, name)
}

// number gives the number behind a value of the enum: its raw value, or its place in the list.
func (e *enum) number(value *logic.Term) *logic.Term {
	var rules, numbers []*logic.Term
	for i, name := range e.names {
		number := e.raw[name]
		if number.Op != logic.Number {
			number = logic.Whole(i)
		}
		if value.Same(e.value(name)) {
			return number
		}
		rules, numbers = append(rules, logic.New(logic.Equal, value, e.value(name))), append(numbers, number)
	}
	return firstOf(rules[:len(rules)-1], numbers)
}

// enumOf gives the enum that a parsed term is of, if that is plain. One that is expected settles a bare “.Case”.
func (r *reader) enumOf(t *logic.Term, expected *enum) (e *enum) {
	switch {
	case t.Op == logic.Variable && r.byKey[t.Text] != nil:
		return r.byKey[t.Text].enum
	case t.Op != logic.Member:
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
		r.settle(d, 0)
		declared := d.Declaration
		if d.smart && !d.Computed {
			r.Warn(d.At, draft.Changed, "Only a plain rule can be a computed key, so “%s” is written out wherever it is read.", d.Name)
			continue
		}
		declared.Value = r.newScope(nil, d.At).expected(d.Value, d.enum)
		if declared.Value.Op == logic.Unknown {
			r.Refuse(d.At, content.BadExpression, "%s", declared.Value.Text)
		}
		r.Declarations = append(r.Declarations, declared)
	}
}

// settle finds out whether a smart variable can be a computed key: it is a rule, which neither rolls nor asks.
func (r *reader) settle(d *declaration, depth int) {
	if !d.smart || d.settled {
		return
	}
	if d.started || depth > draft.MaxNesting {
		r.Refuse(d.At, content.BadExpression, "“%s” is worked out from itself, or through more than %d other smart variables.", d.Name, draft.MaxNesting)
		d.smart = false
		return
	}
	d.started, d.visited = true, map[string]bool{}
	plain := true
	d.Value.Walk(func(t *logic.Term) {
		if other := r.byKey[t.Text]; t.Op == logic.Variable && other != nil {
			r.settle(other, depth+1)
			plain = plain && !other.impure
			if !r.Spend(d.At, len(other.visited)/linksInAPart) {
				return
			}
			for name := range other.visited {
				d.visited[name] = true
			}
		} else if t.Op == logic.Call && len(t.Args) == 1 && strings.HasPrefix(t.Text, "visited") {
			name, _ := t.Args[0].Words()
			d.visited[name] = true
		} else if t.Op == logic.Call {
			plain = plain && isPure(t.Text)
		}
	})
	d.impure, d.Computed, d.settled = !plain, plain && r.isRule(d.Value), true
}

func (r *reader) isRule(t *logic.Term) bool {
	if other := r.byKey[t.Text]; t.Op == logic.Variable && other != nil {
		return other.Computed || other.Value.Op == logic.Truth
	}
	return t.Op.Compares() || isLogical(t.Op) || t.Op == logic.Call && (t.Text == "visited" || t.Text == "bool")
}

func isLogical(op logic.Op) bool {
	return op == logic.And || op == logic.Or || op == logic.Xor || op == logic.Not
}
