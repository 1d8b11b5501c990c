package interval

import (
	"math"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/decimal"
)

// Unary applies an operator or a function of one argument.
func Unary(op expr.Op, a Span) Span {
	whole := func(round func(float64) float64) Span {
		return Span{round(decimal.Round(a.Lo)), round(decimal.Round(a.Hi))}
	}
	switch op {
	case expr.OpNot:
		return Span{1 - a.Hi, 1 - a.Lo}
	case expr.OpNegate:
		return Span{-a.Hi, -a.Lo}
	case expr.OpAbs:
		return Span{max(0, a.Lo, -a.Hi), max(-a.Lo, a.Hi)}
	case expr.OpFloor:
		return whole(math.Floor)
	case expr.OpCeil:
		return whole(math.Ceil)
	case expr.OpTrunc:
		return whole(math.Trunc)
	case expr.OpRound:
		return whole(math.Round)
	}
	return a
}

// Binary applies an operator, a comparison or a function of two arguments.
func Binary(op expr.Op, a, b Span) Span {
	if a.IsFault() || b.IsFault() {
		return Fault
	}
	if op >= expr.OpEqual && op <= expr.OpGreaterOrEqual {
		return Compared(op, decimal.Compare(a.Lo, b.Hi), decimal.Compare(a.Hi, b.Lo))
	}
	if a.IsPoint() && b.IsPoint() {
		if value := calculate(op, a.Lo, b.Lo); !math.IsInf(value, 0) {
			return Point(value)
		}
		return Fault
	}
	switch op {
	case expr.OpAdd, expr.OpMin, expr.OpMax:
		return Bounded(calculate(op, a.Lo, b.Lo), calculate(op, a.Hi, b.Hi))
	case expr.OpSubtract:
		return Bounded(calculate(op, a.Lo, b.Hi), calculate(op, a.Hi, b.Lo))
	case expr.OpRemainder:
		most := max(-b.Lo, b.Hi)
		if b.IsPoint() && a.Lo >= 0 && math.Floor(a.Lo/most) == math.Floor(a.Hi/most) {
			return Span{math.Mod(a.Lo, most), math.Mod(a.Hi, most)}
		}
		return Span{max(-most, min(a.Lo, 0)), min(most, max(a.Hi, 0))}
	}
	if op == expr.OpDivide && b.Lo <= 0 && b.Hi >= 0 || op == expr.OpPow && a.Lo < 0 {
		return Anything
	}
	w, x := calculate(op, a.Lo, b.Lo), calculate(op, a.Lo, b.Hi)
	y, z := calculate(op, a.Hi, b.Lo), calculate(op, a.Hi, b.Hi)
	return Bounded(min(w, x, y, z), max(w, x, y, z))
}

// Bounded makes a span of two ends that may have come from infinities.
func Bounded(lo, hi float64) Span {
	if math.IsNaN(lo) || math.IsNaN(hi) {
		return Anything
	}
	return Span{lo, hi}
}

func calculate(op expr.Op, a, b float64) float64 {
	switch op {
	case expr.OpAdd:
		return Add(a, b)
	case expr.OpSubtract:
		return Add(a, -b)
	case expr.OpMultiply:
		return Multiply(a, b)
	case expr.OpDivide:
		return a / b
	case expr.OpRemainder:
		return math.Mod(a, b)
	case expr.OpPow:
		return math.Pow(a, decimal.Round(b))
	case expr.OpMin:
		return min(a, b)
	}
	return max(a, b)
}

// Multiply takes infinity for a very large number.
func Multiply(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

// Add rounds only where digits cancel. Otherwise a comparison does that, and an income of 1/3 keeps all its digits.
func Add(a, b float64) float64 {
	if sum := a + b; math.Abs(sum) >= max(math.Abs(a), math.Abs(b))/2 {
		return sum
	}
	return decimal.Add(a, b)
}

// Select is select(condition, a, b).
func Select(condition, a, b Span) Span {
	switch {
	case condition.IsFault():
		return Fault
	case condition.Lo == 1:
		return a
	case condition.Hi == 0:
		return b
	}
	return a.Hull(b)
}

// Compared gives the truth of a comparison from the least and the greatest sign that its sides can differ by.
func Compared(op expr.Op, least, most int) Span {
	mustEqual, mayEqual := least == 0 && most == 0, least <= 0 && most >= 0
	switch op {
	case expr.OpEqual:
		return Truth(mustEqual, mayEqual)
	case expr.OpNotEqual:
		return Truth(!mayEqual, !mustEqual)
	case expr.OpLess:
		return Truth(most < 0, least < 0)
	case expr.OpLessOrEqual:
		return Truth(most <= 0, least <= 0)
	case expr.OpGreater:
		return Truth(least > 0, most > 0)
	}
	return Truth(least >= 0, most >= 0)
}
