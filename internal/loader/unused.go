package loader

import (
	"github.com/plotloom/plotloom/internal/content"
)

func (l *linker) findUnusedSequences(f sequenceFlow) {
	if l.p.Start == nil || l.p.Start.Sequence == nil {
		return
	}
	used, followed := make([]bool, len(l.p.Sequences)), make([]bool, len(l.p.Variables))
	pending := append([]*content.Target{l.p.Start}, l.p.Entries...)
	use := func(sequence *content.Sequence) {
		if sequence != nil && !used[sequence.Index] {
			used[sequence.Index] = true
			pending = append(pending, sequence.Links...)
		}
	}
	var follow func(variable int)
	follow = func(variable int) {
		if followed[variable] {
			return
		}
		followed[variable] = true
		for _, name := range f.names[variable] {
			use(l.p.ByName.Sequences[name])
		}
		for _, source := range f.variables[variable] {
			follow(source)
		}
	}
	for _, sequence := range l.p.Sequences {
		if l.mayBeInUnparsedFile(sequence.Name) {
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
			l.reportAt(content.UnusedSequence, sequence.Place,
				"Nothing leads to “%s”. Link to it or, if the game starts it, list it in the project's “entries”.",
				short(sequence.Name)).Sequence = sequence.Name
		}
	}
}
