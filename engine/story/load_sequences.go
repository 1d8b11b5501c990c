package story

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file carries a save's visits and dice over to sequences that may have been renamed or split.

func (l *restorer) loadSequences() {
	project := l.program.project
	var gone []string
	for name, visits := range l.named.Visits {
		if named := project.Sequence(name); named != nil {
			l.sequences[named.Index] = sequenceState{visits: visits, lastVisit: l.named.LastVisit[name]}
		} else {
			gone = append(gone, name)
		}
	}
	slices.Sort(gone)
	for _, name := range gone {
		l.lose(SequenceGone, "The sequence “%s”, which was visited, is gone.", name)
	}
	for _, name := range slices.Sorted(maps.Keys(l.save.Rolls)) {
		l.loadDice(name)
	}
}

// loadDice gives a sequence's dice to the part of it that now does its rolling.
func (l *restorer) loadDice(name string) {
	project, named := l.program.project, l.recalled.Sequence(name)
	if named == nil {
		return
	}
	parts := []*content.Sequence{named}
	for _, entry := range l.recalled.Splits(name) {
		parts = append(parts, project.Destination(entry.Target))
	}
	if i := slices.IndexFunc(parts, rolls); i >= 0 {
		named = parts[i]
	}
	l.sequences[named.Index].rolls = l.save.Rolls[name]
	renames := project.Renamed.Sequences
	if dice := renames.Oldest(renames.Current(cmp.Or(l.save.Dice[name], name))); dice != renames.Oldest(named.Name) {
		put(&l.diceNames, named.Name, dice)
	}
}

func rolls(named *content.Sequence) bool {
	for step := range named.Walk() {
		if step.Order.IsRandom() || step.Rule != nil && step.Rule.Expr.HasDice() {
			return true
		}
		for _, value := range ir.Values(step) {
			for node := range value.Walk() {
				if node.Rolls() {
					return true
				}
			}
		}
	}
	return false
}

// loadSplits gives a part that was split off the visits of its sequence, if each of those must have come to it.
// It needs the place, since a visit that is under way may not have come so far.
func (l *restorer) loadSplits() {
	stack := l.stack()
	for name := range l.save.Outlines {
		for _, entry := range l.recalled.Splits(name) {
			if !alwaysRuns(entry) {
				continue
			}
			whole := l.sequences[entry.Sequence.Index]
			part := &l.sequences[l.program.project.Destination(entry.Target).Index]
			part.visits, part.lastVisit = whole.visits, whole.lastVisit
			for _, in := range stack {
				if in.Sequence == entry.Sequence && in.Step != nil && in.Step.Top < entry.Top {
					part.visits = max(0, part.visits-1)
				}
			}
		}
	}
	for _, in := range stack {
		if underWay := &l.sequences[in.Sequence.Index]; underWay.visits == 0 && len(l.save.Visits) > 0 {
			underWay.visits, underWay.lastVisit = 1, l.turn
		}
	}
}

// alwaysRuns reports whether no condition, and no way out before it, can keep a visit from a step.
func alwaysRuns(step *content.Step) bool {
	if step.Parent != nil || step.When != nil || step.Once || step.Verb == content.VerbIf {
		return false
	}
	for earlier := range content.Walk(step.Sequence.Steps[:step.Top]) {
		if earlier.Verb == content.VerbReturn {
			return false
		}
	}
	return !slices.ContainsFunc(step.Sequence.Links, func(link *content.Target) bool {
		return !link.Call && link.Step.Top < step.Top
	})
}
