package script

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/versions"
)

func (s *Script) trackedRow(it outlineRow) ui.Row { return s.withGaps(it.index, s.row(it)) }

// withGaps puts under a row the steps that have been removed from there, or moved away.
func (s *Script) withGaps(index int, row ui.Row) ui.Row {
	if len(s.tracked.gaps[index]) == 0 {
		return row
	}
	rows := ui.Stack{row}
	for _, g := range s.tracked.gaps[index] {
		rows = append(rows, s.gapRow(g))
	}
	return shortened(rows)
}

// shortened cuts a long run of removed steps, since they share one row, which is measured whole for each frame.
func shortened(rows ui.Stack) ui.Stack {
	const most = 60
	if len(rows) <= most {
		return rows
	}
	more := ui.Line{Spans: []ui.Span{ui.Note("and " + ui.Number(len(rows)-most) + " more")}, Centered: true, Pad: 4}
	return append(rows[:most], more)
}

func (s *Script) gapRow(g gap) ui.Row {
	return ui.RowFunc(func(p ui.Pen) float32 {
		page := s.page(p.Width)
		text, in := page.column(p, g.depth)
		rows := ui.Stack{s.changeNote(g.Change, g.Summary(), nil)}
		if g.Kind == changes.Removed {
			rows = append(shortened(s.removedRows(g.Old[0], in)), rows...)
		} else if g.IsMoveOfSteps() {
			rows[0] = s.changeNote(g.Change, g.Departure(), versions.Detail(g.Change, ui.Hint))
		}
		height := text.Measure(rows) + 2*rowPadding
		if p.Paints() {
			drawChangeBar(p, page.band(height), g.Kind, g.Change == s.tracked.Current())
			rows.Draw(text.Inside(0, rowPadding, text.Width))
		}
		return height
	})
}

// removedRows shows a step that is gone, with all that it held and that is gone too.
func (s *Script) removedRows(step *content.Step, in column) (rows ui.Stack) {
	for gone := range content.Walk([]*content.Step{step}) {
		if s.tracked.Result.Older.Other(gone) != nil {
			continue
		}
		span := ui.Span{Text: expr.Plain(changes.Quote(gone)), Font: ui.Prose, Color: ui.Red, Struck: true}
		line := ui.Line{Spans: []ui.Span{span}}
		for outer := gone; outer != step; outer = outer.Parent {
			line.Indent += nestWidth
		}
		switch {
		case gone.Verb == content.VerbOption:
			line.Lead = []ui.Span{ui.Icon(paint.Dot, ui.Red).WithFont(paint.Regular.At(8)).Column(10)}
		case gone.Verb == content.VerbChoose || gone.Verb == content.VerbVary:
			line.Spans[0].Text = gone.Verb.String()
			fallthrough
		case !gone.IsPhrase():
			line.Spans[0].Font = ui.Code
		}
		if gone.Speaker != nil {
			rows = append(rows, in.withSpeaker([]ui.Span{ui.Capitals(gone.Speaker.Name, ui.Muted)}, line))
		} else {
			rows = append(rows, line)
		}
	}
	return rows
}

// drawChangeBar marks a row that is new, has changed or has moved.
func (s *Script) drawChangeBar(p ui.Pen, it outlineRow, band paint.Rect) {
	if kind := s.tracked.kinds[it.step]; kind != "" && it.step != nil {
		current := s.tracked.Current()
		drawChangeBar(p, band, kind, current != nil && slices.Contains(s.tracked.on[it.step], current))
	}
}

func drawChangeBar(p ui.Pen, band paint.Rect, kind changes.Kind, isCurrent bool) {
	ink, opacity := versions.ColorOf(kind), float32(0.06)
	if isCurrent {
		opacity = 0.18
	}
	p.Fill(band, p.Color(ink.Faded(opacity)))
	p.Fill(paint.Box(band.X, band.Y, 2.5, band.H), p.Color(ink))
}

// trackedWords shows a reworded line where the cursor is not. A click edits it.
func (s *Script) trackedWords(step *content.Step) []ui.Span {
	spans := versions.TrackedWords(s.tracked.rewording(step).Before, step.Text.Source, ui.Prose)
	for i := range spans {
		spans[i].Tap = s.inPlace(func() { s.edit(step, argument) })
	}
	return spans
}

// changeNotes says how a step has changed or, given nil, the sequence. While a line is typed in, its note has the
// tracked words.
func (s *Script) changeNotes(step *content.Step, isTyping bool) (rows ui.Stack) {
	for _, change := range s.tracked.on[step] {
		var detail []ui.Span
		if change.Kind == changes.Logic || change.Kind == changes.Reworded &&
			(isTyping || change != s.tracked.rewording(step)) {
			detail = versions.Detail(change, ui.Control)
		}
		rows = append(rows, s.changeNote(change, change.Summary(), detail))
	}
	return rows
}

func (s *Script) changeNote(change *changes.Change, summary string, detail []ui.Span) ui.Row {
	label := ui.Note(summary).WithColor(versions.ColorOf(change.Kind))
	return ui.Line{Spans: append([]ui.Span{label}, detail...), Right: []ui.Span{s.tracked.RevertLink(change)}}
}
