package plotline

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/content"
)

// Library gives the sequences of a project that can be played as plotline JSON, the start first, and what does not fit.
func Library(p *content.Project) ([]byte, []content.Problem) {
	l := &library{exporter: newExporter(p), called: map[*content.Sequence]bool{}}
	for _, sequence := range p.Sequences {
		l.names.Reserve(sequence.Name)
		for _, link := range sequence.Links {
			l.names.Reserve(link.Name)
			l.called[link.Sequence] = l.called[link.Sequence] || link.Call
		}
	}
	var start *content.Sequence
	if p.Start != nil && p.Start.Sequence != nil {
		start = p.Start.Sequence
		l.addSequence(start)
	}
	for _, sequence := range p.Sequences {
		if sequence != start {
			l.addSequence(sequence)
		}
	}
	return l.finish(l.sequences)
}

type library struct {
	*exporter
	sequences []member
	names     draft.Names
	called    map[*content.Sequence]bool
}

// addSequence adds a sequence. plotline's options only jump, so where one goes on, the steps after its choice get a name.
func (l *library) addSequence(sequence *content.Sequence) {
	at := l.open(sequence.Name)
	for i, step := range sequence.Steps {
		if step.Verb != content.VerbChoose || l.called[sequence] || !slices.ContainsFunc(step.Steps, goesOn) {
			l.add(at, l.step(step)...)
			continue
		}
		rest := value{}
		if i < len(sequence.Steps)-1 {
			rest = text(l.names.Free(sequence.Name))
		}
		l.add(at, l.conditional(step, l.choose(step, &rest))...)
		if rest.kind != nullKind {
			l.add(at, variant("Goto", rest))
			at = l.open(rest.text)
		}
	}
}

func (l *library) open(name string) int {
	l.sequences = append(l.sequences, member{name, list()})
	return len(l.sequences) - 1
}

func (l *library) add(at int, steps ...value) {
	l.sequences[at].value.items = append(l.sequences[at].value.items, steps...)
}

// goesOn reports whether the play may come to the step after an option's choice.
func goesOn(option *content.Step) bool {
	if option.Target != nil {
		return option.Target.Call
	}
	return !slices.ContainsFunc(option.Steps, (*content.Step).Leaves)
}

func (l *library) steps(steps []*content.Step) (all []value) {
	for _, step := range steps {
		all = append(all, l.step(step)...)
	}
	return all
}

func (l *library) step(s *content.Step) []value { return l.conditional(s, l.bare(s)) }

// conditional puts a step's when around what it has become.
func (l *library) conditional(s *content.Step, steps []value) []value {
	if len(steps) == 0 {
		return nil
	}
	if s.Once {
		l.lose(s.Place(), "plotline has no “once”, so this runs each time.")
	}
	l.dropExtras(s)
	if s.When == nil {
		return steps
	}
	when := l.rule(s.When)
	l.checkSteady(s, when, steps)
	return each(when, steps)
}

func (l *library) dropExtras(s *content.Step) {
	if s.ID != "" || s.Note != "" || len(s.Tags) > 0 {
		l.once(s.Place(), content.Warning, "The steps' ids, tags and notes are left out.")
	}
}

func each(r rule.Rule[string], steps []value) []value {
	spelt, wrapped := requirement(r), make([]value, len(steps))
	for i, step := range steps {
		wrapped[i] = variant("When", object(member{"rule", spelt}, member{"step", step}))
	}
	return wrapped
}

// checkSteady reports a rule that is asked before each of several steps, if one of them may change its answer.
func (l *library) checkSteady(s *content.Step, r rule.Rule[string], steps []value) {
	keys := slices.Collect(r.Keys())
	for _, step := range steps[:max(0, len(steps)-1)] {
		if mayChange(step, keys) {
			l.lose(s.Place(), "plotline asks this rule again before each step under it, and one of them may change the answer.")
			return
		}
	}
}

// mayChange reports whether a step that has been written may grant or revoke one of some keys.
func mayChange(step value, keys []string) bool {
	switch name, body := step.variant(); name {
	case "When":
		return mayChange(body.members[1].value, keys)
	case "Act":
		action, key := body.variant()
		return (action == "Grant" || action == "Revoke") && slices.Contains(keys, key.text)
	default:
		return name == "Call"
	}
}

func act(name string, body value) []value { return []value{variant("Act", variant(name, body))} }

