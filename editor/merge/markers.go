package merge

import (
	"regexp"
	"strings"
)

// marker matches a line that git writes around the sides of a conflict.
var marker = regexp.MustCompile(`^(<{7}|\|{7}|={7}|>{7})(?: (.*))?$`)

// block is a conflict that git has marked in a text.
type block struct {
	whole  Range
	sides  [2]Range
	labels [2]string
}

// markedBlocks finds the conflicts whose markers are complete.
// It passes over the base that diff3 puts between the sides.
func markedBlocks(text string) (blocks []block) {
	if !strings.Contains(text, "<<<<<<<") {
		return nil
	}
	var b block
	var last byte // the sign of the block's last marker, or 0 outside a block
	end := 0
	for _, line := range Lines(text) {
		start := end
		end += len(line)
		found := marker.FindStringSubmatch(strings.TrimRight(line, "\r\n"))
		if found == nil {
			continue
		}
		sign := line[0]
		switch string([]byte{last, sign}) {
		case "<|":
			b.sides[First].End = start
		case "<=":
			b.sides[First].End = start
			b.sides[Second].Start = end
		case "|=":
			b.sides[Second].Start = end
		case "=>":
			b.sides[Second].End, b.whole.End, b.labels[Second] = start, end, found[2]
			blocks = append(blocks, b)
		default:
			b.whole.Start, b.sides[First].Start, b.labels[First] = start, end, found[2]
			if sign != '<' {
				sign = 0
			}
		}
		last = sign
	}
	return blocks
}

// IsMarked reports whether git has marked a conflict in a text.
func IsMarked(text string) bool { return len(markedBlocks(text)) > 0 }

// Marked reads the conflicts that git has marked in a text.
func Marked(text string) Result {
	var result Result
	from := 0
	for _, b := range markedBlocks(text) {
		sides := [2]string{b.sides[First].in(text), b.sides[Second].in(text)}
		result.Hunks = append(result.Hunks, Hunk{text[from:b.whole.Start], sides, b.labels})
		from = b.whole.End
	}
	result.Rest = text[from:]
	return result
}

// FirstSides gives a marked text as the current branch has it, with the other branch's changes that did not conflict.
func FirstSides(marked string) string {
	result := Marked(marked)
	text, _ := result.Settle(result.All(First))
	return text
}

// InMarked finds ranges of [FirstSides], given in order, in the marked text. It fails if one reaches across a marker.
func InMarked(marked string, ranges []Range) (found []Range, ok bool) {
	// The runs are the parts of the marked text that FirstSides keeps: agreed text and first sides, in turn.
	runs := []Range{{}}
	for _, b := range markedBlocks(marked) {
		runs[len(runs)-1].End = b.whole.Start
		runs = append(runs, b.sides[First], Range{Start: b.whole.End})
	}
	runs[len(runs)-1].End = len(marked)

	i, skipped := 0, 0 // the bytes before runs[i] that FirstSides leaves out
	for _, r := range ranges {
		for i+1 < len(runs) && (r.End+skipped > runs[i].End || i%2 == 1 && r.Start+skipped == runs[i].End) {
			skipped += runs[i+1].Start - runs[i].End
			i++
		}
		r = Range{r.Start + skipped, r.End + skipped}
		if r.Start < runs[i].Start || r.Start < r.End && touchesEmptySide(runs, i, r) {
			return nil, false
		}
		found = append(found, r)
	}
	return found, true
}

// touchesEmptySide reports whether a range ends where only the other branch has lines, which may belong to it.
func touchesEmptySide(runs []Range, i int, r Range) bool {
	return i%2 == 0 && i+1 < len(runs) && r.End == runs[i].End && runs[i+1].Start == runs[i+1].End
}
