package story

import (
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// OutputKind says what an output is.
type OutputKind string

// The kinds. All but the first two come with a pause.
const (
	Line       OutputKind = "line"
	Action     OutputKind = "action"
	Choices    OutputKind = "choices"
	Ask        OutputKind = "ask"
	End        OutputKind = "end"
	AbortedEnd OutputKind = "aborted"
)

// Output is something for the game to show or do.
type Output struct {
	Kind OutputKind
	// Step has the id. It is nil for an End. Of a joined line, it is the first part with any text.
	Step *content.Step
	// Text is a line with its values inserted, or the name of an action or an external.
	Text string
	// Marks are those of a line, such as italics, in the order of their starts.
	Marks []expr.Mark
	Args  *content.Data // of an action or an external; never nil for those
	// Options are those on offer, which [Story.Choose] counts from 0.
	Options, Locked []Option
	Abort           *Abort

	origin *origin // nil for most outputs, which so are small to copy
}

// origin is what an output was made from, if it is translated or has parts.
type origin struct {
	locale *content.Locale // nil in the source language
	// It has either the output in the source language, or the parts of a line that was not given at once as one step.
	untranslated Output
	parts        []part
}

func (o Output) parts() []part {
	if o.origin == nil {
		return nil
	}
	return o.origin.parts
}

// Option is an option of a choose, with its values inserted.
type Option struct {
	Step  *content.Step
	Text  string
	Marks []expr.Mark
	// Position counts among all the options of the choose and those that it has gathered, offered or not.
	Position int

	arm  ir.Address
	from *route
}

// Params gives those of the call that a gathered option comes from. It gives nil for a menu's own option.
func (o Option) Params() map[string]expr.Value {
	if o.from == nil {
		return nil
	}
	return o.from.menu().params.byName(o.Step.Sequence)
}

// show gives the output of a line, an action or an external, unless there have been too many.
func (s *Story) show(in *ir.Instruction) error {
	if in.Op != ir.OpAsk {
		s.outputs++
	}
	if s.outputs > MaxOutputs {
		s.abort(tooManyOutputs(in.Step))
		return nil
	}
	return s.present(in)
}

// markSize is the bytes that a mark counts as, toward the limit on the text of a turn.
const markSize = 64

var noArgs = content.Data{Kind: content.DataMap}

func (s *Story) present(in *ir.Instruction) (err error) {
	step := in.Step
	output, status := Output{Kind: Action, Step: step, Text: step.Text.Source, Args: &noArgs}, Running
	if in.Op == ir.OpAsk {
		output.Kind, status = Ask, Asking
	}
	if in.Op == ir.OpSay {
		output.Kind, output.Args = Line, nil
		output.Text, output.Marks, err = step.Text.RenderMarked(s.env())
		output.Text, output.Marks = s.program.spaced(output.Text, output.Marks)
		if err == nil {
			s.lastLine = step.Text.Source
		}
	}
	if step.With != nil {
		output.Args = new(content.Data)
		*output.Args, err = step.With.Fill(s.env())
		s.text += output.Args.Size()
	}
	s.text += len(output.Text) + markSize*len(output.Marks)
	s.emit(status, output)
	return err
}

// offer works out the options of a menu. With none, the play goes on.
func (s *Story) offer(menu *ir.Instruction) {
	output := Output{Kind: Choices, Step: menu.Step, Options: make([]Option, 0, len(menu.Arms))}
	position := 0
	for from, arm := range s.arms(&s.frame) {
		pick := s.program.at(arm)
		if pick.Op != ir.OpPick {
			continue
		}
		var err error
		option := Option{Step: pick.Step, Position: position, arm: arm, from: from}
		s.within(from, func() { err = s.addOption(&output, option) })
		position++
		if err != nil {
			s.abort(runtimeAbort(pick.Step, err))
			return
		}
		if s.text > MaxTurnText {
			s.abort(tooMuchText(pick.Step))
			return
		}
	}
	if len(output.Options) > 0 {
		if s.line == nil || !s.giveLine() {
			s.emit(Choosing, output)
		}
		return
	}
	s.dropOutput()
	if s.takeOtherwise() {
		return
	}
	if s.Observer.Empty != nil {
		s.Observer.Empty(menu.Step)
	}
	s.pc, s.gathered = menu.Else, nil
	if next := s.program.at(s.pc); next.Op == ir.OpDeadEnd {
		s.pc = next.Next
	}
}

// takeOtherwise goes on at the first otherwise that is allowed, or aborts. It reports false if there is none.
func (s *Story) takeOtherwise() bool {
	for from, arm := range s.arms(&s.frame) {
		otherwise := s.program.at(arm)
		if otherwise.Op != ir.OpOtherwise {
			continue
		}
		var allowed bool
		var err error
		s.within(from, func() { allowed, err = s.allows(otherwise.Step) })
		if err != nil {
			s.abort(runtimeAbort(otherwise.Step, err))
			return true
		}
		if allowed {
			s.resume(from)
			s.pc = arm
			return true
		}
	}
	return false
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
	option.Text, option.Marks, err = option.Step.Text.RenderMarked(s.env())
	option.Text, option.Marks = s.program.spaced(option.Text, option.Marks)
	s.text += len(option.Text) + markSize*len(option.Marks)
	if open {
		to.Options = append(to.Options, option)
	} else {
		to.Locked = append(to.Locked, option)
	}
	return err
}

func (s *Story) emit(status Status, output Output) {
	s.status, s.current, s.pending = status, output, true
	if s.program.locale != nil {
		s.current = s.translated(output)
	}
}

// dropOutput forgets the current output, so that Continue runs on to the next.
func (s *Story) dropOutput() { s.status, s.current, s.pending = Running, Output{}, false }
