package trees

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// route is the best way to the selected node from the current state of the live play.
type route struct {
	job   ui.Job
	found *balance.Route
	takes []balance.Take
	model *balance.Model
	// needsOutside says that there is a way only if some outside key changes.
	needsOutside bool
	// expanded lists every step of a long route.
	expanded bool
}

const shortRoute = 6

func (r *route) clear() {
	r.job.Cancel()
	r.found, r.takes, r.model = nil, nil, nil
}

func (r *route) places() map[string]int {
	if r.found == nil {
		return nil
	}
	places := make(map[string]int, len(r.found.Steps))
	for i, node := range slices.Backward(r.found.Steps) { // a node with several ranks shows its first
		places[node.ID] = i + 1
	}
	return places
}

func (w *Workspace) findRoute() {
	play, node := w.bench.Play, w.node()
	if node == nil || len(w.selected) > 1 || play.Timeline == nil || play.Program().Project().Node(node.ID) == nil {
		w.route.clear()
		return
	}
	project, played := play.Program().Project(), play.Story().Fork()
	node = project.Node(node.ID)
	q := routeQuery{project, node.Tree.Name, w.analysis.resource}
	w.route.job.Start(w.bench.Env, func(ctx context.Context) func() {
		model := q.model(ctx, balance.Options{Play: played, HoldOutside: true})
		found := model.Route(ctx, node)
		needsOutside := !found.Reachable
		if needsOutside {
			model = q.model(ctx, balance.Options{Play: played})
			found = model.Route(ctx, node)
		}
		var takes []balance.Take
		if found.Reachable {
			takes = model.Takes(&found)
		}
		return func() {
			w.route.found, w.route.takes, w.route.model, w.route.needsOutside = &found, takes, model, needsOutside
			w.repaint()
		}
	})
}

func (w *Workspace) routeRows() ui.Rows {
	found, play := w.route.found, w.bench.Play
	if found == nil || found.Taken {
		return ui.List()
	}
	head := ui.List(ui.Gap(6), ui.Heading("Best route from here"))
	if !found.Reachable && !found.Exact {
		return ui.Join(head,
			ui.List(ui.Paragraph(ui.Text("None was found before the search ran out of budget.").WithColor(ui.Muted))))
	} else if !found.Reachable {
		return ui.Join(head,
			ui.List(ui.Paragraph(ui.Text("There is none: no order of takes leads to it from this play.").
				WithColor(ui.Muted))))
	}
	steps := ui.Each(w.route.takes, w.takeRow)
	if hidden := steps.Count - shortRoute; hidden > 1 && !w.route.expanded {
		last := steps.At
		steps = ui.Join(ui.List(ui.Paragraph(ui.Link("Show the "+ui.Number(hidden)+" before these", func() {
			w.route.expanded = true
			w.inspector.Invalidate()
		}).WithFont(ui.Small))), ui.Rows{Count: shortRoute, At: func(i int) ui.Row { return last(hidden + i) }})
	}
	when := "Paid for in " + ui.Count(found.Turn, "turn")
	switch found.Turn {
	case 0:
		when = "Affordable now"
	case balance.Never:
		when = "No income pays for it"
	}
	foot := []ui.Row{ui.Line{
		Spans: []ui.Span{ui.Note(when), ui.Text(report.Amounts(w.route.model, found.Total)).WithFont(ui.Strong)},
	}}
	if !found.Exact {
		doubt := "There may be a better route"
		if found.AtLeastTurn < found.Turn {
			doubt += ", but none takes less than " + ui.Count(found.AtLeastTurn, "turn")
		}
		foot = append(foot, ui.Paragraph(ui.Note(doubt+".")))
	}
	buttons := ui.Line{Pad: 6}
	if w.route.needsOutside {
		foot = append(foot, w.outsideNeeds(found))
	} else {
		buttons.Spans = append(buttons.Spans, ui.Primary("Take this route", w.takeRoute))
	}
	if play.Len() > 0 {
		buttons.Spans = append(buttons.Spans, ui.Button("Reset takes", play.Reset))
	}
	return ui.Join(head, ui.List(append(foot, buttons)...), steps)
}

// takeRow shows one take of the route: its turn, its node and rank, and its price.
func (w *Workspace) takeRow(take balance.Take) ui.Row {
	const priceShare = 0.4
	turn, node := "never", w.nodeLink(take.Node)
	if take.Turn != balance.Never {
		turn = "turn " + ui.Number(take.Turn)
	}
	line := ui.Line{Lead: []ui.Span{ui.Note(turn).Column(52)}, Spans: []ui.Span{node}, Pad: 2}
	if w.simulation.isTimeless {
		line.Lead = nil
	}
	if take.Node.Ranks > 1 {
		line.Spans = append(line.Spans, ui.Note("rank "+ui.Number(take.Rank)))
	}
	price := ui.Note(report.BareAmounts(w.route.model, take.Price))
	return ui.RowFunc(func(p ui.Pen) float32 {
		if ui.Small.Measure(price.Text) > p.Width*priceShare { // it would squeeze the name
			return ui.Stack{line, ui.Line{Spans: []ui.Span{price}, Indent: 60}}.Draw(p)
		}
		return ui.Line{Lead: line.Lead, Spans: line.Spans, Right: []ui.Span{price}, Pad: line.Pad}.Draw(p)
	})
}

// outsideNeeds lists the keys from outside the tree that must be granted or revoked before a route can be taken.
func (w *Workspace) outsideNeeds(found *balance.Route) ui.Row {
	line, played, seen := ui.Paragraph(ui.Note("It also needs something from outside the tree:").WithColor(ui.Amber)),
		w.bench.Play.Story(), map[string]bool{}
	for _, node := range found.Steps {
		rule := node.Requirement()
		for _, leaf := range slices.Concat(rule.Required(), rule.Optional(), rule.Excluded()) {
			excluded := slices.Contains(rule.Excluded(), leaf)
			if leaf.Op != expr.OpKey || seen[leaf.Text] || len(node.Tree.Graph.Granters(leaf)) > 0 ||
				played.Holds(leaf.Text) != excluded {
				continue
			}
			chip := ui.Chip(leaf.Text, ui.Amber).WithTap(func() { w.bench.Play.Toggle(leaf.Text) })
			seen[leaf.Text] = true
			if excluded {
				chip.Text = "not " + chip.Text
			}
			line.Spans = append(line.Spans, chip)
		}
	}
	if len(seen) == 0 {
		line.Spans[0].Text = "It also needs a value, or a node of another tree, that this play lacks."
	}
	return line
}

func (w *Workspace) takeRoute() {
	if found := w.route.found; found != nil && len(found.Steps) > 0 {
		w.bench.Play.Take(w.freeTakes, idsOf(found.Steps)...)
	} else {
		w.bench.ShowMessage("There is no route to take. Select one node that this play can still reach.")
	}
}

func idsOf(nodes []*content.Node) []string {
	ids := make([]string, len(nodes))
	for i, node := range nodes {
		ids[i] = node.ID
	}
	return ids
}
