package trees

// This file reads a cell of costs as a spreadsheet would.

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
)

// parseCostCell reads an amount, arithmetic to work out, or a change to the present cost as Scale costs takes it.
// isRounded says that a number was made whole.
func parseCostCell(
	p *content.Project, present content.Amount, text string,
) (amount content.Amount, isRounded bool, err error) {
	if treetable.IsScaling(text) {
		change, err := parseScaling(text)
		return change.apply(present), false, err
	}
	amount, err = parseAmount(p, present.Variable, text, false)
	if err == nil && (amount.IsPlain() || !strings.HasPrefix(text, "=")) {
		return amount, false, nil
	}
	exact, isConstant := workOut(p, strings.TrimSpace(strings.TrimPrefix(text, "=")))
	switch {
	case !isConstant:
		return amount, false, err
	case exact < 0:
		return amount, false, errNegativeCost
	}
	amount = content.Amount{Variable: present.Variable, Value: costValue(present.Variable, exact)}
	return amount, amount.Value.Type() == expr.Int && decimal.Compare(amount.Value.Float(), exact) != 0, nil
}

// workOut gives the value of a number, or of an expression that reads nothing but numbers.
func workOut(p *content.Project, text string) (value float64, isConstant bool) {
	if number, isNumber := treetable.ReadNumber(text); isNumber {
		text = number
	}
	compiled, err := expr.CompileNumber(text, expr.Float, content.Scope{Project: p})
	if err != nil {
		return 0, false
	}
	arithmetic := []expr.Op{
		expr.OpConstant, expr.OpAdd, expr.OpSubtract, expr.OpMultiply, expr.OpDivide, expr.OpRemainder, expr.OpNegate,
		expr.OpMin, expr.OpMax, expr.OpAbs, expr.OpFloor, expr.OpCeil, expr.OpRound, expr.OpPow,
	}
	for part := range compiled.Walk() {
		if !slices.Contains(arithmetic, part.Op) {
			return 0, false
		}
	}
	result, err := compiled.Eval(nil)
	return result.Float(), err == nil
}
