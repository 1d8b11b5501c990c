package ir

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/slab"
)

// lowerer lays out lists of steps, branches and menus. What each verb does is in instruction.go.
type lowerer struct {
	*Program
	arms slab.Of[Address]
}

// Lower gives the program of a playable project.
func Lower(project *content.Project) *Program {
	l := lowerer{Program: &Program{Project: project, Gather: map[*content.Step]Address{}}}
	l.Code = make([]Instruction, Overrun+1, likelySize(project))
	l.Code[Overrun].Op = OpAbort
	for _, node := range project.Nodes {
		l.Takes = append(l.Takes, TakeOf(node))
	}
	for _, sequence := range project.Sequences {
		l.Enter = append(l.Enter, l.add(Instruction{Op: OpEnter, Sequence: sequence}))
		l.Return = append(l.Return, l.add(Instruction{Op: OpReturn, Sequence: sequence}))
	}
	for i, sequence := range project.Sequences {
		first := l.block(sequence.Steps, l.Return[i])
		l.Code[l.Enter[i]].Next = first
	}
	for i := range l.Takes {
		l.add(Instruction{Op: OpHostTake, Take: &l.Takes[i]})
	}
	if project.Start != nil {
		fault := l.add(Instruction{Op: OpAbort})
		start := l.add(Instruction{Op: OpGoto, Target: project.Start, Fault: fault})
		l.Code[Idle].Next = start
	}
	l.findHeldLines()
	return l.Program
}

// likelySize guesses the number of instructions, which saves copying the code of a large game as it grows.
func likelySize(project *content.Project) int {
	size := 16 + len(project.Nodes)
	for _, sequence := range project.Sequences {
		size += 4 + 3*sequence.Lines/2 + 3*len(sequence.Links)
	}
	return size
}

func (l *lowerer) add(in Instruction) Address {
	l.Code = append(l.Code, in)
	return Address(len(l.Code) - 1)
}

// reserve makes room for instructions whose successors have no address yet.
func (l *lowerer) reserve(count int) Address {
	l.Code = append(l.Code, make([]Instruction, count)...)
	return Address(len(l.Code) - count)
}

// block lowers steps that then go on at next, and gives their first address.
func (l *lowerer) block(steps []*content.Step, next Address) Address {
	if len(steps) == 0 {
		return next
	}
	first := l.reserve(len(steps))
	for i, step := range steps {
		at := first + Address(i)
		in := l.begin(step, at+1)
		if i == len(steps)-1 {
			in.Next, in.EndsBlock = next, true
		}
		if step.When != nil || step.Once {
			at = l.guard(at, in)
		}
		l.action(&in)
		l.Code[at] = in
	}
	return first
}

// begin makes the instruction that begins a step, but for its opcode, and adds the step's OpAbort.
func (l *lowerer) begin(step *content.Step, next Address) Instruction {
	in := Instruction{StartsStep: true, Counts: true, Next: next, Step: step, Sequence: step.Sequence}
	if mayFail(step) {
		in.Fault = l.add(Instruction{Op: OpAbort, Step: step, Sequence: step.Sequence})
	}
	return in
}

// guard puts an OpGuard in a step's place, and gives a new place for the step.
func (l *lowerer) guard(at Address, step Instruction) Address {
	body := l.reserve(1)
	l.Code[at] = Instruction{
		Op: OpGuard, Next: body, Else: step.Next, Fault: step.Fault,
		Step: step.Step, Sequence: step.Sequence, EndsBlock: step.EndsBlock,
	}
	return body
}

// branch lowers one way out of an if or an option: a target, or else inline steps.
func (l *lowerer) branch(from *Instruction, target *content.Target, steps []*content.Step, next Address) Address {
	if target != nil {
		return l.jump(from, target, next)
	}
	return l.block(steps, next)
}

