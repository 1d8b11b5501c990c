package explore

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

const (
	maxWriters        = 8  // of one cell, that steering looks at
	maxInCone         = 96 // the cells that a directed search begins with
	maxHeuristicDepth = 48
	maxCost           = 1000
)

// heuristic estimates how much a play has still to do before some path conditions hold.
type heuristic struct {
	*flow
	play  *story.Story
	in    *content.Sequence
	known map[literal]float64
	ways  map[literal][][]point
	depth int
}

type literal struct {
	leaf  *expr.Node
	holds bool
}

// conditionsOf gives the conditions before a point. For a sequence, it gives those of each way in.
func (f *flow) conditionsOf(at point) (ways []*pathCondition) {
	if f.sites[at].Op != ir.OpEnter {
		return []*pathCondition{f.sites[at].conditions}
	}
	for _, from := range f.links.predecessors[at][:min(len(f.links.predecessors[at]), maxWriters)] {
		ways = append(ways, f.sites[from].conditions)
	}
	return ways
}

// maxWaysIn bounds the links that are followed back from a point.
const maxWaysIn = 4

// approach gives the links that lead up to a point's sequence, the last first, as long as there is just one.
// A link that comes back from further on does not count.
func (f *flow) approach(at point) (links []point) {
	for len(links) < maxWaysIn && f.sites[at].Sequence != nil {
		entry, only := f.enter(f.sites[at].Sequence), nowhere
		for _, from := range f.links.predecessors[entry] {
			if f.depthOf(from) < f.fromStart[entry] {
				if only != nowhere {
					return links
				}
				only = from
			}
		}
		at = only
		if at != nowhere {
			links = append(links, at)
		}
	}
	return links
}

// depthOf says how far from the start the sequence that holds a point begins.
func (f *flow) depthOf(at point) int32 {
	if sequence := f.sites[at].Sequence; sequence != nil {
		at = f.enter(sequence)
	}
	return f.fromStart[at]
}

// costOf gives a measure of what a play lacks for a point, and for the links on the way that it has yet to pass.
func (d distanceMap) costOf(at point) func(p *player, distance int32) float64 {
	c := &heuristic{flow: d.flow, known: map[literal]float64{}, ways: map[literal][][]point{}}
	ways, approach := d.conditionsOf(at), d.approach(at)
	return func(p *player, distance int32) float64 {
		c.play, c.in = p.story, d.sites[p.at()].Sequence
		clear(c.known)
		cost := c.cheapest(ways)
		for _, link := range approach {
			if distance > d.to[link] {
				cost += c.all(d.sites[link].conditions)
			}
		}
		return cost
	}
}

func (c *heuristic) cheapest(ways []*pathCondition) float64 {
	best := float64(maxCost)
	for _, n := range ways {
		best = min(best, c.all(n))
	}
	return best
}

func (c *heuristic) all(n *pathCondition) (sum float64) {
	for ; n != nil; n = n.outer {
		sum += c.rule(n.rule, n.holds)
	}
	return sum
}

func (c *heuristic) rule(n *expr.Node, holds bool) float64 {
	switch n.Op {
	case expr.OpNot:
		return c.rule(n.Args[0], !holds)
	case expr.OpAll:
		return c.atLeast(len(n.Args), n.Args, holds)
	case expr.OpAny:
		return c.atLeast(1, n.Args, holds)
	}
	if n.HasDice() {
		return 0
	}
	if n.Op == expr.OpAtLeast {
		needed, _ := n.Args[0].Eval(c.play.Inspect())
		return c.atLeast(int(needed.Int()), n.Args[1:], holds)
	}
	if c.play.Has(n) == holds {
		return 0
	}
	w := literal{n, holds}
	if cost, known := c.known[w]; known || c.depth > maxHeuristicDepth {
		return max(1, cost)
	}
	c.known[w] = maxCost // a cycle is no way to get there
	c.depth++
	cost := c.leaf(n, holds)
	c.depth--
	c.known[w] = cost
	return cost
}

