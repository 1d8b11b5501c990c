package balance

import (
	"cmp"
	"context"
	"maps"

	"github.com/plotloom/plotloom/internal/content"
)

// Change is a node that differs between two results.
type Change struct {
	// Before is nil for a new node, and After for one that is gone.
	Before, After *Route
	// These say what moved, where there are both:
	// the node's own cost, its route's total, its turn, and whether it can be reached.
	Cost, Total, Turn, Reachable bool
	// So do these: its effects, how many ranks it has, its median turn, and its target or whether that is met.
	// The last two are false unless both results have their Pacing.
	Effects, Ranks, Median, Target bool
	// MedianBefore and MedianAfter are [Never] where nobody takes the node, or a result lacks it or its Pacing.
	MedianBefore, MedianAfter int
}

// TargetChange is a target in two versions of a tree. Before is nil for a new target, and After for one that is gone.
type TargetChange struct{ Before, After *Target }

// Target gives the target as it is now or, if it is gone, as it was.
func (c TargetChange) Target() Target { return *cmp.Or(c.After, c.Before) }

// Moved reports whether the target is new or gone, asks for another turn, or has come to be met or missed.
func (c TargetChange) Moved() bool {
	return c.Before == nil || c.After == nil || c.Before.Turn != c.After.Turn || c.Before.Met() != c.After.Met()
}

// Node gives the node as it is now or, if it is gone, as it was.
func (c Change) Node() *content.Node {
	if c.After == nil {
		return c.Before.Node
	}
	return c.After.Node
}

// Compare lists the nodes that moved or are new, in the order of after, and then those that are
// gone. It follows the renamed nodes and variables of either project. A nil before has no nodes.
func Compare(before, after *Result) (changes []Change) {
	if before == nil {
		before = &Result{Model: &Model{Project: after.Project}}
	}
	node, variable := follow(before.Project, after.Project)
	earlier := map[string]*Route{}
	for i, route := range before.Routes {
		if id := node(route.Node.ID); earlier[id] == nil || id == route.Node.ID {
			earlier[id] = &before.Routes[i]
		}
	}
	kept, retargeted := map[*Route]bool{}, map[*content.Node]bool{}
	stat := matching(before.Project.Renamed.Stats, after.Project.Renamed.Stats, after.Project.Stats,
		func(s *content.Stat) string { return s.Name })
	for _, c := range CompareTargets(before, after) {
		if c.Moved() {
			retargeted[c.Target().Node] = true
		}
	}
	for i, route := range after.Routes {
		c := Change{Before: earlier[route.Node.ID], After: &after.Routes[i]}
		kept[c.Before], c.MedianBefore, c.MedianAfter = true, before.median(c.Before), after.median(c.After)
		if c.Before != nil {
			oldCost, oldTotal := before.byName(c.Before, variable)
			cost, total := after.byName(c.After, sameName)
			c.Cost, c.Total = !maps.Equal(oldCost, cost), !maps.Equal(oldTotal, total)
			c.Turn, c.Reachable = c.Before.Turn != route.Turn, c.Before.Reachable != route.Reachable
			c.Effects = !maps.Equal(effectsByName(c.Before.Node, stat), effectsByName(route.Node, sameName))
			c.Ranks = c.Before.Node.Ranks != route.Node.Ranks
			if before.Pacing != nil && after.Pacing != nil {
				c.Median = c.MedianBefore != c.MedianAfter
				c.Target = retargeted[c.Before.Node] || retargeted[route.Node]
			}
		}
		if c.Before == nil || c.Cost || c.Total || c.Turn || c.Reachable ||
			c.Effects || c.Ranks || c.Median || c.Target {
			changes = append(changes, c)
		}
	}
	for i := range before.Routes {
		if gone := &before.Routes[i]; !kept[gone] {
			changes = append(changes, Change{Before: gone, MedianBefore: before.median(gone), MedianAfter: Never})
		}
	}
	return changes
}

func (r *Result) median(route *Route) int {
	if route == nil || r.Pacing == nil {
		return Never
	}
	return r.Pacing.All[indexOf(route.Node)].Median
}

// CompareTargets pairs all targets of two results, in the order of after, and then lists those that are gone.
// A result that is nil or lacks its Pacing has no targets.
func CompareTargets(before, after *Result) (changes []TargetChange) {
	type name struct {
		id               string
		isGroup, entered bool
	}
	var gone []*Target
	earlier := map[name]int{}
	if before != nil && before.Pacing != nil {
		node, _ := follow(before.Project, after.Project)
		group := followGroups(before.Project, after.Project)
		for i, t := range before.Pacing.Targets {
			gone = append(gone, &before.Pacing.Targets[i])
			if t.Group != nil {
				earlier[name{group(t.ID()), true, t.Entered}] = i
			} else {
				earlier[name{id: node(t.ID())}] = i
			}
		}
	}
	if after.Pacing != nil {
		for i, t := range after.Pacing.Targets {
			c := TargetChange{After: &after.Pacing.Targets[i]}
			if j, was := earlier[name{t.ID(), t.Group != nil, t.Entered}]; was {
				c.Before, gone[j] = gone[j], nil
			}
			changes = append(changes, c)
		}
	}
	for _, t := range gone {
		if t != nil {
			changes = append(changes, TargetChange{Before: t})
		}
	}
	return changes
}

