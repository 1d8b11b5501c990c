package balance

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Fitting is what [Fit] found.
type Fitting struct {
	// Changes are in the tree's order. There are none if the targets are met already, or if they conflict.
	Changes []CostChange
	// Targets has each of the tree's targets, before and after the changes.
	Targets []TargetChange
	// Notes say in sentences how far the changes go, and what they move besides the targets.
	Notes []string
	// Conflicts is empty if all targets are met after the changes.
	Conflicts []Conflict
}

// CostChange is a node's new cost. It lists the same resources as Node.Cost.
type CostChange struct {
	Node  *content.Node
	After []content.Amount
}

// Conflict is a few targets for which no costs were found that meet them together.
type Conflict struct {
	Targets []Target
	Message string
}

// Costs gives the new costs by id, as an edit takes them.
func (f *Fitting) Costs() map[string][]content.Amount {
	costs := map[string][]content.Amount{}
	for _, change := range f.Changes {
		costs[change.Node.ID] = change.After
	}
	return costs
}

// Fit finds costs that meet all of a tree's targets, as [Result.Pace] judges them with the same options and the zero
// [Crowd]. The same tree always gets the same costs. It fails if ctx ends, or with [ErrTooLarge].
func Fit(ctx context.Context, project *content.Project, tree *content.Tree, o Options) (*Fitting, error) {
	f, err := newFitter(ctx, project, tree, o)
	if err != nil {
		return nil, err
	}
	fitting, after := &Fitting{Conflicts: f.plainConflicts()}, f.before
	if fitting.Conflicts == nil && !allMet(f.before) {
		best := f.searchNarrowly()
		if !allMet(best.targets) && f.dropOrder() {
			best = f.searchNarrowly()
		}
		if allMet(best.targets) {
			fitting.Changes, after = best.changes, best.targets
			fitting.Notes = f.notes(best)
		} else {
			fitting.Conflicts = []Conflict{f.narrow(best.targets)}
		}
	}
	if f.err != nil {
		return nil, f.err
	}
	for i := range after {
		fitting.Targets = append(fitting.Targets, TargetChange{&f.before[i], &after[i]})
	}
	return fitting, nil
}

func allMet(targets []Target) bool {
	return !slices.ContainsFunc(targets, func(t Target) bool { return !t.Met() })
}
