package twee

// This file holds the grammars of Harlowe and SugarCube, and maps their functions to Plotloom's.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/engine/expr"
)

var (
	// In Harlowe, “and” and “or” bind equally tightly.
	harloweGrammar = syntax.Grammar{Macros: true, Levels: []syntax.Level{
		{"and": ir.And, "or": ir.Or},
		{"is": ir.Equal, "is not": ir.Unequal},
		{"contains": ir.Has, "does not contain": ir.Lacks, "is in": ir.Within, "is not in": outside},
		{"<": ir.Less, "<=": ir.AtMost, ">": ir.Greater, ">=": ir.AtLeast,
			"is <": ir.Less, "is <=": ir.AtMost, "is >": ir.Greater, "is >=": ir.AtLeast},
		syntax.Sums, syntax.Products,
	}}
	sugarCubeGrammar = syntax.Grammar{Levels: []syntax.Level{
		{"or": ir.Or, "||": ir.Or},
		{"and": ir.And, "&&": ir.And},
		{"is": ir.Equal, "eq": ir.Equal, "==": ir.Equal, "===": ir.Equal,
			"isnot": ir.Unequal, "is not": ir.Unequal, "neq": ir.Unequal, "!=": ir.Unequal, "!==": ir.Unequal},
		syntax.Comparisons, syntax.Sums, syntax.Products,
	}}
)

const (
	outside ir.Op = "outside" // Harlowe's “is not in”
	// currentPassage is the name of the passage that the player is on, and visitsHere how often they have been.
	currentPassage ir.Op = "here"
	currentVisits  ir.Op = "visits here"
	// pastVisits are those to the passage in Text, without one that is under way.
	pastVisits ir.Op = "past visits"
)

func (s *story) grammar() *syntax.Grammar {
	if s.sugarCube {
		return &sugarCubeGrammar
	}
	return &harloweGrammar
}

// expression gives a term in Plotloom's language, or an unknown one.
func (s *scanner) expression(source string) *ir.Term {
	t, err := s.grammar().Parse(source)
	if err != nil {
		return ir.Unsupported("%v", err)
	}
	return s.resolve(t, nil)
}

// resolve turns a parsed term into one of Plotloom's.
// In Harlowe, “it” is the variable being set, or the last thing compared.
func (s *scanner) resolve(parsed, it *ir.Term) *ir.Term {
	return s.CountTerm(s.passage.at, parsed).Rewrite(func(t *ir.Term) *ir.Term {
		if t.Op.IsComparison() || t.Op == outside {
			it = t.Args[0]
		}
		switch t.Op {
		case ir.Word:
			if t.Text == "it" && it != nil && len(it.Args) == 0 {
				return it
			}
			if (t.Text == "visits" || t.Text == "visit") && !s.sugarCube {
				return ir.New(currentVisits)
			}
		case ir.And, ir.Or:
			return s.expandShorthand(t)
		case ir.Has:
			return has(t.Args[0], t.Args[1])
		case ir.Within:
			return has(t.Args[1], t.Args[0])
		case ir.Lacks:
			return ir.New(ir.Not, has(t.Args[0], t.Args[1]))
		case outside:
			return ir.New(ir.Not, has(t.Args[1], t.Args[0]))
		case ir.Member:
			return member(t)
		case ir.Method:
			return method(t)
		case ir.Call:
			return s.call(t)
		}
		return t
	})
}

// expandShorthand spells out Harlowe's “$a is 1 or 2”.
func (s *story) expandShorthand(t *ir.Term) *ir.Term {
	last := t.Args[0]
	for last.Op == ir.And || last.Op == ir.Or {
		last = last.Args[1]
	}
	if short := t.Args[1]; !s.sugarCube && last.Op.IsComparison() && len(last.Args[0].Args) == 0 &&
		(short.Op == ir.Number || short.Op == ir.Text) {
		t.Args[1] = ir.New(last.Op, last.Args[0], short)
	}
	return t
}

func has(list, item *ir.Term) *ir.Term {
	if list.Op == ir.Call && list.Text == "history" && item.Op == ir.Text {
		return ir.New(ir.Greater, ir.Leaf(pastVisits, passageName(item.Text)), ir.Int(0))
	}
	return ir.New(ir.Has, list, item)
}

