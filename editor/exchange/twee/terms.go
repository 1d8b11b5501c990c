package twee

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/editor/exchange/logic"
	"github.com/plotloom/plotloom/engine/expr"
)

var (
	sums     = logic.Level{"+": logic.Add, "-": logic.Subtract}
	products = logic.Level{"*": logic.Multiply, "/": logic.Divide, "%": logic.Remainder}

	// In Harlowe, “and” and “or” bind equally tightly.
	harloweGrammar = logic.Grammar{Macros: true, Levels: []logic.Level{
		{"and": logic.And, "or": logic.Or},
		{"is": logic.Equal, "is not": logic.Unequal},
		{"contains": logic.Has, "does not contain": logic.Lacks, "is in": logic.Within, "is not in": outside},
		{"<": logic.Less, "<=": logic.AtMost, ">": logic.Greater, ">=": logic.AtLeast,
			"is <": logic.Less, "is <=": logic.AtMost, "is >": logic.Greater, "is >=": logic.AtLeast},
		sums, products,
	}}
	sugarCubeGrammar = logic.Grammar{Levels: []logic.Level{
		{"or": logic.Or, "||": logic.Or},
		{"and": logic.And, "&&": logic.And},
		{"is": logic.Equal, "eq": logic.Equal, "==": logic.Equal, "===": logic.Equal,
			"isnot": logic.Unequal, "is not": logic.Unequal, "neq": logic.Unequal, "!=": logic.Unequal, "!==": logic.Unequal},
		{"<": logic.Less, "lt": logic.Less, "<=": logic.AtMost, "lte": logic.AtMost, ">": logic.Greater, "gt": logic.Greater, ">=": logic.AtLeast, "gte": logic.AtLeast},
		sums, products,
	}}
)

const (
	outside logic.Op = "outside" // Harlowe's “is not in”
	// here is the name of the passage that the player is on, and visitsHere how often they have been.
	here       logic.Op = "here"
	visitsHere logic.Op = "visits here"
	// pastVisits are those to the passage in Text, without one that is under way.
	pastVisits logic.Op = "past visits"
)

func (s *story) grammar() *logic.Grammar {
	if s.sugarCube {
		return &sugarCubeGrammar
	}
	return &harloweGrammar
}

// expression gives a term of the format's, or an unknown one.
func (s *scanner) expression(source string) *logic.Term {
	t, err := s.grammar().Parse(source)
	if err != nil {
		return logic.Unknowable("%v", err)
	}
	return s.meaning(t, nil)
}

// assignment gives the two sides of a parsed change.
func (s *scanner) assignment(t *logic.Term) (variable, newValue *logic.Term) {
	switch {
	case t.Op == logic.Into:
		return s.assignment(logic.New(logic.Assign, t.Args[1], t.Args[0]))
	case t.Op == logic.Assign:
		variable = s.meaning(t.Args[0], nil)
		if newValue = s.meaning(t.Args[1], variable); t.Text != "" {
			newValue = logic.New(logic.Op(t.Text), variable, newValue)
		}
		return variable, newValue
	case t.Op == logic.Method && len(t.Args) > 1 && slices.Contains([]string{"push", "pushUnique", "unshift", "delete", "deleteAll"}, t.Text):
		change := logic.Add
		if strings.HasPrefix(t.Text, "delete") {
			change = logic.Subtract
		}
		variable = s.meaning(t.Args[0], nil)
		return variable, logic.New(change, variable, s.meaning(logic.New(logic.Items, t.Args[1:]...), nil))
	}
	return logic.New(logic.Unknown), nil
}

// meaning turns a parsed term into one of the format's. In Harlowe, “it” is the variable being set, or the last thing compared.
func (s *scanner) meaning(parsed, it *logic.Term) *logic.Term {
	return s.Counted(s.passage.at, parsed).Rewrite(func(t *logic.Term) *logic.Term {
		if t.Op.Compares() || t.Op == outside {
			it = t.Args[0]
		}
		switch t.Op {
		case logic.Word:
			if t.Text == "it" && it != nil && len(it.Args) == 0 {
				return it
			}
			if (t.Text == "visits" || t.Text == "visit") && !s.sugarCube {
				return logic.New(visitsHere)
			}
		case logic.And, logic.Or:
			return s.unabridged(t)
		case logic.Has:
			return has(t.Args[0], t.Args[1])
		case logic.Within:
			return has(t.Args[1], t.Args[0])
		case logic.Lacks:
			return logic.New(logic.Not, has(t.Args[0], t.Args[1]))
		case outside:
			return logic.New(logic.Not, has(t.Args[1], t.Args[0]))
		case logic.Member:
			return member(t)
		case logic.Method:
			return method(t)
		case logic.Call:
			return s.call(t)
		}
		return t
	})
}

// unabridged spells out Harlowe's “$a is 1 or 2”.
func (s *story) unabridged(t *logic.Term) *logic.Term {
	last := t.Args[0]
	for last.Op == logic.And || last.Op == logic.Or {
		last = last.Args[1]
	}
	if short := t.Args[1]; !s.sugarCube && last.Op.Compares() && len(last.Args[0].Args) == 0 && (short.Op == logic.Number || short.Op == logic.Text) {
		t.Args[1] = logic.New(last.Op, last.Args[0], short)
	}
	return t
}

