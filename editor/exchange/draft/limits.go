package draft

import (
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

const (
	// MaxBytes is the size of the largest source.
	MaxBytes = 16 << 20
	// MaxNesting is how deep a source's blocks and expressions may go. It leaves room, below
	// the format's own limit, for the levels that an import adds.
	MaxNesting = 48
	// longestName is a little less than YAML allows for a key.
	longestName = 1000
	// MaxParts bounds the work on one source, which its size does not: includes, smart variables and
	// worked-out jumps multiply it. A part costs about a kilobyte and three microseconds.
	MaxParts = 1_500_000
	// StepParts is what a step, a definition or an entry of the report counts as. A name, a sign or a cell is one part.
	StepParts = 8
)

// CheckLength refuses a name that is too long, and reports whether it is not.
func (r *Report) CheckLength(at Place, name string) bool {
	fits := len(source.Quote(name)) <= longestName
	if !fits {
		r.Refuse(at, content.Limit, "The name “%s” is past the limit of 1,000 bytes.", Short(name))
	}
	return fits
}

// TextParts gives what a text counts as.
func TextParts(text string) int { return 1 + len(text)/16 }

// Spend counts work on a source, and reports whether to go on. Once a source is past [MaxParts],
// the import is refused, and that is all that the report says.
func (r *Report) Spend(at Place, parts int) bool {
	if r.spent == nil {
		r.spent = map[string]int{}
	}
	if r.spent[at.File] += parts; r.spent[at.File] > MaxParts && !r.exhausted {
		r.Refused, r.exhausted = true, true
		r.Problems = []content.Problem{at.problem(content.Error, content.Limit,
			"This file is past the limit of 1,500,000 parts: about 50,000 lines of dialog or 20,000 rows of a table, or fewer if much is written out many times. Split it into several files.")}
	}
	return !r.exhausted
}

// Exhausted reports whether a source is past [MaxParts].
func (r *Report) Exhausted() bool { return r.exhausted }
