package sequence

import (
	"errors"
	"fmt"
)

// ErrBadSave is wrapped by every error of [Runner.Load].
var ErrBadSave = errors.New("the save does not fit the library")

// Save is a runner's place as plain data, ready for encoding/json. It holds
// positions, and neither limits nor actions. The zero Save is an idle runner.
type Save struct {
	Frames  []Frame `json:"frames,omitempty"`  // outermost first
	Waiting bool    `json:"waiting,omitempty"` // the last frame's action awaits an answer
	// Over is set between the end of a chain and the Advance that reports it.
	// Abort then says why, if the chain did not finish.
	Over  bool  `json:"over,omitempty"`
	Abort Abort `json:"abort,omitzero"`
}

// Frame is one sequence on a saved stack.
type Frame struct {
	Sequence    string `json:"sequence"`
	Step        int    `json:"step"`
	Interrupted bool   `json:"interrupted,omitempty"` // its action is to be handed out again
}

// Save records the runner's place. It may be called at any point of a chain.
func (r *Runner[A, K]) Save() Save {
	if r.state == over {
		return Save{Over: true, Abort: r.abort}
	}
	s := Save{Waiting: r.state == waiting}
	for _, f := range r.stack {
		s.Frames = append(s.Frames, Frame{f.name, f.step, f.interrupted})
	}
	return s
}

// Load puts the runner where the save was made, whatever it was doing, and
// [Runner.WaitingOn] then gives the action to show again. A save that no run of
// this library could have made is refused, and changes nothing.
func (r *Runner[A, K]) Load(s Save) error {
	state, err := s.state()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrBadSave, err)
	}
	if len(s.Frames) > r.limits.Depth {
		return fmt.Errorf("%w: it is %d sequences deep, and the limit is %d", ErrBadSave, len(s.Frames), r.limits.Depth)
	}
	stack := make([]frame[A, K], len(s.Frames))
	for i, saved := range s.Frames {
		stack[i] = frame[A, K]{r.library.find(saved.Sequence), saved.Step, saved.Interrupted}
		isTop := i == len(stack)-1
		if err := stack[i].check(!isTop, isTop && s.Waiting); err != nil {
			return fmt.Errorf("%w: step %d of %q: %w", ErrBadSave, saved.Step, saved.Sequence, err)
		}
	}
	r.stack, r.state, r.abort, r.steps = stack, state, s.Abort, 0
	return nil
}

func (s Save) state() (state, error) {
	switch {
	case s.Abort != Abort{} && (!s.Over || s.Abort.Reason < MissingSequence || s.Abort.Reason > StepLimit):
		return idle, errors.New("its abort has no reason, or belongs to a chain that is not over")
	case s.Over && len(s.Frames) > 0:
		return idle, errors.New("its chain is both over and under way")
	case s.Waiting && len(s.Frames) == 0:
		return idle, errors.New("it waits outside any sequence")
	case s.Over:
		return over, nil
	case s.Waiting:
		return waiting, nil
	case len(s.Frames) > 0:
		return running, nil
	default:
		return idle, nil
	}
}

// check reports why a run could never have left this frame on the stack.
func (f *frame[A, K]) check(isCaller, isWaiting bool) error {
	if !f.defined {
		return errors.New("no such sequence")
	}
	if f.step < 0 || f.step > len(f.steps) {
		return errors.New("no such step")
	}
	kind := KindReturn
	if f.step < len(f.steps) {
		kind = f.steps[f.step].unguarded().kind
	}
	switch {
	case isWaiting && f.interrupted:
		return errors.New("it is both waiting and interrupted")
	case (isWaiting || f.interrupted) && kind != KindAct:
		return errors.New("it is not an action")
	case isCaller && kind != KindAct && kind != KindCall:
		return errors.New("it cannot call")
	default:
		return nil
	}
}
