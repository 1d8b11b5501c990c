package lower

import (
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// set lowers an assignment. One to a list becomes a step for each item, and one of a question becomes an ask.
func (w *stepLowerer) set() (steps []*ir.Step) {
	s := w.step
	v, value := w.variables[s.Name], s.Term
	assign := func(operator string, value code) {
		steps = append(steps, w.newStep(content.VerbSet, v.name+" "+operator+"= "+value.text))
	}
	changes := len(value.Args) == 2 && value.Args[0].Equals(ir.Leaf(ir.Var, s.Name))
	w.mayRoll = true
	if w.try(func() string {
		switch {
		case v.declaration != nil && v.declaration.Computed:
			w.fail("“%s” is computed, and cannot be set.", v.key)
		case value.Op == ir.Ask && w.answerType(value) == v.final:
			w.ask(value, v.name)
			if w.cause == "" {
				steps, w.prelude = w.prelude, nil
			}
		case v.final == expr.Sequence:
			assign("", w.sequence(value))
		case v.final == expr.List && value.Op == ir.Items:
			assign("", atom(expr.List, "%s", w.temporary("no_items", expr.List)))
			for _, item := range value.Args {
				assign("+", w.expect(w.code(item), expr.String))
			}
		case v.final == expr.List && changes && (value.Op == ir.Add || value.Op == ir.Subtract) &&
			value.Args[1].Op == ir.Items:
			for _, item := range value.Args[1].Args {
				assign(string(value.Op), w.expect(w.code(item), expr.String))
			}
		case changes && (v.final == expr.Int || v.final == expr.Float) &&
			(value.Op == ir.Add || value.Op == ir.Subtract || value.Op == ir.Multiply):
			assign(string(value.Op), w.expect(w.code(value.Args[1]), v.final))
		default:
			assign("", w.expect(w.code(value), v.final))
		}
		return v.name
	}) == "" {
		return nil
	}
	return steps
}

func (w *stepLowerer) sequence(t *ir.Term) code {
	switch t.Op {
	case ir.Text:
		return atom(expr.Sequence, "sequence(%s)", ir.Quote(sequenceName(t.Text)))
	case ir.Select:
		return w.selection(t, w.sequence)
	}
	return w.expect(w.code(t), expr.Sequence)
}
