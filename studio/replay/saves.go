package replay

import (
	"context"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/ui"
)

// areSaves reports whether some journals look like players' saves: from elsewhere, and mostly made in mid-play.
func areSaves(entries []*journalEntry) bool {
	return 2*count(entries, func(j *journalEntry) bool { return j.isMidPlay && !j.isOwn() }) > len(entries)
}

// checkSaves loads the state of each of the report's journals by names, as a game would, and lists what is lost.
func (o *overview) checkSaves(r *report) {
	w, included := o.w, r.where(func(*suite.Result) bool { return true })
	w.bench.ShowMessage("Loading " + ui.Count(len(included), "save") + "…")
	w.reviewing.Start(w.bench.Env, func(ctx context.Context) func() {
		results, err := r.suite.LoadSaves(ctx, len(included), func(i int) (*session.Journal, error) {
			file, err := r.entries[included[i]].read()
			return file.journal, err
		})
		if err != nil {
			return nil
		}
		counts, whole := r.suite.Count(results, nil), 0
		for _, result := range results {
			if result.Failure == nil && len(result.Losses) == 0 && !result.Stuck {
				whole++
			}
		}
		var rows []ui.Row
		add := func(text string, saves []int) {
			var entries []*journalEntry
			for _, save := range saves {
				entries = append(entries, r.entries[included[save]])
			}
			rows = append(rows, countedRow(len(saves), ui.Line{Spans: []ui.Span{ui.Text(text)}}, func() {
				w.bench.Overlay.Close()
				o.showList(text, entries)
			}))
		}
		for _, group := range counts.Losses {
			add(group.Of.Message, group.Journals)
		}
		for _, group := range counts.Failures {
			add(group.Of.Message, group.Journals)
		}
		for _, group := range counts.Stuck {
			add("The player is stuck in "+group.Of.Sequence.Name+": no play can end from there.", group.Journals)
		}
		return w.bench.WhenFree(func() {
			w.bench.ShowMessage("")
			w.bench.Overlay.Ask(ui.Form{
				Title: ui.Number(whole) + " of " + ui.Count(len(results), "save") + " would lose nothing and can go on",
				Width: 760,
				Intro: "The saved state of each was loaded into the project as it is now, as a patched game would.",
				Rows:  rows,
			})
		})
	})
}
