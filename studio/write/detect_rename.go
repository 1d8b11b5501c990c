package write

import (
	"github.com/plotloom/plotloom/internal/content"
)

// guessRenamed finds a sequence that was renamed without the studio knowing, as by another editor. Among the sequences
// with new names, it picks the one that shares the most lines with it, or else the one at its position.
func guessRenamed(before, now *content.Project, name string, fromOutside bool) *content.Sequence {
	if before == nil || before.Sequence(name) == nil {
		return nil
	}
	old := before.Sequence(name)
	oldLines := linesOf(old)
	var best *content.Sequence
	mostShared := 0
	for _, candidate := range now.Sequences {
		if before.Sequence(candidate.Name) != nil {
			continue
		}
		lines, shared := linesOf(candidate), 0
		for line := range lines {
			if oldLines[line] {
				shared++
			}
		}
		isAlike := shared > 0 && 2*shared >= min(len(lines), len(oldLines))
		inItsPlace := candidate.Index == old.Index && len(now.Sequences) == len(before.Sequences)
		switch {
		case isAlike && (shared > mostShared || shared == mostShared && inItsPlace):
			best, mostShared = candidate, shared
		case best == nil && inItsPlace && (!fromOutside || len(lines) == 0): // another branch may have any scene there
			best = candidate
		}
	}
	return best
}

func linesOf(sequence *content.Sequence) map[string]bool {
	lines := map[string]bool{}
	for step := range sequence.Walk() {
		if step.IsPhrase() {
			lines[step.Text.Source] = true
		}
	}
	return lines
}
