package studio_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/studio/ui"
)

const loft = "  loft:\n    - say: Dust.\n    - say: Cobwebs.\n"

// typeDuring has another program change the story just before some text is typed, and the window hear of it just after.
func (u *user) typeDuring(story, text string) {
	u.settle()
	u.write("story.yaml", story)
	news := <-u.queue
	for _, r := range text {
		u.window.Canvas().Focused().TypedRune(r)
	}
	news()
	u.settle()
}

func (u *user) isNotSaved(texts ...string) {
	u.Helper()
	for _, text := range texts {
		u.sees("Not saved: “" + text + "”")
	}
	u.seesNo("All changes saved")
}

func writeInLoft(t *testing.T) *user {
	u := openStory(t, inn+loft)
	u.goTo("loft")
	return u
}

func TestTypingInARemovedSequenceIsKept(t *testing.T) {
	u := writeInLoft(t)
	u.typeDuring(inn, "host: Mind the")
	u.sees("has removed “loft”")
	u.types(" step.\nA creak.")
	u.isNotSaved("host: Mind the step.", "A creak.")
	u.hasStory(inn)
	u.menu("Close the project")
	u.keys(fyne.KeyEscape)
	u.open()
	u.findsInHistory("A creak.")
}

func TestARemovedSequenceIsNotSwappedForAnotherWhileTheWindowIsInactive(t *testing.T) {
	u := writeInLoft(t)
	script := u.window.Canvas().Focused()
	script.FocusLost()
	story := inn + "  garden:\n    - say: Bees.\n"
	u.write("story.yaml", story)
	u.sees("has removed “loft”")
	script.FocusGained()
	u.types("A creak.")
	u.isNotSaved("A creak.")
	u.hasStory(story)
}

func TestTheRowGoesOnWhenItsSequenceComesBack(t *testing.T) {
	for _, name := range []string{"loft", "attic"} {
		u := writeInLoft(t)
		u.keys(fyne.KeyUp, fyne.KeyUp)
		u.must(os.Remove(filepath.Join(u.dir, "story.yaml")))
		u.sees("has removed “loft”")
		u.types(" Mo")
		back := inn + strings.Replace(loft, "loft", name, 1)
		u.write("story.yaml", back)
		u.sees("Cobwebs.")
		u.types("re.")
		u.hasStory(strings.Replace(back, "Dust.", "Dust. More.", 1))
		u.sees("All changes saved")
	}
}

func TestANewRowKeepsItsSpeakerWhileItsSequenceIsAway(t *testing.T) {
	u := writeInLoft(t)
	u.typeDuring(inn, "host: Mind")
	u.sees("has removed “loft”")
	u.write("story.yaml", inn+loft)
	u.sees("Cobwebs.")
	u.hasStory(inn + loft + "    - host: Mind\n")
}

func TestARenamedSequenceIsFollowed(t *testing.T) {
	const attic = "  attic:\n    - say: Dark.\n    - say: Dust.\n    - say: Cobwebs.\n"
	u := writeInLoft(t)
	u.typeDuring(inn+yard+attic, "A cr")
	u.types("eak.\n")
	u.hasStory(inn + yard + attic + "    - say: A creak.\n")
}

func TestASavedRowThatACheckoutTakesStaysInSightUntilItIsPutBack(t *testing.T) {
	u := writeInLoft(t)
	u.types("A cr")
	u.press(save)
	renamed := inn + strings.Replace(loft, "loft", "attic", 1)
	u.write("story.yaml", renamed)
	u.sees("A cr", "has removed this step")
	u.seesNo("All changes saved")
	u.hasStory(renamed)
	u.types("eak.")
	u.hasStory(renamed + "    - say: A creak.\n")
}

func TestLeavingARowThatACheckoutTookWritesNothing(t *testing.T) {
	u := writeInLoft(t)
	u.types("A creak.")
	u.press(save)
	u.write("story.yaml", inn+loft)
	u.sees("has removed this step")
	u.goTo("start")
	u.isNotSaved("A creak.")
	u.hasStory(inn + loft)
}

func TestMyVersionOfAStepKeepsItsFieldsButNotItsID(t *testing.T) {
	for name, c := range map[string]struct {
		step, copied string
		rowsUp       int
	}{
		"a line": {
			"    - host: Sit.\n      when: coins > 1\n      once: true\n" +
				"      id: sit\n      tags: [calm, 12]\n      note: Softly.\n",
			"    - host: Sit. Now.\n      when: coins > 1\n      once: true\n" +
				"      tags: [calm, 12]\n      note: Softly.\n", 1,
		},
		"an option": {
			"    - choose:\n        - text: Sit.\n          id: sit\n          requires: coins > 1\n" +
				"          then:\n            - say: Ah.\n              id: ah\n",
			"        - text: Sit. Now.\n          requires: coins > 1\n          then:\n            - say: Ah.\n", 2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := writeInInn(t, c.step)
			for range c.rowsUp {
				u.keys(fyne.KeyUp)
			}
			theirs := inn + strings.Replace(c.step, "Sit.", "Sit down.", 1)
			u.typeDuring(theirs, " Now.")
			u.hasStory(theirs + c.copied)
		})
	}
}

