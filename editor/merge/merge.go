package merge

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/align"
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
	result := ThreeWay(base.Body, mine.Body, theirs.Body, false)
	if len(result.Hunks) > 0 {
		return Text{}, false
	}
	return Of(result.Rest), true
}

// ThreeWay merges what it can, and leaves a hunk wherever both sides changed the same lines. Each hunk has mine
// first. With distrust, every change of theirs is left as a hunk.
func ThreeWay(base, mine, theirs string, distrust bool) Result {
	// A last line without its line end is still the same line when another is added after it.
	end := lineEnd(base, mine, theirs)
	baseLines, baseOpen := closedLines(base, end)
	myLines, myOpen := closedLines(mine, end)
	theirLines, theirOpen := closedLines(theirs, end)
	all := slices.Concat(changes(baseLines, myLines, First), changes(baseLines, theirLines, Second))
	result := joinChanges(baseLines, all, distrust)
	if myOpen && theirOpen || !baseOpen && (myOpen || theirOpen) {
		result.Rest = strings.TrimSuffix(result.Rest, end)
	}
	return result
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

// closedLines splits a text into lines that all have a line end. A conflict that git has marked counts
// as one line, so that no merge takes its markers apart.
func closedLines(text, end string) (lines []string, wasOpen bool) {
	wasOpen = text != "" && !strings.ContainsAny(text[len(text)-1:], "\r\n")
	if wasOpen {
		text += end
	}
	from := 0
	for _, b := range markedBlocks(text) {
		lines = append(lines, Lines(text[from:b.whole.Start])...)
		lines = append(lines, b.whole.in(text))
		from = b.whole.End
	}
	return append(lines, Lines(text[from:])...), wasOpen
}

// change puts one side's lines in place of the base's lines from start to end.
type change struct {
	start, end int
	lines      []string
	side       Pick
}

func changes(base, changed []string, side Pick) []change {
	var all []change
	for _, h := range align.Diff(base, changed) {
		lines := changed[h.ReplStart:h.ReplEnd]
		if len(lines) != h.End-h.Start {
			all = append(all, change{h.Start, h.End, lines, side})
			continue
		}
		for i := range lines { // each was changed where it stands, so the other side may add lines between them
			all = append(all, change{h.Start + i, h.Start + i + 1, lines[i : i+1], side})
		}
	}
	return all
}

func joinChanges(base []string, all []change, distrust bool) Result {
	slices.SortFunc(all, func(a, b change) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var result Result
	var agreed []string
	done := 0
	for len(all) > 0 {
		group, end := overlapping(all)
		all = all[len(group):]
		agreed = append(agreed, base[done:group[0].start]...)
		done = end
		mine, iChanged := applied(base, group, end, First)
		theirs, theyChanged := applied(base, group, end, Second)
		switch {
		case !theyChanged || mine == theirs:
			agreed = append(agreed, mine)
		case !iChanged && !distrust:
			agreed = append(agreed, theirs)
		default:
			result.addHunk(Hunk{Before: strings.Join(agreed, ""), Sides: [2]string{mine, theirs}})
			agreed = nil
		}
	}
	result.Rest = strings.Join(append(agreed, base[done:]...), "")
	return result
}

// overlapping gives the first of some sorted changes with all that it overlaps, and the line at which they end.
func overlapping(all []change) (group []change, end int) {
	n, end := 1, all[0].end
	for n < len(all) && (all[n].start < end || all[n].end == all[0].start) {
		end = max(end, all[n].end)
		n++
	}
	return all[:n], end
}

// applied gives the lines that a group of changes covers, as one side has them.
func applied(base []string, group []change, end int, side Pick) (text string, changed bool) {
	var lines []string
	done := group[0].start
	for _, c := range group {
		if c.side == side {
			lines = append(lines, base[done:c.start]...)
			lines = append(lines, c.lines...)
			done, changed = c.end, true
		}
	}
	return strings.Join(append(lines, base[done:end]...), ""), changed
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
