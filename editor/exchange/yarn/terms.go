package yarn

import (
	"cmp"
	"math"
	"strconv"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/editor/exchange/logic"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// In Yarn, “and” and “or” bind equally tightly.
var grammar = logic.Grammar{Levels: []logic.Level{
	{"and": logic.And, "&&": logic.And, "or": logic.Or, "||": logic.Or, "xor": logic.Xor, "^": logic.Xor},
	{"==": logic.Equal, "is": logic.Equal, "eq": logic.Equal, "!=": logic.Unequal, "neq": logic.Unequal},
	{"<": logic.Less, "lt": logic.Less, "<=": logic.AtMost, "lte": logic.AtMost, ">": logic.Greater, "gt": logic.Greater, ">=": logic.AtLeast, "gte": logic.AtLeast},
	{"+": logic.Add, "-": logic.Subtract},
	{"*": logic.Multiply, "/": logic.Divide, "%": logic.Remainder},
}}

// formula is a built-in function that is one of the format's, or a few of them.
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
	"int":     {1, expr.Int, logic.Truncated},
	"inc":     {1, expr.Invalid, "(floor($1) + 1)"},
	"dec":     {1, expr.Invalid, "(ceil($1) - 1)"},
	"decimal": {1, expr.Invalid, "($1 - " + logic.Truncated + ")"},
	// Yarn rounds a half to the even neighbour.
	"round": {1, expr.Int, "select($1 - floor($1) == 0.5, 2 * round($1 / 2), round($1))"},
}

var conversions = map[string]expr.Type{"string": expr.String, "format_invariant": expr.String, "number": expr.Float, "bool": expr.Bool}

func isPure(function string) bool {
	return formulas[function].args > 0 || conversions[function] != expr.Invalid || function == "round_places"
}

// scope turns parsed terms into those of the format, as they read at one place.
type scope struct {
	*reader
	node  *node // nil outside any
	at    draft.Place
	done  map[*logic.Term]*logic.Term // a term that markup repeats stays one term
	depth int
}

func (r *reader) newScope(n *node, at draft.Place) *scope {
	return &scope{reader: r, node: n, at: at, done: map[*logic.Term]*logic.Term{}}
}

// resolve gives a node's statements their meaning, now that all files are read.
func (r *reader) resolve(n *node) {
	logic.Walk(n.Body, func(s *logic.Statement) {
		here := r.newScope(n, s.At)
		if s.Verb == content.VerbVary || r.Exhausted() {
			return
		}
		r.complexity[s] = condition{s.When, s.Once}.complexity()
		d := r.byKey[s.Name]
		switch {
		case s.Verb == content.VerbSet && d != nil && d.smart:
			r.Refuse(s.At, content.BadExpression, "“%s” is a smart variable, and cannot be set.", s.Name)
		case s.Verb == content.VerbSet && d != nil:
			s.Term = here.expected(s.Term, d.enum)
		case s.Verb == content.VerbSay || s.Verb == content.VerbOption:
			s.Term = here.term(logic.New(logic.Join, s.Term))
		default:
			s.Term = here.term(s.Term)
		}
		s.When = here.term(s.When)
	})
	n.Body = r.rebuild(n, n.Body)
}

func (s *scope) term(t *logic.Term) *logic.Term { return s.expected(t, nil) }

func (s *scope) expected(t *logic.Term, e *enum) *logic.Term {
	if t != nil && s.done[t] == nil {
		s.done[t] = s.translate(t, e)
	}
	return s.done[t]
}

