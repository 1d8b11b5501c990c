package sequence

import (
	"errors"
	"fmt"
)

// Errors of [Runner.Resume]. After either, nothing has changed.
var (
	ErrNotWaiting = errors.New("no action is waiting for an answer")
	ErrBadJump    = errors.New("jump leaves the sequence")
)

// Answer is the host's reply to an action. The zero Answer is [Done].
type Answer struct {
	kind answerKind
	name string
	step int
}

type answerKind uint8

const (
	answerDone answerKind = iota
	answerCall
	answerGoto
	answerReturn
	answerJump
	answerInterrupt
)

// Done goes on to the next step.
func Done() Answer { return Answer{} }

// AnswerCall runs a sequence, and then goes on to the next step.
func AnswerCall(name string) Answer { return Answer{kind: answerCall, name: name} }

// AnswerGoto clears the stack and starts a sequence. An empty name ends the chain.
func AnswerGoto(name string) Answer { return Answer{kind: answerGoto, name: name} }

// AnswerEnd ends the chain from any depth.
func AnswerEnd() Answer { return AnswerGoto("") }

// AnswerReturn leaves the action's sequence.
func AnswerReturn() Answer { return Answer{kind: answerReturn} }

// Jump goes to a step of the same sequence, and keeps the stack. One past the
// last step is allowed, and returns.
func Jump(step int) Answer { return Answer{kind: answerJump, step: step} }

// Interrupt runs a sequence, and then hands out the same action again, without
// asking the rules that guard it a second time.
func Interrupt(name string) Answer { return Answer{kind: answerInterrupt, name: name} }

// Resume answers the waiting action. If the answer names a missing sequence or
// passes the depth limit, the next [Runner.Advance] reports Aborted.
func (r *Runner[A, K]) Resume(a Answer) error {
	if r.state != waiting {
		return ErrNotWaiting
	}
	top := r.top()
	if a.kind == answerJump && (a.step < 0 || a.step > len(top.steps)) {
		return fmt.Errorf("%w: %q has no step %d", ErrBadJump, top.name, a.step)
	}
	r.state = running
	switch a.kind {
	case answerDone:
		top.step++
	case answerJump:
		top.step = a.step
	case answerCall, answerInterrupt:
		top.interrupted = a.kind == answerInterrupt
		r.call(r.library.find(a.name))
	case answerGoto:
		if a.name == "" {
			r.end()
		} else {
			r.goTo(r.library.find(a.name))
		}
	case answerReturn:
		r.leave()
	}
	return nil
}
