package story

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/stepref"
)

// This file deals the steps of a vary whose order is shuffle.

// numberDecks gives each shuffle a place in a state's varied for each of its steps, after the counters.
func (p *Program) numberDecks() {
	p.variedSize = len(p.project.Varies)
	for _, vary := range p.project.Varies {
		if vary.Order == content.OrderShuffle {
			if p.decks == nil {
				p.decks = make([]int, len(p.project.Varies))
			}
			p.decks[vary.Counter] = p.variedSize
			p.variedSize += len(vary.Steps)
		}
	}
}

// deckOf gives what is known of each step of a vary. It is empty for any other order.
func (s *Story) deckOf(vary *content.Step) []int {
	if vary.Order != content.OrderShuffle {
		return nil
	}
	return s.varied[s.program.decks[vary.Counter]:][:len(vary.Steps)]
}

// deal picks one of the allowed arms of a shuffle.
func (s *Story) deal(vary *ir.Instruction, allowed []ir.Address) ir.Address {
	cards := make([]int, len(allowed))
	for i, arm := range allowed {
		cards[i], _ = slices.BinarySearch(vary.Arms, arm)
	}
	roll := func(top int) int { return int(s.env().Random(0, int64(top))) }
	return vary.Arms[ir.Deal(s.deckOf(vary.Step), cards, roll)]
}

// dealtRefs names the steps that a deck has dealt in this round. The last one dealt comes last.
func (s *Story) dealtRefs(vary *content.Step) (refs []stepref.Ref) {
	for _, wanted := range []int{ir.Dealt, ir.DealtLast} {
		for i, known := range s.deckOf(vary) {
			if known == wanted {
				refs = append(refs, s.program.refs.To(vary.Steps[i]))
			}
		}
	}
	return refs
}

// loadDeck marks the saved steps that are still in a deck. Any that a patch has added are undealt.
func (l *restorer) loadDeck(vary *content.Step, refs []stepref.Ref) {
	known := map[*content.Step]int{}
	for i, ref := range refs {
		step := l.recalled.Match(ref).Step
		known[step] = ir.Dealt
		if i == len(refs)-1 {
			known[step] = ir.DealtLast
		}
	}
	deck := l.deckOf(vary)
	for i := range deck {
		deck[i] = known[vary.Steps[i]]
	}
}
