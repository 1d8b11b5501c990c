package trees

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

// column is a column of the table.
type column uint8

const (
	titleColumn column = iota
	costColumn
	routeColumn
	turnColumn
	gatesColumn
)

var columnNames = [...]string{"Node", "Cost", "Route", "Turn", "Gates"}

// table is the Balance tab: every node with its figures, beside a chart of cost by tier.
type table struct {
	w          *Workspace
	head, rows *ui.ListView
	notice     *ui.Dock
	form       *form.Form
	chart      *chartPane
	page       fyne.CanvasObject

	by         column
	descending bool
	order      []string // of ids
	outliers   map[string]balance.Outlier
}

func newTable(w *Workspace) *table {
	env := w.bench.Env
	t := &table{
		w: w, by: routeColumn, descending: true,
		chart: w.newChartPane("The cost of each node, by tier, shows here once some have one."),
	}
	t.head, t.rows = ui.NewBar(env, 28, t.headRow), ui.NewListView(env, t.nodeRows)
	t.rows.PadY, t.rows.Minimum.Width, t.form = 0, 360, form.New(w.bench, t.rows)
	t.notice = ui.NewDock(ui.NewListView(env, t.noticeRows), ui.Top, 0.4, ui.VBox(t.rows, t.head, t.rows))
	t.page = ui.NewSplit(env, "trees.chart", ui.Right, 0.42, t.chart.ListView, t.notice.Container)
	w.bench.ContentChanged.Listen(t.notice.Invalidate)
	return t
}

func (t *table) tab() ui.Tab { return ui.Tab{Name: "Balance", Page: t.page} }

func (t *table) value(id string, by column) float64 {
	s := &t.w.analysis
	switch route := s.routeTo(id); {
	case by == costColumn:
		return s.cost(route.Node, s.result)
	case by == gatesColumn:
		index, _ := s.result.Tree.Graph.Index(id)
		return float64(len(s.result.Dependents[index]))
	case !route.Reachable:
		return math.Inf(1)
	case by == routeColumn:
		return s.total(route, s.result)
	default:
		return float64(route.Turn)
	}
}

// update shows a new analysis. The rows keep their order while a cost is being typed or the pointer is over them.
func (t *table) update() {
	result := t.w.analysis.result
	t.rows.Invalidate()
	t.notice.Invalidate()
	t.head.Invalidate()
	if result == nil {
		t.order, t.outliers = nil, nil
		t.chart.show(nil)
		return
	}
	t.outliers = map[string]balance.Outlier{}
	for _, outlier := range balance.Outliers(result.Tree, result.Project.Variable(t.w.analysis.resource)) {
		t.outliers[outlier.Node.ID] = outlier
	}
	sameNodes := len(t.order) == len(result.Tree.Nodes) &&
		!slices.ContainsFunc(t.order, func(id string) bool { return t.w.analysis.routeTo(id) == nil })
	t.chart.show(t.costChart(result))
	if sameNodes && (t.rows.Editing() != nil || t.rows.HasPointer()) {
		return
	}
	t.order = idsOf(result.Tree.Nodes)
	slices.SortStableFunc(t.order, func(a, b string) int {
		if t.descending {
			a, b = b, a
		}
		if t.by == titleColumn {
			return cmp.Compare(result.Project.Node(a).Title, result.Project.Node(b).Title)
		}
		return cmp.Compare(t.value(a, t.by), t.value(b, t.by))
	})
}

func (t *table) costChart(result *balance.Result) *draw.Chart {
	const named = 5
	chart := &draw.Chart{Title: "Cost by tier", XName: "tier", YName: t.w.analysis.unit()}
	var outliers []draw.ChartMark
	for i, shape := range result.Tree.Graph.Shape() {
		node := result.Tree.Nodes[i]
		// Nodes of the same cost and tier would hide each other, so each gets a small, stable jitter.
		jitter := fnv.New32a()
		_, _ = jitter.Write([]byte(node.ID))
		mark := draw.ChartMark{
			ID: node.ID, X: float64(shape.Column) + 0.85 + 0.3*float64(jitter.Sum32()%100)/100,
			Y: t.w.analysis.cost(node, result), Tone: graph.Link,
		}
		mark.Text = node.Title + ": " + content.AmountsText(node.Cost)
		if outlier, is := t.outliers[node.ID]; is {
			mark.Tone, mark.Name, mark.Text = graph.Conditional, node.Title+": "+outlier.String(),
				mark.Text+", "+outlier.String()
			outliers = append(outliers, mark)
		} else if len(node.Cost) > 0 {
			chart.Marks = append(chart.Marks, mark)
		}
	}
	slices.SortStableFunc(outliers, func(a, b draw.ChartMark) int {
		return cmp.Compare(t.outliers[b.ID].Ratio, t.outliers[a.ID].Ratio)
	})
	for i := named; i < len(outliers); i++ {
		outliers[i].Name = ""
	}
	chart.Marks = append(chart.Marks, outliers...)
	return chart
}

