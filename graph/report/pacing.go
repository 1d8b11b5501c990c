package report

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/graph/draw"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/sheet"
)

// PaceChart shows when all simulated players enter the groups, take their nodes, and take each node, in three parts
// with the earliest first. The result must have its Pacing.
func PaceChart(r *balance.Result) *draw.PaceChart {
	chart := StyleChart(r, r.Pacing.All)
	var entries, groups []draw.PaceRow
	for i, group := range r.Tree.Groups {
		if len(group.Nodes) > 0 {
			title := balance.Target{Group: group, Entered: true}.Title()
			entry := paceRow(group.Name, title, r.Pacing.Entries[i], group.Entered)
			nodes := paceRow(group.Name, group.Title, r.Pacing.Groups[i], group.Target)
			entry.IsGroup, entry.IsEntry, nodes.IsGroup = true, true, true
			entries, groups = append(entries, entry), append(groups, nodes)
		}
	}
	slices.SortStableFunc(entries, earliestFirst)
	slices.SortStableFunc(groups, earliestFirst)
	chart.Rows, chart.Curves = slices.Concat(entries, groups, chart.Rows), curves(r.Pacing)
	chart.LastTurn = lastTurn(chart)
	return chart
}

// StyleChart shows when some of the players take the nodes. spreads are indexed as Tree.Nodes.
func StyleChart(r *balance.Result, spreads []balance.Spread) *draw.PaceChart {
	chart := &draw.PaceChart{Title: "Pacing of " + r.Tree.Title}
	for i, spread := range spreads {
		node := r.Tree.Nodes[i]
		chart.Rows = append(chart.Rows, paceRow(node.ID, node.Title, spread, node.Target))
	}
	slices.SortStableFunc(chart.Rows, earliestFirst)
	chart.LastTurn = lastTurn(chart)
	return chart
}

func earliestFirst(a, b draw.PaceRow) int { return cmp.Compare(a.Median, b.Median) }

func paceRow(id, title string, s balance.Spread, target *int) draw.PaceRow {
	row := draw.PaceRow{ID: id, Name: title, Median: float64(s.Median), Share: s.Share}
	if s.Share > 0 {
		row.Spread = &draw.Quartiles{
			Min: float64(s.Min), Lower: float64(s.Lower), Upper: float64(s.Upper), Max: float64(s.Max),
		}
	}
	if target != nil {
		row.Target, row.Met = new(float64(*target)), balance.Target{Turn: *target, Median: s.Median}.Met()
	}
	return row
}

// curves leaves out the incomes that never change.
func curves(pacing *balance.Pacing) (curves []draw.Curve) {
	for _, income := range pacing.Incomes {
		if len(income.Steps) > 0 {
			curves = append(curves, curveOf(income))
		}
	}
	return curves
}

func curveOf(income balance.Income) draw.Curve {
	first, size := utf8.DecodeRuneInString(income.Resource.Name)
	curve := draw.Curve{
		Name:  string(unicode.ToUpper(first)) + income.Resource.Name[size:] + " a turn",
		Steps: []draw.CurveStep{{Value: income.Start}},
	}
	for _, step := range income.Steps {
		name := step.Node.Title
		if step.Rank > 1 {
			name += ", rank " + numtext.Int(step.Rank)
		}
		curve.Steps = append(curve.Steps, draw.CurveStep{Turn: float64(step.Turn), Value: step.Income, Name: name})
	}
	return curve
}

// lastTurn leaves some room after the last mark of any row.
func lastTurn(chart *draw.PaceChart) (last float64) {
	for _, row := range chart.Rows {
		if row.Spread != nil {
			last = max(last, row.Spread.Max)
		}
		last = max(last, *cmp.Or(row.Target, &last), *cmp.Or(row.Before, &last))
	}
	return last * 1.03
}

// PaceTable has the figures of a chart's rows.
func PaceTable(chart *draw.PaceChart) sheet.Table {
	table := sheet.Table{Name: "Pacing", Columns: sheet.Columns("Name", "Id", "Kind", "First turn", "Lower quartile",
		"Median", "Upper quartile", "Last turn", "Share taken", "Target", "Met")}
	for _, row := range chart.Rows {
		turns, target := make([]sheet.Cell, 5), make([]sheet.Cell, 2)
		if s := row.Spread; s != nil {
			for i, turn := range []float64{s.Min, s.Lower, row.Median, s.Upper, s.Max} {
				turns[i] = sheet.Number(turn)
			}
		}
		if row.Target != nil {
			target = []sheet.Cell{sheet.Number(*row.Target), sheet.Text(verdict(row.Met))}
		}
		names := []sheet.Cell{sheet.Text(row.Name), sheet.Text(row.ID), kindOf(row.IsGroup)}
		table.Rows = append(table.Rows, slices.Concat(names, turns, []sheet.Cell{sheet.Number(row.Share)}, target))
	}
	return table
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "missed"
}
