package edit

import (
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func param(text string) content.Name { return name(content.ParamName, text) }

func TestParamsAndItemsAreEditedWhereTheyStand(t *testing.T) {
	runGoldens(t, []golden{
		{"a param is renamed in its own sequence and its callers", just(Rename(param("haggle.price"), "cost", true)), `
sequences:
  start:
    params: {price: 1}
    steps:
<      - {call: haggle, with: {price: "{price}"}}
>      - {call: haggle, with: {cost: "{price}"}}
      - {do: pay, with: {price: 1}}
  haggle:
<    params: {price: 0}
>    params: {cost: 0}
    steps:
<      - say: Only {price}.
<      - {call: haggle, with: {price: "{price - 1}"}, into: price, when: price > 0}
<      - return: price
>      - say: Only {cost}.
>      - {call: haggle, with: {cost: "{cost - 1}"}, into: cost, when: cost > 0}
>      - return: cost
>
>renamed:
>  params:
>    haggle.price: haggle.cost
`},
		{"a removed param is no longer passed", just(Undeclare(param("haggle.price"))), `
sequences:
  start:
    - call: haggle
<      with: {price: 5}
  haggle:
<    params: {price: 0}
    steps:
      - say: Hi.
`},
		{"a first param makes a map", just(Declare(param("start.price"), Of(expr.IntValue(2)))), `
sequences:
  start:
>    params: {price: 2}
>    steps:
    - say: Hi.
`},
		{"a sequence is renamed in every kind of link", just(Rename(name(content.SequenceName, "hub"), "inn", false)), `
sequences:
  start:
<    offered_in: hub
>    offered_in: inn
    params: {next: {type: sequence, start: start}, word: ""}
    steps:
<      - choose: [{offer: hub}, {text: Go., jump: hub}, {otherwise: hub}]
<      - {jump: start, with: {next: hub, word: hub}}
<  hub:
>      - choose: [{offer: inn}, {text: Go., jump: inn}, {otherwise: inn}]
>      - {jump: start, with: {next: inn, word: hub}}
>  inn:
    - choose: [{text: Stay.}]
`},
		{"an item is told from other text", just(Rename(name(content.ItemName, "calm"), "easy", false)), `
<lists: {moods: [calm, tense]}
<variables: {seen: [calm], word: calm}
>lists: {moods: [easy, tense]}
>variables: {seen: [easy], word: calm}
sequences:
  start:
<    - {set: seen += "calm", when: seen has "calm" and word has "calm"}
<    - say: Be calm, {count(["tense", "calm"])} {word == "calm"}
>    - {set: seen += "easy", when: seen has "easy" and word has "calm"}
>    - say: Be calm, {count(["tense", "easy"])} {word == "calm"}
`},
		{"a list is renamed", just(Rename(name(content.ListName, "moods"), "airs", false)), `
<lists: {moods: [calm]}
>lists: {airs: [calm]}
sequences:
  start:
<    - say: All {items("moods")} {item("moods", 1)}
>    - say: All {items("airs")} {item("airs", 1)}
`},
		{"items are added, moved, titled and removed", just(Then("", AddItems("moods", "wild"), MoveItemUp("wild"),
			Define(name(content.ItemName, "calm"), Field{"title", Text("at ease")}),
			Undeclare(name(content.ItemName, "tense")))), `
lists:
<  moods: [calm, tense]
>  moods: [{item: calm, title: at ease}, wild]
`},
		{"moved steps get their params, and a result comes back", func(p *content.Project) Op {
			return ExtractSequence(p.Sequences[0].Steps[1:], "rest")
		}, `
sequences:
  haggle:
    params: {price: 0, other: 1}
    steps:
      - say: Hi {other}.
<      - return: price
>      - jump: rest
>        with: {price: "{price}"}
>
>  rest:
>    params: {price: 0}
>    steps:
>      - return: price
`},
		{"an option's link keeps its values when it gets steps", func(p *content.Project) Op {
			return Insert(Position{Parent: step(p, "Go.")}, say("Hi."))
		}, `
sequences:
  start:
    - choose:
        - text: Go.
<          with: {n: 1}
<          jump: road
>          then:
>            - say: Hi.
>            - jump: road
>              with: {n: 1}
`},
	})
}

func TestEditsThatWouldChangeWhatParamsAndResultsMeanAreRefused(t *testing.T) {
	p := load(`
variables: {gold: 0, next: {type: sequence, start: haggle}}
sequences:
  start:
    - set: next = sequence("barter")
    - {call: $next, with: {price: 1}}
    - call: roll
    - choose: [{text: Go.}]
  haggle:
    params: {price: 0}
    steps:
      - set: price += 1
      - {return: 1, when: gold > 1}
      - say: Only {price}.
  barter: {params: {price: 0}, steps: [{say: "{price}"}]}
  roll: [{return: 4}]
  debts: {offered_in: start, steps: [{choose: [{text: Pay.}]}]}
`)
	haggle := p.Sequence("haggle").Steps
	wantRefusal(t, p, Declare(name(content.VariableName, "price"), Value{}), "has a param “price”")
	wantRefusal(t, p, Rename(name(content.VariableName, "gold"), "price", false), "has a param “price”")
	wantRefusal(t, p, Declare(param("haggle.gold"), Value{}), "already a variable")
	wantRefusal(t, p, Declare(name(content.CharacterName, "join"), Value{}), "field of a step")
	wantRefusal(t, p, Rename(param("haggle.price"), "cost", false), "through a variable")
	wantRefusal(t, p, ExtractSequence(haggle[:1], "new"), "change the param “price”")
	wantRefusal(t, p, ExtractSequence(haggle[1:2], "new"), "skips the rest")
	wantRefusal(t, p, ExtractSequence(p.Sequence("start").Steps[3:], "new"), "offered in this menu")
	wantRefusal(t, p, Move(haggle[2], Position{Sequence: "roll"}), "param of “haggle”")
	wantRefusal(t, p, InlineSequence("roll"), "returns a result")
}

func TestUnknownParamsListsAndItemsHaveFixesThatMendThem(t *testing.T) {
	for text, count := range map[string]int{
		`{call: haggle, with: {prise: "{1 + 1}"}}`: 2, `set: total += 1`: 2, `say: '{items("mood")}'`: 2,
		`set: seen += "calmm"`: 2,
	} {
		p := load(`
lists: {moods: [calm]}
variables: {seen: []}
sequences:
  start: [{call: haggle}]
  haggle:
    params: {price: 0}
    steps:
      - say: Only {price}.
      - ` + text)
		if p.Problems == nil {
			t.Fatal(text, "has no problem")
		}
		fixes := Fixes(p, p.Problems[0])
		if len(fixes) != count {
			t.Errorf("%s: got %d fixes", text, len(fixes))
		}
		for _, fix := range fixes {
			mended, _ := apply(t, p, fix.Op)
			for _, problem := range mended.Problems {
				if problem.Code != content.UnusedParam {
					t.Errorf("%s: “%s” leaves %v", text, fix.Label, problem)
				}
			}
		}
	}
}

func TestTypedArgumentsReadBackAsTheyWereTyped(t *testing.T) {
	p := load("sequences:\n  start: [{call: f}]\n  f: {params: {a: 0, b: 0}, steps: []}\n")
	for typed, want := range map[string]string{
		`a: min(1, 2) + 1, b: "x, {y}"`: "", `a: -1.5, b: true`: "", `a: ["x", "y"], b: [x]`: "", `a: "x" + "y"`: "",
		`a: "5", b: yes`: "", `1, x == 2)`: "a: 1, b: x == 2", `b = {gold}, a:`: "b: gold",
	} {
		with, err := ParseArguments(typed, p.Sequence("f").Params)
		if err != nil {
			t.Fatal(typed, err)
		}
		next, _ := apply(t, p, Update(step(p, "call"), Field{"with", with}))
		if want == "" {
			want = typed
		}
		if got := ArgumentsText(next.Sequences[0].Steps[0].Source.Get("with")); got != want {
			t.Errorf("%s came back as %s", typed, got)
		}
	}
}

func TestARenamedParamIsRespeltOnlyInTheTranslationsOfItsSequence(t *testing.T) {
	p := load(`
sequences:
  start: {params: {n: 0}, steps: [{say: "One {n}", id: a}, {call: other}]}
  other: {params: {n: 0}, steps: [{say: "Two {n}", id: b}]}
== locales/fr.csv
id,source,translation
a,One {n},Un {n}
b,Two {n},Deux {n}
`)
	change, err := Rename(param("start.n"), "k", false)(p)
	if want := "id,source,translation\na,One {k},Un {k}\nb,Two {n},Deux {n}\n"; err != nil ||
		change.Files[0].After.Text != want {
		t.Errorf("got %v and %q", err, change.Files[0].After.Text)
	}
}
