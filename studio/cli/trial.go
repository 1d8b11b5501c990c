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
)

// trial is one journal, run as a test.
type trial struct {
	path    string
	options replayOptions
	took    time.Duration
	// err says why the journal could not be read, or its approval not be written.
	err error

	data        []byte
	journal     *session.Journal
	replay      *session.Replay // nil if the journal could not be read, or gives too much
	transcript  []session.Output
	differences []session.TranscriptChange
	changed     *story.Diff
	approved    bool
}

func readTrial(path string, o replayOptions) *trial {
	t := &trial{path: path, options: o}
	t.journal, t.data, t.err = readJournal(path)
	return t
}

// try runs a journal. Among several, one that is shorter than --to is run to its end.
func (a *app) try(program *story.Program, t *trial, alone bool) *trial {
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

func (t *trial) run(program *story.Program, keepTranscript bool) {
	t.replay = session.NewReplay(program, t.journal)
	room := session.MaxJournalBytes
	if keepTranscript {
		const usualOutputsPerEvent = 8
		t.transcript = make([]session.Output, 0, cmp.Or(len(t.journal.Transcript), usualOutputsPerEvent*min(len(t.journal.Events), session.MaxEvents)))
		t.replay.OnOutput = func(o story.Output) {
			output := session.Describe(o)
			t.transcript, room = append(t.transcript, output), room-output.Size()
		}
	}
	approved, events := t.journal.Transcript, len(t.journal.Events)
	if to := t.options.to; to != nil {
		events = min(events, *to)
	}
	for t.replay.Applied() < events && t.replay.Step() {
		if room < 0 {
			t.err = fault{fmt.Errorf("%s: by event %d its transcript is past the limit of %d MB", t.path, t.replay.Applied(), session.MaxJournalBytes>>20)}
			t.replay, t.transcript = nil, nil
			return
		}
	}
	if events < len(t.journal.Events) {
		approved = approved[:min(len(approved), len(t.transcript))]
	}
	t.changed = t.replay.Changed()
	if approved != nil && t.replay.Outcome == session.Replayed {
		t.differences = session.CompareTranscripts(approved, t.transcript)
	}
}

func (t *trial) approve() error {
	approved, err := session.Approve(t.data, t.replay, t.transcript)
	if err != nil {
		return fault{fmt.Errorf("cannot approve %s: %w", t.path, err)}
	}
	if !bytes.Equal(approved, t.data) {
		err = editor.WriteFile(t.path, approved, true)
	}
	t.approved = err == nil
	return err
}

func (t *trial) stateChanged() bool { return t.changed != nil && !t.changed.IsEmpty() }

func (t *trial) failsStrict() bool {
	return t.options.strict && (len(t.replay.Warnings) > 0 || t.stateChanged())
}

// failure says why a journal that could be read does not pass, as a code and in words, or gives "".
func (t *trial) failure() (code, summary string) {
	switch r := t.replay; {
	case r.Mismatch != nil:
		return string(r.Mismatch.Reason), fmt.Sprintf("%s at event %d of %d", r.Outcome, r.AtEvent+1, len(t.journal.Events))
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
func (t *trial) verdict() error {
	switch exitCode(t.err) {
	case exitWrongCall:
		return errReported
	case exitFault:
		return fault{errReported}
	}
	code, _ := t.failure()
	return faultIf(code != "")
}
