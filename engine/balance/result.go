package balance

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Route is the best known way to one node.
type Route struct {
	Node *content.Node
	// Reachable says that there is a legal order of takes, whether or not it is ever paid for.
	Reachable bool
	// Taken says that the play has the node already. It is reachable, by no steps.
	Taken bool
	// Exact is false where the search ran out of budget: there may be a better route, or more needs.
	Exact bool
	// Steps are the takes in order, ending with the node.
	Steps []*content.Node
	// Total is what the steps cost of each of the model's Resources, and Sum of all together.
	Total []float64
	Sum   float64
	// Turn is when the starting amounts and the income have paid for the steps: 0 for at once, or [Never].
	Turn int
	// Needs are the other nodes on every possible route, in the tree's order.
	Needs []*content.Node
}

// Result has the routes of a whole tree. It is immutable, and its lists are indexed as Tree.Nodes.
type Result struct {
	*Model
	Routes []Route
	// Dependents lists, for each node, the nodes that need it, in the tree's order.
	Dependents [][]*content.Node
	// Exact counts the routes that are.
	Exact int

	answers []nodeResult
	spent   int // of the budget
}

// Of gives the route of a node of the tree.
func (r *Result) Of(node *content.Node) *Route { return &r.Routes[indexOf(node)] }

// result shares the lists that are the same with an earlier one, which may be nil. It fails only if ctx ends.
func (m *Model) result(ctx context.Context, answers []nodeResult, earlier *Result) (*Result, error) {
	r := &Result{Model: m, Routes: make([]Route, m.nodes), answers: answers}
	sameNeeds := earlier != nil
	for i, a := range answers {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if earlier != nil && slices.Equal(a.route, earlier.answers[i].route) &&
			slices.Equal(a.needs, earlier.answers[i].needs) {
			r.Routes[i] = earlier.Routes[i]
			r.Routes[i].Exact = m.isExact(a)
		} else {
			r.Routes[i] = m.describe(int32(i), a)
			sameNeeds = sameNeeds && slices.Equal(a.needs, earlier.answers[i].needs)
		}
		if r.Routes[i].Exact {
			r.Exact++
		}
	}
	if sameNeeds {
		r.Dependents = earlier.Dependents
	} else {
		r.Dependents = m.dependents(ctx, answers)
	}
	return r, ctx.Err()
}

// dependents is incomplete if ctx ends.
func (m *Model) dependents(ctx context.Context, answers []nodeResult) [][]*content.Node {
	dependents, counts := make([][]*content.Node, m.nodes), make([]int, m.nodes)
	for _, a := range answers {
		for _, need := range a.needs {
			counts[need]++
		}
	}
	for i, count := range counts {
		dependents[i] = slices.Grow(dependents[i], count)
	}
	for i := 0; i < len(answers) && ctx.Err() == nil; i++ {
		for _, need := range answers[i].needs {
			dependents[need] = append(dependents[need], m.Tree.Nodes[i])
		}
	}
	return dependents
}

func (m *Model) isExact(a nodeResult) bool { return a.isSettled() && !a.refused && !m.approximate }

func (m *Model) describe(node int32, a nodeResult) Route {
	needs := a.needs
	if !slices.IsSorted(needs) {
		needs = slices.Clone(needs)
		slices.Sort(needs)
	}
	route := Route{
		Node: m.Tree.Nodes[node], Taken: m.taken[node], Reachable: m.taken[node] || a.route != nil,
		Exact: m.isExact(a),
		Steps: m.nodesAt(a.route), Needs: m.nodesAt(needs),
		Total: make([]float64, len(m.scaled)), Sum: m.scale.amount(weigh(m.sum, a.route)),
	}
	for i, p := range m.scaled {
		total := weigh(p.cost, a.route)
		route.Total[i], route.Turn = m.scale.amount(total), max(route.Turn, wholeTurn(p.turn(total)))
	}
	if !route.Reachable {
		route.Turn = Never
	}
	return route
}

func (m *Model) nodesAt(indexes []int32) []*content.Node {
	nodes := make([]*content.Node, len(indexes))
	for i, index := range indexes {
		nodes[i] = m.Tree.Nodes[index]
	}
	return nodes
}
