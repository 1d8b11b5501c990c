package studio_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

func TestAnEffectOnAResourceChangesItsIncome(t *testing.T) {
	const effectsColumn = 12
	want := []string{
		"attack: 1}", "attack: 1, gold_income: 2}", "gold: 2}", "gold: gold_income}",
		"90}, fixed", "90}, effects: {gold_income: +1, research: +20%}, fixed",
	}
	u := openStory(t, empire)
	u.click("90")
	u.goesToColumn(effectsColumn)
	u.pastesCells("+1 gold, +20% Science")
	u.sees("Effects on gold change its income")
	u.hasEmpireWith(want...)
	u.press(undo)
	u.hasStory(empire)
	u.goTo("Library")
	u.fillIn("EFFECTS", "+1 gold, +20% Science\n")
	u.hasEmpireWith(want...)
}

const bonuses = `variables: {science: 0, gold: 0}
stats: {science_income: 0, trade: 1}
trees:
  tech:
    income: {science: 5, gold: trade}
    nodes:
      a: {cost: {science: 50}, effects: {science_income: +1, trade: +1}}
`

func TestAStatThatIsNamedAsAnIncomeBecomesItInOneClick(t *testing.T) {
	u := openStory(t, bonuses)
	u.goTo("Findings")
	u.sees("Effects on “science_income” change nothing")
	u.click("Make it the income")
	u.hasStory(strings.NewReplacer("income: 0", "income: 5", "science: 5,", "science: science_income,").
		Replace(bonuses))
	u.seesNo("change nothing")
}

func TestATypedIncomeIsTheBaseOfItsStat(t *testing.T) {
	u := openStory(t, bonuses)
	u.goTo("tech")
	u.sees("5 science, 1 gold", "Before the effects on “trade”")
	u.fillIn("INCOME EACH TURN", "7 science")
	u.press(save)
	u.types(", 2.5 gold\n")
	u.hasStory(strings.NewReplacer("income: 0, trade: 1", "income: 7, trade: 2.5",
		"science: 5,", "science: science_income,").Replace(bonuses))
}

func TestATypedEffectPerTurnChangesTheIncome(t *testing.T) {
	u := openStory(t, bonuses)
	u.goTo("a")
	u.fillIn("EFFECTS", "+1 gold per turn, +2 Gold/turn, +3 gold a turn, gold each turn +4, +5% gold income\n")
	u.hasStory(strings.Replace(bonuses, "science_income: +1, trade: +1", "trade: [+1, +2, +3, +4, +5%]", 1))
}

func TestUnreadEffectsMoveToTheStatThatIsTheIncome(t *testing.T) {
	story := strings.Replace(bonuses, "science: 5, gold: trade", "science: trade", 1) +
		"      b: {effects: {science_income: +10%}}\n"
	u := openStory(t, story)
	u.goTo("Findings")
	u.click("Make it the income")
	u.hasStory(strings.NewReplacer("science_income: 0, ", "", "science_income: +1, trade: +1", "trade: [+1, +1]",
		"science_income: +10%", "trade: +10%").Replace(story))
}

func TestAPlainIncomeThatWouldCutOffEffectsIsRefused(t *testing.T) {
	story := strings.Replace(bonuses, "trade: 1}", "trade: 1 + gold / 100}", 1)
	u := openStory(t, story)
	u.goTo("tech")
	u.fillIn("INCOME EACH TURN", "6 science, 2 gold\n")
	u.sees("on “trade” would stop working")
	u.hasStory(story)
}

func TestCostCellsTakeWhatASpreadsheetDoes(t *testing.T) {
	u := openStory(t, empire)
	u.goesToBronzeScience()
	u.pastesCells("28.5\t=7/2\n=413*1.1\t+10%\n")
	u.sees("Rounded 3 costs")
	u.hasEmpireWith("1250, gold: 10", "29, gold: 4", "science: 90", "science: 454")
	u.press(undo)
	u.pastesCells("+10%\t-4\n/4\t+3\n")
	u.hasEmpireWith("1250, gold: 10", "1375, gold: 6", "science: 90", "science: 23, gold: 3")
	u.pastesCells("=1-2")
	u.sees("below zero")
}

func TestAChangeTypedInACellCountsOnce(t *testing.T) {
	u := openStory(t, empire)
	u.goesToBronzeScience()
	u.types("+5")
	u.press(save)
	u.types("0\n")
	u.types("+10")
	u.press(save)
	u.types("%\n")
	u.hasEmpireWith("1250", "1300", "science: 90", "science: 99")
}

func TestATargetCellCountsFromTheMedian(t *testing.T) {
	u := openStory(t, "variables: {gold: 0}\ntrees: {t: {income: {gold: 3}, nodes: {a: {cost: {gold: 90}}}}}\n")
	u.goTo("Balance")
	u.keys(fyne.KeyRight, fyne.KeyRight, fyne.KeyRight)
	u.types("+20%\n")
	u.hasStory("variables: {gold: 0}\n" +
		"trees: {t: {income: {gold: 3}, nodes: {a: {cost: {gold: 90}, target: 36}}}}\n")
}

func TestTheTableListsTheNodesInView(t *testing.T) {
	u := openStory(t, empire)
	u.goTo("Library")
	u.menu("Focus on the node")
	u.sees("2 of 4 rows")
	u.click("Focus: Library  ×")
	u.seesNo("of 4 rows")
}

func TestTheTableAsksForAnIncomeOnlyIfATurnNeverComes(t *testing.T) {
	const talents = "variables: {points: 3}\ntrees: {t: {nodes: {a: {cost: {points: 2}}, b: {cost: {points: 2}}}}}\n"
	openStory(t, talents).seesNo("some turns never come")
	openStory(t, strings.Replace(talents, "3", "1", 1)).sees("some turns never come")
}
