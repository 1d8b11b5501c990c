package studio_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/studio/ui"
)

const fair = `variables: {coins: 2, mood: 0}
sequences:
  gate:
  - say: The fair is open.
  - choose:
    - text: Walk in.
      goto: stalls
    - text: Bribe the guard.
      then:
      - set: coins -= 2
      - goto: stalls
    - text: Go home.
      goto: home
  stalls:
  - say: Smoke and music.
  - choose:
    - text: Look around.
      goto: stalls
    - text: Pay for the ferry.
      requires: coins >= 2
      goto: home
    - text: Juggle.
      when: coins == 2
      then:
      - say: Nobody claps.
      - goto: stalls
  home:
  - say: You sleep well.
`

// fairPlays are picks by index: 9 players take the ferry, 4 go home at once, and 2 have no coins left for it.
var fairPlays = slices.Concat(slices.Repeat([][]int{{0, 0, 1}}, 9), slices.Repeat([][]int{{2}}, 4),
	slices.Repeat([][]int{{1, 0, 0, 0}}, 2))

func playerFile(i int) string { return fmt.Sprintf("journals/players/p%02d.journal.json", i) }

// openFair shows the overview of fairPlays.
func openFair(t *testing.T) *user {
	u := newUser(t)
	u.write("story.yaml", fair)
	project, err := loader.Load(os.DirFS(u.dir))
	u.must(err)
	program, err := story.Compile(project)
	u.must(err)
	for i, picks := range fairPlays {
		journal := &session.Journal{Events: []session.Event{{Type: session.Start}}}
		for _, pick := range picks {
			journal.Events = append(journal.Events, session.Event{Type: session.Choice, Index: &pick})
		}
		replay := session.NewReplay(program, journal)
		replay.Run()
		journal = replay.Session.Journal()
		if i == 3 {
			journal.Note = "The music stutters."
		}
		u.write(playerFile(i), string(journal.Bytes()))
	}
	u.open()
	u.press(ui.With(ui.Ctrl, fyne.Key3))
	u.sees("15 journals fit")
	return u
}

func (u *user) players() (texts []string) {
	for i := range fairPlays {
		texts = append(texts, u.read(playerFile(i)))
	}
	return texts
}

func (u *user) editFair(oldAndNew ...string) {
	u.write("story.yaml", strings.NewReplacer(oldAndNew...).Replace(fair))
}

var newMenu = []string{
	"  - say: Smoke", "  - choose:\n    - {text: Tip., then: [set: mood += 1]}\n    - text: Smile.\n  - say: Smoke",
}

func TestManyJournalsAreMendedAndUndoneInOneStep(t *testing.T) {
	u := openFair(t)
	before := u.players()
	u.editFair(newMenu...)
	u.sees("11 journals no longer fit, for 1 reason", "A new menu comes before “Smoke and music.”",
		"Diverged · 11", "15 journals · 4 fit · 11 can be mended")
	u.click("Mend 11")
	u.sees("15 journals fit")
	if mended := u.players(); !strings.Contains(mended[3], "Smile.") || !strings.Contains(mended[3], "stutters") {
		t.Errorf("a mended journal is:\n%s", mended[3])
	}
	u.press(undo)
	u.sees("11 journals no longer fit")
	if !slices.Equal(u.players(), before) {
		t.Error("the journals are not as they were")
	}
	u.click("Pick another…")
	u.types("tip\n")
	u.sees("15 journals fit")
	u.click("Never seen 3")
	u.sees("Smile. offered in 11 plays")
}

func TestOneDecisionAppliesToEveryJournalThatIsStuckThere(t *testing.T) {
	u := openFair(t)
	u.editFair("Go home.\n      goto: home", "Climb the fence.\n      then: [set: mood = 3, goto: home]")
	u.sees("“Go home.” is gone", "4 need a decision")
	u.click("Use it for all")
	u.sees("Mended 4 journals.", "15 journals fit")
	u.press(undo)
	u.click("Diverged · 4")
	u.click("Journals")
	u.click("players/p09")
	u.click("Pick another…")
	u.types("fence\n")
	u.click("Only this one")
	u.sees("3 need a decision")
	u.keys(fyne.KeyEscape)
	u.click("Leave it out")
	u.sees("15 journals · 15 fit")
}

func TestADecisionIsKeptForJournalsThatComeToItLater(t *testing.T) {
	u := openFair(t)
	late := u.read(playerFile(9))
	u.editFair("Go home.\n      goto: home", "Climb the fence.\n      then: [set: mood = 3, goto: home]")
	u.click("Use it for all")
	u.sees("Mended 4 journals.", "No journal has this any more.")
	u.write(playerFile(20), late)
	u.sees("You have decided about", "Pick “Climb the fence.”")
	u.shell.Clicks.Reset()
	u.click("Mend 1")
	u.sees("16 journals fit")
}

func TestADecisionThatIsNotEnoughSaysSo(t *testing.T) {
	u := openFair(t)
	u.editFair("Look around.\n      goto: stalls", "Dance a jig.\n      then: [set: mood = 2, goto: stalls]",
		"coins >= 2", "coins >= 3")
	u.click("Use it for all")
	u.sees("Changed 9 journals, but another decision is needed for 9.", "It requires “coins >= 3”", "Go to the rule")
	u.seesNo("Leave it out")
}

