package trees

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// allStyles stands for every kind of simulated player at once.
const allStyles = -1

// pacing is the Pacing tab: when simulated players take each node.
type pacing struct {
	w     *Workspace
	head  *ui.ListView
	form  *form.Form
	chart *chartPane

	job    ui.Job
	style  int
	paced  *balance.Result
	goal   string
	result *balance.Pacing
}

func newPacing(w *Workspace) *pacing {
	p := &pacing{
		w: w, style: allStyles, chart: w.newChartPane("The turns at which simulated players take each node show " +
			"here, once they can pay for some. Give the tree an income."),
	}
	p.head = ui.NewListView(w.bench.Env, p.headRows)
	p.head.Minimum.Width, p.head.PadY, p.form = 180, 0, form.New(w.bench, p.head)
	return p
}

func (p *pacing) tab() ui.Tab {
	return ui.Tab{
		Name: "Pacing", Page: ui.NewSplit(p.w.bench.Env, "trees.pacing", ui.Left, 0.27, p.head, p.chart.ListView),
	}
}

func (p *pacing) askIncome() {
	p.w.bottomTabs.Open("Pacing")
	p.form.Focus(p.w.incomeSpec().Label)
}

// update simulates again, if the tab is open and the routes or the goal have changed.
func (p *pacing) update() {
	result, goal := p.w.analysis.result, ""
	if node := p.w.node(); node != nil && p.style == int(balance.Rushing) {
		goal = node.ID
	}
	p.head.Invalidate()
	p.job.Cancel()
	if result != p.paced {
		p.paced, p.result = nil, nil // they keep an older project in memory
	}
	switch {
	case p.w.bottomTabs.Current() != "Pacing":
	case result == nil:
		p.chart.show(nil)
	case result == p.paced && goal == p.goal:
		p.chart.show(p.pacingChart())
	default:
		p.job.Start(p.w.bench.Env, func(ctx context.Context) func() {
			paced, err := result.Pace(ctx, balance.Crowd{Goal: result.Project.Node(goal)})
			if err != nil {
				return nil
			}
			return func() {
				p.paced, p.goal, p.result = result, goal, paced
				p.chart.show(p.pacingChart())
			}
		})
	}
}

func (p *pacing) pacingChart() *draw.Chart {
	spreads := p.result.All
	if p.style != allStyles {
		spreads = p.result.ByStyle[p.style]
	}
	chart := &draw.Chart{
		Title: "Pacing", XName: "nodes, earliest first", YName: "turn taken: the median, the middle half and the range",
	}
	for i, s := range spreads {
		node := p.paced.Tree.Nodes[i]
		if s.Share == 0 {
			continue
		}
		mark := draw.ChartMark{
			ID: node.ID, Y: float64(s.Median), Tone: graph.Link, Spread: &draw.Quartiles{
				Min: float64(s.Min), Lower: float64(s.Lower), Upper: float64(s.Upper), Max: float64(s.Max),
			},
			Text: fmt.Sprintf("%s: turn %s, from %s to %s; %.0f%% take it",
				node.Title, ui.Number(s.Median), ui.Number(s.Min), ui.Number(s.Max), 100*s.Share),
		}
		if p.w.Shows(node.ID) {
			mark.Tone, mark.Name = graph.Conditional, node.Title
		}
		chart.Marks = append(chart.Marks, mark)
	}
	slices.SortStableFunc(chart.Marks, func(a, b draw.ChartMark) int { return cmp.Compare(a.Y, b.Y) })
	for i := range chart.Marks {
		chart.Marks[i].X = float64(i + 1)
	}
	return chart
}

func (p *pacing) headRows() ui.Rows {
	if p.w.tree == nil {
		return ui.List()
	}
	var rows []ui.Row
	if result := p.w.analysis.result; result != nil && len(result.Unfunded()) > 0 {
		name := result.Unfunded()[0].Variable.Name
		rows = append(rows, ui.Gap(6),
			ui.Paragraph(ui.Note("Nothing pays for all the "+name+
				" that this tree costs. Give it an income, or more to start with.").WithColor(ui.Amber)))
	}
	rows = append(rows, p.form.Row(p.w.incomeSpec()))
	players := ui.Paragraph()
	for style, name := range []string{"all", "cheapest first", "random", "rushing the selected node"} {
		players.Spans = append(players.Spans, ui.Choice(name, p.style == style-1, func() {
			p.style = style - 1
			p.update()
		}))
	}
	rows = append(rows, ui.Heading("Players"), players)
	for _, variable := range p.w.resources() {
		rows = append(rows, p.form.Row(form.StartSpec("Starting "+variable.Name, variable)))
	}
	return ui.List(append(rows, ui.Gap(8))...)
}
