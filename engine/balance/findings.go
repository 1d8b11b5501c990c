package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/rule"
)

// Code names a kind of finding.
type Code string

// The kinds, in the order in which they are listed, each with what its related nodes are.
const (
	NeverTaken Code = "never-taken" // the nodes that are lost with it
	NeverBest  Code = "never-best"  // the alternative
	Implied    Code = "implied"     // the needless prerequisite, and the one that implies it
	TooCheap   Code = "too-cheap"   // the dear prerequisite
	ChokePoint Code = "choke-point" // the nodes that need it
)

// Finding is something about a node that its designer may not have meant.
type Finding struct {
	Code    Code
	Node    *content.Node
	Related []*content.Node
	Message string

	weight float64 // against others of its kind
}

// Findings lists the most striking findings of each kind, up to perKind of them, and counts the rest.
// Those of nodes that can never be taken are all listed.
func (r *Result) Findings(perKind int) (findings []Finding, more int) {
	findings = r.neverTaken()
	for _, kind := range [][]Finding{r.neverBest(), r.implied(), r.tooCheap(), r.chokePoints()} {
		slices.SortStableFunc(kind, func(a, b Finding) int { return greatestFirst(a.weight, b.weight) })
		shown := max(0, min(perKind, len(kind)))
		findings, more = append(findings, kind[:shown]...), more+len(kind)-shown
	}
	return findings, more
}

func greatestFirst(a, b float64) int { return cmp.Compare(b, a) }

func (r *Result) finding(code Code, node int, weight float64, message string, related ...*content.Node) Finding {
	return Finding{Code: code, Node: r.Tree.Nodes[node], Related: related, Message: message, weight: weight}
}

func (r *Result) name(node int) string { return "“" + r.Tree.Nodes[node].Title + "”" }

func (r *Result) cost(node int) string { return CostText(r.Tree.Nodes[node]) }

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
		findings = append(findings, r.finding(NeverTaken, node, 0, r.name(node)+" can never be taken: "+r.obstacle(node)+"."))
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
		if meaning := r.meanings[leaf]; meaning.Kind == rule.KindAny && len(meaning.Parts) == 0 {
			return "nothing gives it “" + leaf.Text + "”"
		}
	}
	switch v := &r.vertices[node]; {
	case v.barred:
		return "whatever the order, an exclusion rules out something that it needs"
	case v.looped:
		return "what it requires waits for it in turn"
	}
	return "no order of takes meets “" + r.Tree.Nodes[node].Requires.Text + "”"
}

// neverBest finds alternatives that no best route takes ahead of the node that offers them.
func (r *Result) neverBest() (findings []Finding) {
	shapes := r.Tree.Graph.Shape()
	used, earlier := make([][]bool, r.nodes), newMarks(int(r.nodes))
	for node, shape := range shapes {
		used[node] = make([]bool, len(shape.Dashed))
	}
	for _, a := range r.answers {
		earlier.clear()
		for _, node := range a.route {
			for i, parent := range shapes[node].Dashed {
				used[node][i] = used[node][i] || earlier.has(int32(parent))
			}
			earlier.add(node)
		}
	}
	for node, shape := range shapes {
		if !r.Routes[node].Exact || !r.isAhead(node) || !slices.Contains(used[node], true) {
			continue
		}
		for i, parent := range shape.Dashed {
			other, best := &r.Routes[parent], &r.Routes[node]
			// Only an alternative that is dearer by itself than the whole way in is surely no tie.
			wayIn := r.scale.amount(weigh(r.sum, r.answers[node].route) - r.sum[node])
			if used[node][i] || !r.isAhead(parent) || !other.Exact || other.Sum <= wayIn || slices.Contains(other.Steps, best.Node) {
				continue
			}
			message := fmt.Sprintf("%s is never the best way to %s: it costs %s to reach, and the best way in costs %s.",
				r.name(parent), r.name(node), Format(other.Sum), Format(wayIn))
			findings = append(findings, r.finding(NeverBest, node, other.Sum/wayIn, message, other.Node))
		}
	}
	return findings
}

func (r *Result) implied() (findings []Finding) {
	for node, shape := range r.Tree.Graph.Shape() {
		if len(shape.Solid) < 2 || !r.isAhead(node) {
			continue
		}
		impliedBy := map[int32]int{}
		for _, parent := range shape.Solid {
			for _, need := range r.answers[parent].needs {
				impliedBy[need] = parent
			}
		}
		for _, parent := range shape.Solid {
			if other, is := impliedBy[int32(parent)]; is {
				message := fmt.Sprintf("%s need not ask for %s: it requires %s, which already needs that.", r.name(node), r.name(parent), r.name(other))
				findings = append(findings, r.finding(Implied, node, float64(len(r.Dependents[node])), message, r.Tree.Nodes[parent], r.Tree.Nodes[other]))
			}
		}
	}
	return findings
}

func (r *Result) tooCheap() (findings []Finding) {
	const leastRatio = 4
	for node, shape := range r.Tree.Graph.Shape() {
		if !r.isAhead(node) || r.sum[node] == 0 {
			continue
		}
		// Amounts of different resources say nothing about each other, so it must be cheaper in each that it costs.
		dearest, most := none, 0.0
		for _, parent := range shape.Solid {
			ratio := unpaid
			for _, p := range r.purses {
				if p.cost[node] > 0 {
					ratio = min(ratio, p.cost[parent]/p.cost[node])
				}
			}
			if ratio > most {
				dearest, most = parent, ratio
			}
		}
		if most >= leastRatio {
			message := fmt.Sprintf("%s costs only %s, though it requires %s, which costs %s.", r.name(node), r.cost(node), r.name(dearest), r.cost(dearest))
			findings = append(findings, r.finding(TooCheap, node, most, message, r.Tree.Nodes[dearest]))
		}
	}
	return findings
}

// chokePoints finds nodes past the first column that a large part of the tree needs. Of a run that holds back much the same nodes, it names the last.
func (r *Result) chokePoints() (findings []Finding) {
	const fewest, leastShare, muchTheSame = 5, 1.0 / 3, 0.75
	isChoke := func(node int) bool {
		return len(r.Dependents[node]) >= fewest && float64(len(r.Dependents[node])) >= leastShare*float64(r.nodes)
	}
	passedOn := make([]bool, r.nodes)
	for node, a := range r.answers {
		for _, need := range a.needs {
			passedOn[need] = passedOn[need] || isChoke(node) && float64(len(r.Dependents[node])) >= muchTheSame*float64(len(r.Dependents[need]))
		}
	}
	for node, dependents := range r.Dependents {
		if isChoke(node) && !passedOn[node] && len(r.answers[node].route) > 1 {
			message := fmt.Sprintf("%s is a choke point: %d of the %d nodes cannot be reached without it.", r.name(node), len(dependents), r.nodes)
			findings = append(findings, r.finding(ChokePoint, node, float64(len(dependents)), message, dependents...))
		}
	}
	return findings
}
