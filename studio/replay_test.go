package studio_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
)

// recordCrossing saves a play in which the pie is bought, the dice win it back, and the toll is paid.
func recordCrossing(t *testing.T) *user {
	u := openStory(t, toll)
	u.keys(fyne.KeyF5, fyne.Key2, fyne.Key1)
	u.until("the field", func() bool { return u.window.Canvas().Focused().(*ui.ListView).Editing() != nil })
	u.types("4\n")
	u.keys(fyne.Key1)
	u.click("Save journal")
	u.types("crossing")
	u.keys(fyne.KeyTab)
	u.types("Paid after dice.\n")
	u.press(ui.With(ui.Ctrl, fyne.Key3))
	u.click("crossing")
	u.sees("Replays", "Paid after dice.")
	return u
}

func TestAJournalIsScrubbedAndDiffed(t *testing.T) {
	u := recordCrossing(t)
	u.sees("You are across with 11.")
	u.click("Buy a pie first.")
	u.click("throw → 4")
	u.sees("A is after event 3. B is after event 4.", "coins 7 11")
	u.seesNo("You are across")
	u.click("From the start")
	u.sees("coins 12 11")
	u.click("coins")
	u.sees("written 2 times", "event 2 coins 12 → 7 story.yaml:15")
}

func TestThePanesCanBePaintedWhileAJournalRunsAgain(t *testing.T) {
	u := recordCrossing(t)
	u.menuItem("Switch between recorded and live externals").Action()
	u.repaint()
	if !strings.Contains(u.shown(), "Replaying crossing…") {
		t.Errorf("the window shows:\n%s", u.shown())
	}
}

func TestAnEditThatBreaksAJournalIsTracedToItsStep(t *testing.T) {
	u := recordCrossing(t)
	u.write("story.yaml", strings.Replace(toll, "coins += roll", "coins += 1", 1))
	u.sees("Diverges at event 5 of 5", "To choose “Pay.”", "coins >= 10 (coins is 8) set at story.yaml:24",
		"1 needs a decision")
	u.click("Copy report")
	if report := fyne.CurrentApp().Clipboard().Content(); !strings.Contains(report, "Buy a pie first") ||
		!strings.Contains(report, "coins is 8") {
		t.Errorf("the report is:\n%s", report)
	}
	u.click("Paste")
	u.sees("pasted 1", "Diverges at event 5 of 5")
	u.click("set at story.yaml:24")
	u.sees("dice + status")
}

func TestADivergenceIsMendedInPlaceAndUndone(t *testing.T) {
	u := recordCrossing(t)
	before := u.read("journals/crossing.journal.json")
	u.write("story.yaml", strings.Replace(toll, ">= 10", ">= 12", 1))
	u.click("Pick another…")
	u.types("dice\n")
	u.sees("Mended crossing.", "Replays", "Paid after dice.")
	u.press(undo)
	u.sees("Diverges at event 5 of 5")
	if u.read("journals/crossing.journal.json") != before {
		t.Error("the old journal is not back")
	}
}

func TestAJournalShrinksToItsDivergence(t *testing.T) {
	u := recordCrossing(t)
	u.write("story.yaml", strings.Replace(toll, ">= 10", ">= 99", 1))
	u.click("Shrink")
	u.sees("Shrunk from 5 to 4 events")
	u.keys(fyne.KeyReturn)
	u.sees("Diverges at event 4 of 4")
}

func TestAnApprovedJournalShowsChangedNewAndMissingLines(t *testing.T) {
	u := recordCrossing(t)
	u.click("Approve")
	u.sees("matches its approved transcript")
	u.write("story.yaml", strings.NewReplacer("You are across", "You cross", "    - set: coins += roll\n",
		"    - set: coins += roll\n    - say: Lucky.\n").Replace(toll))
	u.sees("differs from its approved transcript in 2 places", "Lucky. NEW", "Was: You are across with 11. CHANGED")
	u.keys(fyne.KeyHome)
	u.click("Next difference")
	u.sees("Lucky. NEW")
	u.keys(fyne.KeyEnd)
	u.write("story.yaml", strings.Replace(toll, "- say: You are across with {coins}.", "- set: roll = 0", 1))
	u.sees("You are across with 11. MISSING")
	u.click("Recorded → now")
	u.sees("roll 4 0")
}

