package merge

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/align"
)

// Text is what a file holds. The zero Text is a file that is not there.
type Text struct {
	Body   string
	Exists bool
}

// Of gives the Text of a file that is there.
func Of(body string) Text { return Text{body, true} }

// Join gives base with the changes of both mine and theirs. It fails if they change the same line,
// add different lines at the same place, or if one deletes the file that the other changes.
func Join(base, mine, theirs Text) (_ Text, ok bool) {
	switch {
	case theirs == base || theirs == mine:
		return mine, true
	case mine == base:
		return theirs, true
	case !base.Exists || !mine.Exists || !theirs.Exists:
		return Text{}, false
	}
	// A last line without its line end is still the same line when another is added after it.
	end := lineEnd(base.Body, mine.Body, theirs.Body)
	baseLines, baseOpen := closedLines(base.Body, end)
	myLines, myOpen := closedLines(mine.Body, end)
	theirLines, theirOpen := closedLines(theirs.Body, end)
	joined, ok := joinLines(baseLines, changes(baseLines, myLines), changes(baseLines, theirLines))
	if !ok {
		return Text{}, false
	}
	if myOpen && theirOpen || !baseOpen && (myOpen || theirOpen) {
		joined = strings.TrimSuffix(joined, end)
	}
	return Of(joined), true
}

func lineEnd(texts ...string) string {
	for _, text := range texts {
		if i := strings.IndexAny(text, "\r\n"); i >= 0 {
			if strings.HasPrefix(text[i:], "\r\n") {
				return "\r\n"
			}
			return text[i : i+1]
		}
	}
	return "\n"
}

func closedLines(text, end string) (_ []string, wasOpen bool) {
	lines := Lines(text)
	if wasOpen = text != "" && !strings.ContainsAny(text[len(text)-1:], "\r\n"); wasOpen {
		lines[len(lines)-1] += end
	}
	return lines, wasOpen
}

// change puts lines in place of the base's lines from start to end.
type change struct {
	start, end int
	lines      []string
}

func changes(base, changed []string) []change {
	var all []change
	for _, h := range align.Diff(base, changed) {
		lines := changed[h.ReplStart:h.ReplEnd]
		if len(lines) != h.End-h.Start {
			all = append(all, change{h.Start, h.End, lines})
			continue
		}
		for i := range lines { // each was changed where it stands, so the other side may add lines between them
			all = append(all, change{h.Start + i, h.Start + i + 1, lines[i : i+1]})
		}
	}
	return all
}

func joinLines(base []string, mine, theirs []change) (_ string, ok bool) {
	all := slices.Concat(mine, theirs)
	slices.SortFunc(all, func(a, b change) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var joined []string
	last := change{start: -1}
	for _, c := range all {
		samePlace := c.start == last.start && c.end == last.end
		if samePlace && slices.Equal(c.lines, last.lines) {
			continue
		}
		if samePlace || c.start < last.end {
			return "", false
		}
		joined = append(append(joined, base[last.end:c.start]...), c.lines...)
		last = c
	}
	return strings.Join(append(joined, base[last.end:]...), ""), true
}

// Differing gives the smallest range that holds every difference: older[start:olderEnd] became
// newer[start:newerEnd]. It splits no character.
func Differing(older, newer string) (start, olderEnd, newerEnd int) {
	const stride = 256 // whole strings compare many times faster than bytes
	shorter := min(len(older), len(newer))
	for _, n := range []int{stride, 1} {
		for start+n <= shorter && older[start:start+n] == newer[start:start+n] {
			start += n
		}
	}
	for start > 0 && (midCharacter(older, start) || midCharacter(newer, start)) {
		start--
	}
	olderEnd, newerEnd = len(older), len(newer)
	for _, n := range []int{stride, 1} {
		for min(olderEnd, newerEnd)-n >= start && older[olderEnd-n:olderEnd] == newer[newerEnd-n:newerEnd] {
			olderEnd, newerEnd = olderEnd-n, newerEnd-n
		}
	}
	for midCharacter(newer, newerEnd) {
		olderEnd, newerEnd = olderEnd+1, newerEnd+1
	}
	return start, olderEnd, newerEnd
}

func midCharacter(text string, i int) bool { return i < len(text) && !utf8.RuneStart(text[i]) }
