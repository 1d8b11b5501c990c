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

func (g *Graph[K]) buildShape() []Shape {
	shapes := make([]Shape, len(g.nodes))
	ranks := g.rounds(g.grantedByOthers)
	listedFor := slices.Repeat([]int{-1}, len(g.nodes))
	for i := range shapes {
		shapes[i].Rank = ranks[i]
		shapes[i].Solid, shapes[i].Dashed = g.sources(i, listedFor)
	}
	g.placeColumns(shapes)
	return shapes
}

// sources returns a node's edges. listedFor remembers the last node that each
// source was listed for, so that none is listed twice.
func (g *Graph[K]) sources(node int, listedFor []int) (solid, dashed []int) {
	listedFor[node] = node
	list := func(to, granters []int) []int {
		for _, source := range granters {
			if listedFor[source] != node {
				listedFor[source] = node
				to = append(to, source)
			}
		}
		return to
	}
	requires := &g.nodes[node].Requires
	others := requires.Optional()
	for _, key := range requires.Required() {
		if granters := g.grantersOf(key); len(granters) == 1 || len(granters) == 2 && slices.Contains(granters, node) {
			solid = list(solid, granters)
		} else {
			others = append(others, key)
		}
	}
	for _, key := range others {
		dashed = list(dashed, g.grantersOf(key))
	}
	slices.Sort(solid)
	slices.Sort(dashed)
	return solid, dashed
}

// rounds returns the round in which each node's required keys are all there,
// or NoRank. A key that a node does not await counts as held from the start.
func (g *Graph[K]) rounds(awaits func(node int, key K) bool) []int {
	rounds := slices.Repeat([]int{NoRank}, len(g.nodes))
	queue := make([]int, 0, len(g.nodes))
	round := 0
	s := newSupply(g, requiredOnly, awaits, func(node int) {
		rounds[node] = round
		queue = append(queue, node)
	})
	for next := 0; next < len(queue); next++ {
		round = rounds[queue[next]] + 1
		s.take(queue[next])
	}
	return rounds
}
