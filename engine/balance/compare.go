package balance

import (
	"cmp"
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
	kept := map[*Route]bool{}
	for i, route := range after.Routes {
		c := Change{Before: earlier[route.Node.ID], After: &after.Routes[i]}
		kept[c.Before] = true
		if c.Before != nil {
			oldCost, oldTotal := before.byName(c.Before, variable)
			cost, total := after.byName(c.After, func(name string) string { return name })
			c.Cost, c.Total = !maps.Equal(oldCost, cost), !maps.Equal(oldTotal, total)
			c.Turn, c.Reachable = c.Before.Turn != route.Turn, c.Before.Reachable != route.Reachable
		}
		if c.Before == nil || c.Cost || c.Total || c.Turn || c.Reachable {
			changes = append(changes, c)
		}
	}
	for i := range before.Routes {
		if gone := &before.Routes[i]; !kept[gone] {
			changes = append(changes, Change{Before: gone})
		}
	}
	return changes
}

// Counterpart prepares the same tree in another version of the project, to compare with. That is the tree of the
// same name, or else the one that has the most of its nodes. It gives nil if there is none.
// The options' Resource is one of project, and they must have no Play.
func Counterpart(other, project *content.Project, tree *content.Tree, o Options) *Model {
	node, variable := follow(project, other)
	if o.Resource != nil {
		o.Resource = other.Variable(variable(o.Resource.Name))
	}
	if same := other.Tree(tree.Name); same != nil {
		return New(other, same, o)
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
	return New(other, closest, o)
}

// follow gives the functions from names in one project to those in another, which may be the newer or the older.
func follow(from, to *content.Project) (node, variable func(string) string) {
	return matching(from.Renamed.Nodes, to.Renamed.Nodes, to.Nodes, func(n *content.Node) string { return n.ID }),
		matching(from.Renamed.Variables, to.Renamed.Variables, to.Variables,
			func(v *content.Variable) string { return v.Name })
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

// byName gives a node's own cost and its route's total, leaving out zeros.
func (m *Model) byName(route *Route, rename func(string) string) (cost, total map[string]float64) {
	cost, total = map[string]float64{}, map[string]float64{}
	for i, r := range m.Resources {
		name := rename(r.Variable.Name)
		if amount := route.Node.CostOf(r.Variable); amount != 0 {
			cost[name] += amount
		}
		if route.Total[i] != 0 {
			total[name] += route.Total[i]
		}
	}
	return cost, total
}
