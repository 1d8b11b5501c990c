package graph

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Traffic is where a set of plays went. Each number counts plays, however often one of them did the same thing.
type Traffic struct {
	Total int
	// Plays and Stuck are by the name of a sequence. Stuck counts those that stop there with no way to an end.
	Plays, Stuck map[string]int
	Moves        map[Move]int
	// Picks is by option.
	Picks map[*content.Step]int
}

// addOptionRows gives a row to each option, and to each way out that is in no option.
// The links inside an option leave from its row.
func (b *describer) addOptionRows(d *description) {
	type openOption struct{ row, depth int }
	var open []openOption
	for _, l := range b.lines {
		open = slices.DeleteFunc(open, func(o openOption) bool { return o.depth >= l.depth })
		isOption := l.step.Verb == content.VerbOption
		if isOption || (l.target != nil || l.isTopics) && len(open) == 0 {
			row := l.row()
			row.Depth, row.Guards = min(len(open), deepestRow), Guards{}
			d.rows = append(d.rows, row)
		}
		row := len(d.rows) - 1
		if isOption {
			d.rows[row].Lead = ""
			open = append(open, openOption{row, l.depth})
		}
		if len(open) > 0 {
			row = open[len(open)-1].row
		}
		d.addLinks(link{line: l, row: row, noChip: len(open) > 0})
	}
}
