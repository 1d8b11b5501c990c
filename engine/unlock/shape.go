package unlock

import "slices"

// NoRank is the rank of a node on a cycle of required keys, or behind one.
const NoRank = -1

// Shape is the part of a node's view that is the same for every player.
type Shape struct {
	// Rank is the earliest round in which the node can be taken, when all that
	// can be is taken each round. Only required keys count, and one that no
	// other node grants counts as held.
	Rank int
	// Column is where to draw the node, from 0. An edge comes from the left
	// unless it lies on a cycle. Even then solid edges do, and so does one way
	// to meet each choice, wherever some order of takes can reach the node.
	Column int
	// Solid lists each node that is the only other granter of a required key.
	// Dashed lists the other granters of required and optional keys. Both hold
	// indexes in ascending order.
	Solid, Dashed []int
}

// Shape returns the shape of every node, in graph order. It is worked out once
// and shared, so it is for reading only.
func (g *Graph[K]) Shape() []Shape {
	if g.shape == nil {
		return nil
	}
	return g.shape()
}

// EdgeBound returns a number that the edges do not exceed, without listing them. A key that m nodes grant
// and n others read makes m×n edges, and [Graph.Shape] and [Graph.View] take time and memory for each.
func (g *Graph[K]) EdgeBound() (edges int) {
	c := g.circuit()
	for i := range c.leaves {
		edges += c.otherGranters(&c.leaves[i])
	}
	return edges
}

func (g *Graph[K]) buildShape() []Shape {
	c, shapes := g.circuit(), make([]Shape, len(g.nodes))
	for i, rank := range c.rounds(c.grantedByOthers) {
		shapes[i].Rank = rank
	}
	c.placeColumns(shapes, c.findEdges(shapes))
	return shapes
}

// findEdges also returns the sources of each node in one list, the solid ones first.
func (c *circuit[K]) findEdges(shapes []Shape) [][]int {
	sources, all := make([][]int, len(shapes)), make([]int, 0, len(c.leaves))
	listedFor := slices.Repeat([]int{none}, len(shapes))
	list := func(node int, reads []leaf[K], solid bool) []int {
		first := len(all)
		for i := range reads {
			if r := &reads[i]; solid == (r.required && c.otherGranters(r) == 1) {
				for _, source := range c.grantersFor(r) {
					if listedFor[source] != node && source != node {
						listedFor[source] = node
						all = append(all, source)
					}
				}
			}
		}
		if len(all) == first {
			return nil
		}
		slices.Sort(all[first:])
		return slices.Clip(all[first:])
	}
	for rest := c.leaves; len(rest) > 0; {
		node, count, first := int(rest[0].node), 1, len(all)
		for count < len(rest) && rest[count].node == rest[0].node {
			count++
		}
		shapes[node].Solid = list(node, rest[:count], true)
		shapes[node].Dashed = list(node, rest[:count], false)
		sources[node], rest = all[first:], rest[count:]
	}
	return sources
}
