package ir

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Opcode says what an instruction does. Unless its comment says otherwise, it then goes on at Next.
type Opcode uint8

// The instruction set. A new opcode also needs a case in the interpreter's execute and in the explorer's step.
const (
	OpWait      Opcode = iota // waits for the host to start a chain
	OpEnter                   // counts a visit to Sequence
	OpReturn                  // goes back to the caller, or with none ends the chain
	OpGuard                   // goes on at Else unless the step's when and once allow it
	OpPass                    // does nothing, for a step whose work is done by the instructions after it
	OpSay                     // gives a line
	OpDo                      // gives an action
	OpAsk                     // pauses for an answer, and stores it
	OpSet                     // assigns to a variable
	OpGrant                   // sets keys
	OpRevoke                  // clears keys
	OpTake                    // takes a node, if that is allowed
	OpIf                      // goes on at Else unless the step's rule holds
	OpVary                    // goes on at one of the Arms that are allowed, or with none at Else
	OpMenu                    // pauses for a choice among the Arms that are allowed, or with none goes on at Else
	OpPick                    // counts a turn for the option that was chosen
	OpDeadEnd                 // marks that a menu at the end of its sequence had nothing to offer
	OpGoto                    // drops the callers, and enters Target
	OpCall                    // enters Target, and goes on at Next when that returns
	OpHostTake                // takes a node for the host, at a pause
	OpAbort                   // ends the chain with an error
	OpRefund                  // undoes takes, if that is allowed
	OpJump                    // keeps the callers, and enters Target
	OpResult                  // works out the step's result, and returns with it
	OpGather                  // starts a menu that has offers, whose OpMenu is its Else
	OpOffer                   // enters Target, and goes on at Next when that returns or its menu is set aside
	OpGathered                // is the arm for what an OpOffer set aside, and its caller once an option is chosen
	OpOtherwise               // is the arm that runs when its menu has nothing to offer
)

// Instruction is a vertex of the control flow graph. Its texts, rules and names are those of its step.
type Instruction struct {
	Op Opcode
	// StartsStep marks the one instruction of a step that tells observers of it, and uses up its once.
	StartsStep bool
	// Counts marks one that counts toward the limit on steps.
	Counts bool
	// IsArm marks one whose when and once are tested by the menu or the vary that lists it.
	IsArm bool
	// EndsBlock marks those of the last step in a list of steps.
	EndsBlock bool
	// Holds marks an OpSay whose line is held back until the next output, since a “join: before” may follow it.
	Holds bool
	// IsPart marks an OpSay with a join or a who, and Captures an OpCall with a capture. A play then need not look.
	IsPart, Captures bool

	Next, Else Address
	// Fault is the OpAbort of its step, or Nowhere if the step has nothing that could fail.
	Fault Address

	Step     *content.Step
	Sequence *content.Sequence
	Target   *content.Target // OpGoto, OpCall, OpJump, OpOffer, OpGathered
	Take     *Take           // OpTake, OpHostTake
	Refund   *Refund         // OpRefund
	Arms     []Address       // OpMenu, OpVary
}

// action lowers what a step does, apart from its when and once. It is given the instruction that begins the step,
// with Next at what follows the step, and completes it.
func (l *lowerer) action(in *Instruction) {
	step, after := in.Step, in.Next
	switch step.Verb {
	case content.VerbSay:
		in.Op, in.IsPart = OpSay, step.Join != content.JoinNone || step.Who != nil
	case content.VerbDo:
		in.Op = OpDo
	case content.VerbAsk:
		in.Op = OpAsk
	case content.VerbSet:
		in.Op = OpSet
	case content.VerbGrant:
		in.Op = OpGrant
	case content.VerbRevoke:
		in.Op = OpRevoke
	case content.VerbTake:
		in.Op, in.Take = OpTake, &l.Takes[step.Node.Index]
	case content.VerbRefund:
		in.Op, in.Refund = OpRefund, new(RefundOf(l.Project, step.Refunds))
	case content.VerbGoto, content.VerbCall, content.VerbJump:
		in.Op, in.Next = OpPass, l.jump(in, step.Target, after)
	case content.VerbReturn:
		in.Op, in.Next = OpPass, l.Return[step.Sequence.Index]
		if step.Result != nil {
			in.Op = OpResult
		}
	case content.VerbChoose:
		in.Op, in.Next = OpPass, l.menu(step, after)
	case content.VerbVary:
		in.Op, in.Next, in.Else = OpVary, Nowhere, after
		in.Arms = l.varyArms(step, after)
	case content.VerbIf:
		in.Op, in.Next, in.Else = OpIf, l.branch(in, step.Target, step.Steps, after), after
		if step.Else != nil {
			in.Else = l.branch(in, step.Else.Target, step.Else.Steps, after)
		}
	case content.VerbOption, content.VerbOffer, content.VerbOtherwise, content.VerbNone:
		panic("an option is lowered with its menu, and a playable project has no broken step")
	}
}

// Pauses reports whether a play can wait for input at the instruction, inside a chain.
func (in *Instruction) Pauses() bool { return in.Op == OpMenu || in.Op == OpAsk }

// Shows reports whether the instruction gives a line, an action or a question, on which the play then stands.
func (in *Instruction) Shows() bool { return in.Op == OpSay || in.Op == OpDo || in.Op == OpAsk }

