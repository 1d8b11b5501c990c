package edit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/source"
)

// Splice replaces a range of bytes with Text.
type Splice source.Splice

func (s Splice) growth() int { return len(s.Text) - (s.End - s.Start) }

func applySplices(text string, splices []Splice) string {
	return applyInRange(text, 0, len(text), splices)
}

// applyInRange gives a range of the text, with splices that lie inside it.
func applyInRange(text string, from, to int, splices []Splice) string {
	var out strings.Builder
	out.Grow(to - from)
	for _, s := range splices {
		out.WriteString(text[from:s.Start])
		out.WriteString(s.Text)
		from = s.End
	}
	out.WriteString(text[from:to])
	return out.String()
}

// sortDisjoint sorts splices, and reports whether they lie apart and inside a range.
func sortDisjoint(splices []Splice, from, to int) bool {
	slices.SortStableFunc(splices, func(a, b Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for _, s := range splices {
		if s.Start < from || s.End < s.Start {
			return false
		}
		from = s.End
	}
	return from <= to
}

// minimize joins splices that touch, and cuts from each the characters that it would leave as they are.
func minimize(text string, splices []Splice) (tight []Splice) {
	for i := 0; i < len(splices); {
		first := i
		for i++; i < len(splices) && splices[i].Start == splices[i-1].End; {
			i++
		}
		start, end := splices[first].Start, splices[i-1].End
		old, next := text[start:end], applyInRange(text, start, end, splices[first:i])
		if old != next {
			from, to, nextTo := merge.Differing(old, next)
			tight = append(tight, Splice{start + from, start + to, next[from:nextTo]})
		}
	}
	return tight
}

// diff gives small splices that turn one text into another.
func diff(before, after string) (splices []Splice) {
	from, to, afterTo := merge.Differing(before, after)
	old, next := before[from:to], after[from:afterTo]
	if !utf8.ValidString(old) || !utf8.ValidString(next) {
		return minimize(before, []Splice{{0, len(before), after}})
	}
	for _, e := range udiff.Strings(old, next) {
		splices = append(splices, Splice{from + e.Start, from + e.End, e.New})
	}
	return minimize(before, splices)
}

// compose gives the splices that do what first and then second do. The text is the one that both lead to.
func compose(first, second []Splice, text string) (both []Splice) {
	// All three count in the text between the two, and the growth so far leads from there to the other texts.
	grewFirst, grewSecond := 0, 0
	for len(first)+len(second) > 0 {
		var start int
		if len(second) == 0 || len(first) > 0 && first[0].Start+grewFirst < second[0].Start {
			start = first[0].Start + grewFirst
		} else {
			start = second[0].Start
		}
		from, textFrom, end := start-grewFirst, start+grewSecond, start
		firstJoins := func() bool { return len(first) > 0 && first[0].Start+grewFirst <= end }
		for firstJoins() || len(second) > 0 && second[0].Start <= end {
			if firstJoins() {
				grewFirst += first[0].growth()
				end, first = max(end, first[0].End+grewFirst), first[1:]
			} else {
				grewSecond += second[0].growth()
				end, second = max(end, second[0].End), second[1:]
			}
		}
		both = append(both, Splice{from, end - grewFirst, text[textFrom : end+grewSecond]})
	}
	return both
}

// movedRange gives where a range is after some splices. Text put in at its edges stays outside.
func movedRange(start, end int, splices []Splice) (from, to int) {
	from, to = start, end
	for _, s := range splices {
		switch {
		case s.End <= start:
			from += s.growth()
		case s.Start < start:
			from -= start - s.Start
		}
		switch {
		case s.Start >= end:
		case s.End <= end:
			to += s.growth()
		default:
			to += s.Start + len(s.Text) - end
		}
	}
	return from, max(from, to)
}
