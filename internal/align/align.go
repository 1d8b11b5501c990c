// Package align finds what differs between two long lists, such as lines or outputs.
package align

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Hunk says that the older items from Start to End became the newer items from ReplStart to ReplEnd.
type Hunk = lcs.Diff

// Diff gives the runs of items that differ, in order. An item that both lists have stands between any two.
func Diff[T comparable](older, newer []T) []Hunk {
	start, oldEnd, newEnd := 0, len(older), len(newer)
	for start < min(oldEnd, newEnd) && older[start] == newer[start] {
		start++
	}
	for start < min(oldEnd, newEnd) && older[oldEnd-1] == newer[newEnd-1] {
		oldEnd, newEnd = oldEnd-1, newEnd-1
	}
	a, b := shared(older[start:oldEnd], newer[start:newEnd])
	var hunks []Hunk
	open := Hunk{Start: start, ReplStart: start}
	closeAt := func(i, j int) {
		open.End, open.ReplEnd = i, j
		if open.Start < i || open.ReplStart < j {
			hunks = append(hunks, open)
		}
		open = Hunk{Start: i + 1, ReplStart: j + 1}
	}
	i, j := 0, 0
	for _, gap := range append(differences(a.symbols, b.symbols), Hunk{Start: len(a.symbols)}) {
		for ; i < gap.Start; i, j = i+1, j+1 {
			closeAt(start+a.places[i], start+b.places[j])
		}
		i, j = gap.End, gap.ReplEnd
	}
	closeAt(oldEnd, newEnd)
	return hunks
}

// side is the items of one list that the other has too: a number for each, and its index.
type side struct {
	symbols []rune
	places  []int
}

func (s *side) add(symbol rune, place int) {
	s.symbols = append(s.symbols, symbol)
	s.places = append(s.places, place)
}

// shared sets aside what one list lacks altogether,
// which leaves nothing to search for where items were reworded or added.
func shared[T comparable](older, newer []T) (a, b side) {
	symbolOf, ofOlder := map[T]rune{}, make([]rune, len(older))
	for i, item := range older {
		symbol, seen := symbolOf[item]
		if !seen {
			symbol = rune(len(symbolOf))
			symbolOf[item] = symbol
		}
		ofOlder[i] = symbol
	}
	inNewer := make([]bool, len(symbolOf))
	for j, item := range newer {
		if symbol, seen := symbolOf[item]; seen {
			inNewer[symbol] = true
			b.add(symbol, j)
		}
	}
	for i, symbol := range ofOlder {
		if inNewer[symbol] {
			a.add(symbol, i)
		}
	}
	return a, b
}

// differences searches again in each large gap, since lcs works inwards from both ends and stops after 100 edits.
func differences(a, b []rune) (gaps []Hunk) {
	const searchedInFull = 100
	pending := []Hunk{{End: len(a), ReplEnd: len(b)}}
	for len(pending) > 0 {
		whole := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, gap := range lcs.DiffRunes(a[whole.Start:whole.End], b[whole.ReplStart:whole.ReplEnd]) {
			removed, added := gap.End-gap.Start, gap.ReplEnd-gap.ReplStart
			gap = Hunk{
				Start: whole.Start + gap.Start, End: whole.Start + gap.End, ReplStart: whole.ReplStart + gap.ReplStart,
				ReplEnd: whole.ReplStart + gap.ReplEnd,
			}
			if gap != whole && removed > 0 && added > 0 && removed+added > searchedInFull {
				pending = append(pending, gap)
			} else {
				gaps = append(gaps, gap)
			}
		}
	}
	slices.SortFunc(gaps, func(x, y Hunk) int { return x.Start + x.ReplStart - y.Start - y.ReplStart })
	return gaps
}
