package plotline

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/serde"
)

// Library gives the sequences of a project that can be played as plotline JSON, the start first, and what does not fit.
func Library(p *content.Project) ([]byte, []content.Problem) {
	l := &libraryExporter{exporter: newExporter(p), steps: map[string][]step{}, called: map[*content.Sequence]bool{}}
	for _, s := range p.Sequences {
		l.names.Reserve(s.Name)
		for _, link := range s.Links {
			l.names.Reserve(link.Name)
			if link.Call {
				l.called[p.Destination(link)] = true
			}
		}
	}
	start := p.Destination(p.Start)
	if start != nil {
		l.addSequence(start)
	}
	for _, s := range p.Sequences {
		if s != start {
			l.addSequence(s)
		}
	}
	library := sequence.NewLibrary[action, string]()
	for _, name := range l.order {
		_ = library.Add(name, l.steps[name]...) // the names are distinct, and none is empty
	}
	return l.finish(library)
}

type libraryExporter struct {
	*exporter
	order  []string
	steps  map[string][]step
	names  ir.Names
	called map[*content.Sequence]bool
}

type step = sequence.Step[action, string]

// action is written as {name: body} or, with no body, as its name.
type action struct {
	name string
	body any
}

func (a action) MarshalJSON() ([]byte, error) {
	if a.body == nil {
		return serde.Marshal(a.name)
	}
	return serde.Marshal(serde.Variant(a.name, a.body))
}

func act(name string, body any) []step {
	return []step{sequence.Act[action, string](action{name, body})}
}

var goTo = sequence.Goto[action, string]

// addSequence adds a sequence. plotline's options only jump, so where one goes on,
// the steps after its choice become a sequence of their own.
func (l *libraryExporter) addSequence(whole *content.Sequence) {
	name := whole.Name
	l.add(name)
	if whole.Params != nil {
		l.lose(whole.Place, "plotline has no params, so those of “%s” are left out.", name)
	}
	for i, s := range whole.Steps {
		if s.Verb != content.VerbChoose || l.called[whole] || !slices.ContainsFunc(s.Steps, fallsThrough) {
			l.add(name, l.step(s)...)
			continue
		}
		rest := ""
		if i < len(whole.Steps)-1 {
			rest = l.names.Unique(whole.Name)
		}
		l.add(name, l.conditional(s, l.choose(s, &rest))...)
		if rest != "" {
			l.add(name, goTo(rest))
			name = rest
			l.add(name)
		}
	}
}

// add appends steps to a sequence, which gets its place in the library when it is first named.
func (l *libraryExporter) add(name string, steps ...step) {
	if _, known := l.steps[name]; !known {
		l.order = append(l.order, name)
	}
	l.steps[name] = append(l.steps[name], steps...)
}

// fallsThrough reports whether the play may come to the step after an option's choice.
func fallsThrough(option *content.Step) bool {
	if option.Target != nil {
		return option.Target.Call
	}
	return !slices.ContainsFunc(option.Steps, (*content.Step).Leaves)
}

func (l *libraryExporter) step(s *content.Step) []step { return l.conditional(s, l.unguarded(s)) }

// conditional puts a step's when around what it has become.
func (l *libraryExporter) conditional(s *content.Step, steps []step) []step {
	if len(steps) == 0 {
		return nil
	}
	if s.Once {
		l.lose(s.Place(), "plotline has no “once”, so this runs each time.")
	}
	switch {
	case s.Join != content.JoinNone:
		l.lose(s.Place(), "plotline has no “join”, so this is a line of its own.")
	case s.Who != nil:
		l.lose(s.Place(), "plotline has no “who”, so this line has no speaker.")
	case s.Capture != nil:
		l.lose(s.Place(), "plotline has no “capture”, so what this call says is shown.")
	}
	l.dropExtras(s)
	if s.When == nil {
		return steps
	}
	when := l.rule(s.When)
	l.checkRuleIsStable(s, when, steps)
	return guardEach(when, steps)
}

