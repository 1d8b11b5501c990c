package content

import "slices"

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

func (l *linker) findUnusedSequences(f feeds) {
	if l.p.Start == nil || l.p.Start.Sequence == nil {
		return
	}
	used, followed := make([]bool, len(l.p.Sequences)), make([]bool, len(l.p.Variables))
	pending := append([]*Target{l.p.Start}, l.p.Entries...)
	use := func(sequence *Sequence) {
		if sequence != nil && !used[sequence.Index] {
			used[sequence.Index], pending = true, append(pending, sequence.Links...)
		}
	}
	var follow func(variable int)
	follow = func(variable int) {
		if followed[variable] {
			return
		}
		followed[variable] = true
		for _, name := range f.names[variable] {
			use(l.p.sequences[name])
		}
		for _, source := range f.variables[variable] {
			follow(source)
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
		if target.Variable != nil {
			follow(target.Variable.Index)
		}
	}
	for i, sequence := range l.p.Sequences {
		if !used[i] {
			l.reportAt(UnusedSequence, sequence.Place, "Nothing leads to “%s”. Link to it or, if the game starts it, list it in the project's “entries”.", short(sequence.Name)).Sequence = sequence.Name
		}
	}
}
