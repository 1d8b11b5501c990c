package ir

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/engine/expr"
)

// Op says what a Term is. An operator has the spelling that Plotloom gives it.
type Op string

// The terms that hold their value or their name in Text.
const (
	Number  Op = "number"
	Text    Op = "text"
	Boolean Op = "truth"
	Var     Op = "variable" // with its sigil
	Unknown Op = "unknown"  // Text is why it cannot be carried over
	Lowered Op = "lowered"  // Text is in Plotloom's own language, ready to be written
)

// The terms that only the parser makes. A reader turns them into others.
const (
	Word   Op = "word"
	Call   Op = "call"
	Member Op = "member" // of its argument, if it has one
	Method Op = "method" // of its first argument
	Fields Op = "fields" // names and values by turns
	Assign Op = "assign" // Text is the operator, as in "+" for +=
	Into   Op = "into"   // an Assign with its sides swapped
	Within Op = "within" // a Has with its sides swapped
	Lacks  Op = "lacks"
)

// The terms that work on their arguments.
const (
	Or        Op = "or"
	Xor       Op = "xor"
	And       Op = "and"
	Not       Op = "not"
	Equal     Op = "=="
	Unequal   Op = "!="
	Less      Op = "<"
	AtMost    Op = "<="
	Greater   Op = ">"
	AtLeast   Op = ">="
	Has       Op = "has"
	Add       Op = "+"
	Subtract  Op = "-"
	Multiply  Op = "*"
	Divide    Op = "/"
	Remainder Op = "%"
	Negate    Op = "negate"
	Select    Op = "select"
	Items     Op = "items"   // a list
	Join      Op = "join"    // its arguments, one after another, as text
	Convert   Op = "convert" // its argument as a Type
	Random    Op = "dice"    // a whole number between its two arguments
	Ask       Op = "ask"     // Text is a function of the game's
	Count     Op = "count"
	Visits    Op = "visits"  // Text is the sequence
	Formula   Op = "formula" // Text is a call in Plotloom's language, in which $1 and $2 are numbers
)

// IsComparison reports whether the operator makes a rule of two values.
func (op Op) IsComparison() bool {
	return slices.Contains([]Op{Equal, Unequal, Less, AtMost, Greater, AtLeast, Has, Within, Lacks}, op)
}

// Term is an expression, or a part of one. A roll or a question that stands twice
// in a step as the same *Term happens once.
type Term struct {
	Op   Op
	Text string
	Args []*Term
	// Type is what a Convert gives, or a Formula if that is not the type of its arguments.
	Type expr.Type
	// Caveat is meaning that is lost, though the term is still the nearest thing to write.
	Caveat string
}

// New makes a term of its arguments.
func New(op Op, args ...*Term) *Term { return &Term{Op: op, Args: args} }

// Leaf makes a term of a name or a literal.
func Leaf(op Op, text string) *Term { return &Term{Op: op, Text: text} }

// Code makes a term of text in Plotloom's own language. It gives nil for "".
func Code(text string) *Term {
	if text == "" {
		return nil
	}
	return Leaf(Lowered, text)
}

// Code gives the text of a term that has been lowered, or "" for nil.
func (t *Term) Code() string {
	if t == nil {
		return ""
	}
	return t.Text
}

// Int makes a whole number.
func Int(n int) *Term { return Leaf(Number, strconv.Itoa(n)) }

// Bool makes true or false.
func Bool(b bool) *Term { return Leaf(Boolean, strconv.FormatBool(b)) }

// Unsupported makes a term that cannot be carried over.
func Unsupported(format string, args ...any) *Term {
	return Leaf(Unknown, fmt.Sprintf(format, args...))
}

// Apply makes a Formula.
func Apply(gives expr.Type, formula string, args ...*Term) *Term {
	return &Term{Op: Formula, Text: formula, Type: gives, Args: args}
}

