package session_test

import (
	"fmt"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
)

// In these examples, edited compiles the story of a crossing, and lines gives what is said up to a pause.

func Example() {
	s := session.New(edited(crossing), story.RandomSeed())
	s.OnAsk = func(string, *content.Data) (expr.Value, bool) { return expr.IntValue(4), true }
	check(s.Start(""))
	for _, choice := range []int{0, 1} {
		fmt.Println(lines(s))
		check(s.Choose(choice))
	}
	fmt.Println(s.Journal().Events)
	// Output:
	// Forty, and you have 50.
	// Forty, and you have 54.
	// [start dock choose “Haggle.” answer dice with 4 choose “Pay.”]
}

func ExampleRestore() {
	s := haggled(edited(crossing))
	check(s.Choose(1))
	s.Continue()
	file := s.Journal().Bytes() // in mid-turn

	for _, program := range []*story.Program{edited(crossing), edited(crossing, "-= 40", "-= 45")} {
		journal, err := session.ParseJournal(file)
		check(err)
		restored, err := session.Restore(program, journal)
		check(err)
		line, _ := restored.Session.Story().Current()
		fmt.Println(restored.Method, "|", line.Text, "|", lines(restored.Session))
	}
	// Output:
	// checkpoint | The boat leaves. | You land with 14.
	// replay | The boat leaves. | You land with 9.
}

func ExampleRestoreByNames() {
	journal := haggled(edited(crossing)).Journal()
	patched := edited(crossing, "  dock:", "  dock:\n    - choose: [{text: Skip the new opening.}]")
	restored, err := session.RestoreByNames(patched, journal)
	check(err)
	check(restored.Session.Choose(1))
	fmt.Println(lines(restored.Session), restored.Lost)
	// Output: The boat leaves. You land with 14. []
}

func ExampleReplay() {
	journal := paid(edited(crossing))
	r := session.NewReplay(edited(crossing, "Haggle.", "Bargain.", ">= 40", "== 50"), journal)
	r.Run()
	fmt.Println(r.Warnings[0].Code, r.Warnings[0].Message)
	fmt.Println(r.Outcome, r.AtEvent, r.Mismatch.Reason)
	fmt.Println(r.Mismatch.Why)
	// Output:
	// label_drift “Haggle.” now reads “Bargain.”.
	// diverged 3 choice_locked
	// ✗ gold == 50  (gold is 54)
}

func ExampleReplay_Answer() {
	r := session.NewReplay(edited(crossing), paid(edited(crossing)))
	r.Live = func(string, *content.Data) (expr.Value, bool) { return expr.Value{}, false }
	r.Run()
	fmt.Println(r.Outcome, r.Mismatch.Reason)
	check(r.Answer(expr.IntValue(6)))
	r.Run()
	gold := r.Changed().Variables["gold"]
	fmt.Println(r.Outcome, gold.Before, "→", gold.After)
	// Output:
	// failed awaiting_external
	// replayed 14 → 16
}

func ExampleSession_Apply() {
	s := haggled(edited(crossing))
	warnings, err := s.Apply(session.Event{Type: session.Choice, Text: "Pay.", Index: new(0)})
	check(err)
	fmt.Println(warnings[0].Message)
	// Output: “Pay.” was option 1, and is now option 2.
}
