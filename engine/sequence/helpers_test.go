package sequence_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/ruletest"
)

type (
	step    = sequence.Step[string, int]
	library = sequence.Library[string, int]
	runner  = sequence.Runner[string, int]
	script  = map[string][]step
)

var (
	act, when, branch = sequence.Act[string, int], sequence.When[string, int], sequence.Branch[string, int]
	call, goTo        = sequence.Call[string, int], sequence.Goto[string, int]
	end, leave        = sequence.End[string, int](), sequence.Return[string, int]()

	held    = rule.NewSet(1)
	yes, no = rule.Has(1), rule.Has(0)
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func build(tb testing.TB, s script) *library {
	tb.Helper()
	l := sequence.NewLibrary[string, int]()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		must(tb, l.Add(name, s[name]...))
	}
	return l
}

// start begins a chain at the sequence named a.
func start(tb testing.TB, s script, limits sequence.Limits) *runner {
	tb.Helper()
	r := sequence.NewRunner(build(tb, s), limits)
	must(tb, r.Start("a"))
	return r
}

// finish runs to the end, and returns the actions and the last status as words.
// Each of the answers is given once, and Done otherwise.
func finish(tb testing.TB, r *runner, answers map[string]sequence.Answer) string {
	tb.Helper()
	var words []string
	for {
		action, status := r.Advance(held)
		if status != sequence.Acting {
			return strings.Join(append(words, status.String()), " ")
		}
		words = append(words, action)
		must(tb, r.Resume(answers[action]))
		delete(answers, action)
	}
}

// randomName is now and then that of no sequence.
func randomName(dice *rand.Rand) string {
	if dice.IntN(25) == 0 {
		return "nowhere"
	}
	return string(rune('a' + dice.IntN(4)))
}

func randomStep(dice *rand.Rand) step {
	switch dice.IntN(16) {
	case 0, 1, 2:
		return when(ruletest.Rule(dice, 3, 2), randomStep(dice))
	case 3, 4:
		return call(randomName(dice))
	case 5:
		return branch(ruletest.Rule(dice, 3, 2), randomName(dice), "")
	case 6:
		return []step{goTo(randomName(dice)), end, leave}[dice.IntN(3)]
	default:
		return act(strconv.Itoa(dice.IntN(1000)))
	}
}

func randomLibrary(tb testing.TB, dice *rand.Rand) *library {
	tb.Helper()
	s := script{}
	for _, name := range []string{"a", "b", "c", "d"} {
		s[name] = nil
		for range dice.IntN(7) {
			s[name] = append(s[name], randomStep(dice))
		}
	}
	return build(tb, s)
}

func randomAnswer(dice *rand.Rand) sequence.Answer {
	name := randomName(dice)
	answers := [12]sequence.Answer{
		sequence.AnswerCall(name), sequence.AnswerGoto(name), sequence.Interrupt(name), sequence.AnswerReturn(),
		sequence.Jump(0),
	}
	return answers[dice.IntN(len(answers))]
}