func (c *heuristic) atLeast(needed int, rules []*expr.Node, holds bool) (sum float64) {
	if !holds {
		needed = len(rules) - needed + 1
	}
	costs := make([]float64, 0, 8)
	for _, rule := range rules {
		costs = append(costs, c.rule(rule, holds))
	}
	slices.Sort(costs)
	for _, cost := range costs[:min(max(needed, 0), len(costs))] {
		sum += cost
	}
	return sum
}

// leaf is the cost of a leaf of a rule that has the wrong value.
func (c *heuristic) leaf(n *expr.Node, holds bool) float64 {
	if n.Op == expr.OpComputed || n.Op == expr.OpCanTake && holds {
		return c.definition(n, holds)
	}
	if isComparison(n) && isNumber(n.Args[0].Type) {
		a, _ := n.Args[0].Eval(c.play.Inspect())
		b, _ := n.Args[1].Eval(c.play.Inspect())
		return shortfall(a.Float() - b.Float())
	}
	target, isCell := c.cellIn(n)
	if !isCell || c.cell[target].external {
		return 1
	}
	ways, listed := c.ways[literal{n, holds}]
	if !listed {
		for _, write := range c.cell[target].writers {
			isFlag := write.Kind == ir.Key || write.Kind == ir.Taken && c.project.Nodes[write.Index].Tree.Refunds
			if len(ways) < maxWriters && (!isFlag || write.Value.Value.Bool() == holds) {
				ways = append(ways, append([]point{write.at}, c.approach(write.at)...))
			}
		}
		c.ways[literal{n, holds}] = ways
	}
	best := float64(maxCost)
	for _, way := range ways {
		best = min(best, c.along(way))
	}
	return 1 + best
}

// along adds up the path conditions of a point and of its approach, back to the sequence that the play is in.
func (c *heuristic) along(way []point) (sum float64) {
	for _, at := range way {
		sum += c.all(c.sites[at].conditions)
		if c.sites[at].Sequence == c.in {
			break
		}
	}
	return sum
}

func (c *heuristic) definition(n *expr.Node, holds bool) (cost float64) {
	if rule := c.project.Definition(n); rule != nil {
		cost = c.rule(rule.Expr, holds)
	}
	if n.Op == expr.OpComputed {
		return cost
	}
	if !c.play.Has(c.lowered.Takes[n.Slot].RankLeft) {
		return maxCost
	}
	for _, price := range c.pricesOf(n) {
		due, _ := price.Due.Eval(c.play.Inspect())
		if lack := due.Float() - c.play.Inspect().Variable(price.Variable.Index).Float(); lack > 0 {
			cost += shortfall(lack) / 4
		}
	}
	return cost
}

// shortfall grows with a difference, but slowly, so that one large number does not drown the rest.
func shortfall(difference float64) float64 { return 1 + math.Log1p(math.Abs(difference)) }

// coneOfInfluence gives the cells that some points depend on most directly.
func (f *flow) coneOfInfluence(points []point) (cone []cell) {
	has := map[cell]bool{}
	add := func(reads []cell) {
		for _, c := range reads {
			if !has[c] {
				has[c] = true
				cone = append(cone, c)
			}
		}
	}
	follow := func(at point) {
		add(f.sites[at].reads)
		conditions := f.conditionsOf(at)
		for _, link := range f.approach(at) {
			conditions = append(conditions, f.sites[link].conditions)
		}
		for _, n := range conditions {
			for ; n != nil; n = n.outer {
				add(f.appendReads(nil, n.rule))
			}
		}
	}
	for _, at := range points[:min(len(points), maxWriters)] {
		follow(at)
		for _, from := range f.links.predecessors[at][:min(len(f.links.predecessors[at]), maxWriters)] {
			add(f.sites[from].reads)
		}
	}
	for i := 0; i < len(cone) && len(cone) < maxInCone; i++ {
		for _, write := range f.cell[cone[i]].writers {
			// A node that only spends something is no way to get it.
			if len(cone) < maxInCone && (f.cell[cone[i]].kind != ir.Variable || f.sites[write.at].Take == nil &&
				f.sites[write.at].Op != ir.OpRefund) {
				follow(write.at)
			}
		}
	}
	return cone
}
