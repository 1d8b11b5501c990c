package timeline_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/timeline"
)

const stall = `
	variables: {gold: 9, ale: 0}
	sequences:
	  market:
	    - choose: [{offer: ware, with: {price: 0}}, {offer: ware, with: {price: 3}}]
	      repeat: true
	  ware:
	    params: {price: 0}
	    steps:
	    - choose: [{text: "Pay {price}.", then: [{say: Cheers}, {set: gold -= price}, {say: "!", join: before}]}]`

func playedAtStall(program *story.Program, picks ...int) *timeline.Timeline {
	j := sketch("")
	for _, index := range picks {
		j.Events = append(j.Events, session.Event{Type: session.Choice, Index: &index})
	}
	return run(program, j)
}

func TestEntriesHaveTheCallThatWasPickedAndAJoinedLineWhereItBegan(t *testing.T) {
	played := playedAtStall(edited(stall), 1)
	entries := played.Entries(2)[len(played.Entries(1)):]
	expectSame(t, fmt.Sprintln(entries[0].Text, entries[1].Text, len(entries[1].Parts), entries[2].Write.Name),
		"Pay 3. Cheers! 2 gold\n")
}

func TestShrinkTellsTheCallsOfOneOptionApart(t *testing.T) {
	picks := slices.Repeat([]int{0, 0, 1}, 3)
	aborting := edited(stall, "gold -= price}", "gold -= price}, {set: ale = 1 % gold}")
	locking := edited(stall, `{price}.",`, `{price}.", requires: price == 0 or gold > price,`)
	for _, played := range []*timeline.Timeline{
		playedAtStall(aborting, picks...), run(locking, playedAtStall(edited(stall), picks...).Session().Journal()),
	} {
		short, prices := shrunkToTrouble(t, played), ""
		for _, e := range short.Events[1:] {
			prices += e.Params["price"].String()
		}
		expectSame(t, prices, "333")
		expectSame(t, short.Events[1].String(), "choose “Pay {price}.” (price: 3)")
		expectSame(t, run(played.Program(), short).Mismatch.Reason, played.Mismatch.Reason)
	}
}
