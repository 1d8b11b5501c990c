package replay

import (
	"sort"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/timeline"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

func (w *Workspace) eventRows() ui.Rows {
	if w.result == nil {
		return ui.List(ui.Empty("Each input of the play shows here."))
	}
	r := w.result
	numberWidth := ui.Small.Measure(ui.Number(r.total())) + 2
	return ui.Rows{Count: r.total(), At: func(i int) ui.Row {
		e, sign, themeColor := session.Event{}, unchecked.sign(), ui.Muted
		if i < r.Len() {
			e, sign, themeColor = r.Events()[i], passing.sign(), ui.Plain
		} else {
			e = r.Tail()[i-r.Len()]
		}
		body := ui.Stack{ui.Line{Spans: []ui.Span{ui.Text(eventText(e)).WithColor(themeColor)}}}
		first := sort.Search(len(r.Warnings), func(k int) bool { return r.Warnings[k].AtEvent >= i })
		for k := first; k < len(r.Warnings) && r.Warnings[k].AtEvent == i; k++ {
			sign, body = hasWarnings.sign(),
				append(body, ui.Line{Spans: []ui.Span{ui.Note(r.Warnings[k].Message).WithColor(ui.Amber)}})
		}
		if r.differingEvents[i] {
			sign, body = hasWarnings.sign(),
				append(body, ui.Line{Spans: []ui.Span{ui.Note("What follows is not as approved.").WithColor(ui.Amber)}})
		}
		if r.Mismatch != nil && r.AtEvent == i && !r.awaitsAnswer() {
			sign, body = broken.sign(), append(body, ui.Line{
				Spans: []ui.Span{ui.Note(strings.ReplaceAll(string(r.Mismatch.Reason), "_", " ")).WithColor(ui.Red)},
			})
		}
		return ui.Line{
			Lead: []ui.Span{
				sign.WithFont(ui.Small), ui.Note(ui.Number(i + 1)).Column(numberWidth),
				ui.Mono(string(e.Type), ui.Muted).Column(60),
			},
			Body: body, Pad: 5, Selected: i == w.now.Index-1, Tap: func() { w.goTo(i + 1) },
		}
	}}
}

// eventText describes an event, without its type, which has a column of its own.
func eventText(e session.Event) string {
	switch {
	case e.Type == session.Choice && e.Text != "":
		return e.Text + e.ParamsText()
	case e.Type == session.External:
		return e.Name + " → " + e.Value.Quoted()
	case e.Type == session.Set:
		return e.Name + " = " + e.Value.Quoted()
	}
	_, rest, _ := strings.Cut(e.String(), " ")
	return rest
}

func momentName(moment int) string {
	if moment == 0 {
		return "the start"
	}
	return "after event " + ui.Number(moment)
}

func (w *Workspace) diffRows() ui.Rows {
	if w.result == nil {
		return ui.List(ui.Empty("What changed between two moments shows here."))
	}
	var before story.Snapshot
	from, change := momentName(w.baseMoment()), ui.Link("Pin A here", func() { w.setBase(w.now.Index) })
	if w.base != nil && w.base.other != "" {
		before, from = w.base.snapshot, "the end of "+w.base.other
	} else {
		before = w.result.At(w.baseMoment()).Snapshot()
	}
	if w.base != nil {
		change = ui.Link("Let A follow B", func() {
			w.base = nil
			w.refresh()
		})
	}
	return ui.Join(ui.List(
		ui.Paragraph(ui.Note("A is "+from+". B is "+momentName(w.now.Index)+".")),
		ui.Paragraph(change.WithFont(ui.Small), ui.Note("·"),
			ui.Link("From the start", func() { w.setBase(0) }).WithFont(ui.Small), ui.Note("·"),
			ui.Link("From another journal…", w.askCompare).WithFont(ui.Small)),
	), inspect.DiffRows(story.Compare(before, w.now.Story.Snapshot()), w.showHistory))
}

func (w *Workspace) driftRows() ui.Rows {
	switch r := w.result; {
	case r == nil:
		return ui.List(ui.Empty("How the end of the play differs from what was recorded shows here."))
	case !r.Journal().HasCheckpoint():
		return ui.List(ui.Empty("This journal has no checkpoint, so the state that it ended in is not known."))
	case r.changed != nil:
		return ui.Join(ui.List(ui.Paragraph(ui.Note("From the recorded end to the end as it is now."))),
			inspect.DiffRows(*r.changed, w.showHistory))
	default:
		diff := story.Compare(r.Program().SnapshotOf(r.Journal().Checkpoint), r.Story().Snapshot())
		return ui.Join(ui.List(ui.Paragraph(ui.Note("From the recorded end to where the replay stops, "+
			"which is earlier. What the recorded play did after that shows as taken back."))),
			inspect.DiffRows(diff, w.showHistory))
	}
}

// showHistory shows the writes to a variable, a key or a node. Any other name it navigates to.
func (w *Workspace) showHistory(name content.Name) {
	if w.result == nil || w.result.WriteOp(name) == expr.OpConstant {
		w.bench.ShowName(name)
		return
	}
	w.historyOf = name
	w.history.ScrollTo(0)
	w.history.Invalidate()
	w.right.Open("History")
}

func (w *Workspace) historyRows() ui.Rows {
	if w.result == nil || w.historyOf.Text == "" {
		return ui.List(ui.Empty("Click a variable, a key or a node in the diff or the state, to see what changed it.",
			ui.Button("Pick one…", w.askHistory)))
	}
	history := w.result.History(w.result.WriteOp(w.historyOf), w.historyOf.Text)
	head := []ui.Row{
		ui.Line{Spans: []ui.Span{
			ui.Text(w.historyOf.Text).WithFont(ui.Strong).WithTap(w.bench.To(w.historyOf.Kind, w.historyOf.Text)),
			ui.Note("written " + ui.Count(len(history), "time")),
		},
			Right: []ui.Span{ui.Link("Another…", w.askHistory).WithFont(ui.Small)}, Pad: 4},
		ui.Paragraph(ui.Link("Shrink to its value at B", w.shrinkValue).WithFont(ui.Small)), ui.Gap(4),
	}
	return ui.Join(ui.List(head...), ui.Each(history, func(entry timeline.Entry) ui.Row {
		where := ui.Note("from outside")
		if entry.Step != nil {
			where = w.bench.StepLink(entry.Step)
		}
		moment := int(entry.Event) + 1
		return ui.Line{
			Lead:  []ui.Span{ui.Note("event " + ui.Number(moment)).Column(72)},
			Spans: []ui.Span{inspect.WriteChip(w.bench, entry.Write).WithTap(nil)}, Right: []ui.Span{where},
			Pad: 3, Selected: moment == w.now.Index, Tap: func() { w.goTo(moment) },
		}
	}))
}
