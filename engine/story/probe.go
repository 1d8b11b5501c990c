package story

import (
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
)

// Dice stands in for the seeded dice, for a step that rolls. It must give a number from low to high.
// Forced rolls still come first.
type Dice func(step *content.Step, low, high int64) int64

// CopyFrom puts the story at the same point as another of the same program. It
// keeps its own handlers, and costs less than a fork.
func (s *Story) CopyFrom(other *Story) {
	old := *s
	*s = *other
	s.OnAsk, s.Dice, s.Observer, s.memo = old.OnAsk, old.Dice, old.Observer, old.memo
	s.runner, s.state = other.runner.Clone(), other.copyOver(&old.state)
	s.memo.forget()
}

// Env gives the state as rules read it. It is not for expressions that roll.
func (s *Story) Env() expr.Env { return s.env() }

// Varied counts the runs of a vary.
func (s *Story) Varied(vary *content.Step) int { return s.varied[vary.Counter] }

// Callers gives the steps and options whose calls are under way, outermost first.
func (s *Story) Callers() []*content.Step {
	if s.runner.Depth() < 2 {
		return nil
	}
	stack := s.runner.Stack()
	callers := make([]*content.Step, len(stack)-1)
	for i := range callers {
		_, o := s.program.locate(stack[i])
		callers[i] = o.step
	}
	return callers
}
