package loader

import (
	"github.com/plotloom/plotloom/internal/content"
)

func (l *linker) findUnusedSequences() {
	if l.p.Start == nil || !l.p.Start.IsSequence {
		return
	}
	used := make([]bool, len(l.p.Sequences))
	followed := map[*string]bool{} // lists of held names, by their first item, since variables share them
	pending := append([]*content.Target{l.p.Start}, l.p.Entries...)
	use := func(sequence *content.Sequence) {
		if sequence != nil && !used[sequence.Index] {
			used[sequence.Index] = true
			pending = append(pending, sequence.Links...)
			pending = append(pending, sequence.Topics...)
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
		use(l.p.Destination(target))
		if variable := target.Variable; variable != nil && len(variable.Holds) > 0 && !followed[&variable.Holds[0]] {
			followed[&variable.Holds[0]] = true
			for _, name := range variable.Holds {
				use(l.p.ByName.Sequences[name])
			}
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
