package session_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func TestAGatheredChoiceIsMatchedByItsSequenceAndItsParams(t *testing.T) {
	const hub = `variables: {n: 9}
sequences:
  start: [{choose: [{offer: a}, {offer: b}, {offer: ware, with: {price: 1}}, {offer: ware, with: {price: 5}}]}]
  a: [{choose: [{text: Tell me more}]}, {say: a}]
  b: [{choose: [{text: Tell me more}]}, {say: b}]
  ware: {params: {price: 0}, steps: [{choose: [{text: "Pay {price}", requires: n >= price}]}, {say: "{price}"}]}`
	for name, c := range map[string]struct {
		index                    int
		old, patched, want, says string
	}{
		"the second call": {3, "", "", "replayed", "5"},
		"calls swapped": {
			3, "1}}, {offer: ware, with: {price: 5", "5}}, {offer: ware, with: {price: 1",
			"replayed choice_moved@1", "5",
		},
		"another price":      {3, "price: 5", "price: 6", "replayed", "6"},
		"its call is locked": {3, "n: 9", "n: 2", "diverged choice_locked@1", ""},
		"its call is gone":   {3, ", {offer: ware, with: {price: 5}}", "", "diverged choice_gone@1", ""},
		"topics swapped":     {1, "{offer: a}, {offer: b}", "{offer: b}, {offer: a}", "replayed choice_moved@1", "b"},
		"its topic is gone":  {1, "{offer: b}, ", "", "diverged choice_gone@1", ""},
		"reworded":           {1, "more}]}, {say: b", "much more}]}, {say: b", "replayed label_drift@1", "b"},
	} {
		t.Run(name, func(t *testing.T) {
			s := session.New(edited(hub), 1)
			check(s.Start(""))
			s.Continue()
			check(s.Choose(c.index))
			for s.Story().CanContinue() {
				s.Continue()
			}
			says := ""
			r := session.NewReplay(edited(strings.Replace(hub, c.old, c.patched, 1)), onDisk(s.Journal()))
			r.OnOutput = func(output story.Output) { says += output.Text }
			r.Run()
			expectSame(t, verdict(r.Result), c.want)
			expectSame(t, says, c.says)
		})
	}
}

// Random stories share their names and many texts, so each is a heavy patch of any other.
func TestASaveWithCallsLoadsIntoAnyOtherStoryAndPlaysOn(t *testing.T) {
	for seed := range uint64(80) {
		r := rand.New(rand.NewPCG(seed, 7))
		s, other := session.New(edited(contenttest.RandomWithCalls(r)), 1), edited(contenttest.RandomWithCalls(r))
		for range 20 {
			move(s, r.Uint64())
			loaded, again := session.New(other, 1), session.New(other, 1)
			_, err := loaded.Load(s.Story().Save())
			check(err)
			lost, err := again.Load(loaded.Story().Save())
			check(err)
			expectSame(t, lost, nil)
			got, _ := future(again)
			want, _ := future(loaded)
			expectSame(t, got, want)
		}
	}
}