// Values gives the expressions that a step works out, other than its rules and what it passes to a sequence.
func Values(step *content.Step) []*expr.Node {
	if step.Set != nil {
		return []*expr.Node{step.Set.Value}
	}
	if step.Result != nil {
		return []*expr.Node{step.Result.Expr}
	}
	if step.Target != nil {
		return appendInserts(nil, step.Text)
	}
	return appendData(appendInserts(nil, step.Text), step.With)
}

// Arguments gives the with of an instruction that enters a sequence, or nil.
func (in *Instruction) Arguments() *content.Data {
	if in.Step == nil {
		return nil
	}
	return in.Step.With
}

// Argument gives an expression for an item of a with. It may be of another type than the param.
// For a text with values inserted, it is an OpText of all those values, which can be analysed but not worked out.
func Argument(item *content.Data, param *content.Variable) *expr.Node {
	inserts := appendInserts(nil, item.Template)
	switch {
	case len(inserts) == 0:
		value, _ := item.AsParam(param.Ref.Type, nil) // only an insert can fail
		return constant(value)
	case len(item.Template.Parts) == 1:
		return inserts[0]
	}
	return &expr.Node{Op: expr.OpText, Type: expr.String, Args: inserts}
}

// mayFail reports whether a step needs an OpAbort.
func mayFail(step *content.Step) bool {
	return step.When != nil || step.Rule != nil || step.Target != nil || step.Node != nil || len(Values(step)) > 0
}

// Reads states what the instruction looks at. What a menu or a vary tests of an arm counts as that arm's reads.
// An OpRefund also depends on all other takes, and on why each key is held: see [Stranded].
func (in *Instruction) Reads() (reads Reads) {
	step := in.Step
	addRule := func(rule *content.Rule) {
		if rule != nil {
			reads.Exprs = append(reads.Exprs, rule.Expr)
		}
	}
	if in.Op == OpGuard || in.IsArm {
		addRule(step.When)
		if step.Once {
			reads.Locations = append(reads.Locations, SpentMark(step))
		}
	}
	switch in.Op {
	case OpSay, OpDo, OpAsk, OpSet, OpIf, OpPick, OpResult:
		reads.Exprs = append(reads.Exprs, Values(step)...)
		addRule(step.Rule)
		if step.Who != nil {
			reads.Exprs = append(reads.Exprs, step.Who.Ref)
		}
	case OpTake, OpHostTake:
		reads.Exprs = append(reads.Exprs, in.Take.Node.CanTake)
	case OpRefund:
		reads.Exprs = append(reads.Exprs, step.Refunds)
	case OpGoto, OpCall, OpJump, OpOffer:
		reads.Exprs = appendData(reads.Exprs, in.Arguments())
		if in.Target.Variable != nil {
			reads.Exprs = append(reads.Exprs, in.Target.Variable.Ref)
		}
	case OpVary:
		if step.Order != content.OrderRandom {
			reads.Locations = append(reads.Locations, VaryCounter(step))
		}
	case OpWait, OpEnter, OpReturn, OpGuard, OpPass, OpGrant, OpRevoke, OpMenu, OpDeadEnd, OpAbort, OpGather,
		OpGathered, OpOtherwise:
	}
	return reads
}

// Writes states what the instruction may change. The turn that an OpPick counts also ages every [TurnsSince].
// An OpCall writes its into and its capture on the return. Entering a sequence makes new params, and changes none.
func (in *Instruction) Writes() (writes []Write) {
	step := in.Step
	switch in.Op {
	case OpEnter:
		writes = []Write{
			{Location: Location{Visits, in.Sequence.Index}},
			{Location: Location{TurnsSince, in.Sequence.Index}, Replaces: true},
		}
	case OpSet:
		writes = []Write{{Location{Variable, step.Set.Variable.Slot}, step.Set.Value, true}}
	case OpAsk:
		writes = []Write{{Location: Location{Variable, step.Into.Index}, Replaces: true}}
	case OpCall:
		if step.Into != nil {
			writes = []Write{{Location: Location{Variable, step.Into.Index}}}
		}
		if step.Capture != nil {
			writes = append(writes, Write{Location: Location{Variable, step.Capture.Index}})
		}
	case OpGrant, OpRevoke:
		held := constant(expr.BoolValue(in.Op == OpGrant))
		for _, key := range step.Keys {
			writes = append(writes, Write{Location{Key, key.Index}, held, true})
		}
	case OpTake, OpHostTake:
		writes = in.Take.writes()
	case OpRefund:
		writes = in.Refund.Writes()
	case OpVary:
		writes = []Write{{Location: VaryCounter(step)}}
	case OpPick:
		writes = []Write{{Location: Location{Kind: Turns}}}
	case OpWait, OpReturn, OpGuard, OpPass, OpSay, OpDo, OpIf, OpMenu, OpDeadEnd, OpGoto, OpAbort, OpJump,
		OpResult, OpGather, OpOffer, OpGathered, OpOtherwise:
	}
	if (in.StartsStep && in.Op != OpOffer || in.Op == OpGathered) && step.Once {
		writes = append(writes, Write{Location: SpentMark(step)})
	}
	return writes
}
