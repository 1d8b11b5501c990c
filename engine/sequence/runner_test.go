package sequence_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/sequence"
)

func TestControlFlow(t *testing.T) {
	for name, test := range map[string]struct {
		b    []step
		want string
	}{
		"running off the end returns": {[]step{act("b")}, "b back finished"},
		"an empty sequence":           {nil, "back finished"},
		"return":                      {[]step{leave, act("b")}, "back finished"},
		"call":                        {[]step{call("c"), act("b")}, "c b back finished"},
		"goto clears the stack":       {[]step{goTo("c"), act("b")}, "c finished"},
		"end from any depth":          {[]step{end}, "finished"},
		"when":                        {[]step{when(no, act("no")), when(yes, act("yes"))}, "yes back finished"},
		"nested when": {
			[]step{when(yes, when(no, end)), when(yes, when(yes, call("c")))}, "c back finished",
		},
		"a branch that holds":     {[]step{branch(yes, "c", "")}, "c finished"},
		"a branch that fails":     {[]step{branch(no, "", "c")}, "c finished"},
		"a branch with no target": {[]step{branch(no, "c", "")}, "finished"},
	} {
		r := start(t, script{"a": {call("b"), act("back")}, "b": test.b, "c": {act("c")}}, sequence.Limits{})
		if got := finish(t, r, nil); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAnswers(t *testing.T) {
	s := script{"a": {call("b"), act("back")}, "b": {act("ask"), act("1"), act("2")}, "c": {act("c")}}
	for answer, want := range map[sequence.Answer]string{
		sequence.Done():           "ask 1 2 back finished",
		sequence.AnswerCall("c"):  "ask c 1 2 back finished",
		sequence.AnswerGoto("c"):  "ask c finished",
		sequence.AnswerEnd():      "ask finished",
		sequence.AnswerReturn():   "ask back finished",
		sequence.Jump(2):          "ask 2 back finished",
		sequence.Jump(3):          "ask back finished",
		sequence.Interrupt("c"):   "ask c ask 1 2 back finished",
		sequence.AnswerCall("zz"): "ask aborted",
		sequence.AnswerGoto("zz"): "ask aborted",
		sequence.Interrupt("zz"):  "ask aborted",
	} {
		got := finish(t, start(t, s, sequence.Limits{}), map[string]sequence.Answer{"ask": answer})
		if got != want {
			t.Errorf("%+v: got %q, want %q", answer, got, want)
		}
	}
}

func TestAnInterruptedActionComesBackThoughItsRuleNowFails(t *testing.T) {
	r := start(t, script{"a": {when(yes, act("menu"))}, "bark": nil}, sequence.Limits{})
	r.Advance(held)
	must(t, r.Resume(sequence.Interrupt("bark")))
	if action, status := r.Advance(rule.NewSet[int]()); action != "menu" || status != sequence.Acting {
		t.Errorf("got %q, %v", action, status)
	}
}

func TestCallsOutOfTurnChangeNothing(t *testing.T) {
	r := start(t, script{"a": {act("1"), act("2")}}, sequence.Limits{})
	if err := r.Resume(sequence.Done()); !errors.Is(err, sequence.ErrNotWaiting) {
		t.Errorf("Resume before Advance: %v", err)
	}
	r.Advance(held)
	before := r.Save()
	if action, status := r.Advance(held); action != "1" || status != sequence.Waiting {
		t.Errorf("a second Advance gave %q, %v", action, status)
	}
	if err := r.Start("a"); !errors.Is(err, sequence.ErrBusy) {
		t.Errorf("a second Start: %v", err)
	}
	for _, to := range []int{-1, 3} {
		if err := r.Resume(sequence.Jump(to)); !errors.Is(err, sequence.ErrBadJump) {
			t.Errorf("Jump(%d): %v", to, err)
		}
	}
	if after := r.Save(); !reflect.DeepEqual(after, before) {
		t.Errorf("the runner moved from %+v to %+v", before, after)
	}
}

func TestTheEndIsReportedOnceAndAnotherChainMayStart(t *testing.T) {
	r := start(t, script{"a": {goTo("zz")}, "b": {act("b")}}, sequence.Limits{})
	got := []string{finish(t, r, nil), finish(t, r, nil)}
	must(t, r.Start("b"))
	got = append(got, finish(t, r, nil))
	must(t, r.Start("b"))
	r.Stop()
	got = append(got, finish(t, r, nil))
	if want := []string{"aborted", "idle", "b finished", "idle"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAbortsGiveTheReasonTheNameAndThePlace(t *testing.T) {
	at := func(step int) sequence.Position { return sequence.Position{Sequence: "a", Step: step} }
	for want, s := range map[sequence.Abort]script{
		{Reason: sequence.MissingSequence, Name: "a"}:             {},
		{Reason: sequence.MissingSequence, Name: "zz", At: at(1)}: {"a": {act("1"), call("zz")}},
		{Reason: sequence.CallDepth, Name: "a", At: at(0)}:        {"a": {call("a")}},
		{Reason: sequence.StepLimit, Name: "a", At: at(0)}:        {"a": {goTo("a")}},
	} {
		r := start(t, s, sequence.Limits{})
		finish(t, r, nil)
		if r.Abort() != want || r.Depth() != 0 {
			t.Errorf("got %#v at depth %d, want %#v", r.Abort(), r.Depth(), want)
		}
	}
}

func TestTheDepthLimitCountsTheFirstSequence(t *testing.T) {
	for limit, want := range map[int]int{0: 32, 1: 1, 100: 100} {
		r := start(t, script{"a": {act("in"), call("a")}}, sequence.Limits{Depth: limit})
		deepest := 0
		for _, status := r.Advance(held); status == sequence.Acting; _, status = r.Advance(held) {
			deepest = r.Depth()
			must(t, r.Resume(sequence.Done()))
		}
		if deepest != want || r.Abort().Reason != sequence.CallDepth {
			t.Errorf("limit %d: reached %d, then %v", limit, deepest, r.Abort())
		}
	}
}

func TestTheStepLimitIsExactAndStartsAfreshWithEachAdvance(t *testing.T) {
	for steps, want := range map[int]string{10_000: "x x finished", 10_001: "aborted"} {
		stretch := append(slices.Repeat([]step{when(no, end)}, steps-1), act("x"))
		r := start(t, script{"a": slices.Repeat(stretch, 2)}, sequence.Limits{})
		if got := finish(t, r, nil); got != want {
			t.Errorf("%d steps: got %q, want %q", steps, got, want)
		}
	}
}

func TestAPanicInHasLeavesTheCursorOnTheStepThatAsked(t *testing.T) {
	for _, asking := range []step{when(yes, goTo("c")), branch(yes, "c", "")} {
		r := start(t, script{"a": {call("b")}, "b": {call("empty"), asking}, "c": {act("c")}, "empty": nil},
			sequence.Limits{})
		func() {
			defer func() {
				if got := recover(); got != "host" {
					t.Errorf("recovered %v", got)
				}
			}()
			r.Advance(rule.HolderFunc[int](func(int) bool { panic("host") }))
		}()
		if got, want := r.Position(), (sequence.Position{Sequence: "b", Step: 1}); got != want {
			t.Errorf("the cursor is at %v, want %v", got, want)
		}
		if got := finish(t, r, nil); got != "c finished" {
			t.Errorf("it went on with %q", got)
		}
	}
}

// BenchmarkAdvance times one action, with the steps that lead to it.
func BenchmarkAdvance(b *testing.B) {
	for _, c := range []struct {
		name   string
		script script
	}{
		{"actions", script{"a": {act("one"), act("two"), act("three"), goTo("a")}}},
		{
			"guarded actions", script{
				"a": {when(yes, act("one")), when(no, act("two")), act("three"), branch(yes, "a", "")},
			},
		},
		{
			"two rules and a call for each",
			script{"a": {when(no, end), call("b"), branch(yes, "a", "")}, "b": {act("line")}},
		},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := start(b, c.script, sequence.Limits{})
			for b.Loop() {
				r.Advance(held)
				if err := r.Resume(sequence.Done()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds()/1e6, "Mactions/s")
		})
	}
}
