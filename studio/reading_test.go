package studio_test

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

const doorstep = `characters:
  marta: {name: Marta Voss}
sequences:
  start:
    - say: Rain.
    - marta: Who is there?
    - choose:
        - text: A friend.
          then:
            - marta: Come in.
            - say: It is warm.
`

// playInGraphView starts a play with no script on screen, so that all lines in sight are the player's.
func playInGraphView(t *testing.T, story string) *user {
	u := openStory(t, story)
	u.menu("Graph view")
	u.keys(fyne.KeyF5)
	return u
}

func TestLineByLineHoldsTheOptionsBackUntilTheLastLine(t *testing.T) {
	u := playInGraphView(t, doorstep)
	u.click("Line by line")
	u.keys(fyne.Key1)
	u.sees("Rain. Next")
	u.seesNo("A friend.")
	u.types(" ")
	u.sees("MV MARTA VOSS Who is there?", "1 A friend.")
	u.keys(fyne.Key1)
	u.sees("Come in. Next")
	u.click("Next  Space")
	u.sees("It is warm. END")
	u.keys(fyne.KeyBackspace)
	u.sees("Come in. Next")
	u.keys(fyne.KeyBackspace)
	u.sees("MV MARTA VOSS Who is there?", "1 A friend.")
	u.click("Restart")
	u.sees("Rain. Next")
}

func TestLineByLineKeepsItsPlaceThroughEdits(t *testing.T) {
	u := playInGraphView(t, doorstep)
	u.click("Line by line")
	u.types(" ")
	u.keys(fyne.Key1)
	longer := strings.NewReplacer("    - say: Rain.\n", "    - say: Rain.\n    - say: Wind.\n",
		"- marta: Come in.", "- say: A bolt slides.\n            - marta: Come in.").Replace(doorstep)
	u.write("story.yaml", longer)
	u.sees("A bolt slides. MV MARTA VOSS Come in. Next")
	u.write("story.yaml", strings.Replace(longer, "Come in.", "Enter.", 1))
	u.sees("MV MARTA VOSS Enter. Next")
}

func TestALongTurnShowsFromItsTopWithItsOptions(t *testing.T) {
	story := "sequences:\n  start:\n"
	for i := range 60 {
		story += fmt.Sprintf("    - say: Line %d.\n", i+1)
	}
	u := playInGraphView(t, story+"    - choose: [{text: Enough.}]\n")
	u.sees("Line 1.", "More", "1 Enough.")
	u.seesNo("Line 60.")
	u.types("  ")
	u.sees("Line 60.")
	u.seesNo("More")
}

func TestAClickInThePlayerPutsTheCaretOnTheStep(t *testing.T) {
	for _, text := range []string{"Who is there?", "A friend."} {
		u := playInGraphView(t, doorstep)
		u.keys(fyne.Key1)
		u.click(text)
		u.keys(fyne.KeyEnd)
		u.types(" Hm.")
		u.storyHas(text + " Hm.")
	}
}

const tavern = `lists: {moods: [tense, calm, furious]}
variables: {gold: 2, host: Old Tom, seen: [calm, tense]}
sequences:
  start:
    - {call: bar, with: {round: 7}}
  bar:
    params: {round: 0}
    steps:
    - {say: "You look ", who: $host, join: after}
    - say: thirsty.
    - choose:
        - {offer: ware, with: {price: 1}}
        - {offer: ware, with: {price: 3}}
        - {offer: cellar, when: seen has "furious"}
  ware:
    params: {price: 0}
    steps: [{choose: [{text: "Pay {price}.", requires: gold >= price}]}]
  cellar: [{choose: [{text: Go down.}]}]
`

func TestThePlayerExplainsGatheredOptionsParamsAndJoinedLines(t *testing.T) {
	u := playInGraphView(t, tavern)
	u.sees("OLD TOM", "You look thirsty.", "1 Pay 1. from ware(price: 1)", "Pay 3. from ware(price: 3)",
		"(gold is 2, price is 3)", "The options of cellar", "(seen is [tense, calm])")
	u.click("2 parts")
	u.sees("“You look ”", "“thirsty.”")
	u.keys(fyne.KeyEscape)
	u.click("State")
	u.sees("PARAMS", "round 7")
	u.click("[tense, calm]")
	u.click("furious")
	u.sees("seen [tense, calm, furious]")
}

func TestALongStateIsFilteredAndALineShowsItsTags(t *testing.T) {
	var variables strings.Builder
	for i := range 100 {
		fmt.Fprintf(&variables, "  a_name_that_is_too_long_for_any_column_%d: %d\n", i, 1000+i)
	}
	u := playInGraphView(t, "variables:\n"+variables.String()+"sequences: {start: [{say: Rain., tags: [wet, cold]}]}")
	u.sees("Rain. #wet #cold")
	u.click("State")
	u.sees("column_0 1000")
	u.click("Filter by name")
	u.types("N_87")
	u.sees("column_87 1087")
	u.seesNo("1000")
}
