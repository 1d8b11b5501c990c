package replay

import (
	"context"
	"strconv"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/studio/ui"
)

// pickAnother repairs a journal that diverges: it saves a copy with that event replaced or left out.
func (w *Workspace) pickAnother() {
	r, name := w.result, w.open.name
	if r.Outcome != session.Diverged {
		w.bench.ShowMessage("This journal does not diverge.")
		return
	}
	repair := func(journal func() *session.Journal) func() {
		return func() {
			w.bench.AskToSave(
				"That one event is mended, and the rest follow as recorded. The old journal stays as it is.",
				name+"-mended", journal(), w.OpenFile)
		}
	}
	var items []ui.Item
	pause, _ := r.Story().Current()
	for i, option := range pause.Options {
		items = append(items, ui.Item{
			Name: option.Text, Kind: "option " + strconv.Itoa(i+1),
			Run: repair(func() *session.Journal { return r.Mended(i) }),
		})
	}
	items = append(items, ui.Item{Name: "Leave this event out", Kind: "or", Run: repair(r.Skipping)})
	w.bench.Overlay.Pick(ui.Picker{Prompt: "In place of: " + r.Tail()[0].String(), Items: items})
}

func (w *Workspace) shrinkFailure() {
	if goal, failed := w.result.FailureGoal(); failed {
		w.shrink(goal)
	} else {
		w.bench.ShowMessage(
			"This journal neither aborts nor diverges. To shrink it to a value, open that value's history.")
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