func TestAJournalOpenedFromAnotherWorkspaceHasTheKeys(t *testing.T) {
	u := recordCrossing(t)
	u.goTo("dice")
	u.menu("Open a journal…")
	u.types(u.dir + "/journals/crossing.journal.json\n")
	u.keys(fyne.KeyLeft)
	u.sees("B is after event 4.")
}

func TestLiveExternalsParkTheReplay(t *testing.T) {
	u := recordCrossing(t)
	u.click("Answer them live")
	u.sees("Waits for a live answer at event 4 of 5")
	u.types("6\n")
	u.sees("You are across with 13.")
}

func TestAJournalIsPlayedOnFromAnyMoment(t *testing.T) {
	u := recordCrossing(t)
	u.keys(fyne.KeyHome, fyne.KeyRight, fyne.KeyRight)
	u.click("Play on here")
	u.sees("Pay. LOCKED")
	u.menu("Resume a journal in the player…")
	u.types("cross\n")
	u.sees("You are across with 11.")
}

func TestADoubleClickLoadsTheSavedStateOnce(t *testing.T) {
	u := recordCrossing(t)
	u.window.Resize(fyne.NewSize(3400, 1400)) // so that the link is on one line
	u.write("story.yaml", strings.Replace(toll, ">= 10", ">= 12", 1))
	u.sees("1 needs a decision")
	u.menu("Resume a journal in the player…")
	u.types("cross\n")
	list, at := u.find("Load the journal's saved state instead")
	click(list, at)
	click(list, at)
	u.seesNo("The play stops")
}

func TestAPastedJournalIsComparedAndABadOneIsNamed(t *testing.T) {
	u := recordCrossing(t)
	clipboard := fyne.CurrentApp().Clipboard()
	clipboard.SetContent("```json\n" +
		`{"version": 1, "events": [{"type": "start"}, {"type": "choice", "text": "Pay."}]}` + "\n```")
	u.click("Paste")
	u.sees("You are across with 12.")
	u.click("From another journal…")
	u.types("crossing\n")
	u.sees("A is the end of crossing", "coins 11 12")
	clipboard.SetContent(`{"version": 1, "events": [{"ty`)
	u.click("Paste")
	u.sees("This journal cannot be read", "pasted 2")
}

func TestApprovingRenamingAndDeletingAJournalAreUndone(t *testing.T) {
	const first, second = "journals/crossing.journal.json", "journals/dice/won.journal.json"
	u := recordCrossing(t)
	recorded := u.read(first)
	u.click("Approve")
	u.sees("matches its approved transcript")
	approved := u.read(first)
	u.menu("Rename the journal…")
	u.types("dice/won\n")
	u.seesNo("From elsewhere")
	u.menu("Delete the journal")
	u.sees("None in this project yet.")
	for _, want := range [][2]string{{"", approved}, {approved, ""}, {recorded, ""}} {
		u.press(undo)
		if [2]string{u.read(first), u.read(second)} != want {
			t.Fatalf("the journals are %q and %q", u.read(first), u.read(second))
		}
	}
	u.sees("Undone: Approve crossing.")
	u.press(ui.With(ui.Ctrl|ui.Shift, fyne.KeyZ))
	if u.read(first) != approved {
		t.Error("the approval is not redone")
	}
}

func TestADeletedJournalComesBackFromTheLocalHistory(t *testing.T) {
	u := recordCrossing(t)
	recorded := u.read("journals/crossing.journal.json")
	u.menu("Delete the journal")
	u.menu("Local history…")
	u.types("crossing\n\n")
	u.click("Restore")
	if u.read("journals/crossing.journal.json") != recorded {
		t.Error("it is not back")
	}
}
