package mend_test

import (
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/mend"
)

const tavern = `
variables: {gold: 9}
sequences:
  start:
    - say: The tavern is warm.
    - choose:
        - {offer: ware, with: {name: Ale, price: 1}}
        - {offer: ware, with: {name: Wine, price: 3}}
        - {text: Leave., leave: true}
      repeat: true
    - say: Out.
  ware:
    params: {name: "", price: 0}
    steps: [{choose: [{text: "{name} for {price}.", then: [{set: gold -= price}]}]}]
  debts:
    offered_in: start
    steps: [{choose: [{text: Debts are owed to the miller., then: [{say: He shrugs.}]}]}]
  news:
    offered_in: start
    steps: [{choose: [{text: News from the coast?, then: [{say: None.}]}]}]
`

func TestMenusThatGatherAreMended(t *testing.T) {
	compile := func(pairs ...string) *story.Program {
		return must(story.Compile(contenttest.Load(strings.NewReplacer(pairs...).Replace(tavern))))
	}
	const warm = "    - say: The tavern is warm.\n"
	const topic = "  rain: {offered_in: start, steps: [{choose: [{text: Rain again.}]}]}\n  debts:\n"
	for name, c := range map[string]struct {
		edit          []string
		inputs, kinds string
	}{
		"a new line":       {[]string{warm, "    - say: Hot.\n"}, "Debts {name} News Leave", ""},
		"a new topic":      {[]string{"  debts:\n", topic}, "Debts {name} News Leave", ""},
		"a reworded topic": {[]string{"to the miller", "to the old miller"}, "Debts {name} News Leave", "reworded"},
		"a renamed topic":  {[]string{"  news:", "  gossip:"}, "Debts {name} News Leave", "renamed"},
		"a menu in front": {
			[]string{warm, "    - call: door\n" + warm, "  ware:", "  door: [{choose: [{text: Bow.}]}]\n  ware:"},
			"Bow Debts {name} News Leave", "new_menu",
		},
		"a menu in a topic": {
			[]string{"{say: He shrugs.}", "{choose: [{text: Nod.}]}"}, "Debts Nod {name} News Leave", "new_menu",
		},
	} {
		t.Run(name, func(t *testing.T) {
			now := compile(c.edit...)
			result := one(now, record(compile(), "Debts Wine News Leave"))
			expect(t, inputsOf(result.Journal()), c.inputs)
			expect(t, kindsOf(result), c.kinds)
			expect(t, result.Journal().Checkpoint.Variables["gold"].String(), "6")
			expect(t, len(one(now, result.Journal()).Repairs), 0)
		})
	}
	locked := compile(`for {price}.",`, `for {price}.", requires: price < 2,`)
	result := one(locked, record(compile(), "Ale Wine Leave"))
	expect(t, result.Outcome, mend.Stuck)
	expect(t, kindsOf(result), string(mend.OptionLocked))
}