func member(t *ir.Term) *ir.Term {
	if len(t.Args) == 0 {
		return t
	}
	switch of := t.Args[0]; {
	case t.Text == "length" && of.Op == ir.Var:
		return &ir.Term{
			Op: ir.Count, Args: t.Args, Caveat: "A list holds no item twice here, so its length may differ.",
		}
	case of.Op == ir.Var && t.Text != "last" && t.Text != "random":
		return ir.Leaf(ir.Var, of.Text+"."+t.Text)
	case of.Op == ir.Call && of.Text == "passage" && len(of.Args) == 0 && t.Text == "name":
		return ir.New(currentPassage)
	case of.Op == ir.Word || of.Op == ir.Member:
		t.Text = of.Text + "." + t.Text
	}
	return t
}

func method(t *ir.Term) *ir.Term {
	switch {
	case len(t.Args) == 0:
	case t.Args[0].Op == ir.Word && t.Args[0].Text == "Math":
		return mathCall(&ir.Term{Op: ir.Call, Text: t.Text, Args: t.Args[1:]})
	case len(t.Args) == 2 && (t.Text == "includes" || t.Text == "contains"):
		return has(t.Args[0], t.Args[1])
	}
	return t
}

func mathCall(t *ir.Term) *ir.Term {
	switch name, args := t.Text, t.Args; {
	case (name == "min" || name == "max") && len(args) > 0:
		return ir.Fold(args, func(a, b *ir.Term) *ir.Term { return ir.Apply(expr.Invalid, name+"($1, $2)", a, b) })
	case name == "clamp" && len(args) == 3:
		return ir.Apply(expr.Invalid, "min(max($1, $2), $3)", args...)
	case name == "random" && len(args) == 0:
		return ir.RandomFraction()
	case len(args) != 1:
	case name == "abs":
		return ir.Apply(expr.Invalid, "abs($1)", args...)
	case name == "floor" || name == "ceil":
		return ir.Apply(expr.Int, name+"($1)", args...)
	case name == "round": // JavaScript rounds a half up
		return ir.Apply(expr.Int, "floor($1 + 0.5)", args...)
	case name == "trunc":
		return ir.Apply(expr.Int, ir.Truncated, args...)
	}
	return t
}

func (s *story) call(t *ir.Term) *ir.Term {
	name, args := t.Text, t.Args
	is := func(names ...string) bool { return slices.Contains(names, name) }
	switch {
	case is("random") && len(args) == 1:
		return ir.New(ir.Random, ir.Int(0), args[0])
	case is("random") && len(args) == 2:
		return ir.New(ir.Random, args...)
	case is("either") && len(args) > 0 && t.Find(ir.Items) == nil && (len(args) > 1 || args[0].Op != ir.Var):
		return oneOf(ir.New(ir.Random, ir.Int(1), ir.Int(len(args))), 1, args)
	case is("str", "string", "text", "String", "print"):
		return ir.New(ir.Join, args...)
	case is("num", "number", "Number") && len(args) == 1:
		return &ir.Term{Op: ir.Convert, Type: expr.Float, Args: args}
	case is("visited", "hasVisited") && len(args) == 1 && args[0].Op == ir.Text:
		count := ir.Leaf(ir.Visits, passageName(args[0].Text))
		if s.sugarCube && name == "visited" {
			return count
		}
		return ir.New(ir.Greater, count, ir.Int(0))
	case s.sugarCube && is("visited") && len(args) == 0:
		return ir.New(currentVisits)
	case s.sugarCube && is("passage") && len(args) == 0:
		return ir.New(currentPassage)
	case s.sugarCube:
		return ir.Unsupported("The function %s() has no counterpart here.", ir.Excerpt(name))
	case is("a", "array", "ds", "dataset"):
		return ir.New(ir.Items, args...)
	case is("dm", "datamap"):
		return ir.New(ir.Fields, args...)
	case is("cond") && len(args)%2 == 1:
		chosen := args[len(args)-1]
		for i := len(args) - 3; i >= 0; i -= 2 {
			chosen = ir.New(ir.Select, args[i], args[i+1], chosen)
		}
		return chosen
	}
	return mathCall(t)
}

// oneOf picks the value whose number was rolled.
func oneOf(roll *ir.Term, first int, values []*ir.Term) *ir.Term {
	half := len(values) / 2
	if half == 0 {
		return values[0]
	}
	rule := ir.New(ir.AtMost, roll, ir.Int(first+half-1))
	return ir.New(ir.Select, rule, oneOf(roll, first, values[:half]), oneOf(roll, first+half, values[half:]))
}
