package unlock

const unplaced = -1

// placeColumns puts nodes down one at a time, each to the right of those of its
// sources that are already down. Only the order matters, then. Knots, the groups
// of nodes that share a cycle, go sources first, which settles every edge that
// is on no cycle. Inside a knot the next node is one whose sources are all down,
// else one whose rule is met, else the first in the order of solid edges.
func (c *circuit[K]) placeColumns(shapes []Shape, sources [][]int) {
	solid := make([][]int, len(shapes))
	for i := range shapes {
		solid[i], shapes[i].Column = shapes[i].Solid, unplaced
	}
	knotOf, order := Components(sources)
	offers := newOffers(knotOf)
	_, solidOrder := Components(solid)
	for _, node := range solidOrder {
		offers.add(forced, node)
	}
	absent, dependents := withinKnots(sources, knotOf)
	s := c.newSupply(withChoices, c.grantedByOthers, func(node int) { offers.add(ruleMet, node) })
	for _, member := range order {
		node := offers.next(knotOf[member], shapes)
		column := 0
		for _, source := range sources[node] {
			column = max(column, shapes[source].Column+1)
		}
		shapes[node].Column = column
		s.take(node)
		for dependents.has(node) {
			dependent := dependents.pop(node)
			if absent[dependent]--; absent[dependent] == 0 {
				offers.add(sourcesDown, dependent)
			}
		}
	}
}

// withinKnots counts each node's sources in its own knot, and lists the nodes there that each is a source of.
func withinKnots(sources [][]int, knotOf []int) (counts []int, dependents *queues) {
	counts, dependents = make([]int, len(sources)), newQueues(len(sources))
	for node := range sources {
		for _, source := range sources[node] {
			if knotOf[source] == knotOf[node] {
				counts[node]++
				dependents.push(source, node)
			}
		}
	}
	return counts, dependents
}

// The grounds on which a node may be placed next, best first.
const (
	sourcesDown = iota
	ruleMet
	forced
)

// offers queues the nodes of each knot by their grounds for going next.
type offers struct {
	knotOf    []int
	byGrounds [forced + 1]*queues
}

func newOffers(knotOf []int) *offers {
	o := &offers{knotOf: knotOf}
	for grounds := range o.byGrounds {
		o.byGrounds[grounds] = newQueues(len(knotOf))
	}
	return o
}

func (o *offers) add(grounds, node int) { o.byGrounds[grounds].push(o.knotOf[node], node) }

// next returns the best unplaced node of a knot. Every member is queued as forced, so
// there is one for as many calls as the knot has members.
func (o *offers) next(knot int, shapes []Shape) int {
	for grounds := sourcesDown; ; grounds++ {
		for q := o.byGrounds[grounds]; q.has(knot); {
			if node := q.pop(knot); shapes[node].Column == unplaced {
				return node
			}
		}
	}
}
