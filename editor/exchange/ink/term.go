package ink

// This file builds expressions in Plotloom's language.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

// kind is a type of ink's. Where two meet in a sum or a comparison, the later one wins.
type kind uint8

const (
	nothing kind = iota // what a function gives that returns no value
	boolean
	integer
	decimal
	items
	text
	target
	kindCount
)

var kindNames = [kindCount]string{"nothing", "bool", "number", "decimal", "list", "text", "target"}

func (k kind) String() string { return kindNames[k] }

func (k kind) isNumber() bool { return k == boolean || k == integer || k == decimal }

// traits are what else is known of the values of one kind. They only ever grow.
type traits struct {
	mayBeBlank bool // text
	// inkjs takes a whole result for an int, but 2.0 for a float, and divides the two differently.
	mayBeInt, mayBeWholeFloat bool
	isInexact                 bool // a decimal that is not made of halves, quarters and so on
	lists                     []*list
	isMixed                   bool // may hold items of several lists at once
	targets                   []*label
}

// include reports whether the traits grew.
func (t *traits) include(other traits) (grew bool) {
	raise := func(flag *bool, to bool) {
		grew = grew || to && !*flag
		*flag = *flag || to
	}
	raise(&t.mayBeBlank, other.mayBeBlank)
	raise(&t.mayBeInt, other.mayBeInt)
	raise(&t.mayBeWholeFloat, other.mayBeWholeFloat)
	raise(&t.isInexact, other.isInexact)
	raise(&t.isMixed, other.isMixed)
	before := len(t.lists) + len(t.targets)
	t.lists, t.targets = union(t.lists, other.lists...), union(t.targets, other.targets...)
	return grew || len(t.lists)+len(t.targets) > before
}

func union[T comparable](set []T, more ...T) []T {
	for _, element := range more {
		if !slices.Contains(set, element) {
			set = append(slices.Clip(set), element)
		}
	}
	return set
}

// The levels of Plotloom's operators, from the loosest.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelComparison
	levelSum
	levelProduct
	levelSign
	levelAtom
)

// term is an expression of one kind.
type term struct {
	kind  kind
	code  string
	level int
	traits
	// literal is its value, if it is one. held has the items of a literal list.
	literal expr.Value
	held    []*item
	// reads says that it depends on the state, and rolls that it may stand only once, in a set or an if.
	reads, rolls bool
	// opposite is the code of a rule's negation, if there is a plainer one than with “not”.
	opposite string
	// onShown tells its variables that it is printed. origin gives LIST_ALL of a list for when that is empty.
	onShown func()
	origin  func() term
}

func (t term) isLiteral() bool { return t.literal.Type() != expr.Invalid }

// above gives its code as the operand of an operator of some level.
func (t term) above(level int) string {
	if t.level > level {
		return t.code
	}
	return "(" + t.code + ")"
}

func (t term) show() {
	if t.onShown != nil {
		t.onShown()
	}
}

func literal(k kind, code string, value expr.Value) term {
	t := term{kind: k, code: code, level: levelAtom, literal: value}
	if strings.HasPrefix(code, "-") {
		t.level = levelSign
	}
	return t
}

var (
	yes = literal(boolean, "true", expr.BoolValue(true))
	no  = literal(boolean, "false", expr.BoolValue(false))
)

func whole(n int) term { return literal(integer, strconv.Itoa(n), expr.IntValue(int64(n))) }

func quoted(s string) term {
	t := literal(text, ir.Quote(s), expr.StringValue(s))
	t.mayBeBlank = strings.TrimSpace(s) == ""
	return t
}

// zero is the value of a kind that stands where ink has none. A target has no such value.
func zero(k kind) term {
	return [kindCount]term{
		nothing: {}, boolean: no, integer: whole(0), decimal: fraction(0), items: listOf(), text: quoted(""),
	}[k]
}

func combined(k kind, code string, level int, parts ...term) term {
	t := term{kind: k, code: code, level: level}
	for _, part := range parts {
		t.reads, t.rolls = t.reads || part.reads, t.rolls || part.rolls
	}
	return t
}

func apply(k kind, function string, args ...term) term {
	codes := make([]string, len(args))
	for i, arg := range args {
		codes[i] = arg.code
	}
	return combined(k, function+"("+strings.Join(codes, ", ")+")", levelAtom, args...)
}

// query is a function that reads the state of the play.
func query(function string, args ...term) term {
	t := apply(integer, function, args...)
	t.reads = true
	return t
}

