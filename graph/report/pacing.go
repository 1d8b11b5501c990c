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
	return chartOf(r, r.Pacing.Entries, r.Pacing.Groups, r.Pacing.All, curves(r.Pacing))
}

// StyleChart is [PaceChart] for the players of one style, without the incomes.
func StyleChart(r *balance.Result, s balance.Style) *draw.PaceChart {
	return chartOf(r, r.Pacing.EntriesByStyle[s], r.Pacing.GroupsByStyle[s], r.Pacing.ByStyle[s], nil)
}

func chartOf(r *balance.Result, ofEntries, ofGroups, ofNodes []balance.Spread, curves []draw.Curve) *draw.PaceChart {
	var entries, groups, nodes []draw.PaceRow
	for i, group := range r.Tree.Groups {
		if len(group.Nodes) > 0 {
			title := balance.Target{Group: group, Entered: true}.Title()
			entry := paceRow(group.Name, title, ofEntries[i], group.Entered)
			whole := paceRow(group.Name, group.Title, ofGroups[i], group.Target)
			entry.IsGroup, entry.IsEntry, whole.IsGroup = true, true, true
			entries, groups = append(entries, entry), append(groups, whole)
		}
	}
	for i, node := range r.Tree.Nodes {
		nodes = append(nodes, paceRow(node.ID, node.Title, ofNodes[i], node.Target))
	}
	for _, part := range [][]draw.PaceRow{entries, groups, nodes} {
		slices.SortStableFunc(part, earliestFirst)
	}
	chart := &draw.PaceChart{Title: "Pacing of " + r.Tree.Title, Curves: curves}
	chart.Rows = slices.Concat(entries, groups, nodes)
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
