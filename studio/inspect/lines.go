package inspect

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/playview"
	"github.com/plotloom/plotloom/internal/progress"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// LineRows lists lines in full under the names of their sequences. Each leads to its step.
func LineRows(bench *workbench.Workbench, lines []*content.Step) ui.Rows {
	return ui.Rows{Count: len(lines), At: func(i int) ui.Row {
		step := lines[i]
		line := ui.Line{Spans: []ui.Span{StepText(step)}, Indent: 12, Pad: 3, Tap: bench.ToStep(step)}
		if step.Note != "" {
			line.Spans = append(line.Spans, ui.Span{Text: "(" + step.Note + ")", Font: ui.Hint, Color: ui.Muted})
		}
		if status := progress.StatusOf(step); status != "" {
			line.Right = []ui.Span{ui.Note(status).WithColor(ui.StatusColor(status))}
		}
		if i > 0 && lines[i-1].Sequence == step.Sequence {
			return line
		}
		return ui.Stack{SequenceHeading(bench, step.Sequence), line}
	}}
}

// StepText gives a line with its styles, or any other step in brief.
func StepText(step *content.Step) ui.Span {
	if step.IsPhrase() {
		return ui.Marked(expr.Styled(step.Text.Source))
	}
	return ui.Mono(Summary(step), ui.Muted)
}

// SequenceHeading stands above what a list has of one sequence, and leads to it.
func SequenceHeading(bench *workbench.Workbench, sequence *content.Sequence) ui.Row {
	name := ui.Text(sequence.Name).WithFont(paint.Bold.At(13)).WithTap(bench.To(content.SequenceName, sequence.Name))
	return ui.Stack{ui.Gap(6), ui.Line{Spans: []ui.Span{name, ui.Note(sequence.Place.File.Name)}, Pad: 2, Cut: true}}
}

// OptionText gives a pending option's text and, if it was gathered, the call that it comes from.
func OptionText(play *story.Story, option story.Option, themeColor ui.ThemeColor) []ui.Span {
	spans := []ui.Span{ui.Marked(option.Text, option.Marks).WithColor(themeColor)}
	if menu, _ := play.Current(); option.Step.Parent != menu.Step || option.Params() != nil {
		call := playview.CallText(play.Program().Project(), option.Step.Sequence, option.Params())
		spans = append(spans, ui.Note("from "+call))
	}
	return spans
}
