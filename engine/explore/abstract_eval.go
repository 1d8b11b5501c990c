package explore

import (
	"math"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// evaluator is the abstract interpreter of expressions: it gives the set of values that one may have in a state of
// the model. Where all operands are known, package expr works out the result.
type evaluator struct {
	*slice
	env     env
	mayFail bool
	defined map[*expr.Node]outcome
	// assigned is the variable of the set that is being worked out, or -1.
	assigned cell
	dice     rollEnumerator
	scratch  [3]expr.Node
	operands [2]*expr.Node
}

type outcome struct {
	value
	mayFail bool
}

func (b *evaluator) look(at env) {
	if b.env != at {
		b.env = at
		clear(b.defined)
	}
}

// outcomeOf bounds a whole expression.
func (b *evaluator) outcomeOf(n *expr.Node) outcome {
	outer := b.mayFail
	b.mayFail = false
	v := b.eval(n)
	o := outcome{v, b.mayFail}
	b.mayFail = outer
	return o
}

// outcomeOfDefinition bounds a stat, a computed key or a can_take, once for each state.
func (b *evaluator) outcomeOfDefinition(n *expr.Node) outcome {
	o, done := b.defined[n]
	if done {
		return o
	}
	if n.Op == expr.OpStat {
		o = b.stat(b.project.Stats[n.Slot])
	} else {
		o = b.outcomeOf(b.lowered.Definition(n))
	}
	b.defined[n] = o
	return o
}

func (b *evaluator) rule(r *content.Rule) value {
	if r == nil {
		return yes
	}
	return b.eval(r.Expr)
}

func (b *evaluator) read(c cell) value { return b.valueOf(b.env, c) }

func (b *evaluator) eval(n *expr.Node) value {
	switch n.Op {
	case expr.OpConstant:
		return exactly(n.Value)
	case expr.OpVariable, expr.OpKey:
		c, _ := b.cellIn(n)
		return b.read(c)
	case expr.OpTaken:
		node := b.project.Nodes[n.Slot]
		if node.Ranks == 1 {
			return b.read(b.rankCell(node))
		}
		return isAboveZero(b.rank(b.env, node))
	case expr.OpComputed, expr.OpCanTake, expr.OpStat:
		o := b.outcomeOfDefinition(n)
		b.mayFail = b.mayFail || o.mayFail
		return o.value
	case expr.OpRank:
		return b.takes(b.project.Counted(n))
	case expr.OpAll:
		return b.atLeast(int64(len(n.Args)), n.Args)
	case expr.OpAny:
		return b.atLeast(1, n.Args)
	case expr.OpTurns:
		return b.read(b.cellOf(ir.Turns, 0)).within(expr.Int, 0, math.Inf(1))
	}
	if n.IsListOp() {
		return b.listOp(n)
	}
	first := b.eval(n.Args[0])
	switch {
	case first.void:
		return void
	case n.Op == expr.OpAtLeast && first.isKnown():
		return b.atLeast(first.known.Int(), n.Args[1:])
	case n.Op == expr.OpAtLeast:
		for _, rule := range n.Args[1:] {
			b.eval(rule)
		}
		return anything
	case n.Op == expr.OpSelect:
		return b.either(n, first)
	case n.Op == expr.OpVisits || n.Op == expr.OpTurnsSince:
		return b.visits(n.Op, first)
	case len(n.Args) == 1 && first.isKnown():
		return b.evalExactly(n, first, first)
	case len(n.Args) == 1:
		b.mayFail = b.mayFail || n.Type == expr.Int && n.Op != expr.OpCount && b.magnitude(first) >= math.MaxInt64
		return unaryRange(n.Op, n.Type, first)
	}
	second := b.eval(n.Args[1])
	if second.void {
		return void
	}
	return b.binary(n, first, second)
}

// listOp is exact if all its arguments are known.
func (b *evaluator) listOp(n *expr.Node) value {
	var args []expr.Value
	for _, arg := range n.Args {
		v := b.eval(arg)
		if v.void {
			return void
		}
		if v.isKnown() {
			args = append(args, v.known)
		}
	}
	switch {
	case len(args) < len(n.Args) && n.Op == expr.OpHasAll && n.Args[1].Op == expr.OpConstant:
		all := yes
		for item := range n.Args[1].Value.Items() {
			all = both(all, b.has(n.Args[0], item))
		}
		return all
	case len(args) < len(n.Args) || n.Op == expr.OpText && n.Text == "": // the latter stands for a template
		return anything
	case n.Op == expr.OpPick:
		return b.pickItem(args[0])
	}
	return exactly(n.Apply(args))
}

func (b *evaluator) pickItem(list expr.Value) value {
	items := slices.Collect(list.Items())
	if len(items) < 2 {
		return exactly(list)
	}
	if i, few := b.dice.roll(uint64(len(items) - 1)); few {
		return exactly(expr.ListValue(items[i]))
	}
	return anything
}

// both is "and", where the second counts only if the first holds.
func both(a, b value) value {
	return truth(a.may(true) && b.may(true), a.may(false) || a.may(true) && b.may(false))
}

func not(v value) value { return truth(v.may(false), v.may(true)) }

// atLeast follows every way in which the real one can stop early.
func (b *evaluator) atLeast(needed int64, rules []*expr.Node) value {
	least, most, mayHold, mayFail := needed, needed, false, false // what may still be needed
	for i := 0; ; i++ {
		left := int64(len(rules) - i)
		mayHold, mayFail = mayHold || least <= 0, mayFail || most > left
		least, most = max(least, 1), min(most, left)
		if least > most {
			return truth(mayHold, mayFail)
		}
		v := b.eval(rules[i])
		if v.void {
			return truth(mayHold, mayFail)
		}
		if v.may(true) {
			least--
		}
		if !v.may(false) {
			most--
		}
	}
}

func (b *evaluator) either(n *expr.Node, rule value) value {
	result := void
	for i, holds := range []bool{true, false} {
		if !rule.may(holds) {
			continue
		}
		result = either(n.Type, result, b.eval(n.Args[1+i]).as(n.Type))
	}
	return result
}

func (b *evaluator) visits(op expr.Op, sequence value) value {
	least := 0.0
	if op == expr.OpTurnsSince {
		least = -1
	}
	if c, exists := b.visitCell(op, sequence.known.String()); exists && sequence.isKnown() {
		return b.read(c).within(expr.Int, least, math.Inf(1))
	}
	return between(expr.Int, least, math.Inf(1), 0)
}

func (b *evaluator) evalExactly(n *expr.Node, first, second value) value {
	b.scratch[1].Value, b.scratch[2].Value, b.operands = first.known, second.known,
		[2]*expr.Node{&b.scratch[1], &b.scratch[2]}
	b.scratch[0] = expr.Node{Op: n.Op, Type: n.Type, Args: b.operands[:len(n.Args)]}
	result, err := b.scratch[0].Eval(nil)
	if err != nil {
		b.mayFail = true
		return void
	}
	return exactly(result)
}

func (b *evaluator) binary(n *expr.Node, first, second value) value {
	switch {
	case n.Op == expr.OpRandom:
		return b.roll(first, second)
	case first.isKnown() && second.isKnown():
		return b.evalExactly(n, first, second)
	case n.Op == expr.OpPow:
		return b.power(first, second)
	case n.Op == expr.OpHas && second.isKnown():
		return b.has(n.Args[0], second.known.String())
	case isComparison(n) && (b.differs(first, second) || b.differs(second, first)) && n.Op <= expr.OpNotEqual:
		return truth(n.Op == expr.OpNotEqual, n.Op == expr.OpEqual)
	case isComparison(n):
		return compareRanges(n.Op, first.rounded(), second.rounded())
	case !isNumber(n.Type):
		b.mayFail = b.mayFail || n.Op == expr.OpAdd && b.feedsBack(n.Args[0]) && b.feedsBack(n.Args[1])
		return anything
	}
	b.mayFail = b.mayFail || (n.Op == expr.OpDivide || n.Op == expr.OpRemainder) && second.includes(0) ||
		b.mayOverflow(n, first, second)
	if takesAtMostAll(n) {
		return arithmetic(expr.OpMax, n.Type, exactly(expr.Zero(n.Type)),
			arithmetic(n.Op, n.Type, first, b.eval(otherThan(n.Args[1], n.Args[0]))))
	}
	return arithmetic(n.Op, n.Type, first, second)
}

// takesAtMostAll recognises x - min(x, k), which bounds alone would take for a doubling.
func takesAtMostAll(n *expr.Node) bool {
	if n.Op != expr.OpSubtract || n.Args[0].Op != expr.OpVariable || n.Args[1].Op != expr.OpMin ||
		!slices.Contains(n.Args[1].Args, n.Args[0]) {
		return false
	}
	other := otherThan(n.Args[1], n.Args[0])
	return n.Args[0].Type == n.Type && (other.Op == expr.OpConstant || other.Op == expr.OpVariable)
}

func otherThan(pair, one *expr.Node) *expr.Node {
	return pair.Args[1-slices.Index(pair.Args, one)]
}

func (b *evaluator) differs(other, word value) bool {
	return other.unlike > 0 && slices.Contains(b.cell[other.unlike-1].literals, word.known)
}

// has bounds whether a list has an item, which may be known where the whole list is not.
func (b *evaluator) has(list *expr.Node, item string) value {
	if list.Op == expr.OpVariable {
		if whole := b.read(cell(list.Slot)); whole.isKnown() {
			return exactly(expr.BoolValue(whole.known.Contains(item)))
		}
		if c, exists := b.itemCells[listItem{list.Slot, item}]; exists {
			return b.read(c)
		}
	}
	switch list.Op {
	case expr.OpConstant:
		return exactly(expr.BoolValue(list.Value.Contains(item)))
	case expr.OpUnion:
		return not(both(not(b.has(list.Args[0], item)), not(b.has(list.Args[1], item))))
	case expr.OpDifference:
		return both(b.has(list.Args[0], item), not(b.has(list.Args[1], item)))
	case expr.OpCommon:
		return both(b.has(list.Args[0], item), b.has(list.Args[1], item))
	}
	if list.Op != expr.OpAdd && list.Op != expr.OpSubtract {
		return anything
	}
	changed, after := anything, exactly(expr.BoolValue(list.Op == expr.OpAdd))
	if operand := list.Args[1]; operand.Op == expr.OpConstant || operand.Op == expr.OpVariable {
		changed = b.eval(operand)
	}
	switch {
	case !changed.isKnown():
		return either(expr.Bool, after, b.has(list.Args[0], item))
	case changed.known.String() == item:
		return after
	}
	return b.has(list.Args[0], item)
}

// magnitude takes a number with no bound to be as large as any that the project names.
func (b *evaluator) magnitude(v value) float64 {
	if v.isKnown() {
		return math.Abs(v.known.Float())
	}
	finite := func(x float64) float64 {
		if math.IsInf(x, 0) {
			return b.largest
		}
		return math.Abs(x)
	}
	return max(finite(v.low), finite(v.high))
}

// mayOverflow holds for large numbers, and for a set that can multiply its own
// variable. It does not for a counter, which would take billions of turns.
func (b *evaluator) mayOverflow(n *expr.Node, first, second value) bool {
	x, y, limit := b.magnitude(first), b.magnitude(second), float64(math.MaxInt64)
	if n.Type == expr.Float {
		limit = math.MaxFloat64
	}
	firstGrows, secondGrows := !first.bounded() && b.feedsBack(n.Args[0]), !second.bounded() && b.feedsBack(n.Args[1])
	switch n.Op {
	case expr.OpAdd, expr.OpSubtract:
		return x+y >= limit || firstGrows && secondGrows && !takesAtMostAll(n)
	case expr.OpMultiply:
		return x*y >= limit || firstGrows && y > 1 || secondGrows && x > 1
	case expr.OpDivide:
		least := max(second.low, -second.high, 0)
		return n.Args[1].Type == expr.Float && (x >= limit*least || firstGrows && least < 1)
	default:
		return false
	}
}

// feedsBack reports whether an expression reads something that is made from the variable being set.
func (b *evaluator) feedsBack(n *expr.Node) bool {
	for part := range n.Walk() {
		if b.assigned >= 0 && part.Op == expr.OpVariable && b.feedback[part.Slot] == b.feedback[b.assigned] {
			return true
		}
	}
	return false
}

func (b *evaluator) roll(low, high value) value {
	if !low.isKnown() || !high.isKnown() {
		b.mayFail = b.mayFail || low.high > high.low
		return anything.within(expr.Int, low.low, high.high)
	}
	if low.known.Int() > high.known.Int() {
		b.mayFail = true
		return void
	}
	if offset, few := b.dice.roll(uint64(high.known.Int() - low.known.Int())); few {
		return exactly(expr.IntValue(low.known.Int() + offset))
	}
	return between(expr.Int, low.low, high.high, 0)
}