// bare gives a step without its when.
func (l *library) bare(s *content.Step) (steps []value) {
	switch s.Verb {
	case content.VerbSay:
		return act("Say", object(member{"who", text(who(s.Speaker))}, member{"line", l.text(s, s.Text)}))
	case content.VerbChoose:
		return l.choose(s, nil)
	case content.VerbGoto, content.VerbCall:
		return l.arm(nil, s.Target)
	case content.VerbReturn:
		return []value{text("Return")}
	case content.VerbIf:
		return l.branch(s)
	case content.VerbGrant, content.VerbRevoke:
		action := "Grant"
		if s.Verb == content.VerbRevoke {
			action = "Revoke"
		}
		for _, key := range s.Keys {
			steps = append(steps, act(action, text(key.Name))...)
		}
	case content.VerbDo:
		if s.With == nil {
			return []value{variant("Act", text(s.Text.Source))}
		}
		return act(s.Text.Source, l.data(s, s.With))
	case content.VerbVary:
		if len(s.Steps) > 0 {
			l.lose(s.Place(), "plotline has no “vary”, so only the first of these steps is written.")
			return l.step(s.Steps[0])
		}
	default:
		l.lose(s.Place(), "plotline has no “%s”, so this step is left out.", s.Verb)
	}
	return steps
}

// who gives a speaker's id or, if an import would make that id of it, the name.
func who(speaker *content.Character) string {
	switch {
	case speaker == nil:
		return ""
	case draft.Name(strings.ToLower(speaker.Name), "speaker") == speaker.ID || speaker.ID == "speaker_"+strings.ToLower(speaker.Name):
		return speaker.Name
	}
	return speaker.ID
}

func (l *library) text(s *content.Step, t expr.Template) value {
	if t.Parts == nil {
		return text(t.Source)
	}
	var plain strings.Builder
	for _, part := range t.Parts {
		if plain.WriteString(part.Text); part.Value != nil {
			l.lose(s.Place(), "plotline inserts no values, so “{%s}” stays as it is typed.", part.Value)
			return text(t.Source)
		}
	}
	return text(plain.String())
}

func (l *library) data(s *content.Step, d *content.Data) value {
	switch d.Kind {
	case content.DataTemplate:
		return l.text(s, d.Template)
	case content.DataList:
		all := list()
		for i := range d.Items {
			all.items = append(all.items, l.data(s, &d.Items[i]))
		}
		return all
	case content.DataMap:
		all := object()
		for i := range d.Items {
			all.members = append(all.members, member{d.Items[i].Name, l.data(s, &d.Items[i])})
		}
		return all
	}
	return value{kind: rawKind, text: string(d.JSON())}
}

func (l *library) target(t *content.Target) value {
	if t.IsEnd() {
		return value{}
	}
	if t.Variable != nil {
		l.lose(t.Place, "plotline's jumps name a sequence, so “%s” leads nowhere.", t.Name)
	}
	return text(t.Name)
}

func (l *library) arm(steps []*content.Step, target *content.Target) []value {
	switch {
	case target == nil:
		return l.steps(steps)
	case target.Call:
		return []value{variant("Call", l.target(target))}
	}
	return []value{variant("Goto", l.target(target))}
}

func (l *library) branch(s *content.Step) []value {
	r := l.rule(s.Rule)
	if s.Target != nil && s.Else != nil && s.Else.Target != nil {
		return []value{variant("Branch", object(member{"rule", requirement(r)}, member{"if_true", l.target(s.Target)}, member{"if_false", l.target(s.Else.Target)}))}
	}
	steps := each(r, l.arm(s.Steps, s.Target))
	if s.Else != nil {
		steps = append(steps, each(rule.Not(r), l.arm(s.Else.Steps, s.Else.Target))...)
	}
	l.checkSteady(s, r, steps)
	return steps
}

// choose gives a choice, and adds a sequence for each option with steps. rest is where the play goes on, if that has a name.
func (l *library) choose(s *content.Step, rest *value) []value {
	if s.Repeat {
		l.lose(s.Place(), "plotline has no “repeat”, so this choice is offered once.")
	}
	options := list()
	for _, option := range s.Steps {
		if l.dropExtras(option); option.When != nil || option.Rule != nil || option.Once {
			l.lose(option.Place(), "plotline's options have no “when”, “requires” or “once”, so this one is always offered.")
		}
		options.items = append(options.items, list(l.text(option, option.Text), l.optionTarget(option, rest)))
	}
	return act("Choose", options)
}

func (l *library) optionTarget(option *content.Step, rest *value) value {
	steps := l.arm(option.Steps, option.Target)
	switch {
	case goesOn(option) && rest != nil:
		steps = append(steps, variant("Goto", *rest))
	case goesOn(option) || l.called[option.Sequence] && returns(option):
		l.lose(option.Place(), "plotline's options jump and never come back, so the play ends after this one.")
	}
	if len(steps) == 0 {
		return value{}
	}
	if name, target := steps[0].variant(); name == "Goto" {
		return target
	}
	name := l.names.Free(option.Sequence.Name)
	l.add(l.open(name), steps...)
	return text(name)
}

func returns(s *content.Step) bool {
	return s.Verb == content.VerbReturn || slices.ContainsFunc(s.Steps, returns) || s.Else != nil && slices.ContainsFunc(s.Else.Steps, returns)
}
