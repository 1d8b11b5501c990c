package story

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// run executes instructions up to the next output.
func (s *Story) run() {
	standsOnOutput := s.standsOnOutput()
	s.steps, s.current, s.isAhead = 0, Output{}, false
	if standsOnOutput {
		in := s.program.at(s.pc)
		s.advance(in, in.Next)
	}
	for !s.pending {
		in := s.program.at(s.pc)
		if s.line != nil && s.fault == nil && s.endsLine(in) && s.giveLine() {
			break
		}
		if in.Counts {
			s.steps++
		}
		if in.Op != ir.OpGuard && in.Op != ir.OpWait && s.abortIfDue(in.Step) {
			break
		}
		if in.StartsStep {
			s.running = in.Step
			s.begin(in)
		}
		err := s.execute(in)
		if err != nil {
			s.abort(runtimeAbort(in.Step, err))
		}
	}
	s.running = nil
}

// standsOnOutput reports whether the instruction at pc has given its output.
func (s *Story) standsOnOutput() bool { return s.current.Kind != "" && !s.isAhead }

// execute runs one instruction. One that gives an output stays the current one, and any other moves the play on.
func (s *Story) execute(in *ir.Instruction) error {
	step := in.Step
	switch in.Op {
	case ir.OpSay:
		if in.Holds || in.IsPart || s.line != nil || s.captures != nil {
			return s.sayPart(in)
		}
		return s.show(in)
	case ir.OpDo, ir.OpAsk:
		if s.captures != nil {
			return errNotCaptured
		}
		return s.show(in)
	case ir.OpSet:
		value, err := step.Set.Value.Eval(s.env())
		if err != nil {
			return err
		}
		s.text += value.Size() / storedPerShown
		s.setVariable(step.Set.Variable.Slot, value)
		s.advance(in, in.Next)
	case ir.OpGrant, ir.OpRevoke:
		for _, key := range step.Keys {
			s.grantKey(key, in.Op == ir.OpGrant)
		}
		s.pc = in.Next
	case ir.OpTake:
		allowed, err := s.env().Test(in.Take.Node.CanTake)
		if allowed {
			s.take(in.Take.Node)
		}
		s.pc = in.Next
		return err
	case ir.OpRefund:
		if s.checkRefund(step.Text.Source, *in.Refund) == nil {
			s.refund(*in.Refund)
		}
		s.pc = in.Next
	case ir.OpGuard:
		s.guard(in)
	case ir.OpIf:
		return s.branch(in)
	case ir.OpVary:
		s.vary(in)
	case ir.OpMenu:
		if s.captures != nil {
			return errNotCaptured
		}
		if !s.setAside() {
			s.offer(in)
		}
	case ir.OpGoto, ir.OpCall, ir.OpJump:
		if s.captures != nil && in.Op == ir.OpGoto {
			return errNotCaptured
		}
		s.jump(in)
	case ir.OpOffer:
		if _, hasRun := s.gatheredAt(in.Else); hasRun {
			s.pc = in.Next
		} else {
			s.jump(in)
		}
	case ir.OpReturn:
		s.leave(expr.Value{})
	case ir.OpResult:
		result, err := step.Result.Expr.Eval(s.env())
		if err != nil {
			return err
		}
		s.leave(result)
	case ir.OpPass, ir.OpGather, ir.OpOtherwise:
		s.pc = in.Next
	case ir.OpWait:
		if s.fault != nil {
			s.abort(s.fault)
		} else {
			s.emit(Ended, Output{Kind: End})
		}
	case ir.OpEnter, ir.OpPick, ir.OpDeadEnd, ir.OpHostTake, ir.OpAbort, ir.OpGathered:
		panic("enter, Choose, offer, Take and abort do these at once, so no play stops at one")
	}
	return nil
}

// begin notes that a step runs. An if or a vary uses up its once later, and only if it takes a branch.
// An offer does so when one of its options is chosen.
func (s *Story) begin(in *ir.Instruction) {
	if s.Observer.Ran != nil {
		s.Observer.Ran(in.Step)
	}
	if in.Op != ir.OpIf && in.Op != ir.OpVary && in.Op != ir.OpOffer {
		s.spend(in.Step)
	}
}

// advance moves on from an instruction that may have passed a limit.
// At the end of a list of steps, that is put down to the step around the list.
func (s *Story) advance(from *ir.Instruction, to ir.Address) {
	s.pc = to
	if from.EndsBlock {
		s.abortIfDue(from.Step.Parent)
	}
}

// guard skips a step unless its when and once allow it. A skipped step counts toward the limit too.
func (s *Story) guard(in *ir.Instruction) {
	switch step := in.Step; {
	case step.When != nil && !step.When.Requirement.Satisfies((*guardEnv)(s)):
		s.steps++
		s.advance(in, in.Else)
	case s.isSpent(step):
		s.steps++
		s.pc = in.Else
		s.abortIfDue(step)
	default:
		s.pc = in.Next
	}
}

func (s *Story) branch(in *ir.Instruction) error {
	s.tested(in.Step)
	holds, err := s.env().holds(in.Step.Rule)
	if err != nil {
		return err
	}
	if holds || in.Step.Else != nil {
		s.spend(in.Step)
	}
	s.pc = in.Else
	if holds {
		s.pc = in.Next
	}
	return nil
}

// allows reports whether when and once let an arm of a vary run, or an option show.
func (s *Story) allows(step *content.Step) (bool, error) {
	if s.isSpent(step) {
		return false, nil
	}
	s.tested(step)
	return s.env().holds(step.When)
}

func (s *Story) tested(step *content.Step) {
	if s.Observer.Tested != nil {
		s.Observer.Tested(step)
	}
}

func (s *Story) vary(in *ir.Instruction) {
	allowed := make([]ir.Address, 0, 16)
	for _, arm := range in.Arms {
		step := s.program.at(arm).Step
		ok, err := s.allows(step)
		if err != nil {
			s.abort(runtimeAbort(step, err))
			return
		}
		if ok {
			allowed = append(allowed, arm)
		}
	}
	if len(allowed) == 0 {
		s.pc = in.Else
		return
	}
	vary := in.Step
	run := s.varied[vary.Counter]
	s.varied[vary.Counter]++
	s.spend(vary)
	if vary.Order == content.OrderShuffle {
		s.pc = s.deal(in, allowed)
		return
	}
	if vary.Order == content.OrderRandom {
		run = int(s.env().Random(0, int64(len(allowed)-1)))
	}
	s.pc = allowed[ir.VaryArm(vary.Order, run, len(allowed))]
}
