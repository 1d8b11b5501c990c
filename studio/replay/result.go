package replay

import (
	"context"
	"fmt"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/internal/transcript"
	"github.com/plotloom/plotloom/studio/ui"
)

// replayResult is a journal replayed against the current content.
type replayResult struct {
	*timeline.Timeline
	// differences from the approved transcript, by the entry that they are at or just before.
	differences      map[int][]transcript.Change
	differencesShown int
	// differingEvents are those after which some difference comes.
	differingEvents map[int]bool
	changed         *story.Diff
	// brokenBy names the commit, or is empty until that is asked for.
	brokenBy string
}

func replayJournal(
	ctx context.Context, program *story.Program, journal *session.Journal, live bool,
) (*replayResult, error) {
	var recorder transcript.Recorder
	options := timeline.Options{Live: live}
	if journal.Transcript != nil && !live {
		options.OnOutput = recorder.Add
	}
	played, err := timeline.Run(ctx, program, journal, options)
	if err != nil {
		return nil, err
	}
	r := &replayResult{
		Timeline: played, changed: played.Changed(), differences: map[int][]transcript.Change{},
		differingEvents: map[int]bool{},
	}
	if options.OnOutput != nil {
		r.indexDifferences(transcript.Compare(approvedUpTo(played), recorder.Outputs))
	}
	return r, nil
}

// approvedUpTo leaves out what was approved after the event at which the replay stopped:
// it is not missing, only not reached.
func approvedUpTo(played *timeline.Timeline) []session.Output {
	approved := played.Journal().Transcript
	if len(played.Tail()) == 0 {
		return approved
	}
	isPause := func(kind story.OutputKind) bool { return kind != "" && kind != story.Line && kind != story.Action }
	pauses := 0
	for _, entry := range played.Entries(played.Len()) {
		if isPause(entry.Type) {
			pauses++
		}
	}
	for i, output := range approved {
		if pauses == 0 {
			return approved[:i]
		}
		if isPause(output.Type) {
			pauses--
		}
	}
	return approved
}

// indexDifferences files each difference under its entry and its event.
func (r *replayResult) indexDifferences(changes []transcript.Change) {
	entries, output := r.Entries(r.Len()), 0
	for i := 0; i <= len(entries) && len(changes) > 0; i++ {
		if i < len(entries) && entries[i].Kind != timeline.Output {
			continue
		}
		for ; len(changes) > 0 && changes[0].Now <= output; changes = changes[1:] {
			r.differences[i] = append(r.differences[i], changes[0])
			if len(entries) > 0 {
				r.differingEvents[int(entries[min(i, len(entries)-1)].Event)] = true
			}
		}
		output++
	}
}

// journalStatus is how well a journal replays, from best to worst.
type journalStatus uint8

const (
	unchecked journalStatus = iota
	passing
	hasWarnings
	broken
)

func (s journalStatus) sign() ui.Span {
	return [...]ui.Span{ui.Icon(paint.Ring, ui.Muted), ui.Icon(paint.Check, ui.Green), ui.Icon(paint.Warning,
		ui.Amber), ui.Icon(paint.Cross, ui.Red)}[s]
}

func (r *replayResult) total() int { return r.Len() + len(r.Tail()) }

func (r *replayResult) awaitsAnswer() bool {
	return r.Mismatch != nil && r.Mismatch.Reason == session.AwaitingExternal
}

// verdict gives the journal's status, and the reason in one line.
func (r *replayResult) verdict() (journalStatus, string) {
	at := fmt.Sprintf(" event %s of %s", ui.Number(r.AtEvent+1), ui.Number(r.total()))
	switch {
	case r.awaitsAnswer():
		return hasWarnings, "Waits for a live answer at" + at
	case r.Outcome == session.Diverged:
		return broken, "Diverges at" + at
	case r.Outcome == session.Failed:
		return broken, "Aborts after" + at
	case len(r.differences) > 0:
		return broken, "Replays, but differs from its approved transcript in " + ui.Count(len(r.differences), "place")
	case len(r.Warnings) > 0:
		return hasWarnings, "Replays, with " + ui.Count(len(r.Warnings), "warning")
	case r.changed != nil && !r.changed.IsEmpty():
		return hasWarnings, "Replays, but ends in another state than was recorded"
	case r.Journal().Transcript != nil:
		return passing, "Replays, and matches its approved transcript"
	}
	return passing, "Replays"
}
