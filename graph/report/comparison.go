package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/sheet"
)

// Comparison is what differs between two versions of a tree.
type Comparison struct {
	// Resources are those that either version costs, by their newer names.
	Resources []string
	// Targets has every group's entry and then its median, with a target or not, and then the nodes that have one.
	Targets []TargetRow
	// Nodes has first the nodes that were edited, and then those that moved most.
	Nodes []NodeRow
	// Builds is empty until it is set to what [Comparison.BestBuilds] gives.
	Builds []BuildRow

	before, after *balance.Result
}

// TargetRow is a target or a group of either version.
type TargetRow struct {
	balance.Target
	Goal, Median Figure
	// Verdict is "met", "missed" or "gone", or "" for a group with no target.
	// Earlier is the verdict before, if there was a different one.
	Verdict, Earlier string
}

// NodeRow is a node that differs.
type NodeRow struct {
	Node *content.Node
	// Notes say what has changed besides the figures.
	Notes []string
	// Cost and Total, that of its best route, are indexed as the comparison's Resources.
	Cost, Total  Figures
	Turn, Median Figure
	// Unproved says that a better route may exist, in either version.
	Unproved bool

	weight float64
}

// Compare compares two results that have their Pacing. before is nil for a tree that is new.
func Compare(before, after *balance.Result) *Comparison {
	c := &Comparison{before: before, after: after}
	for _, result := range []*balance.Result{after, before} {
		for i := 0; result != nil && i < len(result.Resources); i++ {
			if variable := result.Resources[i].Variable; c.indexOf(variable) < 0 {
				c.Resources = append(c.Resources, c.nameOf(variable))
			}
		}
	}
	for _, change := range balance.Compare(before, after) {
		c.Nodes = append(c.Nodes, c.nodeRow(change))
	}
	if !after.IsTimeless() {
		c.addTargets()
	}
	slices.SortStableFunc(c.Nodes, func(a, b NodeRow) int { return cmp.Compare(b.weight, a.weight) })
	return c
}

// addTargets takes medians from the groups and the nodes, which have one even in a version without the target.
func (c *Comparison) addTargets() {
	var ofNodes []TargetRow
	ofGroups := map[balance.Target]TargetRow{}
	medians := map[string]Figure{}
	for _, row := range c.Nodes {
		medians[row.Node.ID] = row.Median
	}
	for _, row := range TargetRows(balance.CompareTargets(c.before, c.after)) {
		if row.Group != nil {
			ofGroups[balance.Target{Group: row.Group, Entered: row.Entered}] = row
			continue
		}
		row.Median = cmp.Or(medians[row.ID()], row.Median)
		ofNodes = append(ofNodes, row)
	}
	for _, entered := range []bool{true, false} {
		for _, change := range balance.CompareGroups(c.before, c.after) {
			row := cmp.Or(ofGroups[balance.Target{Group: change.After, Entered: entered}],
				ofGroups[balance.Target{Group: change.Before, Entered: entered}])
			row.Group, row.Entered, row.Median = change.Group(), entered, GroupTurn(change, entered)
			if change.After == nil {
				row.Verdict = "gone"
			}
			c.Targets = append(c.Targets, row)
		}
	}
	c.Targets = append(c.Targets, ofNodes...)
}

// GroupTurn gives the turn in which a group is entered, or else its median, in each version that has the group.
func GroupTurn(change balance.GroupChange, entered bool) (turn Figure) {
	before, after := change.MedianBefore, change.MedianAfter
	if entered {
		before, after = change.EnteredBefore, change.EnteredAfter
	}
	if change.Before != nil {
		turn.Before = turnValue(before)
	}
	if change.After != nil {
		turn.After = turnValue(after)
	}
	return turn
}

// Moved reports whether any node or target differs, or any group's median.
func (c *Comparison) Moved() bool {
	return len(c.Nodes)+len(c.Builds) > 0 || slices.ContainsFunc(c.Targets, func(t TargetRow) bool {
		return t.Goal.Before != t.Goal.After || t.Median.Moved()
	})
}

// DropUnsettled leaves out the nodes that differ only in a route that is not proved. While either version is still
// being refined, that may be only because one search has come further than the other.
func (c *Comparison) DropUnsettled() {
	c.Nodes = slices.DeleteFunc(c.Nodes, func(row NodeRow) bool {
		return row.Unproved && !math.IsInf(row.weight, 1) && !row.Median.Moved()
	})
}

func (c *Comparison) nameOf(variable *content.Variable) string {
	if c.after.Project.Variable(variable.Name) != nil {
		return variable.Name
	}
	return c.after.Project.Renamed.Variables.Current(variable.Name)
}

func (c *Comparison) indexOf(variable *content.Variable) int {
	return slices.Index(c.Resources, c.nameOf(variable))
}

// TargetRows gives a row for each target.
func TargetRows(changes []balance.TargetChange) (rows []TargetRow) {
	for _, change := range changes {
		rows = append(rows, targetRow(change))
	}
	return rows
}

func targetRow(change balance.TargetChange) TargetRow {
	row := TargetRow{Target: change.Target(), Verdict: "gone"}
	if t := change.After; t != nil {
		row.Goal.After, row.Median.After, row.Verdict = turnValue(t.Turn), turnValue(t.Median), verdict(t.Met())
	}
	if t := change.Before; t != nil {
		row.Goal.Before, row.Median.Before = turnValue(t.Turn), turnValue(t.Median)
		if verdict(t.Met()) != row.Verdict {
			row.Earlier = verdict(t.Met())
		}
	}
	return row
}

