package trees

import (
	"context"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// worth is what waits without the selected node, worked out in the background.
type worth struct {
	job    ui.Job
	result *balance.Result
	id     string
	// delays stay until newer ones for the same node are known.
	delays []balance.Delay
	known  bool
}

// findWorth searches only briefly while the routes that it compares with are still being refined.
func (w *Workspace) findWorth() {
	var route *balance.Route
	result, id, budget := w.analysis.result, "", balance.DefaultBudget/8
	if w.analysis.job.Running() {
		budget = balance.DefaultBudget / 256
	}
	if len(w.selected) == 1 {
		id = w.selected[0]
		route = w.analysis.routeTo(id)
	}
	if route != nil && result == w.worth.result && id == w.worth.id {
		return
	}
	w.worth.job.Cancel()
	if route == nil || id != w.worth.id {
		w.worth.result, w.worth.delays, w.worth.known = nil, nil, false
	}
	if route == nil {
		return
	}
	w.worth.result, w.worth.id = result, id
	options := balance.Options{Resource: result.Project.Variable(w.analysis.resource), Budget: budget}
	w.worth.job.Start(w.bench.Env, func(ctx context.Context) func() {
		delays, _ := result.DelaysWithout(ctx, route.Node, options) // it fails only when it is cancelled
		return func() {
			w.worth.delays, w.worth.known = delays, true
			w.inspector.Invalidate()
		}
	})
}

// figureRow has a label at the left, and its figure at the right.
func figureRow(label, figure string) ui.Line {
	return ui.Line{Spans: []ui.Span{ui.Text(label).WithColor(ui.Muted)}, Right: []ui.Span{ui.Text(figure)}, Pad: 3}
}

func (w *Workspace) worthRows(node *content.Node) ui.Rows {
	result, route := w.analysis.result, w.analysis.routeTo(node.ID)
	if route == nil {
		return ui.List()
	}
	rows := paybackRows(result.Yields(route.Node), len(node.Cost) > 1)
	if !w.simulation.isTimeless {
		rows = slices.Concat(rows, w.earliestRows(route), w.playerRows(subject{Name: nodeName(node.ID)}, node.Target))
	}
	if len(route.Assumes) > 0 {
		rows = append(rows, ui.Paragraph(
			ui.Note("Assumes that this suits the player: "+strings.Join(route.Assumes, ", ")).WithColor(ui.Amber)))
	}
	through := result.RoutesThrough(route.Node)
	uses := figureRow("On the best route to", ui.Number(len(through))+" of "+ui.Count(len(result.Routes), "node"))
	if len(through) > 0 {
		uses.Tap = func() { w.selectNodes(through) }
	}
	return ui.Join(ui.List(ui.Gap(6)),
		inspect.Section("What it is worth", ui.List(slices.Concat(rows, []ui.Row{uses}, w.delayRows())...)))
}

// paybackRows names the resource if the node costs several, since each is paid back by itself.
func paybackRows(yields []balance.Yield, named bool) (rows []ui.Row) {
	for _, p := range yields {
		name := p.Resource.Name
		switch {
		case p.Gain < 0:
			rows = append(rows, figureRow("Upkeep", numtext.Amount(-p.Gain, name)+" a turn"))
		case p.Price == 0:
			rows = append(rows, figureRow("Earns", numtext.Amount(p.Gain, name)+" a turn"))
		case named:
			rows = append(rows, figureRow("Pays back its "+name+" in", ui.Count(p.Payback(), "turn")))
		default:
			rows = append(rows, figureRow("Pays back in", ui.Count(p.Payback(), "turn")))
		}
	}
	return rows
}

func (w *Workspace) earliestRows(route *balance.Route) []ui.Row {
	label, turn := "Earliest", turnText(route)
	if w.analysis.resource != "" {
		label = "With the least " + w.analysis.resource
	}
	if route.Reachable && route.Turn != balance.Never {
		turn = "turn " + turn
	}
	if route.AtLeastTurn < route.Turn {
		turn += ", at least " + ui.Number(route.AtLeastTurn)
	}
	return []ui.Row{figureRow(label, turn)}
}

// delayRows name the nodes that wait longest, and count the others. A click selects those of a row.
func (w *Workspace) delayRows() (rows []ui.Row) {
	const mostNamed = 2
	if !w.worth.known {
		return []ui.Row{figureRow("Without it", "…")}
	}
	var lost, late []*content.Node
	var lines []ui.Line
	add := func(nodes []*content.Node, subject, figure string) {
		if len(nodes) == 1 {
			subject = nodes[0].Title + " is"
		}
		line := figureRow(subject, figure)
		line.Tap = func() { w.selectNodes(nodes) }
		lines = append(lines, line)
	}
	for _, delay := range w.worth.delays {
		switch {
		case delay.Turns == balance.Never && delay.Exact:
			lost = append(lost, delay.Node)
		case len(lines) < mostNamed:
			add([]*content.Node{delay.Node}, "", delayText(delay))
		default:
			late = append(late, delay.Node)
		}
	}
	if late != nil {
		add(late, ui.Number(len(late))+" more nodes are", "later")
	}
	if lost != nil {
		add(lost, ui.Number(len(lost))+" nodes are", "never taken")
	}
	switch len(lines) {
	case 0:
		return []ui.Row{figureRow("Without it", "nothing waits")}
	case 1:
		lines[0].Spans[0].Text = "Without it, " + lines[0].Spans[0].Text
	default:
		rows = append(rows, ui.Heading("Without it"))
	}
	for _, line := range lines {
		rows = append(rows, line)
	}
	return rows
}

func delayText(delay balance.Delay) string {
	switch {
	case delay.Turns == balance.Never:
		return "perhaps never taken"
	case !delay.Exact:
		return "≈ " + ui.Count(delay.Turns, "turn") + " later"
	}
	return ui.Count(delay.Turns, "turn") + " later"
}
