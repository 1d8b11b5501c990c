package explore

import (
	"math"

	"github.com/plotloom/plotloom/engine/expr"
)

// exactInts bounds the ints that a float64 holds exactly.
const exactInts = 1 << 53

// value is a set of values that an expression may have in the model: one that is known, or many.
type value struct {
	known     expr.Value
	low, high float64 // bounds on a number
	stride    int64   // above 1 for an int that is low plus a multiple of this
	unlike    cell    // for text, one more than a cell whose literals it differs from
	void      bool    // it surely cannot be worked out
}

var (
	anything = value{low: math.Inf(-1), high: math.Inf(1)}
	void     = value{void: true}
	yes, no  = exactly(expr.BoolValue(true)), exactly(expr.BoolValue(false))
)

func exactly(known expr.Value) value {
	v := anything
	if isNumber(known.Type()) {
		v.low, v.high = known.Float(), known.Float()
	}
	v.known = known
	if known.Type() == expr.Int {
		v.low, v.high = outward(v.low, v.high)
	}
	return v
}

// outward widens bounds on an int until they are exact.
func outward(low, high float64) (float64, float64) {
	if low <= -exactInts {
		low = math.Inf(-1)
	}
	if high >= exactInts {
		high = math.Inf(1)
	}
	return min(low, exactInts), max(high, -exactInts)
}

func between(typ expr.Type, low, high float64, stride int64) value {
	if math.IsNaN(low) || math.IsNaN(high) {
		return anything
	}
	if typ == expr.Float {
		if low == high && !math.IsInf(low, 0) {
			return exactly(expr.FloatValue(low))
		}
		return value{low: low, high: high}
	}
	low, high = outward(math.Ceil(low), math.Floor(high))
	if low == high {
		return exactly(expr.IntValue(int64(low)))
	}
	if math.Abs(low) >= exactInts/2 || stride < 2 || stride > 1<<30 {
		stride = 0
	}
	return value{low: low, high: high, stride: stride}
}

func (v value) isKnown() bool { return v.known.Type() != expr.Invalid }

// as widens ints for a variable or an expression of some type.
func (v value) as(typ expr.Type) value {
	if v.isKnown() {
		widened, _ := v.known.As(typ)
		return exactly(widened)
	}
	if typ == expr.Float {
		v.stride = 0
	}
	return v
}

func (v value) may(holds bool) bool { return !v.void && (!v.isKnown() || v.known.Bool() == holds) }

func truth(mayHold, mayFail bool) value {
	switch {
	case mayHold && mayFail:
		return anything
	case mayHold:
		return yes
	case mayFail:
		return no
	}
	return void
}

// step gives the distance between the ints of a set: 0 where there is only one.
func (v value) step() int64 {
	if v.low == v.high {
		return 0
	}
	return max(1, v.stride)
}

func (v value) bounded() bool { return !math.IsInf(v.low, 0) && !math.IsInf(v.high, 0) }

func (v value) includes(x float64) bool {
	return x >= v.low && x <= v.high &&
		(v.stride == 0 || math.Abs(x) >= unroundedInts || math.Mod(x-v.low, float64(v.stride)) == 0)
}

// within gives the part of a set of numbers that lies between two bounds, or void.
func (v value) within(typ expr.Type, low, high float64) value {
	low, high = max(low, v.low), min(high, v.high)
	if typ == expr.Int {
		low, high = math.Ceil(low), math.Floor(high)
	}
	if v.stride > 0 && low <= high && low < exactInts/2 {
		low += float64((v.stride - int64(low-v.low)%v.stride) % v.stride)
		if high < exactInts/2 && low <= high {
			high -= float64(int64(high-low) % v.stride)
		}
	}
	if low > high {
		return void
	}
	return between(typ, low, high, v.stride)
}

