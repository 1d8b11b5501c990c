package balance

import (
	"errors"
	"maps"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/economy"
	"github.com/plotloom/plotloom/internal/interval"
	"github.com/plotloom/plotloom/internal/ir"
)

// maxCases bounds the cases into which one leaf, or one rule's outside keys, are split.
const maxCases = 1024

// expander rewrites the leaves of rules in two kinds of plain leaf. One is that a node of the tree is taken. The
// other is an assumption: something from outside the tree, which may have whichever value helps the player.
type expander struct {
	project     *content.Project
	tree        *content.Tree
	takes       []ir.Take
	play        *story.Story
	economy     *economy.Economy
	start       *economy.State
	without     *content.Node
	expansions  map[*expr.Node]expr.Rule // plain leaves have none
	assumptions map[string]*expr.Node
	relaxed     bool // something that the tree decides became an assumption
	waits       bool // a rule has a threshold
	parts       stepCounter
	steps       *stepCounter
}

func constant(holds bool) expr.Rule {
	if holds {
		return expr.Rule{}
	}
	return rule.Any[*expr.Node]()
}

func (r *expander) holdsNow(leaf *expr.Node) bool { return r.play != nil && r.play.Has(leaf) }

// expansion gives the rule that a leaf stands for, or false for a plain leaf.
func (r *expander) expansion(leaf *expr.Node) (expr.Rule, bool) {
	if r.assumptions[leaf.Text] == leaf ||
		leaf.Op == expr.OpTaken && r.project.Nodes[leaf.Slot].Tree == r.tree && !r.holdsNow(leaf) {
		return expr.Rule{}, false
	}
	expansion, known := r.expansions[leaf]
	if !known {
		expansion = r.expand(leaf)
		r.expansions[leaf] = expansion
	}
	return expansion, true
}

func (r *expander) expand(leaf *expr.Node) expr.Rule {
	term := r.economy.Term(leaf)
	if term == nil {
		return r.relax(leaf)
	}
	r.waits = r.waits || term.ReadsAmounts()
	switch leaf.Op {
	case expr.OpKey:
		return r.key(r.project.Keys[leaf.Slot], term)
	case expr.OpComputed:
		return r.project.Definition(leaf).Requirement
	case expr.OpTaken, expr.OpCanTake:
		if node := r.project.Nodes[leaf.Slot]; node.Tree == r.tree && node.Ranks == 1 && !r.holdsNow(node.Taken) {
			return r.canTake(r.takes[indexOf(node)])
		}
	}
	readsKeys, readsNumbers := false, false
	for part := range leaf.Walk() {
		isKey := part.Op >= expr.OpKey && part.Op <= expr.OpCanTake
		readsKeys = readsKeys || isKey && part != leaf
		readsNumbers = readsNumbers || part.ReadsState() && !isKey
	}
	switch {
	case readsKeys && !readsNumbers:
		return r.split(leaf)
	case readsKeys || term.ReadsRanks():
		return r.relax(leaf)
	}
	switch r.start.Chance(term, nil) {
	case interval.Span{Lo: 0, Hi: 0}:
		return constant(false)
	case interval.Span{Lo: 1, Hi: 1}:
		return constant(true)
	case interval.Span{Lo: 0, Hi: 1}:
		return r.assume(leaf.Text)
	}
	return r.relax(leaf) // it cannot be worked out
}

// relax lets a leaf that gates cannot express have either value. The search of the economy then decides it.
func (r *expander) relax(leaf *expr.Node) expr.Rule {
	r.relaxed = true
	return r.assume(leaf.Text)
}

func (r *expander) split(leaf *expr.Node) expr.Rule {
	cases := maxCases
	split := r.splitCases(leaf, assignment{}, &cases)
	r.parts.work += maxCases - cases
	r.steps.work += (maxCases - cases) * len(leaf.Text) // each case works the leaf out again
	if cases < 0 {
		return r.relax(leaf)
	}
	return split
}

// canTake treats whether the player can afford the node as an assumption.
func (r *expander) canTake(take ir.Take) expr.Rule {
	parts := []expr.Rule{rule.Not(rule.Has(take.Node.Taken)), take.Requirement()}
	if len(take.Prices) > 0 {
		parts = append(parts, r.assume("the price of "+take.Node.ID))
	}
	return rule.All(parts...)
}

func (r *expander) key(key *content.Key, term *economy.Term) expr.Rule {
	var sources []expr.Rule
	for _, node := range key.Nodes {
		if node.Tree == r.tree && !r.holdsNow(node.Taken) {
			sources = append(sources, rule.Has(node.Taken))
		}
	}
	if r.holdsNow(key.Ref) || r.play == nil && key.Held {
		sources = []expr.Rule{constant(true)}
	}
	switch granted, revoked := term.Moves(); {
	case granted && revoked:
		return r.assume(key.Name)
	case granted:
		return rule.Any(append(sources, r.assume(key.Name))...)
	case revoked:
		return rule.All(rule.Any(sources...), r.assume(key.Name))
	}
	return rule.Any(sources...)
}

func (r *expander) assume(name string) expr.Rule {
	if r.assumptions[name] == nil {
		r.assumptions[name] = &expr.Node{Op: expr.OpKey, Type: expr.Bool, Text: name, Slot: none}
	}
	return rule.Has(r.assumptions[name])
}

// splitCases rewrites a leaf that reads keys and no variables, such as select(a, b, c), by trying each key both ways.
func (r *expander) splitCases(leaf *expr.Node, known assignment, cases *int) expr.Rule {
	value, err := leaf.Eval(known)
	open, isOpen := errors.AsType[unassigned](err)
	if !isOpen {
		r.relaxed = r.relaxed || err != nil
		return constant(err == nil && value.Bool())
	}
	*cases--
	if *cases < 0 {
		return constant(false)
	}
	held := rule.Has(open.key)
	return rule.Any(
		rule.All(held, r.splitCases(leaf, known.with(open.key, true), cases)),
		rule.All(rule.Not(held), r.splitCases(leaf, known.with(open.key, false), cases)))
}

// assignment gives some keys a value. As an expr.Env it has no variables, visits or dice.
type assignment map[*expr.Node]bool

type unassigned struct{ key *expr.Node }

func (u unassigned) Error() string { return u.key.Text + " has no value yet" }

func (s assignment) with(key *expr.Node, holds bool) assignment {
	more := assignment{key: holds}
	maps.Copy(more, s)
	return more
}

func (s assignment) Test(key *expr.Node) (bool, error) {
	if holds, known := s[key]; known {
		return holds, nil
	}
	return false, unassigned{key}
}

func (assignment) Number(n *expr.Node) (expr.Value, error) { return expr.Zero(n.Type), nil }

func (assignment) Variable(int) expr.Value   { return expr.Value{} }
func (assignment) Visits(string) (int, int)  { return 0, -1 }
func (assignment) Random(low, _ int64) int64 { return low }
