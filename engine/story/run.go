package story

import (
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
)

// run goes on to the next output.
func (s *Story) run() {
	if s.current.Kind != "" {
		s.resume(sequence.Done())
	}
	for s.steps, s.current = 0, (Output{}); !s.announce; {
		o, status := s.runner.Advance(s.env())
		if s.steps += s.runner.Steps(); status == sequence.Acting && o.kind != opStep {
			s.steps--
		}
		switch {
		case s.fault != nil:
			s.abort(s.fault)
		case status != sequence.Acting:
			s.emit(Ended, Output{Kind: End})
		case s.steps > MaxSteps:
			s.abort(newAbort(StepLimit, o.step, "%d steps ran with no line or choice. Some gotos may lead in a circle.", MaxSteps))
		case s.text > MaxTurnText:
			s.abort(tooMuchText(o.step))
		default:
			s.act(o)
		}
	}
	s.running = nil
}

// resume answers the op that the runner has handed out, and so cannot fail.
func (s *Story) resume(answer sequence.Answer) { _ = s.runner.Resume(answer) }

func (s *Story) act(o *op) {
	switch {
	case o.kind == opJump:
		s.resume(sequence.Jump(o.next))
	case o.kind == opEnd:
		s.resume(sequence.AnswerReturn())
	case o.kind == opMenu:
		s.offer(o)
	case o.step.Verb == content.VerbOption:
		s.running = o.step
		s.follow(o.step.Target)
	case s.IsSpent(o.step):
		s.resume(sequence.Done())
	default:
		if s.running = o.step; s.Observer.Ran != nil {
			s.Observer.Ran(o.step)
		}
		if o.step.Verb != content.VerbIf && o.step.Verb != content.VerbVary {
			s.spend(o.step)
		}
		if err := s.runStep(o); err != nil {
			s.abort(runtimeAbort(o.step, err))
		}
	}
}

func (s *Story) runStep(o *op) error {
	switch step := o.step; step.Verb {
	case content.VerbSay, content.VerbDo, content.VerbAsk:
		return s.show(step)
	case content.VerbChoose:
		s.resume(sequence.Jump(o.branches[0]))
	case content.VerbVary:
		s.vary(o)
	case content.VerbGoto, content.VerbCall:
		s.follow(step.Target)
	case content.VerbReturn:
		s.resume(sequence.AnswerReturn())
	case content.VerbIf:
		return s.branch(o)
	default:
		s.resume(sequence.Done())
		return s.change(step)
	}
	return nil
}

func (s *Story) change(step *content.Step) error {
	switch step.Verb {
	case content.VerbSet:
		value, err := step.Set.Value.Eval(s.env())
		if err != nil {
			return err
		}
		s.text += value.Size() / storedPerShown
		s.setVariable(step.Set.Variable.Slot, value)
	case content.VerbTake:
		can, err := s.env().Test(step.Node.CanTake)
		if err != nil || !can {
			return err
		}
		s.payFor(step.Node)
	default:
		for _, key := range step.Keys {
			s.setKey(key, step.Verb == content.VerbGrant)
		}
	}
	return nil
}

// show gives the output of a line, an action or an external, and leaves the runner waiting on it.
func (s *Story) show(step *content.Step) error {
	if step.Verb != content.VerbAsk {
		s.outputs++
	}
	if s.outputs > MaxOutputs {
		s.abort(tooManyOutputs(step))
		return nil
	}
	return s.present(step)
}

var noArgs = content.Data{Kind: content.DataMap}

func (s *Story) present(step *content.Step) (err error) {
	output, status := Output{Kind: Action, Step: step, Text: step.Text.Source, Args: &noArgs}, Running
	switch step.Verb {
	case content.VerbSay:
		output.Kind, output.Args = Line, nil
		if output.Text, err = step.Text.Render(s.env()); err == nil {
			s.lastLine = step.Text.Source
		}
	case content.VerbAsk:
		output.Kind, status = Ask, Asking
	}
	if step.With != nil {
		output.Args = new(content.Data)
		*output.Args, err = step.With.Fill(s.env())
		s.text += output.Args.Size()
	}
	s.text += len(output.Text)
	s.emit(status, output)
	return err
}

func (s *Story) emit(status Status, output Output) {
	if s.status, s.current, s.announce = status, output, true; s.program.locale != nil {
		s.current = s.translated(output)
	}
}

