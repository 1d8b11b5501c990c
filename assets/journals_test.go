package assets_test

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/internal/protocol"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/internal/transcript"
)

// replaySample also gives how the transcript differs from an approved one.
func replaySample(t *testing.T, name string) (*timeline.Timeline, []transcript.Change) {
	t.Helper()
	program, err := story.Compile(load(t, assets.Sample()))
	must(t, err)
	data, err := fs.ReadFile(assets.Sample(), "journals/"+name+".journal.json")
	must(t, err)
	journal, err := session.ParseJournal(data)
	must(t, err)
	var outputs []session.Output
	played, err := timeline.Run(t.Context(), program, journal, timeline.Options{OnOutput: func(output story.Output) {
		outputs = append(outputs, protocol.Describe(output))
	}})
	must(t, err)
	return played, transcript.Compare(journal.Transcript, outputs)
}

func expectSame[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got)\n%s", diff)
	}
}

func TestTheSampleHasAnApprovedJournalForEachEnding(t *testing.T) {
	for _, ending := range []string{"rung", "spoons", "relieved", "road"} {
		t.Run(ending, func(t *testing.T) {
			played, changes := replaySample(t, "ending-"+ending)
			expectSame(t, played.Result, session.Result{Outcome: session.Replayed})
			expectSame(t, changes, nil)
			expectSame(t, played.Changed(), &story.Diff{})
			expectSame(t, played.Story().Status(), story.Ended)
			expectSame(t, played.Story().Snapshot().Visits["ending_"+ending], 1)
		})
	}
}

func TestTheSamplesOldSaveWarnsOfARewordedOption(t *testing.T) {
	played, _ := replaySample(t, "first-evening")
	expectSame(t, played.Result, session.Result{Outcome: session.Replayed, Warnings: []session.Warning{
		{Code: session.LabelDrift, AtEvent: 5, Message: "“Go up to the net loft.” now reads “Climb to the net loft.”."},
	}})
}

func TestTheSamplesBugReportLeadsToTheLandlady(t *testing.T) {
	played, changes := replaySample(t, "bug-cannot-sign")
	expectSame(t, played.Mismatch.Reason, session.ChoiceLocked)
	expectSame(t, played.AtEvent, 10)
	expectSame(t, played.Warnings, nil)
	expectSame(t, changes[0].Kind, transcript.Changed)
	expectSame(t, *played.Journal().Transcript[changes[0].Approved].Text,
		"The landlady ties you to the bed with a practised hand, and wishes you good night.")

	var blamed []string
	for _, part := range played.Mismatch.Why.Walk() {
		for _, cause := range played.Causes(part, played.Len()) {
			if !part.Holds {
				blamed = append(blamed, cause.Step.Sequence.Name+": "+cause.Step.Argument())
			}
		}
	}
	expectSame(t, slices.Compact(blamed), []string{"night: coins -= min(coins, 4)"})

	journals := []*session.Journal{played.Journal()}
	report, err := mend.All(t.Context(), played.Program(), journals)
	must(t, err)
	stuck := report.Groups[0]
	expectSame(t, stuck.Kind, mend.OptionLocked)
	report, err = mend.All(t.Context(), played.Program(), journals, stuck.Candidates()[0])
	must(t, err)
	mended, err := timeline.Run(t.Context(), played.Program(), report.Results[0].Journal(), timeline.Options{})
	must(t, err)
	expectSame(t, mended.Outcome, session.Replayed)
}
