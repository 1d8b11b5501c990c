package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/jsonfmt"
	"github.com/plotloom/plotloom/internal/suite"
)

// saveJSON is one line of replay --keep-state --json.
type saveJSON struct {
	Journal string          `json:"journal"`
	Passed  bool            `json:"passed"`
	Reason  *session.Reason `json:"reason"`
	Message *string         `json:"message"`
	Losses  []story.Loss    `json:"losses"`
	Stuck   bool            `json:"stuck"`

	Unsettled bool `json:"unsettled,omitzero"`
}

// saves loads each journal's checkpoint by names, and reports what would be lost.
func (r *replayRun) saves(first *replayCase) error {
	bar, unread := r.startProgress("Loading saves", len(r.paths)), make([]error, len(r.paths))
	results, err := r.suite.LoadSaves(context.Background(), len(r.paths), func(i int) (*session.Journal, error) {
		t := first
		if i > 0 {
			t = r.readCase(r.paths[i], r.options)
		}
		bar.advance()
		unread[i] = t.err
		return t.journal, t.err
	})
	bar.stop()
	if err != nil {
		return err
	}
	for i, result := range results {
		if unread[i] == nil && result.Failure != nil {
			unread[i] = fault{fmt.Errorf("%s: %w", r.paths[i], &result.Failure.Mismatch)}
		}
		r.reportSave(r.paths[i], result, unread[i])
	}
	if r.json {
		return r.worst
	}
	counts := r.suite.Count(results, nil)
	losses := counts.Losses
	for i, group := range losses {
		r.out.line()
		r.out.causeHeading(i, len(losses), group.Journals, r.paths)
		r.out.line(plain.of("  "+group.Of.Message), bad.f(" [%s]", group.Of.Code))
	}
	r.out.unsettled(counts.Unsettled)
	r.tell(strong.f("%d of %s would lose nothing and can go on.", r.passed, count(len(r.paths), "save")))
	return r.worst
}

func (r *replayRun) reportSave(path string, result *suite.Result, unread error) {
	verdict := cmp.Or(reported(unread), faultIf(len(result.Losses) > 0 || result.Stuck))
	r.noteVerdict(verdict)
	line := saveJSON{
		Journal: filepath.ToSlash(path), Passed: verdict == nil,
		Losses: jsonfmt.List(result.Losses), Stuck: result.Stuck, Unsettled: result.Unsettled,
	}
	test, summary := junitCase{Name: line.Journal}, "loses nothing"
	switch {
	case unread != nil:
		line.Reason, line.Message = new(suite.BadJournal), new(unread.Error())
		test.Failure = &junitFault{Type: string(suite.BadJournal), Message: unread.Error()}
	case len(result.Losses) > 0:
		summary = "loses " + count(len(result.Losses), "thing")
		text := mapped(result.Losses, func(l story.Loss) string { return fmt.Sprintf("%s [%s]\n", l.Message, l.Code) })
		test.Failure = &junitFault{Type: string(result.Losses[0].Code), Message: summary, Text: strings.Join(text, "")}
	case result.Stuck:
		test.Failure = &junitFault{Type: "stuck", Message: summary + stuckNote(result).text}
	}
	r.junit.add(test)
	if r.json {
		_ = r.out.encode(line) // only writing can fail, and the last flush tells
	} else if unread == nil {
		r.out.line(verdictMark(verdict), strong.of(path), plain.of(": "+summary), stuckNote(result))
	}
	if unread != nil {
		r.printError(unread)
	}
}
