package unlock

import "slices"

const unplaced = -1

// placeColumns puts nodes down one at a time, each to the right of those of its
// sources that are already down. Only the order matters, then. Knots, the groups
// of nodes that share a cycle, go sources first, which settles every edge that
// is on no cycle. Inside a knot the next node is one whose sources are all down,
// else one whose rule is met, else the first in the order of solid edges.
func (g *Graph[K]) placeColumns(shapes []Shape) {
	sources := make([][]int, len(shapes))
	solid := make([][]int, len(shapes))
	for i, s := range shapes {
		if sources[i], solid[i] = s.Solid, s.Solid; s.Dashed != nil {
			sources[i] = slices.Concat(s.Solid, s.Dashed)
		}
		shapes[i].Column = unplaced
	}
	knotOf, order := Components(sources)
	knots := make([]knot, len(shapes))
	_, solidOrder := Components(solid)
	for _, node := range solidOrder {
		knots[knotOf[node]].offer(forced, node)
	}
	absent := make([]int, len(shapes)) // sources in the node's own knot that are not down yet
	dependents := make([][]int, len(shapes))
	for node := range sources {
		for _, source := range sources[node] {
			if knotOf[source] == knotOf[node] {
				absent[node]++
				dependents[source] = append(dependents[source], node)
			}
		}
	}
	s := newSupply(g, withChoices, g.grantedByOthers, func(node int) { knots[knotOf[node]].offer(ruleMet, node) })
	for _, member := range order {
		k := &knots[knotOf[member]]
		node := k.next(shapes)
		column := 0
		for _, source := range sources[node] {
			column = max(column, shapes[source].Column+1)
		}
		shapes[node].Column = column
		s.take(node)
		for _, dependent := range dependents[node] {
			if absent[dependent]--; absent[dependent] == 0 {
				k.offer(sourcesDown, dependent)
			}
		}
	}
}

// The grounds on which a node may be placed next, best first.
const (
	sourcesDown = iota
	ruleMet
	forced
)

// knot queues the nodes of one component by their grounds for going next.
type knot [forced + 1][]int

func (k *knot) offer(grounds, node int) { k[grounds] = append(k[grounds], node) }

// next returns the best unplaced node. Every member is queued as forced, so
// there is one for as many calls as the knot has members.
func (k *knot) next(shapes []Shape) int {
	for grounds := sourcesDown; ; grounds++ {
		for len(k[grounds]) > 0 {
			node := k[grounds][0]
			k[grounds] = k[grounds][1:]
			if shapes[node].Column == unplaced {
				return node
			}
		}
	}
}
