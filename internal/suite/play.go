package suite

import (
	"context"
	"fmt"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/journalfile"
	"github.com/plotloom/plotloom/internal/transcript"
)

// Result is what one journal did, in a few kilobytes.
type Result struct {
	// Failure is nil for a journal that replays, and matches its approved transcript if it has one.
	Failure *Failure
	// Events counts the journal's events, and Warnings those of its replay.
	Events, Warnings int
	// Approved says that the journal has a transcript.
	Approved bool
	Stop     Stop
	// Stuck says that the journal ends or diverges where, by the explorer's proof, no play can finish.
	Stuck bool
	// Unsettled says that the explorer did not find out, in its time, whether a play can finish from there.
	Unsettled bool
	// Losses are what did not carry over, for a journal that was loaded as a save.
	Losses []story.Loss

	tallies
}

// Stop is where a replay came to rest.
type Stop struct {
	// Sequence is nil for a journal that cannot be read, or that starts no chain.
	Sequence *content.Sequence
	// Step is the menu, the question, the line or the abort that the play stands on. It is nil at an end.
	Step *content.Step
	// Status is the story's, or [Diverged].
	Status story.Status
}

// Diverged is the status of a stop at an event that does not fit. The player went on from there.
const Diverged = story.Status(session.Diverged)

// Options say how one journal is played.
type Options struct {
	// To, if set, stops at the pause after so many events.
	To *int
	// Transcript keeps the outputs, also of a journal that is not approved.
	Transcript bool
}

// Play is one replay in full. Only its Result is small enough to keep for thousands.
type Play struct {
	*Result
	// Replay is nil if the outputs were more than a journal can hold.
	Replay      *session.Replay
	Outputs     []session.Output
	Differences []transcript.Change // from the approved transcript
	// Failures has the mismatch, or else one for each difference. The result keeps the first.
	Failures []*Failure

	// end is where the journal ends or diverges. It is nil for a play that was stopped sooner.
	end *story.Story
}

// Play replays one journal, and leaves it to [Suite.MarkStuck] to say whether it is stuck. If ctx ends, it stops early.
func (s *Suite) Play(ctx context.Context, journal *session.Journal, options Options) *Play {
	replay, approved, events := session.NewReplay(s.program, journal), journal.Transcript, len(journal.Events)
	if options.To != nil {
		events = min(events, *options.To)
	}
	counter := newCounter(replay.Session.Story())
	defer counter.release()
	replay.OnOutput = counter.noteOutput
	var shown transcript.Recorder
	var shownBy []*content.Step
	if options.Transcript || approved != nil {
		shown.Outputs = make([]session.Output, 0, len(approved))
		replay.OnOutput = func(output story.Output) {
			counter.noteOutput(output)
			shown.Add(output)
			shownBy = append(shownBy, output.Step)
		}
	}
	for replay.Applied() < events && ctx.Err() == nil && replay.Step() {
		if shown.TooLarge() {
			err := fmt.Errorf("with its transcript up to event %d, %w", replay.Applied(), journalfile.ErrTooLarge)
			return &Play{Result: Unreadable(err)}
		}
	}
	p := &Play{Replay: replay, Outputs: shown.Outputs, Result: &Result{
		Events: len(journal.Events), Warnings: len(replay.Warnings), Approved: approved != nil,
		Stop: counter.stop(), tallies: counter.tallies(),
	}}
	if replay.Outcome == session.Diverged {
		p.Stop.Status = Diverged
	}
	if replay.Outcome == session.Diverged || replay.Complete() {
		p.end = replay.Session.Story()
	}
	if events < len(journal.Events) {
		approved = approved[:min(len(approved), len(p.Outputs))]
	}
	if replay.Mismatch != nil {
		p.Failures = []*Failure{mismatchFailure(replay.Result, &journal.Events[replay.AtEvent], p.Stop)}
	} else if approved != nil {
		p.Differences = transcript.Compare(approved, p.Outputs)
		p.Failures = differenceFailures(p.Differences, approved, shownBy)
	}
	if len(p.Failures) > 0 {
		p.Failure = p.Failures[0]
	}
	return p
}
