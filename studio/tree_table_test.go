package studio_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"github.com/plotloom/plotloom/studio/ui"
)

const empire = `variables: {science: 0, gold: 0}
stats: {research: 5, attack: 1}
trees:
  empire:
    income: {science: research, gold: 2}
    groups:
      ancient: {title: Ancient era}
      war:
    nodes:
      writing: {title: Writing, in: [ancient], cost: {science: 50}} # the first
      bronze: {title: Bronze working, in: [ancient], cost: {science: 1250, gold: 10}, data: {icon: axe}}
      library: {title: Library, requires: writing, cost: {science: 90}, fixed: true}
      future: {title: Future, ranks: 3, cost: {science: 400 + rank("future")}}
`

var shiftRight = ui.With(ui.Shift, fyne.KeyRight)

func (u *user) pastesCells(text string) {
	fyne.CurrentApp().Clipboard().SetContent(text)
	u.press(ui.With(ui.Ctrl, fyne.KeyV))
}

func (u *user) goesToBronzeScience() {
	u.click("90")
	u.keys(fyne.KeyUp)
}

// goesToColumn moves the cursor to a column of its row, counted from 0.
func (u *user) goesToColumn(column int) {
	u.keys(fyne.KeyHome)
	for range column {
		u.keys(fyne.KeyRight)
	}
}

// hasEmpireWith checks the story, given pairs of old and new text.
func (u *user) hasEmpireWith(pairs ...string) {
	u.Helper()
	u.hasStory(strings.NewReplacer(pairs...).Replace(empire))
}

func TestCellsAreTypedInAsInASpreadsheet(t *testing.T) {
	u := openStory(t, empire)
	u.goesToBronzeScience()
	u.types("1,300")
	u.keys(fyne.KeyTab, fyne.KeyF2)
	u.types("5")
	u.keys(fyne.KeyDown)
	u.types("7")
	u.keys(fyne.KeyEscape, fyne.KeyRight, fyne.KeyRight)
	u.types("soon\n")
	u.sees("Not saved. A target is a turn")
	u.keys(fyne.KeyUp, fyne.KeyEscape)
	u.types("30")
	u.keys(fyne.KeyLeft)
	u.hasEmpireWith("1250, gold: 10", "1300, gold: 105", "90}, fixed", "90}, target: 30, fixed")
}

func TestThePaletteLeadsIntoTheCells(t *testing.T) {
	u := openStory(t, empire)
	u.goTo("Balance")
	u.keys(fyne.KeyRight)
	u.types("55\n")
	u.hasEmpireWith(": 50", ": 55")
}

func TestAFillReachesOnlyTheRowsThatTheFilterLeaves(t *testing.T) {
	u := openStory(t, empire)
	u.click("Filter by name, group or cost")
	u.types("science < 100")
	u.sees("2 of 4 rows")
	u.click("90")
	u.press(ui.With(ui.Ctrl, fyne.KeyD))
	u.hasEmpireWith("science: 90", "science: 50")
}

func TestARangeIsFilledAndClearedInOneStep(t *testing.T) {
	u := openStory(t, empire)
	u.goesToBronzeScience()
	u.press(shiftDown, shiftRight)
	u.sees("science: sum 1,340, average 670 of 2", "gold: sum 10,", "2 nodes")
	u.press(ui.With(ui.Ctrl, fyne.KeyD))
	u.hasEmpireWith("science: 90", "science: 1250, gold: 10")
	u.press(undo)
	u.hasStory(empire)
	u.keys(fyne.KeyDelete)
	u.hasEmpireWith("cost: {science: 1250, gold: 10}, ", "", "cost: {science: 90}, ", "")
}

func TestCellsGoToASpreadsheetAndBack(t *testing.T) {
	u := openStory(t, empire)
	u.goesToBronzeScience()
	u.press(shiftDown, shiftRight, ui.With(ui.Ctrl, fyne.KeyC))
	if copied := fyne.CurrentApp().Clipboard().Content(); copied != "1250\t10\n90\t\n" {
		t.Errorf("copied %q", copied)
	}
	u.pastesCells("5\t6\r\n7\tlots\r\n")
	u.sees("Row 3 (Library), column gold")
	u.pastesCells("1\n2\n3\n4\n")
	u.sees("That takes 4 rows")
	u.hasStory(empire)
	u.pastesCells("1,500\t\r\n7\t8\r\n")
	u.hasEmpireWith("1250, gold: 10", "1500", "science: 90", "science: 7, gold: 8")
	u.pastesCells("2\n")
	u.hasEmpireWith("1250, gold: 10", "2, gold: 2", "science: 90", "science: 2, gold: 2")
}

func TestTheWholeTablePastesBackOnlyOverItsOwnRows(t *testing.T) {
	u := openStory(t, empire)
	u.click("Copy")
	whole := fyne.CurrentApp().Clipboard().Content()
	u.goesToBronzeScience()
	u.press(ui.With(ui.Ctrl, fyne.KeyHome))
	u.pastesCells(strings.Replace(whole, "axe", "sword", 1))
	u.hasEmpireWith("axe", "sword")
	u.click("Node")
	u.press(ui.With(ui.Ctrl, fyne.KeyHome))
	u.pastesCells(whole)
	u.sees("Row 1 is “bronze”, but the pasted row has the id “writing”")
	u.hasEmpireWith("axe", "sword")
}

