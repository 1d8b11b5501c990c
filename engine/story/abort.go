package story

import (
	"errors"
	"fmt"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// AbortReason says why a chain was cut short.
type AbortReason string

// The reasons.
const (
	MissingSequence AbortReason = "missing_sequence"
	CallDepth       AbortReason = "call_depth"
	StepLimit       AbortReason = "step_limit"
	TurnLimit       AbortReason = "turn_limit"
	RuntimeError    AbortReason = "runtime_error"
)

// Abort describes a chain that was cut short.
type Abort struct {
	Reason AbortReason `json:"reason"`
	// Message starts with the file and the line of the step, if there is one.
	Message string        `json:"message"`
	Step    *content.Step `json:"-"`
	// Fault is set where an expression failed. A save does not keep it.
	Fault *expr.Fault `json:"-"`
}

func newAbort(reason AbortReason, step *content.Step, format string, args ...any) *Abort {
	abort := &Abort{Reason: reason, Message: fmt.Sprintf(format, args...), Step: step}
	if step != nil {
		at := step.Place()
		abort.Message = fmt.Sprintf("%s:%d: %s", at.File.Name, at.Line(), abort.Message)
	}
	return abort
}

func runtimeAbort(step *content.Step, err error) *Abort {
	abort := newAbort(RuntimeError, step, "%v.", err)
	abort.Fault, _ = errors.AsType[*expr.Fault](err)
	return abort
}

func (s *Story) abort(abort *Abort) {
	s.stop()
	s.fault, s.captures = nil, nil
	if s.giveLine() {
		s.fault = abort
		return
	}
	s.emit(Aborted, Output{Kind: AbortedEnd, Step: abort.Step, Abort: abort})
}

// abortIfDue aborts, and reports that it has, if a guard's rule could not be worked out or a limit is passed.
func (s *Story) abortIfDue(step *content.Step) bool {
	switch {
	case s.fault != nil:
		s.abort(s.fault)
	case s.steps > s.program.maxSteps:
		s.abort(newAbort(StepLimit, step, "%d steps ran with no line or choice. "+circleHint, s.program.maxSteps))
	case s.text > MaxTurnText:
		s.abort(tooMuchText(step))
	default:
		return false
	}
	return true
}

const circleHint = "Some gotos may lead in a circle."

func tooDeep(step *content.Step, callee *content.Sequence, limit int) *Abort {
	const hint = "A sequence may be calling itself; use goto for a loop."
	return newAbort(CallDepth, step, "Calling “%s” goes past %d sequences deep. "+hint, callee.Name, limit)
}

func tooManyOutputs(step *content.Step) *Abort {
	return newAbort(TurnLimit, step, "%d lines and actions came with no pause. "+circleHint, MaxOutputs)
}

func tooMuchText(step *content.Step) *Abort {
	return newAbort(TurnLimit, step, "More than %d MB of text came with no pause. "+circleHint, MaxTurnText>>20)
}
