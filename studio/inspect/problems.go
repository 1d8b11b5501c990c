package inspect

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// SeverityIcon gives the sign of an error or a warning.
func SeverityIcon(severity content.Severity) ui.Span {
	if severity == content.Error {
		return ui.Icon(paint.Cross, ui.Red)
	}
	return ui.Icon(paint.Warning, ui.Amber)
}

// ProblemNote shows a problem beside what it is about.
func ProblemNote(problem content.Problem) ui.Line {
	sign := SeverityIcon(problem.Severity).WithFont(ui.Small)
	return ui.Line{Lead: []ui.Span{sign}, Spans: []ui.Span{ui.Note(problem.Message).WithColor(sign.Color)}, Pad: 2}
}

// FixButtons gives a button for a problem's related place, and one for each evident fix.
func FixButtons(bench *workbench.Workbench, problem content.Problem) (buttons []ui.Span) {
	if related := problem.Related; related != nil {
		buttons = append(buttons, ui.Button("Show the other", func() { bench.ShowPlace(related.Place) }))
	}
	for _, fix := range bench.FixesOf(problem) {
		buttons = append(buttons, ui.Button(fix.Label, func() { bench.Apply(fix.Op) }))
	}
	return buttons
}

// ProblemRows shows a problem beside what it is about, with its fixes.
func ProblemRows(bench *workbench.Workbench, problem content.Problem) ui.Row {
	return ui.Stack{ProblemNote(problem), ui.Line{Spans: FixButtons(bench, problem), Indent: 20}}
}

// ProblemsTab lists the project's problems, errors first.
func ProblemsTab(bench *workbench.Workbench) ui.Tab {
	view := ui.NewListView(bench.Env, func() ui.Rows {
		problems := slices.Clone(bench.Problems())
		if len(problems) == 0 {
			return ui.List(ui.Gap(4), ui.Paragraph(ui.Icon(paint.Check, ui.Green),
				ui.Text("No problems. The files are checked each time they change.").WithColor(ui.Muted)))
		}
		slices.SortStableFunc(problems, func(a, b content.Problem) int { return cmp.Compare(a.Severity, b.Severity) })
		return ui.Each(problems, func(problem content.Problem) ui.Row {
			return ui.Line{
				Lead: []ui.Span{SeverityIcon(problem.Severity)}, Spans: []ui.Span{ui.Text(problem.Message)},
				Right: append([]ui.Span{ui.Note(workbench.FileAndLine(problem.File, problem.Line))},
					FixButtons(bench, problem)...), Pad: 4, Tap: func() { bench.ShowProblem(problem) },
			}
		})
	})
	bench.ContentChanged.Listen(view.Invalidate)
	bench.TranslationsChanged.Listen(view.Invalidate)
	return ui.Tab{Name: "Problems", Page: view, Badge: func() int { return len(bench.Problems()) }}
}

// NewTabs makes the pane below a graph: Problems, State and Changes, between the caller's own tabs.
func NewTabs(bench *workbench.Workbench, before, after []ui.Tab, afterProblems ...ui.Tab) *ui.Tabs {
	state := NewState(bench, bench.Play.Now, true)
	bench.Play.Changed.Listen(state.Invalidate)
	tabs := ui.NewTabs(bench.Env, slices.Concat(before, []ui.Tab{ProblemsTab(bench)}, afterProblems,
		[]ui.Tab{{Name: "State", Page: state.ListView}, changesTab(bench)}, after)...)
	bench.ContentChanged.Listen(tabs.Invalidate)
	bench.TranslationsChanged.Listen(tabs.Invalidate)
	bench.Play.Changed.Listen(tabs.Invalidate)
	return tabs
}
