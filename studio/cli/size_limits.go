package cli

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/internal/content"
)

// The most that a command prints of lists that can grow faster than the project, in megabytes.
const (
	mostJSON  = 256
	mostNames = 50
)

func checkListing(what string, bytes, mostMegabytes int) error {
	if bytes > mostMegabytes<<20 {
		return fault{fmt.Errorf("%s would take %d MB to list, past the limit of %d", what, bytes>>20+1, mostMegabytes)}
	}
	return nil
}

// checkEdges refuses a tree with more edges than can be listed.
func checkEdges(tree *content.Tree) error {
	const mostEdges = 2_000_000
	if edges := tree.Graph.EdgeBound(); edges > mostEdges {
		return fault{fmt.Errorf("the tree “%s” has up to %d edges, past the limit of %d. A key gives an edge from each node that grants it to each that requires it", tree.Name, edges, mostEdges)}
	}
	size := 0
	for _, shape := range tree.Graph.Shape() {
		for _, source := range slices.Concat(shape.Solid, shape.Dashed) {
			size += len(tree.Nodes[source].ID)
		}
	}
	return checkListing("the edges", size, mostNames)
}

// checkSize refuses a diagram that would take too long to lay out, or too much room to write.
func checkSize(d *graph.Diagram) error {
	const mostItems, aroundALink = 150_000, 20
	if len(d.Cards)+len(d.Edges) > mostItems {
		return fault{fmt.Errorf("%s and %s are too many to draw: the limit is %d together", count(len(d.Cards), "card"), count(len(d.Edges), "edge"), mostItems)}
	}
	size := 0
	for _, e := range d.Edges {
		size += len(d.Cards[e.From].ID) + len(d.Cards[e.To].ID)
	}
	for i := range d.Cards {
		for _, target := range d.Cards[i].ChipTargets() {
			size += len(d.Cards[i].ID) + len(target) + aroundALink
		}
	}
	return checkListing("the links", size, mostNames)
}
