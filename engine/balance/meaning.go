package balance

import (
	"errors"
	"maps"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// maxCases bounds the cases into which one leaf, or one rule's outside keys, are split.
const maxCases = 1024

// reading restates the leaves of rules in two kinds of plain leaf: the Taken of
// a node of the tree, and a switch, which the player sets as suits them.
type reading struct {
	project     *content.Project
	tree        *content.Tree
	takes       []ir.Take
	play        *story.Story
	holdOutside bool
	meanings    map[*expr.Node]expr.Rule // plain leaves have none
	switches    map[string]*expr.Node
	loose       bool // something was too intricate, and was taken to suit the player
	parts       meter
}

func constant(holds bool) expr.Rule {
	if holds {
		return expr.Rule{}
	}
	return rule.Any[*expr.Node]()
}

func (r *reading) holdsNow(leaf *expr.Node) bool { return r.play != nil && r.play.Has(leaf) }

// meaning gives the rule that a leaf stands for, or false for a plain leaf.
func (r *reading) meaning(leaf *expr.Node) (expr.Rule, bool) {
	if r.switches[leaf.Text] == leaf || leaf.Op == expr.OpTaken && r.project.Nodes[leaf.Slot].Tree == r.tree && !r.holdsNow(leaf) {
		return expr.Rule{}, false
	}
	meaning, known := r.meanings[leaf]
	if !known {
		meaning = r.restate(leaf)
		r.meanings[leaf] = meaning
	}
	return meaning, true
}

func (r *reading) restate(leaf *expr.Node) expr.Rule {
	switch leaf.Op {
	case expr.OpKey:
		return r.key(r.project.Keys[leaf.Slot])
	case expr.OpComputed:
		return r.project.Definition(leaf).Requirement
	case expr.OpTaken, expr.OpCanTake:
		switch node := r.project.Nodes[leaf.Slot]; {
		case r.holdsNow(node.Taken) && node.Tree == r.tree:
			return constant(leaf.Op == expr.OpTaken)
		case node.Tree != r.tree:
			return r.outside(leaf)
		default:
			return r.canTake(r.takes[indexOf(node)])
		}
	}
	for part := range leaf.Walk() {
		if part.Op == expr.OpVariable || part.Op == expr.OpVisits || part.Op == expr.OpTurnsSince {
			return r.outside(leaf)
		}
	}
	const lettersToAPart = 32
	cases := maxCases
	split := byCases(leaf, supposed{}, &cases)
	if r.parts.work += (maxCases - cases) * (1 + len(leaf.Text)/lettersToAPart); cases >= 0 {
		return split
	}
	r.loose = true
	return r.suits(leaf.Text)
}

// canTake assumes that the player can afford the node, or cannot, as suits them.
func (r *reading) canTake(take ir.Take) expr.Rule {
	parts := []expr.Rule{rule.Not(rule.Has(take.Node.Taken)), take.Requirement()}
	if take.Node.CostOf(nil) > 0 {
		parts = append(parts, r.suits("the price of "+take.Node.ID))
	}
	return rule.All(parts...)
}

func (r *reading) key(key *content.Key) expr.Rule {
	var sources []expr.Rule
	fromOutside, earned := key.Held || key.External || len(key.GrantedBy) > 0, false
	for _, node := range key.Nodes {
		switch {
		case node.Tree != r.tree:
			fromOutside = true
		case r.holdsNow(node.Taken):
			earned = true
		default:
			sources = append(sources, rule.Has(node.Taken))
		}
	}
	if r.holdsNow(key.Ref) && (earned || !fromOutside) {
		return constant(true)
	}
	if fromOutside {
		sources = append(sources, r.outside(key.Ref))
	}
	return rule.Any(sources...)
}

func (r *reading) outside(leaf *expr.Node) expr.Rule {
	if r.holdOutside {
		return constant(r.holdsNow(leaf))
	}
	return r.suits(leaf.Text)
}

func (r *reading) suits(name string) expr.Rule {
	if r.switches[name] == nil {
		r.switches[name] = &expr.Node{Op: expr.OpKey, Type: expr.Bool, Text: name, Slot: none}
	}
	return rule.Has(r.switches[name])
}

// byCases restates a leaf that reads keys and no variables, such as select(a, b, c), by trying each key both ways.
func byCases(leaf *expr.Node, known supposed, cases *int) expr.Rule {
	value, err := leaf.Eval(known)
	open, isOpen := errors.AsType[unanswered](err)
	if !isOpen {
		return constant(err == nil && value.Bool())
	}
	if *cases--; *cases < 0 {
		return constant(false)
	}
	held := rule.Has(open.key)
	return rule.Any(
		rule.All(held, byCases(leaf, known.with(open.key, true), cases)),
		rule.All(rule.Not(held), byCases(leaf, known.with(open.key, false), cases)))
}

// supposed gives some keys a value. As an expr.Env it has no variables, visits or dice.
type supposed map[*expr.Node]bool

type unanswered struct{ key *expr.Node }

func (u unanswered) Error() string { return u.key.Text + " has no value yet" }

func (s supposed) with(key *expr.Node, holds bool) supposed {
	more := supposed{key: holds}
	maps.Copy(more, s)
	return more
}

func (s supposed) Test(key *expr.Node) (bool, error) {
	if holds, known := s[key]; known {
		return holds, nil
	}
	return false, unanswered{key}
}

func (supposed) Variable(int) expr.Value   { return expr.Value{} }
func (supposed) Visits(string) (int, int)  { return 0, -1 }
func (supposed) Random(low, _ int64) int64 { return low }
