package report

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/builds"
)

// BuildRow is the best build for a stat in two versions, with the same budget.
type BuildRow struct {
	Name  string // as in "Best dps at 30 points"
	Value Figure
	// Ranks says how the build has changed, as in "Ember 3 → 5, Blaze 2 → 0".
	Ranks    string
	Unproved bool
}

// BestBuilds compares the best build for each stat, at the usual budget of the older version, and gives those whose
// value has moved. Each search has so many steps. The rows mean nothing if ctx ends.
func (c *Comparison) BestBuilds(ctx context.Context, steps int) (rows []BuildRow) {
	if c.before == nil {
		return nil
	}
	stats, main := builds.Stats(c.after.Project, c.after.Tree)
	for _, stat := range stats {
		old := c.before.Project.Stat(stat.Name)
		if old == nil {
			continue
		}
		older := builds.New(c.before.Project, c.before.Tree, old, steps)
		budget := older.Usual(ctx)
		was, _ := older.Best(ctx, budget)
		if budget.Resource != nil {
			budget.Resource = c.after.Project.Variable(c.nameOf(budget.Resource))
		}
		is, _ := builds.New(c.after.Project, c.after.Tree, stat, steps).Best(ctx, budget)
		row := BuildRow{
			"Best " + stat.Name + " at " + budget.String(), NumberFigure(was.Value, is.Value), c.rankChanges(was, is),
			!was.Exact || !is.Exact,
		}
		switch {
		case !row.Value.Moved() || math.IsNaN(was.Value+is.Value):
		case stat == main:
			rows = slices.Insert(rows, 0, row)
		default:
			rows = append(rows, row)
		}
	}
	return rows
}

func (c *Comparison) rankChanges(was, is builds.Build) string {
	var changes []string
	for _, node := range c.after.Tree.Nodes {
		if before, after := was.Rank(c.before.Project.Node(node.ID)), is.Rank(node); before != after {
			changes = append(changes, node.Title+" "+strconv.Itoa(before)+" → "+strconv.Itoa(after))
		}
	}
	if changes == nil {
		return "the same ranks"
	}
	return strings.Join(changes, ", ")
}
