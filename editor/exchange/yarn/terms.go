package yarn

// This file holds Yarn's grammar, and resolves its functions, enums and smart variables.

import (
	"cmp"
	"math"
	"strconv"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// In Yarn, “and” and “or” bind equally tightly.
var grammar = syntax.Grammar{Levels: []syntax.Level{
	{"and": ir.And, "&&": ir.And, "or": ir.Or, "||": ir.Or, "xor": ir.Xor, "^": ir.Xor},
	{"==": ir.Equal, "is": ir.Equal, "eq": ir.Equal, "!=": ir.Unequal, "neq": ir.Unequal},
	syntax.Comparisons, syntax.Sums, syntax.Products,
}}

// formula is a built-in function that is one of Plotloom's, or a few of them.
type formula struct {
	args  int
	gives expr.Type
	text  string
}

var formulas = map[string]formula{
	"min":     {2, expr.Invalid, "min($1, $2)"},
	"max":     {2, expr.Invalid, "max($1, $2)"},
	"floor":   {1, expr.Int, "floor($1)"},
	"ceil":    {1, expr.Int, "ceil($1)"},
	"int":     {1, expr.Int, ir.Truncated},
	"inc":     {1, expr.Invalid, "(floor($1) + 1)"},
	"dec":     {1, expr.Invalid, "(ceil($1) - 1)"},
	"decimal": {1, expr.Invalid, "($1 - " + ir.Truncated + ")"},
	// Yarn rounds a half to the even neighbour.
	"round": {1, expr.Int, "select($1 - floor($1) == 0.5, 2 * round($1 / 2), round($1))"},
}

var conversions = map[string]expr.Type{
	"string": expr.String, "format_invariant": expr.String, "number": expr.Float, "bool": expr.Bool,
}

func isPure(function string) bool {
	return formulas[function].args > 0 || conversions[function] != expr.Invalid || function == "round_places"
}

// scope turns parsed terms into Plotloom's, as they read at one place.
type scope struct {
	*reader
	node  *node // nil outside any
	at    ir.Place
	done  map[*ir.Term]*ir.Term // a term that markup repeats stays one term
	depth int
}

func (r *reader) newScope(n *node, at ir.Place) *scope {
	return &scope{reader: r, node: n, at: at, done: map[*ir.Term]*ir.Term{}}
}

// resolve gives a node's statements their meaning, now that all files are read.
func (r *reader) resolve(n *node) {
	ir.Walk(n.Body, func(s *ir.Step) {
		here := r.newScope(n, s.At)
		if s.Verb == content.VerbVary || r.OverLimit() {
			return
		}
		r.complexity[s] = condition{s.When, s.Once}.complexity()
		d := r.byKey[s.Name]
		switch {
		case s.Verb == content.VerbSet && d != nil && d.smart:
			r.Refuse(s.At, content.BadExpression, "“%s” is a smart variable, and cannot be set.", s.Name)
		case s.Verb == content.VerbSet && d != nil:
			s.Term = here.termAs(s.Term, d.enum)
		case s.IsText():
			s.Term = here.term(ir.New(ir.Join, s.Term))
		default:
			s.Term = here.term(s.Term)
		}
		s.When = here.term(s.When)
	})
	n.Body = r.desugar(n, n.Body)
}

func (s *scope) term(t *ir.Term) *ir.Term { return s.termAs(t, nil) }

func (s *scope) termAs(t *ir.Term, e *enum) *ir.Term {
	if t != nil && s.done[t] == nil {
		s.done[t] = s.resolveTerm(t, e)
	}
	return s.done[t]
}

func (s *scope) resolveTerm(t *ir.Term, expected *enum) *ir.Term {
	switch t.Op {
	case ir.Var:
		return s.variable(t)
	case ir.Member:
		if e := s.enumOf(t, expected); e != nil {
			return e.value(t.Text)
		}
		return ir.Unsupported("No enum in these files has a case “%s”.", ir.Excerpt(t.Text))
	case ir.Word:
		return ir.Unsupported("“%s” is not a value. A variable starts with $, and a text stands in quotes.",
			ir.Excerpt(t.Text))
	case ir.Equal, ir.Unequal:
		expected = cmp.Or(s.enumOf(t.Args[0], s.enumOf(t.Args[1], nil)), expected)
	}
	made := &ir.Term{Op: t.Op, Text: t.Text}
	for _, arg := range t.Args {
		if s.OverLimit() {
			return ir.New(ir.Unknown)
		}
		value := s.termAs(arg, expected)
		// Outside the script, a case that was given a number is that number.
		if e := s.enumOf(arg, nil); e != nil && (t.Op == ir.Join || t.Op == ir.Items || t.Op == ir.Call) &&
			(e.raw[e.names[0]].Op == ir.Number || t.Op == ir.Call && t.Text == "number") {
			value = s.CountTerm(s.at, e.number(value))
		}
		made.Args = append(made.Args, value)
	}
	switch t.Op {
	case ir.Call:
		return s.call(made)
	case ir.Remainder:
		return ir.New(ir.Remainder, rounded(made.Args[0]), rounded(made.Args[1]))
	}
	return made
}

func rounded(t *ir.Term) *ir.Term { return ir.Apply(expr.Int, "round($1)", t) }

// variable writes out a smart variable that is no key, or whose key would count this node's visit too soon.
func (s *scope) variable(t *ir.Term) *ir.Term {
	d := s.byKey[t.Text]
	if d == nil || !d.smart {
		return t
	}
	usable := d.Computed && s.CountTokens(s.at, len(d.visited))
	for name := range d.visited {
		usable = usable && !s.mayBeActive(name)
	}
	if usable {
		return t
	}
	return s.inline(d.Value)
}

// inline translates a term from elsewhere as if it stood here.
func (s *scope) inline(t *ir.Term) *ir.Term {
	t = s.CountTerm(s.at, t)
	if s.depth > ir.MaxNesting {
		return ir.Unsupported("Written out in full, this would be too long.")
	}
	inner := s.newScope(s.node, s.at)
	inner.depth = s.depth + 1
	return inner.term(t)
}

func (s *scope) call(t *ir.Term) *ir.Term {
	name, args := t.Text, t.Args
	switch f := formulas[name]; {
	case f.args > 0 && f.args == len(args):
		return ir.Apply(f.gives, f.text, args...)
	case conversions[name] != expr.Invalid && len(args) == 1:
		if name == "number" && args[0].Op == ir.Text && plainNumber.MatchString(args[0].Text) {
			return ir.Leaf(ir.Number, args[0].Text)
		}
		return &ir.Term{Op: ir.Convert, Type: conversions[name], Args: args}
	case name == "dice" && len(args) == 1:
		return ir.New(ir.Random, ir.Int(1), args[0])
	case name == "random_range" && len(args) == 2:
		return ir.New(ir.Random, args...)
	case name == "random" && len(args) == 0:
		return ir.RandomFraction()
	case name == "random_range_float" && len(args) == 2:
		return ir.Apply(expr.Float, "($1 + $3 * ($2 - $1))", args[0], args[1], ir.RandomFraction())
	case name == "round_places" && len(args) == 2:
		places, err := strconv.Atoi(args[1].Text)
		if args[1].Op != ir.Number || err != nil || places < 0 || places > 15 {
			return ir.Unsupported("round_places() needs a fixed number of places here.")
		}
		scale := ir.Int(int(math.Pow10(places)))
		return ir.New(ir.Divide, ir.Apply(expr.Int, formulas["round"].text, ir.New(ir.Multiply, args[0], scale)), scale)
	case name == "format":
		return ir.Unsupported("format() has no counterpart here.")
	case (name == "visited" || name == "visited_count" || name == "has_any_content") && len(args) == 1:
		return s.nodeQuery(name, args[0])
	}
	t.Op = ir.Ask
	return t
}

func (s *scope) nodeQuery(function string, arg *ir.Term) *ir.Term {
	name, fixed := arg.ConstantText()
	name = expr.Normalize(name)
	switch {
	case !fixed:
		return ir.Unsupported("%s() needs the name of a node in quotes here.", function)
	case function == "has_any_content":
		return s.hasContent(name)
	case function == "visited_count":
		return s.visitCount(name)
	}
	count := s.visitCount(name)
	if count.Op == ir.Subtract {
		return ir.New(ir.Greater, count.Args...)
	}
	return ir.New(ir.Greater, count, ir.Int(0))
}
