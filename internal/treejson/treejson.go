// Package treejson writes a tree as one JSON file, with all that a game needs to draw it and to price its nodes.
package treejson

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Layout says where a tree's cards are. Places has one for each node, in the tree's order.
type Layout struct {
	Direction string
	Bounds    Box
	Places    []Place
}

// Box is a rectangle, by its top left corner and its size.
type Box struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
}

// Place is where a card is, and whether it was put there by hand.
type Place struct {
	Box    `json:",inline"`
	Placed bool `json:"placed"`
}

type file struct {
	Format    int                      `json:"format"`
	Tree      string                   `json:"tree"`
	Title     string                   `json:"title"`
	Refunds   bool                     `json:"refunds"`
	Direction string                   `json:"direction"`
	Bounds    Box                      `json:"bounds"`
	Variables map[string]*content.Data `json:"variables"`
	Income    map[string]amount        `json:"income"`
	Stats     []stat                   `json:"stats"`
	Groups    []group                  `json:"groups"`
	Nodes     []node                   `json:"nodes"`
	Edges     []edge                   `json:"edges"`
}

type stat struct {
	Name string `json:"name"`
	Base amount `json:"base"`
}

type group struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Color   string   `json:"color,omitempty"`
	Target  *int     `json:"target,omitzero"`
	Entered *int     `json:"entered,omitzero"`
	Nodes   []string `json:"nodes"`
}

type node struct {
	ID       string            `json:"id"`
	Title    string            `json:"title"`
	Icon     *icon             `json:"icon,omitzero"`
	Position Place             `json:"position"`
	Tier     int               `json:"tier"`
	Groups   []string          `json:"groups"`
	Ranks    *int              `json:"ranks"` // nil for unlimited
	Requires *formula          `json:"requires"`
	Grants   []string          `json:"grants"`
	Cost     map[string]amount `json:"cost"`
	Effects  []effect          `json:"effects"`
	Target   *int              `json:"target,omitzero"`
	Data     *content.Data     `json:"data,omitzero"`
}

type icon struct {
	Picture string `json:"picture,omitempty"`
	Text    string `json:"text,omitempty"`
}

type effect struct {
	Stat   string  `json:"stat"`
	Kind   string  `json:"kind"`
	Amount float64 `json:"amount"`
}

type edge struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Required bool   `json:"required"`
}

// Export writes a tree of a project that has no errors.
func Export(p *content.Project, tree *content.Tree, layout Layout) ([]byte, error) {
	w := writer{project: p, variables: map[string]*content.Data{}}
	out := file{
		Format: 1, Tree: tree.Name, Title: tree.Title, Refunds: tree.Refunds, Direction: layout.Direction,
		Bounds: layout.Bounds, Variables: w.variables, Income: w.amounts(tree.Income),
	}
	for _, s := range p.Stats {
		out.Stats = append(out.Stats, stat{s.Name, w.amount(s.Base.Text, s.Base.Expr)})
	}
	for _, g := range tree.Groups {
		out.Groups = append(out.Groups, group{
			g.Name, g.Title, g.Color, g.Target, g.Entered,
			names(g.Nodes, func(n *content.Node) string { return n.ID }),
		})
	}
	for i, shape := range tree.Shape() {
		n := w.node(tree.Nodes[i])
		n.Position, n.Tier = layout.Places[i], shape.Column+1
		out.Nodes = append(out.Nodes, n)
		for _, from := range shape.Solid {
			out.Edges = append(out.Edges, edge{tree.Nodes[from].ID, n.ID, true})
		}
		for _, from := range shape.Dashed {
			out.Edges = append(out.Edges, edge{tree.Nodes[from].ID, n.ID, false})
		}
	}
	data, err := json.Marshal(out, json.Deterministic(true), jsontext.WithIndent("  "))
	return append(data, '\n'), err
}

// writer gathers the first values of the variables that what it writes pays, earns or reads.
type writer struct {
	project   *content.Project
	variables map[string]*content.Data
}

func (w writer) node(n *content.Node) node {
	out := node{
		ID: n.ID, Title: n.Title, Cost: w.amounts(n.Cost), Target: n.Target, Data: n.Data,
		Groups: names(n.Groups, func(g *content.Group) string { return g.Name }),
		Grants: names(n.Grants, func(k *content.Key) string { return k.Name }),
	}
	if content.IsPicture(n.Icon) {
		out.Icon = &icon{Picture: n.Icon}
	} else if n.Icon != "" {
		out.Icon = &icon{Text: n.Icon}
	}
	if n.Ranks != content.Unlimited {
		out.Ranks = &n.Ranks
	}
	if n.Requires != nil {
		out.Requires = &formula{n.Requires.Text, w.term(n.Requires.Expr)}
	}
	for _, e := range n.Effects {
		out.Effects = append(out.Effects, effect{e.Stat.Name, e.Kind.String(), e.Amount})
	}
	return out
}

func (w writer) amounts(amounts []content.Amount) map[string]amount {
	out := make(map[string]amount, len(amounts))
	for _, a := range amounts {
		w.variables[a.Variable.Name] = plain(a.Variable.Start)
		out[a.Variable.Name] = w.amount(a.Text(), a.Expr())
	}
	return out
}

func (w writer) amount(text string, e *expr.Node) amount {
	if e.Op == expr.OpConstant {
		return amount{Value: plain(e.Value)}
	}
	return amount{Text: text, Expression: w.term(e)}
}

func names[T any](items []T, name func(T) string) []string {
	out := make([]string, len(items))
	for i, item := range items {
		out[i] = name(item)
	}
	return out
}
