package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

func TestAJumpFarAheadIsAChip(t *testing.T) {
	var text strings.Builder
	text.WriteString(
		"sequences:\n  start:\n    - choose: [{text: a, goto: s0}, {text: b, goto: s5}, {text: c, goto: s50}]\n")
	for i := range 50 {
		fmt.Fprintf(&text, "  s%d: [{goto: s%d}]\n", i, i+1)
	}
	d := Flow(contenttest.Load(text.String()+"  s50: [{say: Done.}]\n  side: [{goto: s50}]\n"), Scope{})
	same(t, d.Cards[0].ChipTargets(), []string{"s50"})
	same(t, len(d.Edges), 2+50+1)
}

func BenchmarkFlowAfterAnEdit(b *testing.B) {
	project, err := loader.Load(contenttest.Large(110_000))
	if err != nil {
		b.Fatal(err)
	}
	scene := laidOut(b, Flow(project, Scope{}))
	for b.Loop() {
		if _, err := Flow(project, Scope{}).Layout(b.Context(), scene, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestHiddenLinesAreCountedWhereTheyStandAndABrokenLineShowsItsWords(t *testing.T) {
	text := "sequences:\n  start:\n" + strings.Repeat("    - say: Rain.\n", 20) +
		"    - say: Hello, {nobody}.\n    - goto: start\n"
	rows := Flow(contenttest.Load(text), Scope{}).Cards[0].Rows
	same(t, []string{rows[openingRows].Text, rows[openingRows+1].Text, rows[openingRows+2].Lead}, []string{
		fmt.Sprint(20-openingRows, " more"), "Hello, {nobody}.", "goto",
	})
}

const tavern = `
variables: {coins: 0, host: Ann, dark: false}
sequences:
  start:
    - {say: "You see ", join: after}
    - vary: [{say: a gull}, {say: a crow}]
    - {say: ", and a rat", join: before, when: dark}
    - {say: "Well, ", who: $host, join: after}
    - {call: price, with: {base: "{coins}", tip: 2}, into: coins}
    - jump: tavern
  price: {params: {base: 0, tip: 0}, steps: [{return: base + tip}]}
  tavern:
    - choose: [{offer: tavern.news}, {text: Sit.}, {otherwise: road}]
  tavern.news: [{choose: [{text: Any news?}]}]
  debts: {offered_in: tavern, steps: [{choose: [{text: About that debt.}]}]}
  road: [{say: Rain.}]
`

func TestCardsShowParamsResultsJoinedLinesAndTopics(t *testing.T) {
	var rows []string
	for _, card := range Flow(contenttest.Load(tavern), Scope{}).Cards[:5] {
		for _, row := range card.Rows {
			rows = append(rows, strings.TrimSpace(row.Lead+" "+row.Text))
		}
	}
	same(t, rows, []string{
		"You see [a gull|a crow][, and a rat]", "$host Well,…", "call price({coins}, 2) → coins", "jump tavern",
		"params base, tip", "return base + tip",
		"topics debts", "offer .news", "1 Sit.", "otherwise road",
		"1 Any news?",
		"offered in tavern", "1 About that debt.",
	})
}

func TestEachKindOfLinkHasItsOwnLook(t *testing.T) {
	d := Flow(contenttest.Load(tavern), Scope{})
	var edges []string
	looks := map[Edge]bool{}
	for _, e := range d.Edges {
		edges = append(edges, fmt.Sprint(e.Kind, ": ", d.Cards[e.To].ID))
		looks[Edge{Style: e.Style, Tone: e.Tone}] = true
	}
	same(t, edges, []string{
		"call: price", "jump: tavern", "offered in: debts", "offer: tavern.news", "otherwise: road",
	})
	same(t, len(looks), len(edges))
	same(t, len(Flow(contenttest.Load(tavern), Scope{Around: "debts"}).Cards), 5)
}

func TestAFunctionKeepsOneEdgeAndItsCallsGiveWayToOptions(t *testing.T) {
	text := "sequences:\n  start: [{call: f}, {goto: a}]\n  a: [{call: f}, {goto: b}]\n  f: [{say: Tick.}]\n  b:\n" +
		strings.Repeat("    - call: f\n", 20) + "    - choose: [{text: Stay.}, {text: Go.}]\n"
	d := Flow(contenttest.Load(text), Scope{})
	same(t, []int{len(d.Edges), d.Cards[2].Arrivals}, []int{3, 2})
	rows := d.Cards[3].Rows[openingRows:]
	same(t, []string{rows[0].Text, rows[0].Chip.Text, rows[1].Text, rows[2].Text},
		[]string{"17 more", "f", "Stay.", "Go."})
}
