package ir

import "slices"

// What the deck of a shuffle knows of each of its steps.
const (
	Undealt = iota
	Dealt
	DealtLast
)

// Deal picks one of the allowed steps that has not been dealt, and marks it in the deck. With none left, it shuffles
// again, and then picks the last one dealt only if no other is allowed. roll gives a number from 0 to top.
func Deal(deck, allowed []int, roll func(top int) int) int {
	var fresh, older []int
	for _, i := range allowed {
		switch deck[i] {
		case Undealt:
			fresh = append(fresh, i)
		case Dealt:
			older = append(older, i)
		}
	}
	if fresh == nil {
		clear(deck)
		fresh = older
	}
	picked := allowed[0]
	if fresh != nil {
		picked = fresh[roll(len(fresh)-1)]
	}
	if last := slices.Index(deck, DealtLast); last >= 0 {
		deck[last] = Dealt
	}
	deck[picked] = DealtLast
	return picked
}
