package loader_test

import (
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/contenttest"
)

const withCalls = `project: {limits: {depth: 50}}
variables: {n: 0, back: {type: sequence, start: f}}
sequences:
  start: [{call: f, with: {k: 1}, into: n}, {choose: [{offer: $back}, {otherwise: [grant: ring]}]}]
  f: {params: {k: 0}, steps: [{if: k > 1, then: [return: k]}, {jump: g}]}
  g: [{choose: [{text: a, then: [return: 1]}, {text: b}], repeat: true}]
  topic: {offered_in: start, steps: []}`

func TestProblemsOfCalls(t *testing.T) {
	if p := contenttest.Load(withCalls); len(p.Problems) > 0 {
		t.Fatal(p.Problems)
	}
	for old, cases := range map[string][]problemCase{
		"depth: 50": {{"depth: 0", "1:27 bad-value", "from 1 to 10000"}},
		"{k: 1}": {
			{"{kk: 1}", "4:27 unknown-name", "Did you mean “k”?"},
			{"{k: 1.5}", "4:27 bad-value", "cannot take a decimal number"},
			{`{k: "{n}!"}`, "4:27 bad-value", "cannot take text"},
			{"[1]", "4:27 bad-value", "names each param"},
			{`{k: "{k}"}`, "4:33 unknown-name", "is not a variable"},
		},
		"{k: 0}": {
			{"{k: 0, n: 0}", "5:22 duplicate-name", "is a variable"},
			{"{k: 0, ring: 0}", "5:22 duplicate-name", "is a key"},
			{"{k: 0, k: 0}", "5:22 duplicate-name", "The param"},
			{"{k: 0, spare: 0}", "5:22 unused-param", "“spare”"},
		},
		"return: 1": {
			{"return", "4:41 bad-value", "“g” can end with no result"},
			{"return: 1.5", "4:41 bad-value", "can return a decimal number"},
		},
		"{text: b}": {
			{"{text: b, leave: true}", "4:41 bad-value", "“g” can end with no result"},
			{"{text: b, with: {k: 1}}", "6:57 bad-value", "leads to none"},
			{"{text: b, into: n}", "6:57 bad-value", "has none"},
			{"{text: b, offer: f}", "6:57 unknown-field", "cannot stand beside “text”"},
		},
		"{jump: g}": {
			{"{jump: g}, {say: a}", "5:74 dead-step", "“jump”"},
			{"{offer: g}, {jump: g}", "5:64 unknown-field", "among the options"},
		},
		"{offer: $back}": {{"{offer: $back, with: {z: 1}}", "4:76 unknown-name", "No sequence has a param “z”"}},
		"offered_in: start": {
			{"offered_in: f", "7:23 bad-value", "has no menu"},
			{"status: draft", "7:3 unused-sequence", ""},
		},
	} {
		for _, c := range cases {
			expectProblem(t, contenttest.Load(strings.Replace(withCalls, old, c.text, 1)), c)
		}
	}
}

func TestAPassedSequenceIsUsed(t *testing.T) {
	p := contenttest.Load(`sequences:
  start: [{call: run, with: {next: a}}]
  run: {params: {next: {type: sequence, start: start}}, steps: [{call: $next, into: next}, {jump: $next}]}
  a: [return: 'sequence("b")']
  b: []`)
	if len(p.Problems) > 0 {
		t.Error(p.Problems)
	}
}

func TestACharacterMayHaveTheNameOfANewVerb(t *testing.T) {
	p := contenttest.Load(`characters: {jump: {}, offer: {}, otherwise: {}, returns: {}}
sequences: {start: [jump: a, offer: b, otherwise: c, returns: d]}`)
	if len(p.Problems) > 0 || p.Sequences[0].Lines != 4 {
		t.Error(p.Problems)
	}
}

func TestEachPartOfACallMovesTheHash(t *testing.T) {
	for _, change := range [][2]string{
		{"50", "51"}, {"{k: 0}", "{k: 2}"}, {"{k: 1}", "{k: 2}"}, {"jump", "goto"}, {"return: 1", "return: 2"},
		{"$back}", "$back, returns: false}"}, {"offered_in: start", "offered_in: g"}, {", into: n", ""},
	} {
		changed := strings.Replace(withCalls, change[0], change[1], 1)
		if contenttest.Load(changed).Hash() == contenttest.Load(withCalls).Hash() {
			t.Errorf("%q leaves the hash", change)
		}
	}
}
