package expr_test

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
)

func TestFloatsBehaveAsInASpreadsheet(t *testing.T) {
	expectValues(t, map[string]string{
		"0.1 + 0.2":                              "float 0.3",
		"1.1 * 3":                                "float 3.3",
		"2 / 3":                                  "float 0.666666666666667",
		"1 / 3 * 3":                              "float 1",
		"100.1 - 100":                            "float 0.1",
		"0.3 - 0.1 - 0.1 - 0.1":                  "float 0",
		"1.1 * 3 - 3.3":                          "float 0",
		"1000000 + 0.000000001":                  "float 1000000",
		"most * 1.0":                             "float 9223372036854780000",
		"most":                                   "int 9223372036854775807",
		"1.1 * 3 == 3.3":                         "bool true",
		"1.1 * 3 > 3.3":                          "bool false",
		"0.29 * 100 >= 29":                       "bool true",
		"1.00000000000001 > 1":                   "bool true",
		"max(1.1 * 3, 3.3) == min(1.1 * 3, 3.3)": "bool true",
		"ceil(100 * 1.1)":                        "int 110",
		"floor(0.29 * 100)":                      "int 29",
		"round(1.005 * 100)":                     "int 101",
		"round(-1.005 * 100)":                    "int -101",
	})
}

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
		if got := expr.RoundFloat(x); got != want {
			t.Fatalf("%v rounds to %v, want %v", x, got, want)
		}
		near := x * (1 + r.NormFloat64()*1e-14)
		if got := expr.CompareFloats(x, near); got != cmp.Compare(want, expr.RoundFloat(near)) {
			t.Fatalf("%v and %v compare as %d", x, near, got)
		}
	}
	if got := expr.RoundFloat(math.MaxFloat64); math.IsInf(got, 0) {
		t.Error("the largest float rounds to infinity")
	}
}

func TestSumsOfDecimalsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		exponent := "e" + strconv.Itoa(r.IntN(60)-40)
		decimal := func(digits int64) float64 {
			exact, _ := new(big.Rat).SetString(strconv.FormatInt(digits, 10) + exponent)
			nearest, _ := exact.Float64()
			return nearest
		}
		a := r.Int64N(1e15)
		b := r.Int64N(min(int64(1)<<r.IntN(51), 1e15)) - a
		got, want := expr.AddFloats(decimal(a), decimal(b)), decimal(a+b)
		if expr.CompareFloats(got, want) != 0 {
			t.Fatalf("%v + %v = %v, want %v", decimal(a), decimal(b), got, want)
		}
	}
}

func BenchmarkEvalFloats(b *testing.B) {
	w := newWorld()
	n, _, err := expr.CompileRule("x * 1.1 + 0.2 > x - 0.1 and floor(x * 3.3) == 4", w)
	for b.Loop() {
		if err != nil {
			b.Fatal(err)
		}
		_, err = n.Eval(w)
	}
}
