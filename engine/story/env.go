package story

import (
	"errors"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// env is a story as expressions and tools see it.
type env Story

func (s *Story) env() *env { return (*env)(s) }

func (e *env) Variable(slot int) expr.Value {
	if slot < len(e.variables) {
		return e.variables[slot]
	}
	return (*Story)(e).param(slot)
}

func (e *env) Visits(name string) (count, turnsSince int) {
	named := e.program.project.Sequence(name)
	if named == nil {
		return 0, -1
	}
	return e.sequences[named.Index].visits, e.turnsSince(named.Index)
}

func (e *env) turnsSince(sequence int) int {
	if e.sequences[sequence].visits == 0 {
		return -1
	}
	return e.turn - e.sequences[sequence].lastVisit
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
		slot += len(project.Keys)
	}
	if holds, known := e.memo.recall(slot); known {
		return holds, nil
	}
	value, err := e.program.lowered.Definition(n).Eval(e)
	if err == nil {
		e.memo.note(slot, value.Bool(), len(project.Keys)+len(project.Nodes))
	}
	return value.Bool(), err
}

func (e *env) Number(n *expr.Node) (expr.Value, error) {
	project := e.program.project
	if n.Op == expr.OpTurns {
		return expr.IntValue(int64(e.turn)), nil
	}
	if n.Op == expr.OpRank {
		return expr.IntValue(int64((*Story)(e).takes(project.Counted(n)))), nil
	}
	if value, known := e.memo.recallStat(n.Slot); known {
		return value, nil
	}
	value, err := ir.EvalStat(project.Stats[n.Slot], e, e.rank)
	if err == nil {
		e.memo.noteStat(n.Slot, value, len(project.Stats))
	}
	return value, err
}

// holds works out a rule. No rule at all holds.
func (e *env) holds(r *content.Rule) (bool, error) {
	if r == nil {
		return true, nil
	}
	value, err := r.Expr.Eval(e)
	return value.Bool(), err
}

// guardEnv is a story as the rule of the current OpGuard sees it.
type guardEnv Story

// Has cannot give an error, so it notes the first one for abortIfDue. That of a spent step does not count.
func (g *guardEnv) Has(leaf *expr.Node) bool {
	s := (*Story)(g)
	step := s.program.at(s.pc).Step
	s.tested(step)
	value, err := leaf.Eval(s.env())
	if err != nil && s.fault == nil && !s.isSpent(step) {
		s.fault = runtimeAbort(step, err)
	}
	return err == nil && value.Bool()
}

// Has answers a leaf of a rule for display. One that cannot be worked out fails, and aborts nothing.
func (s *Story) Has(leaf *expr.Node) bool {
	value, err := s.peek(leaf)
	return err == nil && value.Bool()
}

// ErrDice is why a tool gets no answer for a part of an if's rule that rolls the dice.
var ErrDice = errors.New("it depends on the dice")

// peek works out an expression for a tool, and so never rolls.
func (s *Story) peek(n *expr.Node) (expr.Value, error) {
	if n.HasDice() {
		return expr.Value{}, ErrDice
	}
	return n.Eval(s.env())
}
