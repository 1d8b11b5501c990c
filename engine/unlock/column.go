package unlock

import "github.com/plotloom/plotloom/internal/scc"

const unplaced = -1

// placeColumns places one node at a time, to the right of its sources that are already placed, so only the order
// matters. Strongly connected components go in topological order, which settles every edge that is on no cycle.
// Inside a component the next node is one whose sources are all placed, else one whose rule is met, else the
// first in the order of solid edges.
func (c *circuit[K]) placeColumns(shapes []Shape, sources [][]int) {
	solid := make([][]int, len(shapes))
	for i := range shapes {
		solid[i], shapes[i].Column = shapes[i].Solid, unplaced
	}
	componentOf, order := scc.Components(sources)
	ready := newCandidates(componentOf)
	_, solidOrder := scc.Components(solid)
	for _, node := range solidOrder {
		ready.add(forced, node)
	}
	absent, dependents := withinComponents(sources, componentOf)
	s := c.newPropagator(withChoices, c.grantedByOthers, func(node int) { ready.add(ruleMet, node) })
	for _, member := range order {
		node := ready.next(componentOf[member], shapes)
		column := 0
		for _, source := range sources[node] {
			column = max(column, shapes[source].Column+1)
		}
		shapes[node].Column = column
		s.take(node)
		for dependents.has(node) {
			dependent := dependents.pop(node)
			absent[dependent]--
			if absent[dependent] == 0 {
				ready.add(sourcesPlaced, dependent)
			}
		}
	}
}

// withinComponents counts each node's sources in its own component, and lists its dependents there.
func withinComponents(sources [][]int, componentOf []int) (counts []int, dependents *queues) {
	counts, dependents = make([]int, len(sources)), newQueues(len(sources))
	for node := range sources {
		for _, source := range sources[node] {
			if componentOf[source] == componentOf[node] {
				counts[node]++
				dependents.push(source, node)
			}
		}
	}
	return counts, dependents
}

// The priorities for being placed next, best first.
const (
	sourcesPlaced = iota
	ruleMet
	forced
)

// candidates queues the nodes of each component by priority.
type candidates struct {
	componentOf []int
	byPriority  [forced + 1]*queues
}

func newCandidates(componentOf []int) *candidates {
	c := &candidates{componentOf: componentOf}
	for priority := range c.byPriority {
		c.byPriority[priority] = newQueues(len(componentOf))
	}
	return c
}

func (c *candidates) add(priority, node int) { c.byPriority[priority].push(c.componentOf[node], node) }

// next returns the best unplaced node of a component. Every member is queued as forced, so
// there is one for as many calls as the component has members.
func (c *candidates) next(component int, shapes []Shape) int {
	for priority := sourcesPlaced; ; priority++ {
		for q := c.byPriority[priority]; q.has(component); {
			if node := q.pop(component); shapes[node].Column == unplaced {
				return node
			}
		}
	}
}
