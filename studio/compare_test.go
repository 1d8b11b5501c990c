package studio_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/git/gittest"
	"github.com/plotloom/plotloom/studio/ui"
)

const ford = `variables: {gold: 1}
sequences:
  start:
    - say: The river is high today.
    # Keep this short.
    - say: Nobody comes.
      id: nobody
    - set: gold += 1
    - goto: bank
  bank:
    - say: Reeds and mud.
`

// compareWithCommit opens an edited story, and compares it with its commit.
func compareWithCommit(t *testing.T, replace ...string) *user {
	u := newUser(t)
	u.write("story.yaml", ford)
	gittest.Commit(t, u.dir, "First draft")
	u.write("story.yaml", strings.NewReplacer(replace...).Replace(ford))
	u.open()
	u.menu("Compare with…")
	u.click("First draft")
	return u
}

func TestARemovedLineShowsInPlaceAndIsRevertedAsOneEdit(t *testing.T) {
	const gone = "    # Keep this short.\n    - say: Nobody comes.\n      id: nobody\n"
	u := compareWithCommit(t, gone, "")
	u.sees("1 change", "±1")
	u.click("Problems") // so that only the script has the change
	u.sees("Nobody comes.", "Line removed")
	u.click("Revert")
	u.hasStory(ford)
	u.sees("No changes")
	u.press(ui.With(ui.Ctrl, fyne.KeyZ))
	u.hasStory(strings.Replace(ford, gone, "", 1))
	u.sees("Line removed")
	u.click("Stop comparing")
	u.seesNo("Nobody comes.")
	u.seesNo("±1")
}

func TestSteppingThroughChangesShowsEachInTheScript(t *testing.T) {
	u := compareWithCommit(t, "+= 1", "+= 2", "and mud", "and stones")
	u.click("Problems")
	u.press(ui.Bare(fyne.KeyF4))
	u.sees("Change 1 of 2", "set: gold += 1", "set: gold += 2")
	u.click("Next  F4")
	u.sees("Change 2 of 2", "Line reworded", "mud.", "stones.")
	u.seesNo("gold += 2")
}

func TestTheComparisonFollowsTypingAndRevertsWhatIsStillBeingTyped(t *testing.T) {
	u := compareWithCommit(t)
	u.sees("No changes")
	u.goTo("bank")
	u.keys(fyne.KeyUp)
	u.types(" Cold.")
	u.until("the comparison", func() bool { return strings.Contains(u.shown(), "Line reworded") })
	u.types(" Wet.")
	u.click("Revert")
	u.hasStory(ford)
}

func TestComparingWithAFolderOrAWrongRevision(t *testing.T) {
	u := compareWithCommit(t)
	u.menu("Compare with…")
	u.types("nowhere\n")
	u.sees("Cannot compare with nowhere", "no such revision")
	u.keys(fyne.KeyEscape)
	other := t.TempDir()
	u.must(os.WriteFile(filepath.Join(other, "old.yaml"), []byte(ford+"  far:\n    - say: Mist.\n"), 0o644))
	u.menu("Compare with…")
	u.click("Another folder…")
	u.types(other + "\n")
	u.sees("Sequence removed")
}
