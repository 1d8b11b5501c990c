package sequence

import (
	"errors"
	"slices"

	"github.com/plotloom/plotloom/engine/rule"
)

// ErrBusy is returned by [Runner.Start] while a chain is under way.
var ErrBusy = errors.New("a chain is already running")

// The limits that a runner has unless the host sets others.
const (
	DefaultDepth = 32
	DefaultSteps = 10_000
)

// Limits stop a chain that has run away. A field left at zero takes its default.
type Limits struct {
	Depth int // sequences on the stack, the first included
	Steps int // steps in one Advance; a When and the step it guards count as one
}

// Runner is a cursor that runs one chain at a time through a [Library]. It
// calls the host through Has alone. It is not safe for concurrent use.
type Runner[A any, K comparable] struct {
	library *Library[A, K]
	limits  Limits
	stack   []frame[A, K] // not empty exactly while running or waiting
	state   state
	steps   int
	abort   Abort
}

type state uint8

const (
	idle state = iota
	running
	waiting
	over // the chain has ended, and Advance has yet to say so
)

type frame[A any, K comparable] struct {
	*entry[A, K]
	step        int
	interrupted bool // the action at step is to be handed out again
}

func (f *frame[A, K]) position() Position { return Position{f.name, f.step} }

// NewRunner returns an idle runner.
func NewRunner[A any, K comparable](library *Library[A, K], limits Limits) *Runner[A, K] {
	if limits.Depth <= 0 {
		limits.Depth = DefaultDepth
	}
	if limits.Steps <= 0 {
		limits.Steps = DefaultSteps
	}
	return &Runner[A, K]{library: library, limits: limits}
}

// Start begins a chain. It returns [ErrBusy] until the last one has been
// stopped or reported as over. A missing sequence aborts at the first Advance.
func (r *Runner[A, K]) Start(name string) error {
	if r.state != idle {
		return ErrBusy
	}
	r.state, r.abort = running, Abort{}
	r.call(r.library.find(name))
	return nil
}

// Advance follows control flow up to the next action, and hands it out with
// Acting. Until [Runner.Resume] answers it, Advance returns the same action with
// Waiting and changes nothing. With any other status the action is zero.
//
// A panic in h is not recovered, and leaves the cursor on the step that asked.
func (r *Runner[A, K]) Advance(h rule.Holder[K]) (action A, status Status) {
	if r.state == waiting {
		action, _ = r.WaitingOn()
		return action, Waiting
	}
	r.steps = 0
	for r.state == running {
		top := r.top()
		if top.step == len(top.steps) {
			r.leave()
			continue
		}
		if r.steps == r.limits.Steps {
			r.fail(StepLimit, top.name)
			break
		}
		r.steps++
		step := &top.steps[top.step]
		if top.interrupted {
			top.interrupted = false
			step = step.unguarded()
		}
		for step.kind == KindWhen && step.fork.holds(h) {
			step = &step.fork.inner
		}
		if step.kind == KindAct {
			r.state = waiting
			return step.action, Acting
		}
		r.follow(top, step, h)
	}
	return action, r.report()
}

// follow runs a step that is not an action. A When here is one whose rule failed.
func (r *Runner[A, K]) follow(top *frame[A, K], step *Step[A, K], h rule.Holder[K]) {
	switch step.kind {
	case KindWhen:
		top.step++
	case KindBranch:
		if step.fork.holds(h) {
			r.goTo(top.targets[top.step].target)
		} else {
			r.goTo(top.targets[top.step].otherwise)
		}
	case KindCall:
		r.call(top.targets[top.step].target)
	case KindGoto:
		r.goTo(top.targets[top.step].target)
	case KindReturn:
		r.leave()
	}
}

// report tells how the chain ended, once.
func (r *Runner[A, K]) report() Status {
	if r.state == idle {
		return Idle
	}
	r.state = idle
	if r.abort.Reason != 0 {
		return Aborted
	}
	return Finished
}

func (r *Runner[A, K]) top() *frame[A, K] { return &r.stack[len(r.stack)-1] }

func (r *Runner[A, K]) call(e *entry[A, K]) {
	switch {
	case !e.defined:
		r.fail(MissingSequence, e.name)
	case len(r.stack) == r.limits.Depth:
		r.fail(CallDepth, e.name)
	default:
		r.stack = append(r.stack, frame[A, K]{entry: e})
	}
}

func (r *Runner[A, K]) goTo(e *entry[A, K]) {
	switch {
	case e.defined:
		r.stack = r.stack[:1]
		r.stack[0] = frame[A, K]{entry: e}
	case e.name == "":
		r.end()
	default:
		r.fail(MissingSequence, e.name)
	}
}

func (r *Runner[A, K]) leave() {
	if len(r.stack) == 1 {
		r.end()
		return
	}
	r.stack = r.stack[:len(r.stack)-1]
	if caller := r.top(); !caller.interrupted {
		caller.step++
	}
}

func (r *Runner[A, K]) fail(reason Reason, name string) {
	r.abort = Abort{Reason: reason, Name: name, At: r.Position()}
	r.end()
}

func (r *Runner[A, K]) end() {
	r.stack, r.state = r.stack[:0], over
}

// Stop drops the chain, if there is one, and leaves the runner idle.
func (r *Runner[A, K]) Stop() {
	r.stack, r.state, r.abort = r.stack[:0], idle, Abort{}
}

// Clone returns an independent runner at the same point of the same library.
func (r *Runner[A, K]) Clone() *Runner[A, K] {
	clone := *r
	clone.stack = slices.Clone(r.stack)
	return &clone
}

// WaitingOn returns the action that awaits an answer, if there is one.
func (r *Runner[A, K]) WaitingOn() (action A, ok bool) {
	if r.state != waiting {
		return action, false
	}
	top := r.top()
	return top.steps[top.step].unguarded().action, true
}

// Abort says why the last chain was aborted. It is zero if it was not.
func (r *Runner[A, K]) Abort() Abort { return r.abort }

// Steps returns how many steps the last Advance ran, its action included.
func (r *Runner[A, K]) Steps() int { return r.steps }

// Depth returns how many sequences are on the stack.
func (r *Runner[A, K]) Depth() int { return len(r.stack) }

// Position returns the step that is being run or waited on, also from inside
// Has. After an answer it is the step to come. It is zero outside a chain.
func (r *Runner[A, K]) Position() Position {
	if len(r.stack) == 0 {
		return Position{}
	}
	return r.top().position()
}

// Stack returns the position in each sequence under way, outermost first. A
// caller stays on the step that called, or that was interrupted.
func (r *Runner[A, K]) Stack() []Position {
	positions := make([]Position, len(r.stack))
	for i := range r.stack {
		positions[i] = r.stack[i].position()
	}
	return positions
}
