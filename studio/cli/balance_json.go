package cli

import (
	"encoding/json"
	"math/big"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
)

type balanceJSON struct {
	Tree         string        `json:"tree"`
	Nodes        []balanceNode `json:"nodes"`
	Findings     []findingJSON `json:"findings"`
	MoreFindings int           `json:"more_findings"`
	Unfunded     []string      `json:"unfunded"`
	Changes      []changeJSON  `json:"changes,omitzero"`
}

// routeFigures are what a comparison looks at.
type routeFigures struct {
	ID        string                 `json:"id"`
	Reachable bool                   `json:"reachable"`
	Cost      map[string]json.Number `json:"cost"`
	Total     map[string]json.Number `json:"total"`
	Exact     bool                   `json:"exact"`
	Turn      *int                   `json:"turn"`
}

type balanceNode struct {
	*routeFigures
	Title   string      `json:"title"`
	Column  int         `json:"column"`
	Route   []string    `json:"route"`
	Needs   []string    `json:"needs"`
	Pacing  *spreadJSON `json:"pacing"`
	Outlier float64     `json:"outlier,omitempty"`
}

type spreadJSON struct {
	Min    int     `json:"min"`
	Lower  int     `json:"lower"`
	Median int     `json:"median"`
	Upper  int     `json:"upper"`
	Max    int     `json:"max"`
	Share  float64 `json:"share"`
}

type findingJSON struct {
	Code    balance.Code `json:"code"`
	Node    string       `json:"node"`
	Related []string     `json:"related"`
	Message string       `json:"message"`
}

type changeJSON struct {
	ID     string        `json:"id"`
	Before *routeFigures `json:"before"`
	After  *routeFigures `json:"after"`
}

func nodeID(node *content.Node) string { return node.ID }

func (r *balanceReport) forPrograms() balanceJSON {
	report := balanceJSON{
		Tree: r.Tree.Name, Nodes: make([]balanceNode, len(r.Routes)), MoreFindings: r.moreFindings,
		Findings: mapped(r.findings, func(f balance.Finding) findingJSON {
			return findingJSON{f.Code, f.Node.ID, mapped(f.Related, nodeID), f.Message}
		}),
		Unfunded: mapped(r.Unfunded(), func(r balance.Resource) string { return r.Variable.Name }),
	}
	for i, shape := range r.Tree.Graph.Shape() {
		route := &r.Routes[i]
		report.Nodes[i] = balanceNode{
			routeFigures: figuresOf(r.Result, route), Title: route.Node.Title, Column: shape.Column,
			Route: mapped(route.Steps, nodeID), Needs: mapped(route.Needs, nodeID), Outlier: r.outliers[route.Node].Ratio,
		}
		if spread := spreadJSON(r.pacing.All[i]); spread.Share > 0 {
			report.Nodes[i].Pacing = &spread
		}
	}
	if r.against != "" {
		report.Changes = mapped(r.changes, func(c balance.Change) changeJSON {
			return changeJSON{c.Node().ID, figuresOf(r.before, c.Before), figuresOf(r.Result, c.After)}
		})
	}
	return report
}

func figuresOf(r *balance.Result, route *balance.Route) *routeFigures {
	if route == nil {
		return nil
	}
	figures := &routeFigures{
		ID: route.Node.ID, Reachable: route.Reachable, Exact: route.Exact,
		Cost: map[string]json.Number{}, Total: map[string]json.Number{},
	}
	if route.Turn != balance.Never {
		figures.Turn = &route.Turn
	}
	for _, cost := range route.Node.Cost {
		figures.Cost[cost.Variable.Name] = json.Number(cost.Value.String())
	}
	for i, resource := range r.Resources {
		if total, isListed := totalOf(route, i, resource.Variable); isListed {
			figures.Total[resource.Variable.Name] = json.Number(total)
		}
	}
	return figures
}

// totalOf writes a route's total of one resource, and says whether any step lists it. Ints are added exactly, however large.
func totalOf(route *balance.Route, index int, resource *content.Variable) (total string, isListed bool) {
	var sum, amount big.Int
	for _, step := range route.Steps {
		for _, cost := range step.Cost {
			if cost.Variable != resource {
				continue
			}
			if isListed = true; cost.Value.Type() == expr.Float {
				return balance.Format(route.Total[index]), true
			}
			sum.Add(&sum, amount.SetInt64(cost.Value.Int()))
		}
	}
	return sum.String(), isListed
}
