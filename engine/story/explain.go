package story

import (
	"iter"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/playview"
)

// Explanation is a rule with the answer of each part, and the values that it read.
type Explanation struct {
	Text  string
	Holds bool
	// Leaf is what a part with no structure of its own asks about, or nil.
	Leaf  *expr.Node
	Reads []playview.Reading
	Fault error // why a leaf could not be worked out
	Parts []Explanation

	lists *expr.Lists
}

// Detail gives the values read, as in "gold is 54", or the fault.
func (e *Explanation) Detail() string {
	if e.Fault != nil {
		return e.Fault.Error()
	}
	parts := make([]string, len(e.Reads))
	for i, read := range e.Reads {
		parts[i] = read.Ref.Text + " is " + e.lists.Quoted(read.Value)
	}
	return strings.Join(parts, ", ")
}

// Walk visits each part with its depth, parents first.
func (e *Explanation) Walk() iter.Seq2[int, *Explanation] {
	return func(yield func(int, *Explanation) bool) { e.walk(0, yield) }
}

func (e *Explanation) walk(depth int, yield func(int, *Explanation) bool) bool {
	more := yield(depth, e)
	for i := 0; more && i < len(e.Parts); i++ {
		more = e.Parts[i].walk(depth+1, yield)
	}
	return more
}

// String prints one part a line, indented and marked ✓ or ✗.
func (e *Explanation) String() string {
	var lines []string
	for depth, part := range e.Walk() {
		mark := "✗ "
		if part.Holds {
			mark = "✓ "
		}
		line := strings.Repeat("  ", depth) + mark + part.Text
		if detail := part.Detail(); detail != "" {
			line += "  (" + detail + ")"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Explain says why a rule holds or fails now. It changes nothing.
func (s *Story) Explain(r *content.Rule) *Explanation {
	return new(newExplainer(s).whole(r, 0))
}

// ExplainStep says why a step or an option is allowed or not: its once, its when, and an option's requires.
func (s *Story) ExplainStep(step *content.Step) *Explanation {
	var parts []Explanation
	if s.isSpent(step) {
		parts = append(parts, Explanation{Text: "only once, and already used"})
	}
	if step.When != nil {
		parts = append(parts, *s.Explain(step.When))
	}
	if step.Rule != nil && step.Verb == content.VerbOption {
		parts = append(parts, *s.Explain(step.Rule))
	}
	return new(allOf(parts))
}

// ExplainTake says why a node can be taken or not: its rule and its cost.
func (s *Story) ExplainTake(node *content.Node) *Explanation {
	return new(allOf(newExplainer(s).take(node, 0)))
}

func allOf(parts []Explanation) Explanation {
	switch len(parts) {
	case 0:
		return Explanation{Text: "needs nothing", Holds: true}
	case 1:
		return parts[0]
	}
	return Explanation{
		Text: "all of", Holds: !slices.ContainsFunc(parts, func(e Explanation) bool { return !e.Holds }), Parts: parts,
	}
}

// explainer opens each computed key once, and only so deep, so that an explanation stays readable.
type explainer struct {
	*Story
	opened map[*expr.Node]bool
}

const maxOpened = 4

func newExplainer(s *Story) explainer { return explainer{s, map[*expr.Node]bool{}} }

// whole fails a rule that cannot be worked out, even where the leaf at fault stands under a “not”.
func (x explainer) whole(r *content.Rule, depth int) Explanation {
	e := x.rule(r.Requirement.Evaluate(x.Story), depth)
	e.Holds = e.Holds && x.env().Meets(r)
	return e
}

func (x explainer) rule(e rule.Evaluation[*expr.Node], depth int) Explanation {
	if e.Kind == rule.KindHas {
		return x.leaf(e.Key, depth)
	}
	if e.Kind == rule.KindNot && e.Parts[0].Kind == rule.KindHas {
		if inner := x.leaf(e.Parts[0].Key, depth); inner.Parts == nil && inner.Fault == nil {
			inner.Text, inner.Holds = "not "+inner.Text, e.Holds
			return inner
		}
		delete(x.opened, e.Parts[0].Key)
	}
	whole := Explanation{Text: e.Label(nil), Holds: e.Holds}
	for _, part := range e.Parts {
		whole.Parts = append(whole.Parts, x.rule(part, depth))
	}
	return whole
}

func (x explainer) leaf(leaf *expr.Node, depth int) Explanation {
	value, err := x.peek(leaf)
	e := Explanation{Text: leaf.Text, Holds: err == nil && value.Bool(), Leaf: leaf, Fault: err}
	e.lists = x.program.project.DeclaredLists()
	if open := !x.opened[leaf] && depth < maxOpened; open && leaf.Op == expr.OpComputed {
		x.opened[leaf] = true
		e.Parts = []Explanation{x.whole(x.program.project.Definition(leaf), depth+1)}
	} else if open && leaf.Op == expr.OpCanTake {
		x.opened[leaf] = true
		e.Parts = x.take(x.program.project.Nodes[leaf.Slot], depth+1)
	}
	for part := range leaf.Walk() {
		if !part.ReadsState() || part == leaf ||
			slices.ContainsFunc(e.Reads, func(r playview.Reading) bool { return r.Ref.Text == part.Text }) {
			continue
		}
		if value, err := x.peek(part); err == nil {
			e.Reads = append(e.Reads, playview.Reading{Ref: part, Value: value})
		}
	}
	return e
}

func (x explainer) take(node *content.Node, depth int) []Explanation {
	switch rank := x.rank(node); {
	case rank < node.Ranks:
	case rank == 1:
		return []Explanation{{Text: "not taken yet", Leaf: node.Taken}}
	default:
		taken := playview.Reading{Ref: node.Rank, Value: expr.IntValue(int64(rank))}
		return []Explanation{{Text: "a rank is left", Reads: []playview.Reading{taken}}}
	}
	var parts []Explanation
	take := x.takeOf(node)
	if take.Rule != nil {
		parts = append(parts, x.whole(take.Rule, depth))
	}
	for _, cost := range take.Prices {
		due, err := cost.Due.Eval(x.env())
		amount := numtext.Separated(due.String())
		if err != nil {
			amount = cost.Text()
		}
		parts = append(parts, Explanation{
			Text: "costs " + numtext.WithUnit(amount, cost.Variable.Name), Holds: x.Has(cost.InHand), Fault: err,
			Reads: []playview.Reading{{Ref: cost.Variable.Ref, Value: x.variables[cost.Variable.Index]}},
		})
	}
	return parts
}
