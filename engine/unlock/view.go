package unlock

import "github.com/plotloom/plotloom/engine/rule"

// Status is where a node stands for one player.
type Status uint8

// The statuses.
const (
	Locked    Status = iota // not taken, and its rule fails
	Available               // not taken, and its rule holds
	Unlocked                // taken, even if its rule now fails
)

// String returns the status in lower case.
func (s Status) String() string {
	switch s {
	case Unlocked:
		return "unlocked"
	case Available:
		return "available"
	default:
		return "locked"
	}
}

// NodeView is a node's [Shape], with edges by id, and its status.
type NodeView struct {
	ID            string
	Status        Status
	Rank, Column  int
	Solid, Dashed []string
}

// View describes every node, in graph order. The host's record of takes is
// read through taken, which may be nil if there are none.
func (g *Graph[K]) View(h rule.Holder[K], taken func(id string) bool) []NodeView {
	edges := 0
	for _, s := range g.Shape() {
		edges += len(s.Solid) + len(s.Dashed)
	}
	views, spare := make([]NodeView, len(g.nodes)), make([]string, edges)
	for i, s := range g.Shape() {
		n := &g.nodes[i]
		views[i] = NodeView{
			ID: n.ID, Status: n.status(h, taken),
			Rank: s.Rank, Column: s.Column,
			Solid: g.ids(s.Solid, spare), Dashed: g.ids(s.Dashed, spare[len(s.Solid):]),
		}
		spare = spare[len(s.Solid)+len(s.Dashed):]
	}
	return views
}

// Status returns one node's status, as [Graph.View] would.
func (g *Graph[K]) Status(id string, h rule.Holder[K], taken func(id string) bool) (Status, error) {
	n, err := g.node(id)
	if err != nil {
		return Locked, err
	}
	return n.status(h, taken), nil
}

func (n *Node[K]) status(h rule.Holder[K], taken func(id string) bool) Status {
	switch {
	case taken != nil && taken(n.ID):
		return Unlocked
	case n.Requires.Satisfies(h):
		return Available
	default:
		return Locked
	}
}
