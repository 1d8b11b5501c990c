package story_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// withSteps starts a play of some steps, among a few things for them to use.
func withSteps(steps string) *story.Story {
	return begin(`
		variables: {n: 0, x: 0.5, s: ab, back: {type: sequence, start: bark}}
		keys: {ring: , rich: {computed: n > 1}}
		trees: {t: {nodes: {oar: {cost: {n: 2}}, sail: {requires: oar}}}}
		sequences:
		  bark: [{say: psst}]
		  leap: [{goto: bark}]
		  inner: [{if: true, then: [{if: true, then: [{say: deep}, return]}]}, {say: never}]
		  start:` + strings.ReplaceAll(strings.ReplaceAll(steps, "\t", ""), "\n", "\n    "))
}

func TestPlays(t *testing.T) {
	for name, c := range map[string]struct {
		steps   string
		choices []int
		want    string
	}{
		"return leaves from any depth, and goto clears the stack": {`
			- call: inner
			- call: $back
			- call: leap
			- say: never`, nil, "deep / psst / psst / END"},
		"a choose with nothing to offer is passed over": {`
			- {say: first, once: true}
			- choose: [{text: a, once: true, goto: start}, {text: locked, requires: ring}]
			- say: '{visits("start")} {turns_since("start")} {turns_since("bark")}'`,
			[]int{0}, "first / <a | [locked]> / 2 0 -1 / END"},
		"a repeating menu asks its own rule on entry only": {`
			- repeat: true
			  when: n == 0
			  choose:
			    - {text: buy, then: [{set: n += 1}]}
			    - {text: boast, requires: rich, once: true, call: bark}
			    - {text: done, leave: true, call: bark}
			- say: bye`,
			[]int{0, 0, 1, 1}, "<buy | done | [boast]> / <buy | done | [boast]> / <buy | boast | done> / psst / <buy " +
				"| done> / psst / bye / END"},
		"a repeating menu ends when nothing is left": {`
			- {repeat: true, choose: [{text: a, once: true}, {text: b, once: true}]}`,
			[]int{1, 0}, "<a | b> / <a> / END"},
		"once on an if is spent when an arm runs": {`
			- {if: n > 0, once: true, then: [{say: now}]}
			- choose: [{text: more, then: [{set: n += 1}, {goto: start}]}]`,
			[]int{0, 0}, "<more> / now / <more> / <more>"},
		"vary counts among the steps that are allowed": {`
			- vary: [{say: a}, {say: never, when: ring}, {say: b}]
			- {vary: [{say: x}, {say: y}], order: cycle}
			- {vary: [{say: p}, {say: q}], order: random}
			- choose: [{text: again, goto: start}]`,
			[]int{0, 0}, "a / x / q / <again> / b / y / p / <again> / b / x / p / <again>"},
		"a vary with nothing allowed does not count": {`
			- vary: [{say: a, when: n > 0}, {say: b, when: n > 0}]
			- choose: [{text: more, then: [{set: n += 1}, {goto: start}]}]`,
			[]int{0, 0}, "<more> / a / <more> / b / <more>"},
		"a take pays, or does nothing": {`
			- take: oar
			- set: n = 3
			- take: oar
			- take: oar
			- say: '{n} {oar} {taken("oar")} {can_take("oar")} {can_take("sail")}'`, nil,
			"1 true true false true / END"},
		"a computed key follows the state": {`
			- say: "{rich}"
			- set: n = 2
			- say: "{rich}"`, nil, "false / true / END"},
		"an action's data inserts values": {`
			- {do: shake, with: {by: "{x * 6}", who: ["{s}!"]}}`, nil, "action shake {by: 3, who: [ab!]} / END"},
		"a spent step's rule is not asked": {`
			- {set: n = 1, once: true, when: 1 % (n - 1) == 0}
			- choose: [{text: again, goto: start}]`, []int{0}, "<again> / <again>"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, play(withSteps(c.steps), c.choices...), c.want) })
	}
}

