package story

import (
	"errors"
	"fmt"
	"math"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file has the host's inputs: starts, choices, answers and changes of state.

// The reasons to refuse an input, for errors.Is. A refused input changes nothing.
var (
	ErrWrongPause      = errors.New("the story is not at that kind of pause")
	ErrNoSuchOption    = errors.New("no such option")
	ErrUnknownSequence = errors.New("no such sequence")
	ErrUnknownVariable = errors.New("no such variable")
	ErrUnknownNode     = errors.New("no such node")
	ErrWrongType       = errors.New("wrong type")
	ErrCannotTake      = errors.New("the node cannot be taken")
	ErrCannotRefund    = errors.New("the take cannot be refunded")
	ErrBadSave         = errors.New("the save is damaged")
)

// refusal is one of those reasons in a sentence for people.
type refusal struct {
	reason  error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.reason }

func refuse(reason error, format string, args ...any) error {
	return &refusal{reason, fmt.Sprintf(format, args...)}
}

// expect gives an [ErrWrongPause] unless ok. input says what was tried, as in "A choice".
func (s *Story) expect(ok bool, input string) error {
	if ok {
		return nil
	}
	doing := map[Status]string{
		Idle: "has not started", Running: "has more output to give", Choosing: "is waiting for a choice",
		Asking: "is waiting for the answer to “" + s.current.Text + "”", Ended: "has ended", Aborted: "has aborted",
	}
	return refuse(ErrWrongPause, "%s cannot come now: the story %s.", input, doing[s.status])
}

// Start begins a chain. An empty name means the project's start.
func (s *Story) Start(name string) error {
	if err := s.expect(!s.status.InChain(), "A start"); err != nil {
		return err
	}
	if start := s.program.project.Start; name == "" && start != nil {
		name = start.Name
	}
	return s.hostEnter(name, false)
}

// Goto drops the chain, if there is one, and starts a sequence.
func (s *Story) Goto(name string) error { return s.hostJump("A goto", name, false) }

// Call runs a sequence, and then comes back to the pending choice, if there is one.
func (s *Story) Call(name string) error { return s.hostJump("A call", name, s.status == Choosing) }

func (s *Story) hostJump(input, name string, isCall bool) error {
	if err := s.expect(s.status.isTurnBoundary(), input); err != nil {
		return err
	}
	return s.hostEnter(name, isCall)
}

func (s *Story) hostEnter(name string, isCall bool) error {
	project, name := s.program.project, expr.Normalize(name)
	// A missing start is the content's fault and not the host's, so it aborts as any dangling link does.
	if project.Sequence(name) == nil && (project.Start == nil || project.Start.Name != name) {
		return s.unknownSequence(name)
	}
	s.leavePause()
	how := ir.OpGoto
	if isCall {
		how = ir.OpCall
	}
	s.enterNamed(name, how, nil)
	return nil
}

// leavePause goes on after an input, which starts the limits of a turn afresh.
func (s *Story) leavePause() {
	s.dropOutput()
	s.outputs, s.text = 0, 0
}

func (s *Story) unknownSequence(name string) error {
	if len(s.program.project.Sequences) == 0 {
		return refuse(ErrUnknownSequence, "The project has no sequences.")
	}
	return refuse(ErrUnknownSequence, "There is no sequence “%s”.", name)
}

// Choose picks an offered option, counted from 0.
func (s *Story) Choose(index int) error {
	if err := s.expect(s.status == Choosing, "A choice"); err != nil {
		return err
	}
	if index < 0 || index >= len(s.current.Options) {
		return refuse(ErrNoSuchOption, "There is no option with the index %d: they run from 0 to %d.",
			index, len(s.current.Options)-1)
	}
	option := &s.current.Options[index]
	pick := s.program.at(option.arm)
	s.resume(option.from)
	s.turn++
	s.memo.forget()
	s.spend(pick.Step)
	if s.Observer.Ran != nil {
		s.Observer.Ran(pick.Step)
	}
	s.pc = pick.Next
	s.leavePause()
	return nil
}

// Answer gives the pending external its value.
func (s *Story) Answer(value expr.Value) error {
	if err := s.expect(s.status == Asking, "An answer"); err != nil {
		return err
	}
	step := s.current.Step
	if err := s.check(step.Into, value); err != nil {
		return err
	}
	s.running = step
	s.setVariable(step.Into.Index, value)
	s.running = nil
	s.pc = s.program.at(s.pc).Next
	s.leavePause()
	return nil
}

// answerAtOnce makes no pause, so that a loop of externals still meets the limit.
// A value of the wrong type leaves the story asking.
func (s *Story) answerAtOnce(value expr.Value) {
	step, outputs, text := s.current.Step, s.outputs+1, s.text
	if s.Answer(value) != nil {
		return
	}
	s.outputs, s.text = outputs, text
	if outputs > MaxOutputs {
		s.abort(tooManyOutputs(step))
	}
}

func (s *Story) check(variable *content.Variable, value expr.Value) error {
	if _, fits := value.As(variable.Ref.Type); !fits {
		return refuse(ErrWrongType, "“%s” is %s, and cannot take %s.",
			variable.Name, variable.Ref.Type.Noun(), value.Type().Noun())
	}
	if value.Type() == expr.Float && (math.IsNaN(value.Float()) || math.IsInf(value.Float(), 0)) {
		return refuse(ErrWrongType, "“%s” cannot take %v, which no save could hold.", variable.Name, value.Float())
	}
	if value.Type() == expr.Sequence && s.program.project.Sequence(value.String()) == nil {
		return s.unknownSequence(value.String())
	}
	return nil
}

// Roll queues the result of a coming random, at any pause.
func (s *Story) Roll(result int64) error {
	err := s.expect(s.status != Running, "A roll")
	if err == nil {
		s.forcedRolls = append(s.forcedRolls, result)
	}
	return err
}

// mutate makes a change at a turn boundary, and then works out the pending options again.
func (s *Story) mutate(input string, change func() error) error {
	err := s.expect(s.status.isTurnBoundary(), input)
	if err == nil {
		err = change()
	}
	if err == nil && s.status == Choosing {
		s.outputs, s.text = 0, 0
		s.offer(s.program.at(s.pc))
	}
	return err
}

// Set changes a variable.
func (s *Story) Set(name string, value expr.Value) error {
	return s.mutate("A set", func() error {
		variable := s.program.project.Variable(name)
		if s.program.project.Stat(name) != nil {
			return refuse(ErrWrongType, "“%s” is a stat. Only the effects of nodes change it.", name)
		}
		if variable == nil {
			return refuse(ErrUnknownVariable, "There is no variable “%s”.", name)
		}
		err := s.check(variable, value)
		if err == nil {
			s.setVariable(variable.Index, value)
		}
		return err
	})
}

// Grant gives the play a stored key, even one that the content never mentions.
func (s *Story) Grant(key string) error {
	return s.mutate("A grant", func() error { return s.hold(key, true) })
}

// Revoke takes a stored key away.
func (s *Story) Revoke(key string) error {
	return s.mutate("A revoke", func() error { return s.hold(key, false) })
}

func (s *Story) hold(name string, held bool) error {
	switch key := s.program.project.Key(name); {
	case name == "":
		return refuse(ErrWrongType, "A key needs a name.")
	case s.program.project.Variable(name) != nil:
		return refuse(ErrWrongType, "“%s” is a variable, not a key.", name)
	case s.program.project.Stat(name) != nil:
		return refuse(ErrWrongType, "“%s” is a stat, not a key.", name)
	case key == nil:
		s.setForeignKey(expr.Normalize(name), held)
	case key.Computed != nil:
		return refuse(ErrWrongType, "“%s” is a computed key, which cannot be granted or revoked.", name)
	default:
		s.grantKey(key, held)
	}
	return nil
}
