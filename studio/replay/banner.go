package replay

import (
	"context"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/mend"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// bannerRows shows how the open journal replayed, and what can be done about it.
func (w *Workspace) bannerRows() ui.Rows {
	var box ui.Box
	switch {
	case w.failure != nil:
		box = ui.Notice(ui.Red, ui.Paragraph(ui.Text("This journal cannot be read").WithFont(ui.Strong)),
			ui.Paragraph(ui.Text(ui.Sentence(w.failure))))
	case w.open == nil:
		return ui.List(ui.Empty("A journal is a recorded play: a save, a bug report or a test. "+
			"Drop one on this window to see what happened, or save one from the player.",
			ui.Button("Open a journal…", w.askOpen), ui.Button("Go to the player", w.bench.ShowPlayer)))
	case w.journals.program == nil:
		return ui.List(ui.Empty("Journals replay once the project has no errors."))
	case w.result == nil:
		return ui.List(w.backRow(), ui.Empty("Replaying "+w.open.name+"…"))
	default:
		box = w.outcome()
	}
	box.Below = 0
	return ui.List(w.backRow(), box)
}

// backRow leads from the open journal to the overview that it is in.
func (w *Workspace) backRow() ui.Row {
	back := ui.Link("Overview", w.back).WithIcon(paint.ArrowLeft)
	return ui.Stack{ui.Line{
		Lead: []ui.Span{back, ui.Note("/")}, Spans: []ui.Span{ui.Text(w.open.name).WithFont(ui.Strong)}, Cut: true,
		Right: []ui.Span{ui.Note("Externals"), ui.Choice("Answer them live", w.live, w.toggleLive)},
	}, ui.Gap(6)}
}

// isStuck reports whether the open journal ends where no play can finish.
func (w *Workspace) isStuck() bool {
	run := w.journals.run
	return w.open.stuck && !w.live && run != nil && run.program == w.result.Program()
}

func (w *Workspace) outcome() ui.Box {
	r := w.result
	status, summary := r.verdict()
	if w.isStuck() && status != broken {
		status, summary = hasWarnings, "Replays, but the player is stuck: no play can end from here"
	} else if w.isStuck() {
		summary += ", and the player is stuck: no play can end from here"
	}
	sign := status.sign()
	rows := []ui.Row{ui.Line{
		Lead: []ui.Span{sign}, Spans: []ui.Span{ui.Text(summary).WithFont(ui.Strong)}, Right: w.buttons(), Pad: 1,
	}}
	if r.awaitsAnswer() {
		rows = append(rows, w.answerRow())
	} else if r.Mismatch != nil {
		rows = append(rows, w.mismatchRows()...)
	}
	rows = append(rows, w.repairRows()...)
	if status == broken && !w.live {
		rows = append(rows, w.commitRow())
	}
	if note := r.Journal().Note; note != "" {
		rows = append(rows, inspect.Fact("Its note", ui.Text(note).WithFont(ui.Hint).WithColor(ui.Muted)))
	}
	return ui.Notice(sign.Color, append(rows, inspect.StaleWarning(w.bench)...)...)
}

func (w *Workspace) buttons() (buttons []ui.Span) {
	r := w.result
	if r.Mismatch != nil && r.Mismatch.Step != nil {
		buttons = append(buttons, ui.Button("Show in script", w.bench.ToStep(r.Mismatch.Step)))
	}
	if needs, _ := w.openNeeds(); needs != nil {
		if slices.ContainsFunc(needs.Repairs, takesDecision) {
			buttons = append(buttons, ui.Button("Pick another…", w.pickAnother))
		}
		if needs.Outcome == mend.Mended {
			buttons = append(buttons, ui.Button("Mend", w.mendOpen))
		}
	}
	if r.Outcome == session.Replayed && len(r.differences) > 0 {
		buttons = append(buttons, ui.Button("Next difference", w.showNextDifference))
	}
	if _, failed := r.FailureGoal(); failed && !r.awaitsAnswer() || w.isStuck() {
		buttons = append(buttons, ui.Button("Shrink", w.shrinkFailure))
	}
	if status, _ := r.verdict(); r.Outcome == session.Replayed && !w.live &&
		(status != passing || r.Journal().Transcript == nil) {
		buttons = append(buttons, ui.Button("Approve", w.approveOpen))
	}
	if !w.open.isOwn() {
		buttons = append(buttons, ui.Button("Keep…", w.saveToProject))
	}
	return append(buttons, ui.Button("Copy report", w.copyReport), ui.Primary("Play on here", w.playOn))
}

// repairRows says what Mend would do, or what needs a decision further on than the replay has come.
func (w *Workspace) repairRows() (rows []ui.Row) {
	const most = 3
	needs, _ := w.openNeeds()
	if needs == nil {
		return nil
	}
	label, repairs := "To mend", needs.Repairs
	if needs.Outcome == mend.Stuck {
		label, repairs = "To decide", repairs[len(repairs)-1:]
		if repairs[0].AtEvent == w.result.AtEvent {
			return nil
		}
	}
	var sentences []string
	for _, repair := range repairs {
		if sentence := repair.Title() + ". " + repair.Detail(); !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	if len(sentences) > most {
		sentences = append(sentences[:most-1], "And "+ui.Number(len(sentences)-most+1)+" more.")
	}
	for _, sentence := range sentences {
		rows, label = append(rows, inspect.Fact(label, ui.Text(sentence))), ""
	}
	return rows
}

func (w *Workspace) mismatchRows() []ui.Row {
	r := w.result
	found := []ui.Span{ui.Text(r.Mismatch.Message)}
	if step := r.Mismatch.Step; step != nil && r.Outcome == session.Diverged {
		found = append(found, w.bench.StepLink(step))
	}
	if r.Outcome == session.Failed {
		return []ui.Row{inspect.Fact("Cause", found...)}
	}
	rows := []ui.Row{inspect.Fact("Expected", ui.Text("To "+r.Tail()[0].String())), inspect.Fact("Found", found...)}
	if why := r.Mismatch.Why; why != nil {
		end := workbench.Moment{Timeline: r.Timeline, Index: r.Len(), Story: r.Story()}
		rows = append(rows, ui.Line{
			Lead: []ui.Span{ui.Note("Because").Column(84)}, Body: inspect.Explanation(w.bench, end, why), Pad: 1,
		})
	}
	return rows
}

// updateAnswerField makes the field for a live external, filled with the recorded value.
func (w *Workspace) updateAnswerField() {
	w.bannerView.Edit(nil)
	if !w.result.awaitsAnswer() {
		return
	}
	ask, _ := w.result.Story().Current()
	recorded := ""
	if next := w.result.Tail()[0]; next.Type == session.External {
		recorded = next.Value.String()
	}
	w.answer = ui.NewField(recorded, ask.Step.Into.Start.Type().Noun())
	w.answer.OnSubmit = func() { w.submitAnswer(ask) }
	w.bannerView.Edit(w.answer)
	if !w.bench.Overlay.IsOpen() {
		w.bannerView.Focus()
	}
}

func (w *Workspace) answerRow() ui.Row {
	ask, _ := w.result.Story().Current()
	question := strings.TrimSuffix(ask.Text+" "+ask.Args.String(), " {}")
	return ui.Line{
		Lead: []ui.Span{ui.Mono(question, nil)}, Body: w.answer.Framed(),
		Right: []ui.Span{ui.Primary("Answer", w.answer.OnSubmit)}, Pad: 4,
	}
}

func (w *Workspace) submitAnswer(ask story.Output) {
	value, err := expr.ParseValue(ask.Step.Into.Start.Type(), w.answer.Text())
	if err == nil {
		err = w.result.Answer(context.Background(), value)
	}
	if err != nil {
		w.bench.ShowError(err)
		return
	}
	w.result.changed = w.result.Changed()
	w.updateAnswerField()
	w.goTo(w.result.Len())
}
