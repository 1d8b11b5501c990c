// Package ir lowers a project's steps to instructions. The interpreter runs them, and the explorer and balance
// reason about the same ones. See docs/architecture/program.md.
//
// instruction.go is the instruction set: what each verb lowers to, and what each instruction reads and writes.
package ir

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// Address is an index in [Program.Code].
type Address int32

// The addresses that every program has.
const (
	Nowhere Address = iota
	Idle            // before the first chain; its Next goes to the project's start
	Over            // after a chain
	Overrun         // the abort of a chain that passes a limit on steps or outputs
)

// Program is the control flow graph of a whole project. It is immutable.
type Program struct {
	Project *content.Project
	// Code has the instructions of each sequence's steps side by side.
	Code []Instruction
	// Enter and Return are the first and the last instruction of each sequence.
	Enter, Return []Address
	// Takes has the take of each node.
	Takes []Take
	// Gather has the OpGather of each choose that has offers.
	Gather map[*content.Step]Address
}

// Find gives the first instruction of a step that passes a test, or Nowhere.
func (p *Program) Find(step *content.Step, test func(*Instruction) bool) Address {
	first := p.Code[p.Enter[step.Sequence.Index]].Next
	for at := first; int(at) < len(p.Code) && p.Code[at].Sequence == step.Sequence; at++ {
		if in := &p.Code[at]; in.Step == step && test(in) {
			return at
		}
	}
	return Nowhere
}

// Offers gives the OpOffers of a choose, in order.
func (p *Program) Offers(choose *content.Step) (offers []Address) {
	gather := &p.Code[p.Gather[choose]]
	for at := gather.Next; at != gather.Else; at = p.Code[at].Next {
		if p.Code[at].Op == OpOffer {
			offers = append(offers, at)
		}
	}
	return offers
}

// VaryArm says which of the allowed arms an [OpVary] picks on a run, both counted from 0.
// In random order, the roll stands for the run. A shuffle deals from its deck instead.
func VaryArm(order content.Order, run, allowed int) int {
	if order == content.OrderCycle {
		return run % allowed
	}
	return min(run, allowed-1)
}

// Definition gives the expression that a computed key or a can_take stands for.
func (p *Program) Definition(leaf *expr.Node) *expr.Node {
	if leaf.Op == expr.OpCanTake {
		return p.Takes[leaf.Slot].Allowed
	}
	return p.Project.Keys[leaf.Slot].Computed.Expr
}
