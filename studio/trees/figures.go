package trees

// This file gives the figures of a node that the filter and the table share.

import (
	"math"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// setFilter narrows the table and the canvas to the nodes that match a text.
func (w *Workspace) setFilter(text string) {
	w.filter = parseFilter(text)
	w.table.update()
	w.repaint()
}

// matches reports whether a node passes the filter.
func (w *Workspace) matches(node *content.Node) bool { return w.filter.matches(node, w.figures) }

// figures gives what a name in the filter stands for. Only "cost" has several values: one for each resource.
func (w *Workspace) figures(node *content.Node, name string) (values []float64) {
	switch {
	case name == "tier":
		return []float64{float64(tierOf(node))}
	case name == "turn" && w.analysis.routeTo(node.ID) != nil:
		return []float64{turnOf(w.analysis.routeTo(node.ID))}
	case name == "ranks":
		return []float64{float64(node.Ranks)}
	case name == "target" && node.Target != nil:
		return []float64{float64(*node.Target)}
	}
	for _, amount := range node.Cost {
		if name == "cost" || strings.EqualFold(amount.Variable.Name, name) {
			values = append(values, w.firstPrice(node, amount))
		}
	}
	for i := 0; node.Data != nil && i < len(node.Data.Items); i++ {
		if item := node.Data.Items[i]; strings.EqualFold(item.Name, name) && isNumeric(item.Value) {
			values = append(values, item.Value.Float())
		}
	}
	if values == nil && (name == "cost" || w.bench.Content().Variable(name) != nil) {
		return []float64{0}
	}
	return values
}

// firstPrice gives an amount of a node's cost, for its first rank in a new play.
func (w *Workspace) firstPrice(node *content.Node, amount content.Amount) float64 {
	if amount.IsPlain() {
		return amount.Value.Float()
	}
	return w.simulation.prices[nodeCost{node.ID, amount.Variable.Name}]
}

// nodeCost names one amount of a node's cost.
type nodeCost struct{ id, resource string }

// simulation has the figures that take a play of the tree. They go by id, and so keep no project in memory.
type simulation struct {
	spreads      map[string]balance.Spread // of all kinds of player
	groups       map[subject]balance.Spread
	prices       map[nodeCost]float64 // of the costs that are expressions
	isTimeless   bool
	targets, met int
}

// simulationOf is given a result that has its Pacing.
func simulationOf(result *balance.Result) simulation {
	s := simulation{
		spreads: map[string]balance.Spread{}, groups: map[subject]balance.Spread{}, prices: map[nodeCost]float64{},
		targets: len(result.Pacing.Targets), isTimeless: result.IsTimeless(),
	}
	for _, target := range result.Pacing.Targets {
		if target.Met() {
			s.met++
		}
	}
	start := result.Economy.Start()
	for i, node := range result.Tree.Nodes {
		s.spreads[node.ID] = result.Pacing.All[i]
		for _, cost := range result.Economy.Costs(i) {
			if cost.Formula != nil {
				s.prices[nodeCost{node.ID, result.Economy.Resources[cost.Resource].Name}] = start.Price(cost)
			}
		}
	}
	for i, group := range result.Tree.Groups {
		s.groups[subject{groupName(group.Name), false}] = result.Pacing.Groups[i]
		s.groups[subject{groupName(group.Name), true}] = result.Pacing.Entries[i]
	}
	return s
}

func isNumeric(value expr.Value) bool { return value.Type() == expr.Int || value.Type() == expr.Float }

// tierOf counts from 1.
func tierOf(node *content.Node) int {
	index, _ := node.Tree.Graph.Index(node.ID)
	return node.Tree.Shape()[index].Column + 1
}

// turnOf gives a route's turn, which is infinite if that never comes.
func turnOf(route *balance.Route) float64 {
	if !route.Reachable || route.Turn == balance.Never {
		return math.Inf(1)
	}
	return float64(route.Turn)
}