func (s *scope) translate(t *logic.Term, expected *enum) *logic.Term {
	switch t.Op {
	case logic.Variable:
		return s.variable(t)
	case logic.Member:
		if e := s.enumOf(t, expected); e != nil {
			return e.value(t.Text)
		}
		return logic.Unknowable("No enum in these files has a case “%s”.", draft.Short(t.Text))
	case logic.Word:
		return logic.Unknowable("“%s” is not a value. A variable starts with $, and a text stands in quotes.", draft.Short(t.Text))
	case logic.Equal, logic.Unequal:
		expected = cmp.Or(s.enumOf(t.Args[0], s.enumOf(t.Args[1], nil)), expected)
	}
	made := &logic.Term{Op: t.Op, Text: t.Text}
	for _, arg := range t.Args {
		if s.Exhausted() {
			return logic.New(logic.Unknown)
		}
		value := s.expected(arg, expected)
		// Outside the script, a case that was given a number is that number.
		if e := s.enumOf(arg, nil); e != nil && (t.Op == logic.Join || t.Op == logic.Items || t.Op == logic.Call) &&
			(e.raw[e.names[0]].Op == logic.Number || t.Op == logic.Call && t.Text == "number") {
			value = s.Counted(s.at, e.number(value))
		}
		made.Args = append(made.Args, value)
	}
	switch t.Op {
	case logic.Call:
		return s.call(made)
	case logic.Remainder:
		return logic.New(logic.Remainder, nearestWhole(made.Args[0]), nearestWhole(made.Args[1]))
	}
	return made
}

func nearestWhole(t *logic.Term) *logic.Term { return logic.Apply(expr.Int, "round($1)", t) }

// variable writes out a smart variable that is no key, or whose key would count this node's visit too soon.
func (s *scope) variable(t *logic.Term) *logic.Term {
	d := s.byKey[t.Text]
	if d == nil || !d.smart {
		return t
	}
	usable := d.Computed && s.Spend(s.at, len(d.visited)/linksInAPart)
	for name := range d.visited {
		usable = usable && !s.mayBeUnderWay(name)
	}
	if usable {
		return t
	}
	return s.writtenOut(d.Value)
}

// writtenOut translates a term from elsewhere as if it stood here.
func (s *scope) writtenOut(t *logic.Term) *logic.Term {
	if t = s.Counted(s.at, t); s.depth > draft.MaxNesting {
		return logic.Unknowable("Written out in full, this would be too long.")
	}
	inner := s.newScope(s.node, s.at)
	inner.depth = s.depth + 1
	return inner.term(t)
}

func (s *scope) call(t *logic.Term) *logic.Term {
	name, args := t.Text, t.Args
	switch f := formulas[name]; {
	case f.args > 0 && f.args == len(args):
		return logic.Apply(f.gives, f.text, args...)
	case conversions[name] != expr.Invalid && len(args) == 1:
		if name == "number" && args[0].Op == logic.Text && plainNumber.MatchString(args[0].Text) {
			return logic.Leaf(logic.Number, args[0].Text)
		}
		return &logic.Term{Op: logic.Convert, Type: conversions[name], Args: args}
	case name == "dice" && len(args) == 1:
		return logic.New(logic.Dice, logic.Whole(1), args[0])
	case name == "random_range" && len(args) == 2:
		return logic.New(logic.Dice, args...)
	case name == "random" && len(args) == 0:
		return logic.Fraction()
	case name == "random_range_float" && len(args) == 2:
		return logic.Apply(expr.Float, "($1 + $3 * ($2 - $1))", args[0], args[1], logic.Fraction())
	case name == "round_places" && len(args) == 2:
		places, err := strconv.Atoi(args[1].Text)
		if args[1].Op != logic.Number || err != nil || places < 0 || places > 15 {
			return logic.Unknowable("round_places() needs a fixed number of places here.")
		}
		scale := logic.Whole(int(math.Pow10(places)))
		return logic.New(logic.Divide, logic.Apply(expr.Int, formulas["round"].text, logic.New(logic.Multiply, args[0], scale)), scale)
	case name == "format":
		return logic.Unknowable("format() has no counterpart here.")
	case (name == "visited" || name == "visited_count" || name == "has_any_content") && len(args) == 1:
		return s.aboutNode(name, args[0])
	}
	t.Op = logic.Ask
	return t
}

func (s *scope) aboutNode(function string, arg *logic.Term) *logic.Term {
	name, fixed := arg.Words()
	switch name = expr.Normalize(name); {
	case !fixed:
		return logic.Unknowable("%s() needs the name of a node in quotes here.", function)
	case function == "has_any_content":
		return s.hasContent(name)
	case function == "visited_count":
		return s.visitCount(name)
	}
	count := s.visitCount(name)
	if count.Op == logic.Subtract {
		return logic.New(logic.Greater, count.Args...)
	}
	return logic.New(logic.Greater, count, logic.Whole(0))
}
