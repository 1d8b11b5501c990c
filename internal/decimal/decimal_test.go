package decimal_test

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/plotloom/plotloom/internal/decimal"
)

func TestRoundingAgreesWithDecimalFormatting(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 50_000 {
		// Sixteen digits that end in 5 lie on a tie, or next to one.
		x := float64(r.Int64N(1e15)*10+5) * math.Pow10(r.IntN(50)-40)
		switch i % 4 {
		case 0:
			x = r.NormFloat64() * math.Pow10(r.IntN(620)-320)
		case 1:
			x = math.Pow10(r.IntN(60)-30) * (1 + float64(r.IntN(101)-50)*0x1p-53)
		}
		want, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 14, 64), 64)
		if got := decimal.Round(x); got != want {
			t.Fatalf("%v rounds to %v, want %v", x, got, want)
		}
		near := x * (1 + r.NormFloat64()*1e-14)
		if got := decimal.Compare(x, near); got != cmp.Compare(want, decimal.Round(near)) {
			t.Fatalf("%v and %v compare as %d", x, near, got)
		}
	}
	if got := decimal.Round(math.MaxFloat64); math.IsInf(got, 0) {
		t.Error("the largest float rounds to infinity")
	}
}

func TestSumsOfDecimalsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		exponent := "e" + strconv.Itoa(r.IntN(60)-40)
		nearestFloat := func(digits int64) float64 {
			exact, _ := new(big.Rat).SetString(strconv.FormatInt(digits, 10) + exponent)
			nearest, _ := exact.Float64()
			return nearest
		}
		a := r.Int64N(1e15)
		b := r.Int64N(min(int64(1)<<r.IntN(51), 1e15)) - a
		got, want := decimal.Add(nearestFloat(a), nearestFloat(b)), nearestFloat(a+b)
		if decimal.Compare(got, want) != 0 {
			t.Fatalf("%v + %v = %v, want %v", nearestFloat(a), nearestFloat(b), got, want)
		}
	}
}
