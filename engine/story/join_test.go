package story_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
)

// speaking writes a project of some sequences, with a few names for them to use.
func speaking(sequences string) string {
	return "characters: {ann: {name: Ann}, tom: {name: Old Tom}}\n" +
		"variables: {n: 0, s: '', t: '', back: {type: sequence, start: start}}\nsequences:" +
		strings.ReplaceAll(strings.ReplaceAll(sequences, "\t", ""), "\n", "\n  ")
}

func TestJoinsAndCaptures(t *testing.T) {
	const dot = "{say: ., join: before}"
	for name, c := range map[string]struct{ sequences, want string }{
		"the spaces at a seam become one": {`
			start: [{say: " a  b ", join: after}, {say: " ", join: after}, {say: "  c"}, {say: "d ", join: before}]`,
			"a  b cd / END"},
		"a held line that nothing joins is as typed": {`
			start: [{say: " a "}, {say: b, join: before, when: n > 0}, {say: ""}, {say: b, join: before, when: n > 0}]`,
			" a  /  / END"},
		"empty parts start, end and glue lines": {`
			start:
			- {say: "", join: before}
			- {say: a, join: after}
			- {say: "", join: before}
			- {say: b}
			- {say: "", join: both}
			- {say: c}
			- {say: "", join: after}
			- {say: d, join: before}
			- {say: " ", join: after, tags: loud}`, "a / bc / d /  / END"},
		"a part keeps the values that it read": {`
			start: [{say: "{n}"}, {set: n = 5}, {say: "{n}", join: before}]`, "05 / END"},
		"through calls, jumps, returns and gotos": {`
			start: [{say: a}, {call: f}, ` + dot + `, {set: 'back = sequence("h")'}, {call: $back}, {goto: end}]
			f: [` + dot + `, {jump: g}]
			g: [{say: b}, return]
			h: [` + dot + `, {say: c}]
			end: [{vary: [` + dot + `]}]`, "a. / b.. / c. / END"},
		"through offers and an otherwise": {`
			start: [{say: a}, {choose: [{offer: f}, {offer: g}]}, ` + dot + `]
			f: [` + dot + `, {say: b}, {choose: [{otherwise: [` + dot + `, {say: d}]}]}]
			g: [` + dot + `, {say: c}]`, "a. / b. / c. / d. / END"},
		"a menu ends the line, unless it is passed over": {`
			start: [{say: a}, {choose: []}, {say: b, join: both}, {choose: [{text: go}]}]`, "ab / <go>"},
		"an action comes before an open line, and after any other": {`
			start: [{say: a, join: after}, {do: x}, {say: b}, {do: y, when: n == 0}, ` + dot + `]`,
			"action x {} / ab / action y {} / . / END"},
		"an abort first gives the line": {`
			start: [{say: a, join: after}, {say: "{1 % n}"}]`, "a / runtime_error"},
		"an endless line aborts": {`
			start: [{say: "", join: after}, {goto: start}]`, "step_limit"},
		"so do endless blank ones": {`
			start: [{say: "", join: after}, {say: ""}, {goto: start}]`, "turn_limit"},
		"a capture keeps spaces and line breaks, and leaves the line outside alone": {`
			start: [{say: a}, {call: f, capture: s, into: n}, {say: "[{s}]{n}", join: before}]
			f:
			- {ann: " {i}b{/i} ", join: both, tags: loud}
			- {say: " c"}
			- {call: g, capture: t}
			- {say: "<{t}>"}
			- {say: "", join: after}
			- {return: 7}
			g: [{say: "", join: before}, {say: d, join: after}]`, "a[ b  c\n<d>]7 / END"},
		"a capture takes no menu": {`
			start: [{say: a, join: after}, {call: f, capture: s}]
			f: [{choose: [{text: go}]}]`, "a / runtime_error"},
		"nor an action": {`
			start: [{call: f, capture: s}]
			f: [{do: x}]`, "runtime_error"},
		"nor a goto": {`
			start: [{call: f, capture: s}]
			f: [{goto: END}]`, "runtime_error"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, play(begin(speaking(c.sequences))), c.want) })
	}
}

func TestALineThatNothingCanJoinIsGivenAtOnce(t *testing.T) {
	s := begin(speaking(`
		start: [{say: a}, {set: n = 1}, {call: f, capture: s}, {say: b}, {set: n = 2}, {call: f}]
		f: [{say: ., join: before}]`))
	s.Continue()
	expect(t, valueOf(s, "n"), "0")
	s.Continue()
	expect(t, valueOf(s, "n"), "2")
}

func TestAJoinedLineHasOneSpeakerAndAllTagsAndMarks(t *testing.T) {
	line, _ := begin(speaking(`
		start:
		- {tom: "{beat/}  ", join: after, tags: a}
		- {ann: " {i}né {/i} ", join: after, id: first}
		- {tom: "{b} two{/b} {pause/}", tags: [b, c]}`)).Continue()
	expect(t, fmt.Sprint(line.SpeakerName(), ": ", line.Text, line.Tags(), line.Step.ID, len(line.Parts())),
		"Ann: né two[a b c]first3")
	var marks []string
	for _, mark := range line.Marks {
		marks = append(marks, fmt.Sprint(mark.Name, mark.Start, mark.Length))
	}
	expect(t, marks, []string{"beat0 0", "i0 3", "b3 3", "pause6 0"})
}

