package trees

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/graph/report"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/sheet"
	"github.com/plotloom/plotloom/studio/ui"
)

// allStyles stands for every kind of simulated player at once.
const allStyles = -1

// styleNames start with that of allStyles.
var styleNames = []string{
	"All players", "Cheapest first", "Random players", "Rushing the selected node", "Soonest payback first",
}

// pacing is the Pacing tab: when simulated players take each node, and what they earn.
type pacing struct {
	w         *Workspace
	bar, list *ui.ListView
	foot      *ui.Dock

	style, curve int
	log          bool
	job          ui.Job          // for players who rush the selected node
	chart        *draw.PaceChart // nil for none
}

func newPacing(w *Workspace) *pacing {
	env := w.bench.Env
	p := &pacing{w: w, style: allStyles}
	foot := ui.NewListView(env, p.footRows)
	p.bar, p.list = ui.NewBar(env, 28, p.barRow), ui.NewListView(env, p.rows)
	p.list.PadY, foot.PadY, foot.Passive = 0, 0, true
	p.foot = ui.NewDock(foot, ui.Bottom, 0.6, p.list)
	return p
}

func (p *pacing) tab() ui.Tab {
	return ui.Tab{Name: "Pacing", Page: ui.VBox(p.foot.Container, p.bar, p.foot.Container), Actions: func() []ui.Span {
		if p.chart == nil {
			return nil
		}
		table := func() sheet.Table { return report.PaceTable(p.shown()) }
		return p.w.tableActions(table, func() { p.askExport(".xlsx") })
	}}
}

func (p *pacing) askExport(ending string) {
	if p.chart == nil {
		p.w.bench.ShowMessage("There is no pacing to export yet.")
		return
	}
	chart := p.shown()
	p.w.askToExport("Export the pacing", p.w.tree.Name+"-pacing"+ending,
		slices.Concat(tableFormats(report.PaceTable(chart)), p.w.pictureFormats(chart))...)
}

// update shows the newest figures. The chart stays until those have their pacing.
func (p *pacing) update() {
	result, node := p.w.analysis.result, p.w.node()
	p.job.Cancel()
	switch {
	case result == nil || len(result.Routes) == 0 || result.IsTimeless():
		p.show(nil)
	case result.Pacing == nil:
	case p.style == allStyles || result.Pacing.ByStyle[p.style] == nil:
		p.style = allStyles
		p.show(report.PaceChart(result))
	case p.style != int(balance.Rushing) || node == nil || p.w.analysis.routeTo(node.ID) == nil:
		p.show(report.StyleChart(result, balance.Style(p.style)))
	case p.w.bottomTabs.Current() == "Pacing":
		p.job.Start(p.w.bench.Env, func(ctx context.Context) func() {
			paced, err := result.Pace(ctx, balance.Crowd{Goal: result.Project.Node(node.ID)})
			if err != nil {
				return nil
			}
			return func() { p.show(report.StyleChart(result.WithPacing(paced), balance.Rushing)) }
		})
	}
}

func (p *pacing) show(chart *draw.PaceChart) {
	p.chart = chart
	p.invalidate()
	p.w.bottomTabs.Invalidate()
}

func (p *pacing) invalidate() {
	if p.chart != nil {
		p.chart.Log = p.log
	}
	p.bar.Invalidate()
	p.list.Invalidate()
	p.foot.Invalidate()
}

// reveal follows the selection.
func (p *pacing) reveal() {
	if p.style == int(balance.Rushing) {
		p.update()
	}
	if p.chart == nil || len(p.w.selected) != 1 {
		return
	}
	i := slices.IndexFunc(p.shown().Rows, func(row draw.PaceRow) bool {
		return !row.IsGroup && row.ID == p.w.selected[0]
	})
	if i >= 0 && p.list.Size() != (fyne.Size{}) {
		p.list.Reveal(i)
	}
}

// shown gives the chart with only the nodes that are in focus and pass the filter, and their groups.
func (p *pacing) shown() *draw.PaceChart {
	chart, project, passes := *p.chart, p.w.bench.Content(), map[string]bool{}
	for _, node := range p.w.inScope {
		passes[node.ID] = p.w.matches(node)
	}
	isShown := func(node *content.Node) bool { return passes[node.ID] }
	chart.Rows = slices.DeleteFunc(slices.Clone(chart.Rows), func(row draw.PaceRow) bool {
		if group := project.Group(row.ID); row.IsGroup {
			return group == nil || !slices.ContainsFunc(group.Nodes, isShown)
		}
		return !passes[row.ID]
	})
	return &chart
}

