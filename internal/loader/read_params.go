package loader

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These functions read how a sequence is entered and left: its params, its hubs and its results.

// declareParams numbers the params of all sequences, after the variables.
func (l *linker) declareParams() {
	for i := range l.bodies {
		l.readParams(&l.bodies[i], len(l.p.Variables)+len(l.p.Params))
		l.p.Params = append(l.p.Params, l.bodies[i].sequence.Params...)
	}
}

// field gives a field of the sequence, whose value is nil if it has none, and makes that sequence the one being read.
func (l *linker) field(b *body, name string) field {
	l.readContext = readContext{file: b.sequence.Place.File, sequence: b.sequence}
	f := field{Field: content.SequenceFields.Find(name)}
	if b.definition != b.text {
		f.value = b.definition.Get(name)
	}
	return f
}

func (l *linker) readParams(b *body, firstIndex int) {
	s, params := b.sequence, l.field(b, "params")
	if params.value == nil || !l.isMap(params.value, "“params”") {
		return
	}
	s.ParamsByName = map[string]*content.Variable{}
	for nameNode, value := range params.value.Pairs() {
		name, ok := l.newName(nameNode, "a param")
		param := &content.Variable{
			Name: name, Owner: s.Name, Index: firstIndex + len(s.Params), Place: l.entryPlace(nameNode, value),
		}
		l.readVariable(param, value, "param", params.Fields)
		if first := s.ParamsByName[name]; first != nil {
			l.reportDuplicate(l.place(nameNode), first.Place, "The param", name)
		} else if ok {
			s.ParamsByName[name], s.Params = param, append(s.Params, param)
		}
	}
}

// blockWithParams reads the steps of a sequence that has params.
func (l *linker) blockWithParams(n *source.Node) []*content.Step {
	// The same text means something else outside the sequence.
	rules, sets := l.compiledRules, l.compiledSets
	l.compiledRules, l.compiledSets = map[string]*content.Rule{}, map[string]*expr.Assignment{}
	l.unusedParams = map[*content.Variable]bool{}
	problems := l.reported
	for _, param := range l.sequence.Params {
		l.checkParamName(param)
		l.unusedParams[param] = true
	}
	steps := l.block(n)
	isWhole := l.reported == problems // or else the step that uses a param may not have been read
	for _, param := range l.sequence.Params {
		if isWhole && l.unusedParams[param] {
			l.reportAt(content.UnusedParam, param.Place, "No step of “%s” uses the param “%s”.",
				short(param.Owner), param.Name)
		}
	}
	l.compiledRules, l.compiledSets, l.unusedParams = rules, sets, nil
	return steps
}

func (l *linker) checkParamName(param *content.Variable) {
	const message = "“%s” is a %s, so it cannot also name a param. Rename one of the two."
	switch name := param.Name; {
	case l.p.ByName.Variables[name] != nil:
		l.reportAt(content.DuplicateName, param.Place, message, name, "variable").relate(l.p.Variable(name).Place)
	case l.p.ByName.Stats[name] != nil:
		l.reportAt(content.DuplicateName, param.Place, message, name, "stat").relate(l.p.Stat(name).Place)
	case l.introducedKey(name) != nil:
		l.reportAt(content.DuplicateName, param.Place, message, name, "key")
	}
}

// linkTopics gives each hub the sequences that are offered in it.
func (l *linker) linkTopics() {
	for i := range l.bodies {
		s := l.bodies[i].sequence
		l.readHubs(&l.bodies[i])
		for _, named := range s.OfferedIn {
			hub, topic := l.p.Destination(named), &content.Target{Name: s.Name, Call: true}
			if hub != nil && l.p.Sequence(s.Name) == s {
				topic.PointAt(s)
				hub.Topics = append(hub.Topics, topic)
			}
		}
	}
}

func (l *linker) readHubs(b *body) {
	hubs := l.field(b, "offered_in")
	if hubs.value == nil {
		return
	}
	l.readField(hubs, b.sequence)
	named := map[string]bool{}
	b.sequence.OfferedIn = slices.DeleteFunc(b.sequence.OfferedIn, func(hub *content.Target) bool {
		isRepeat := named[hub.Name]
		named[hub.Name] = true
		return isRepeat
	})
}

// result compiles what a return gives, whose text the step keeps too. It gives nil for none, or for an error.
func (l *linker) result(n *source.Node) *content.Formula {
	if n.IsNull() {
		return nil
	}
	text, ok := l.expressionText(n, "The result")
	l.step.Text.Source = text
	if !ok {
		return nil
	}
	compiled, err := expr.CompileValue(text, l)
	if err != nil {
		l.reportExpression(n, err)
		return nil
	}
	l.warnIfSuspicious(compiled, n)
	return &content.Formula{Text: text, Place: l.place(n), Expr: compiled}
}

// checkPassing reports a with or an into that the step being read has no use for.
func (l *linker) checkPassing(fields []field) {
	s := l.step
	if s.With == nil && s.Into == nil || s.Broken || !s.Verb.TakesTarget() {
		return
	}
	with, into := find(fields, stepWords["with"]), find(fields, stepWords["into"])
	switch {
	case s.Into != nil && (s.Target == nil || !s.Target.Call):
		l.report(content.BadValue, into.key, "“into” takes the result of a “call”, and this option has none.")
	case s.With == nil:
	case s.Target == nil || s.Target.IsEnd():
		l.report(content.BadValue, with.key, "“with” passes values to a sequence, and this leads to none.")
	case s.With.Kind != content.DataMap:
		l.report(content.BadValue, with.value, "“with” names each param that it passes, as in: with: {price: 5}")
	}
}
