package story_test

import (
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
)

// withSequences starts a play of some sequences, with a few variables for them to use.
func withSequences(sequences string) *story.Story {
	return begin("project: {limits: {depth: 2000, steps: 100000}}\n" +
		"variables: {n: 0, x: 0.5, back: {type: sequence, start: start}}\nsequences:" +
		strings.ReplaceAll(strings.ReplaceAll(sequences, "\t", ""), "\n", "\n  "))
}

func TestCallsAndGatheredMenus(t *testing.T) {
	for name, c := range map[string]struct {
		sequences string
		choices   []int
		want      string
	}{
		"each call has its own params": {`
			start: [{call: sum, with: {to: 1500}, into: n}, {call: sum, into: x}, {say: "{n} {x}"}]
			sum:
			  params: {to: 1, rest: 0}
			  steps: [{call: sum, with: {to: "{to - 1}"}, into: rest, when: to > 1}, {return: to + rest}]`,
			nil, "1125750 1 / END"},
		"a result may follow jumps": {`
			start: [{call: a, into: x}, {say: "{x}"}]
			a: [{choose: [{text: go, jump: b, with: {f: 3}}]}]
			b: {params: {f: 0.5}, steps: [{jump: c, with: {f: "{f / 2}"}}]}
			c: {params: {f: 0.0}, steps: [{if: "true", then: []}, {return: f}]}`,
			[]int{0}, "<go> / 1.5 / END"},
		"a goto passes values and forgets the callers": {`
			start: [{call: a}, {say: never}]
			a: [{goto: b, with: {bag: [rope, oil], next: c}}]
			b:
			  params: {bag: [], next: {type: sequence, start: a}}
			  steps: [{goto: $next, with: {t: "{bag}!", bag: []}}]
			c: {params: {t: ""}, steps: [{say: "{t}"}]}`,
			nil, "oil, rope! / END"},
		"a variable's target that gives no result aborts": {`
			start: [{set: 'back = sequence("a")'}, {call: $back, into: n}]
			a: []`, nil, "runtime_error"},
		"the project's limits hold": {`
			start: [{set: n += 1}, {goto: start, when: n < 20000}, {say: far}, {call: deep}]
			deep: [{call: deep}]`, nil, "far / call_depth"},
		"options join at the place of their offer, with their own params": {`
			start:
			  - repeat: true
			    choose:
			    - text: a
			    - {offer: t, with: {k: 1}}
			    - {offer: t, with: {k: 2}, leave: true}
			    - {offer: t, when: n > 9}
			  - say: bye
			t:
			  params: {k: 0}
			  steps: [{say: "t{k}"}, {choose: [{text: "o{k}", then: [{say: "in{k}"}]}]}, {say: out}]`,
			[]int{1, 2}, "t1 / t2 / <a | o1 | o2> / in1 / out / t1 / t2 / <a | o1 | o2> / in2 / out / bye / END"},
		"a gathered menu may be in a call, gather more, or be missing": {`
			start: [{choose: [{offer: none}, {offer: a}]}, {say: end}]
			none: [{say: nothing}]
			a: [{call: b}, {say: a}]
			b: [{choose: [{offer: c}, {text: own}]}, {say: b}]
			c: [{choose: [{text: deep}]}, {choose: [{text: second}]}]`,
			[]int{0, 0}, "nothing / <deep | own> / <second> / b / a / end / END"},
		"an empty menu is not passed over while it is gathered": {`
			start: [{choose: [{offer: a}]}, {say: end}]
			a: [{choose: [{text: hidden, when: n > 0}]}, {say: never}]`, nil, "end / END"},
		"an offer that does not return leaves as a jump does": {`
			start: [{call: hub, into: n}, {say: "{n}"}]
			hub: [{choose: [{offer: a, returns: false}, {otherwise: [{return: 1}]}]}]
			a: [{choose: [{text: x}]}, {return: 7}]`, []int{0}, "<x> / 7 / END"},
		"a goto drops the menu that is being gathered": {`
			start: [{choose: [{offer: a}, {text: never}]}]
			a: [{goto: b}]
			b: [{choose: [{text: b}]}]`, []int{0}, "<b> / END"},
		"topics come first, and an offer's once is used up by a choice": {`
			start: [{repeat: true, choose: [{text: own}, {offer: b, once: true}]}]
			a: {offered_in: start, steps: [{choose: [{text: a, once: true}]}]}
			b: [{choose: [{text: b}]}]`,
			[]int{0, 1}, "<a | own | b> / <own | b> / <own>"},
		"the first otherwise that is allowed runs when nothing is offered": {`
			start:
			  - repeat: true
			    choose: [{otherwise: [{say: never}], when: n > 0}, {offer: a}, {otherwise: [], leave: true}]
			  - say: '{turns_since("start")}'
			a: [{choose: [{text: x, once: true}, {text: locked, requires: n > 0}, {otherwise: [say: a], once: true}]}]`,
			[]int{0}, "<x | [locked]> / a / 1 / END"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, play(withSequences(c.sequences), c.choices...), c.want) })
	}
}

