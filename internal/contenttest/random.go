package contenttest

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

const randomHeader = `characters: {ann: {name: Ann}}
variables: {n: 0, x: 0.5, pack: [], back: {type: sequence, start: s0}}
keys: {night: {external: true}, calm: {held: true}, rich: {computed: n > 3 and calm}}
stats: {pull: 2, pace: pull * 1.5}
trees:
  crafts:
    groups: {rig: {}}
    nodes:
      oar: {cost: {n: 1}, effects: {pull: +1}}
      sail: {in: rig, requires: oar or night}
      knot: {in: rig, ranks: 3, grants: [knot, calm], cost: {n: 'rank("knot")'}, effects: {pull: [+50%, x2]}}
      mast: {requires: 'rank("rig") >= 2 and knot', effects: {pace: -1}}
sequences:
`

// Random writes a small playable project, which may abort. Its steps draw on every verb and field in the table of
// package content, but for those that [RandomWithCalls] adds.
// It has the sequences s0 to s3, the int n, the key night and the nodes oar and sail. Its externals
// all take an int. It has stats, a group, and a node with ranks and a growing price.
// Its texts repeat, so that steps are hard to tell apart.
func Random(r *rand.Rand) string {
	g, text := generator{Rand: r, hasEconomy: true}, randomHeader
	for i := range 4 {
		text += fmt.Sprintf("  s%d: %s\n", i, g.definition())
	}
	return text
}

// RandomWithCalls is [Random] with params, results, jumps and gathered menus. Each sequence has the params p and next.
func RandomWithCalls(r *rand.Rand) string { return randomWithCalls(r, false) }

// RandomWithLines is [RandomWithCalls] with joins, captures, speakers from the variable said, shuffles and dice in ifs.
func RandomWithLines(r *rand.Rand) string { return randomWithCalls(r, true) }

func randomWithCalls(r *rand.Rand, hasLines bool) string {
	g := generator{Rand: r, hasEconomy: true, hasCalls: true, hasResults: r.IntN(2) == 0, hasLines: hasLines}
	text := "project: {limits: {depth: 12, steps: 300}}\n" + randomHeader
	if hasLines {
		text = strings.Replace(text, "variables: {", "variables: {said: Ann, ", 1)
	}
	hubs := []string{"", "s0", "s0, s1", "s1"}
	for i := range 4 {
		steps := []string{g.step(content.VerbChoose, 2), "{if: p > 1, then: " + g.steps(2) + "}", g.step(g.verb(2), 2)}
		r.Shuffle(len(steps), reflect.Swapper(steps))
		for range 3 {
			if hasLines {
				steps = slices.Insert(steps, r.IntN(len(steps)+1), g.step(content.VerbSay, 0))
			}
		}
		if g.hasResults {
			steps = append(steps, "{return: p + 1}")
		}
		text += fmt.Sprintf("  s%d: {params: {p: %d, next: {type: sequence, start: s3}}, ", i, i)
		text += fmt.Sprintf("offered_in: [%s], steps: [%s]}\n", pick(r, "", "", hubs[i]), strings.Join(steps, ", "))
	}
	return text
}

// RandomStepOnNames writes a step, in YAML's flow style and without braces, with any verb whose value is names.
// Those are the variable n, the key calm, and the nodes oar and sail.
func RandomStepOnNames(r *rand.Rand) string {
	g := generator{Rand: r}
	verb := pick(r, content.Verbs.Where(func(f *content.Field) bool { return f.Refers != "" })...)
	return verb.Name + ": " + g.value(verb, 0)
}

func pick[T any](r *rand.Rand, among ...T) T { return among[r.IntN(len(among))] }

// generator writes steps in YAML's flow style. A depth says how many more levels they may nest.
type generator struct {
	*rand.Rand
	ids        int
	hasEconomy bool // the project starts with randomHeader
	hasCalls   bool // it is written by RandomWithCalls
	hasLines   bool // it is written by RandomWithLines
	hasResults bool // every sequence ends with an int
}

// has reports whether the story draws on a verb, or on a field of one.
func (g *generator) has(verb content.Verb, f *content.Field) bool {
	switch {
	case f.Name == "into" && verb != content.VerbAsk:
		return g.hasResults
	case f.Name == "join", f.Name == "who", f.Name == "capture":
		return g.hasLines
	case f.Jumps, f.Name == "with" && verb.TakesTarget():
		return g.hasCalls
	}
	return true
}

