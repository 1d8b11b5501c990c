package ink

// This file has ink's operators and its functions of numbers, as inkjs works them out.

import (
	"math"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/engine/expr"
)

// operate applies a binary operator to each pair of kinds that its operands may have.
func (e *emitter) operate(op parser.Op, a, b value) (result value) {
	// Only whole numbers are sure to have each operand written once.
	if len(a) != 1 || len(b) != 1 || max(a[0].kind, b[0].kind) > integer {
		a, b = e.once(a), e.once(b)
	}
	for _, x := range a {
		for _, y := range b {
			if t := e.binary(string(op), x.term, y.term); t.code != "" {
				result = append(result, valueCase{and(x.rule, y.rule), t})
			}
		}
	}
	if len(result) == 0 && len(a) > 0 && len(b) > 0 {
		e.lose(e.at, "ink cannot apply “"+string(op)+"” to "+a[0].kind.article()+" and "+b[0].kind.article()+
			", and would stop with an error.")
	}
	return result.merged()
}

// binary gives a term with no code where ink has no such operator.
func (e *emitter) binary(op string, a, b term) term {
	isEquality := op == "==" || op == "!="
	switch {
	case a.kind == b.kind && a.kind != nothing && isEquality:
		return compare(a, op, b)
	case a.kind == items:
		return listOperator(op, a, b)
	case a.kind.isNumber() && b.kind.isNumber():
		return e.arithmetic(op, a.asNumber(), b.asNumber())
	case max(a.kind, b.kind) != text || min(a.kind, b.kind) == nothing || b.kind == items:
		return term{}
	}
	a, b = a.asText(), b.asText()
	switch {
	case isEquality:
		return compare(a, op, b)
	case op == "+":
		return concatenated([]term{a, b})
	case op == "?":
		return compare(a, "has", b)
	case op == "!?":
		return not(compare(a, "has", b))
	}
	return term{}
}

func fraction(x float64) term {
	code := strconv.FormatFloat(x, 'f', -1, 64)
	if !strings.Contains(code, ".") {
		code += ".0"
	}
	t := literal(decimal, code, expr.FloatValue(x))
	t.mayBeWholeFloat, t.isInexact = isWhole(x), !isWhole(x*1024)
	return t
}

func isWhole(x float64) bool { return x == math.Trunc(x) }

func (e *emitter) arithmetic(op string, a, b term) term {
	if _, isComparison := opposites[op]; isComparison {
		return compare(a, op, b)
	}
	level, isArithmetic := map[string]int{
		"+": levelSum, "-": levelSum, "*": levelProduct, "/": levelProduct, "%": levelProduct,
	}[op]
	switch {
	case !isArithmetic:
		return term{}
	case max(a.kind, b.kind) == integer && op == "/":
		return apply(integer, "floor", infix(decimal, a, op, level, b))
	case max(a.kind, b.kind) == integer:
		return infix(integer, a, op, level, b)
	case a.isLiteral() && b.isLiteral():
		if x := calculate(op, a.literal.Float(), b.literal.Float()); math.Abs(x) < 1e15 {
			return result(x)
		}
	}
	t := infix(decimal, a, op, level, b)
	isExact := !a.isInexact && !b.isInexact
	switch op {
	case "%":
		times := apply(integer, "trunc", infix(decimal, a, "/", level, b))
		t = infix(decimal, a, "-", levelSum, infix(decimal, b, "*", level, times))
	case "/":
		isExact = isExact && b.isLiteral() && isWhole(1024/b.literal.Float())
		t = e.quotient(t, a, b)
	}
	if !isExact {
		e.loseDigits()
	}
	t.mayBeInt = true
	return t
}

func (e *emitter) loseDigits() {
	e.lose(e.at, "Plotloom prints, compares and rounds decimals at 15 digits, and ink at up to 17. "+
		"So 0.1 + 0.2 is 0.3 here, and not in ink. The sum itself is imported.")
}

// quotient rounds down when both operands turn out to be ints.
func (e *emitter) quotient(exact, a, b term) term {
	areInts := yes
	for _, t := range []term{a, b} {
		switch {
		case t.kind == integer:
		case !t.mayBeInt:
			return exact
		case t.mayBeWholeFloat:
			e.lose(e.at, "Whether ink rounds this division down depends on how its numbers came about. "+
				"Here it does not.")
			return exact
		default:
			areInts = and(areInts, compare(t, "==", floored(t)))
		}
	}
	return selected(not(areInts), exact, floored(exact))
}

func calculate(op string, a, b float64) float64 {
	return map[string]float64{"+": a + b, "-": a - b, "*": a * b, "/": a / b, "%": math.Mod(a, b)}[op]
}

// result gives a number that inkjs has worked out, which is an int if it is whole.
func result(x float64) term {
	if isWhole(x) {
		return whole(int(x))
	}
	return fraction(x)
}

func floored(t term) term {
	if t.kind == decimal {
		return apply(integer, "floor", t)
	}
	return t.asNumber()
}

func negated(t term) term {
	t = t.asNumber()
	switch {
	case t.code == "":
		return t
	case t.isLiteral() && t.kind == integer:
		return whole(-int(t.literal.Float()))
	case t.isLiteral():
		return fraction(-t.literal.Float())
	}
	negative := combined(t.kind, "-"+t.above(levelSign), levelSign, t)
	negative.traits = t.traits
	return negative
}

func (e *emitter) numberFunction(name string, args []value) value {
	if name == "RANDOM" {
		low, high := e.require(args[0], integer, "a number"), e.require(args[1], integer, "a number")
		roll := apply(integer, "random", low, high)
		roll.rolls = true
		return just(roll)
	}
	return e.convert(args[0], "a number", func(a term) term {
		a = a.asNumber()
		if a.code == "" || len(args) == 1 {
			return rounded(name, a)
		}
		second := e.convert(args[1], "a number", term.asNumber)
		if len(second) == 0 {
			return term{}
		}
		b := second[0].term
		if len(second) > 1 {
			b = selected(second[0].rule, b, second[1].term)
			b.kind = decimal
		}
		return e.ofTwoNumbers(name, a, b)
	})
}

func rounded(name string, t term) term {
	switch {
	case t.code == "":
	case name == "FLOAT":
		t.kind, t.mayBeInt, t.mayBeWholeFloat = decimal, false, true
	case name == "INT":
		return floored(t)
	case t.kind == decimal:
		wasInt := t.mayBeInt
		t = apply(decimal, map[string]string{"FLOOR": "floor", "CEILING": "ceil"}[name], t)
		t.mayBeInt, t.mayBeWholeFloat = wasInt, true
	}
	return t
}

func (e *emitter) ofTwoNumbers(name string, a, b term) term {
	t := apply(max(a.kind, b.kind), strings.ToLower(name), a, b)
	t.mayBeInt, t.isInexact = t.kind == decimal, a.isInexact || b.isInexact
	switch {
	case name != "POW":
	case a.isLiteral() && b.isLiteral() && math.Abs(math.Pow(a.literal.Float(), b.literal.Float())) < 1e15:
		return result(math.Pow(a.literal.Float(), b.literal.Float()))
	case t.kind == integer && b.isLiteral() && b.literal.Float() >= 0:
		return apply(integer, "round", t)
	case t.kind == integer:
		t.kind, t.mayBeInt = decimal, true
	default:
		e.loseDigits()
	}
	return t
}
