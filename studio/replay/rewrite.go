package replay

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// verb words a change to journals: for the undo history, and once it is made.
type verb struct {
	label, done string
	// undecided, if set, counts the changed journals that need another decision.
	undecided *atomic.Int64
}

var mending, approving = verb{label: "Mend", done: "Mended"}, verb{label: "Approve", done: "Approved"}

// rewriter gives the new bytes of the i-th of some journals. It may be called from any goroutine.
type rewriter func(i int, journal *session.Journal, data []byte) ([]byte, error)

// rewrite changes journals to suit a program, as one step to undo. prepare runs in the background.
func (w *Workspace) rewrite(
	v verb, program *story.Program, entries []*journalEntry, prepare func(context.Context) (rewriter, error),
) {
	if w.rewriting.Running() || w.saving.Running() {
		w.bench.ShowMessage("The last change is still being written. Try again in a moment.")
		return
	}
	rewritten := new(atomic.Int64)
	w.rewritten, w.toRewrite = rewritten, len(entries)
	w.rewriting.Start(w.bench.Env, func(ctx context.Context) func() {
		go w.followProgress(ctx)
		changed, changes, err := rewriteAll(ctx, entries, prepare, rewritten)
		if err != nil {
			return func() {
				w.bench.Overlay.Tell("That did not work", ui.Sentence(err))
				w.showProgress()
			}
		}
		what := ui.Count(len(changes), "journal")
		if len(changes) == 1 {
			what = changed[0].name
		}
		message := v.done + " " + what + ". "
		if v.undecided != nil && v.undecided.Load() > 0 {
			message = fmt.Sprintf("Changed %s, but another decision is needed for %d. ", what, v.undecided.Load())
		}
		if left := len(entries) - len(changes); left > 0 {
			message += "It does not help " + ui.Number(left) + " of them. "
		}
		inFiles := slices.DeleteFunc(slices.Clone(changes), func(c editor.JournalChange) bool { return c.Path == "" })
		op := w.bench.Project.ChangeJournals(v.label+" "+what, inFiles...)
		return func() {
			defer w.showProgress()
			switch {
			case len(changes) == 0:
				w.bench.ShowMessage("That changes no journal.")
			case program != w.journals.program:
				w.bench.ShowMessage("The project has changed meanwhile, so no journal was. Try again.")
			case len(inFiles) == 0:
				w.replaceUnsaved(changed, changes)
			case w.bench.Apply(op):
				w.replaceUnsaved(changed, changes)
				w.save(message + workbench.UndoHint)
			}
		}
	})
	w.showProgress()
}

// rewriteAll gives the entries whose bytes change, and the changes.
func rewriteAll(
	ctx context.Context, entries []*journalEntry, prepare func(context.Context) (rewriter, error), done *atomic.Int64,
) (changed []*journalEntry, changes []editor.JournalChange, _ error) {
	rewrite, err := prepare(ctx)
	if err != nil {
		return nil, nil, err
	}
	all := make([]editor.JournalChange, len(entries))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, j := range entries {
		workers.Go(func() error {
			file, err := j.read()
			if err != nil {
				return err
			}
			before, err := j.bytesOf(file)
			if err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			after, err := rewrite(i, file.journal, before)
			if err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			all[i] = editor.JournalChange{Path: j.path, Before: before, After: after}
			done.Add(1)
			return ctx.Err()
		})
	}
	err = workers.Wait()
	for i, change := range all {
		if !bytes.Equal(change.Before, change.After) {
			changed, changes = append(changed, entries[i]), append(changes, change)
		}
	}
	return changed, changes, err
}

// replaceUnsaved makes the changes to journals that are in no file.
func (w *Workspace) replaceUnsaved(entries []*journalEntry, changes []editor.JournalChange) {
	for i, j := range entries {
		if j.path == "" {
			w.addExternal(newEntry(j.name, "", func() ([]byte, error) { return changes[i].After, nil }))
		}
	}
}

// ShowUndone shows the journals after an undo or a redo that has changed some.
func (w *Workspace) ShowUndone() {
	w.decided = decisions{}
	w.activate()
	w.save("")
}

// save writes changed journals in the background, since thousands take seconds, and then shows a message.
// The watcher finds the project's own again. It does not follow those from elsewhere.
func (w *Workspace) save(message string) {
	external := slices.Clone(w.journals.external)
	w.saving.Start(w.bench.Env, func(ctx context.Context) func() {
		go w.followProgress(ctx)
		err := w.bench.Project.Save()
		var newer []*journalEntry
		for _, j := range external {
			if j.path != "" && stampOf(j.path) != j.file {
				newer = append(newer, externalEntry(j.name, j.path))
			}
		}
		return func() {
			if len(newer) > 0 {
				w.addExternal(newer...)
			}
			if err == nil && message != "" { // the bar at the top says why a save has failed
				w.bench.ShowMessage(message)
			}
			w.showProgress()
		}
	})
	w.showProgress()
}

// followProgress keeps the count of journals up to date on screen, until a job ends.
func (w *Workspace) followProgress(ctx context.Context) {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			w.bench.Report(ctx, w.showProgress)
		}
	}
}
