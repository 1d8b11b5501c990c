package script

import (
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// header is the first row: the sequence's name, status, synopsis, params, hubs and comments.
func (s *Script) header() ui.Row {
	name := content.Name{Kind: content.SequenceName, Text: s.sequence.Name}
	synopsis := s.form.Field("synopsis", form.Spec{
		Value: s.sequence.Synopsis, Placeholder: "What happens here, in a sentence",
		Save: form.Defining(name, "synopsis"),
	})
	synopsis.Font, synopsis.Color = paint.Italic.At(14), ui.Muted
	pickStatus := func() { s.pickStatusOf(edit.Subject{Sequence: name.Text}) }
	status := ui.Note("+ status").WithTap(pickStatus)
	if s.sequence.Status != "" {
		status = statusChip(s.sequence.Status).WithTap(pickStatus)
	}
	title := ui.Line{
		Spans: []ui.Span{ui.Text(name.Text).WithFont(ui.Title).WithTap(func() { s.bench.AskRename(name) }), status},
		Right: []ui.Span{ui.Action(paint.Play, "Play from here", s.OnPlay)}, Pad: 2,
	}
	for _, item := range s.entryItems() {
		title.Spans = append(title.Spans, ui.Note("+ "+item.Name).WithTap(item.Run))
	}
	rows := ui.Stack{
		ui.Gap(8), title, synopsis.WithRemarks(synopsis.Field), s.entryRows(), s.changeNotes(nil, false),
		s.sourceCommentRows(nil), s.warnings(),
	}
	return ui.RowFunc(func(p ui.Pen) float32 {
		const below = 12
		page, cards := s.page(p.Width), s.commentsOn(nil)
		text, _ := page.column(p, 0)
		if page.margin == 0 {
			return ui.Stack{rows, cards}.Draw(text) + below
		}
		return max(rows.Draw(text)+below, s.drawMargin(p, page, cards)-s.roomBeside(0))
	})
}

func statusChip(status string) ui.Span { return ui.Chip(status, ui.StatusColor(status)) }

// warnings says what is wrong with the sequence as a whole, or with its file.
func (s *Script) warnings() (rows ui.Stack) {
	if file := s.sequence.Place.File; file.FirstSides {
		rows = append(rows,
			ui.Paragraph(ui.Note("Its file has a merge conflict. "+
				"Until that is settled, this shows the current branch's side.").WithColor(ui.Amber)))
	} else if file.Newer != nil {
		mend := func() { s.bench.ShowPlace(content.Place{File: file.Newer, Start: file.Newer.Faults[0].Offset}) }
		rows = append(rows, ui.Paragraph(
			ui.Note("Its file cannot be read just now, so this is the last version that could.").WithColor(ui.Amber),
			ui.Link("Mend it in Source", mend).WithFont(ui.Small)))
	}
	for _, problem := range s.bench.ProblemsOf(nil) {
		if problem.Sequence == s.sequence.Name {
			rows = append(rows, inspect.ProblemRows(s.bench, problem))
		}
	}
	return rows
}
