package studio_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
)

const bazaar = `variables: {coins: 3, word: ""}
sequences:
  haggle:
    params: {price: 0, by: ""}
    steps:
      - say: Only {price}, {by}.
      - return: price
  start:
    - say: Hi.
`

func TestCallsJoinsAndGatheredMenusAreTyped(t *testing.T) {
	for name, c := range map[string]struct{ typed, want string }{
		"a call": {
			"/call haggle(coins + 1, by: \"Ada\")\n/into coins\n/capture word\n",
			"- call: haggle\n  with: {price: \"{coins + 1}\", by: Ada}\n  into: coins\n  capture: word\n",
		},
		"a result": {"/return coins * 2\n", "- return: coins * 2\n"},
		"a jump":   {"/jump haggle\n", "- jump: haggle\n"},
		"glue": {
			"You see <>\n<> a rat<>\n<>.\n",
			"- say: \"You see \"\n  join: after\n- say: \" a rat\"\n  join: both\n- say: .\n  join: before\n",
		},
		"who":     {"$word: Yes.\n", "- say: Yes.\n  who: $word\n"},
		"shuffle": {"/vary\n/shuffle\nA.\n", "- vary:\n    - say: A.\n  order: shuffle\n"},
		"offers": {
			"/offer haggle\n/otherwise\nNothing.\n* Go.\n",
			"- choose:\n    - offer: haggle\n    - otherwise:\n        - say: Nothing.\n    - text: Go.\n",
		},
		"a last resort": {"/otherwise\n-> END\n", "- choose:\n    - otherwise: END\n"},

		"ink's tunnel":    {"-> haggle(1) ->\nBye.\n", "- call: haggle\n  with: {price: 1}\n- say: Bye.\n"},
		"ink's divert":    {"-> haggle(1)\n", "- goto: haggle\n  with: {price: 1}\n"},
		"ink's chain":     {"-> haggle -> END\n", "- call: haggle\n- goto: END\n"},
		"ink's return":    {"->->\n", "- return\n"},
		"ink's logic":     {"~ coins += 1\n~ haggle(2)\n", "- set: coins += 1\n- call: haggle\n  with: {price: 2}\n"},
		"ink's result":    {"~ return coins\n", "- return: coins\n"},
		"ink's no result": {"~ return\n", "- return\n"},
		"ink's options": {
			"<- haggle\n+ [Nod.]\n* [Lie] No.\n+ [Go.] -> END\n",
			"- choose:\n    - offer: haggle\n    - text: Nod.\n" +
				"    - text: \"[Lie] No.\"\n    - text: Go.\n      goto: END\n",
		},
		"ink's links in options": {
			"* A -> haggle ->\n* B\n->->\n",
			"- choose:\n    - text: A\n      then:\n        - call: haggle\n" +
				"    - text: B\n      then:\n        - return\n",
		},
		"ink's links in arms": {
			"/if coins > 1\n-> haggle(1) ->\n/else\n->->\n",
			"- if: coins > 1\n  then:\n    - call: haggle\n      with: {price: 1}\n  else:\n    - return\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := openStory(t, bazaar)
			u.goTo("start")
			u.types(c.typed)
			u.hasStory(bazaar + "    " + strings.ReplaceAll(strings.TrimSuffix(c.want, "\n"), "\n", "\n    ") + "\n")
		})
	}
}

func TestGlueIsRemovedByTheKeysAndSurvivesASplit(t *testing.T) {
	u := openStory(t, bazaar+"    - {say: one two, join: both}\n")
	u.goTo("start")
	u.keys(fyne.KeyUp, fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft, fyne.KeyReturn)
	u.storyHas("{say: one, join: before}\n    - say: two\n      join: after\n")
	u.keys(fyne.KeyEnd, fyne.KeyDelete, fyne.KeyUp, fyne.KeyHome, fyne.KeyBackspace)
	u.storyHas("{say: one}\n    - say: two\n")
}

func TestAParamIsAddedRetypedRenamedAndRemoved(t *testing.T) {
	u := openStory(t, bazaar+"    - {call: haggle, with: {price: 1}}\n")
	u.goTo("haggle")
	u.types("/param\ntries = 2\n")
	u.storyHas(`params: {price: 0, by: "", tries: 2}`)
	u.click("price = 0")
	u.click("decimal")
	u.click("Rename")
	u.types("cost\n")
	u.storyHas(`params: {cost: 0.0, by: "", tries: 2}`)
	u.storyHas("with: {cost: 1}")
	u.click("Delete this param")
	u.keys(fyne.KeyReturn)
	u.storyHas("- {call: haggle}\n")
}

func TestPastedStepsBringTheirParams(t *testing.T) {
	u := openStory(t, bazaar)
	u.goTo("haggle")
	u.press(ui.Bare(fyne.KeyUp), shiftUp, copyKey)
	u.goTo("start")
	u.press(pasteKey)
	u.storyHas("  start:\n    params: {price: 0, by: \"\"}\n")
}

func TestASequenceIsOfferedInAHubWhichShowsIt(t *testing.T) {
	u := openStory(t, bazaar+"    - choose: [{text: Go.}]\n")
	u.goTo("haggle")
	u.click("+ offered in")
	u.types("start\n")
	u.storyHas("offered_in: start\n")
	u.goTo("start")
	u.sees("topic", "from story.yaml")
}

func TestInkMeansTheSameWhenEachKeyIsSaved(t *testing.T) {
	u := openStory(t, bazaar)
	u.goTo("start")
	for _, key := range "~ haggle(2)\n+ A -> haggle(1) ->->\n" {
		u.types(string(key))
		u.press(save)
	}
	u.hasStory(bazaar + `    - call: haggle
      with: {price: 2}
    - choose:
        - text: A
          then:
            - call: haggle
              with: {price: 1}
            - return
`)
}

func TestUndoBringsAnOptionsBracketsBack(t *testing.T) {
	u := openStory(t, bazaar)
	u.goTo("start")
	u.types("* [Nod.]\n")
	u.press(undo)
	u.storyHas("[Nod.]")
}

func TestATopicGoesBackToAHubThatWouldEnd(t *testing.T) {
	const menu, topic = "    - choose: [{text: Go., goto: start}]\n", "  news:\n    - say: Psst.\n"
	for below, wantsGoto := range map[string]bool{"": true, "      repeat: true\n": false, "    - say: Bye.\n": false} {
		u := openStory(t, bazaar+menu+below+topic)
		u.goTo("news")
		u.types("/offered\nstart\n* News?\n")
		u.storyHas("offered_in: start")
		_, after, found := strings.Cut(u.read("story.yaml"), "News?")
		if !found || strings.Contains(after, "- goto: start") != wantsGoto {
			t.Errorf("with %q below the menu:\n%s", below, u.read("story.yaml"))
		}
	}
}

func TestAListAndItsItemsAreMadeInForms(t *testing.T) {
	u := openStory(t, bazaar)
	u.menu("New list…")
	u.types("moods: calm, tense\n")
	u.click("Up")
	u.click("calm")
	u.clickField("PRINTS AS")
	u.types("at ease\n")
	u.storyHas("moods: [tense, {item: calm, title: at ease}]")
}
