package report

import (
	"cmp"
	"math"
	"strings"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/sheet"
)

// Value is a number, or a word or an expression in its place. The zero Value is that of something that is not there.
type Value struct {
	Text     string
	Number   float64 // infinite for "never"
	IsNumber bool
}

var (
	zero  = amountValue(0)
	never = Value{Text: "never", Number: math.Inf(1)}
)

func amountValue(amount float64) Value { return Value{numtext.Float(amount), amount, true} }

func turnValue(turn int) Value {
	if turn == balance.Never {
		return never
	}
	return Value{numtext.Int(turn), float64(turn), true}
}

func costValue(amount content.Amount) Value {
	if amount.IsPlain() {
		return Value{numtext.Separated(amount.Text()), amount.Value.Float(), true}
	}
	return Value{Text: amount.Text()}
}

func (v Value) cell() sheet.Cell {
	if v.IsNumber {
		return sheet.Number(v.Number)
	}
	return sheet.Text(v.Text)
}

// Figure is a value before and after a change.
type Figure struct {
	Before, After Value
	// Unit is the resource, where the tree has several.
	Unit string
}

// NumberFigure gives the figure of two numbers, without the last digits in which equal sums may differ.
func NumberFigure(before, after float64) Figure {
	return Figure{Before: amountValue(decimal.Round(before)), After: amountValue(decimal.Round(after))}
}

// Moved reports whether both versions have the figure, and differ in it.
func (f Figure) Moved() bool { return f.Before.Text != "" && f.After.Text != "" && f.Before != f.After }

// Rose reports whether the figure has become higher, or later.
func (f Figure) Rose() bool { return f.After.Number > f.Before.Number }

// Text gives the figure as it is now or, if it is gone, as it was.
func (f Figure) Text() string {
	return strings.TrimSpace(numtext.WithUnit(cmp.Or(f.After.Text, f.Before.Text), f.Unit))
}

// Percent gives the change as in "+12.5%", or "" where that means nothing.
func (f Figure) Percent() string {
	change := f.change()
	switch {
	case !f.Moved() || !change.IsNumber:
		return ""
	case f.Rose():
		return "+" + change.Text + "%"
	}
	return change.Text + "%"
}

// change is in percent, to one decimal. It is the zero Value where that means nothing.
func (f Figure) change() Value {
	if !f.Before.IsNumber || !f.After.IsNumber || f.Before.Number == 0 {
		return Value{}
	}
	return amountValue(math.Round(1000*(f.After.Number-f.Before.Number)/f.Before.Number) / 10)
}

// Figures has one figure for each resource.
type Figures []Figure

// Shown gives those that moved or, if none did, those that are not zero.
func (all Figures) Shown() Figures {
	var moved, others Figures
	for _, f := range all {
		switch {
		case f.Moved():
			moved = append(moved, f)
		case f.Before.Text+f.After.Text != "" && f.Before != zero && f.After != zero:
			others = append(others, f)
		}
	}
	if moved != nil {
		return moved
	}
	return others
}
