package report

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/numtext"
)

//go:embed page.html
var pageText string

// HTML writes the comparison as one page that needs no other file. before and after say what the versions are.
func (c *Comparison) HTML(w io.Writer, before, after string) error {
	page, err := template.New("page").Funcs(template.FuncMap{"svg": inlineSVG}).Parse(pageText)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		*Comparison
		Project, Tree, Before, After string
		Summary                      []fact
		Costs                        []*draw.Chart
		Pacing                       *draw.PaceChart
	}{c, c.after.Project.Title, c.after.Tree.Title, before, after, c.summary(), c.costCharts(), c.paceChart()})
}

// inlineSVG may go into a page as it is, since a chart escapes its own text.
func inlineSVG(chart interface {
	SVG(io.Writer, paint.Palette) error
}) (template.HTML, error) {
	var picture strings.Builder
	err := chart.SVG(&picture, paint.Light)
	return template.HTML(picture.String()), err
}

// fact is a figure of the whole tree.
type fact struct {
	Label string
	Figure
}

func (c *Comparison) summary() []fact {
	ofBoth := func(label string, value func(*balance.Result) Value) fact {
		f := fact{label, Figure{After: value(c.after)}}
		if c.before != nil {
			f.Before = value(c.before)
		}
		return f
	}
	repriced := slices.DeleteFunc(slices.Clone(c.Nodes), func(row NodeRow) bool {
		return !slices.ContainsFunc(row.Cost, Figure.Moved)
	})
	facts := []fact{
		{"Costs changed", Figure{After: Value{Text: numtext.Int(len(repriced))}}},
		ofBoth("Median player's last turn", func(r *balance.Result) Value { return turnValue(r.Pacing.End) }),
	}
	for _, b := range c.Builds {
		facts = append(facts, fact{b.Name, b.Value})
	}
	if !slices.ContainsFunc(c.Targets, func(t TargetRow) bool { return t.Goal != Figure{} }) {
		return facts
	}
	return append(facts, ofBoth("Targets met", func(r *balance.Result) Value {
		met := slices.DeleteFunc(slices.Clone(r.Pacing.Targets), func(t balance.Target) bool { return !t.Met() })
		return Value{Text: numtext.Int(len(met)) + " of " + numtext.Int(len(r.Pacing.Targets))}
	}))
}

// costCharts has a chart for each resource in which some cost moved: those costs, by the median turn of their nodes.
func (c *Comparison) costCharts() (charts []*draw.Chart) {
	const wide = 30 // the ratio at which cheap nodes would crowd together
	for i, resource := range c.Resources {
		chart := &draw.Chart{
			Title: "Costs that changed", YName: resource, XName: "median turn",
			Legend: []draw.LegendEntry{{Tone: graph.Conditional, Text: "before"}, {Tone: graph.Link, Text: "after"}},
		}
		for _, row := range c.Nodes {
			cost, turn := row.Cost[i], row.Median
			if cost.Moved() && cost.Before.IsNumber && cost.After.IsNumber &&
				turn.Before.IsNumber && turn.After.IsNumber {
				chart.Marks = append(chart.Marks,
					draw.ChartMark{X: turn.Before.Number, Y: cost.Before.Number, Tone: graph.Conditional},
					draw.ChartMark{X: turn.After.Number, Y: cost.After.Number, Tone: graph.Link, Name: row.Node.Title,
						FollowsLast: true})
			}
		}
		if len(chart.Marks) == 0 {
			continue
		}
		byCost := func(a, b draw.ChartMark) int { return cmp.Compare(a.Y, b.Y) }
		least, most := slices.MinFunc(chart.Marks, byCost).Y, slices.MaxFunc(chart.Marks, byCost).Y
		if least > 0 && most > wide*least {
			chart.Log, chart.YName = true, resource+", on a log scale"
		}
		charts = append(charts, chart)
	}
	return charts
}

// paceChart is that of the newer version, with the medians and the incomes of the older.
func (c *Comparison) paceChart() *draw.PaceChart {
	chart := PaceChart(c.after)
	if c.before == nil {
		return chart
	}
	type name struct {
		id               string
		isGroup, isEntry bool
	}
	medians := map[name]float64{}
	for _, row := range PaceChart(c.before).Rows {
		if row.Spread != nil {
			medians[name{row.ID, row.IsGroup, row.IsEntry}] = row.Median
		}
	}
	for i, row := range chart.Rows {
		if median, known := medians[name{row.ID, row.IsGroup, row.IsEntry}]; known && median != row.Median {
			chart.Rows[i].Before = &median
		}
	}
	chart.Curves, chart.LastTurn = nil, lastTurn(chart)
	for _, income := range c.after.Pacing.Incomes {
		curve := curveOf(income)
		for _, earlier := range c.before.Pacing.Incomes {
			if steps := curveOf(earlier).Steps; c.nameOf(earlier.Resource) == income.Resource.Name &&
				!slices.Equal(steps, curve.Steps) {
				curve.Before = steps
			}
		}
		if len(curve.Steps) > 1 || curve.Before != nil {
			chart.Curves = append(chart.Curves, curve)
		}
	}
	return chart
}
