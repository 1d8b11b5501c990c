package expr

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/plotloom/plotloom/internal/decimal"
)

// Env is the state that expressions read.
type Env interface {
	Variable(slot int) Value
	// Test answers a node whose Op is OpKey, OpComputed, OpTaken or OpCanTake.
	Test(n *Node) (bool, error)
	// Number answers a node whose Op is OpRank or OpTurns, with an int, or OpStat, with a float.
	Number(n *Node) (Value, error)
	// Visits says how often a sequence was entered, and how many turns ago it last was, or -1.
	Visits(sequence string) (count, turnsSince int)
	// Random gives an int from low to high inclusive; low is not above high.
	Random(low, high int64) int64
}

// The ways in which an expression fails as it runs.
var (
	ErrOverflow   = errors.New("the number is too large")
	ErrDivideZero = errors.New("it divides by zero")
	ErrEmptyRange = errors.New("the first number is above the second")
	ErrNoRoot     = errors.New("a number below zero has only whole powers")
	ErrTooLong    = errors.New("the text is longer than 1 MB")
)

// Fault is the error of an expression that fails as it runs. It wraps one of those.
type Fault struct {
	Node  *Node // the part that failed
	cause error
}

func (f *Fault) Error() string {
	return fmt.Sprintf("“%s” cannot be worked out: %v", f.Node.Text, f.cause)
}

func (f *Fault) Unwrap() error { return f.cause }

// Fault gives the error for a node that fails with one of those causes.
func (n *Node) Fault(cause error) error { return &Fault{n, cause} }

// Eval works out the expression.
func (n *Node) Eval(env Env) (Value, error) {
	switch n.Op {
	case OpConstant:
		return n.Value, nil
	case OpVariable:
		return env.Variable(n.Slot), nil
	case OpKey, OpComputed, OpTaken, OpCanTake:
		holds, err := env.Test(n)
		return BoolValue(holds), err
	case OpRank, OpStat, OpTurns:
		return env.Number(n)
	case OpAll:
		return atLeast(int64(len(n.Args)), n.Args, env)
	case OpAny:
		return atLeast(1, n.Args, env)
	}
	if n.IsListOp() {
		return n.evalListOp(env)
	}
	a, err := n.Args[0].Eval(env)
	if err != nil {
		return Value{}, err
	}
	switch {
	case n.Op == OpAtLeast:
		return atLeast(a.Int(), n.Args[1:], env)
	case n.Op == OpSelect:
		chosen, err := n.Args[2-a.bits].Eval(env)
		chosen, _ = chosen.As(n.Type)
		return chosen, err
	case len(n.Args) == 1:
		a, err = unary(n.Op, a, env)
	default:
		var b Value
		b, err = n.Args[1].Eval(env)
		if err != nil {
			return Value{}, err
		}
		a, err = binaryOp(n, a, b, env)
	}
	if err != nil {
		return Value{}, n.Fault(err)
	}
	return a, nil
}

// atLeast stops as soon as the answer is known.
func atLeast(needed int64, rules []*Node, env Env) (Value, error) {
	for i := 0; needed > 0 && needed <= int64(len(rules)-i); i++ {
		v, err := rules[i].Eval(env)
		if err != nil {
			return Value{}, err
		}
		needed -= v.Int()
	}
	return BoolValue(needed <= 0), nil
}

func unary(op Op, a Value, env Env) (Value, error) {
	switch op {
	case OpNot:
		return BoolValue(!a.Bool()), nil
	case opWiden:
		return FloatValue(a.Float()), nil
	case OpVisits:
		count, _ := env.Visits(a.text)
		return IntValue(int64(count)), nil
	case OpTurnsSince:
		_, turns := env.Visits(a.text)
		return IntValue(int64(turns)), nil
	case OpCount:
		var count int64
		for range a.Items() {
			count++
		}
		return IntValue(count), nil
	case OpAbs, OpNegate:
		switch {
		case op == OpAbs && a.Float() >= 0:
			return a, nil
		case a.typ == Int:
			return intArithmetic(OpSubtract, 0, a.Int())
		}
		return FloatValue(-a.Float()), nil
	case OpFloor:
		return whole(a, math.Floor)
	case OpTrunc:
		return whole(a, math.Trunc)
	case OpCeil:
		return whole(a, math.Ceil)
	default:
		return whole(a, math.Round)
	}
}

