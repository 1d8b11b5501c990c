package content

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
)

// Leaves reports whether the step after this one can never run.
func (s *Step) Leaves() bool {
	if s.Broken || s.When != nil || s.Once {
		return false
	}
	switch s.Verb {
	case VerbGoto, VerbReturn:
		return true
	case VerbIf:
		return s.Else != nil && armLeaves(s.Target, s.Steps) && armLeaves(s.Else.Target, s.Else.Steps)
	case VerbChoose:
		alwaysOffered := func(option *Step) bool { return option.When == nil && option.Rule == nil && !option.Once }
		goesOn := func(option *Step) bool { return !armLeaves(option.Target, option.Steps) }
		return slices.ContainsFunc(s.Steps, alwaysOffered) && !slices.ContainsFunc(s.Steps, goesOn)
	}
	return false
}

func armLeaves(target *Target, steps []*Step) bool {
	return target != nil && !target.Call || slices.ContainsFunc(steps, (*Step).Leaves)
}

// findHeldSequences works out which sequences each variable of that type can come to hold.
func (l *linker) findHeldSequences() {
	held, feeds := map[int]map[string]bool{}, map[int][]int{}
	var hold func(slot int, name string)
	hold = func(slot int, name string) {
		if held[slot] == nil {
			held[slot] = map[string]bool{}
		}
		if !held[slot][name] {
			held[slot][name] = true
			for _, fed := range feeds[slot] {
				hold(fed, name)
			}
		}
	}
	for _, set := range l.assignments {
		for _, outcome := range outcomes(set.Value) {
			if outcome.Op == expr.OpVariable {
				feeds[outcome.Slot] = append(feeds[outcome.Slot], set.Variable.Slot)
			}
		}
	}
	for _, set := range l.assignments {
		for _, outcome := range outcomes(set.Value) {
			if outcome.Op == expr.OpConstant {
				hold(set.Variable.Slot, outcome.Value.String())
			}
		}
	}
	for _, variable := range l.p.Variables {
		if variable.Start.Type() == expr.Sequence {
			hold(variable.Index, variable.Start.String())
		}
	}
	for slot, names := range held {
		l.p.Variables[slot].Holds = slices.Sorted(maps.Keys(names))
	}
}

// outcomes gives the parts of an expression that can be its value.
func outcomes(n *expr.Node) []*expr.Node {
	if n.Op == expr.OpSelect {
		return append(outcomes(n.Args[1]), outcomes(n.Args[2])...)
	}
	return []*expr.Node{n}
}

func (l *linker) findUnusedSequences() {
	if l.p.Start == nil || l.p.Start.Sequence == nil {
		return
	}
	used, followed := make([]bool, len(l.p.Sequences)), map[*Variable]bool{}
	pending := append([]*Target{l.p.Start}, l.p.Entries...)
	use := func(sequence *Sequence) {
		if sequence != nil && !used[sequence.Index] {
			used[sequence.Index], pending = true, append(pending, sequence.Links...)
		}
	}
	for _, sequence := range l.p.Sequences {
		if l.mayBeUnread(sequence.Name) {
			use(sequence)
		}
	}
	for len(pending) > 0 {
		target := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		use(target.Sequence)
		if variable := target.Variable; variable != nil && !followed[variable] {
			followed[variable] = true
			for _, name := range variable.Holds {
				use(l.p.sequences[name])
			}
		}
	}
	for i, sequence := range l.p.Sequences {
		if !used[i] {
			l.reportAt(UnusedSequence, sequence.Place, "Nothing leads to “%s”. Link to it or, if the game starts it, list it in the project's “entries”.", short(sequence.Name)).Sequence = sequence.Name
		}
	}
}
