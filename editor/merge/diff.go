// Package merge compares texts line by line, and joins two versions that grew from one.
package merge

import (
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Hunk says that the older lines from Start to End became the newer lines from ReplStart to ReplEnd.
type Hunk = lcs.Diff

// Lines splits a text after each LF, CRLF or lone CR.
func Lines(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	start := 0
	for i := range len(text) {
		if c := text[i]; c == '\n' || i == len(text)-1 || c == '\r' && text[i+1] != '\n' {
			lines = append(lines, text[start:i+1])
			start = i + 1
		}
	}
	return lines
}

// Diff gives the runs of lines that differ, in order.
func Diff(older, newer []string) []Hunk {
	return appendDiff(nil, older, newer, Hunk{End: len(older), ReplEnd: len(newer)})
}

// appendDiff compares one region. The library gives up after a hundred differences and leaves the rest
// as one hunk, so it is shown only the lines that both sides have, and is asked again about what it leaves.
func appendDiff(hunks []Hunk, older, newer []string, region Hunk) []Hunk {
	for region.Start < region.End && region.ReplStart < region.ReplEnd && older[region.Start] == newer[region.ReplStart] {
		region.Start++
		region.ReplStart++
	}
	for region.Start < region.End && region.ReplStart < region.ReplEnd && older[region.End-1] == newer[region.ReplEnd-1] {
		region.End--
		region.ReplEnd--
	}
	a, b := older[region.Start:region.End], newer[region.ReplStart:region.ReplEnd]
	if len(a)+len(b) == 0 {
		return hunks
	}
	sharedA, placesA := shared(a, b)
	if len(sharedA) == 0 {
		return append(hunks, region)
	}
	sharedB, placesB := shared(b, a)
	gap, i, j := region, 0, 0
	for _, d := range append(lcs.DiffLines(sharedA, sharedB), Hunk{Start: len(sharedA)}) {
		for ; i < d.Start; i, j = i+1, j+1 {
			gap.End, gap.ReplEnd = region.Start+placesA[i], region.ReplStart+placesB[j]
			hunks = appendDiff(hunks, older, newer, gap)
			gap.Start, gap.ReplStart = gap.End+1, gap.ReplEnd+1
		}
		i, j = d.End, d.ReplEnd
	}
	if gap.End, gap.ReplEnd = region.End, region.ReplEnd; gap == region {
		return append(hunks, region)
	}
	return appendDiff(hunks, older, newer, gap)
}

// shared gives those of lines that are among others too, and their indexes.
func shared(lines, others []string) (found []string, places []int) {
	among := make(map[string]bool, len(others))
	for _, line := range others {
		among[line] = true
	}
	for i, line := range lines {
		if among[line] {
			found, places = append(found, line), append(places, i)
		}
	}
	return found, places
}
