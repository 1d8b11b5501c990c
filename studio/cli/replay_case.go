package cli

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/editor/blame"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/internal/transcript"
)

// replayCase is one journal, run as a test.
type replayCase struct {
	path    string
	options replayOptions
	took    time.Duration
	// err says why the journal could not be read, or its approval not be written.
	err error

	data    []byte
	journal *session.Journal
	// Play is nil if the journal could not be read, or gives too much.
	*suite.Play
	changed  *story.Diff
	approved bool
	blame    *blame.Verdict
}

func (a *app) readCase(path string, o replayOptions) *replayCase {
	t := &replayCase{path: path, options: o}
	t.journal, t.data, t.err = readJournalWith(a.journals.Parse, path)
	return t
}

// runCase runs a journal. Among several, one that is shorter than --to is run to its end.
func (a *app) runCase(s *suite.Suite, t *replayCase, alone bool) *replayCase {
	o, began := t.options, time.Now()
	defer func() { t.took = time.Since(began) }()
	if t.err != nil {
		return t
	}
	if alone && o.to != nil && *o.to > len(t.journal.Events) {
		t.err = noSuchMoment(t.path, strconv.Itoa(*o.to), t.journal)
		return t
	}
	play := s.Play(context.Background(), t.journal, suite.Options{To: o.to, Transcript: a.json || o.approve})
	if play.Replay == nil {
		t.err = fault{fmt.Errorf("%s: %s", t.path, play.Failure.Message)}
		return t
	}
	t.Play, t.changed = play, play.Replay.Changed()
	if o.approve && t.Replay.Outcome == session.Replayed && !t.failsStrict() {
		t.err = t.approve()
	}
	return t
}

func (t *replayCase) program() *story.Program { return t.Replay.Session.Story().Program() }

func (t *replayCase) approve() error {
	approved, err := transcript.Approve(t.data, t.Replay, t.Outputs)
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
	return t.options.strict && (len(t.Replay.Warnings) > 0 || t.stateChanged())
}

// failure says why a journal that could be read does not pass, as a code and in words, or gives "".
func (t *replayCase) failure() (code, summary string) {
	switch r := t.Replay; {
	case r.Mismatch != nil:
		return string(r.Mismatch.Reason), fmt.Sprintf("%s at event %d of %d", r.Outcome, r.AtEvent+1,
			len(t.journal.Events))
	case len(t.Differences) > 0 && !t.approved:
		return string(suite.Differs), "differs from its approved transcript in " + count(len(t.Differences), "place")
	case t.failsStrict() && t.stateChanged():
		return "strict", "ends in another state"
	case t.failsStrict():
		return "strict", "replayed with " + count(len(r.Warnings), "warning")
	}
	return "", ""
}

// verdict is nil for a journal that passes.
func (t *replayCase) verdict() error {
	if t.err != nil {
		return reported(t.err)
	}
	code, _ := t.failure()
	return faultIf(code != "")
}

// reported gives an error with the same exit code, for one that has been printed.
func reported(err error) error {
	if exitCode(err) == exitWrongCall {
		return errReported
	}
	return faultIf(err != nil)
}
