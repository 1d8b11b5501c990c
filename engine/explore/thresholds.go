package explore

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file collects from the rules the values at which a cell's behaviour may change.

const (
	maxModulus  = 5040
	maxHints    = 256
	maxLiterals = 4096 // that one string is compared with, or one list searched for
)

// noteConstants records the constants that an expression compares each cell with. They only decide how finely a model
// splits that cell's values, so missing one costs precision and never soundness.
func (f *flow) noteConstants(whole *expr.Node) {
	for n := range whole.Walk() {
		for _, item := range itemsTested(n) {
			list, c := &f.cell[item.list], cell(len(f.cell))
			if _, known := f.itemCells[item]; !known && len(list.items) < maxLiterals {
				f.itemCells[item], list.items = c, append(list.items, c)
				f.cell = append(f.cell,
					cellInfo{kind: cellItem, index: item.list, item: item.item, typ: expr.Bool, owner: list.owner})
			}
		}
	}
	for n := range whole.Walk() {
		f.noteSize(n.Value)
		switch {
		case n.Op == expr.OpComputed || n.Op == expr.OpCanTake || n.Op == expr.OpStat:
			f.define(n)
		case n.Op == expr.OpRank && len(f.project.Counted(n)) > 1:
			f.noteSum(f.appendReads(nil, n))
		case isComparison(n):
			f.relate(n)
			f.noteThreshold(n.Args[0], n.Args[1])
			f.noteThreshold(n.Args[1], n.Args[0])
		case n.Op == expr.OpHas || n.Op == expr.OpHasAll || n.Op == expr.OpHasText:
			f.relate(n)
		case n.Op == expr.OpDivide || n.Op == expr.OpRemainder:
			f.relate(n)
			f.noteThreshold(n.Args[1], &expr.Node{Value: expr.IntValue(0)})
			f.noteModulus(n)
		}
	}
}

func isComparison(n *expr.Node) bool { return n.Op >= expr.OpEqual && n.Op <= expr.OpGreaterOrEqual }

func isNumber(t expr.Type) bool { return t == expr.Int || t == expr.Float }

func (f *flow) define(leaf *expr.Node) {
	if _, done := f.defined[leaf]; done {
		return
	}
	if leaf.Op == expr.OpStat {
		f.defineStat(f.project.Stats[leaf.Slot])
		return
	}
	if rule := f.project.Definition(leaf); rule != nil {
		f.noteConstants(rule.Expr)
	}
	for _, price := range f.pricesOf(leaf) {
		f.noteThreshold(price.InHand.Args[0], price.InHand.Args[1])
		if !price.IsPlain() {
			f.noteConstants(price.InHand)
		}
	}
	reads := sorted(f.appendReads(nil, f.lowered.Definition(leaf)))
	f.defined[leaf] = reads[:min(len(reads), maxReads)]
}

func (f *flow) defineStat(stat *content.Stat) {
	f.noteConstants(stat.Base.Expr)
	reads := f.appendReads(nil, stat.Base.Expr)
	for _, effect := range stat.Effects {
		reads = append(reads, f.rankCell(effect.Node))
	}
	reads = sorted(reads)
	f.noteSum(reads)
	f.defined[stat.Ref] = reads[:min(len(reads), maxReads)]
}

func (f *flow) noteSum(cells []cell) {
	for _, c := range cells {
		f.cell[c].inSums = true
	}
}

// pricesOf gives the prices that a can_take asks for. Any other expression has none.
func (f *flow) pricesOf(n *expr.Node) []ir.Price {
	if n.Op != expr.OpCanTake {
		return nil
	}
	return f.lowered.Takes[n.Slot].Prices
}

// constant gives the value of a literal, with its sign.
func constant(n *expr.Node) (expr.Value, bool) {
	if n.Op != expr.OpConstant && (n.Op != expr.OpNegate || n.Args[0].Op != expr.OpConstant) {
		return expr.Value{}, false
	}
	value, err := n.Eval(nil)
	return value, err == nil
}

// fixedValue gives that of a literal, or of a variable that nothing changes.
func (f *flow) fixedValue(n *expr.Node) (expr.Value, bool) {
	if n.Op == expr.OpVariable && f.cell[n.Slot].fixed {
		return f.project.Variables[n.Slot].Start, true
	}
	return constant(n)
}

func (f *flow) noteThreshold(side, other *expr.Node) {
	c, isCell := f.cellIn(side)
	value, isConstant := f.fixedValue(other)
	if !isCell || !isConstant {
		return
	}
	if info := &f.cell[c]; isNumber(value.Type()) {
		info.thresholds = append(info.thresholds, value.Rounded().Float())
	} else if value.Type() == expr.String && len(info.literals) < maxLiterals &&
		!slices.Contains(info.literals, value) {
		info.literals = append(info.literals, value)
	}
}

func (f *flow) noteModulus(n *expr.Node) {
	by, isConstant := constant(n.Args[1])
	if n.Op != expr.OpRemainder || !isConstant || by.Int() == 0 || math.Abs(by.Float()) > maxModulus {
		return
	}
	for _, c := range f.appendReads(nil, n.Args[0]) {
		if modulus := lcm(max(1, f.cell[c].modulus), max(by.Int(), -by.Int())); modulus <= maxModulus {
			f.cell[c].modulus = modulus
		}
	}
}

// noteStride keeps the remainder of an int that its sets only move by multiples of one number.
func (f *flow) noteStride(info *cellInfo) {
	stride := int64(0)
	for _, write := range info.writers {
		if n := write.Value; n != nil && info.typ == expr.Int {
			if (n.Op == expr.OpAdd || n.Op == expr.OpSubtract) && n.Args[1].Op == expr.OpConstant {
				stride = gcd(stride, n.Args[1].Value.Int())
			}
		}
	}
	if stride > 1 && stride <= maxModulus && lcm(max(1, info.modulus), stride) <= maxModulus {
		info.modulus = lcm(max(1, info.modulus), stride)
	}
}

func (info *cellInfo) isInArithmetic() bool { return info.inSums || len(info.related) > 1 }

func (c *cells) isNoNumberVariable(of cell) bool {
	return c.cell[of].kind != ir.Variable || !isNumber(c.cell[of].typ)
}

// relate lets the variables of one expression, and the one that it is assigned to, share its constants.
func (f *flow) relate(whole *expr.Node, members ...cell) {
	var constants []expr.Value
	sums := false
	for n := range whole.Walk() {
		if value, is := f.fixedValue(n); is {
			constants = append(constants, value)
		} else if c, is := f.cellIn(n); is && f.cell[c].typ != expr.Bool {
			members = append(members, c)
		} else if n.Op == expr.OpStat {
			f.define(n)
			members = append(members, slices.DeleteFunc(slices.Clone(f.defined[n]), f.isNoNumberVariable)...)
		}
		sums = sums || n.Op >= expr.OpAdd && n.Op != expr.OpRandom && n.Op != expr.OpRank && n.Op != expr.OpTurns
	}
	members = sorted(members)
	for _, c := range members {
		info := &f.cell[c]
		info.related = append(info.related, members[:min(len(members), maxRelated)]...)
		info.inSums = info.inSums || sums
		for _, value := range constants {
			if len(info.hints) < maxHints && !slices.Contains(info.hints, value) {
				info.hints = append(info.hints, value)
			}
		}
	}
}
