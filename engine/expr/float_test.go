package expr_test

import (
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
