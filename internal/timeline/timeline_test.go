package timeline_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/timeline"
)

// expectMomentsOfAReplay compares the moments from one on with a plain replay of a journal.
func expectMomentsOfAReplay(t *testing.T, played *timeline.Timeline, j *session.Journal, from int) {
	t.Helper()
	r := session.NewReplay(played.Program(), j)
	for n := from; n <= played.Len(); n++ {
		r.RunTo(n)
		if r.Applied() == n { // rolls after a last abort are run together with it
			expectSame(t, asJSON(played.At(n).Save()), asJSON(r.Session.Story().Save()))
		}
	}
	r.Run()
	expectSame(t, played.Len(), r.Applied())
	expectSame(t, fmt.Sprint(played.Result), fmt.Sprint(r.Result))
}

func TestEachMomentEqualsAFreshReplay(t *testing.T) {
	eachRandomPlay(t, 20, 280, func(t *testing.T, program *story.Program, j *session.Journal) {
		played := run(program, j)
		expectMomentsOfAReplay(t, played, j, 0)
		expectSame(t, played.Changed(), &story.Diff{})
	})
}

func TestLiveAnswersCountAsEvents(t *testing.T) {
	eachRandomPlay(t, 40, 40, func(t *testing.T, program *story.Program, j *session.Journal) {
		j.Shown, j.Events = nil, slices.DeleteFunc(j.Events, func(e session.Event) bool {
			return e.Type == session.External
		})
		played := runLive(program, j)
		for played.Mismatch != nil && played.Mismatch.Reason == session.AwaitingExternal && played.Len() < 300 {
			expectSame(t, played.AtEvent, played.Len())
			check(played.Answer(t.Context(), expr.IntValue(int64(played.Len()%8))))
		}
		if played.Len() >= 300 {
			played = played.Cut(300) // the project asks without end
		}
		expectMomentsOfAReplay(t, played,
			&session.Journal{Seed: j.Seed, Events: slices.Concat(played.Events(), played.Tail())}, 0)
	})
}

func TestALiveAnswerStandsInForTheRecordedOne(t *testing.T) {
	played := runLive(edited(market), recorded("Gamble 2 Work"))
	if played.Answer(t.Context(), expr.StringValue("six")) == nil {
		t.Error("a text was taken for an int")
	}
	check(played.Answer(t.Context(), expr.IntValue(6)))
	expectSame(t, wordsOf(played.Session().Journal()), "Gamble 6 Work")
	expectSame(t, played.Changed().Variables["gold"].After.Int(), 57)
	if err := played.Answer(t.Context(), expr.IntValue(6)); !errors.Is(err, story.ErrWrongPause) {
		t.Errorf("an answer that nothing waits for gave %v", err)
	}
}

func TestALiveAnswerToAnotherQuestionDiverges(t *testing.T) {
	played := runLive(edited(market, "ask: dice", "ask: cards"), recorded("Gamble 2 Work"))
	check(played.Answer(t.Context(), expr.IntValue(6)))
	expectSame(t, played.Mismatch.Reason, session.ExternalMismatch)
	expectSame(t, []int{played.AtEvent, played.Len(), len(played.Tail())}, []int{2, 2, 2})
}

func TestRollsAfterALastAbortAreMomentsToo(t *testing.T) {
	j := sketch("Fish Fish Fish Share")
	j.Events = append(j.Events, session.Event{Type: session.Roll, Result: new(int64(1))},
		session.Event{Type: session.Roll, Result: new(int64(2))})
	played := run(edited(market), j)
	expectMomentsOfAReplay(t, played, j, 0)
	expectSame(t, played.At(6).Save().ForcedRolls, []int64{1})
}

func TestAPlayGoesOnPastTheCap(t *testing.T) {
	j := sketch(strings.Repeat("Work ", session.MaxEvents+300))
	played := run(edited(market), j)
	expectMomentsOfAReplay(t, played, j, session.MaxEvents-2)
	expectSame(t, played.Cut(session.MaxEvents).Session().Journal().Truncated, false)
	cut := played.Cut(session.MaxEvents + 1)
	expectSame(t, cut.Session().Journal().Truncated, true)
	check(cut.Play(session.Event{Type: session.Choice, Index: new(2)}))
	expectSame(t, cut.Events()[cut.Len()-1].Text, "Fish.")
}