// Truncated is the Formula that drops a number's fraction.
const Truncated = "select($1 < 0, ceil($1), floor($1))"

// RandomFraction makes a roll from 0 up to 1, in millionths.
func RandomFraction() *Term { return New(Divide, New(Random, Int(0), Int(999_999)), Int(1_000_000)) }

// Fold joins terms two by two, in a tree that is as shallow as can be.
func Fold(terms []*Term, join func(a, b *Term) *Term) *Term {
	if len(terms) == 1 {
		return terms[0]
	}
	half := (len(terms) + 1) / 2
	return join(Fold(terms[:half], join), Fold(terms[half:], join))
}

// All joins the rules that are not nil with “and”. With none, it gives nil.
func All(rules ...*Term) *Term {
	rules = slices.DeleteFunc(slices.Clone(rules), func(t *Term) bool { return t == nil })
	if len(rules) == 0 {
		return nil
	}
	return Fold(rules, func(a, b *Term) *Term { return New(And, a, b) })
}

// Any joins one or more rules with “or”.
func Any(rules ...*Term) *Term { return Fold(rules, func(a, b *Term) *Term { return New(Or, a, b) }) }

var inverses = map[Op]Op{
	Equal: Unequal, Unequal: Equal, Less: AtLeast, AtLeast: Less, Greater: AtMost, AtMost: Greater,
}

// Inverse gives the comparison that holds when this one does not, or "".
func (op Op) Inverse() Op { return inverses[op] }

// Invert gives the rule that holds when this one does not.
func Invert(rule *Term) *Term {
	if op, known := inverses[rule.Op]; known && rule.Caveat == "" {
		return New(op, rule.Args...)
	}
	return New(Not, rule)
}

// Rewrite gives a copy in which change has replaced each part, from the leaves up.
func (t *Term) Rewrite(change func(*Term) *Term) *Term {
	changed := *t
	changed.Args = make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		changed.Args[i] = arg.Rewrite(change)
	}
	return change(&changed)
}

// Walk visits the term, unless it is nil, and all its parts.
func (t *Term) Walk(visit func(*Term)) {
	if t != nil {
		visit(t)
		for _, arg := range t.Args {
			arg.Walk(visit)
		}
	}
}

// Find gives the first part that has one of the ops, or nil.
func (t *Term) Find(ops ...Op) (found *Term) {
	t.Walk(func(part *Term) {
		if found == nil && slices.Contains(ops, part.Op) {
			found = part
		}
	})
	return found
}

// Equals reports whether two terms are written alike.
func (t *Term) Equals(other *Term) bool {
	return t.Op == other.Op && t.Text == other.Text && slices.EqualFunc(t.Args, other.Args, (*Term).Equals)
}

// Constant gives the value of a literal, or of a list of texts.
func (t *Term) Constant() (value expr.Value, ok bool) {
	switch t.Op {
	case Number:
		value, err := expr.ParseValue(expr.Int, t.Text)
		if err != nil {
			value, err = expr.ParseValue(expr.Float, t.Text)
		}
		return value, err == nil
	case Text:
		return expr.StringValue(t.Text), true
	case Boolean:
		return expr.BoolValue(t.Text == "true"), true
	case Items:
		items := make([]string, len(t.Args))
		for i, item := range t.Args {
			items[i] = item.Text
			if item.Op != Text {
				return value, false
			}
		}
		return expr.ListValue(items...), true
	}
	return value, false
}

// ConstantText gives the text of a term that is made of literals alone.
func (t *Term) ConstantText() (text string, ok bool) {
	if t.Op == Join || t.Op == Add && t.Find(Number, Boolean) == nil {
		var all []byte
		for _, arg := range t.Args {
			text, ok = arg.ConstantText()
			if !ok {
				return "", false
			}
			all = append(all, text...)
		}
		return string(all), true
	}
	value, ok := t.Constant()
	if !ok || t.Op == Items {
		return "", false
	}
	return value.String(), true
}
