// Package ruletest draws random rules and key sets, for property tests.
package ruletest

import (
	"math/rand/v2"

	"github.com/plotloom/plotloom/engine/rule"
)

// Rule draws a rule of any kind over the keys 0 to keys-1, nested at most depth
// levels. Empty groups and impossible counts are among the results.
func Rule(dice *rand.Rand, keys, depth int) rule.Rule[int] {
	if depth == 0 || dice.IntN(4) == 0 {
		return rule.Has(dice.IntN(keys))
	}
	var parts []rule.Rule[int]
	for range dice.IntN(4) {
		parts = append(parts, Rule(dice, keys, depth-1))
	}
	switch dice.IntN(6) {
	case 0:
		return rule.Not(Rule(dice, keys, depth-1))
	case 1:
		return rule.AtLeast(dice.IntN(4), parts...)
	case 2:
		return rule.Any(parts...)
	default:
		return rule.All(parts...)
	}
}

// Set draws about half of the keys 0 to keys-1.
func Set(dice *rand.Rand, keys int) rule.Set[int] {
	held := rule.NewSet[int]()
	for key := range keys {
		if dice.IntN(2) == 0 {
			held.Add(key)
		}
	}
	return held
}
