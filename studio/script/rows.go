package script

import (
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
)

const nestWidth = 16

func (s *Script) row(it item) ui.Row {
	body := s.body(it)
	return ui.RowFunc(func(p ui.Pen) float32 {
		depth := min(it.depth, int(p.Width/2/nestWidth))
		height := ui.Line{Body: body, Indent: float32(depth * nestWidth), Pad: 4, Selected: it.step == s.selected && !it.isElse, Tap: func() { s.Select(it.step) }}.Draw(p)
		for level := range depth {
			p.Fill(paint.Box(float32(level*nestWidth)+2, 0, 2, height), p.Palette.Border)
		}
		if !it.isElse && s.isPlaying(it.step) {
			p.Icon(paint.Play, paint.Pt(-12, 15), 9, p.Palette.Green)
		}
		return height
	})
}

func (s *Script) isPlaying(step *content.Step) bool {
	if !s.desk.Play.IsCurrent() {
		return false
	}
	current, _ := s.desk.Play.Story().Current()
	return current.Step == step
}

func (s *Script) body(it item) ui.Row {
	step := it.step
	if it.isElse {
		return ui.Line{Spans: []ui.Span{verb("otherwise")}, Right: s.target(step.Else.Target)}
	}
	var rows ui.Stack
	if step.Broken && len(step.Steps) == 0 && step.Else == nil {
		broken := ui.Notice(ui.Red, ui.Say(ui.Mono(step.Place().Text(), nil)))
		broken.PadY, broken.Below = 4, 2
		rows = ui.Stack{broken}
	} else {
		rows = s.sound(step)
	}
	if step.Note != "" {
		rows = append(rows, ui.Say(ui.Text(step.Note).Set(ui.Hint).In(ui.Muted)))
	}
	for _, problem := range s.desk.ProblemsOf(step) {
		rows = append(rows, inspect.ProblemNote(problem))
	}
	return rows
}

func verb(word string) ui.Span { return ui.Text(word).In(ui.Muted) }

var varyCaptions = [...]string{content.OrderSequence: "One of, in turn", content.OrderCycle: "One of, in a cycle", content.OrderRandom: "One of, at random"}

func (s *Script) sound(step *content.Step) ui.Stack {
	chips, text := chipsOf(step), []ui.Span{ui.Text(step.Text.Source).Set(ui.Prose)}
	switch step.Verb {
	case content.VerbSay:
		if speaker := step.Speaker; speaker != nil {
			chips = append([]ui.Span{ui.Capitals(speaker.Name, inspect.SpeakerInk(speaker)).To(s.desk.To(content.CharacterName, speaker.ID))}, chips...)
		}
		return ui.Stack{ui.Line{Spans: chips}, ui.Line{Spans: text}}
	case content.VerbOption:
		return ui.Stack{ui.Line{Spans: text, Right: s.target(step.Target)}, ui.Line{Spans: chips}}
	case content.VerbChoose:
		return ui.Stack{ui.Line{Spans: append([]ui.Span{ui.Capitals("Choice", ui.Muted)}, chips...)}}
	case content.VerbVary:
		return ui.Stack{ui.Line{Spans: append([]ui.Span{ui.Capitals(varyCaptions[step.Order], ui.Muted)}, chips...)}}
	case content.VerbIf:
		return ui.Stack{ui.Line{Spans: append(chips, verb("if"), ui.Mono(step.Argument(), ui.Amber)), Right: s.target(step.Target)}}
	}
	return ui.Stack{ui.Line{Spans: append(chips, s.command(step)...)}}
}

// command shows a step that is one line of verb and argument.
func (s *Script) command(step *content.Step) []ui.Span {
	spans, argument := []ui.Span{verb(step.Verb.String())}, ui.Mono(step.Argument(), nil)
	switch {
	case step.Target != nil:
		if step.Verb == content.VerbGoto {
			spans[0].Text = "go to"
		}
		return append(spans, s.targetLink(step.Target).Set(ui.Body))
	case step.Keys != nil:
		for _, key := range step.Keys {
			spans = append(spans, ui.Mono(key.Name, nil).To(s.desk.To(content.KeyName, key.Name)))
		}
		return spans
	case step.Set != nil:
		argument.Tap = s.desk.To(content.VariableName, step.Set.Variable.Text)
	case step.Node != nil:
		argument.Tap = s.desk.To(content.NodeName, step.Node.ID)
	}
	if spans = append(spans, argument); step.With != nil {
		spans = append(spans, verb("with"), ui.Mono(step.With.String(), nil))
	}
	if step.Into != nil {
		spans = append(spans, verb("into"), ui.Mono(step.Into.Name, nil).To(s.desk.To(content.VariableName, step.Into.Name)))
	}
	return spans
}

func (s *Script) target(target *content.Target) []ui.Span {
	if target == nil {
		return nil
	}
	link := s.targetLink(target).After(paint.ArrowRight)
	if target.Call {
		link.Text = "call " + link.Text
	}
	return []ui.Span{link}
}

func (s *Script) targetLink(target *content.Target) ui.Span {
	link := ui.Link(target.Name, nil).Set(paint.Regular.At(13))
	switch {
	case target.Sequence != nil:
		return link.To(s.desk.To(content.SequenceName, target.Name))
	case target.Variable != nil:
		return link.To(s.desk.To(content.VariableName, target.Variable.Name))
	case target.IsEnd():
		return link.In(ui.Muted)
	}
	return link.In(ui.Red)
}

func chipsOf(step *content.Step) (chips []ui.Span) {
	if step.When != nil {
		chips = append(chips, ui.Chip("when "+step.When.Text, ui.Amber))
	}
	if step.Verb == content.VerbOption && step.Rule != nil {
		chips = append(chips, ui.Chip("requires "+step.Rule.Text, ui.Amber).After(paint.Lock))
	}
	for _, flag := range []struct {
		on   bool
		word string
	}{{step.Once, "once"}, {step.Repeat, "repeats"}, {step.Leave, "leaves"}, {step.ID != "", "id " + step.ID}} {
		if flag.on {
			chips = append(chips, ui.Chip(flag.word, ui.Muted))
		}
	}
	for _, tag := range step.Tags {
		chips = append(chips, ui.Chip("#"+tag, ui.Purple))
	}
	return chips
}