func has(list, item *logic.Term) *logic.Term {
	if list.Op == logic.Call && list.Text == "history" && item.Op == logic.Text {
		return logic.New(logic.Greater, logic.Leaf(pastVisits, passageName(item.Text)), logic.Whole(0))
	}
	return logic.New(logic.Has, list, item)
}

func member(t *logic.Term) *logic.Term {
	if len(t.Args) == 0 {
		return t
	}
	switch of := t.Args[0]; {
	case t.Text == "length" && of.Op == logic.Variable:
		return &logic.Term{Op: logic.Count, Args: t.Args, Doubt: "A list holds no item twice here, so its length may differ."}
	case of.Op == logic.Variable && t.Text != "last" && t.Text != "random":
		return logic.Leaf(logic.Variable, of.Text+"."+t.Text)
	case of.Op == logic.Call && of.Text == "passage" && len(of.Args) == 0 && t.Text == "name":
		return logic.New(here)
	case of.Op == logic.Word || of.Op == logic.Member:
		t.Text = of.Text + "." + t.Text
	}
	return t
}

func method(t *logic.Term) *logic.Term {
	switch {
	case len(t.Args) == 0:
	case t.Args[0].Op == logic.Word && t.Args[0].Text == "Math":
		return mathematics(&logic.Term{Op: logic.Call, Text: t.Text, Args: t.Args[1:]})
	case len(t.Args) == 2 && (t.Text == "includes" || t.Text == "contains"):
		return has(t.Args[0], t.Args[1])
	}
	return t
}

func mathematics(t *logic.Term) *logic.Term {
	switch name, args := t.Text, t.Args; {
	case (name == "min" || name == "max") && len(args) > 0:
		return logic.Fold(args, func(a, b *logic.Term) *logic.Term { return logic.Apply(expr.Invalid, name+"($1, $2)", a, b) })
	case name == "clamp" && len(args) == 3:
		return logic.Apply(expr.Invalid, "min(max($1, $2), $3)", args...)
	case name == "random" && len(args) == 0:
		return logic.Fraction()
	case len(args) != 1:
	case name == "abs":
		return logic.Apply(expr.Invalid, "abs($1)", args...)
	case name == "floor" || name == "ceil":
		return logic.Apply(expr.Int, name+"($1)", args...)
	case name == "round": // JavaScript rounds a half up
		return logic.Apply(expr.Int, "floor($1 + 0.5)", args...)
	case name == "trunc":
		return logic.Apply(expr.Int, logic.Truncated, args...)
	}
	return t
}

func (s *story) call(t *logic.Term) *logic.Term {
	name, args := t.Text, t.Args
	is := func(names ...string) bool { return slices.Contains(names, name) }
	switch {
	case is("random") && len(args) == 1:
		return logic.New(logic.Dice, logic.Whole(0), args[0])
	case is("random") && len(args) == 2:
		return logic.New(logic.Dice, args...)
	case is("either") && len(args) > 0 && t.Find(logic.Items) == nil && (len(args) > 1 || args[0].Op != logic.Variable):
		return oneOf(logic.New(logic.Dice, logic.Whole(1), logic.Whole(len(args))), 1, args)
	case is("str", "string", "text", "String", "print"):
		return logic.New(logic.Join, args...)
	case is("num", "number", "Number") && len(args) == 1:
		return &logic.Term{Op: logic.Convert, Type: expr.Float, Args: args}
	case is("visited", "hasVisited") && len(args) == 1 && args[0].Op == logic.Text:
		count := logic.Leaf(logic.Visits, passageName(args[0].Text))
		if s.sugarCube && name == "visited" {
			return count
		}
		return logic.New(logic.Greater, count, logic.Whole(0))
	case s.sugarCube && is("visited") && len(args) == 0:
		return logic.New(visitsHere)
	case s.sugarCube && is("passage") && len(args) == 0:
		return logic.New(here)
	case s.sugarCube:
		return logic.Unknowable("The function %s() has no counterpart here.", draft.Short(name))
	case is("a", "array", "ds", "dataset"):
		return logic.New(logic.Items, args...)
	case is("dm", "datamap"):
		return logic.New(logic.Fields, args...)
	case is("cond") && len(args)%2 == 1:
		chosen := args[len(args)-1]
		for i := len(args) - 3; i >= 0; i -= 2 {
			chosen = logic.New(logic.Select, args[i], args[i+1], chosen)
		}
		return chosen
	}
	return mathematics(t)
}

// oneOf picks the value whose number was rolled.
func oneOf(roll *logic.Term, first int, values []*logic.Term) *logic.Term {
	half := len(values) / 2
	if half == 0 {
		return values[0]
	}
	rule := logic.New(logic.AtMost, roll, logic.Whole(first+half-1))
	return logic.New(logic.Select, rule, oneOf(roll, first, values[:half]), oneOf(roll, first+half, values[half:]))
}
