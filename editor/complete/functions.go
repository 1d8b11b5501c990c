package complete

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// functionHelp says what each function gives.
var functionHelp = map[string]string{
	"all": "whether every rule holds", "any": "whether some rule holds", "at_least": "whether so many rules hold",
	"visits": "how often a sequence was entered", "turns_since": "the choices since a sequence was entered",
	"turns": "the choices so far", "sequence": "a sequence, as a value",
	"taken": "whether a node is taken", "can_take": "whether a node can be taken", "rank": "how often it was taken",
	"min": "the smaller number", "max": "the larger number", "abs": "the number without its sign",
	"floor": "rounded down", "ceil": "rounded up", "round": "the nearest whole number", "trunc": "rounded toward zero",
	"pow": "x to the power of y", "random": "a roll of the dice, ends included",
	"select": "a if the rule holds, else b",
	"text":   "any value as it prints", "fixed": "a number with so many decimals",
	"plural": "the form for a count, with % as the number", "ordinal": "the form for 1st, 2nd, 3rd",
	"count": "how many items a list has", "common": "the items in both lists", "items": "all of a declared list",
	"item": "the item with a number", "first": "the lowest item", "last": "the highest item", "pick": "a random item",
	"number": "the number of the highest item", "shift": "each item so much further in its list",
	"between": "the items with numbers in a range",
}

// Help explains the innermost function whose brackets are open at the end of a text, or gives "".
func Help(before string, syntax Syntax) string {
	if syntax == Line {
		before = before[max(strings.LastIndexAny(before, "{}"), 0):]
	}
	if !slices.Contains(expressions, syntax) && (syntax != Line || !strings.HasPrefix(before, "{")) {
		return ""
	}
	var open []string
	for i, r := range before {
		if r == '(' {
			open = append(open, before[len(strings.TrimRightFunc(before[:i], expr.IsNameRune)):i])
		} else if r == ')' && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	for _, name := range slices.Backward(open) {
		if usage := expr.FunctionUsage(name); usage != "" {
			return usage + " gives " + functionHelp[name]
		}
	}
	return ""
}
