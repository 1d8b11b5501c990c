package changes_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

const story = `project: {title: Ferry}
characters:
  ada: {name: Ada}
  ben: {name: Ben}
variables:
  gold: 5
  mood: {start: 0, note: How she feels}
sequences:
  start:
    - say: The river is high today.
    # She is in a hurry.
    - ada: Will you take me across?
      id: ask
      comments: [Too polite]
    - ben: That will be {gold} coins.
    - choose:
        - text: Pay the man.
          requires: gold >= 5
          then:
            - set: gold -= 5
            - grant: paid
            - ben: Mind the step.
        - text: Walk away.
          goto: bank
    - if: paid
      then:
        - say: The boat slides out.
        - do: splash
          with: {size: 2, by: oar}
    - goto: bank
  bank:
    - say: Reeds, and nothing else.
    - ada: I should have swum.
trees:
  craft:
    nodes:
      oar: {title: Long oar, cost: {gold: 2, mood: 1}}
      sail: {requires: oar}
`

const (
	river = "    - say: The river is high today.\n"
	ask   = "    # She is in a hurry.\n    - ada: Will you take me across?\n      id: ask\n" +
		"      comments: [Too polite]\n"
	price = "    - ben: That will be {gold} coins.\n"
	reeds = "    - say: Reeds, and nothing else.\n"
	walk  = "        - text: Walk away.\n          goto: bank\n"
)

