package explore

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func (f *flow) noteWrites(at point) {
	s := &f.sites[at]
	write := func(c cell) { f.cell[c].writers = append(f.cell[c].writers, at) }
	writeVariable := func(slot int, falls bool) {
		f.cell[slot].falls = f.cell[slot].falls || falls
		write(cell(slot))
		for _, item := range f.itemsWritten(s.step, slot) {
			write(item)
		}
	}
	node, keys := s.node, []*content.Key(nil)
	switch {
	case s.kind == kindEnter:
		write(f.cellOf(cellVisits, s.sequence.Index))
		write(f.cellOf(cellSince, s.sequence.Index))
	case s.does(content.VerbSet):
		slot := s.step.Set.Variable.Slot
		writeVariable(slot, !raises(s.step.Set))
		f.cell[slot].sources = append(f.cell[slot].sources, s.reads...)
	case s.does(content.VerbAsk):
		writeVariable(s.step.Into.Index, true)
	case s.kind == kindAct:
		node, keys = s.step.Node, s.step.Keys
	}
	if node != nil {
		keys = node.Grants
		write(f.cellOf(cellTaken, node.Index))
		for _, cost := range node.Cost {
			writeVariable(cost.Variable.Index, true)
		}
	}
	for _, key := range keys {
		write(f.cellOf(cellKey, key.Index))
	}
}

// itemsWritten gives the items of a list that a step may change: one, if it only adds or removes that.
func (f *flow) itemsWritten(step *content.Step, list int) []cell {
	if step == nil || step.Set == nil {
		return f.cell[list].items
	}
	n := step.Set.Value
	if n.Op != expr.OpAdd && n.Op != expr.OpSubtract || n.Args[0].Op != expr.OpVariable || n.Args[0].Slot != list || n.Args[1].Op != expr.OpConstant {
		return f.cell[list].items
	}
	if item, isTested := f.itemCells[listItem{list, n.Args[1].Value.String()}]; isTested {
		return []cell{item}
	}
	return nil
}

func raises(set *expr.Assignment) bool {
	n := set.Value
	return n.Op == expr.OpAdd && n.Args[0] == set.Variable && n.Args[1].Op == expr.OpConstant && n.Args[1].Value.Float() >= 0
}
