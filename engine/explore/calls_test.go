package explore_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// callingStory is a [finiteStory] with params, results, recursion, jumps, gathered menus, captures, shuffles, dice in
// ifs and lists with an order. A limit on depth keeps its states few.
func callingStory(r *rand.Rand) string {
	w := callWriter{storyWriter{r}, r.IntN(2) == 0}
	text := "project: {start: s0, limits: {depth: 4, steps: 200}" + w.pick("", "", ", entries: [s2]") + `}
lists: {moods: [glad, sad, mad]}
variables: {n: 1, x: 0.5, word: "", mood: [glad], back: {type: sequence, start: s1}}
keys: {night: {external: true}, calm: {held: true}}
sequences:
`
	for i := range 4 {
		steps := []string{w.item(w.step(2)), w.item(w.step(1)), "{" + w.menu(1) + "}"}
		r.Shuffle(len(steps), func(a, b int) { steps[a], steps[b] = steps[b], steps[a] })
		if w.hasResults {
			steps = append(steps, "{return: "+w.result()+"}")
		}
		text += fmt.Sprintf("  s%d: {params: {p: 0, bag: [], next: {type: sequence, start: s3}}, offered_in: [%s], "+
			"steps: [%s]}\n", i, w.pick("", "", "", fmt.Sprint("s", r.IntN(max(i, 1)))), strings.Join(steps, ", "))
	}
	return text
}

type callWriter struct {
	storyWriter
	hasResults bool
}

func (w callWriter) rule() string {
	leaf := func() string {
		return w.pick("calm", "night", "n == 0", "n >= 2", "p == 0", "p > 0", "p > 1", "p < n", "x > 1",
			`bag has "sad"`, `mood has ["glad", "sad"]`, `mood has "mad"`, "number(mood) == 2", "turns() < 2",
			`visits("s1") < 2`, `next == sequence("s2")`, "2 % p == 0")
	}
	return w.pick(leaf(), leaf(), "not "+leaf(), leaf()+" and "+leaf(), leaf()+" or "+leaf())
}

func (w callWriter) item(step string) string {
	return "{" + step + w.pick("", "", ", when: '"+w.rule()+"'") + w.pick("", "", "", "", "", ", once: true") + "}"
}

