package studio_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/session"
)

const fireTalents = `variables: {points: 6}
stats: {damage: 10, speed: 1, dps: damage * speed}
trees:
  talents:
    groups: {fire: }
    nodes:
      ember: {title: Ember, in: [fire], ranks: 3, cost: {points: 1}, effects: {damage: +2}}
      blaze: {title: Blaze, in: [fire], ranks: 2, cost: {points: 1}, effects: {damage: +25%}}
      dull: {title: Dull, note: Hardly worth it., cost: {points: 1}, effects: {speed: +1%}}
      inferno: {title: Inferno, requires: rank("fire") >= 4, cost: {points: 2}, effects: {speed: x2}}
`

func TestTheBestBuildsAreShownAndFollowAnEdit(t *testing.T) {
	u := openStory(t, fireTalents)
	u.click("Builds")
	u.sees("for dps", "up to 6 points", "42", "proved", "in every best build", "raise dps, but are in no best build")
	u.click("6 points")
	u.sees("3 taken")
	u.click("Copy")
	u.hasCopied("dps\t12.5\t15\t18\t21\t24\t42", "\t2\ttax", "Dull\t0\t0\t0\t0\t0\t0\ttrap")
	u.click("Dull")
	u.sees("Hardly worth it.")
	u.write("story.yaml", strings.Replace(fireTalents, "x2", "x3", 1))
	u.sees("63")
	u.click("for dps")
	u.pickFromPopUp("damage")
	u.sees("for damage", "not meant for damage")
	u.click("up to 6 points")
	u.types("0\n")
	u.sees("a whole number above 0")
	u.keys(fyne.KeyBackspace)
	u.types("12\n")
	u.sees("up to 12 points", "10 points")
}

func (u *user) hasCopied(texts ...string) {
	u.Helper()
	for _, text := range texts {
		if copied := fyne.CurrentApp().Clipboard().Content(); !strings.Contains(copied, text) {
			u.Errorf("%q is not in %q", text, copied)
		}
	}
}

func TestABuildMadeByHandComesBackAfterTheBestOnesAreViewed(t *testing.T) {
	u := openStory(t, fireTalents)
	u.click("Builds")
	u.goTo("ember")
	u.click("+")
	u.click("6 points")
	u.click("3 points")
	u.click("Back to my build")
	u.savesBuild("mine", "ember")
}

func TestSavedBuildsStandSideBySideAndAreJudgedAfterAnEdit(t *testing.T) {
	u := openStory(t, fireTalents)
	u.click("Builds")
	u.click("Save this build…")
	u.sees("Take some nodes first")
	for _, save := range [][2]string{{"6 points", "late"}, {"3 points", "early"}} {
		u.click("Best")
		u.click(save[0])
		u.click("Save this build…")
		u.types(save[1] + "\n")
		u.sees(save[1], "legal")
	}
	if !strings.Contains(u.read("journals/builds/late.journal.json"), `"node": "inferno"`) {
		t.Errorf("the journal is %s", u.read("journals/builds/late.journal.json"))
	}
	u.sees("best dps 18") // the best builds come after the other rows
	u.click("Copy")
	u.hasCopied("\tearly\tlate", "dps\t18\t42", "best dps\t18\t42", "points\t3\t6\nEmber\t1\t2\nInferno\t0\t1")
	u.write("story.yaml", strings.Replace(fireTalents, ">= 4", ">= 5", 1))
	u.sees("not legal", "“Inferno”", "42")
	u.click("early")
	u.sees("2 taken")
	u.click("Delete")
	u.seesNo("not legal")
	u.press(undo)
	u.until("the journal to come back", func() bool { return u.read("journals/builds/late.journal.json") != "" })
}

func TestASavedBuildIsSetAgainstTheBestAtItsCost(t *testing.T) {
	u := openStory(t, fireTalents)
	u.sees("Route points")
	u.seesNo("Earliest")
	u.click("Builds")
	u.take("ember", "ember", "ember")
	u.savesBuild("plain", "ember ember ember")
	u.sees("THE BEST AT THE SAME COST", "best dps 18 +12.5%")
}

func (u *user) take(ids ...string) {
	for _, id := range ids {
		u.doubleClickAt(u.cardAt(id))
	}
}

// savesBuild saves the play, and checks the journal's events, each as its node or the variable that it sets.
func (u *user) savesBuild(name, want string) {
	u.Helper()
	u.click("Save this build…")
	u.types(name + "\n")
	journal, err := session.ParseJournal([]byte(u.read("journals/builds/" + name + ".journal.json")))
	u.must(err)
	var events []string
	for _, e := range journal.Events {
		events = append(events, e.Node+e.Name)
	}
	if got := strings.Join(events, " "); got != want {
		u.Errorf("the build %s has %q, and not %q", name, got, want)
	}
}

func TestASavedBuildHasTheRanksOnTheCanvas(t *testing.T) {
	u := openStory(t, strings.Replace(fireTalents, ">= 4", ">= 2", 1))
	u.click("Builds")
	u.click("1 point")
	u.click("Free takes")
	u.take("ember")
	u.savesBuild("edited", "points blaze ember")
	u.click("Reset")
	u.take("ember", "ember", "inferno", "blaze")
	u.savesBuild("byhand", "ember ember inferno blaze")
	u.rightClickCard("ember", 0)
	u.savesBuild("refunded", "ember blaze inferno")
}

func TestABuildThatCostsTooMuchIsSavedAsNotLegal(t *testing.T) {
	u := openStory(t, fireTalents)
	u.click("Builds")
	u.click("Free takes")
	u.take("ember", "ember", "ember", "blaze", "inferno", "blaze")
	u.sees("1 point more than there was")
	u.savesBuild("dear", "ember ember ember blaze inferno blaze")
	u.sees("not legal: “Blaze” cannot be taken: it costs more than there is.", "Blaze 2")
	u.click("Delete")
	u.rightClickCard("ember", 0)
	u.seesNo("more than there was")
	u.savesBuild("mended", "ember ember blaze blaze inferno")
	u.seesNo("not legal")
}

func TestAnIncomePaysForFreeTakesInASavedBuild(t *testing.T) {
	text := strings.NewReplacer("points: 6", "points: 0", "    groups:", "    income: {points: 1}\n    groups:")
	u := openStory(t, text.Replace(fireTalents))
	u.click("Builds")
	u.take("ember", "dull")
	u.savesBuild("later", "points ember points dull")
	u.seesNo("not legal")
	u.seesNo("more than there was")
}

func TestUndoingASavedBuildStaysInTrees(t *testing.T) {
	u := openStory(t, "variables: {points: 1}\nstats: {speed: 0.7}\n"+
		"trees: {t: {nodes: {haste: {cost: {points: 1}, effects: {speed: x3}}}}}\n")
	u.click("Builds")
	u.take("haste")
	u.savesBuild("quick", "haste")
	u.sees("quick", "legal")
	u.click("Copy")
	u.hasCopied("speed\t2.1\n")
	u.press(undo)
	u.until("the build to go", func() bool { return strings.Contains(u.shown(), "Saved builds stand side by side") })
	u.menu("Redo")
	u.until("the build to come back", func() bool { return strings.Contains(u.shown(), "legal Delete") })
	u.sees("Free takes")
}
