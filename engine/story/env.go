package story

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// env is a story as expressions see it.
type env Story

func (s *Story) env() *env { return (*env)(s) }

func (e *env) Variable(slot int) expr.Value { return e.variables[slot] }

func (e *env) Visits(name string) (count, turnsSince int) {
	named := e.program.project.Sequence(name)
	if named == nil || e.sequences[named.Index].visits == 0 {
		return 0, -1
	}
	visited := e.sequences[named.Index]
	return visited.visits, e.turn - visited.lastVisit
}

func (e *env) Test(n *expr.Node) (bool, error) {
	switch n.Op {
	case expr.OpKey:
		return e.keys.has(n.Slot), nil
	case expr.OpTaken:
		return e.taken.has(n.Slot), nil
	}
	project, slot := e.program.project, n.Slot
	if n.Op == expr.OpCanTake {
		if e.taken.has(slot) || !(*Story)(e).CanAfford(project.Nodes[slot]) {
			return false, nil
		}
		slot += len(project.Keys)
	}
	if holds, known := e.memo.recall(slot); known {
		return holds, nil
	}
	holds, err := e.holds(project.Definition(n))
	if err == nil {
		e.memo.note(slot, holds, len(project.Keys)+len(project.Nodes))
	}
	return holds, err
}

// holds works out a rule. No rule at all holds.
func (e *env) holds(r *content.Rule) (bool, error) {
	if r == nil {
		return true, nil
	}
	value, err := r.Expr.Eval(e)
	return value.Bool(), err
}

// Has answers the runner, which has no way to take an error. So the first is noted, and aborts the chain.
func (e *env) Has(leaf *expr.Node) bool {
	if e.Observer.Tested != nil {
		_, o := e.program.locate(e.runner.Position())
		e.Observer.Tested(o.step)
	}
	value, err := leaf.Eval(e)
	if err != nil && e.fault == nil {
		if _, o := e.program.locate(e.runner.Position()); !(*Story)(e).IsSpent(o.step) {
			e.fault = runtimeAbort(o.step, err)
		}
	}
	return err == nil && value.Bool()
}

// Has answers a leaf of a rule for display. One that cannot be worked out fails, and aborts nothing.
func (s *Story) Has(leaf *expr.Node) bool {
	value, err := leaf.Eval(s.env())
	return err == nil && value.Bool()
}

// Meets reports whether a rule holds, as no rule at all does. One that cannot be worked out fails, and aborts nothing.
func (s *Story) Meets(r *content.Rule) bool {
	holds, err := s.env().holds(r)
	return err == nil && holds
}

// CanAfford reports whether each variable in a node's cost has that much.
func (s *Story) CanAfford(node *content.Node) bool {
	for _, cost := range node.Cost {
		if !s.has(cost) {
			return false
		}
	}
	return true
}

func (s *Story) has(cost content.Amount) bool {
	return expr.Compare(s.variables[cost.Variable.Index], cost.Value) >= 0
}

// Env gives the state as rules read it. It is not for expressions that roll.
func (s *Story) Env() expr.Env { return s.env() }
