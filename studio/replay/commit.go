package replay

import (
	"context"

	"github.com/plotloom/plotloom/editor/blame"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// commitRow names the commit that broke the open journal, once that has been asked for.
func (w *Workspace) commitRow() ui.Row {
	if w.result.brokenBy == "" {
		return inspect.Fact("Since", ui.Link("Find the commit that broke it", w.findCommit))
	}
	return inspect.Fact("Since", ui.Text(w.result.brokenBy))
}

func (w *Workspace) findCommit() {
	r, path := w.result, w.bench.Project.Path()
	if status, _ := r.verdict(); status != broken {
		w.bench.ShowMessage("This journal is not broken.")
		return
	}
	r.brokenBy = "Searching the history…"
	w.banner.Invalidate()
	w.blaming.Start(w.bench.Env, func(ctx context.Context) func() {
		verdicts, err := blame.Find(ctx, path, r.Program(), r.Journal())
		return func() {
			if err != nil {
				r.brokenBy = ui.Sentence(err)
			} else {
				r.brokenBy = verdicts[0].String()
			}
			w.banner.Invalidate()
		}
	})
}
