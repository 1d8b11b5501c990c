package story

import (
	"slices"
)

// Fork gives an independent story at the same point. It costs a copy of the flat state.
func (s *Story) Fork() *Story {
	fork := *s
	fork.OnAsk, fork.Dice, fork.Observer, fork.memo = nil, nil, Observer{}, memo{}
	fork.callers, fork.state = slices.Clone(s.callers), s.clone()
	fork.clipGathered()
	return &fork
}

// CopyFrom puts the story at the same point as another of the same program. It
// keeps its own handlers, and costs less than a fork.
func (s *Story) CopyFrom(other *Story) {
	old := *s
	*s = *other
	s.OnAsk, s.Dice, s.Observer, s.memo = old.OnAsk, old.Dice, old.Observer, old.memo
	s.callers, s.state = refill(old.callers, other.callers), other.copyOver(&old.state)
	s.clipGathered()
	s.memo.forget()
}

// clipGathered keeps a copy from adding to the lists that it shares with the original.
func (s *Story) clipGathered() {
	s.gathered, s.line = slices.Clip(s.gathered), slices.Clip(s.line)
	for i := range s.callers {
		s.callers[i].gathered = slices.Clip(s.callers[i].gathered)
	}
}

// Speculation is what would happen.
type Speculation struct {
	Outputs []Output
	Writes  []Write
	// End is the fork, at its next pause or where the budget ran out.
	End *Story
}

// Speculate tries an input on a fork, and runs it to the next pause or for
// budget outputs. The story itself does not change, and no handler fires.
func (s *Story) Speculate(budget int, input func(fork *Story) error) (Speculation, error) {
	result := Speculation{End: s.Fork()}
	result.End.Observer.Wrote = func(w Write) { result.Writes = append(result.Writes, w) }
	err := input(result.End)
	for err == nil && len(result.Outputs) < budget && result.End.CanContinue() {
		output, _ := result.End.Continue()
		result.Outputs = append(result.Outputs, output)
	}
	result.End.Observer = Observer{}
	return result, err
}
