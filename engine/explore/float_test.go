package explore_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

func TestProofsAboutFloatsSeeFifteenDigits(t *testing.T) {
	_, result := search(t, `
		variables: {x: 0.0, trust: 0.1}
		trees: {t: {nodes: {oar: {cost: {x: 0.3}}}}}
		sequences:
		  start:
		    - set: trust += 0.2
		    - {say: equal, when: trust == 0.3}
		    - {say: above, when: trust > 0.3}
		    - {ask: number, into: x}
		    - {say: both, when: x > 0.3 and x <= 0.3}
		    - {say: neither, when: x >= 0.3 and x <= 0.3 and x != 0.3}
		    - {say: between, when: x > 0.3 and x < 0.30000000000000016}
		    - take: oar
		    - {say: in debt, when: oar and x < 0}`)
	want := []string{"unreachable 7", "unreachable 9", "unreachable 10", "unreachable 11", "unreachable 13"}
	if diff := cmp.Diff(want, places(result)); diff != "" {
		t.Error(diff)
	}
}

// Each story asks for a float, and tests it where rounding decides. Real plays then answer with numbers near there.
func TestNoLineThatAFloatReachesIsSaidNeverToRun(t *testing.T) {
	numbers := []float64{0.1, 0.3, 1, 1.1, 10, 100}
	for seed := range *stories / 5 {
		r := rand.New(rand.NewPCG(seed, *seeds<<2|3))
		pick := func(words ...string) string { return words[r.IntN(len(words))] }
		sign := func() string { return pick("<", "<=", "==", "!=", ">=", ">") }
		a, b := numbers[r.IntN(len(numbers))], numbers[r.IntN(len(numbers))]
		text := "variables: {x: 0.0, y: 0.0}\nsequences:\n  start:\n    - {ask: number, into: x}\n"
		for range 12 {
			change, result := pick("+", "-", "*"), 0.0
			switch change {
			case "+":
				result = a + b
			case "-":
				result = a - b
			default:
				result = a * b
			}
			text += fmt.Sprintf("    - set: y = x %s %v\n    - {say: line, when: x %s %v and %s(y) %s %.15g}\n",
				change, b, sign(), a, pick("", "", "floor", "ceil"), sign(), result)
		}
		explorer, result := search(t, text)
		for offset := -120; offset <= 120; offset++ {
			answer := expr.FloatValue(a * (1 + float64(offset)*0x1p-53))
			play := story.New(explorer.Program(), 0)
			play.OnAsk = func(string, *content.Data) (expr.Value, bool) { return answer, true }
			if err := play.Start(""); err != nil {
				t.Fatal(err)
			}
			for output := range play.Outputs() {
				if output.Kind == story.Line && result.Reach(output.Step) == explore.Never {
					t.Fatalf("%s reaches line %d of\n%s", answer.Exact(), output.Step.Place().Line(), text)
				}
			}
		}
	}
}
