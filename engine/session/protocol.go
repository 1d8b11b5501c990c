package session

import (
	"errors"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/engine/unlock"
	"github.com/plotloom/plotloom/internal/content"
)

// Send reads one event as JSON, and applies it. After an error, which [Refusal] describes, nothing has changed.
func (s *Session) Send(event []byte) ([]Warning, error) {
	parsed, err := ParseEvent(event)
	if err != nil {
		return nil, err
	}
	return s.Apply(parsed)
}

// Refusal gives the output that tells another engine of an error.
func Refusal(err error) Output {
	refusal := Output{Type: Refused, Message: err.Error()}
	if mismatch, ok := errors.AsType[*Mismatch](err); ok {
		refusal.Reason = story.AbortReason(mismatch.Reason)
	}
	return refusal
}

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
			ID: view.ID, Title: play.Program().Locale().Node(node).Text, Status: view.Status.String(), Column: view.Column,
			Solid: listed(view.Solid), Dashed: listed(view.Dashed),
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
