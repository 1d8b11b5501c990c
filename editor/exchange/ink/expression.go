package ink

// This file works out expressions. A call inside one becomes a step before it.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/internal/content"
)

// evaluate gives a value that may roll dice, and so may stand only once, in a set or an if.
func (e *emitter) evaluate(x *parser.Expr) value {
	switch x.Op {
	case parser.Number:
		return just(e.number(x.Text))
	case parser.Bool:
		return just(truthOf(x.Text == "true"))
	case parser.String:
		return just(concatenated(e.pieces(x.Parts)))
	case parser.Name:
		return e.named(x.Text)
	case parser.Target:
		if v := e.findVariable(e.flow, x.Text); v != nil {
			return e.load(v)
		}
		return just(e.targetTerm(e.label(x.Text)))
	case parser.List:
		return e.listLiteral(x.Args)
	case parser.Call:
		return e.call(x, forValue)
	case parser.Negate:
		return e.convert(e.evaluate(x.Args[0]), "a number", negated)
	case parser.Not:
		if x.Args[0].Op == parser.Name && e.isLabel(x.Args[0].Text) {
			break
		}
		return e.convert(e.evaluate(x.Args[0]), "a condition", func(t term) term {
			if t.kind == items {
				return not(t.truth()).asNumber()
			}
			return not(t.truth())
		})
	case "&&", "||":
	default:
		operands := e.evaluateAll(x.Args, e.evaluate)
		return e.operate(x.Op, operands[0], operands[1])
	}
	return just(e.test(x))
}

// operand gives a value that may stand anywhere.
func (e *emitter) operand(x *parser.Expr) value { return e.once(e.evaluate(x)) }

func (e *emitter) operands(all []*parser.Expr) []value { return e.evaluateAll(all, e.operand) }

// evaluateAll keeps each value safe from the effects of those after it.
func (e *emitter) evaluateAll(all []*parser.Expr, evaluate func(*parser.Expr) value) (values []value) {
	for i, x := range all {
		v := evaluate(x)
		if slices.ContainsFunc(all[i+1:], e.hasEffects) {
			v = e.frozen(v, "value")
		}
		values = append(values, v)
	}
	return values
}

// test gives an expression as a rule.
func (e *emitter) test(x *parser.Expr) term {
	switch {
	case x.Op == parser.Not:
		return not(e.test(x.Args[0]))
	case x.Op == "&&":
		return e.both(e.test(x.Args[0]), x.Args[1], and)
	case x.Op == "||":
		return e.both(e.test(x.Args[0]), x.Args[1], or)
	case x.Op == parser.Name && e.isLabel(x.Text):
		return e.wasSeen(e.label(x.Text))
	case x.Op == parser.Call:
		return e.convert(e.once(e.call(x, forTest)), "a condition", term.truth).truth()
	}
	return e.convert(e.evaluate(x), "a condition", term.truth).truth()
}

// both joins a rule with a second one, whose calls ink makes whatever the first gives.
func (e *emitter) both(first term, second *parser.Expr, join func(a, b term) term) term {
	if e.hasEffects(second) {
		first = e.freeze(first, "holds", yes)
	}
	return join(first, e.test(second))
}

// convert is [value.each], and lists a loss if no case can be converted.
func (e *emitter) convert(v value, what string, convert func(term) term) value {
	converted := v.each(convert)
	if len(converted) == 0 && len(v) > 0 {
		e.lose(e.at, "ink needs "+what+" here, but gets "+v[0].kind.article()+", and would stop with an error.")
	}
	return converted
}

func (k kind) article() string {
	if k == nothing {
		return k.String()
	}
	return "a " + k.String()
}

// require gives a value's term of one kind. A number of another kind is made into an integer.
func (e *emitter) require(v value, k kind, what string) term {
	converted := e.convert(e.once(v), what, func(t term) term {
		if k == integer {
			return floored(t)
		}
		return only(k)(t)
	})
	if k == target && len(converted) == 0 {
		nowhere := e.targetTerm(e.flow.label)
		nowhere.targets = nil
		return nowhere
	}
	return converted.as(k, only(k))
}

