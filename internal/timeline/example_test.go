package timeline_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/timeline"
)

func ExampleRun() {
	played, _ := timeline.Run(context.Background(), edited(market), recorded("Work Fish Drink"), timeline.Options{})
	fmt.Println(played.At(2).Value("gold"))
	for _, entry := range played.History(expr.OpVariable, "gold") {
		fmt.Println("event", entry.Event, entry.Step.Argument(), "gives", entry.Write.After)
	}
	// Output:
	// 51 true
	// event 1 gold += 1 gives 51
	// event 3 gold -= 5 gives 46
}

func ExampleTimeline_Cut() {
	played := timeline.New(edited(market), 7)
	_ = played.Play(session.Event{Type: session.Start, Sequence: "market"})
	_ = played.Play(session.Event{Type: session.Choice, Text: "Drink."})
	other := played.Cut(1)
	_ = other.Play(session.Event{Type: session.Choice, Text: "Work."})
	fmt.Println(played.Story().Value("gold"))
	fmt.Println(other.Story().Value("gold"))
	// Output:
	// 45 true
	// 51 true
}

func ExampleShrink() {
	played := run(edited(market, dearInn...), recorded("Work Fish Wait Drink Fish Work Sail"))
	if goal, failed := played.FailureGoal(); failed {
		fmt.Println(goal.Text, timeline.Shrink(context.Background(), played, goal, nil).Events)
	}
	// Output: the same divergence [start market choose “Work.” choose “Drink.” choose “Work.” choose “Sail.”]
}

func ExampleTimeline_Report() {
	played := run(edited(market, dearInn...), sketch("Drink Sail"))
	report := played.Report("Cannot sail", 1, 2)
	fmt.Print(strings.ReplaceAll(report, played.Program().Project().Hash(), "HASH"))
	// Output:
	// # `Cannot sail`
	//
	// **Diverged** at event 3 of 3, with `choice_locked`, in `market` at `story.yaml:12`.
	//
	// > `The option “Sail.” is still there, but it is locked now.`
	//
	// - Seed: `7`
	// - Content: `HASH`
	//
	// ## Note
	//
	// ```text
	// A note.
	// ```
	//
	// ## Steps to reproduce
	//
	// 1. `start market`
	// 2. `choose “Drink.”`
	// 3. `choose “Sail.”` **(does not fit)**
	//
	// ## Last lines
	//
	// ```text
	// > start market
	// You have 50.
	// > Drink.
	// You have 35.
	//   1) Wait.
	//   2) Work.
	//   3) Fish.
	//   4) Drink.
	//   5) Gamble.
	//   6) Share.
	//   locked: Sail.
	// ```
	//
	// ## Why
	//
	// - ✗ `gold >= 40`: `gold is 35`
	//   - `gold` was last set in event 2, by `set: gold -= 15` at `story.yaml:16`: `50` → `35`
	//
	// ## Changes from after event 1 to after event 2
	//
	// - turn: `0` → `1`
	// - variable `gold`: `50` → `35`
	// - keys: added `merry`
	// - visits `inn`: `0` → `1`
	// - visits `market`: `1` → `2`
	// - last visit `inn`: `none` → `turn 1`
	// - last visit `market`: `turn 0` → `turn 1`
}