func (l *libraryExporter) dropExtras(s *content.Step) {
	if s.ID != "" || s.Note != "" || len(s.Tags) > 0 {
		l.reportOnce(s.Place(), content.Warning, "The steps' ids, tags and notes are left out.")
	}
}

// guardEach puts each step under a rule, since a When of plotline's holds only one.
func guardEach(r rule.Rule[string], steps []step) []step {
	guarded := make([]step, len(steps))
	for i, s := range steps {
		guarded[i] = sequence.When(r, s)
	}
	return guarded
}

// checkRuleIsStable reports a rule that is asked before each of several steps, if one of them may change its answer.
func (l *libraryExporter) checkRuleIsStable(s *content.Step, r rule.Rule[string], steps []step) {
	keys := slices.Collect(r.Keys())
	for _, earlier := range steps[:max(0, len(steps)-1)] {
		if mayChange(earlier, keys) {
			l.lose(s.Place(),
				"plotline asks this rule again before each step under it, and one of them may change the answer.")
			return
		}
	}
}

// mayChange reports whether a step may grant or revoke one of some keys.
func mayChange(s step, keys []string) bool {
	for s.Kind() == sequence.KindWhen {
		s = s.Inner()
	}
	name := s.Action().name
	key, _ := s.Action().body.(string)
	return s.Kind() == sequence.KindCall || (name == "Grant" || name == "Revoke") && slices.Contains(keys, key)
}

