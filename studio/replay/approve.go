package replay

import (
	"context"
	"errors"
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
		return func(_ int, file parsedJournal) ([]byte, error) {
			play := s.Play(ctx, file.journal, suite.Options{Transcript: true})
			if play.Failure != nil && play.Failure.Reason != suite.Differs {
				return nil, errors.New("only a journal that replays to its end can be approved. " + play.Failure.Message)
			}
			return transcript.Approve(file.data, play.Replay, play.Outputs)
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
			var d difference
			if change.Kind != transcript.New {
				d.was = describeOutput(journal.Transcript[change.Approved])
			}
			if change.Kind != transcript.Missing {
				d.now = describeOutput(play.Outputs[change.Now])
			}
			found.Add(d, d, i)
		}
	}
	return found.Groups()
}

func describeOutput(output session.Output) string {
	return strings.TrimSpace(outputText(output) + "  " + transcript.DescribeMarks(output))
}

// review lists, once each, all that has changed in some transcripts, and offers to approve them together.
func (w *Workspace) review(run *suiteRun, indexes []int) {
	entries := run.pick(indexes)
	w.reviewing.Start(w.bench.Env, func(ctx context.Context) func() {
		groups := differencesIn(ctx, run.suite, journalsOf(entries))
		return func() {
			overlay := w.bench.Overlay
			head := ui.Line{
				Spans: []ui.Span{
					ui.Text(ui.Count(len(groups), "change") + " in " + ui.Count(len(entries), "transcript")).WithFont(ui.Title),
				},
				Right: []ui.Span{ui.Button("Cancel", overlay.Close), ui.Primary("Approve "+ui.Number(len(entries)), func() {
					overlay.Close()
					w.approve(run.program, entries)
				})},
			}
			intro := ui.Paragraph(ui.Text("Each is listed once, with the number of journals that have it. " +
				"Click one to open the first of those.").WithColor(ui.Muted))
			overlay.OpenDialog(860, func() ui.Rows {
				return ui.Join(ui.List(head, intro, ui.Gap(6)), ui.Each(groups, func(g suite.Group[difference]) ui.Row {
					return differenceRow(g, func() {
						overlay.Close()
						w.OpenFile(entries[g.Journals[0]].path)
					})
				}))
			})
		}
	})
}

func differenceRow(group suite.Group[difference], tap func()) ui.Row {
	d := group.Of
	tag, body := ui.Capitals("Changed", ui.Amber), ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(d.now)}}}
	switch {
	case d.was == "":
		tag = ui.Capitals("New", ui.Green)
	case d.now == "":
		tag, body = ui.Capitals("Missing", ui.Red), ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(d.was).WithColor(ui.Muted)}}}
	default:
		body = append(body, ui.Paragraph(ui.Note("Was: "+d.was).WithColor(ui.Amber)))
	}
	return ui.Line{
		Lead: []ui.Span{ui.Text(ui.Number(len(group.Journals))).WithFont(ui.Strong).Column(48)}, Body: body,
		Right: []ui.Span{tag}, Pad: 5, Tap: tap,
	}
}