func TestAborts(t *testing.T) {
	for _, c := range []struct {
		steps  string
		reason story.AbortReason
		lines  int
	}{
		{"[{goto: gone}]", story.MissingSequence, 0},
		{"[{say: x}, {call: start}]", story.CallDepth, story.MaxCallDepth},
		{"[{set: n += 1}, {goto: start}]", story.StepLimit, 0},
		{"[{repeat: true, choose: []}, {goto: start}]", story.StepLimit, 0},
		{"[{say: x}, {goto: start}]", story.TurnLimit, story.MaxOutputs},
		{"[{set: n = 9223372036854775807}, {set: n += 1}]", story.RuntimeError, 0},
		{"[{set: s += s}, {goto: start}]", story.RuntimeError, 0},
		{"[{set: 'n = random(2, 1)'}]", story.RuntimeError, 0},
		{"[{say: '{1 / n}'}]", story.RuntimeError, 0},
		{"[{say: x, when: not 1 % n == 0}]", story.RuntimeError, 0},
		{"[{vary: [{say: x, when: 1 % n == 0}]}]", story.RuntimeError, 0},
		{"[{choose: [{text: x, requires: 1 % n == 0}]}]", story.RuntimeError, 0},
	} {
		s := withSteps(" " + c.steps)
		expect(t, turn(s), strings.Repeat("x / ", c.lines)+string(c.reason))
		if end, _ := s.Current(); !strings.HasPrefix(end.Abort.Message, "story.yaml:8: ") {
			t.Errorf("%s: %q lacks its place", c.steps, end.Abort.Message)
		}
		must(s.Start("bark"))
		expect(t, turn(s), "psst / END")
	}
}

func TestExternalsAnsweredAtOnceCannotLoopForever(t *testing.T) {
	s := withSteps(" [{ask: dice, into: n}, {goto: start}]")
	s.OnAsk = func(string, *content.Data) (expr.Value, bool) { return expr.IntValue(1), true }
	if got := turn(s); !strings.HasSuffix(got, string(story.TurnLimit)) {
		t.Errorf("the play ends with %s", got[len(got)-40:])
	}
}

func TestARefusedInputChangesNothing(t *testing.T) {
	s := withSteps(" [{choose: [{text: a}]}, {ask: dice, into: x}, {say: '{x}'}]")
	refuses := func(want error, inputs ...func() error) {
		t.Helper()
		for i, input := range inputs {
			before := toJSON(s.Save())
			if err := input(); !errors.Is(err, want) {
				t.Errorf("input %d gave %v, want %v", i, err, want)
			}
			expect(t, toJSON(s.Save()), before)
		}
	}
	with := func(input func(string) error, name string) func() error { return func() error { return input(name) } }
	set := func(name string, value expr.Value) func() error { return func() error { return s.Set(name, value) } }
	choose := func(index int) func() error { return func() error { return s.Choose(index) } }
	mutations := []func() error{
		set("n", expr.IntValue(1)), with(s.Grant, "ring"), with(s.Revoke, "ring"), with(s.Take, "oar"),
		with(s.Goto, "bark"), with(s.Call, "bark"),
		func() error { _, err := s.Load(&story.Save{}); return err },
	}
	refuses(story.ErrWrongPause, append(mutations, choose(0), func() error { return s.Roll(1) })...)
	turn(s)
	refuses(story.ErrWrongPause, with(s.Start, ""), func() error { return s.Answer(expr.IntValue(1)) })
	refuses(story.ErrNoSuchOption, choose(-1), choose(1))
	refuses(story.ErrUnknownSequence, with(s.Goto, "gone"), with(s.Call, "gone"),
		set("back", expr.SequenceValue("gone")))
	refuses(story.ErrUnknownVariable, set("gone", expr.IntValue(1)))
	refuses(story.ErrUnknownNode, with(s.Take, "gone"))
	refuses(story.ErrCannotTake, with(s.Take, "oar"), with(s.Take, "sail"))
	refuses(story.ErrWrongType, set("n", expr.FloatValue(1)), set("x", expr.FloatValue(math.NaN())),
		with(s.Grant, "rich"), with(s.Grant, "n"), with(s.Grant, ""))
	play(s, 0)
	refuses(story.ErrWrongPause, mutations...)
	refuses(story.ErrWrongType, func() error { return s.Answer(expr.StringValue("4")) })
	must(s.Answer(expr.IntValue(4)))
	expect(t, turn(s), "4 / END")
}

func TestABarkComesBackToAMenuThatIsSpent(t *testing.T) {
	s := withSteps(" [{once: true, when: n == 0, choose: [{text: a}, {text: b, when: rich}]}]")
	expect(t, turn(s), "<a>")
	must(s.Set("n", expr.IntValue(2)))
	must(s.Call("bark"))
	expect(t, turn(s), "psst / <a | b>")
	expect(t, s.Turn(), 0)
	must(s.Call("leap"))
	expect(t, turn(s), "psst / END")
}

func TestDiceAreTheSameInEveryRelease(t *testing.T) {
	const loot = `
		variables: {r: 0}
		sequences:
		  start:
		    - set: r = random(0, 999)
		    - choose: [{text: "{r}", goto: start}]`
	s := begin(loot)
	expect(t, play(s, 0), "<775> / <232>")
	must(s.Roll(5000))
	expect(t, play(s, 0, 0), " / <999> / <562>")

	edited := strings.ReplaceAll(loot, "start", "box") + `
		  start_here: [{set: "r = random(1, 3)"}, {goto: box}]
		project: {start: start_here}
		renamed: {sequences: {start: crate, crate: box}}`
	expect(t, play(begin(edited), 0), "<775> / <232>")
}

