package replay

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/internal/transcript"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) approveOpen() {
	switch {
	case w.live:
		w.bench.ShowMessage("Approving goes by the recorded answers. Turn off “Answer them live” first.")
	case w.open.path == "":
		w.saveToProject()
	default:
		w.approve(w.journals.program, []*journalEntry{w.open})
	}
}

func (w *Workspace) approve(program *story.Program, entries []*journalEntry) {
	w.rewrite(approving, program, entries, func(ctx context.Context) (rewriter, error) {
		s := suite.New(program)
		return func(_ int, journal *session.Journal, data []byte) ([]byte, error) {
			play := s.Play(ctx, journal, suite.Options{Transcript: true})
			if play.Failure != nil && play.Failure.Reason != suite.Differs {
				return nil, errors.New("only a journal that replays to its end can be approved. " +
					play.Failure.Message)
			}
			return transcript.Approve(data, play.Replay, play.Outputs)
		}, nil
	})
}

// difference is an output that is not as approved. A new one has no was, and a missing one no now.
type difference struct{ was, now string }

// differencesIn gives each distinct difference in some journals, the most common first.
func differencesIn(ctx context.Context, s *suite.Suite, journals []*session.Journal) []suite.Group[difference] {
	var found suite.Grouper[difference, difference]
	for i, journal := range journals {
		play := s.Play(ctx, journal, suite.Options{})
		for _, change := range play.Differences {
			var all []difference
			switch change.Kind {
			case transcript.New:
				all = []difference{{now: describeOutput(play.Outputs[change.Now])}}
			case transcript.Missing:
				all = []difference{{was: describeOutput(journal.Transcript[change.Approved])}}
			case transcript.Changed:
				all = differencesOf(journal.Transcript[change.Approved], play.Outputs[change.Now])
			}
			for _, d := range all {
				found.Add(d, d, i)
			}
		}
	}
	return found.Groups()
}

// differencesOf lists a menu's rewordings apart from its order, so that each is listed once, whatever the rest of the
// menu. Outputs that have too little in common are one that is missing and one that is new.
func differencesOf(was, now session.Output) []difference {
	split := func(a, b session.Output) (shared, own session.Output) {
		shared, own = session.Output{Type: a.Type}, a
		own.Options = nil
		for _, option := range a.Options {
			if slices.ContainsFunc(b.Options, func(other session.Option) bool { return other.Text == option.Text }) {
				shared.Options = append(shared.Options, option)
			} else {
				own.Options = append(own.Options, option)
			}
		}
		return shared, own
	}
	kept, gone := split(was, now)
	reordered, added := split(now, was)
	whole := difference{describeOutput(was), describeOutput(now)}
	switch {
	case was.Type != now.Type || 3*len(kept.Options) < min(len(was.Options), len(now.Options)):
		return []difference{{was: whole.was}, {now: whole.now}}
	case gone.Options == nil || added.Options == nil:
		return []difference{whole}
	}
	all := []difference{{describeOutput(gone), describeOutput(added)}}
	if outputText(kept) != outputText(reordered) {
		all = append(all, difference{outputText(kept), "In another order: " + outputText(reordered)})
	}
	return all
}

func describeOutput(output session.Output) string {
	return strings.TrimSpace(outputText(output) + "  " + transcript.DescribeMarks(output))
}

// review lists, once each, all that has changed in some transcripts, and offers to approve them together.
func (w *Workspace) review(run *suiteRun, indexes []int) {
	entries := run.pick(indexes)
	w.reviewing.Start(w.bench.Env, func(ctx context.Context) func() {
		groups := differencesIn(ctx, run.suite, journalsOf(entries))
		return w.bench.WhenFree(func() {
			var rows []ui.Row
			for _, group := range groups {
				rows = append(rows, differenceRow(group, func() {
					w.bench.Overlay.Close()
					w.show(entries[group.Journals[0]])
				}))
			}
			w.bench.Overlay.Ask(ui.Form{
				Title: ui.Count(len(groups), "change") + " in " + ui.Count(len(entries), "transcript"), Width: 860,
				Intro: "Each is listed once, with the number of journals that have it. A click opens the first.",
				Rows:  rows, Confirm: "Approve " + ui.Number(len(entries)),
				Submit: func() error {
					w.approve(run.program, entries)
					return nil
				},
			})
		})
	})
}

func differenceRow(group suite.Group[difference], tap func()) ui.Row {
	d := group.Of
	tag, body := ui.Capitals("Changed", ui.Amber), ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(d.now)}}}
	switch {
	case d.was == "":
		tag = ui.Capitals("New", ui.Green)
	case d.now == "":
		tag, body[0] = ui.Capitals("Missing", ui.Red), ui.Line{Spans: []ui.Span{ui.Text(d.was).WithColor(ui.Muted)}}
	default:
		body = append(body, ui.Paragraph(ui.Note("Was: "+d.was).WithColor(ui.Amber)))
	}
	return countedRow(len(group.Journals), body, tap, tag)
}

// countedRow is a row of a dialog that says how many journals have something.
func countedRow(journals int, body ui.Row, tap func(), right ...ui.Span) ui.Row {
	number := ui.Text(ui.Number(journals)).WithFont(ui.Strong).Column(48)
	return ui.Line{Lead: []ui.Span{number}, Body: body, Right: right, Pad: 5, Tap: tap}
}
