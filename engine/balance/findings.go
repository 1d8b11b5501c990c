package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
)

// Code names a kind of finding.
type Code string

// The kinds, in the order in which they are listed, each with what its related nodes are.
const (
	NeverTaken  Code = "never-taken"  // the nodes that are lost with it
	OffTarget   Code = "off-target"   // the nodes of the group, if it is about one
	UnusedBonus Code = "unused-bonus" // the nodes with effects on the stat
	NeverBest   Code = "never-best"   // the alternative
	Implied     Code = "implied"      // the needless prerequisite, and the one that implies it
	TooCheap    Code = "too-cheap"    // the costly prerequisite
	ChokePoint  Code = "choke-point"  // the nodes that need it
)

// Finding is something about a node that its designer may not have meant.
type Finding struct {
	Code    Code
	Node    *content.Node
	Related []*content.Node
	Message string
	// Group is set if it is about a whole group. Node is then the group's first.
	Group *content.Group
	// Stat and Resource are set for an unused bonus: the stat is named as the income of the resource.
	Stat     *content.Stat
	Resource *content.Variable
}

// ID gives the id of the node that it is about, or the name of the group.
func (f Finding) ID() string { return Target{Node: f.Node, Group: f.Group}.ID() }

// candidate is a finding that is put into words only if it is shown.
type candidate struct {
	weight float64 // against others of its kind
	word   func() Finding
}

// Findings lists the most striking findings of each kind, up to perKind of them, and counts the rest.
// Those of nodes that can never be taken are all listed, as are unused bonuses, and missed targets if the result has
// its Pacing.
func (r *Result) Findings(perKind int) (findings []Finding, more int) {
	findings = slices.Concat(r.neverTaken(), r.offTarget(), r.unusedBonuses())
	for _, kind := range [][]candidate{r.neverBest(), r.implied(), r.tooCheap(), r.chokePoints()} {
		slices.SortStableFunc(kind, func(a, b candidate) int { return greatestFirst(a.weight, b.weight) })
		shown := max(0, min(perKind, len(kind)))
		for _, c := range kind[:shown] {
			findings = append(findings, c.word())
		}
		more += len(kind) - shown
	}
	return findings, more
}

func greatestFirst(a, b float64) int { return cmp.Compare(b, a) }

func (r *Result) finding(code Code, node int, message string, related ...*content.Node) Finding {
	return Finding{Code: code, Node: r.Tree.Nodes[node], Related: related, Message: message}
}

// name cuts a long title, since any number of messages may quote it.
func (r *Result) name(node int) string { return fmt.Sprintf("“%.100s”", r.Tree.Nodes[node].Title) }

// firstPrice gives what a node's first rank costs of each resource, at the end of its route.
func (r *Result) firstPrice(node int) []float64 {
	price := make([]float64, len(r.Resources))
	for _, cost := range r.Economy.Costs(node) {
		if cost.Formula != nil && r.isAhead(node) {
			return r.Takes(&r.Routes[node])[len(r.Routes[node].Steps)-1].Price
		}
		price[cost.Resource] = cost.Amount
	}
	return price
}

