package studio_test

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestTheUserSaysWhichColumnIsWhich(t *testing.T) {
	u := openStory(t, boats)
	u.write("Sheet1.csv", "Tech Name,gold coins,Owner\nKnots,35,Ann\nTides,25,Bo\nSails,85,Bo\n")
	u.menu("Import…")
	u.types(filepath.Join(u.dir, "Sheet1.csv") + "\n")
	u.sees("Update “boats”", "Knots  ·  Tides")
	u.click("Data field") // the last
	u.pickFromPopUp("Ranks")
	u.click("Data field")
	u.pickFromPopUp("Cost in")
	u.keys(fyne.KeyReturn)
	u.sees("Nothing was imported", "Ranks must be")
	u.click("Back to the columns")
	u.click("Ranks")
	u.pickFromPopUp("Ignore")
	u.keys(fyne.KeyReturn)
	u.sees("3 nodes changed")
	u.keys(fyne.KeyEscape)
	u.storyHas("cost: {gold: 30, gold_coins: 35}}")
	u.press(undo)
	u.hasStory(boats)
}

func TestAnExportFollowsTheEndingOfItsFile(t *testing.T) {
	u := openStory(t, boats)
	file := filepath.Join(u.dir, "any.xlsx")
	u.menu("Export the tree as a table…")
	u.types(file + "\n")
	if !strings.HasPrefix(u.read("any.xlsx"), "PK") {
		t.Fatal("it is no workbook")
	}
	u.menu("Import…")
	u.types(file + "\n")
	u.sees("There was nothing to change")
}

func TestAFailedImportKeepsItsPaths(t *testing.T) {
	u := openStory(t, boats)
	u.write("tale.ink", "-> nowhere\n")
	u.menu("Import…")
	u.types(filepath.Join(u.dir, "tale.ink") + "\n")
	u.sees("Nothing was imported")
	u.keys(fyne.KeyEscape)
	u.write("tale.ink", "-> tale\n== tale\nOnce.\n-> END\n")
	u.menu("Import…")
	u.types("\n")
	u.sees("Wrote ")
}

func TestANewFileIsAnnounced(t *testing.T) {
	u := openStory(t, boats)
	u.menu("New file…")
	u.types("act2\n")
	u.sees("Created act2.yaml.")
}