// edits has replacements in the story, and the changes that a writer would name.
var edits = map[string]struct {
	replace []string
	want    string
}{
	"reformatted": {[]string{
		"Walk away.", `"Walk away."`, "gold -= 5", "gold-=5", "grant: paid", "grant: [paid]", "gold >= 5", "(gold>=5)",
		"{size: 2, by: oar}", "{by: 'oar', size: 2}", "{gold: 2, mood: 1}", "{mood: 1, gold: 2}",
		"gold: 5\n", "gold: {start: 5}\n", reeds, "    - {say: 'Reeds, and nothing else.', once: false}\n",
	}, ""},
	"first id": {[]string{reeds, reeds + "      id: reeds\n      status: final\n"}, ""},
	"reworded": {
		[]string{"high today", "low today"},
		"start: Line reworded: The river is high today. → The river is low today.",
	},
	"speaker": {[]string{"ada: I should", "ben: I should"}, "bank: Speaker changed: ada → ben"},
	"note":    {[]string{reeds, reeds + "      note: Slowly\n"}, "bank: Note changed:  → Slowly"},
	"removed": {[]string{ask, ""}, "start: Line removed: Will you take me across? → "},
	"added":   {[]string{reeds, reeds + "    - ben: Good luck.\n"}, "bank: Line added:  → Good luck."},
	"option":  {[]string{walk, ""}, "start: Option removed: Walk away. → "},
	"set":     {[]string{"-= 5", "-= 4"}, "start: Logic changed: set: gold -= 5 → set: gold -= 4"},
	"rule": {
		[]string{"requires: gold >= 5", "once: true"},
		"start: Logic changed: requires: gold >= 5 → once: true",
	},
	"call": {[]string{"  goto: bank", "  call: bank"}, "start: Logic changed: goto: bank → call: bank"},
	"data": {
		[]string{"size: 2", "size: 3"},
		`start: Logic changed: with: {by: "oar", size: 2} → with: {by: "oar", size: 3}`,
	},
	"past menu": {
		[]string{price, "", "    - if:", price + "    - if:"},
		"start: Line moved here:  → That will be {gold} coins.",
	},
	"block": {
		[]string{river + ask, "", reeds, reeds + river + ask},
		"bank: 2 lines moved here from start:  → The river is high today. … Will you take me across?",
	},
	"wrapped": {
		[]string{reeds, "    - if: gold > 9\n      then:\n    " + reeds},
		"bank: Step added:  → if: gold > 9\nbank: Line moved here:  → Reeds, and nothing else.",
	},
	"split": {
		[]string{"    - choose:", "    - goto: fare\n  fare:\n    - choose:"},
		"start: Split off into fare:  → ",
	},
	"sequence": {[]string{"trees:", "  far:\n    - say: Mud.\ntrees:"}, "far: Sequence added, with 1 line:  → "},
	"renamed":  {[]string{"bank", "shore"}, "shore: Renamed from bank:  → "},
	"recorded": {
		[]string{"bank", "shore", "trees:", "renamed: {sequences: {bank: shore}}\ntrees:"},
		"shore: Renamed from bank:  → ",
	},
	"unsure": {
		[]string{reeds, "    - say: Reeds, and nothing more.\n    - say: Reeds, and nothing more.\n"},
		"bank: Line removed, or perhaps changed: Reeds, and nothing else. → \n" +
			"bank: Line added:  → Reeds, and nothing more.\nbank: Line added:  → Reeds, and nothing more.",
	},
	"jump": {[]string{"  goto: bank", "  jump: bank"}, "start: Logic changed: goto: bank → jump: bank"},
	"limits": {
		[]string{"title: Ferry", "title: Ferry, limits: {depth: 9}"},
		"project settings: Logic changed: limits: depth 0, steps 0 → limits: depth 9, steps 0",
	},
	"params": {
		[]string{"  bank:\n", "  bank:\n    params: {mud: 1}\n    steps:\n"}, "bank: Logic changed:  → params: mud 1",
	},
	"alias": {
		[]string{reeds, "    - &reeds {say: 'Reeds, and nothing else.'}\n", "swum.\n", "swum.\n    - *reeds\n"},
		"bank: Line added:  → Reeds, and nothing else.",
	},
	"other tree": {
		[]string{"      sail:", "  lore:\n    nodes:\n      sail:"},
		"tree lore: Tree added:  → \nnode sail: Moved here from the tree craft:  → ",
	},
	"variable":  {[]string{"gold", "coins"}, "variable coins: Renamed from gold:  → "},
	"character": {[]string{"ada", "eve"}, "character eve: Renamed from ada:  → "},
	"key":       {[]string{"paid", "fare"}, "key fare: Renamed from paid:  → "},
	"node": {
		[]string{"oar:", "pole:", "requires: oar", "requires: pole"},
		"node pole: Renamed from oar:  → ",
	},
	"start": {[]string{"gold: 5\n", "gold: 6\n"}, "variable gold: Logic changed: start: 5 → start: 6"},
	"name":  {[]string{"name: Ben", "name: Benno"}, "character ben: Name changed: Ben → Benno"},
	"title": {[]string{"Ferry", "Ford"}, "project settings: Title changed: Ferry → Ford"},
	"cost": {
		[]string{"gold: 2", "gold: 3"},
		"node oar: Logic changed: cost: gold 2, mood 1 → cost: gold 3, mood 1",
	},
	"new node": {[]string{"      sail:", "      keel: {}\n      sail:"}, "node keel: Node added:  → "},
	"new tree": {
		[]string{"trees:\n", "trees:\n  lore:\n    nodes: {tides: {}}\n"},
		"tree lore: Tree added:  → ",
	},
	"declared": {[]string{"variables:\n", "variables:\n  hour: 1\n"}, "variable hour: Variable added:  → "},
}

const tavern = `lists:
  moods: [calm, tense, furious]
variables: {seen: [calm], host: Ann, guest: Bo, paid: 0}
sequences:
  start:
    - {say: "You look ", who: $host, join: after}
    - say: thirsty tonight.
      when: seen has "calm"
    - choose:
        - {offer: ware, with: {price: 1}}
        - {text: Leave the tavern., once: true}
        - {otherwise: road}
    - set: seen += "tense"
  ware:
    params: {price: 0}
    steps:
    - choose: [{text: Pay the price.}]
  debts:
    offered_in: start
    steps:
    - choose: [{text: About that debt.}]
  road:
    - say: Rain on the road.
`

