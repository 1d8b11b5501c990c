package merge

import "strings"

// Result is a merged text, with the places that a person has to settle.
type Result struct {
	Hunks []Hunk
	// Rest is the text after the last hunk, or all of it if there are none.
	Rest string
}

// Hunk is a run of whole lines of which there are two versions.
type Hunk struct {
	// Before is the agreed text between the hunk before and this one.
	Before string
	Sides  [2]string
	// Labels are git's names for the sides, such as HEAD and a branch. They are empty for any other merge.
	Labels [2]string
}

// Pick says what to keep of a hunk. First and Second index its sides.
type Pick uint8

// The picks. Both is only for a hunk of which [Result.CanKeepBoth] holds.
const (
	First Pick = iota
	Second
	Both
)

// Range is a range of bytes in a text.
type Range struct{ Start, End int }

func (r Range) in(text string) string { return text[r.Start:r.End] }

// addHunk joins hunks that touch, since they may be halves of one step.
func (r *Result) addHunk(h Hunk) {
	if len(r.Hunks) == 0 || h.Before != "" {
		r.Hunks = append(r.Hunks, h)
		return
	}
	last := &r.Hunks[len(r.Hunks)-1]
	last.Sides[First] += h.Sides[First]
	last.Sides[Second] += h.Sides[Second]
}

// All gives the same pick for each hunk.
func (r Result) All(pick Pick) []Pick {
	picks := make([]Pick, len(r.Hunks))
	for i := range picks {
		picks[i] = pick
	}
	return picks
}

// Settle gives the text with one pick made for each hunk, and where each hunk is in it.
func (r Result) Settle(picks []Pick) (string, []Range) {
	var text strings.Builder
	ranges := make([]Range, len(r.Hunks))
	for i, h := range r.Hunks {
		text.WriteString(h.Before)
		ranges[i].Start = text.Len()
		if picks[i] == Both {
			between, _ := r.between(i)
			text.WriteString(h.Sides[First] + between + h.Sides[Second])
		} else {
			text.WriteString(h.Sides[picks[i]])
		}
		ranges[i].End = text.Len()
	}
	text.WriteString(r.Rest)
	return text.String(), ranges
}
