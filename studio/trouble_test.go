package studio_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/editor/store"
)

func TestGitsMarkersAreSettledAsScriptWhileTypingGoesOn(t *testing.T) {
	u := writeInInn(t, yard)
	u.types("Before.")
	const marked = "<<<<<<< HEAD\n    - host: Ducks.\n=======\n    - say: Geese.\n>>>>>>> farm\n      when: coins > 1\n"
	u.write("story.yaml", inn+yard+"    - say: Merged.\n"+marked)
	u.sees("Git could not merge all of story.yaml")
	u.types(" After.\n")
	typed := inn + "    - say: Before. After.\n" + yard + "    - say: Merged.\n"
	u.hasStory(typed + marked)
	u.sees("All changes saved")

	u.click("Settle…")
	u.sees("In the sequence “yard”", "The current branch THE HOST Ducks. when coins > 1", "farm Geese. when coins > 1")
	u.click("Settle")
	u.sees("1 still to go")
	u.click("Both, one after the other")
	u.click("Later")
	u.click("Settle…")
	u.sees("1 of 1 picked")
	u.click("Settle")
	u.hasStory(typed + "    - host: Ducks.\n      when: coins > 1\n    - say: Geese.\n      when: coins > 1\n")
	u.press(undo)
	u.hasStory(typed + marked)
}

func TestMarkersInTheLayoutAreShownAndHoldBackADrag(t *testing.T) {
	const marked = "<<<<<<< HEAD\n\"flow\" \"start\" 0 0\n=======\n\"flow\" \"yard\" 400 0\n>>>>>>> farm\n"
	u := newUser(t)
	u.write("story.yaml", inn+yard)
	u.write("plotloom.layout", marked)
	u.open()
	u.sees("Git could not merge all of plotloom.layout")
	u.drag(u.cardAt("yard"), u.cardAt("yard").AddXY(30, 220))
	u.sees("Settle the conflict first")
	u.press(save)
	if got := u.read("plotloom.layout"); got != marked {
		t.Errorf("the layout is %q", got)
	}
}

func TestKeepingMineInSourceKeepsTheirOtherChanges(t *testing.T) {
	u := writeInInn(t, yard)
	u.menu("Switch between Script and Source")
	u.keys(fyne.KeyEnd)
	theirs := strings.NewReplacer("start:", "start: # theirs", "Hens", "Geese").Replace(inn + yard)
	u.write("story.yaml", theirs)
	news := <-u.queue // held back, so that the key is pressed before the window hears of the change
	u.window.Canvas().Focused().TypedRune(' ')
	news()
	u.click("Keep mine")
	u.hasStory(strings.NewReplacer("start:", "start: ", "Hens", "Geese").Replace(inn + yard))
}

func TestWorkThatIsKeptNowhereIsNotLeftByAccident(t *testing.T) {
	noRoom := filepath.Join(t.TempDir(), "file")
	t.Setenv(store.Variable, noRoom)
	u := writeInInn(t, "")
	u.must(os.WriteFile(noRoom, nil, 0o644))
	u.must(os.Chmod(filepath.Join(u.dir, "story.yaml"), 0o444))
	u.types("Precious.\n")
	u.sees("only in this window")
	u.seesNo("are kept")
	for _, command := range []string{"Quit", "Close the project", "Open the sample"} {
		u.menu(command)
		u.sees("and lose it")
		u.keys(fyne.KeyReturn)
		u.seesNo("Keep working")
		u.sees("Precious.")
	}

	u.click("Copy the edits")
	if copied := fyne.CurrentApp().Clipboard().Content(); !strings.Contains(copied, "+    - say: Precious.") {
		t.Errorf("the clipboard has %q", copied)
	}
	elsewhere := t.TempDir()
	u.click("Save a copy…")
	u.press(selectAll)
	u.types(elsewhere + "\n")
	u.sees("is in the copy at")
	if data, _ := os.ReadFile(filepath.Join(elsewhere, "story.yaml")); string(data) != inn+"    - say: Precious.\n" {
		t.Errorf("the copy has %q", data)
	}
	u.menu("Close the project")
	u.click("Close anyway")
	u.seesNo("Precious.")
}