func whole(a Value, round func(float64) float64) (Value, error) {
	if a.typ == Int {
		return a, nil
	}
	x := round(decimal.Round(a.Float()))
	if x < math.MinInt64 || x >= math.MaxInt64 {
		return Value{}, ErrOverflow
	}
	return IntValue(int64(x)), nil
}

func binaryOp(n *Node, a, b Value, env Env) (Value, error) {
	switch n.Op {
	case OpEqual:
		return BoolValue(Compare(a, b) == 0), nil
	case OpNotEqual:
		return BoolValue(Compare(a, b) != 0), nil
	case OpLess:
		return BoolValue(Compare(a, b) < 0), nil
	case OpLessOrEqual:
		return BoolValue(Compare(a, b) <= 0), nil
	case OpGreater:
		return BoolValue(Compare(a, b) > 0), nil
	case OpGreaterOrEqual:
		return BoolValue(Compare(a, b) >= 0), nil
	case OpHas:
		return BoolValue(a.Contains(b.text)), nil
	case OpRandom:
		if a.Int() > b.Int() {
			return Value{}, ErrEmptyRange
		}
		return IntValue(env.Random(a.Int(), b.Int())), nil
	}
	switch {
	case n.Type == Int:
		return intArithmetic(n.Op, a.Int(), b.Int())
	case n.Type == Float:
		return floatArithmetic(n.Op, a.Float(), b.Float())
	case n.Op == OpSubtract:
		return a.without(b.text), nil
	case len(a.text)+len(b.text) > MaxStringBytes:
		return Value{}, ErrTooLong
	case n.Type == List:
		return a.with(b.text), nil
	}
	return StringValue(a.text + b.text), nil
}

// Compare orders two numbers, or two values of one type.
func Compare(a, b Value) int {
	switch {
	case a.typ == Float || b.typ == Float:
		return decimal.Compare(a.Float(), b.Float())
	case a.typ == Int || a.typ == Bool:
		return cmp.Compare(a.Int(), b.Int())
	}
	return cmp.Compare(a.text, b.text)
}

func intArithmetic(op Op, a, b int64) (Value, error) {
	var result int64
	var overflows bool
	switch op {
	case OpAdd:
		result = a + b
		overflows = (result > a) != (b > 0)
	case OpSubtract:
		result = a - b
		overflows = (result < a) != (b > 0)
	case OpMultiply:
		result = a * b
		overflows = a != 0 && (result/a != b || a == -1 && b == math.MinInt64)
	case OpRemainder:
		if b == 0 {
			return Value{}, ErrDivideZero
		}
		result = a % b
	case OpMin:
		result = min(a, b)
	case OpMax:
		result = max(a, b)
	}
	if overflows {
		return Value{}, ErrOverflow
	}
	return IntValue(result), nil
}

func floatArithmetic(op Op, a, b float64) (Value, error) {
	var result float64
	switch op {
	case OpAdd:
		result = decimal.Add(a, b)
	case OpSubtract:
		result = decimal.Add(a, -b)
	case OpMultiply:
		result = a * b
	case OpDivide:
		if b == 0 {
			return Value{}, ErrDivideZero
		}
		result = a / b
	case OpPow:
		return power(a, b)
	case OpMin:
		result = min(a, b)
	case OpMax:
		result = max(a, b)
	}
	if math.IsInf(result, 0) {
		return Value{}, ErrOverflow
	}
	return FloatValue(result), nil
}

func power(base, exponent float64) (Value, error) {
	result := math.Pow(base, decimal.Round(exponent))
	switch {
	case base == 0 && exponent < 0:
		return Value{}, ErrDivideZero
	case math.IsNaN(result):
		return Value{}, ErrNoRoot
	case math.IsInf(result, 0):
		return Value{}, ErrOverflow
	}
	return FloatValue(result), nil
}
