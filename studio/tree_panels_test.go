package studio_test

import (
	"path/filepath"
	"strings"
	"testing"
)

const eras = `variables: {science: 0}
stats: {research: 5}
trees:
  tech:
    income: {science: research}
    groups:
      late: {title: Late era}
    nodes:
      writing: {title: Writing, cost: {science: 50}}
      library: {title: Library, requires: writing, ranks: 2, cost: {science: 50}, effects: {research: +5}}
      powder: {title: Gunpowder, in: [late], requires: writing, cost: {science: 600}}
      cannon: {title: Cannon, in: [late], requires: powder, cost: {science: 600}}
`

func (u *user) fillIn(caption, text string) {
	u.Helper()
	u.clickField(caption)
	u.press(selectAll)
	u.types(text)
}

func TestTheInspectorSaysWhatANodeIsWorth(t *testing.T) {
	u := openStory(t, eras)
	u.goTo("Library")
	u.sees("Pays back in 10 turns Earliest turn 20", "On the best route to 2 of 4 nodes",
		"WITHOUT IT Cannon is 145 turns later Gunpowder is 65 turns later")
	u.goTo("Writing")
	u.sees("Without it, 3 nodes are never taken")
}

func TestTheStepperTakesAndRefundsAndSaysWhyNot(t *testing.T) {
	u := openStory(t, eras)
	u.goTo("Writing")
	u.click("+")
	u.goTo("Library")
	u.click("+")
	u.click("+")
	u.sees("2 of 2")
	u.click("−")
	u.sees("1 of 2")
	u.goTo("Writing")
	u.click("−")
	u.sees("cannot be refunded", "1 of 1")
}

func TestTheInspectorTakesTitlesAndOffersNewNames(t *testing.T) {
	u := openStory(t, eras)
	u.goTo("Library")
	u.fillIn("REQUIRES", "Gunpowder and Writing\n")
	u.fillIn("EFFECTS", "attack x2")
	u.click("Add the stat “attack”")
	u.click("None")
	u.types("Late era, Siege works")
	u.click("Add the group “Siege works”")
	u.press(save)
	for _, want := range []string{"requires: powder and writing", "attack: x2", "in: [late, siege_works]"} {
		if text := u.read("story.yaml"); !strings.Contains(text, want) {
			t.Errorf("story.yaml lacks %s:\n%s", want, text)
		}
	}
}

func TestAnEraIsMadeLaterInOneStepAfterAPreview(t *testing.T) {
	u := openStory(t, eras)
	u.menu("Fit costs…")
	u.sees("no targets yet")
	u.click("Close")
	u.click("Pacing")
	u.goTo("Late era")
	u.fillIn("TARGET TURN", "+20%")
	u.sees("Turn 102, from a median of 85")
	u.types("\n")
	targeted := strings.Replace(eras, "Late era}", "Late era, target: 102}", 1)
	u.sees("Late era 85, target 102")
	u.menu("Fit costs…")
	u.sees("Preview: all targets are met", "missed → met")
	u.click("Cancel")
	u.hasStory(targeted)
	u.menu("Fit costs…")
	u.click("Apply")
	u.menu("Fit costs…")
	u.sees("no cost has to change")
	u.press(undo)
	u.hasStory(targeted)
}

func TestAnEraIsEnteredLaterAndCompareShowsIt(t *testing.T) {
	u := openStory(t, strings.NewReplacer("      late:", "      early: {title: Early era}\n      late:",
		"Writing,", "Writing, in: [early],", "    income: {science: research}\n", "").Replace(eras))
	u.click("Compare")
	u.fillIn("INCOME EACH TURN", "science: research\n")
	u.sees("the first version that has “tech” and pays for it", "Nothing has moved")
	u.goTo("Late era")
	u.fillIn("ENTERED IN TURN", "+20%\n")
	u.wantsInFile("Early era, entered: 10}", "Late era, entered: 78}")
	u.menu("Fit costs…")
	u.click("Apply")
	u.sees("the first version that has", "Late era entered 78 65 → 78 +20%")
	u.fillIn("ENTERED IN TURN", "91\n")
	u.menu("Fit costs…")
	u.sees("The largest change is to", "its entry moves from turn 78 to 91")
	u.click("Apply")
	u.sees("the first version that has", "Late era entered 91 65 → 91 +40%")
	u.click("Pin this version")
	u.click("Unpin")
	u.sees("Late era entered 91 65 → 91 +40%")
	u.click("Pacing")
	u.click("All players")
	u.pickFromPopUp("Cheapest first")
	u.sees("Cheapest first", "Late era entered")
}

func TestTargetsThatConflictLeadToTheirNodes(t *testing.T) {
	u := openStory(t, strings.NewReplacer("Writing,", "Writing, target: 90,", "Cannon,", "Cannon, target: 30,").
		Replace(eras))
	u.menu("Fit costs…")
	u.sees("The targets conflict", "Change the target of")
	u.seesNo("Apply")
	u.click("Cannon")
	u.fillIn("TARGET TURN", "200\n")
	u.sees("Preview: all targets are met")
}

func TestPacingFindingsAndCompareAreExported(t *testing.T) {
	u := openStory(t, eras)
	u.goTo("Writing")
	u.fillIn("TARGET TURN", "20\n")
	for _, c := range []struct{ tab, file, want string }{
		{"Pacing", "pace.csv", "Writing,writing,node,10,10,10,10,10,1,20,missed"},
		{"Findings", "findings.csv", "off-target,writing,"},
		{"Compare", "change.html", "<svg "},
	} {
		u.goTo(c.tab)
		u.click("Export…")
		u.types(filepath.Join(u.dir, c.file) + "\n")
		if text := u.read(c.file); !strings.Contains(text, c.want) {
			t.Errorf("%s is:\n%s", c.file, text)
		}
	}
}

func TestPacingFollowsFocusAndSelectsNodes(t *testing.T) {
	u := openStory(t, eras)
	u.click("Pacing")
	u.sees("Writing 10 Library 20")
	u.click("20")
	u.sees("library Rename")
	u.menu("Focus on the node")
	u.seesNo("Late era 85")
	u.sees("Writing 10 Library 20")
}

func TestAPinOutlastsTheWindowUntilItIsUnpinned(t *testing.T) {
	u := openStory(t, boats)
	u.menu("Pin the tree to compare with")
	u.write("story.yaml", strings.Replace(boats, "80", "65", 1))
	u.menu("Close the project")
	u.open()
	u.click("Compare 1")
	u.sees("Against the pinned version", "Sails 80 → 65")
	u.click("Unpin")
	u.menu("Close the project")
	u.open()
	u.goTo("Compare")
	u.sees("Against the project as it was opened", "Nothing has moved")
}

func TestCompareFollowsARenamedTree(t *testing.T) {
	u := openStory(t, boats)
	renamed := strings.NewReplacer("  boats:", "  ships:", "80", "65").Replace(boats)
	u.write("story.yaml", renamed+"renamed: {trees: {boats: ships}}\n")
	u.goTo("Compare")
	u.sees("Compare 1", "Sails 80 → 65")
}