func either(typ expr.Type, a, b value) value {
	switch {
	case a.void || a == b:
		return b
	case b.void:
		return a
	case isNumber(typ):
		return between(typ, min(a.low, b.low), max(a.high, b.high), 0)
	}
	return anything
}

// compareRanges answers a comparison of numbers that are not both known.
func compareRanges(op expr.Op, a, b value) value {
	switch op {
	case expr.OpLess:
		return truth(a.low < b.high, a.high >= b.low)
	case expr.OpLessOrEqual:
		return truth(a.low <= b.high, a.high > b.low)
	case expr.OpGreater:
		return compareRanges(expr.OpLess, b, a)
	case expr.OpGreaterOrEqual:
		return compareRanges(expr.OpLessOrEqual, b, a)
	}
	meet := a.low <= b.high && b.low <= a.high && (a.low != a.high || b.includes(a.low)) &&
		(b.low != b.high || a.includes(b.low))
	mayDiffer := !meet || a.low != a.high || b.low != b.high
	if op == expr.OpEqual {
		return truth(meet, mayDiffer)
	}
	return truth(mayDiffer, meet)
}

// arithmetic bounds the result of an operation on numbers.
func arithmetic(op expr.Op, typ expr.Type, a, b value) value {
	switch op {
	case expr.OpAdd:
		if typ == expr.Float {
			return floatSum(a, b)
		}
		return between(typ, a.low+b.low, a.high+b.high, gcd(a.step(), b.step()))
	case expr.OpSubtract:
		if typ == expr.Float {
			return floatSum(a, value{low: -b.high, high: -b.low})
		}
		if b.low != b.high {
			a.stride = 0
		}
		return between(typ, a.low-b.high, a.high-b.low, a.stride)
	case expr.OpMin:
		return between(typ, min(a.low, b.low), min(a.high, b.high), 0)
	case expr.OpMax:
		return between(typ, max(a.low, b.low), max(a.high, b.high), 0)
	case expr.OpRemainder:
		return remainder(a, b)
	case expr.OpDivide:
		if b.includes(0) || b.low < 0 && b.high > 0 {
			return anything
		}
		return hull(typ, 0, a.low/b.low, a.low/b.high, a.high/b.low, a.high/b.high)
	}
	if a.isKnown() {
		a, b = b, a
	}
	stride := int64(0)
	if b.low == b.high && b.low > 0 && b.low < 1<<30 {
		stride = a.step() * int64(b.low)
	}
	return hull(typ, stride, times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high))
}

// times takes an infinite bound for a very large number.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

func hull(typ expr.Type, stride int64, a, b, c, d float64) value {
	return between(typ, min(a, b, c, d), max(a, b, c, d), stride)
}

func remainder(a, b value) value {
	most := max(1, math.Abs(b.low), math.Abs(b.high))
	if b.low == b.high && a.low >= 0 && a.stride > 0 && a.stride%int64(most) == 0 {
		return exactly(expr.IntValue(int64(a.low) % int64(most)))
	}
	if b.low == b.high && a.low > -most && a.high < most {
		return a
	}
	return between(expr.Int, min(0, max(a.low, 1-most)), max(0, min(a.high, most-1)), 0)
}

func unaryRange(op expr.Op, typ expr.Type, a value) value {
	switch op {
	case expr.OpNot:
		return anything
	case expr.OpCount:
		return between(typ, 0, math.Inf(1), 0)
	case expr.OpNegate:
		return between(typ, -a.high, -a.low, 0)
	case expr.OpAbs:
		return between(typ, max(0, a.low, -a.high), max(-a.low, a.high), 0)
	case expr.OpFloor:
		return madeWhole(a, math.Floor)
	case expr.OpCeil:
		return madeWhole(a, math.Ceil)
	case expr.OpTrunc:
		return madeWhole(a, math.Trunc)
	case expr.OpRound:
		return madeWhole(a, math.Round)
	default: // an int widens to a float
		return between(typ, a.low, a.high, 0)
	}
}
