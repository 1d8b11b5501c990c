package lower

import (
	"cmp"
	"fmt"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// jump writes a goto or a call. A nil target ends the chain.
func (w *stepLowerer) jump(target *ir.Term) []*ir.Step {
	s := w.step
	to := func(name string) []*ir.Step { return []*ir.Step{w.newStep(s.Verb, name)} }
	if target == nil {
		return to(content.End)
	}
	if name, ok := target.ConstantText(); ok && sequenceName(name) != "" {
		return to(sequenceName(name))
	}
	if target.Op == ir.Select {
		step := w.newStep(content.VerbIf, cmp.Or(w.rule(target.Args[0]), "false"))
		step.Body, step.Else = w.jump(target.Args[1]), w.jump(target.Args[2])
		return []*ir.Step{step}
	}
	names := w.sequences
	if target.Op == ir.Var {
		v := w.variables[target.Text]
		if v.final == expr.Sequence {
			return to("$" + v.name)
		}
		if v.closed {
			names = v.targets
		}
	}
	name := w.try(func() string {
		if len(names) > maxTargets {
			w.fail("This name is worked out as the game runs, and could be that of more than %d sequences.", maxTargets)
		}
		return w.expect(w.code(target), expr.String).text
	})
	if name == "" {
		return w.deadEnd()
	}
	// A copy, since the sequence that is called may change what the name was made of.
	if s.Verb == content.VerbCall || target.Op != ir.Var {
		held := w.temporary(fmt.Sprintf("target_%d", s.At.Line), expr.String)
		w.prelude = append(w.prelude, w.newStep(content.VerbSet, held+" = "+name))
		name = held
	}
	var steps []*ir.Step
	for _, candidate := range names {
		step := w.newStep(s.Verb, sequenceName(candidate))
		step.When = ir.Code(name + " == " + ir.Quote(candidate))
		w.CountText(s.At, step.Term.Code()+step.When.Code())
		steps = append(steps, step)
	}
	return append(steps, w.deadEnd()...)
}

// deadEnd keeps a goto that leads nowhere from running on into the steps after it.
func (w *stepLowerer) deadEnd() []*ir.Step {
	if w.step.Verb == content.VerbCall {
		return nil
	}
	return w.jump(nil)
}