// amountsText writes an amount of each resource, as in "30 gold, 2 wood".
func (r *Result) amountsText(amounts []float64) string {
	var parts []string
	for i, amount := range amounts {
		if amount > 0 {
			parts = append(parts, numtext.Amount(amount, r.Resources[i].Variable.Name))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

// isAhead reports whether a node is still to be taken, and can be.
func (r *Result) isAhead(node int) bool { return r.answers[node].route != nil }

// neverTaken blames each lost node on the first lost one that it waits for.
func (r *Result) neverTaken() (findings []Finding) {
	shapes, blamed := r.Tree.Graph.Shape(), map[int]int{}
	for _, v := range r.byRank {
		node := int(v)
		if v >= r.nodes || r.Routes[v].Reachable || !r.Routes[v].Exact {
			continue
		}
		isLost := func(parent int) bool { _, lost := blamed[parent]; return lost }
		parents := shapes[v].Solid
		if !slices.ContainsFunc(shapes[v].Dashed, r.isAhead) {
			parents = slices.Concat(parents, shapes[v].Dashed)
		}
		if i := slices.IndexFunc(parents, isLost); i >= 0 {
			blamed[node] = blamed[parents[i]]
			findings[blamed[node]].Related = append(findings[blamed[node]].Related, r.Tree.Nodes[v])
			continue
		}
		blamed[node] = len(findings)
		findings = append(findings, r.finding(NeverTaken, node,
			r.name(node)+" can never be taken: "+r.obstacle(node)+"."))
	}
	for i, f := range findings {
		if len(f.Related) == 1 {
			findings[i].Message += " Nor can " + r.name(indexOf(f.Related[0])) + ", which waits for it."
		} else if len(f.Related) > 1 {
			findings[i].Message += " Nor can " + strconv.Itoa(len(f.Related)) + " nodes that wait for it."
		}
	}
	return findings
}

func (r *Result) obstacle(node int) string {
	requirement := r.Tree.Nodes[node].Requirement()
	for _, leaf := range requirement.Required() {
		if expansion := r.expansions[leaf]; expansion.Kind == rule.KindAny && len(expansion.Parts) == 0 {
			if leaf.Op != expr.OpKey {
				return "“" + leaf.Text + "” never holds"
			}
			return "nothing gives it “" + leaf.Text + "”"
		}
	}
	switch v := &r.vertices[node]; {
	case r.Tree.Nodes[node].Requires == nil || r.start.Clone().Chance(r.Economy.Rule(node), nil).Lo == 1:
		return "its price cannot be worked out"
	case v.constrained:
		return "whatever the order, an exclusion rules out something that it needs"
	case v.looped:
		return "what it requires waits for it in turn"
	}
	return "no order of takes meets “" + r.Tree.Nodes[node].Requires.Text + "”"
}

// unusedBonuses finds effects on a stat that is named as an income, but that nothing reads.
func (r *Result) unusedBonuses() (findings []Finding) {
	for _, resource := range r.Resources {
		stat := r.Project.UnreadIncomeStat(resource.Variable.Name)
		if stat == nil {
			continue
		}
		var nodes []*content.Node
		for _, effect := range stat.Effects {
			if effect.Node.Tree == r.Tree {
				nodes = append(nodes, effect.Node)
			}
		}
		if nodes == nil {
			continue
		}
		message := fmt.Sprintf("Effects on “%s” change nothing: it is not the income of %s, and nothing reads it.",
			stat.Name, resource.Variable.Name)
		findings = append(findings, Finding{
			Code: UnusedBonus, Node: nodes[0], Related: slices.Compact(nodes), Message: message,
			Stat: stat, Resource: resource.Variable,
		})
	}
	return findings
}

// alternative is a dashed edge into a node.
type alternative struct {
	used   bool // some best route takes it ahead of the node
	behind bool // its own best route takes the node
}

func (r *Result) alternatives() [][]alternative {
	shapes := r.Tree.Graph.Shape()
	all, earlier := make([][]alternative, r.nodes), newVertexSet(int(r.nodes))
	for node, shape := range shapes {
		all[node] = make([]alternative, len(shape.Dashed))
	}
	for target, a := range r.answers {
		earlier.clear()
		for _, node := range a.route {
			for i, parent := range shapes[node].Dashed {
				way := &all[node][i]
				way.used, way.behind = way.used || earlier.has(int32(parent)), way.behind || parent == target
			}
			earlier.add(node)
		}
	}
	return all
}

// neverBest finds alternatives that no best route takes ahead of the node that offers them.
func (r *Result) neverBest() (found []candidate) {
	shapes := r.Tree.Graph.Shape()
	for node, ways := range r.alternatives() {
		if !r.Routes[node].Exact || !r.isAhead(node) ||
			!slices.ContainsFunc(ways, func(way alternative) bool { return way.used }) {
			continue
		}
		// Only an alternative that is costlier by itself than the whole way in is surely no tie.
		amountsIn := r.firstPrice(node)
		for i, price := range amountsIn {
			amountsIn[i] = decimal.Add(r.Routes[node].Total[i], -price)
		}
		wayIn := sumOf(amountsIn)
		for i, parent := range shapes[node].Dashed {
			other := &r.Routes[parent]
			if ways[i].used || ways[i].behind || !r.isAhead(parent) || !other.Exact || other.Sum <= wayIn {
				continue
			}
			found = append(found, candidate{other.Sum / wayIn, func() Finding {
				message := fmt.Sprintf(
					"%s is never the best way to %s: it costs %s to reach, and the best way in costs %s.",
					r.name(parent), r.name(node), r.amountsText(other.Total), r.amountsText(amountsIn))
				return r.finding(NeverBest, node, message, other.Node)
			}})
		}
	}
	return found
}

func (r *Result) implied() (found []candidate) {
	isImplied, impliedBy := newVertexSet(int(r.nodes)), make([]int, r.nodes)
	for node, shape := range r.Tree.Graph.Shape() {
		if len(shape.Solid) < 2 || !r.isAhead(node) {
			continue
		}
		isImplied.clear()
		for _, parent := range shape.Solid {
			for _, need := range r.answers[parent].needs {
				isImplied.add(need)
				impliedBy[need] = parent
			}
		}
		for _, parent := range shape.Solid {
			if other := impliedBy[parent]; isImplied.has(int32(parent)) && r.makesRedundant(other, parent, node) {
				found = append(found, candidate{float64(len(r.Dependents[node])), func() Finding {
					message := fmt.Sprintf("%s need not ask for %s: it requires %s, which already needs that.",
						r.name(node), r.name(parent), r.name(other))
					return r.finding(Implied, node, message, r.Tree.Nodes[parent], r.Tree.Nodes[other])
				}})
			}
		}
	}
	return found
}

// makesRedundant reports whether one parent of a node, which needs another, leaves nothing to ask of that other.
// It does not if the first can be done without, or the rule counts the second's ranks, or a step revokes its keys.
func (r *Result) makesRedundant(parent, needed, node int) bool {
	for part := range r.Tree.Nodes[node].Requires.Expr.Walk() {
		switch part.Op {
		case expr.OpRank:
			if r.Tree.Nodes[needed].Ranks > 1 && part.Slot == r.Tree.Nodes[needed].Rank.Slot {
				return false
			}
		case expr.OpKey:
			if term := r.Economy.Term(part); term != nil &&
				slices.Contains(r.Tree.Nodes[needed].Grants, r.Project.Keys[part.Slot]) {
				if _, revoked := term.Moves(); revoked {
					return false
				}
			}
		}
	}
	return slices.Contains(r.answers[node].needs, int32(parent))
}

// tooCheap weighs all ranks of a node against the first of its parent. It passes over ranks whose price may change.
// A small drop counts only in a tree where drops are the exception.
func (r *Result) tooCheap() (found []candidate) {
	const steepRatio, fewestNodes, nodesToADrop = 4, 8, 5
	prices := make([][]float64, r.nodes)
	for node := range prices {
		prices[node] = r.firstPrice(node)
	}
	for node, shape := range r.Tree.Graph.Shape() {
		ranks, influence := r.Tree.Nodes[node].Ranks, r.Economy.Influences().Prices[node]
		if !r.isAhead(node) || sumOf(prices[node]) == 0 || ranks == content.Unlimited ||
			ranks > 1 && len(influence.Raise) > 0 {
			continue
		}
		// Amounts of different resources say nothing about each other, so it must be cheaper in each that it costs.
		dearest, most := none, 0.0
		for _, parent := range shape.Solid {
			ratio := unpaid
			for i, price := range prices[node] {
				if price > 0 {
					ratio = min(ratio, decimal.Round(prices[parent][i]/(price*float64(ranks))))
				}
			}
			if ratio > most {
				dearest, most = parent, ratio
			}
		}
		if most > 1 {
			found = append(found, candidate{most, func() Finding {
				cost := r.amountsText(prices[node])
				if ranks > 1 {
					cost += " a rank"
				}
				message := fmt.Sprintf("%s costs only %s, though it requires %s, which costs %s.",
					r.name(node), cost, r.name(dearest), r.amountsText(prices[dearest]))
				return r.finding(TooCheap, node, message, r.Tree.Nodes[dearest])
			}})
		}
	}
	if int(r.nodes) < max(fewestNodes, nodesToADrop*len(found)) {
		return slices.DeleteFunc(found, func(c candidate) bool { return c.weight < steepRatio })
	}
	return found
}

// chokePoints finds nodes past the first column that a large part of the tree needs.
// Of a run that holds back much the same nodes, it names the last.
func (r *Result) chokePoints() (found []candidate) {
	const fewest, leastShare, muchTheSame = 5, 1.0 / 3, 0.75
	isChoke := func(node int) bool {
		return len(r.Dependents[node]) >= fewest && float64(len(r.Dependents[node])) >= leastShare*float64(r.nodes)
	}
	passedOn := make([]bool, r.nodes)
	for node, a := range r.answers {
		for _, need := range a.needs {
			passedOn[need] = passedOn[need] ||
				isChoke(node) && float64(len(r.Dependents[node])) >= muchTheSame*float64(len(r.Dependents[need]))
		}
	}
	start := r.start.Clone()
	for node, dependents := range r.Dependents {
		if isChoke(node) && !passedOn[node] && !start.Allows(node) {
			found = append(found, candidate{float64(len(dependents)), func() Finding {
				message := fmt.Sprintf("%s is a choke point: %d of the %d nodes cannot be reached without it.",
					r.name(node), len(dependents), r.nodes)
				return r.finding(ChokePoint, node, message, dependents...)
			}})
		}
	}
	return found
}
