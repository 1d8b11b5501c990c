package unlock

import (
	"slices"

	"github.com/plotloom/plotloom/engine/rule"
)

const none = -1

// circuit is the rules of a graph laid flat, with each key looked up once.
// It leaves out what stands under a Not, since no grant helps that.
type circuit[K comparable] struct {
	*Graph[K]
	gates     []gate
	leaves    []leaf[K] // node after node
	firstLeaf []int32   // of each key that is granted
}

// gate holds once so many of its parts do. The first gates are the nodes, whose one part is the whole rule.
type gate struct {
	need, parent int32
	choice       bool // it is an Any or an AtLeast that is reached through All alone
}

// leaf is a key that a rule asks for.
type leaf[K comparable] struct {
	key        *K
	number     int32 // of the key; none if no node grants it
	node, gate int32
	next       int32 // the next leaf of the same key
	required   bool
}

func (g *Graph[K]) circuit() *circuit[K] {
	c := &circuit[K]{
		Graph: g, gates: make([]gate, len(g.nodes), 3*len(g.nodes)), leaves: make([]leaf[K], 0, 3*len(g.nodes)),
		firstLeaf: slices.Repeat([]int32{none}, len(g.granters)),
	}
	for node := range int32(len(g.nodes)) {
		c.gates[node] = gate{need: 1, parent: none}
		c.connect(&g.nodes[node].Requires, node, node, true)
	}
	for i := int32(len(c.leaves)) - 1; i >= 0; i-- {
		if r := &c.leaves[i]; r.number != none {
			r.next, c.firstLeaf[r.number] = c.firstLeaf[r.number], i
		}
	}
	return c
}

func (c *circuit[K]) connect(r *rule.Rule[K], node, parent int32, required bool) {
	switch r.Kind {
	case rule.KindHas:
		number, granted := c.numbers[r.Key]
		if !granted {
			number = none
		}
		c.leaves = append(c.leaves, leaf[K]{
			key: &r.Key, number: int32(number), node: node, gate: parent, required: required,
		})
	case rule.KindNot:
		c.gates = append(c.gates, gate{parent: parent})
	default:
		self, isAll := int32(len(c.gates)), r.Kind == rule.KindAll
		c.gates = append(c.gates, gate{int32(max(min(r.Threshold(), len(r.Parts)), 0)), parent, required && !isAll})
		for i := range r.Parts {
			c.connect(&r.Parts[i], node, self, required && isAll)
		}
	}
}

// grantersFor gives the nodes that grant a leaf's key. Its own node may be one of them.
func (c *circuit[K]) grantersFor(r *leaf[K]) []int {
	if r.number == none {
		return nil
	}
	return c.granters[r.number]
}

// otherGranters counts the granters but the leaf's own node.
func (c *circuit[K]) otherGranters(r *leaf[K]) int {
	granters := c.grantersFor(r)
	if _, own := slices.BinarySearch(granters, int(r.node)); own {
		return len(granters) - 1
	}
	return len(granters)
}

func (c *circuit[K]) grantedByOthers(r *leaf[K]) bool { return c.otherGranters(r) > 0 }
