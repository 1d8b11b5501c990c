package explore

import (
	"cmp"
	"math"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/decimal"
)

// The bounds of a set of floats have all their digits. These functions allow for the rounding that a play applies.

// unroundedInts bounds the ints that stay as they are when they are compared with a float.
const unroundedInts = 1e15

// rounded bounds a set of numbers as a comparison, floor, ceil or round sees them.
func (v value) rounded() value {
	low, high := decimal.Round(v.low), decimal.Round(v.high)
	// A large int is rounded only if it meets a float, so the bounds must allow for both.
	if math.Abs(low) >= unroundedInts {
		low, v.stride = min(low, v.low), 0
	}
	if math.Abs(high) >= unroundedInts {
		high = max(high, v.high)
	}
	v.low, v.high = low, high
	return v
}

// madeWhole bounds the floor, the ceil or the round of a set of numbers.
func madeWhole(v value, round func(float64) float64) value {
	v = v.rounded()
	return between(expr.Int, round(v.low), round(v.high), 0)
}

// floatSum bounds the sums of two sets of floats.
func floatSum(a, b value) value {
	fineLow, coarseLow := sumsNear(a.low, b.low)
	fineHigh, coarseHigh := sumsNear(a.high, b.high)
	return between(expr.Float, min(fineLow, coarseLow), max(fineHigh, coarseHigh), 0)
}

// sumsNear rounds a + b in both ways that operands close to a and b can. The two differ near a power of ten,
// where a slightly larger operand has a coarser last digit, and so can give a smaller sum.
func sumsNear(a, b float64) (fine, coarse float64) {
	const margin = 1e-13
	scale := max(math.Abs(a), math.Abs(b))
	return decimal.RoundAtScale(a+b, scale*(1-margin)), decimal.RoundAtScale(a+b,
		min(scale*(1+margin), math.MaxFloat64))
}

// compare orders two numbers as rules on this cell do.
func (info *cellInfo) compare(a, b float64) int {
	if info.typ == expr.Float {
		return decimal.Compare(a, b)
	}
	return cmp.Compare(a, b)
}

// below gives the greatest number that counts as less than a threshold.
func (info *cellInfo) below(threshold float64) float64 {
	return info.nextUnequal(threshold, math.Inf(-1))
}

// above gives the least number that counts as more than a threshold.
func (info *cellInfo) above(threshold float64) float64 {
	return info.nextUnequal(threshold, math.Inf(1))
}

func (info *cellInfo) nextUnequal(threshold, toward float64) float64 {
	x := threshold
	for info.compare(x, threshold) == 0 { // under a hundred floats round to the same 15 digits
		x = math.Nextafter(x, toward)
	}
	return x
}