func TestACutEqualsAShorterJournalAndPlaysOnTheSame(t *testing.T) {
	eachRandomPlay(t, 12, 270, func(t *testing.T, program *story.Program, j *session.Journal) {
		whole := run(program, j)
		before := history(whole)
		for _, moment := range []int{0, whole.Len() / 2, max(whole.Len()-5, 0), whole.Len()} {
			cut, fresh := whole.Cut(moment), run(program, &session.Journal{Seed: j.Seed, Events: j.Events[:moment]})
			expectSame(t, history(cut), history(fresh))
			expectSame(t, cut.Warnings, fresh.Warnings)
			for _, e := range j.Events[moment:] {
				check(cut.Play(e))
			}
			expectSame(t, history(cut), history(whole.Cut(whole.Len())))
			expectSame(t, asJSON(cut.At(260).Save()), asJSON(whole.Cut(260).Story().Save()))
			_ = whole.Cut(moment).Play(session.Event{Type: session.Goto, Sequence: "s1"})
		}
		expectSame(t, history(whole), before)
	})
}

func TestFinishRunsAMidTurnSaveToItsPause(t *testing.T) {
	j := sketch(strings.Repeat("Work ", 255))
	program := edited(market)
	want := run(program, j)
	j.Shown = new(0)
	played := run(program, j)
	expectSame(t, played.Story().Status(), story.Running)
	played.Finish()
	expectSame(t, history(played), history(want))
	check(played.Play(pick("Fish.")))
	check(played.Play(pick("Fish.")))
	expectSame(t, played.At(257).Snapshot().Variables["fish"].Int(), 1)
}

func TestPlayDropsTheTailOnlyIfItFits(t *testing.T) {
	played := run(edited(market, dearInn...), recorded("Drink Sail"))
	before := history(played)
	if mismatch, is := errors.AsType[*session.Mismatch](played.Play(pick("Fly."))); !is ||
		mismatch.Reason != session.ChoiceGone {
		t.Errorf("got %v", mismatch)
	}
	expectSame(t, history(played), before)
	check(played.Play(pick("Work.")))
	expectSame(t, played.Result, session.Result{Outcome: session.Replayed})
	expectSame(t, played.Tail(), nil)
}

func TestHistoryNamesEachWriteAndItsEvent(t *testing.T) {
	played := run(edited(market), sketch("Work Fish Drink"))
	check(played.Play(session.Event{Type: session.Take, Node: "oar"}))
	var got []string
	for _, e := range slices.Concat(played.History(expr.OpVariable, "gold"), played.History(expr.OpKey, "merry"),
		played.History(expr.OpTaken, "oar")) {
		got = append(got, fmt.Sprint(e.Event, " ", e.Write.After, " ", e.Step != nil))
	}
	expectSame(t, got, []string{"1 51 true", "3 46 true", "4 41 false", "3 true true", "4 true false"})
	last, _ := played.LastWrite(expr.OpVariable, "gold", 3)
	expectSame(t, last.Step.Argument(), "gold += 1")
	_, written := played.LastWrite(expr.OpVariable, "gold", 1)
	expectSame(t, written, false)
}

func TestHistoryHasWhatALoadChanged(t *testing.T) {
	played := run(edited(market), sketch("Work"))
	check(played.Play(session.Event{Type: session.Grant, Key: "unheard_of"}))
	check(played.Play(session.Event{Type: session.Load, State: played.At(1).Save()}))
	expectSame(t, *played.History(expr.OpVariable, "gold")[1].Write, story.Write{
		Op: expr.OpVariable, Name: "gold", Before: expr.IntValue(51), After: expr.IntValue(50),
	})
	expectSame(t, played.History(expr.OpKey, "unheard_of")[1].Write.After, expr.BoolValue(false))
}

func TestRunStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	played, err := timeline.Run(ctx, edited(market), sketch("Work Work"),
		timeline.Options{OnOutput: func(story.Output) { cancel() }})
	expectSame(t, errors.Is(err, context.Canceled), true)
	expectSame(t, played.Len(), 1)
}
