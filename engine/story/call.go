package story

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file enters and leaves sequences, and keeps their params.

// frame is a sequence under way.
type frame struct {
	pc     ir.Address
	params params
	// gathered is what the offers of the menu that it is at have set aside so far, in their order.
	// Copies share it, so it is only ever added to.
	gathered []*suspended
}

// params are those of one call. A write copies the values, so that forks and suspended calls can share them.
type params struct {
	firstSlot int
	values    []expr.Value
}

func (p params) has(slot int) bool { return slot >= p.firstSlot && slot < p.firstSlot+len(p.values) }

// byName gives the params of a call of a sequence, or nil if that has none.
func (p params) byName(named *content.Sequence) (values map[string]expr.Value) {
	for i, value := range p.values {
		put(&values, named.Params[i].Name, value)
	}
	return values
}

func defaultsOf(named *content.Sequence) (defaults params) {
	for _, param := range named.Params {
		defaults = params{named.Params[0].Index, append(defaults.values, param.Start)}
	}
	return defaults
}

// param reads one of the running sequence. A tool may also ask about another's, and gets that of its nearest call.
func (s *Story) param(slot int) expr.Value {
	if s.params.has(slot) {
		return s.params.values[slot-s.params.firstSlot]
	}
	for from := range s.arms(&s.frame) {
		if held := s.paramsOf(from); held.has(slot) {
			return held.values[slot-held.firstSlot]
		}
	}
	for _, caller := range slices.Backward(s.callers) {
		if caller.params.has(slot) {
			return caller.params.values[slot-caller.params.firstSlot]
		}
	}
	return s.program.project.VariableAt(slot).Start
}

func (s *Story) setParam(slot int, value expr.Value) {
	s.params.values = slices.Clone(s.params.values)
	held := &s.params.values[slot-s.params.firstSlot]
	*held, _ = value.As(held.Type())
}

func (s *Story) jump(in *ir.Instruction) {
	s.running = in.Step
	switch target := in.Target; {
	case target.IsEnd():
		s.stop()
	case target.IsSequence:
		s.enter(s.program.project.Destination(target), in.Op, in.Arguments())
	case target.Variable != nil:
		s.enterNamed(s.env().Variable(target.Variable.Index).String(), in.Op, in.Arguments())
	default:
		s.enterNamed(target.Name, in.Op, nil)
	}
}

func (s *Story) enterNamed(name string, how ir.Opcode, with *content.Data) {
	if named := s.program.project.Sequence(name); named != nil {
		s.enter(named, how, with)
	} else {
		s.abort(newAbort(MissingSequence, s.running, "There is no sequence “%s”.", name))
	}
}

// enter starts a sequence. A goto drops every caller, a jump keeps them, and all else comes back to this frame.
func (s *Story) enter(named *content.Sequence, how ir.Opcode, with *content.Data) {
	passed, err := s.pass(named, with)
	switch {
	case err != nil:
		s.abort(runtimeAbort(s.running, err))
		return
	case how == ir.OpGoto:
		s.callers = s.callers[:0]
	case how == ir.OpJump:
	case len(s.callers)+1 >= s.program.maxDepth:
		s.abort(tooDeep(s.running, named, s.program.maxDepth))
		return
	default:
		s.callers = append(s.callers, s.frame)
		if s.program.at(s.pc).Captures {
			s.captures = append(s.captures, capture{})
		}
	}
	s.frame = frame{pc: s.program.at(s.program.lowered.Enter[named.Index]).Next, params: passed}
	s.sequences[named.Index].visits++
	s.sequences[named.Index].lastVisit = s.turn
	s.memo.forget()
	if s.Observer.Entered != nil {
		s.Observer.Entered(named, s.running)
	}
}

// pass works out the params of a new call. The target of a $variable may lack some of the with, and ignores those.
func (s *Story) pass(named *content.Sequence, with *content.Data) (params, error) {
	if s.program.project.Params == nil { // a large game would otherwise miss the processor's cache here
		return params{}, nil
	}
	passed := s.program.defaults[named.Index]
	if with == nil {
		return passed, nil
	}
	passed.values = slices.Clone(passed.values)
	for i := range with.Items {
		param := named.Param(with.Items[i].Name)
		if param == nil {
			continue
		}
		value, err := with.Items[i].AsParam(param.Ref.Type, s.env())
		if err != nil {
			return passed, err
		}
		value, err = s.convert(param, value)
		if err != nil {
			return passed, err
		}
		passed.values[param.Index-passed.firstSlot] = value
	}
	return passed, nil
}

// convert gives a value that is passed or returned the type of the variable that is to store it.
func (s *Story) convert(variable *content.Variable, value expr.Value) (expr.Value, error) {
	s.text += value.Size() / storedPerShown
	converted, fits := value.As(variable.Ref.Type)
	if !fits {
		return value, fmt.Errorf("“%s” is %s, and cannot take %s",
			variable.Name, variable.Ref.Type.Noun(), value.Type().Noun())
	}
	return converted, nil
}

// leave goes on after the last call, or offers again the menu that the host's call interrupted.
// With no result, it is given the zero Value.
func (s *Story) leave(result expr.Value) {
	last := len(s.callers) - 1
	if last < 0 {
		s.stop()
		return
	}
	s.frame, s.callers = s.callers[last], s.callers[:last]
	caller := s.program.at(s.pc)
	if caller.Op != ir.OpCall && caller.Op != ir.OpOffer && caller.Op != ir.OpGathered {
		return
	}
	s.pc = caller.Next
	if caller.Captures {
		s.endCapture(caller.Step)
	}
	if into := caller.Step.Into; into != nil {
		s.running = caller.Step
		result, err := s.convert(into, result)
		if err != nil {
			s.abort(runtimeAbort(caller.Step, err))
			return
		}
		s.setVariable(into.Index, result)
	}
}

// stop ends the chain.
func (s *Story) stop() { s.frame, s.callers = frame{pc: ir.Over}, s.callers[:0] }
