package protocol

import (
	"fmt"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// Node is a node of a tree in one play, as plain data.
type Node struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"` // in the play's language
	Status    string   `json:"status"`
	Rank      *int     `json:"rank"`
	Column    int      `json:"column"`
	Solid     []string `json:"solid"`
	Dashed    []string `json:"dashed"`
	Missing   []string `json:"missing"`
	BlockedBy []string `json:"blocked_by"`
}

// DescribeTree gives a tree's nodes, in order.
func DescribeTree(play *story.Story, tree *content.Tree) []Node {
	nodes := make([]Node, len(tree.Nodes))
	for i, view := range play.View(tree) {
		node := tree.Nodes[i]
		evaluation := node.Requirement().Evaluate(play)
		nodes[i] = Node{
			ID: view.ID, Title: play.Inspect().Locale().Node(node).Text, Status: view.Status.String(),
			Column: view.Column,
			Solid:  jsonfmt.List(view.Solid), Dashed: jsonfmt.List(view.Dashed),
			Missing: leafTexts(evaluation.Missing()), BlockedBy: leafTexts(evaluation.BlockedBy()),
		}
		if view.Rank != unlock.NoRank {
			nodes[i].Rank = &view.Rank
		}
	}
	return nodes
}

func leafTexts(leaves []*expr.Node) []string {
	texts := make([]string, len(leaves))
	for i, leaf := range leaves {
		texts[i] = leaf.Text
	}
	return texts
}

// gameNode adds what a game needs to draw a node and offer it.
type gameNode struct {
	Node
	CanTake bool                  `json:"can_take"`
	Cost    map[string]expr.Value `json:"cost"`
	Data    *content.Data         `json:"data,omitzero"`
}

type gameTree struct {
	Tree  string     `json:"tree"`
	Nodes []gameNode `json:"nodes"`
}

// tree answers the query for a tree. Where there is only one, it needs no name.
func tree(play *story.Story, name string) (*gameTree, error) {
	project := play.Program().Project()
	found := project.Tree(name)
	switch {
	case name == "" && len(project.Trees) == 1:
		found = project.Trees[0]
	case name == "":
		return nil, fmt.Errorf("the project has %d trees, so one must be named", len(project.Trees))
	case found == nil:
		return nil, fmt.Errorf("the project has no tree “%s”", name)
	}
	nodes := make([]gameNode, len(found.Nodes))
	for i, described := range DescribeTree(play, found) {
		node := found.Nodes[i]
		nodes[i] = gameNode{described, play.Has(node.CanTake), map[string]expr.Value{}, node.Data}
		for _, amount := range node.Cost {
			nodes[i].Cost[amount.Variable.Name] = amount.Value.Rounded()
		}
	}
	return &gameTree{found.Name, nodes}, nil
}