func (e *emitter) number(digits string) term {
	if strings.Contains(digits, ".") {
		x, _ := strconv.ParseFloat(digits, 64)
		return fraction(x)
	}
	n, err := strconv.ParseInt(digits, 10, 53)
	if err != nil {
		e.refuse(e.at, content.BadValue, "The number %.40s is too large.", digits)
	}
	return whole(int(n))
}

func literalKind(x *parser.Expr) kind {
	switch {
	case x.Op == parser.Bool:
		return boolean
	case x.Op == parser.String:
		return text
	case x.Op == parser.Number && strings.Contains(x.Text, "."):
		return decimal
	case x.Op == parser.Number:
		return integer
	}
	return nothing
}

func (e *emitter) isLabel(name string) bool {
	return e.findVariable(e.flow, name) == nil && e.items[name] == nil
}

func (e *emitter) named(name string) value {
	if v := e.findVariable(e.flow, name); v != nil {
		return e.load(v)
	}
	if e.isLabel(name) {
		return just(e.readCount(e.label(name)))
	}
	return just(listOf(e.item(name)))
}

// constant gives the first value of a global.
func (e *emitter) constant(v *variable, depth int) value {
	if v.list != nil {
		start := listOf(slices.DeleteFunc(slices.Clone(v.list.items), func(it *item) bool { return !it.IsHeld })...)
		start.lists, start.origin = []*list{v.list}, func() term { return allOf(v.list) }
		return just(start)
	}
	x := v.declaration.Value
	if other := e.global[x.Text]; x.Op == parser.Name && other != nil && depth < len(e.globals) {
		return e.constant(other, depth+1)
	}
	start := e.evaluate(x)
	if len(start) != 1 || !start[0].isLiteral() {
		e.refuse(v.at, content.BadValue, "The first value of “%s” must be a plain one, such as a number or a text.",
			v.declaration.Name)
		return just(whole(0))
	}
	return start
}

// builtIn calls one of ink's own functions, or the name of a list.
func (e *emitter) builtIn(x *parser.Expr) value {
	if v := e.global[x.Text]; v != nil && v.list != nil && len(x.Args) < 2 {
		return just(e.itemOfList(v.list, x.Args))
	}
	takes, isKnown := arguments[x.Text]
	switch {
	case e.findVariable(e.flow, x.Text) != nil:
		e.lose(e.at, "A call through the variable “"+x.Text+"” is left out.")
		return nil
	case !isKnown:
		e.refuse(e.at, content.UnknownName, "There is no function “%s”.", x.Text)
		return nil
	case takes != len(x.Args):
		e.refuse(e.at, content.Syntax, "The number of arguments is %d, but %s takes %d.", len(x.Args), x.Text, takes)
		return nil
	}
	switch x.Text {
	case "CHOICE_COUNT":
		return just(e.countOfChoices())
	case "TURNS":
		return just(query("turns"))
	case "TURNS_SINCE":
		return just(e.countOf(x.Args[0], "turns_since", e.turnsSince))
	case "READ_COUNT":
		return just(e.countOf(x.Args[0], "visits", e.readCount))
	case "SEED_RANDOM":
		e.warn(e.at, "SEED_RANDOM is left out. A play has one seed, which its journal records.")
		return just(term{})
	}
	args := e.operands(x.Args)
	if strings.HasPrefix(x.Text, "LIST_") {
		return just(e.listFunction(x.Text, e.require(args[0], items, "a list"), args[1:]))
	}
	return e.numberFunction(x.Text, args)
}

// arguments has the number of arguments that each of ink's functions takes.
var arguments = map[string]int{
	"CHOICE_COUNT": 0, "TURNS": 0, "TURNS_SINCE": 1, "READ_COUNT": 1, "SEED_RANDOM": 1, "RANDOM": 2,
	"MIN": 2, "MAX": 2, "POW": 2, "FLOOR": 1, "CEILING": 1, "INT": 1, "FLOAT": 1,
	"LIST_COUNT": 1, "LIST_VALUE": 1, "LIST_MIN": 1, "LIST_MAX": 1, "LIST_ALL": 1, "LIST_INVERT": 1,
	"LIST_RANDOM": 1, "LIST_RANGE": 3,
}