// extraWeights make a story mostly lines and choices. A verb is picked once, plus this often for its shape.
var extraWeights = map[content.Shape]int{
	content.ShapeLine: 17, content.ShapeOptions: 23, content.ShapeName: 1,
	content.ShapeAssignment: 5, content.ShapeTarget: 4, content.ShapeRule: 5, content.ShapeVariants: 5,
}

func (g *generator) verb(depth int) content.Verb {
	var weighted []content.Verb
	for _, f := range content.Verbs {
		if !f.Verb.IsInMenu() && g.has(f.Verb, f) && (depth > 0 || f.Verb.Body() == nil) {
			weighted = append(weighted, slices.Repeat([]content.Verb{f.Verb}, 1+extraWeights[f.Shape])...)
		}
	}
	return pick(g.Rand, weighted...)
}

func (g *generator) list(most int, item func() string) string {
	items := make([]string, g.IntN(most+1))
	for i := range items {
		items[i] = item()
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (g *generator) steps(depth int) string {
	return g.list(2+depth, func() string { return g.step(g.verb(depth), depth) })
}

// definition writes a sequence: its steps alone, or a map with some of its other fields too.
func (g *generator) definition() string {
	steps := g.steps(3)
	var pairs []string
	for _, f := range content.SequenceFields {
		if !f.Shape.HoldsSteps() && f.Refers == "" && g.IntN(4) == 0 {
			pairs = append(pairs, f.Name+": "+g.value(f, 0))
		}
	}
	if pairs == nil {
		return steps
	}
	return "{" + strings.Join(pairs, ", ") + ", steps: " + steps + "}"
}

// step writes a step or an option, with the fields that its verb requires and some of the others.
func (g *generator) step(verb content.Verb, depth int) string {
	key := verb.Argument().Name
	if verb == content.VerbSay {
		key = pick(g.Rand, key, "ann")
	}
	pairs := []string{key + ": " + g.value(verb.Argument(), depth)}
	fields := verb.Fields().Where(func(f *content.Field) bool {
		return g.has(verb, f) && (f.Name != "who" || key == "say")
	})
	exit := pick(g.Rand, append(fields.Where((*content.Field).LeadsOn), nil)...)
	link := cmp.Or(exit, verb.Argument())
	for _, f := range fields {
		if passings[f.Name] != nil && verb.TakesTarget() {
			if link.Shape == content.ShapeTarget && (link.Calls || f.Name == "with") && g.IntN(3) > 0 {
				pairs = append(pairs, f.Name+": "+pick(g.Rand, passings[f.Name]...))
			}
			continue
		}
		isUsual := f.Shape == content.ShapeChoice || f.Shape == content.ShapeData
		isPicked := g.IntN(4) == 0 || isUsual && g.IntN(4) > 0
		if f == exit || f.Required != "" || isPicked && !f.LeadsOn() {
			pairs = append(pairs, f.Name+": "+g.value(f, depth))
		}
	}
	return "{" + strings.Join(pairs, ", ") + "}"
}

// samples are values for each shape that needs no more than a pick.
var samples = map[content.Shape][]string{
	content.ShapeResult: {""},
	content.ShapeLine:   {"Yes", "No", "Well", `"I have {n} and {pack}"`},
	content.ShapeProse:  {"Softly"},
	content.ShapeWord:   {"shake", "dice"},
	content.ShapeTags:   {"loud", "[loud, slow]"},
	content.ShapeFlag:   {"true"},
	content.ShapeData:   {`{by: "{x}"}`, "{sides: 6}"},
	content.ShapeColor:  {`"#6ea8fe"`},

	content.ShapeStatus:   content.Statuses,
	content.ShapeComments: {"Why", "[{by: Lead, text: Too blunt, replies: [{text: Agreed}]}, Shorter]"},
	content.ShapeRule: {
		"calm", "not night", "not rich", "n % 2 == 0", "6 % (n - 5) >= 0", `'visits("s1") < 2'`,
		`'turns_since("s0") < 3'`, `'can_take("sail") or count(pack) == 0'`,
		"pace > 5", `'rank("crafts") < 2'`, `'pow(n, 2) < 9'`,
	},
	content.ShapeAssignment: {
		"n += 1", "x = x / 3 + n", `'n = random(0, 9)'`, `'pack += "rope"'`, `'pack -= "rope"'`,
		`'back = sequence("s2")'`,
	},
}

// passings are values for the fields that go with a target.
var passings = map[string][]string{
	"with": {"{p: 5}", `{p: "{p + 1}"}`, `{p: "{n}", next: s2}`, `{next: "{back}"}`},
	"into": {"n", "p", "x"},
}

// paramSamples stand in for half of the samples in a story with params.
var paramSamples = map[content.Shape][]string{
	content.ShapeLine:       {`"Number {p}"`},
	content.ShapeRule:       {"p < 4", "p % 2 == 0", "n > p"},
	content.ShapeAssignment: {"p += 1", "n = p", "next = back"},
}

var sampleNames = map[content.NameKind][]string{
	content.VariableName: {"n"},
	content.KeyName:      {"calm"},
	content.NodeName:     {"oar", "sail"},
}

func (g *generator) names(f *content.Field) []string {
	switch {
	case g.hasEconomy && f.OrGroup:
		return []string{"oar", "knot", "rig", "crafts"}
	case g.hasEconomy && f.Refers == content.NodeName:
		return []string{"oar", "sail", "knot", "knot", "mast"}
	}
	return sampleNames[f.Refers]
}

func (g *generator) value(f *content.Field, depth int) string {
	switch {
	case f.Shape == content.ShapeResult && g.hasResults:
		return pick(g.Rand, "p", "n + 1", `'random(1, 3)'`)
	case f.Name == "who", f.Name == "capture":
		return f.Sign + "said"
	case f.Name == "order" && !g.hasLines:
		return pick(g.Rand, f.ChoiceNames()[:content.OrderShuffle]...)
	case g.hasLines && f.Verb == content.VerbIf && g.IntN(3) == 0:
		return pick(g.Rand, `'random(1, 6) > n'`, `'calm and count(pick(pack)) == 0'`)
	case g.hasLines && f.Verb == content.VerbSay && g.IntN(2) == 0:
		return pick(g.Rand, `""`, `" "`, `" {i}and {/i} "`, `"{said} "`, `'{visits("s1")}{pause/} {rich} {pace}'`,
			`'{plural(n, one="a", other="% b")} {fixed(x, 1)}'`)
	case f.Name == "returns":
		return "false"
	case f.Name == "into" && g.hasCalls:
		return pick(g.Rand, "n", "p")
	case g.hasCalls && paramSamples[f.Shape] != nil && g.IntN(2) == 0:
		return pick(g.Rand, paramSamples[f.Shape]...)
	}
	switch f.Shape {
	case content.ShapeName, content.ShapeNames:
		return pick(g.Rand, g.names(f)...)
	case content.ShapeID:
		g.ids++
		return fmt.Sprint("i", g.ids)
	case content.ShapeChoice:
		return pick(g.Rand, f.ChoiceNames()...)
	case content.ShapeTarget:
		if f.Exits && !g.hasCalls {
			return pick(g.Rand, content.End, "missing", g.sequence(), g.sequence())
		}
		return g.sequence()
	case content.ShapeSteps, content.ShapeVariants:
		return g.steps(depth - 1)
	case content.ShapeBranch:
		return pick(g.Rand, g.sequence(), g.steps(depth-1), g.steps(depth-1))
	case content.ShapeOptions:
		return g.list(4, func() string { return g.step(g.optionVerb(), depth) })
	}
	if samples[f.Shape] == nil {
		panic("random stories have no samples for the shape of the field " + f.Name)
	}
	return pick(g.Rand, samples[f.Shape]...)
}

func (g *generator) optionVerb() content.Verb {
	if g.hasCalls && g.IntN(3) == 0 {
		return pick(g.Rand, content.VerbOffer, content.VerbOffer, content.VerbOtherwise)
	}
	return content.VerbOption
}

func (g *generator) sequence() string {
	if g.hasCalls && g.IntN(8) == 0 {
		return "$next"
	}
	return pick(g.Rand, "s0", "s1", "s2", "s3", "s2", "s3", "$back")
}
