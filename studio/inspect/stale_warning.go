package inspect

import (
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/ui"
)

// Stale gives a warning for a pane that shows the last playable version, with a link to the error that blocks the
// newest. It gives no rows if the newest is playable.
func Stale(d *desk.Desk) []ui.Row {
	if !d.State.Stale() {
		return nil
	}
	line := ui.Line{Lead: []ui.Span{ui.Sign(paint.Warning, ui.Amber)}, Pad: 2,
		Spans: []ui.Span{ui.Note("Stale: your latest edits are not in this, until an error is mended.").In(ui.Amber)}}
	for _, problem := range d.Content().Problems {
		if problem.BlocksPlay() {
			line.Right = []ui.Span{ui.Link(desk.Where(problem.Place), func() { d.ShowProblem(problem) }).Set(ui.Small)}
			break
		}
	}
	return []ui.Row{line}
}