// nodeValues are a node's figures in one version. They are all zero Values if it lacks the node.
type nodeValues struct {
	cost, total  []Value
	turn, median Value
}

func (c *Comparison) valuesOf(result *balance.Result, route *balance.Route, median int) nodeValues {
	v := nodeValues{cost: make([]Value, len(c.Resources)), total: make([]Value, len(c.Resources))}
	if route == nil {
		return v
	}
	v.cost, v.turn, v.median = slices.Repeat([]Value{zero}, len(v.cost)), turnValue(route.Turn), turnValue(median)
	for _, amount := range route.Node.Cost {
		if i := c.indexOf(amount.Variable); i >= 0 {
			v.cost[i] = costValue(amount)
		}
	}
	if route.Reachable {
		v.total = slices.Repeat([]Value{zero}, len(v.total))
		for i, resource := range result.Resources {
			v.total[c.indexOf(resource.Variable)] = amountValue(route.Total[i])
		}
	}
	return v
}

func (c *Comparison) nodeRow(change balance.Change) NodeRow {
	was := c.valuesOf(c.before, change.Before, change.MedianBefore)
	is := c.valuesOf(c.after, change.After, change.MedianAfter)
	row := NodeRow{
		Node: change.Node(), Notes: notesOn(change), weight: math.Inf(1),
		Turn: Figure{Before: was.turn, After: is.turn}, Median: Figure{Before: was.median, After: is.median},
		Unproved: change.Before != nil && !change.Before.Exact || change.After != nil && !change.After.Exact,
	}
	for i, unit := range c.Resources {
		if len(c.Resources) == 1 {
			unit = ""
		}
		row.Cost = append(row.Cost, Figure{was.cost[i], is.cost[i], unit})
		row.Total = append(row.Total, Figure{was.total[i], is.total[i], unit})
	}
	if c.after.IsTimeless() && was.turn == is.turn {
		row.Turn, row.Median = Figure{}, Figure{}
	}
	if row.Notes == nil && !change.Cost {
		row.weight = max(math.Abs(float64(change.After.Turn-change.Before.Turn)),
			math.Abs(float64(change.MedianAfter-change.MedianBefore)))
	}
	return row
}

func notesOn(change balance.Change) (notes []string) {
	switch {
	case change.After == nil:
		return []string{"gone"}
	case change.Before == nil:
		return []string{"new"}
	case change.Reachable && change.After.Reachable:
		notes = append(notes, "can now be taken")
	case change.Reachable:
		notes = append(notes, "can no longer be taken")
	}
	was, is := change.Before.Node, change.After.Node
	if change.Effects {
		notes = append(notes, effectsText(was)+" → "+effectsText(is))
	}
	if change.Ranks {
		notes = append(notes, "ranks "+ranksText(was)+" → "+ranksText(is))
	}
	return notes
}

func effectsText(node *content.Node) string {
	var parts []string
	for _, effect := range node.Effects {
		parts = append(parts, effect.Stat.Name+" "+effect.Text())
	}
	return cmp.Or(strings.Join(parts, ", "), "no effects")
}

func ranksText(node *content.Node) string {
	if node.Ranks == content.Unlimited {
		return "unlimited"
	}
	return amountValue(float64(node.Ranks)).Text
}

// Table has a row for each group and target and then for each node, with two columns for each figure.
// The median has a third, for its change.
func (c *Comparison) Table() sheet.Table {
	headings := []string{"Name", "Id", "Kind", "Note"}
	figures := []string{"Target", "Median turn", "Earliest turn"}
	for _, what := range []string{"Cost in ", "Route total in "} {
		for _, resource := range c.Resources {
			figures = append(figures, what+resource)
		}
	}
	for _, name := range figures {
		headings = append(headings, name+" before", name+" after")
	}
	const changeColumn = 8 // after the median's two
	headings = slices.Insert(headings, changeColumn, "Median turn change in %")
	table := sheet.Table{Name: "Compare", Columns: sheet.Columns(headings...)}
	add := func(name, id, kind, note string, figures Figures) {
		row := []sheet.Cell{sheet.Text(name), sheet.Text(id), sheet.Text(kind), sheet.Text(note)}
		for _, f := range figures {
			row = append(row, f.Before.cell(), f.After.cell())
		}
		row = slices.Insert(row, changeColumn, figures[1].change().cell())
		table.Rows = append(table.Rows, append(row, make([]sheet.Cell, len(headings)-len(row))...))
	}
	for _, t := range c.Targets {
		kind := "target"
		if t.Goal == (Figure{}) {
			kind = "group"
		}
		add(t.Title(), t.ID(), kind, t.Verdict, Figures{t.Goal, t.Median})
	}
	for _, b := range c.Builds {
		add(b.Name, "", "build", b.Value.Before.Text+" → "+b.Value.Text()+"; "+b.Ranks, Figures{{}, {}})
	}
	for _, n := range c.Nodes {
		notes := n.Notes
		if n.Unproved {
			notes = slices.Concat(notes, []string{"a better route may exist"})
		}
		add(n.Node.Title, n.Node.ID, "node", strings.Join(notes, "; "),
			slices.Concat(Figures{{}, n.Median, n.Turn}, n.Cost, n.Total))
	}
	return table
}