func (p *pacing) barRow() ui.Row {
	if p.chart == nil {
		return ui.Gap(0)
	}
	toggleLog := func() {
		p.log = !p.log
		p.invalidate()
	}
	legend := ui.RowFunc(func(pen ui.Pen) float32 {
		p.chart.PaintLegend(pen.Surface, paint.Box(0, 0, pen.Width, 23), pen.Palette)
		return 23
	})
	return ui.Line{Body: legend, Right: []ui.Span{
		ui.Action(paint.ChevronDown, styleNames[p.style+1], p.askStyle), ui.Choice("log scale", p.log, toggleLog),
	}}
}

func (p *pacing) askStyle() {
	var commands []ui.Command
	result := p.w.analysis.result
	for i, name := range styleNames {
		style := i - 1
		if style != int(balance.Payback) || result.Pacing != nil && result.Pacing.ByStyle[style] != nil {
			commands = append(commands, ui.Command{Name: name, Run: func() {
				p.style = style
				p.update()
			}})
		}
	}
	p.bar.DropDown(commands)
}

func (p *pacing) rows() ui.Rows {
	if p.w.simulation.isTimeless {
		return ui.List(ui.Empty("This tree has no income, and so no turns. Builds shows what its points buy.",
			ui.Button("Set an income", p.w.askIncome)))
	}
	if p.chart == nil {
		return ui.List(ui.Empty("The turns at which simulated players take each node show here."))
	}
	if rows := p.shown().Rows; len(rows) > 0 {
		return ui.Each(rows, p.row)
	}
	return ui.List(ui.Empty("No node matches the filter."))
}

func (p *pacing) row(row draw.PaceRow) ui.Row {
	line, chart := p.w.lineTo(row.ID, row.IsGroup), p.chart
	line.Body = ui.RowFunc(func(pen ui.Pen) float32 {
		const middle = draw.PaceRowHeight / 2
		if pen.Paints() {
			figures, font := row.Figures(), row.Font()
			pen.Write(font.Truncate(row.Name, chart.NameWidth(pen.Width)), paint.Pt(0, middle), font, ui.Plain)
			chart.PaintRow(pen.Surface, paint.Box(0, 0, pen.Width, draw.PaceRowHeight), pen.Palette, &row)
			pen.Write(figures, paint.Pt(pen.Width-ui.Small.Measure(figures), middle), ui.Small, row.Color)
		}
		return draw.PaceRowHeight
	})
	return line
}

// footRows stay under the rows as those scroll: a warning, the income and the axis.
func (p *pacing) footRows() ui.Rows {
	result, chart := p.w.analysis.result, p.chart
	if chart == nil {
		return ui.List()
	}
	var rows []ui.Row
	if unfunded := result.Unfunded(); len(unfunded) > 0 {
		rows = append(rows, ui.Paragraph(
			ui.Note("Nothing pays for all the "+unfunded[0].Variable.Name+" that this tree costs.").WithColor(ui.Amber),
			ui.Link("Set an income, or more to start with", p.w.askIncome).WithFont(ui.Small)))
	}
	if len(chart.Curves) > 0 {
		rows = append(rows, p.curveRow(chart))
	}
	return ui.List(append(rows, ui.RowFunc(func(pen ui.Pen) float32 {
		chart.PaintAxis(pen.Surface, paint.Box(0, 0, pen.Width, draw.PaceAxisHeight), pen.Palette)
		return draw.PaceAxisHeight
	}))...)
}

// curveRow shows one resource at a time, since each has its own scale.
func (p *pacing) curveRow(chart *draw.PaceChart) ui.Row {
	curve := &chart.Curves[p.curve%len(chart.Curves)]
	name := ui.Stack{
		ui.Line{Spans: []ui.Span{ui.Text(curve.Name).WithFont(ui.Control)}, Cut: true},
		ui.Line{Spans: []ui.Span{ui.Note("median player")}, Cut: true},
	}
	if len(chart.Curves) > 1 {
		next := ui.Action(paint.ArrowRight, chart.Curves[(p.curve+1)%len(chart.Curves)].Name, func() {
			p.curve++
			p.invalidate()
		})
		name = append(name, ui.Line{Spans: []ui.Span{next.WithColor(ui.Blue)}, Cut: true})
	}
	return ui.RowFunc(func(pen ui.Pen) float32 {
		height := min(max(p.foot.Size().Height*0.3, 58), 140)
		if pen.Paints() {
			pen.Fill(paint.Box(0, 0, pen.Width, 1), pen.Color(ui.Border.Faded(0.6)))
			name.Draw(pen.Inside(0, (height-pen.Measure(name))/2+2, chart.NameWidth(pen.Width)))
			chart.PaintCurve(pen.Surface, paint.Box(0, 2, pen.Width, height-2), pen.Palette, curve)
		}
		return height
	})
}
