package plotline

// This file converts the core's rules and steps, and the actions in them.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
)

// ruleText spells a requirement so that it loads as the same tree.
func ruleText(r rule.Rule[key]) string {
	texts := func(spell func(rule.Rule[key]) string) (all []string) {
		for _, part := range r.Parts {
			all = append(all, spell(part))
		}
		return all
	}
	switch {
	case r.Kind == rule.KindHas:
		return r.Key.name
	case r.Kind == rule.KindNot:
		return "not " + operandText(r.Parts[0])
	case r.Kind == rule.KindAtLeast:
		return "at_least(" + strings.Join(slices.Insert(texts(ruleText), 0, strconv.Itoa(r.Count)), ", ") + ")"
	case isInfix(r):
		return strings.Join(texts(operandText), operators[r.Kind])
	}
	return functions[r.Kind] + "(" + strings.Join(texts(ruleText), "") + ")"
}

var (
	operators = map[rule.Kind]string{rule.KindAll: " and ", rule.KindAny: " or "}
	functions = map[rule.Kind]string{rule.KindAll: "all", rule.KindAny: "any"}
)

func isInfix(r rule.Rule[key]) bool { return operators[r.Kind] != "" && len(r.Parts) > 1 }

func operandText(r rule.Rule[key]) string {
	if isInfix(r) {
		return "(" + ruleText(r) + ")"
	}
	return ruleText(r)
}

func (r *reader) sequence(entry member) *ir.Sequence {
	s := &ir.Sequence{At: r.place(entry.value), Name: r.name(&r.sequences, entry.name, entry.value)}
	for _, v := range entry.value.items {
		var read sequence.Step[value, key]
		v = normalized(v)
		if r.CountStep(r.place(v)) && r.decode(v, &read) {
			s.Body = append(s.Body, r.step(read, v))
		}
	}
	return s
}

// step converts a step of the core's. v is the value that it was decoded from, and has its places.
func (r *reader) step(read sequence.Step[value, key], v value) *ir.Step {
	for asked := range read.Rule().Keys() {
		r.asked = append(r.asked, askedKey{ir.Key{At: asked.at, Name: asked.name, External: true}, r.file})
	}
	s := &ir.Step{At: r.place(v)}
	_, body := v.variant()
	switch read.Kind() {
	case sequence.KindAct:
		r.action(s, read.Action())
	case sequence.KindWhen:
		when, inner := ir.Code(ruleText(read.Rule())), r.step(read.Inner(), body.field("step"))
		if inner.When == nil {
			inner.When = when
			return inner
		}
		s.Verb, s.Term, s.Body = content.VerbIf, when, []*ir.Step{inner}
	case sequence.KindBranch:
		s.Verb, s.Term = content.VerbIf, ir.Code(ruleText(read.Rule()))
		s.Body, s.Else = r.jump(read.Target(), body.field("if_true")), r.jump(read.Otherwise(), body.field("if_false"))
	case sequence.KindCall:
		s.Verb, s.Term = content.VerbCall, ir.Code(read.Target())
	case sequence.KindGoto:
		return r.jump(read.Target(), body)[0]
	case sequence.KindReturn:
		s.Verb = content.VerbReturn
	}
	return s
}

// jump gives a goto. With no target, it ends the chain.
func (r *reader) jump(target string, at value) []*ir.Step {
	return []*ir.Step{{At: r.place(at), Verb: content.VerbGoto, Term: ir.Code(cmp.Or(target, content.End))}}
}

func (r *reader) option(pair value) *ir.Step {
	label, target, name := pair.items[0], pair.items[1], ""
	if target.kind != nullKind {
		name = r.nameOf(target, &r.sequences)
	}
	r.CountStep(r.place(pair))
	text := ir.Code(ir.EscapeBraces(label.text))
	return &ir.Step{At: r.place(pair), Verb: content.VerbOption, Term: text, Body: r.jump(name, target)}
}

// action makes a step of one of the four actions that plotline's examples use, and a do of any other.
func (r *reader) action(s *ir.Step, v value) {
	switch name, body := v.variant(); {
	case name == "Say" && isLine(withoutStructName(body)):
		fields := r.knownFields(withoutStructName(body), &s.Notes, "who", "line")
		s.Verb, s.Name = content.VerbSay, r.speaker(fields.field("who"))
		s.Term = ir.Code(ir.EscapeBraces(fields.field("line").text))
	case name == "Choose" && body.kind == listKind && !slices.ContainsFunc(body.items, isNoOption):
		s.Verb = content.VerbChoose
		for _, pair := range body.items {
			s.Body = append(s.Body, r.option(pair))
		}
	case name == "Grant" && isKey(body):
		s.Verb, s.Term = content.VerbGrant, ir.Code(r.nameOf(body, &r.keys))
		r.granted[s.Term.Code()] = true
	case name == "Revoke" && isKey(body):
		s.Verb, s.Term = content.VerbRevoke, ir.Code(r.nameOf(body, &r.keys))
	default:
		s.Verb, s.Term = content.VerbDo, ir.Code(name)
		if strings.TrimSpace(name) == "" {
			s.Term, body = ir.Code("act"), v
		}
		if body.kind != nullKind {
			s.With = r.data(body)
		}
		if shape, known := actionShapes[name]; known {
			s.Notes = append(s.Notes, r.Lose(s.At, v.String(),
				"This "+name+" does not hold "+shape+", so it became an action for the game."))
		}
	}
}

var actionShapes = map[string]string{
	"Say": "“who” and “line”", "Choose": "pairs of a text and a target", "Grant": "a key", "Revoke": "a key",
}

func isLine(v value) bool {
	return slices.ContainsFunc(v.members, func(m member) bool { return m.name == "line" && m.value.isScalar() })
}

func isNoOption(v value) bool { return len(v.items) != 2 || !v.items[0].isScalar() }

func isKey(v value) bool {
	name, inner := v.variant()
	return v.isScalar() || name != "" && (inner.isScalar() || inner.kind == nullKind)
}

func (r *reader) speaker(who value) string {
	name, body := who.variant()
	switch {
	case who.isScalar() || who.kind == nullKind:
		name = who.text
	case name == "" || body.kind != nullKind:
		r.refuseShape(who, "A speaker's name")
	}
	if strings.TrimSpace(name) == "" {
		return ""
	} else if known := r.target.Character(name); known != nil {
		return known.ID
	}
	return r.cast.ID(name, r.file)
}

func (r *reader) data(v value) edit.Value {
	if !r.CountText(r.place(v), v.text) {
		return edit.Value{}
	}
	switch v.kind {
	case textKind:
		return edit.Text(ir.EscapeBraces(v.text))
	case rawKind:
		return edit.Of(scalarValue(v.text))
	case listKind:
		items := make([]edit.Value, len(v.items))
		for i, item := range v.items {
			items[i] = r.data(item)
		}
		return edit.List(items...)
	case mapKind:
		fields := make([]edit.Field, len(v.members))
		for i, m := range v.members {
			fields[i] = edit.Field{Name: m.name, Value: r.data(m.value)}
		}
		return edit.Map(fields...)
	}
	null, _ := edit.Parse("null") // it is YAML
	return null
}
