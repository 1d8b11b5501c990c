package studio_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
)

const pit = `variables: {gold: 30}
sequences:
  start:
    - choose:
        - {text: Dig., once: true, then: [{set: gold += 5}, {goto: start}]}
        - {text: Buy the map., when: gold >= 40, goto: END}
        - {text: Count it., when: gold > 30, goto: rich}
        - {text: Jump in., goto: hole}
        - {text: Go home., goto: END}
  rich:
    - say: You have {gold}.
  hole:
    - choose:
        - {text: Shout., goto: hole}
`

var exploreKey = ui.With(ui.Ctrl, fyne.Key4)

func TestASoftLockIsFoundReplayedAndGoesOnceMended(t *testing.T) {
	u := openStory(t, pit)
	u.press(exploreKey)
	u.sees("soft-lock", "needs 40 gold; the most is 35")
	u.click("Replay it")
	u.sees("Jump in. 2 choice", "A play can get stuck here")
	u.press(exploreKey)
	u.write("story.yaml", strings.Replace(pit, ">= 40", ">= 35", 1)+"        - {text: Climb., goto: start}\n")
	u.sees("Every line can be reached")
	u.click("Endings")
	u.sees("2,000 players", "rich")
}

func TestWhatChangesWhileExploreIsOffScreenShowsOnTheWayBack(t *testing.T) {
	u := openStory(t, inn)
	u.press(exploreKey)
	u.sees("Complete")
	u.menu("Write")
	u.write("story.yaml", inn+"  - [ {\n")
	u.sees("cannot be read")
	u.press(exploreKey)
	u.sees("Stale:")
}

func TestJournalsAreAddedForWhatIsNotCovered(t *testing.T) {
	u := openStory(t, pit)
	u.press(exploreKey)
	u.sees("JOURNALS 0 of 7 lines")
	u.click("Add journals for the rest")
	u.click("Add")
	u.sees("JOURNALS 6 of 7 lines")
	if added, _ := os.ReadDir(filepath.Join(u.dir, "journals", "coverage")); len(added) == 0 || len(added) > 3 {
		t.Errorf("it added %v", added)
	}
}

func TestRenameInExploreIsAboutTheCardSelectedThere(t *testing.T) {
	u := openStory(t, inn+"  hole: [{say: Dark.}]\n")
	u.press(exploreKey)
	click(u.canvas(), u.cardAt("hole"))
	u.keys(fyne.KeyF2)
	u.sees("Rename the sequence “hole”")
}

func TestPlayFromHereHasTheStateOfARealPlay(t *testing.T) {
	u := openStory(t, pit+"  attic: [{say: Dust.}]\n")
	u.goTo("You have")
	u.press(ui.With(ui.Shift, fyne.KeyF5))
	u.sees("You have 35.")
	u.goTo("attic")
	u.press(ui.With(ui.Shift, fyne.KeyF5))
	u.sees("No play gets there")
	u.click("Jump there anyway")
	u.sees("Dust. END")
}

func TestPlayingFromTheStartDropsASearchForAWayElsewhere(t *testing.T) {
	u := openStory(t, pit)
	u.goTo("rich")
	u.menuItem("Play from here").Action()
	u.menu("Play from the start")
	u.sees("1 Dig.")
}

func TestALanguageIsAddedPlayedAndGoesStale(t *testing.T) {
	u := openStory(t, inn)
	u.menu("Add a language…")
	u.types("fr\n")
	u.click("Languages")
	u.sees("missing Welcome.")
	u.press(save)
	u.write("locales/fr.csv", strings.NewReplacer("Welcome.,", "Welcome.,Bienvenue.", "The Host,,", "The Host,L'hôte,").
		Replace(u.read("locales/fr.csv")))
	u.sees("Welcome. fr Bienvenue.")
	u.keys(fyne.KeyF5)
	u.sees("L'HÔTE Bienvenue.")
	u.goTo("Welcome")
	u.keys(fyne.KeyEnd)
	u.types(" Sit.\n")
	u.sees("1 stale", "Bienvenue. stale")
}

func TestASearchThatEndsAfterItsProjectIsClosedShowsNothing(t *testing.T) {
	u := openStory(t, inn)
	u.menuItem("Play from here").Action()
	u.menuItem("Close the project").Action()
	(<-u.queue)()
	u.sees("Open the sample")
}
