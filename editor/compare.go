package editor

import (
	"strings"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/align"
)

// DiffKind says which of two texts has a line.
type DiffKind uint8

// The kinds of line.
const (
	DiffSame DiffKind = iota
	DiffRemoved
	DiffAdded
)

// DiffLine is one row of a comparison.
type DiffLine struct {
	Kind DiffKind
	// OldLine and NewLine count from 1, and are 0 for the text that lacks the line.
	OldLine, NewLine int
	Text             string // without its line end
}

// CompareTexts gives every line of two texts, in order, with removed lines before those that replace them.
// It takes no notice of line ends, which it could not show.
func CompareTexts(older, newer string) []DiffLine {
	a, b := bareLines(older), bareLines(newer)
	var rows []DiffLine
	i, j := 0, 0
	for _, hunk := range append(align.Diff(a, b), align.Hunk{Start: len(a)}) {
		for ; i < hunk.Start; i, j = i+1, j+1 {
			rows = append(rows, DiffLine{DiffSame, i + 1, j + 1, a[i]})
		}
		for ; i < hunk.End; i++ {
			rows = append(rows, DiffLine{DiffRemoved, i + 1, 0, a[i]})
		}
		for ; j < hunk.ReplEnd; j++ {
			rows = append(rows, DiffLine{DiffAdded, 0, j + 1, b[j]})
		}
	}
	return rows
}

func bareLines(text string) []string {
	lines := merge.Lines(text)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, "\r\n")
	}
	return lines
}
