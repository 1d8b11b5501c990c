package story

import (
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
)

// spaced gives a finished text as the project shows it. With collapse_spaces, each run of spaces becomes one,
// and those at the ends go.
func (p *Program) spaced(text string, marks []expr.Mark) (string, []expr.Mark) {
	if !p.project.CollapsesSpaces {
		return text, marks
	}
	var kept []rune
	var offsets []int // in kept, for each character of the text, and for its end
	for _, r := range text {
		offsets = append(offsets, len(kept))
		if !strings.ContainsRune(spaces, r) {
			kept = append(kept, r)
		} else if len(kept) > 0 && kept[len(kept)-1] != ' ' {
			kept = append(kept, ' ')
		}
	}
	offsets = append(offsets, len(kept))
	if len(kept) > 0 && kept[len(kept)-1] == ' ' {
		kept = kept[:len(kept)-1]
	}
	var moved []expr.Mark
	for _, mark := range marks {
		start, end := min(offsets[mark.Start], len(kept)), min(offsets[mark.Start+mark.Length], len(kept))
		mark.Start, mark.Length = start, end-start
		moved = append(moved, mark)
	}
	return string(kept), moved
}