func (w callWriter) items(most int, step func() string) string {
	items := make([]string, 1+w.IntN(most))
	for i := range items {
		items[i] = w.item(step())
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (w callWriter) steps(depth int) string {
	return w.items(2, func() string { return w.step(depth) })
}

func (w callWriter) result() string { return w.pick("p", "n", "'min(p + 1, 2)'", "'random(0, 2)'") }

func (w callWriter) link(verb string) string {
	text := verb + ": " + w.pick("s0", "s1", "s2", "s3", "s1", "s2", "s3", "$back", "$next") +
		w.pick("", "", ", with: {p: 1}", `, with: {p: "{min(p + 1, 2)}"}`, `, with: {p: "{n}", next: s2}`,
			`, with: {bag: "{mood}", next: "{back}"}`, ", with: {bag: [sad]}")
	if verb == "call" && w.hasResults {
		text += w.pick("", ", into: n", ", into: p", ", into: x")
	}
	return text
}

func (w callWriter) step(depth int) string {
	switch w.IntN(7 + 4*min(1, depth)) {
	case 0:
		return "say: Yes" + w.pick("", ", join: after", ", join: before", ", who: $word")
	case 1, 2:
		return "set: '" + w.pick("n = min(n + 1, 2)", "n = p", "p = n", "p = 2 - p", "next = back",
			`back = sequence("s2")`, "mood = shift(mood, 1)", `mood = pick(items("moods"))`, `mood += ["sad"]`,
			"mood -= bag", "bag = mood", "bag = common(bag, mood)", "n = trunc(x)") + "'"
	case 3:
		return w.pick("revoke: calm", "do: wave", "say: No", "say: Well", "goto: END")
	case 4:
		return w.link("call") + w.pick("", "", "", "", "", ", capture: word")
	case 5:
		return w.pick(w.link("goto"), w.link("jump"), "say: So")
	case 6:
		if w.hasResults {
			return "return: " + w.result()
		}
		return "return: "
	case 7:
		return "if: '" + w.pick(w.rule(), "random(0, 2) > p", "calm and random(1, 2) == n", `pick(mood) has "sad"`) +
			"', then: " + w.steps(depth-1) + w.pick("", ", else: "+w.steps(depth-1))
	case 8:
		return "vary: " + w.items(3, func() string { return w.step(depth - 1) }) + ", order: shuffle"
	}
	return w.menu(depth)
}

func (w callWriter) menu(depth int) string {
	many := "" // enough offers for a coarse model to blur them
	if w.IntN(12) == 0 {
		many = strings.Repeat("{"+w.link("offer")+", when: '"+w.rule()+"'}, ", 5)
	}
	return "choose: [" + many + w.items(3, func() string {
		option := "text: Go" + w.pick("", "", ", "+w.link("call"), ", "+w.link("jump"), ", then: "+w.steps(depth-1))
		return w.pick(option, option, option, option, w.link("offer")+w.pick("", "", ", returns: false"),
			"otherwise: "+w.steps(depth-1)) + w.pick("", ", leave: true")
	})[1:] + w.pick("", "", ", repeat: true")
}

func TestAgreesWithAPlainSearchOfCallsAndGatheredMenus(t *testing.T) {
	small := explore.Options{Memory: 16 << 20, Time: bounded.Time}
	if codes := compareWithPlainSearch(t, callingStory, *stories, *stories/3, small); len(codes) < 3 {
		t.Errorf("the stories showed only %v", codes)
	}
}

func TestSettlesCallsAndGatheredMenus(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"a caller's params outlast a recursion": {`variables: {got: 0}
sequences:
  start:
    - {call: sum, with: {n: 3}, into: got}
    - {say: Six., when: got == 6}
    - {say: Not six., when: got != 6}
  sum:
    params: {n: 0, rest: 0}
    steps:
      - {call: sum, with: {n: "{n - 1}"}, into: rest, when: n > 1}
      - choose: [{text: "Add {n}."}]
      - return: n + rest`, []string{"unreachable 6"}},
		"a project's depth is followed": {`project: {limits: {depth: 300}}
sequences:
  start: [{call: down, with: {n: 280}}, {say: Back.}, {call: down, with: {n: 300}}, {say: Never.}]
  down:
    params: {n: 0}
    steps: [{call: down, with: {n: "{n - 1}"}, when: n > 0}]`, []string{"unreachable 3", "abort 6"}},
		"one option is gathered with different params": {`sequences:
  start:
    - choose: [{offer: ware, with: {price: 1}}, {offer: ware, with: {price: 2}}]
  ware:
    params: {price: 0}
    steps:
      - choose: [{text: Buy., then: [{say: Dear., when: price == 2}]}]
      - {say: Free., when: price == 0}`, []string{"unreachable 8"}},
		"a shuffle deals every step": {`sequences:
  start:
    - choose: [{text: Draw., then: [{vary: [{say: a}, {say: b}, {goto: END}], order: shuffle}]}]
      repeat: true`, nil},
		"a check of many sides can be passed": {`sequences:
  start:
    - {if: "random(1, 1000000) == 4711", then: [{say: Lucky.}]}
    - {if: "random(1, 6) > 6", then: [{say: Never.}]}`, []string{"unreachable 4"}},
		"turns tell states apart": {`sequences:
  start:
    - choose: [{text: Wait.}, {text: Go., when: turns() == 200, goto: END}]
      repeat: true`, []string{"soft-lock 3"}},
		"a capture forbids an action": {`variables: {name: ""}
sequences:
  start: [{call: wave}, {call: wave, capture: name}, {say: Never.}]
  wave: [{do: wave}]`, []string{"unreachable 3", "abort 4"}},
	} {
		t.Run(name, func(t *testing.T) {
			explorer, result := search(t, c.text)
			if result.State != explore.Complete || !slices.Equal(places(result), c.want) {
				t.Errorf("%s, %v: %v, want %v", result.State, result.Unsettled, places(result), c.want)
			}
			checkJournals(t, explorer, result)
		})
	}
}

func TestManyTopicsDoNotMultiply(t *testing.T) {
	text := `sequences:
  start: [{choose: [{text: Leave., goto: END}], repeat: true}]
  lost: {offered_in: start, steps: [{choose: [{text: Never.}], when: visits("lost") < 0}]}
`
	for i := range 60 {
		text += fmt.Sprintf("  t%d: {offered_in: start, steps: [{choose: [{text: Ask., then: [{grant: k%[1]d}]}], "+
			"when: not k%[1]d}]}\n", i)
	}
	_, result := search(t, text)
	if result.State != explore.Complete || !slices.Equal(places(result), []string{"unreachable 3"}) {
		t.Errorf("%s, %v: %v", result.State, result.Unsettled, places(result))
	}
}

func TestEndingsFollowJumpsAndDice(t *testing.T) {
	explorer, _ := search(t, `sequences:
  start: [{if: "random(1, 4) == 1", then: END}, {jump: last}]
  last: [{say: Bye.}]`)
	endings := explorer.Endings(context.Background(), 1000, 1).Endings
	if len(endings) != 2 || endings[0].Sequence.Name != "last" || endings[0].Plays+endings[1].Plays != 1000 ||
		endings[1].Plays < 200 || endings[1].Plays > 300 {
		t.Errorf("the endings are %+v", endings)
	}
}

func TestLinesDeadForOneCauseAreFolded(t *testing.T) {
	_, result := search(t, `sequences:
  start:
    - {say: "", join: after}
    - goto: END
    - say: One.
    - {say: "", join: before}
    - {choose: [{text: Two., then: [{say: Three.}]}]}
    - say: Four.`)
	var folded []bool
	for _, finding := range result.Findings {
		folded = append(folded, finding.Folded)
	}
	if first := result.Findings[0]; !slices.Equal(folded, []bool{false, true, true, true}) || first.Followers != 3 ||
		!strings.Contains(first.Message, "none gets past the step at") || first.Blocker.Step.Place().Line() != 4 {
		t.Errorf("the findings are %+v", result.Findings)
	}
}

func TestCanEndSeesAVariableThatWasSetByHand(t *testing.T) {
	explorer := explorerOf(t, contenttest.Load(`variables: {open: false}
sequences:
  start: [{choose: [{text: Wait.}, {text: Go., when: open, goto: END}], repeat: true}]`))
	stuck := story.New(explorer.Program(), 0)
	if err := stuck.Start(""); err != nil {
		t.Fatal(err)
	}
	stuck.Continue()
	free := stuck.Fork()
	if err := free.Set("open", expr.BoolValue(true)); err != nil {
		t.Fatal(err)
	}
	answers := explorer.CanEnd(context.Background(), []*story.Story{stuck, free}, bounded)
	if !slices.Equal(answers, []explore.Reach{explore.Never, explore.Reached}) {
		t.Errorf("the answers are %v", answers)
	}
}

func TestASequenceThatNoVariableGetsToHoldHasItsCause(t *testing.T) {
	_, result := search(t, `variables: {mission: "", NONE: 0, clue: 1, next: {type: sequence, start: plain}}
sequences:
  start:
    - {set: next = sequence("after"), when: mission == "won"}
    - set: clue += 1
    - {say: No clue., when: clue == NONE}
    - goto: $next
  plain: [{say: Hello.}]
  after: [{say: Well done.}]`)
	if found := result.Findings; len(found) != 2 || strings.Contains(found[0].Message, "Nothing sets") ||
		!strings.Contains(found[1].Message, "Nothing sets “mission”") {
		t.Errorf("the findings are %+v", found)
	}
}