func (l *lowerer) jump(from *Instruction, target *content.Target, next Address) Address {
	jump := Instruction{Op: OpGoto, Target: target, Next: next, Fault: from.Fault}
	jump.Step, jump.Sequence = from.Step, from.Sequence
	if target.Call {
		jump.Op, jump.Captures = OpCall, from.Step.Capture != nil
	} else if target.Jump {
		jump.Op = OpJump
	}
	// A pick is an input and not a step, so an option counts where it jumps.
	jump.Counts = from.Op == OpPick
	return l.add(jump)
}

func (l *lowerer) varyArms(vary *content.Step, next Address) []Address {
	arms := l.arms.Take(len(vary.Steps))
	for i, step := range vary.Steps {
		arms[i] = l.reserve(1)
		in := l.begin(step, next)
		in.IsArm, in.EndsBlock = true, true
		l.action(&in)
		l.Code[arms[i]] = in
	}
	return arms
}

// menu lowers a choose to its OpMenu and, if it has offers, an OpGather and its OpOffers before that.
// It gives the first of them.
func (l *lowerer) menu(choose *content.Step, next Address) Address {
	var topics []*content.Target
	if choose.IsHub {
		topics = choose.Sequence.Topics
	}
	offers := len(topics)
	for _, option := range choose.Steps {
		if option.Verb == content.VerbOffer {
			offers++
		}
	}
	at := l.reserve(1) // of the next OpOffer, and at last of the OpMenu
	first := at
	if offers > 0 {
		at = l.reserve(offers + 1)
		l.Gather[choose], l.Code[first] = first, Instruction{
			Op: OpGather, Next: at, Else: at + Address(offers), Step: choose, Sequence: choose.Sequence,
		}
	}
	after := func(leaves bool) Address {
		if choose.Repeat && !leaves {
			return first
		}
		return next
	}
	menu := Instruction{Op: OpMenu, Step: choose, Sequence: choose.Sequence, Else: next}
	menu.Arms = l.arms.Take(len(topics) + len(choose.Steps))[:0]
	for _, topic := range topics {
		offer := Instruction{Counts: true, Next: at + 1, Step: choose, Sequence: choose.Sequence}
		offer.Fault = l.add(Instruction{Op: OpAbort, Step: choose, Sequence: choose.Sequence})
		menu.Arms = append(menu.Arms, l.offer(at, offer, topic, after(false)))
		at++
	}
	for _, option := range choose.Steps {
		if option.Verb != content.VerbOffer {
			menu.Arms = append(menu.Arms, l.option(option, after(option.Leave)))
			continue
		}
		offer, place := l.begin(option, at+1), at
		if option.When != nil || option.Once {
			place = l.guard(at, offer)
		}
		menu.Arms = append(menu.Arms, l.offer(place, offer, option.Target, after(option.Leave)))
		at++
	}
	if slices.ContainsFunc(choose.Steps, (*content.Step).IsAlwaysOffered) {
		menu.Else = Nowhere
	} else if !choose.Repeat && next == l.Return[choose.Sequence.Index] {
		menu.Else = l.add(Instruction{Op: OpDeadEnd, Step: choose, Sequence: choose.Sequence, Next: next})
	}
	l.Code[at] = menu
	return first
}

// option lowers an option or an otherwise, and gives its arm.
func (l *lowerer) option(option *content.Step, after Address) Address {
	arm := l.begin(option, after)
	arm.Op, arm.IsArm, arm.Counts = OpPick, true, false
	if option.Verb == content.VerbOtherwise {
		arm.Op, arm.Counts = OpOtherwise, true
	}
	arm.Next = l.branch(&arm, option.Target, option.Steps, after)
	return l.add(arm)
}

// offer completes an OpOffer and puts it in its place. It gives the menu's arm, which the OpOffer has as its Else.
func (l *lowerer) offer(at Address, offer Instruction, target *content.Target, after Address) Address {
	arm := Instruction{Op: OpGathered, Next: after, Step: offer.Step, Sequence: offer.Sequence, Target: target}
	if offer.Step.Verb == content.VerbOffer && !offer.Step.Returns {
		arm.Next = Nowhere
	}
	offer.Op, offer.Target, offer.Else = OpOffer, target, l.add(arm)
	l.Code[at] = offer
	return offer.Else
}