func infix(k kind, a term, op string, level int, b term) term {
	return combined(k, a.above(level-1)+" "+op+" "+b.above(level), level, a, b)
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

func compare(a term, op string, b term) term {
	left, right := a.above(levelComparison), b.above(levelComparison)
	t := combined(boolean, left+" "+op+" "+right, levelComparison, a, b)
	if opposite, known := opposites[op]; known {
		t.opposite = left + " " + opposite + " " + right
	}
	return t
}

func not(t term) term {
	switch {
	case t.code == yes.code:
		return no
	case t.code == no.code:
		return yes
	case t.opposite != "" && t.level == levelComparison:
		t.code, t.opposite = t.opposite, t.code
		return t
	}
	return combined(boolean, "not "+t.above(levelNot), levelNot, t)
}

func and(a, b term) term {
	switch {
	case a.code == yes.code || b.code == no.code:
		return b
	case b.code == yes.code || a.code == no.code:
		return a
	}
	return combined(boolean, a.above(levelOr)+" and "+b.above(levelOr), levelAnd, a, b)
}

func or(a, b term) term {
	switch {
	case a.code == no.code || b.code == yes.code:
		return b
	case b.code == no.code || a.code == yes.code:
		return a
	}
	return combined(boolean, a.code+" or "+b.code, levelOr, a, b)
}

// rule gives the code of a “when”, which is empty if it always holds.
func (t term) rule() string {
	if t.code == yes.code {
		return ""
	}
	return t.code
}

// selected is a if the test holds, and else b, which is of the same kind.
func selected(test, a, b term) term {
	switch test.code {
	case yes.code:
		return a
	case no.code:
		return b
	}
	t := apply(a.kind, "select", test, a, b)
	t.include(a.traits)
	t.include(b.traits)
	t.onShown = func() {
		a.show()
		b.show()
	}
	t.origin = func() term { return selected(test, a.originOrNone(), b.originOrNone()) }
	return t
}

// value is an expression of ink's, which may be of several kinds. The rule of exactly one case holds.
// It has no cases while nothing is known of it.
type value []valueCase

type valueCase struct {
	rule term
	term
}

func just(t term) value { return value{{yes, t}} }

// merged has one case for each kind.
func (v value) merged() (merged value) {
	for _, c := range slices.Backward(v) {
		i := slices.IndexFunc(merged, func(m valueCase) bool { return m.kind == c.kind })
		switch {
		case c.rule.code == no.code:
		case i < 0:
			merged = slices.Insert(merged, 0, c)
		default:
			merged[i] = valueCase{or(c.rule, merged[i].rule), selected(c.rule, c.term, merged[i].term)}
		}
	}
	if len(merged) == 1 {
		merged[0].rule = yes
	}
	return merged
}

// each converts the cases. One that becomes a term with no code is left out, since ink stops with an error there.
func (v value) each(convert func(term) term) (converted value) {
	for _, c := range v {
		if t := convert(c.term); t.code != "" {
			converted = append(converted, valueCase{c.rule, t})
		}
	}
	return converted.merged()
}

// as gives the one term of a value whose cases all convert to one kind, or that kind's zero if it has none.
func (v value) as(k kind, convert func(term) term) term {
	if converted := v.each(convert); len(converted) > 0 {
		return converted[0].term
	}
	return zero(k)
}

// only is a conversion for [value.each] that keeps one kind.
func only(k kind) func(term) term {
	return func(t term) term {
		if t.kind != k {
			return term{}
		}
		return t
	}
}

// under gives the cases that apply if a rule holds.
func (v value) under(rule term) value {
	cases := slices.Clone(v)
	for i := range cases {
		cases[i].rule = and(rule, cases[i].rule)
	}
	return cases
}

func either(test term, a, b value) value {
	return append(a.under(test), b.under(not(test))...).merged()
}

func (v value) truth() term { return v.as(boolean, term.truth) }

func (t term) truth() term {
	switch t.kind {
	case boolean:
		return t
	case integer, decimal:
		if t.isLiteral() {
			return truthOf(t.literal.Float() != 0)
		}
		return compare(t, "!=", whole(0))
	case items:
		return t.isFilled()
	case text:
		return compare(t, "!=", quoted(""))
	case nothing, target, kindCount:
	}
	return term{}
}

func truthOf(holds bool) term {
	if holds {
		return yes
	}
	return no
}

// asNumber turns a bool into 1 or 0.
func (t term) asNumber() term {
	switch {
	case t.kind == boolean:
		return selected(t, whole(1), whole(0))
	case t.kind.isNumber():
		return t
	}
	return term{}
}

// asText gives what a term prints.
func (t term) asText() term {
	t.show()
	switch {
	case t.kind == text:
		return t
	case t.kind == nothing:
		return quoted("")
	case t.kind == decimal && t.isLiteral():
		return quoted(strconv.FormatFloat(t.literal.Float(), 'f', -1, 64))
	case t.kind == target:
		return term{}
	}
	printed := apply(text, "text", t)
	printed.mayBeBlank = t.kind == items && len(t.held) == 0
	return printed
}
