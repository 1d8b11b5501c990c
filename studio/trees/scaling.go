package trees

import (
	"math"

	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
)

// scaling is a change to costs.
type scaling treetable.Scaling

func parseScaling(text string) (scaling, error) {
	s, err := treetable.ParseScaling(text)
	return scaling(s), err
}

// String says what the change does, in words.
func (s scaling) String() string {
	switch percent := numtext.Float(math.Abs(decimal.Add(s.Factor, -1)) * 100); {
	case s.Added > 0:
		return "Adds " + numtext.Float(s.Added) + " to each cost."
	case s.Added < 0:
		return "Takes " + numtext.Float(-s.Added) + " from each cost, down to 0."
	case s.Factor < 1:
		return "Lowers each cost by " + percent + "%."
	default:
		return "Raises each cost by " + percent + "%."
	}
}

// apply changes an amount. An int is rounded as a spreadsheet does, and an expression gets the change written into it.
func (s scaling) apply(amount content.Amount) content.Amount {
	switch {
	case s == scaling{Factor: 1}:
	case !amount.IsPlain():
		isInt := amount.Variable.Start.Type() == expr.Int
		amount.Formula = &content.Formula{Text: s.wrap(amount.Formula.Text, isInt)}
	default:
		amount.Value = costValue(amount.Variable, max(decimal.Add(amount.Value.Float()*s.Factor, s.Added), 0))
	}
	return amount
}

// costValue rounds a number to what a cost in a resource holds.
func costValue(resource *content.Variable, exact float64) expr.Value {
	const floatDecimals, largestInt = 6, 1 << 62
	if resource.Start.Type() == expr.Int {
		return expr.IntValue(int64(min(decimal.RoundTo(exact, 0), largestInt)))
	}
	return expr.FloatValue(decimal.RoundTo(exact, floatDecimals))
}

func (s scaling) wrap(formula string, isInt bool) string {
	sign, operand := " * ", s.Factor
	if s.Added > 0 {
		sign, operand = " + ", s.Added
	} else if s.Added < 0 {
		sign, operand = " - ", -s.Added
	}
	formula = "(" + formula + ")" + sign + expr.FloatValue(operand).String()
	if isInt && operand != math.Trunc(operand) {
		return "round(" + formula + ")"
	}
	return formula
}