func TestComputedKeysThatDoubleStayLinear(t *testing.T) {
	text := "sequences: {start: [{say: fine, when: k99}]}\nkeys:\n  k0: {held: true}"
	for i := range 99 {
		text += fmt.Sprintf("\n  k%d: {computed: k%d and k%[2]d}", i+1, i)
	}
	expect(t, turn(begin(text)), "fine / END")
}

func TestExplainingARuleAbortsNothing(t *testing.T) {
	s := withSteps(" [{choose: [{text: a}, {text: b, when: ring and 1 % n == 0}]}]")
	turn(s)
	if why := s.PendingOptions()[1].Why.String(); !strings.Contains(why, "✗ 1 % n == 0") ||
		s.Status() != story.Choosing {
		t.Errorf("the story is %s after\n%s", s.Status(), why)
	}
}

func TestANodeWhoseRuleCannotBeWorkedOutIsLocked(t *testing.T) {
	for rule, holds := range map[string]bool{
		"not (1 / z > 1)": false, "1 / z > 1 or z == 0": false, "not broken": false, "negated": false,
		"z == 0 or 1 / z > 1": true,
	} {
		program := compile(`
		variables: {z: 0}
		keys: {broken: {computed: 1 / z > 1}, negated: {computed: not broken}}
		trees: {t: {nodes: {n: {requires: ` + rule + `}}}}`)
		s, node := story.New(program, 0), program.Project().Node("n")
		status, why := s.View(node.Tree)[0].Status, s.ExplainTake(node)
		if (status == unlock.Available) != holds || why.Holds != holds || s.Explain(node.Requires).Holds != holds ||
			(s.Take("n") == nil) != holds {
			t.Errorf("%s: the node is %s, and\n%s", rule, status, why)
		}
	}
}

func TestAProjectWithErrorsDoesNotCompile(t *testing.T) {
	_, err := story.Compile(contenttest.Load("sequences: {start: [{sing: la}]}"))
	if refusal, ok := errors.AsType[*story.NotPlayable](err); !ok || refusal.First.Code != content.UnknownField {
		t.Errorf("got %v", err)
	}
}

func FuzzPlay(f *testing.F) {
	f.Add(ferry)
	f.Add(inn)
	f.Add(contenttest.Random(rand.New(rand.NewPCG(1, 0))))
	f.Fuzz(func(t *testing.T, text string) {
		program, err := story.Compile(contenttest.Load(text))
		if err != nil {
			return
		}
		s := story.New(program, 0)
		for range 50 {
			if _, ok := s.Continue(); !ok && s.Choose(0) != nil && s.Answer(expr.IntValue(1)) != nil &&
				s.Start("") != nil {
				return
			}
			s.Debug()
			copied := story.New(program, 0)
			if lost, err := copied.Load(throughJSON(s.Save())); err != nil || lost != nil {
				t.Fatalf("its own save gives %v and %v", lost, err)
			}
			expect(t, toJSON(copied.Save()), toJSON(s.Save()))
		}
	})
}

func TestLongTextInALoopMeetsTheTurnLimit(t *testing.T) {
	grown := "variables: {s: a, copy: a}\nsequences:\n  start: [" + strings.Repeat("set: s = s + s, ", 19) +
		"goto: loop]\n  loop: "
	for _, loop := range []string{
		`[say: "{s}", goto: loop]`, `[{do: x, with: ["{s}"]}, goto: loop]`, `[set: copy = s + s, goto: loop]`,
		"[choose: [" + strings.Repeat(`text: "{s}", `, 200) + "]]",
	} {
		s, outputs := begin(grown+loop), 0
		for range s.Outputs() {
			outputs++
		}
		if last, _ := s.Current(); last.Abort == nil || last.Abort.Reason != story.TurnLimit || outputs > 200 {
			t.Errorf("%.40s ends after %d outputs with %v", loop, outputs, last.Abort)
		}
	}
}

func TestAForkKeepsItsOwnRollsAndUnknownKeys(t *testing.T) {
	s := story.New(compile("sequences: {start: []}"), 0)
	err := errors.Join(s.Roll(1), s.Roll(2), s.Roll(3), s.Grant("b"), s.Grant("c"), s.Grant("d"))
	fork := s.Fork()
	if err := errors.Join(err, s.Roll(4), fork.Roll(5), s.Grant("a"), fork.Revoke("c")); err != nil {
		t.Fatal(err)
	}
	expect(t, fmt.Sprint(s.Save().ForcedRolls, s.Save().Keys), "[1 2 3 4] [a b c d]")
	expect(t, fmt.Sprint(fork.Save().ForcedRolls, fork.Save().Keys), "[1 2 3 5] [b d]")
}
