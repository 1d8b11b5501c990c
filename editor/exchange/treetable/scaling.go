package treetable

// This file reads the changes that users type in place of a cost or a turn, such as +20%.

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
)

// Scaling is a change to a number: a factor, or an amount to add.
type Scaling struct{ Factor, Added float64 }

// UnsignedPercent is the error for 15%, which some mean as +15% and others as x0.15. It holds the number.
type UnsignedPercent float64

func (e UnsignedPercent) Error() string {
	return "say which you mean: " + strings.Join(e.Meanings(), " or ")
}

// Meanings gives the ways to say it clearly.
func (e UnsignedPercent) Meanings() []string {
	percent := expr.FloatValue(float64(e)).String() + "%"
	return []string{"+" + percent, "-" + percent, "x" + expr.FloatValue(float64(e)/100).String()}
}

var scalingForm = regexp.MustCompile(`^([-+x×*/÷]?)\s*([\d.,]+)\s*([%x×]?)$`)

// ParseScaling reads +15%, -10%, x1.15, 1.15, /2, +5 or -5.
func ParseScaling(text string) (Scaling, error) {
	const largest = 1e6
	unreadable := errors.New("type a change such as +15%, -10%, x1.15 or +5")
	found := scalingForm.FindStringSubmatch(plainScaling(text))
	if found == nil {
		return Scaling{}, unreadable
	}
	digits, _ := ReadNumber(found[2])
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return Scaling{}, unreadable
	}
	s := Scaling{Factor: 1}
	switch strings.NewReplacer("×", "x", "÷", "/").Replace(found[1] + "n" + found[3]) {
	case "n%":
		return Scaling{}, UnsignedPercent(number)
	case "+n%":
		s.Factor = (100 + number) / 100
	case "-n%":
		s.Factor = decimal.Add(100, -number) / 100
	case "xn%":
		s.Factor = number / 100
	case "n", "xn", "nx":
		s.Factor = number
	case "/n":
		s.Factor = 1 / number
	case "+n":
		s.Added = number
	case "-n":
		s.Added = -number
	default:
		return Scaling{}, unreadable
	}
	if !(s.Factor >= 0 && s.Factor <= largest) {
		return Scaling{}, errors.New("that would multiply by less than 0, or by more than 1,000,000")
	}
	return s, nil
}

func plainScaling(text string) string {
	return strings.NewReplacer("−", "-", "*", "x").Replace(strings.ToLower(strings.TrimSpace(text)))
}

// IsRelative reports whether a text has a sign that sets a change apart from a plain number.
func IsRelative(text string) bool { return strings.ContainsAny(text, "+-−x×*/%") }

// IsScaling reports whether a text is relative, and has just one number.
func IsScaling(text string) bool {
	return IsRelative(text) && scalingForm.MatchString(plainScaling(text))
}

// ScaledTurn gives the turn to which a change such as +20% moves a median.
func ScaledTurn(text string, median int) (int, error) {
	change, err := ParseScaling(text)
	if err != nil {
		return 0, err
	}
	turn := decimal.RoundTo(float64(median)*change.Factor+change.Added, 0)
	if turn < 0 || turn > math.MaxInt32 {
		return 0, errors.New("that leads to no turn, from a median of " + numtext.Int(median))
	}
	return int(turn), nil
}
