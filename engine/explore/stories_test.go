package explore_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/plotloom/plotloom/internal/contenttest"
)

// finiteStory writes a story with few enough states to visit them all. Its rules
// tell apart no answer beyond 0 to 2, and no count of visits or turns beyond 2.
func finiteStory(r *rand.Rand) string {
	w := storyWriter{r}
	text := "project: {start: s0" + w.pick("", "", ", entries: [s3]", ", entries: [s0, s2]") + `}
variables: {n: 1, reply: 0, word: "", pack: [], back: {type: sequence, start: s1}, hour: {start: 0, external: true}}
keys: {night: {external: true}, calm: {held: true}, rich: {computed: n > 1 and calm}}
trees: {crafts: {nodes: {oar: {cost: {n: 2}}, sail: {requires: oar and not calm, grants: [map]}}}}
sequences:
`
	for i := range 4 {
		text += fmt.Sprintf("  s%d: %s\n", i, w.steps(i, 2))
	}
	return text
}

type storyWriter struct{ *rand.Rand }

func (w storyWriter) pick(among ...string) string { return among[w.IntN(len(among))] }

func (w storyWriter) list(most int, item func() string) string {
	items := make([]string, 1+w.IntN(most))
	for i := range items {
		items[i] = "{" + item() + w.pick("", "", ", when: "+w.rule()) + w.pick("", "", "", "", "", ", once: true") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (w storyWriter) steps(in, depth int) string {
	return w.list(1+depth, func() string { return w.step(in, depth) })
}

func (w storyWriter) leaf() string {
	return w.pick("calm", "calm", "map", "night", "rich", "oar", "n == 0", "n >= 2", "n % 2 == 1", "reply > 1",
		"reply == 1", "hour == 2", `word == "yes"`,
		`pack has "rope"`, "count(pack) == 2", `visits("s1") < 2`, `turns_since("s0") >= 1`, `can_take("sail")`,
		"6 % (n - 3) == 0")
}

func (w storyWriter) rule() string {
	a, b := w.leaf(), w.leaf()
	return "'" + w.pick(a, a, "not "+a, a+" and "+b, a+" or not "+b, "at_least(2, "+a+", "+b+", calm)") + "'"
}

func (w storyWriter) target() string {
	return w.pick("s0", "s1", "s2", "s3", "s0", "s1", "s2", "$back", "END")
}

// callee is a later sequence, so that calls stay shallow.
func (w storyWriter) callee(in int) string {
	if in == 3 {
		return "goto: " + w.pick("missing", "s2", "s3", "END")
	}
	return fmt.Sprintf("call: s%d", in+1+w.IntN(3-in))
}

func (w storyWriter) step(in, depth int) string {
	switch w.IntN(6 + 6*min(1, depth)) {
	case 0:
		return "say: " + w.pick("Yes", "Yes", "Yes", `"{4 % n}"`)
	case 1:
		return "set: '" + w.pick("n = min(n + 1, 3)", "n -= min(n, 1)", "n = random(0, 2)", "n = random(0, 1) * 2",
			`pack += "rope"`, `pack += "oil"`, `pack -= "rope"`, `back = sequence("s2")`) + "'"
	case 2:
		return w.pick(contenttest.RandomStepOnNames(w.Rand), contenttest.RandomStepOnNames(w.Rand),
			contenttest.RandomStepOnNames(w.Rand), contenttest.RandomStepOnNames(w.Rand), "revoke: calm", "grant: map",
			"ask: number, into: reply", "ask: text, into: word")
	case 3:
		return w.pick(w.callee(in), w.callee(in), "say: Well", "return: ")
	case 4, 5:
		return w.pick("say: No", "goto: "+w.target())
	case 6:
		return "if: " + w.rule() + ", then: " + w.steps(in, depth-1) +
			w.pick("", ", else: "+w.target(), ", else: "+w.steps(in, depth-1))
	case 7:
		return "vary: " + w.steps(in, depth-1) + ", order: " + w.pick("sequence", "cycle", "random")
	}
	return "choose: " + w.list(3, func() string {
		return "text: Go" + w.pick("", ", goto: "+w.target(), ", "+w.callee(in), ", then: "+w.steps(in, depth-1)) +
			w.pick("", "", "", ", requires: "+w.rule()) + w.pick("", "", ", leave: true")
	}) + w.pick("", ", repeat: true")
}

// gatedStory writes chapters that each end at a door. It opens for a player who
// has learnt a craft, gathered coins, pulled three levers of six, and knows a number.
func gatedStory(chapters int) string {
	r := rand.New(rand.NewPCG(7, 7))
	var variables, nodes, sequences strings.Builder
	for i := range chapters {
		write := func(to *strings.Builder, format string, args ...any) {
			to.WriteString(strings.ReplaceAll(fmt.Sprintf(format, args...), "#", fmt.Sprint(i)))
		}
		write(&variables, "  coins#: 0\n  code#: 0\n")
		write(&nodes, "      craft#: {requires: book#, cost: {coins#: 2}}\n")
		write(&sequences, `  hub#:
    - say: Chapter #.
    - choose:
        - {text: Work., call: work#}
        - {text: Levers., call: levers#}
        - {text: Read., once: true, then: [{grant: book#}, {say: You read.}]}
        - {text: Gamble., then: [{set: coins# = 0}, {say: You lose it all.}]}
        - {text: Dial., then: [{ask: code, into: code#}]}
        - {text: Give up., goto: END}
        - {text: The door., goto: door#}
      repeat: true
  work#:
    - set: coins# += 1
    - vary: [{say: You dig.}, {say: You haul.}, {say: You ache.}]
  levers#:
    - choose:
`)
		rule := "craft# and coins# >= " + fmt.Sprint(4+r.IntN(6)) + " and code# == " + fmt.Sprint(100+r.IntN(900))
		for lever, rank := range r.Perm(6) {
			write(&sequences,
				"        - {text: Pull %d., then: [{if: up#_%[1]d, then: [{revoke: up#_%[1]d}], else: [{grant: "+
					"up#_%[1]d}]}]}\n", lever)
			rule += fmt.Sprintf(" and %sup#_%d", strings.Repeat("not ", rank%2), lever)
		}
		write(&sequences, "  door#:\n    - {if: not (%s), then: hub#}\n%s    - goto: hub%d\n",
			rule, strings.Repeat("    - say: On you go.\n", 12), i+1)
	}
	return fmt.Sprintf(
		"variables:\n%strees:\n  crafts:\n    nodes:\n%ssequences:\n%s  hub%d: [{say: The end., id: last}]\n",
		&variables, &nodes, &sequences, chapters)
}