func (t *table) reveal() {
	if node := t.w.node(); node != nil && t.rows.Editing() == nil {
		t.rows.Reveal(slices.Index(t.order, node.ID))
	}
	t.rows.Repaint()
	t.w.findings.Repaint()
}

// cells lays a row out. The title gets the width that the other columns leave.
func (t *table) cells(cells [len(columnNames)]ui.Row) ui.Row {
	widths := [len(columnNames)]float32{0, 70, 74, 52, 50}
	if result := t.w.analysis.result; result != nil && len(result.Resources) > 1 {
		widths[costColumn] = 136
	}
	return ui.RowFunc(func(p ui.Pen) (height float32) {
		widths[titleColumn] = p.Width - widths[costColumn] - widths[routeColumn] - widths[turnColumn] -
			widths[gatesColumn]
		x := float32(0)
		for i, cell := range cells {
			height, x = max(height, cell.Draw(p.Inside(x, 0, widths[i]-8))), x+widths[i]
		}
		return height
	})
}

func (t *table) noticeRows() ui.Rows {
	rows := inspect.StaleWarning(t.w.bench)
	if result := t.w.analysis.result; rows == nil && result != nil && len(result.Tree.Income) == 0 &&
		len(result.Unfunded()) > 0 {
		rows = append(rows, ui.Line{
			Spans: []ui.Span{
				ui.Note("With no income, some turns never come."),
				ui.Link("Set one", t.w.pacing.askIncome).WithFont(ui.Small),
			},
		})
	}
	return ui.List(rows...)
}

func (t *table) headRow() ui.Row {
	var cells [len(columnNames)]ui.Row
	for i, name := range columnNames {
		span := ui.Capitals(name, ui.Muted).WithTap(func() {
			t.rows.Edit(nil)
			t.by, t.descending = column(i), t.by == column(i) && !t.descending ||
				t.by != column(i) && column(i) != titleColumn
			t.rows.ScrollTo(0)
			t.update()
		})
		if t.by == column(i) {
			span.Color, span.Icon = ui.Plain, paint.ChevronUp
			if t.descending {
				span.Icon = paint.ChevronDown
			}
		}
		cells[i] = ui.RowFunc(func(p ui.Pen) float32 {
			return ui.Line{Spans: []ui.Span{span}, Cut: true}.Draw(p.Inside(0, 0, p.Width+20))
		})
	}
	return t.cells(cells)
}

func (t *table) nodeRows() ui.Rows {
	if len(t.order) == 0 {
		return ui.List(ui.Empty("Each node shows here with its cost, what its best route costs, " +
			"the turn at which that is paid for, and how many nodes it gates."))
	}
	return ui.Each(t.order, func(id string) ui.Row {
		node, route := t.w.bench.Content().Node(id), t.w.analysis.routeTo(id)
		if node == nil || route == nil {
			return ui.Gap(0)
		}
		cell := func(text string) ui.Row {
			return ui.Line{Spans: []ui.Span{ui.Text(text).WithFont(paint.Regular.At(13))}, Cut: true}
		}
		spec := t.w.costSpec(node, t.w.costText(node.Cost))
		spec.Placeholder = "free"
		cost := t.form.Field(id, spec)
		cost.IsCell, cost.Color = true, ui.Blue
		if t.outliers[id].Node != nil {
			cost.Color = ui.Amber
		}
		total := "none"
		if route.Reachable {
			total = amountText(t.value(id, routeColumn))
		}
		if !route.Exact && !route.Reachable {
			total = "not found"
		} else if !route.Exact {
			total = "≈ " + total
		}
		cells := t.cells([...]ui.Row{
			cell(node.Title), cost, cell(total), cell(turnText(route)), cell(amountText(t.value(id, gatesColumn))),
		})
		return ui.Line{Body: cost.WithRemarks(cells), Pad: 3, Selected: slices.Contains(t.w.selected, id), Tap: func() {
			t.rows.Edit(nil)
			t.w.ShowNode(id)
		}}
	})
}
