package story

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/ir"
)

// randomOutputs plays some turns by a seed.
func randomOutputs(program *Program, seed uint64) (outputs []string) {
	s, r := New(program, Seed(seed)), rand.New(rand.NewPCG(seed, 1))
	for range 12 {
		switch s.status {
		case Choosing:
			_ = s.Choose(r.IntN(len(s.current.Options)))
		case Asking:
			_ = s.Answer(expr.IntValue(r.Int64N(8)))
		default:
			_ = s.Start(fmt.Sprint("s", r.IntN(4)))
		}
		for output := range s.Outputs() {
			shown := fmt.Sprint(output.Kind, output.SpeakerName(), output.Text, output.Tags(), output.Marks)
			outputs = append(outputs, shown)
			if len(outputs) > 100 {
				return outputs
			}
		}
	}
	return outputs
}

func TestHoldingEveryLineChangesNoOutput(t *testing.T) {
	for seed := range uint64(400) {
		text := contenttest.RandomWithLines(rand.New(rand.NewPCG(seed, 0)))
		program, err := Compile(contenttest.Load(text))
		if err != nil {
			t.Fatal(err)
		}
		got := randomOutputs(program, seed)
		for i, in := range program.lowered.Code {
			program.lowered.Code[i].Holds = in.Op == ir.OpSay
		}
		if want := randomOutputs(program, seed); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n got %q\nwant %q\n%s", seed, got, want, text)
		}
	}
}
