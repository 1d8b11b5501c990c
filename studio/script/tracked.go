package script

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/versions"
)

// tracked is what a comparison with another version says of the rows that are shown.
type tracked struct {
	*versions.Comparison
	// on has the changes of each step, and under nil those of the sequence as a whole.
	on map[*content.Step][]*changes.Change
	// kinds has every step that is marked, also those that only came or moved with another.
	kinds map[*content.Step]changes.Kind
	// gaps has the places that steps have left, by the index of the row above. That of the header is -1.
	gaps map[int][]gap
}

type gap struct {
	*changes.Change
	depth int
}

// read finds the changes of a sequence. The comparison may be of an earlier version of it, while the writer types.
func (t *tracked) read(sequence *content.Sequence, items []outlineRow) {
	t.on, t.kinds, t.gaps = nil, nil, nil
	if t.Result == nil || sequence == nil || t.Result.Newer.Sequence(sequence.Name) == nil {
		return
	}
	compared := t.Result.Newer.Sequence(sequence.Name)
	shown := edit.Locator(compared, sequence)
	t.on, t.kinds = map[*content.Step][]*changes.Change{}, map[*content.Step]changes.Kind{}
	t.gaps = map[int][]gap{}
	for step := range compared.Walk() {
		if t.Result.Newer.Other(step) == nil {
			t.kinds[shown(step)] = changes.Added
		}
	}
	rows := map[block]int{}
	for _, it := range items {
		rows[block{it.step, it.isElse}] = it.index
	}
	for _, change := range t.In(sequence) {
		if change.Step() == nil {
			t.on[nil] = append(t.on[nil], change)
		}
		for i, step := range change.New {
			if step.Sequence != compared || shown(step) == nil {
				continue
			}
			t.kinds[shown(step)] = change.Kind
			if i == len(change.New)-1 {
				t.on[shown(step)] = append(t.on[shown(step)], change)
			}
		}
		if home := change.Home; home != nil && home.Sequence == compared {
			t.addGap(change, shown, rows, items)
		}
	}
}

// addGap finds the last row above where some steps stood. There is none inside a block that is folded.
func (t *tracked) addGap(
	change *changes.Change, shown func(*content.Step) *content.Step, rows map[block]int, items []outlineRow,
) {
	home, row, depth := change.Home, -1, 0
	if above := cmp.Or(home.After, home.Parent); above != nil {
		var found bool
		row, found = rows[block{shown(above), home.After == nil && home.Else && above.Else != nil}]
		if !found || shown(above) == nil {
			return
		}
		depth = items[row].depth
		if home.After == nil {
			depth++
		}
		for home.After != nil && row+1 < len(items) &&
			(items[row+1].depth > depth || items[row+1].isElse && items[row+1].depth == depth) {
			row++
		}
	}
	t.gaps[row] = append(t.gaps[row], gap{change, depth})
	slices.SortStableFunc(t.gaps[row], func(a, b gap) int { return b.depth - a.depth })
}

// rewording gives the change of a line's or an option's words, or nil.
func (t *tracked) rewording(step *content.Step) *changes.Change {
	for _, change := range t.on[step] {
		if change.Kind == changes.Reworded && change.Fields[0] == changes.Text {
			return change
		}
	}
	return nil
}

// RevealChange brings a change of the sequence shown into view.
func (s *Script) RevealChange(change *changes.Change) {
	step := change.Step()
	if change.New == nil && change.Home != nil {
		step = cmp.Or(change.Home.After, change.Home.Parent)
	}
	step = s.bench.Current(step)
	if step == nil {
		s.Reveal(0)
		return
	}
	s.RevealStep(step)
	for row, gaps := range s.tracked.gaps {
		if change.New == nil && slices.ContainsFunc(gaps, func(g gap) bool { return g.Change == change }) {
			s.Reveal(1 + row)
		}
	}
}
