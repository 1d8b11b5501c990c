package story

import (
	"iter"
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
)

// This file keeps the options that a menu gathers from other sequences.

// suspended is what an offer has set aside: the calls from its target, outermost first, up to a menu. It is immutable.
// A load also marks an offer that must not run again with one that has no frames.
type suspended struct {
	arm    ir.Address // the OpGathered that stands for it
	frames []frame
}

func (c *suspended) menu() *frame { return &c.frames[len(c.frames)-1] }

// route is the way from the pending menu to one that it has gathered. It is nil for the pending menu itself.
type route struct {
	*suspended
	outer *route
}

// frameSize is the bytes that a suspended frame counts as, toward the limit on the text of a turn.
const frameSize = 64

// setAside gives the menu that the play has come to to the offer that is running, if there is one.
func (s *Story) setAside() bool {
	for i, caller := range slices.Backward(s.callers) {
		offer := s.program.at(caller.pc)
		if offer.Op != ir.OpOffer {
			continue
		}
		frames := slices.Concat(s.callers[i+1:], []frame{s.frame})
		s.text += frameSize * len(frames)
		s.frame, s.callers = caller, s.callers[:i]
		s.pc = offer.Next
		s.addGathered(&suspended{offer.Else, frames})
		return true
	}
	return false
}

// gatheredAt gives the place in gathered at which an arm is, or belongs.
func (f *frame) gatheredAt(arm ir.Address) (int, bool) {
	return slices.BinarySearchFunc(f.gathered, arm, func(c *suspended, arm ir.Address) int { return int(c.arm - arm) })
}

func (f *frame) addGathered(c *suspended) {
	i, _ := f.gatheredAt(c.arm)
	if i < len(f.gathered) { // an offer that a patch has added
		f.gathered = slices.Clone(f.gathered)
	}
	f.gathered = slices.Insert(f.gathered, i, c)
}

// arms visits each OpPick and OpOtherwise of a frame's menu and of all that it has gathered, in the order shown.
func (s *Story) arms(menu *frame) iter.Seq2[*route, ir.Address] {
	return func(yield func(*route, ir.Address) bool) {
		if s.program.at(menu.pc).Op == ir.OpMenu {
			s.walkArms(menu, nil, yield)
		}
	}
}

func (s *Story) walkArms(menu *frame, from *route, yield func(*route, ir.Address) bool) bool {
	gathered := menu.gathered
	for _, arm := range s.program.at(menu.pc).Arms {
		switch {
		case s.program.at(arm).Op != ir.OpGathered:
			if !yield(from, arm) {
				return false
			}
		case len(gathered) > 0 && gathered[0].arm == arm:
			if gathered[0].frames != nil && !s.walkArms(gathered[0].menu(), &route{gathered[0], from}, yield) {
				return false
			}
			gathered = gathered[1:]
		}
	}
	return true
}

func (s *Story) paramsOf(from *route) params {
	if from == nil {
		return s.params
	}
	return from.menu().params
}

// within does something that only reads, with the params of the menu that a route leads to.
func (s *Story) within(from *route, read func()) {
	own := s.params
	s.params = s.paramsOf(from)
	read()
	s.params = own
}

// resume leaves the pending menu for one that it has gathered, or for its own arms, and drops the other calls.
func (s *Story) resume(from *route) {
	if from != nil {
		s.resume(from.outer)
		arm := s.program.at(from.arm)
		s.spend(arm.Step)
		if arm.Next != ir.Nowhere {
			s.callers = append(s.callers, frame{pc: from.arm, params: s.params})
		}
		s.callers, s.frame = append(s.callers, from.frames[:len(from.frames)-1]...), *from.menu()
	}
	s.gathered = nil
}
