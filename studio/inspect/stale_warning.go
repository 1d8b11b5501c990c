package inspect

import (
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// StaleWarning gives a warning for a pane that shows the last playable version,
// with a link to the error that blocks the newest. It gives no rows if the newest is playable.
func StaleWarning(bench *workbench.Workbench) []ui.Row {
	if !bench.State.Stale() {
		return nil
	}
	line := ui.Line{Lead: []ui.Span{ui.Icon(paint.Warning, ui.Amber)}, Pad: 2,
		Spans: []ui.Span{
			ui.Note("Stale: your latest edits are not in this, until an error is mended.").WithColor(ui.Amber),
		}}
	for _, problem := range bench.Content().Problems {
		if problem.BlocksPlay() {
			line.Right = []ui.Span{
				ui.Link(workbench.Where(problem.Place), func() { bench.ShowProblem(problem) }).WithFont(ui.Small),
			}
			break
		}
	}
	return []ui.Row{line}
}