func TestListsOffersAndJoinsAreComparedAndReverted(t *testing.T) {
	const items, offer = "list moods: Logic changed: items: calm, tense, furious → items: ", "start: Logic changed: "
	for _, c := range [][]string{
		{items + "calm, furious, tense", "tense, furious", "furious, tense"},
		{items + "calm, tense, furious, sad 9 “low”", "furious", "furious, {item: sad, number: 9, title: low}"},
		{"list coins: List added:  → ", "lists:", "lists:\n  coins: [copper]"},
		{"list tempers: Renamed from moods:  → ", "moods", "tempers"},
		{"item serene: Renamed from calm:  → ", "calm", "serene"},
		{"item edgy: Renamed from tense:  → ", "tense", "edgy"},
		{offer + "who: host → who: guest", "$host", "$guest"},
		{offer + "join: after → ", ", join: after", ""},
		{offer + "with: {price: 1} → with: {price: 2}", "price: 1", "price: 2"},
		{offer + " → returns: false", "offer: ware,", "offer: ware, returns: false,"},
		{offer + "otherwise: road → otherwise: END", "otherwise: road", "otherwise: END"},
		{offer + "otherwise: road → \nstart: Line added:  → No.", "otherwise: road", "otherwise: [say: No.]"},
		{"start: Step removed: otherwise: road → ", "        - {otherwise: road}\n", ""},
		{
			"start: Offer added:  → offer: debts",
			"        - {text: Leave", "        - offer: debts\n        - {text: Leave",
		},
		{"debts: Logic changed: offered_in: start → offered_in: start, ware", "in: start", "in: [start, ware]"},
	} {
		want, replace := c[0], c[1:]
		t.Run(want, func(t *testing.T) {
			older, newer := contenttest.Load(tavern), contenttest.Load(strings.NewReplacer(replace...).Replace(tavern))
			if got := describe(changes.Compare(older, newer)); got != want {
				t.Errorf("got %s", got)
			}
			for seed := range uint64(3) {
				revertAll(t, rand.New(rand.NewPCG(seed, 0)), older, newer)
				revertAll(t, rand.New(rand.NewPCG(seed, 0)), newer, older)
			}
		})
	}
}

func TestAStepComesBackWithTheNewNameOfAnItem(t *testing.T) {
	newer := strings.NewReplacer("tense", "edgy", `    - set: seen += "tense"`+"\n", "").Replace(tavern)
	c := changes.Compare(contenttest.Load(tavern), contenttest.Load(newer))
	reverted, err := revert(c, c.Changes[1])
	if err != nil || reverted.Files[0].Text != strings.ReplaceAll(tavern, "tense", "edgy") {
		t.Errorf("%v:\n%s", err, reverted.Files[0].Text)
	}
}

func describe(c *changes.Comparison) string {
	var lines []string
	for _, change := range c.Changes {
		before, after := change.Shown()
		lines = append(lines, fmt.Sprintf("%s: %s: %s → %s", change.Heading(), change.Summary(), before, after))
	}
	return strings.Join(lines, "\n")
}

func edited(replace ...string) *content.Project {
	return contenttest.Load(strings.NewReplacer(replace...).Replace(story))
}

func TestEditsReadAsAWriterWouldSayThem(t *testing.T) {
	for name, e := range edits {
		if got := describe(changes.Compare(contenttest.Load(story), edited(e.replace...))); got != e.want {
			t.Errorf("%s:\n%s\nwant:\n%s", name, got, e.want)
		}
	}
}

func TestEachEditCanBeRevertedInBothDirections(t *testing.T) {
	for name, e := range edits {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(3) {
				r := rand.New(rand.NewPCG(seed, 0))
				revertAll(t, r, contenttest.Load(story), edited(e.replace...))
				revertAll(t, r, edited(e.replace...), contenttest.Load(strings.ReplaceAll(story, "\n", "\r\n")))
			}
		})
	}
}

func TestOneSampleCanBeRevertedIntoAnother(t *testing.T) {
	var samples []*content.Project
	for _, example := range assets.Examples {
		project, err := loader.Load(example.Files)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, project)
	}
	for i, older := range samples {
		revertAll(t, rand.New(rand.NewPCG(1, 1)), older, samples[(i+1)%len(samples)])
	}
}