// GroupChange is a group in two versions of a tree. Before is nil for a new group, and After for one that is gone.
type GroupChange struct {
	Before, After *content.Group
	// These are [Never] where nobody takes any of its nodes, or a version lacks it.
	MedianBefore, MedianAfter, EnteredBefore, EnteredAfter int
}

// Group gives the group as it is now or, if it is gone, as it was.
func (c GroupChange) Group() *content.Group { return cmp.Or(c.After, c.Before) }

// CompareGroups pairs all groups of two results that have their Pacing, in the order of after, and then lists those
// that are gone. It leaves out groups with no nodes. A nil before has no groups.
func CompareGroups(before, after *Result) (changes []GroupChange) {
	places := map[string]int{}
	for i, group := range after.Tree.Groups {
		if len(group.Nodes) > 0 {
			places[group.Name] = len(changes)
			changes = append(changes, GroupChange{
				nil, group, Never, after.Pacing.Groups[i].Median, Never, after.Pacing.Entries[i].Median,
			})
		}
	}
	if before == nil {
		return changes
	}
	rename := followGroups(before.Project, after.Project)
	for i, group := range before.Tree.Groups {
		place, kept := places[rename(group.Name)]
		median, entered := before.Pacing.Groups[i].Median, before.Pacing.Entries[i].Median
		switch {
		case len(group.Nodes) == 0:
		case kept && changes[place].Before == nil:
			changes[place].Before, changes[place].MedianBefore, changes[place].EnteredBefore = group, median, entered
		default:
			changes = append(changes, GroupChange{group, nil, median, Never, entered, Never})
		}
	}
	return changes
}

// Counterpart prepares the same tree in another version of the project, to compare with. That is the tree of the same
// name, as `renamed` in either version has it, or else the one with the most of its nodes. It gives nil for none.
// The options' Resource is one of project, and they must have no Play.
func Counterpart(ctx context.Context, other, project *content.Project, tree *content.Tree, o Options) *Model {
	node, variable := follow(project, other)
	if o.Resource != nil {
		o.Resource = other.Variable(variable(o.Resource.Name))
	}
	rename := matching(project.Renamed.Trees, other.Renamed.Trees, other.Trees,
		func(t *content.Tree) string { return t.Name })
	if same := other.Tree(rename(tree.Name)); same != nil {
		return Prepare(ctx, other, same, o)
	}
	var closest *content.Tree
	shared := map[*content.Tree]int{}
	for _, own := range tree.Nodes {
		if same := other.Node(node(own.ID)); same != nil {
			shared[same.Tree]++
			if shared[same.Tree] > shared[closest] {
				closest = same.Tree
			}
		}
	}
	if closest == nil {
		return nil
	}
	return Prepare(ctx, other, closest, o)
}

// follow gives the functions from names in one project to those in another, which may be the newer or the older.
func follow(from, to *content.Project) (node, variable func(string) string) {
	return matching(from.Renamed.Nodes, to.Renamed.Nodes, to.Nodes, func(n *content.Node) string { return n.ID }),
		matching(from.Renamed.Variables, to.Renamed.Variables, to.Variables,
			func(v *content.Variable) string { return v.Name })
}

func followGroups(from, to *content.Project) func(string) string {
	return matching(from.Renamed.Groups, to.Renamed.Groups, to.Groups, func(g *content.Group) string { return g.Name })
}

func matching[T any](from, to content.RenameTable, things []T, nameOf func(T) string) func(string) string {
	older := map[string]string{}
	for _, thing := range things {
		if name := nameOf(thing); from.Current(name) != name {
			older[from.Current(name)] = name
		}
	}
	for _, thing := range things {
		delete(older, nameOf(thing))
	}
	return func(name string) string { return cmp.Or(older[name], to.Current(name)) }
}

func sameName(name string) string { return name }

// byName gives a node's own cost and its route's total, leaving out zeros.
func (m *Model) byName(route *Route, rename func(string) string) (cost map[string]string, total map[string]float64) {
	cost, total = map[string]string{}, map[string]float64{}
	for _, amount := range route.Node.Cost {
		if text := amount.Text(); text != "0" {
			cost[rename(amount.Variable.Name)] = text
		}
	}
	for i, r := range m.Resources {
		if route.Total[i] != 0 {
			total[rename(r.Variable.Name)] += route.Total[i]
		}
	}
	return cost, total
}

func effectsByName(node *content.Node, rename func(string) string) map[[2]string]bool {
	effects := map[[2]string]bool{}
	for _, effect := range node.Effects {
		effects[[2]string{rename(effect.Stat.Name), effect.Text()}] = true
	}
	return effects
}