func (s *Story) branch(o *op) error {
	s.tested(o.step)
	holds, err := s.env().holds(o.step.Rule)
	if err != nil {
		return err
	}
	target, start := o.step.Target, o.branches[0]
	if !holds {
		if target, start = nil, o.branches[1]; o.step.Else != nil {
			target = o.step.Else.Target
		}
	}
	if holds || o.step.Else != nil {
		s.spend(o.step)
	}
	if target != nil {
		s.follow(target)
	} else {
		s.resume(sequence.Jump(start))
	}
	return nil
}

// allows reports whether when and once let a step run, or an option show.
func (s *Story) allows(step *content.Step) (bool, error) {
	if s.IsSpent(step) {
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

func (s *Story) vary(o *op) {
	allowed := make([]int, 0, 16)
	for i, step := range o.step.Steps {
		if ok, err := s.allows(step); err != nil {
			s.abort(runtimeAbort(step, err))
			return
		} else if ok {
			allowed = append(allowed, o.branches[i])
		}
	}
	if len(allowed) == 0 {
		s.resume(sequence.Done())
		return
	}
	n := s.varied[o.step.Counter]
	s.varied[o.step.Counter]++
	s.spend(o.step)
	if o.step.Order == content.OrderRandom {
		n = int(s.env().Random(0, int64(len(allowed)-1)))
	}
	s.resume(sequence.Jump(allowed[VaryStep(o.step.Order, n, len(allowed))]))
}

// VaryStep says which of the allowed steps a vary picks on a run, both counted from 0. In random order, the roll stands for the run.
func VaryStep(order content.Order, run, allowed int) int {
	if order == content.OrderCycle {
		return run % allowed
	}
	return min(run, allowed-1)
}

// offer works out the options of the menu that the runner waits on. With none, the play goes on.
func (s *Story) offer(menu *op) {
	output := Output{Kind: Choices, Step: menu.step, Options: make([]Option, 0, len(menu.step.Steps))}
	for i, step := range menu.step.Steps {
		if err := s.addOption(&output, Option{Step: step, Position: i}); err != nil {
			s.abort(runtimeAbort(step, err))
			return
		}
		if s.text > MaxTurnText {
			s.abort(tooMuchText(step))
			return
		}
	}
	if len(output.Options) > 0 {
		s.emit(Choosing, output)
		return
	}
	if s.Observer.Empty != nil {
		s.Observer.Empty(menu.step)
	}
	s.goOn()
	s.resume(sequence.Jump(menu.next))
}

func (s *Story) addOption(to *Output, option Option) error {
	shown, err := s.allows(option.Step)
	if err != nil || !shown {
		return err
	}
	open, err := s.env().holds(option.Step.Rule)
	if err != nil {
		return err
	}
	option.Text, err = option.Step.Text.Render(s.env())
	if s.text += len(option.Text); open {
		to.Options = append(to.Options, option)
	} else {
		to.Locked = append(to.Locked, option)
	}
	return err
}

// goOn drops the current output, so that Continue runs on to the next.
func (s *Story) goOn() { s.status, s.current, s.announce = Running, Output{}, false }

func (s *Story) follow(target *content.Target) {
	name, answer := target.Name, sequence.AnswerGoto
	switch {
	case target.IsEnd():
		s.resume(sequence.AnswerEnd())
		return
	case target.Variable != nil:
		name = s.variables[target.Variable.Index].String()
	}
	if target.Call {
		answer = sequence.AnswerCall
	}
	if s.resume(answer(name)); target.Sequence != nil {
		s.visit(target.Sequence)
	} else {
		s.entered(name)
	}
}

// entered counts a visit, or aborts if the runner could not enter the sequence.
func (s *Story) entered(name string) {
	if named := s.program.project.Sequence(name); named != nil {
		s.visit(named)
	} else {
		s.abort(newAbort(MissingSequence, s.running, "There is no sequence “%s”.", name))
	}
}

func (s *Story) visit(named *content.Sequence) {
	if s.runner.Depth() == 0 {
		s.abort(newAbort(CallDepth, s.running, "Calling “%s” goes past %d sequences deep. A sequence may be calling itself; use goto for a loop.", named.Name, MaxCallDepth))
		return
	}
	s.sequences[named.Index].visits++
	s.sequences[named.Index].lastVisit = s.turn
	s.memo.forget()
	if s.Observer.Entered != nil {
		s.Observer.Entered(named, s.running)
	}
}
