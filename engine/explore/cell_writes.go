package explore

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// writer is an instruction's write to a cell, or to the list that the cell is an item of.
type writer struct {
	at point
	ir.Write
}

func (f *flow) findFixed() {
	for i, variable := range f.project.Variables {
		f.cell[i].fixed = !variable.External
	}
	for i := range f.sites {
		for _, write := range f.sites[i].Writes() {
			if write.Kind == ir.Variable {
				f.cell[write.Index].fixed = false
			}
		}
	}
}

func (f *flow) noteWrites(at point) {
	for _, write := range f.sites[at].Writes() {
		// These are written by the step that reads them or by any choice, so they give a search no place to go.
		if write.Kind == ir.Spent || write.Kind == ir.Varied || write.Kind == ir.Turns {
			continue
		}
		info := &f.cell[f.cellAt(write.Location)]
		info.writers = append(info.writers, writer{at, write})
		info.mayDecrease = info.mayDecrease || f.sites[at].Op == ir.OpRefund
		if write.Kind != ir.Variable {
			continue
		}
		info.mayDecrease = info.mayDecrease || !raises(write)
		if write.Value != nil {
			info.sources = append(info.sources, f.sites[at].reads...)
		}
		write.Replaces = write.Replaces && write.Value == nil // an item is not among what a list's value reads
		for _, item := range f.itemsWritten(write) {
			f.cell[item].writers = append(f.cell[item].writers, writer{at, write})
		}
	}
}

// notePassing notes the writes of a with to params, and of a result to the into of each caller.
func (f *flow) notePassing(at point) {
	s := &f.sites[at]
	note := func(to *content.Variable, n *expr.Node) {
		info, write := &f.cell[to.Index], writer{at, ir.Write{Location: ir.Location{Index: to.Index}, Value: n}}
		if last := len(info.writers) - 1; last >= 0 && info.writers[last].at == at {
			return
		}
		info.writers, info.sources = append(info.writers, write), f.appendReads(info.sources, n)
		for _, item := range info.items {
			f.cell[item].writers = append(f.cell[item].writers, write)
		}
		f.relate(n, cell(to.Index))
	}
	if s.Op == ir.OpResult {
		for _, caller := range f.callers[s.Sequence.Index] {
			if into := f.sites[caller].Step.Into; into != nil {
				note(into, s.Step.Result.Expr)
			}
		}
	}
	if s.Target == nil || s.Op == ir.OpGathered || s.Arguments() == nil {
		return
	}
	for _, sequence := range f.destinations(s.Target) {
		for _, item := range s.Arguments().Items {
			if sequence != nil && sequence.Param(item.Name) != nil {
				note(sequence.Param(item.Name), ir.Argument(&item, sequence.Param(item.Name)))
			}
		}
	}
}

// itemsWritten gives the items of a list that a write may change: one, if it only adds or removes that.
func (f *flow) itemsWritten(write ir.Write) []cell {
	operand, isUpdate := constantUpdate(write)
	if !isUpdate {
		return f.cell[write.Index].items
	}
	if item, isTested := f.itemCells[listItem{write.Index, operand.String()}]; isTested {
		return []cell{item}
	}
	return nil
}

// constantUpdate gives the k of x += k or x -= k.
func constantUpdate(write ir.Write) (expr.Value, bool) {
	n := write.Value
	if n == nil || n.Op != expr.OpAdd && n.Op != expr.OpSubtract {
		return expr.Value{}, false
	}
	own, operand := n.Args[0], n.Args[1]
	return operand.Value, own.Op == expr.OpVariable && own.Slot == write.Index && operand.Op == expr.OpConstant
}

func raises(write ir.Write) bool {
	operand, isUpdate := constantUpdate(write)
	return isUpdate && write.Value.Op == expr.OpAdd && operand.Float() >= 0
}
