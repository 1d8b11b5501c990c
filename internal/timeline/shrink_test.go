package timeline_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/timeline"
)

func shrunkToTrouble(t *testing.T, played *timeline.Timeline) *session.Journal {
	t.Helper()
	goal, failed := played.FailureGoal()
	expectSame(t, failed, true)
	return timeline.Shrink(t.Context(), played, goal, nil)
}

func TestShrinkKeepsWhatAnAbortNeeds(t *testing.T) {
	program, noise := edited(market), strings.Repeat("Wait Work Gamble 2 Drink ", 50)
	short := shrunkToTrouble(t, run(program, sketch(strings.Repeat(noise+"Fish ", 3)+noise+"Share")))
	expectSame(t, wordsOf(short), "Fish Fish Fish Share")
	again := run(program, short)
	expectSame(t, again.Mismatch.Reason, session.Reason(story.RuntimeError))
	expectSame(t, again.Changed(), &story.Diff{})
	expectSame(t, []string{short.Seed.String(), short.Note, short.Content},
		[]string{"7", "A note.", program.Project().Hash()})
}

func TestShrinkKeepsADivergenceAndLosesItsWarnings(t *testing.T) {
	program := edited(market, append([]string{"Drink.", "Sup."}, dearInn...)...)
	played := run(program, recorded("Work Wait Gamble 1 Fish Drink Work Wait Sail"))
	expectSame(t, played.Warnings[0].Code, session.LabelDrift)
	short := shrunkToTrouble(t, played)
	expectSame(t, wordsOf(short), "Work Gamble 1 Sup Work Sail")
	expectSame(t, short.HasCheckpoint(), false)
	again := run(program, short)
	expectSame(t, again.Mismatch.Reason, session.ChoiceLocked)
	expectSame(t, again.Warnings, nil)
}

func TestShrinkNeverTakesAChoiceForItsTwin(t *testing.T) {
	program := edited(`
		variables: {gold: 0}
		sequences:
		  market:
		    - choose: [{text: Wait.}, {text: Yes., then: [set: gold = 9]}]
		    - choose: [{text: Wait.}, {text: Yes., then: [set: gold = 9]}]`)
	played := run(program, sketch("Wait Yes"))
	short := timeline.Shrink(t.Context(), played, played.ValueGoal(played.Len(), variable("gold")), nil)
	expectSame(t, wordsOf(short), "Wait Yes")
}

func TestShrinkToAValue(t *testing.T) {
	played := run(edited(market), sketch(strings.Repeat("Work Fish Wait ", 400)+"Drink Wait"))
	for _, c := range []struct {
		name   content.Name
		text   string
		events int
	}{
		{variable("fish"), "fish is 400", 401},
		{variable("throw"), "throw is 0", 0},
		{content.Name{Kind: content.KeyName, Text: "merry"}, "merry is held", 2},
		{content.Name{Kind: content.NodeName, Text: "oar"}, "oar is not taken", 0},
	} {
		var lengths []int
		goal := played.ValueGoal(played.Len(), c.name)
		short := timeline.Shrink(t.Context(), played, goal, func(shortest int) { lengths = append(lengths, -shortest) })
		expectSame(t, goal.Text, c.text)
		expectSame(t, len(must(session.ParseJournal(short.Bytes())).Events), c.events)
		expectSame(t, -lengths[len(lengths)-1], c.events)
		expectSame(t, slices.IsSorted(lengths), true)
	}
}

func TestShrinkGivesNothingForAGoalThatIsNeverMet(t *testing.T) {
	played := run(edited(market), sketch("Fish Fish"))
	none, failed := played.FailureGoal()
	expectSame(t, failed, false)
	fish, crabs := played.ValueGoal(played.Len(), variable("fish")), played.ValueGoal(played.Len(), variable("crabs"))
	for _, goal := range []timeline.Goal{none, fish, crabs} {
		expectSame(t, timeline.Shrink(t.Context(), played.Cut(2), goal, nil), nil)
	}
}

func TestACancelledShrinkGivesTheBestSoFar(t *testing.T) {
	played := run(edited(market), sketch("Wait Work Fish Wait Wait"))
	ctx, cancel := context.WithCancel(t.Context())
	short := timeline.Shrink(ctx, played, played.ValueGoal(played.Len(), variable("fish")), func(int) { cancel() })
	expectSame(t, wordsOf(short), "Wait Work Fish")
}

func TestAnyShrunkJournalReplaysToItsGoal(t *testing.T) {
	eachRandomPlay(t, 60, 40, func(t *testing.T, program *story.Program, j *session.Journal) {
		played := run(program, j)
		for _, name := range []string{"n", "x"} {
			goal := played.ValueGoal(played.Len(), variable(name))
			short := timeline.Shrink(t.Context(), played, goal, nil)
			expectSame(t, string(timeline.Shrink(t.Context(), played, goal, nil).Bytes()), string(short.Bytes()))
			again := run(program, must(session.ParseJournal(short.Bytes())))
			expectSame(t, again.ValueGoal(again.Len(), variable(name)).Text, goal.Text)
			expectSame(t, again.Changed(), &story.Diff{})
			for _, warning := range again.Warnings {
				expectSame(t, warning.Code, session.AbortedEarlier)
			}
		}
		j.Shown, j.Events = nil, append(j.Events, pick("Never offered."))
		played = run(program, j)
		again := run(program, shrunkToTrouble(t, played))
		expectSame(t, again.Outcome, played.Outcome)
		expectSame(t, again.Mismatch.Reason, played.Mismatch.Reason)
		expectSame(t, again.Mismatch.Step == played.Mismatch.Step, true)
	})
}
