package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/journalfile"
	"github.com/plotloom/plotloom/internal/transcript"
)

// replayCase is one journal, run as a test.
type replayCase struct {
	path    string
	options replayOptions
	took    time.Duration
	// err says why the journal could not be read, or its approval not be written.
	err error

	data        []byte
	journal     *session.Journal
	replay      *session.Replay // nil if the journal could not be read, or gives too much
	shown       transcript.Recorder
	differences []transcript.Change
	changed     *story.Diff
	approved    bool
}

func readCase(path string, o replayOptions) *replayCase {
	t := &replayCase{path: path, options: o}
	t.journal, t.data, t.err = readJournal(path)
	return t
}

// runCase runs a journal. Among several, one that is shorter than --to is run to its end.
func (a *app) runCase(program *story.Program, t *replayCase, alone bool) *replayCase {
	o, began := t.options, time.Now()
	defer func() { t.took = time.Since(began) }()
	if t.err != nil {
		return t
	}
	if alone && o.to != nil && *o.to > len(t.journal.Events) {
		t.err = noSuchMoment(t.path, strconv.Itoa(*o.to), t.journal)
		return t
	}
	t.run(program, a.json || o.approve || t.journal.Transcript != nil)
	if o.approve && t.err == nil && t.replay.Outcome == session.Replayed && !t.failsStrict() {
		t.err = t.approve()
	}
	return t
}

func (t *replayCase) run(program *story.Program, keepTranscript bool) {
	t.replay = session.NewReplay(program, t.journal)
	if keepTranscript {
		const usualOutputsPerEvent = 8
		expected := usualOutputsPerEvent * min(len(t.journal.Events), session.MaxEvents)
		t.shown.Outputs = make([]session.Output, 0, cmp.Or(len(t.journal.Transcript), expected))
		t.replay.OnOutput = t.shown.Add
	}
	approved, events := t.journal.Transcript, len(t.journal.Events)
	if to := t.options.to; to != nil {
		events = min(events, *to)
	}
	for t.replay.Applied() < events && t.replay.Step() {
		if t.shown.TooLarge() {
			t.err = fault{fmt.Errorf("%s: with its transcript up to event %d, %w",
				t.path, t.replay.Applied(), journalfile.ErrTooLarge)}
			t.replay, t.shown.Outputs = nil, nil
			return
		}
	}
	if events < len(t.journal.Events) {
		approved = approved[:min(len(approved), len(t.shown.Outputs))]
	}
	t.changed = t.replay.Changed()
	if approved != nil && t.replay.Outcome == session.Replayed {
		t.differences = transcript.Compare(approved, t.shown.Outputs)
	}
}

func (t *replayCase) approve() error {
	approved, err := transcript.Approve(t.data, t.replay, t.shown.Outputs)
	if err != nil {
		return fault{fmt.Errorf("cannot approve %s: %w", t.path, err)}
	}
	if !bytes.Equal(approved, t.data) {
		err = editor.WriteFile(t.path, approved, true)
	}
	t.approved = err == nil
	return err
}

func (t *replayCase) stateChanged() bool { return t.changed != nil && !t.changed.IsEmpty() }

func (t *replayCase) failsStrict() bool {
	return t.options.strict && (len(t.replay.Warnings) > 0 || t.stateChanged())
}

// failure says why a journal that could be read does not pass, as a code and in words, or gives "".
func (t *replayCase) failure() (code, summary string) {
	switch r := t.replay; {
	case r.Mismatch != nil:
		return string(r.Mismatch.Reason), fmt.Sprintf("%s at event %d of %d", r.Outcome, r.AtEvent+1,
			len(t.journal.Events))
	case len(t.differences) > 0 && !t.approved:
		return "transcript", "differs from its approved transcript in " + count(len(t.differences), "place")
	case t.failsStrict() && t.stateChanged():
		return "strict", "ends in another state"
	case t.failsStrict():
		return "strict", "replayed with " + count(len(r.Warnings), "warning")
	}
	return "", ""
}

// verdict is nil for a journal that passes.
func (t *replayCase) verdict() error {
	switch exitCode(t.err) {
	case exitWrongCall:
		return errReported
	case exitFault:
		return fault{errReported}
	}
	code, _ := t.failure()
	return faultIf(code != "")
}