func TestASpeakerFromAVariable(t *testing.T) {
	for held, want := range map[string]string{"tom": "tom Old Tom", "Old Tom": "tom Old Tom", "???": " ???", "": ""} {
		s := story.New(compile(speaking("\nstart: [{say: Hm., who: $s}]")), 1)
		must(s.Set("s", expr.StringValue(held)))
		must(s.Start(""))
		line, _ := s.Continue()
		got := ""
		if speaker := line.Speaker(); speaker != nil {
			got = speaker.ID + " " + line.SpeakerName()
		}
		expect(t, got, want)
	}
}

func deck(cards string) string {
	return speaking("\nstart: [{vary: [" + cards + "], order: shuffle}, {goto: start}]")
}

func draw(s *story.Story, count int) (cards []string) {
	for range count {
		line, _ := s.Continue()
		cards = append(cards, line.Text)
	}
	return cards
}

func TestAShuffleDealsEachStepOnceAndNoneTwiceInARow(t *testing.T) {
	cards := draw(begin(deck("say: a, say: b, {say: never, when: n > 0}, say: c")), 300)
	rounds := map[string]bool{}
	for round := range slices.Chunk(cards, 3) {
		expect(t, slices.Sorted(slices.Values(round)), []string{"a", "b", "c"})
		rounds[strings.Join(round, "")] = true
	}
	expect(t, []int{len(rounds), len(slices.Compact(cards))}, []int{6, 300})
	expect(t, draw(begin(deck("say: a")), 3), []string{"a", "a", "a"})
}

func TestADeckFollowsItsStepsThroughAPatch(t *testing.T) {
	saved := begin(deck("say: Ace of cups, say: Two of wands, say: Three of coins, say: Four of swords"))
	dealt := draw(saved, 2)
	patched := deck("say: Four of swords, say: New, say: Ace of cups, say: Two of wands, say: Three of coins")
	s, _ := loadedInto(patched, saved)
	rest := draw(s, 4)[1:]
	expect(t, len(slices.Compact(slices.Sorted(slices.Values(append(rest, dealt...))))), 5)
}

func TestAnIfRollsOnceAndExplainingItNever(t *testing.T) {
	s := begin(speaking("\nstart: [{if: 'n == 0 and random(1, 6) > 3', then: [{say: won}], else: [{say: lost}]}]"))
	check := s.Program().Project().Sequences[0].Steps[0].Rule
	expect(t, strings.Contains(s.Explain(check).String(), "it depends on the dice"), true)
	expect(t, len(s.Save().Rolls), 0)
	turn(s)
	expect(t, s.Save().Rolls, map[string]uint64{"start": 1})
	for roll, want := range map[int64]string{3: "lost / END", 4: "won / END"} {
		must(s.Roll(roll))
		must(s.Start(""))
		expect(t, turn(s), want)
	}
}

func TestAMistakeInALineIsAnError(t *testing.T) {
	for step, want := range map[string]string{
		"{say: a, who: s}":                    "with “$” before its name",
		"{say: a, who: $n}":                   "needs a variable that holds text",
		"{ann: a, who: $s}":                   "two speakers",
		"{call: start, capture: n}":           "needs a variable that holds text",
		"{call: start, capture: s, into: s}":  "a variable each",
		"{say: a, join: true}":                "is not a join",
		"{say: a, when: 'random(1, 2) == 1'}": "never moves the dice",
		"{choose: [{text: a, join: before}]}": "goes with “say”",
	} {
		problems := loadStory(speaking("\nstart: [{if: 'random(1, 2) == 1', then: []}, " + step + "]")).Problems
		if !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%s: got %v, want %q", step, problems, want)
		}
	}
}

func TestALineThatIsBeingBuiltFollowsAPatch(t *testing.T) {
	text := speaking(`
		start:
		- {say: "You have {n} apples ", join: after}
		- {say: "and a pear ", join: both}
		- {set: n = 5}
		- {ask: more, into: n}
		- {say: "or {n}."}`)
	saved := begin(text)
	turn(saved)
	patch := strings.NewReplacer("{n} apples", "{n} red apples", "- {say: \"and a pear \", join: both}", "")
	s, lost := loadedInto(patch.Replace(text), saved)
	must(s.Answer(expr.IntValue(7)))
	expect(t, append(lost, turn(s)), []string{"You have 0 red apples or 7. / END"})
}

func TestAProjectMayCollapseItsSpaces(t *testing.T) {
	s := begin("project: {collapse_spaces: true}\n" + speaking(`
		start: [{say: "{s} né {s} {i}big {s} dog{/i} {s}"}, {choose: [{text: " a  b"}]}]`))
	line, _ := s.Continue()
	expect(t, fmt.Sprint(line.Text, "|", line.Marks[0].Start, line.Marks[0].Length), "né big dog|3 7")
	expect(t, turn(s), "<a b>")
}