const pricedTopics = `
	start: [{choose: [{offer: ware, with: {price: 1}}, {offer: ware, with: {price: 5}}, {text: Leave}]}]
	ware:
	  params: {price: 0, tip: 0}
	  steps: [{say: look}, {choose: [{text: "Pay {price}", requires: n >= price}]}, {say: "Paid {price}"}]
	bark: [{choose: [{text: psst}]}]`

func TestTheHostChangesAGatheredMenuWithoutGatheringItAgain(t *testing.T) {
	s := withSequences(pricedTopics)
	expect(t, turn(s), "look / look / <Leave | [Pay 1] | [Pay 5]>")
	expect(t, s.PendingOptions()[1].Why.Detail(), "n is 0, price is 5")
	must(s.Set("n", expr.IntValue(5)))
	expect(t, turn(s), "<Pay 1 | Pay 5 | Leave>")
	must(s.Call("bark"))
	expect(t, play(s, 0, 1), "<psst> / <Pay 1 | Pay 5 | Leave> / Paid 5 / END")
}

func TestAPatchedSaveKeepsItsParamsAndGatheredOptions(t *testing.T) {
	for name, c := range map[string]struct {
		old, patched string
		want         string
		lost         []story.LossCode
	}{
		"unchanged": {"", "", "<Pay 1 | Pay 5 | Leave> / Paid 5 / END", nil},
		"a new param": {
			"{price: 0,", "{tax: 2, price: 0.5,",
			"<Pay 1 | Pay 5 | Leave> / Paid 5 / END", nil,
		},
		"a renamed param": {
			"tip", "fee", "<Pay 1 | Pay 5 | Leave> / Paid 5 / END", []story.LossCode{story.VariableGone},
		},
		"a new topic": {
			"bark: [{choose: [{text: psst}]}]",
			"bark: {offered_in: start, steps: [{say: new}, {choose: [{text: psst}]}]}",
			"new / <psst | Pay 1 | Pay 5 | Leave> / Paid 1 / END", nil,
		},
		"a menu that is gone": {
			`{choose: [{text: "Pay {price}", requires: n >= price}]}, `, "",
			"<Leave>", []story.LossCode{story.StepGone},
		},
	} {
		t.Run(name, func(t *testing.T) {
			saved, s := withSequences(pricedTopics), withSequences(strings.ReplaceAll(pricedTopics, c.old, c.patched))
			turn(saved)
			must(saved.Set("n", expr.IntValue(5)))
			turn(s)
			losses, err := s.LoadWithLosses(throughJSON(saved.Save()))
			must(err)
			var codes []story.LossCode
			for _, loss := range losses {
				codes = append(codes, loss.Code)
			}
			expect(t, codes, c.lost)
			got := turn(s)
			if s.Choose(1) == nil {
				got += " / " + turn(s)
			}
			expect(t, got, c.want)
		})
	}
}

func TestADiffShowsParams(t *testing.T) {
	s := withSequences("\nstart: {params: {k: 1}, steps: [{choose: [{text: a, then: [set: k += 1]}], repeat: true}]}")
	turn(s)
	before := s.Snapshot()
	must(s.Choose(0))
	turn(s)
	expect(t, toJSON(story.Compare(before, s.Snapshot()).Params), `{"start.k":{"before":{"int":1},"after":{"int":2}}}`)
}

func BenchmarkDeepRecursion(b *testing.B) {
	s := withSequences(`
		start: [{call: sum, with: {to: 1900}, into: n}]
		sum:
		  params: {to: 1, rest: 0}
		  steps: [{call: sum, with: {to: "{to - 1}"}, into: rest, when: to > 1}, {return: to + rest}]`)
	for b.Loop() {
		turn(s.Fork())
	}
}