func TestAReviewShowsBothARewordingAndANewOrder(t *testing.T) {
	u := openFair(t)
	u.goTo("players/p09")
	u.click("Approve")
	u.sees("matches its approved transcript")
	u.click("Overview")
	const home = "    - text: Go home.\n      goto: home\n"
	u.editFair(home, "", "    - text: Walk in.", home+"    - text: Walk in!")
	u.click("Review 1 transcript…")
	u.sees("2 changes in 1 transcript", "In another order")
	u.keys(fyne.KeyEscape)
	u.editFair("Walk in.", "Walk in!", "the guard.", "the guard!", "Go home.", "Go home!")
	u.sees("“Go home.” is reworded")
	u.shell.Clicks.Reset()
	u.click("Review 1 transcript…")
	u.sees("2 changes in 1 transcript")
	u.seesNo("Was:") // menus with no option in common are not paired
}

func TestAFolderOfSavesIsNotCalledBroken(t *testing.T) {
	u, folder := openFair(t), t.TempDir()
	u.must(os.WriteFile(filepath.Join(folder, "slot.journal.json"), []byte(u.read(playerFile(13))), 0o644))
	u.must(os.WriteFile(filepath.Join(folder, "auto.journal.json"), []byte(u.read(playerFile(14))), 0o644))
	u.editFair(newMenu...)
	u.menu("Open a folder of journals…")
	u.types(folder + "\n")
	u.sees("2 saves may still load")
}

func TestChangedTranscriptsAreReviewedAndApprovedTogether(t *testing.T) {
	u := openFair(t)
	for _, name := range []string{"players/p00", "players/p01", "players/p09"} {
		u.goTo(name)
		u.shell.Clicks.Reset()
		u.click("Approve")
		u.sees("matches its approved transcript")
	}
	u.click("Overview")
	u.editFair(append(newMenu, "sleep well", "sleep badly")...)
	u.click("Mend 11")
	u.shell.Clicks.Reset() // the next button is in the same place, and would get a double click
	u.click("Review 3 transcripts…")
	u.sees("2 changes in 3 transcripts", "Was: You sleep well.", "“Tip.” “Smile.”")
	u.click("Approve 3")
	u.sees("15 journals fit")
	if !strings.Contains(u.read(playerFile(9)), "sleep badly") {
		t.Error("the new transcript is not approved")
	}
}

func TestANameThatWasChangedByHandIsOfferedToRenamed(t *testing.T) {
	u := openFair(t)
	u.editFair("stalls", "market")
	u.click("Add to “renamed”")
	u.untilSaved("stalls: market")
	u.seesNo("Add to “renamed”")
}

func (u *user) untilSaved(text string) {
	u.Helper()
	u.until("“"+text+"” to be saved", func() bool { return strings.Contains(u.read("story.yaml"), text) })
}

func TestAnOptionLeadsToTheJournalsThatPickedIt(t *testing.T) {
	u := openFair(t)
	u.window.Canvas().Capture()
	scene := u.canvas().Scene()
	gate, _ := scene.Find("gate")
	click(u.canvas(), position(u.canvas().View().ToScreen(scene.RowBox(gate, 2).Center())))
	u.sees("Picked “Go home.” 15 plays came to gate, 15 were offered it, and 4 picked it.")
	u.click("Show 4 journals")
	u.sees("players/p09", "players/p12")
	u.seesNo("players/p00")
	u.click("players/p12")
	u.sees("You sleep well.", "4 JOURNALS")
	u.click("Overview")
	u.click("Where they stop")
	u.sees("home the story ends 13 87%", "stalls the player leaves off 2 stuck 2 13%")
}

func TestJournalsAreFilteredAndSorted(t *testing.T) {
	u := openFair(t)
	u.click("Journals")
	u.click("EVENTS")
	u.click("EVENTS")
	if shown := u.shown(); strings.Index(shown, "players/p13") > strings.Index(shown, "players/p00") {
		t.Errorf("the longest are not first:\n%s", shown)
	}
	u.click("Name or note")
	u.types("MUSIC p0")
	u.sees("1 journal fits", "players/p03")
	u.seesNo("players/p04")
}

func TestAStuckPlayerIsMarkedAndShrunk(t *testing.T) {
	u := openFair(t)
	u.click("Stuck players · 2")
	u.sees("Players are stuck in stalls")
	u.click("Show")
	u.click("players/p13")
	u.sees("the player is stuck")
	u.click("Shrink")
	u.sees("Shrunk from 5 to 2 events")
}

func TestJournalsAreCheckedAsSavesAgainstAPatch(t *testing.T) {
	u := openFair(t)
	u.click("Check as saves")
	u.sees("13 of 15 saves would lose nothing and can go on", "The player is stuck in stalls")
	u.keys(fyne.KeyEscape)
	u.editFair("coins", "pence", "Go home.", "Go home!")
	u.sees("is reworded")
	u.shell.Clicks.Reset()
	u.click("Check as saves")
	u.sees("0 of 15 saves would lose nothing", "“coins”")
}

func TestAFolderFromElsewhereIsMendedWhereItIs(t *testing.T) {
	u, folder := openFair(t), filepath.Join(t.TempDir(), "beta")
	u.must(os.CopyFS(folder, os.DirFS(filepath.Join(u.dir, "journals"))))
	u.must(os.WriteFile(filepath.Join(folder, "torn.journal.json"), []byte("{"), 0o644))
	u.editFair(newMenu...)
	u.menu("Open a folder of journals…")
	u.types(folder + "\n")
	u.sees("beta · 16", "Unreadable · 1", "12 journals no longer fit, for 2 reasons")
	u.click("Mend 11")
	u.sees("1 journal no longer fits")
	mended, err := os.ReadFile(filepath.Join(folder, "players", "p00.journal.json"))
	u.must(err)
	if !strings.Contains(string(mended), "Smile.") || strings.Contains(u.read(playerFile(0)), "Smile.") {
		t.Error("the wrong journals are mended")
	}
	u.press(undo)
	u.sees("12 journals no longer fit")
}
