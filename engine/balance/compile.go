package balance

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
)

// What a rule compiles to when it needs no vertex.
const (
	always int32 = -1 - iota
	impossible
)

// wish is a leaf that should hold, or should fail.
type wish struct {
	leaf  *expr.Node
	holds bool
}

// compiler turns rules into vertices, with every Not moved down to a node.
type compiler struct {
	*reading
	graph
	shared map[wish]int32 // wishes that compile alike for every node

	owner    int32          // the node whose rule this is
	own      map[wish]int32 // wishes that read a switch or bar a node
	ownReads int
	fixed    supposed   // switches that the rule reads both ways, as this case has them
	wanted   supposed   // the other switches
	torn     *expr.Node // a switch found to be wanted both ways
	cases    int
	settings []supposed
}

// compile gives the vertices of a tree, not yet connected, and, for each node, the settings of the switches that may suit its rule.
func compile(r *reading) (graph, [][]supposed) {
	nodes := r.tree.Nodes
	c := compiler{reading: r, shared: map[wish]int32{}}
	c.nodes, c.vertices = int32(len(nodes)), make([]vertex, len(nodes))
	settings := make([][]supposed, len(nodes))
	for i, node := range nodes {
		c.owner, c.cases, c.settings = int32(i), maxCases, nil
		v := vertex{bars: none}
		switch root := c.eachCase(r.takes[i].Requirement(), nil); {
		case root == impossible || r.holdsNow(node.Taken):
			v.need = 1
		case root == always:
		case root >= c.nodes && c.vertices[root].isAll():
			v = c.vertices[root]
		default:
			v.need, v.parts = 1, []int32{root}
		}
		c.vertices[i], settings[i] = v, c.settings
	}
	return c.graph, settings
}

// eachCase compiles a rule so that a switch has one value throughout it: "ring and not ring" suits nobody.
func (c *compiler) eachCase(r expr.Rule, fixed supposed) int32 {
	c.own, c.fixed, c.wanted, c.torn = map[wish]int32{}, fixed, supposed{}, nil
	maps.Copy(c.wanted, fixed)
	root := c.rule(r, true)
	if torn := c.torn; torn != nil && root != impossible {
		if c.cases--; c.cases >= 0 {
			held := c.eachCase(r, fixed.with(torn, true))
			if held == always {
				return always
			}
			return c.gate(1, []int32{held, c.eachCase(r, fixed.with(torn, false))})
		}
		c.loose = true
	}
	c.settings = append(c.settings, c.wanted)
	return root
}

func (c *compiler) rule(r expr.Rule, holds bool) int32 {
	if !c.parts.afford(1) {
		return impossible
	}
	switch r.Kind {
	case rule.KindHas:
		return c.leaf(wish{r.Key, holds})
	case rule.KindNot:
		return c.rule(r.Parts[0], !holds)
	}
	parts := make([]int32, len(r.Parts))
	for i, part := range r.Parts {
		parts[i] = c.rule(part, holds)
	}
	if holds {
		return c.gate(r.Threshold(), parts)
	}
	return c.gate(len(parts)-r.Threshold()+1, parts)
}

func (c *compiler) leaf(w wish) int32 {
	if v, known := c.shared[w]; known {
		return v
	}
	v, known := c.own[w]
	if known {
		c.ownReads++
		return v
	}
	before := c.ownReads
	if meaning, restated := c.meaning(w.leaf); restated {
		v = c.rule(meaning, w.holds)
	} else {
		v = c.plainLeaf(w)
	}
	if c.ownReads == before {
		c.shared[w] = v
	} else {
		c.own[w] = v
	}
	return v
}

func (c *compiler) plainLeaf(w wish) int32 {
	if w.leaf.Op != expr.OpTaken {
		c.ownReads++
		return c.setSwitch(w)
	}
	node := int32(indexOf(c.project.Nodes[w.leaf.Slot]))
	if w.holds {
		return node
	}
	if c.ownReads++; node == c.owner {
		return always
	}
	return c.add(vertex{owner: c.owner, bars: node})
}

func (c *compiler) setSwitch(w wish) int32 {
	value, isSet := c.wanted[w.leaf]
	_, isFixed := c.fixed[w.leaf]
	switch {
	case !isSet:
		c.wanted[w.leaf] = w.holds
	case value == w.holds:
	case isFixed:
		return impossible
	default:
		c.torn = w.leaf
	}
	return always
}

// gate gives what holds when so many of the parts do.
func (c *compiler) gate(need int, parts []int32) int32 {
	for _, part := range parts {
		if part == always {
			need--
		}
	}
	switch parts = slices.DeleteFunc(parts, func(part int32) bool { return part < 0 }); {
	case need <= 0:
		return always
	case need > len(parts):
		return impossible
	case len(parts) == 1:
		return parts[0]
	}
	return c.add(vertex{need: int32(need), parts: parts, bars: none})
}

func (c *compiler) add(v vertex) int32 {
	c.vertices = append(c.vertices, v)
	return int32(len(c.vertices) - 1)
}
