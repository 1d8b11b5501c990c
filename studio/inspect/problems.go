package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// SeveritySign gives the sign of an error or a warning.
func SeveritySign(severity content.Severity) ui.Span {
	if severity == content.Error {
		return ui.Sign(paint.Cross, ui.Red)
	}
	return ui.Sign(paint.Warning, ui.Amber)
}

// ProblemNote shows a problem beside what it is about.
func ProblemNote(problem content.Problem) ui.Line {
	sign := SeveritySign(problem.Severity).Set(ui.Small)
	return ui.Line{Lead: []ui.Span{sign}, Spans: []ui.Span{ui.Note(problem.Message).In(sign.Ink)}, Pad: 2}
}

// FixButtons gives a button for a problem's related place, and one for each evident fix.
func FixButtons(d *desk.Desk, problem content.Problem) (buttons []ui.Span) {
	if related := problem.Related; related != nil {
		buttons = append(buttons, ui.Button("Show the other", func() { d.ShowPlace(related.Place) }))
	}
	for _, fix := range d.FixesOf(problem) {
		buttons = append(buttons, ui.Button(fix.Label, func() { d.Apply(fix.Op) }))
	}
	return buttons
}

// ProblemRows shows a problem beside what it is about, with its fixes.
func ProblemRows(d *desk.Desk, problem content.Problem) ui.Row {
	return ui.Stack{ProblemNote(problem), ui.Line{Spans: FixButtons(d, problem), Indent: 20}}
}

// ProblemsTab lists the project's problems, errors first.
func ProblemsTab(d *desk.Desk) ui.Tab {
	view := ui.NewSheet(d.Env, func() ui.Rows {
		problems := slices.Clone(d.Problems())
		if len(problems) == 0 {
			return ui.List(ui.Gap(4), ui.Say(ui.Sign(paint.Check, ui.Green), ui.Text("No problems. The files are checked each time they change.").In(ui.Muted)))
		}
		slices.SortStableFunc(problems, func(a, b content.Problem) int { return cmp.Compare(a.Severity, b.Severity) })
		return ui.Each(problems, func(problem content.Problem) ui.Row {
			return ui.Line{
				Lead: []ui.Span{SeveritySign(problem.Severity)}, Spans: []ui.Span{ui.Text(problem.Message)},
				Right: append([]ui.Span{ui.Note(fmt.Sprintf("%s:%d", problem.File, problem.Line))}, FixButtons(d, problem)...), Pad: 4, Tap: func() { d.ShowProblem(problem) },
			}
		})
	})
	d.ContentChanged.Listen(view.Invalidate)
	d.TranslationsChanged.Listen(view.Invalidate)
	return ui.Tab{Name: "Problems", Page: view, Badge: func() int { return len(d.Problems()) }}
}

// NewTabs makes the pane below a graph: Problems, State and Changes, between the caller's own tabs.
func NewTabs(d *desk.Desk, before, after []ui.Tab) *ui.Tabs {
	state := NewState(d, d.Play.Now, true)
	d.Play.Changed.Listen(state.Invalidate)
	tabs := ui.NewTabs(d.Env, slices.Concat(before, []ui.Tab{ProblemsTab(d), {Name: "State", Page: state.Sheet}, changesTab(d)}, after)...)
	d.ContentChanged.Listen(tabs.Invalidate)
	d.TranslationsChanged.Listen(tabs.Invalidate)
	d.Play.Changed.Listen(tabs.Invalidate)
	return tabs
}