func TestRulesEffectsAndGroupsAreTypedByTheirTitles(t *testing.T) {
	const fixedColumn, requiresColumn = 3, 11
	u := openStory(t, empire)
	u.click("90")
	u.goesToColumn(fixedColumn)
	u.pastesCells("FALSE")
	u.goesToColumn(requiresColumn)
	u.pastesCells("writing and Bronze Working\tresearch +25%, attack x1.5, +2 attack\tunlimited\tx\tTRUE\t12")
	u.hasEmpireWith("requires: writing, cost: {science: 90}, fixed: true",
		"in: [ancient, war], requires: writing and bronze, ranks: unlimited, cost: {science: 90}, "+
			"effects: {research: +25%, attack: [x1.5, +2]}, data: {icon: 12}")
	u.sees("Writing and Bronze working")
}

func TestAmountsAreReadInEveryUsualForm(t *testing.T) {
	for typed, want := range map[string]string{
		"1,200 science, gold 3":                 "science: 1200, gold: 3",
		"60science; gold: 2 * rank(\"future\")": `science: 60, gold: 2 * rank("future")`,
		"min(3, 4) Gold":                        `gold: "min(3, 4)"`,
	} {
		t.Run(typed, func(t *testing.T) {
			u := openStory(t, empire)
			u.goTo("Library")
			u.clickField("COST")
			u.press(selectAll)
			u.types(typed + "\n")
			u.hasEmpireWith("science: 90", want)
		})
	}
}

func TestTheMouseSelectsARangeAndTicksABox(t *testing.T) {
	u := openStory(t, empire)
	grid, from := u.find("90")
	to := from.SubtractXY(0, 46)
	grid.MouseDown(&desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: from}, Button: desktop.MouseButtonPrimary})
	grid.Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: to}})
	grid.DragEnd()
	u.sees("science: sum 1,390")
	if selected := u.canvas().Selected(); len(selected) != 3 {
		t.Errorf("the canvas has %v selected", selected)
	}
	u.keys(fyne.KeyEnd)
	headings, _ := u.find("Route science") // the sidebar names the group too
	i := slices.IndexFunc(headings.Labels(), func(label ui.Label) bool { return label.Text == "war" })
	click(grid, fyne.NewPos(headings.Labels()[i].Box.Center().X+6, from.Y))
	u.hasEmpireWith("Library, ", "Library, in: [war], ")
}

func TestCostsAreScaledAfterAPreview(t *testing.T) {
	const future = `400 + rank("future")`
	for change, want := range map[string][]string{
		"+15%":  {"58", "1438", "12", `round((` + future + `) * 1.15)`},
		"x1.15": {"58", "1438", "12", `round((` + future + `) * 1.15)`},
		"2":     {"100", "2500", "20", `(` + future + `) * 2`},
		"-10%":  {"45", "1125", "9", `round((` + future + `) * 0.9)`},
		"-20":   {"30", "1230", "0", `(` + future + `) - 20`},
	} {
		t.Run(change, func(t *testing.T) {
			u := openStory(t, empire)
			u.menu("Scale costs…")
			u.types(change)
			u.sees("Writing 50 → " + want[0] + " science")
			u.types("\n")
			u.hasEmpireWith(": 50", ": "+want[0], "1250", want[1], "gold: 10", "gold: "+want[2], future, want[3])
		})
	}
}

func TestScalingAsksWhatABarePercentageMeansAndKeepsToItsScope(t *testing.T) {
	u := openStory(t, empire)
	u.menu("Scale costs…")
	u.types("15%\n")
	u.sees("Say which you mean: +15% or -15% or x0.15")
	u.click("+15%")
	u.click("Ancient era · 2")
	u.click("gold")
	u.click("Scale")
	u.hasEmpireWith("gold: 10", "gold: 12")
}

func BenchmarkFillDownInALargeTable(b *testing.B) {
	var story strings.Builder
	story.WriteString("variables: {gold: 0}\ntrees:\n  large:\n    income: {gold: 10}\n    nodes:\n")
	story.WriteString("      n0: {cost: {gold: 77}}\n")
	for i := 1; i < 5000; i++ {
		fmt.Fprintf(&story, "      n%d: {title: Node %d, requires: n%d, cost: {gold: %d}}\n", i, i, i/3, i)
	}
	u := openStory(b, story.String())
	u.click("Node 1")
	u.goesToColumn(1)
	u.press(ui.With(ui.Ctrl, fyne.KeySpace))
	grid := u.window.Canvas().Focused().(*ui.ListView)
	for b.Loop() {
		grid.Press(ui.With(ui.Ctrl, fyne.KeyD))
		b.StopTimer()
		u.sees("sum 385,000")
		u.press(undo)
		b.StartTimer()
	}
}
