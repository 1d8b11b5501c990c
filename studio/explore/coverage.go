package explore

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/studio/ui"
)

// coverage is what the project's own journals reach.
type coverage struct {
	coverJob, addJob ui.Job
	covered          *explore.Coverage
	// coveredWith and coveredFiles are the explorer and the journals that covered was computed from.
	coveredWith  *explore.Explorer
	coveredFiles []editor.JournalFile
}

func (w *Workspace) updateCoverage() {
	explorer, files, dir := w.explorer, w.bench.State.Journals, w.bench.Project.Dir()
	if !w.visible || explorer == nil || explorer == w.coveredWith && slices.Equal(files, w.coveredFiles) {
		return
	}
	w.coveredWith, w.coveredFiles = explorer, files
	w.coverJob.Start(w.bench.Env, func(ctx context.Context) func() {
		covered, err := explorer.Cover(ctx, slices.Collect(readJournals(ctx, dir, files))...)
		if err != nil {
			return nil
		}
		return func() {
			if explorer == w.explorer {
				w.covered = covered
				w.refresh()
			}
		}
	})
}

// readJournals leaves out those that cannot be read. Replay says what is wrong with them.
func readJournals(ctx context.Context, dir string, files []editor.JournalFile) iter.Seq[*session.Journal] {
	return func(yield func(*session.Journal) bool) {
		for i := 0; i < len(files) && ctx.Err() == nil; i++ {
			data, _ := editor.ReadJournal(filepath.Join(dir, files[i].Name))
			if journal, err := session.ParseJournal(data); err == nil && !yield(journal) {
				return
			}
		}
	}
}

// askToAdd offers a small set of journals for the lines that the search reached and the project's own leave out.
func (w *Workspace) askToAdd() {
	result, covered, d := w.result, w.covered, w.bench
	if result == nil || covered == nil {
		d.ShowMessage("Wait for the search to find some plays.")
		return
	}
	w.addJob.Start(d.Env, func(ctx context.Context) func() {
		var journals [][]byte // a journal takes less memory as text
		err := result.EachJournal(ctx, covered, func(j *session.Journal) { journals = append(journals, j.Bytes()) })
		return d.WhenFree(func() {
			if err != nil || len(journals) == 0 {
				d.ShowMessage("The journals cover every line that the search has reached.")
				return
			}
			d.Overlay.Ask(ui.Form{
				Title: "Add " + ui.Count(len(journals), "journal") + "?", Confirm: "Add",
				Intro: "They go in journals/coverage, and with the project's own they reach every line that the " +
					"search did. Approve them in Replay to make them tests.",
				Submit: func() error {
					dir := filepath.Join(d.Project.Dir(), editor.JournalFolder, "coverage")
					return d.ChangeJournals("Add "+ui.Count(len(journals), "journal"), numbered(dir, journals)...)
				},
			})
		})
	})
}

// numbered gives each journal the next number that is free in a folder.
func numbered(dir string, journals [][]byte) (added []editor.JournalChange) {
	for number := 1; len(added) < len(journals); number++ {
		path := filepath.Join(dir, fmt.Sprintf("lines-%03d%s", number, editor.JournalSuffix))
		if _, err := os.Lstat(path); err != nil {
			added = append(added, editor.JournalChange{Path: path, After: journals[len(added)]})
		}
	}
	return added
}