func TestARowThatIsRemovedAsItIsTypedGoesBackWithItsFields(t *testing.T) {
	const line = "    - host: Sit.\n      when: coins > 1\n      id: sit\n"
	u := writeInInn(t, line)
	u.keys(fyne.KeyUp)
	u.typeDuring(inn, " Now.")
	u.hasStory(inn + strings.Replace(line, "Sit.", "Sit. Now.", 1))
}

func TestTypingInTheFormOfSomethingRemovedIsKept(t *testing.T) {
	u := openStory(t, inn)
	u.goTo("coins")
	u.click("For writers; the game never sees it")
	u.typeDuring(strings.Replace(inn, "coins", "gold", 1), "Small")
	u.types(" change.")
	u.isNotSaved("Small change.")
}

func TestTypingInARemovedNodeIsKept(t *testing.T) {
	withoutSails, _, _ := strings.Cut(boats, "      sails")
	for _, field := range []string{"For the game, such as speed: 2", "80"} { // in the inspector, and in the table
		u := openStory(t, boats)
		if field != "80" {
			u.goTo("sails")
		}
		u.click(field)
		u.press(selectAll)
		u.typeDuring(withoutSails, "4")
		u.types("5")
		u.isNotSaved("45")
		u.hasStory(withoutSails)
	}
}

func TestTheInspectorFollowsANodeThatIsRenamedOrMoved(t *testing.T) {
	for _, story := range []string{
		strings.Replace(boats, "tides:", "waves:", 1) + "renamed: {nodes: {tides: waves}}\n",
		strings.Replace(boats, "  boats:", "  ships:", 1),
	} {
		u := openStory(t, boats)
		click(u.canvas(), u.cardAt("tides"))
		u.click("Nothing")
		u.typeDuring(story, "kno")
		u.types("ts")
		u.hasStory(strings.Replace(story, "Tides,", "Tides, requires: knots,", 1))
	}
}

func TestTypingInTheSourceOfARemovedFileIsKept(t *testing.T) {
	u := writeInInn(t, "")
	u.press(ui.With(ui.Ctrl, fyne.KeyE))
	u.must(os.Remove(filepath.Join(u.dir, "story.yaml")))
	u.sees("is no longer in the project")
	u.types("# Later")
	u.isNotSaved("# Later")
}

func TestALineStaysWholeWhenItsSpeakerGoesAsItIsTyped(t *testing.T) {
	u := writeInInn(t, "")
	u.types("host: Red")
	u.press(save)
	undeclared := strings.Replace(inn, "host: {", "cook: {", 1)
	u.write("story.yaml", undeclared+"    - host: Red\n")
	u.sees("errors")
	u.types(" and")
	u.press(save)
	u.types(" blue.")
	u.sees("HOST Red and blue.")
	u.hasStory(undeclared + "    - host: Red and blue.\n")
}

func TestAPauseInTypingDoesNotSendTheRestOntoTheirLine(t *testing.T) {
	u := writeInInn(t, "    - say: These\n")
	u.keys(fyne.KeyUp)
	u.types(" are my")
	u.press(save)
	theirs := inn + "    - say: Their wording.\n"
	u.write("story.yaml", theirs)
	u.sees("has reworded this step")
	u.hasStory(theirs)
	u.types(" words.")
	u.hasStory(theirs + "    - say: These are my words.\n")
}

func TestANoteOrACostIsNotReplacedUnderTheCaret(t *testing.T) {
	const line = "    - say: Hush.\n      note: "
	u := writeInInn(t, line+"Whispered\n")
	u.click("Whispered")
	u.types(" low")
	u.press(save)
	u.write("story.yaml", inn+line+"Shouted\n")
	u.sees("has changed this to “Shouted”")
	u.hasStory(inn + line + "Shouted\n")
	u.types(" and slow")
	u.hasStory(inn + line + "Whispered low and slow\n")

	u = openStory(t, boats)
	u.click("80")
	u.types("6")
	u.press(save)
	u.write("story.yaml", strings.Replace(boats, "gold: 80", "gold: 11", 1))
	u.sees("has changed this to “11”")
	u.types("5\n")
	u.hasStory(strings.Replace(boats, "gold: 80", "gold: 65", 1))
}

func TestACardPlacedUnderItsOldNameKeepsItsPlace(t *testing.T) {
	u := newUser(t)
	u.write("story.yaml", inn+yard+"renamed: {sequences: {court: yard}}\n")
	u.write("plotloom.layout", "\"flow\" \"court\" 400 300\n")
	u.open()
	if at := u.yardAt(); at != [2]float32{400, 300} {
		t.Errorf("the card is at %v", at)
	}
}