// unguarded gives a step without its when.
func (l *libraryExporter) unguarded(s *content.Step) (steps []step) {
	// plotline has few verbs. Any other, a new one too, is reported as left out.
	//exhaustive:ignore
	switch s.Verb {
	case content.VerbSay:
		return act("Say", serde.Object{}.With("who", speakerName(s.Speaker)).With("line", l.text(s, s.Text)))
	case content.VerbChoose:
		return l.choose(s, nil)
	case content.VerbGoto, content.VerbCall, content.VerbJump:
		return l.arm(nil, s.Target)
	case content.VerbReturn:
		if s.Result != nil {
			l.lose(s.Place(), "plotline has no results, so this returns none.")
		}
		return []step{sequence.Return[action, string]()}
	case content.VerbIf:
		return l.branch(s)
	case content.VerbGrant, content.VerbRevoke:
		name := "Grant"
		if s.Verb == content.VerbRevoke {
			name = "Revoke"
		}
		for _, key := range s.Keys {
			steps = append(steps, act(name, key.Name)...)
		}
	case content.VerbDo:
		if s.With == nil {
			return act(s.Text.Source, nil)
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

// speakerName gives a speaker's id or, if an import would make that id of it, the name.
func speakerName(speaker *content.Character) string {
	switch {
	case speaker == nil:
		return ""
	case ir.Identifier(strings.ToLower(speaker.Name), "speaker") == speaker.ID ||
		speaker.ID == "speaker_"+strings.ToLower(speaker.Name):
		return speaker.Name
	}
	return speaker.ID
}

func (l *libraryExporter) text(s *content.Step, t expr.Template) string {
	if t.Parts == nil {
		return t.Source
	}
	if t.HasMarks() {
		l.lose(s.Place(), "plotline has no marks, such as italics, so this text is written without them.")
	}
	var plain strings.Builder
	for _, part := range t.Parts {
		plain.WriteString(part.Text)
		if part.Value != nil {
			l.lose(s.Place(), "plotline inserts no values, so “{%s}” stays as it is typed.", part.Value)
			return withoutTags(t.Source)
		}
	}
	return plain.String()
}

func withoutTags(source string) string {
	var out strings.Builder
	for _, piece := range expr.Scan(source) {
		if !piece.IsTag() {
			out.WriteString(source[piece.Start:piece.End])
		}
	}
	return out.String()
}

func (l *libraryExporter) data(s *content.Step, d *content.Data) any {
	switch d.Kind {
	case content.DataTemplate:
		return l.text(s, d.Template)
	case content.DataList:
		items := make([]any, len(d.Items))
		for i := range d.Items {
			items[i] = l.data(s, &d.Items[i])
		}
		return items
	case content.DataMap:
		var members serde.Object
		for i := range d.Items {
			members = members.With(d.Items[i].Name, l.data(s, &d.Items[i]))
		}
		return members
	}
	return jsontext.Value(d.JSON())
}

// target gives "" for the end of the chain.
func (l *libraryExporter) target(t *content.Target) string {
	if t.IsEnd() {
		return ""
	}
	if t.Jump || t.Step.With != nil || t.Step.Into != nil {
		l.lose(t.Place, "plotline has no “jump”, “with” or “into”, so this is a plain goto or call.")
	}
	if t.Variable != nil {
		l.lose(t.Place, "plotline's jumps name a sequence, so “%s” leads nowhere.", t.Name)
	}
	return t.Name
}

func (l *libraryExporter) arm(steps []*content.Step, target *content.Target) (all []step) {
	switch {
	case target == nil:
		for _, s := range steps {
			all = append(all, l.step(s)...)
		}
		return all
	case target.Call:
		return []step{sequence.Call[action, string](l.target(target))}
	}
	return []step{goTo(l.target(target))}
}

func (l *libraryExporter) branch(s *content.Step) []step {
	r := l.rule(s.Rule)
	if s.Target != nil && s.Else != nil && s.Else.Target != nil {
		return []step{sequence.Branch[action](r, l.target(s.Target), l.target(s.Else.Target))}
	}
	steps := guardEach(r, l.arm(s.Steps, s.Target))
	if s.Else != nil {
		steps = append(steps, guardEach(rule.Not(r), l.arm(s.Else.Steps, s.Else.Target))...)
	}
	l.checkRuleIsStable(s, r, steps)
	return steps
}

// choose gives a choice, and adds a sequence for each option with steps.
// rest is where the play goes on, if that has a name.
func (l *libraryExporter) choose(s *content.Step, rest *string) []step {
	if s.Repeat {
		l.lose(s.Place(), "plotline has no “repeat”, so this choice is offered once.")
	}
	if s.IsHub {
		l.lose(s.Place(), "plotline has no “offered_in”, so this choice has only its own options.")
	}
	options := [][2]any{}
	for _, option := range s.Steps {
		if option.Verb != content.VerbOption {
			l.lose(option.Place(), "plotline has no “%s”, so this is left out.", option.Verb)
			continue
		}
		l.dropExtras(option)
		if option.When != nil || option.Rule != nil || option.Once {
			l.lose(option.Place(),
				"plotline's options have no “when”, “requires” or “once”, so this one is always offered.")
		}
		pair := [2]any{l.text(option, option.Text)}
		if target := l.optionTarget(option, rest); target != "" {
			pair[1] = target
		}
		options = append(options, pair)
	}
	return act("Choose", options)
}

func (l *libraryExporter) optionTarget(option *content.Step, rest *string) string {
	steps := l.arm(option.Steps, option.Target)
	switch {
	case fallsThrough(option) && rest != nil:
		steps = append(steps, goTo(*rest))
	case fallsThrough(option) || l.called[option.Sequence] && returns(option):
		l.lose(option.Place(), "plotline's options jump and never come back, so the play ends after this one.")
	}
	if len(steps) == 0 {
		return ""
	}
	if steps[0].Kind() == sequence.KindGoto {
		return steps[0].Target()
	}
	name := l.names.Unique(option.Sequence.Name)
	l.add(name, steps...)
	return name
}

func returns(s *content.Step) bool {
	return s.Verb == content.VerbReturn || slices.ContainsFunc(s.Steps, returns) ||
		s.Else != nil && slices.ContainsFunc(s.Else.Steps, returns)
}
