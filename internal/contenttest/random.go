package contenttest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const randomHeader = `characters: {ann: {name: Ann}}
variables: {n: 0, x: 0.5, pack: [], back: {type: sequence, start: s0}}
keys: {night: {external: true}, calm: {held: true}, rich: {computed: n > 3 and calm}}
trees: {crafts: {nodes: {oar: {cost: {n: 1}}, sail: {requires: oar or night}}}}
sequences:
`

// Random writes a small playable project that may use any verb and field, and may abort.
// It has the sequences s0 to s3, the int n, the key night and the nodes oar and sail. Its
// externals all take an int. Its texts repeat, so that steps are hard to tell apart.
func Random(r *rand.Rand) string {
	w, text := writer{Rand: r}, randomHeader
	for i := range 4 {
		text += fmt.Sprintf("  s%d: %s\n", i, w.steps(3))
	}
	return text
}

func pick(r *rand.Rand, among ...string) string { return among[r.IntN(len(among))] }

type writer struct {
	*rand.Rand
	ids int
}

func (w *writer) list(most int, item func() string) string {
	items := make([]string, w.IntN(most+1))
	for i := range items {
		items[i] = "{" + item() + w.commonFields() + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (w *writer) steps(depth int) string {
	return w.list(2+depth, func() string { return w.step(depth) })
}

func (w *writer) sometimes(text string) string { return pick(w.Rand, text, "", "", "") }

func (w *writer) commonFields() string {
	w.ids++
	return w.sometimes(", when: "+w.rule()) + w.sometimes(", once: true") + w.sometimes(fmt.Sprintf(", id: i%d", w.ids))
}

func (w *writer) rule() string {
	return pick(w.Rand, "calm", "not night", "not rich", "n % 2 == 0", "6 % (n - 5) >= 0", `'visits("s1") < 2'`, `'turns_since("s0") < 3'`, `'can_take("sail") or count(pack) == 0'`)
}

func (w *writer) sequence() string { return pick(w.Rand, "s0", "s1", "s2", "s3", "s2", "s3", "$back") }

func (w *writer) text() string { return pick(w.Rand, "Yes", "No", "Well", `"I have {n} and {pack}"`) }

func (w *writer) step(depth int) string {
	switch kind := w.IntN(7 + 6*min(1, depth)); kind {
	case 0, 1, 2:
		return pick(w.Rand, "say: ", "ann: ") + w.text()
	case 3:
		return "set: " + pick(w.Rand, "n += 1", "x = x / 3 + n", `'n = random(0, 9)'`, `'pack += "rope"'`, `'pack -= "rope"'`, `'back = sequence("s2")'`)
	case 4:
		return pick(w.Rand, "grant: calm", "revoke: calm", "take: oar", "take: sail", `do: shake, with: {by: "{x}"}`, "ask: dice, with: {sides: 6}, into: n")
	case 5:
		return "call: " + w.sequence()
	case 6:
		return pick(w.Rand, "return: ", "goto: END", "goto: missing", "goto: "+w.sequence(), "goto: "+w.sequence())
	case 7:
		return "if: " + w.rule() + ", then: " + w.steps(depth-1) + w.sometimes(", else: "+pick(w.Rand, w.sequence(), w.steps(depth-1)))
	case 8:
		return "vary: " + w.steps(depth-1) + ", order: " + pick(w.Rand, "sequence", "cycle", "random")
	}
	return "choose: " + w.list(4, func() string { return w.option(depth) }) + w.sometimes(", repeat: true")
}

func (w *writer) option(depth int) string {
	way := pick(w.Rand, "", ", goto: "+w.sequence(), ", call: "+w.sequence(), ", then: "+w.steps(depth-1))
	return "text: " + w.text() + way + w.sometimes(", requires: "+w.rule()) + w.sometimes(", leave: true")
}