func TestARemovedLineComesBackWithItsIDAndCommentsAndTheNewNames(t *testing.T) {
	c := changes.Compare(contenttest.Load(story), edited(ask, "", price, "", "gold", "coins", "ada", "eve"))
	for {
		i := slices.IndexFunc(c.Changes, func(c *changes.Change) bool { return c.Kind == changes.Removed })
		if i < 0 {
			break
		}
		reverted, err := revert(c, c.Changes[i])
		if err != nil {
			t.Fatal(err)
		}
		c = changes.Compare(c.Older.Project, reverted)
	}
	if got, want := c.Newer.Files[0].Text, edited("gold", "coins", "ada", "eve").Files[0].Text; got != want {
		t.Errorf("the file is:\n%s", got)
	}
}

func TestWordsAreCountedByCharacter(t *testing.T) {
	c := changes.Compare(contenttest.Load(story),
		edited("take me across", "row me over", "ada: I should", "ben: I should", river, "", reeds, reeds+river))
	got := map[string]changes.WordCount{}
	for name, count := range c.Words() {
		got[name.Text] = *count
	}
	if want := "map[ada:{2 2 6} ben:{1 4 0}]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func revert(c *changes.Comparison, change *changes.Change) (*content.Project, error) {
	made, err := edit.Revert(c, change)(c.Newer.Project)
	return loader.Relink(c.Newer.Project, made.Applied(c.Newer.Sources())), err
}

// revertAll reverts changes in a random order until none is left. One may have to wait for another.
func revertAll(t *testing.T, r *rand.Rand, older, newer *content.Project) {
	t.Helper()
	c := changes.Compare(older, newer)
	for budget := 3*len(c.Changes) + 3; len(c.Changes) > 0; budget-- {
		var err error
		for _, i := range r.Perm(len(c.Changes)) {
			newer, err = revert(c, c.Changes[i])
			if err == nil {
				break
			}
		}
		if err != nil || budget == 0 {
			t.Fatalf("these stay (%v):\n%s\n%s\nwas:\n%s", err, describe(c), newer.Files[0].Text, older.Files[0].Text)
		}
		c = changes.Compare(older, newer)
	}
	if got, want := outline(newer), outline(older); got != want {
		t.Fatalf("with no change left, the steps are:\n%s\nwant:\n%s", got, want)
	}
}

// outline gives the words and the nesting of all steps, by sequence.
func outline(p *content.Project) string {
	var sequences []string
	for _, sequence := range p.Sequences {
		text := sequence.Name + "\n"
		for step := range sequence.Walk() {
			text += fmt.Sprintln(strings.ReplaceAll(changes.Quote(step), " ", ""), len(step.Steps), step.Once)
		}
		sequences = append(sequences, text)
	}
	slices.Sort(sequences)
	return strings.Join(sequences, "")
}

func TestANewRuleIsNeverHidden(t *testing.T) {
	const menu = "variables: {gold: 0}\nsequences: {start: [{repeat: true, choose: [{text: Wait.}, %s]}]}"
	for option, want := range map[string]string{
		"{text: 'See you, Jory.', leave: true, requires: gold > 0}": "reworded See you, Jory. [];" +
			"logic requires: gold > 0 [];",
		"{text: Rob him., when: gold < 1, then: [set: gold += 5]}": "removed  [leave: true];" +
			"added Rob him. [when: gold < 1 set: gold += 5];",
	} {
		older, got := contenttest.Load(fmt.Sprintf(menu, "{text: Until later., leave: true}")), ""
		for _, c := range changes.Compare(older, contenttest.Load(fmt.Sprintf(menu, option))).Changes {
			got += fmt.Sprintf("%s %s %v;", c.Kind, c.After, c.Does)
		}
		if got != want {
			t.Errorf("%s gives %s", option, got)
		}
	}
}
