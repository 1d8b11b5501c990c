package replay

import (
	"context"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) shrinkFailure() {
	if goal, failed := w.result.FailureGoal(); failed {
		w.shrink(goal)
	} else if w.isStuck() {
		w.shrink(w.result.StuckGoal(w.journals.run.suite.IsStuck))
	} else {
		w.bench.ShowMessage(
			"This journal does not abort, diverge or get stuck. To shrink it to a value, open that value's history.")
	}
}

func (w *Workspace) shrinkValue() { w.shrink(w.result.ValueGoal(w.now.Index, w.historyOf)) }

// shrink shows its progress in a dialog. Closing that drops the search.
func (w *Workspace) shrink(goal timeline.Goal) {
	overlay, name, journal, program, from := w.bench.Overlay, w.open.name, w.result.Journal(), w.journals.program,
		w.result.total()
	if w.live {
		journal = &session.Journal{
			Seed: journal.Seed, Note: journal.Note, Events: append(w.result.Events(), w.result.Tail()...),
		}
	}
	var job ui.Job
	shortest := from
	overlay.Ask(ui.Form{Title: "Shrinking",
		Intro: "Looking for the shortest journal with this result: " + goal.Text + ".", OnClose: job.Cancel,
		Rows: []ui.Row{
			ui.RowFunc(func(p ui.Pen) float32 {
				return ui.Paragraph(ui.Text(ui.Count(shortest, "event") + " so far")).Draw(p)
			}),
		}})
	job.Start(w.bench.Env, func(ctx context.Context) func() {
		// Its own, since the window goes on reading the other.
		played, err := timeline.Run(ctx, program, journal, timeline.Options{})
		if err != nil {
			return nil
		}
		shrunk := timeline.Shrink(ctx, played, goal, func(events int) {
			w.bench.Do(func() {
				shortest = events
				overlay.Invalidate()
			})
		})
		return func() {
			if shrunk == nil || len(shrunk.Events) >= from {
				overlay.Tell("Nothing shorter was found",
					"No journal of fewer than "+ui.Count(from, "event")+" turned up with this result: "+goal.Text+".")
				return
			}
			w.bench.AskToSave("Shrunk from "+ui.Number(from)+" to "+ui.Count(len(shrunk.Events), "event")+
				", with this result: "+goal.Text+".", name+"-short", shrunk, w.OpenFile)
		}
	})
}
