package plotline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// spelt is a rule as content has it.
type spelt struct {
	text   string
	joined bool // by "and" or "or", so it needs brackets inside another such rule
}

func (s spelt) bracketed() string {
	if s.joined {
		return "(" + s.text + ")"
	}
	return s.text
}

// rule spells a requirement so that it loads as the same tree. It shows each key to asks, unless that is nil.
func (r *reader) rule(v value, asks func(key string, at value)) spelt {
	parts := func(all value) (plain, bracketed []string) {
		for _, item := range r.items(all, "A list of requirements") {
			part := r.rule(item, asks)
			plain, bracketed = append(plain, part.text), append(bracketed, part.bracketed())
		}
		return plain, bracketed
	}
	switch name, body := v.variant(); name {
	case "Has":
		key := r.word(body, &r.keys)
		if asks != nil {
			asks(key, body)
		}
		return spelt{text: key}
	case "Not":
		return spelt{text: "not " + r.rule(body, asks).bracketed()}
	case "All", "Any":
		plain, bracketed := parts(body)
		if len(plain) < 2 {
			return spelt{text: strings.ToLower(name) + "(" + strings.Join(plain, "") + ")"}
		}
		return spelt{strings.Join(bracketed, map[string]string{"All": " and ", "Any": " or "}[name]), true}
	case "AtLeast":
		fields := r.fields(body, nil, "count", "requirements")
		count := typed(fields[0].text)
		if count.Type() != expr.Int || count.Int() < 0 {
			r.misshapen(fields[0], "A “count” of 0 or more")
		}
		plain, _ := parts(fields[1])
		return spelt{text: "at_least(" + strings.Join(slices.Insert(plain, 0, strconv.FormatInt(count.Int(), 10)), ", ") + ")"}
	}
	r.misshapen(v, "A requirement (Has, All, Any, Not or AtLeast)")
	return spelt{}
}

func (r *reader) stepRule(v value) string {
	return r.rule(v, func(key string, at value) {
		r.asked = append(r.asked, askedKey{draft.Key{At: r.place(at), Name: key, External: true}, r.file})
	}).text
}

func (r *reader) step(v value) *draft.Step {
	s := &draft.Step{At: r.place(v)}
	switch name, body := v.variant(); {
	case !r.Spend(s.At, draft.StepParts):
	case name == "Act":
		r.action(s, body)
	case name == "When":
		fields := r.fields(body, nil, "rule", "step")
		when, inner := r.stepRule(fields[0]), r.step(fields[1])
		if inner.When == "" {
			inner.When = when
			return inner
		}
		s.Verb, s.Text, s.Steps = content.VerbIf, when, []*draft.Step{inner}
	case name == "Branch":
		fields := r.fields(body, nil, "rule", "if_true", "if_false")
		s.Verb, s.Text, s.Steps, s.Else = content.VerbIf, r.stepRule(fields[0]), r.jump(fields[1]), r.jump(fields[2])
	case name == "Call":
		s.Verb, s.Text = content.VerbCall, r.word(body, &r.sequences)
	case name == "Goto" && v.kind == mapKind:
		return r.jump(body)[0]
	case name == "Return" && body.kind == nullKind:
		s.Verb = content.VerbReturn
	default:
		r.misshapen(v, "A step (Act, When, Branch, Call, Goto or Return)")
	}
	return s
}

func (r *reader) jump(target value) []*draft.Step {
	s := &draft.Step{At: r.place(target), Verb: content.VerbGoto, Text: content.End}
	if target.kind != nullKind {
		s.Text = r.word(target, &r.sequences)
	}
	return []*draft.Step{s}
}

func (r *reader) action(s *draft.Step, v value) {
	switch name, body := v.variant(); {
	case name == "Say" && isLine(unnamed(body)):
		fields := r.fields(body, &s.Notes, "who", "line")
		s.Verb, s.Speaker, s.Text = content.VerbSay, r.speaker(fields[0]), draft.Literal(fields[1].text)
	case name == "Choose" && body.kind == listKind && !slices.ContainsFunc(body.items, isNoOption):
		s.Verb = content.VerbChoose
		for _, option := range body.items {
			s.Steps = append(s.Steps, &draft.Step{At: r.place(option), Verb: content.VerbOption, Text: draft.Literal(option.items[0].text), Steps: r.jump(option.items[1])})
		}
	case name == "Grant" && isKey(body):
		s.Verb, s.Text = content.VerbGrant, r.grantedKey(body)
	case name == "Revoke" && isKey(body):
		s.Verb, s.Text = content.VerbRevoke, r.word(body, &r.keys)
	case v.kind == nullKind:
		r.misshapen(v, "An action")
	default:
		if s.Verb, s.Text = content.VerbDo, name; strings.TrimSpace(name) == "" {
			s.Text, body = "act", v
		}
		if body.kind != nullKind {
			s.With = r.data(body)
		}
		if shape, known := actionShapes[name]; known {
			s.Notes = append(s.Notes, r.Lose(s.At, v.String(), "This "+name+" does not hold "+shape+", so it became an action for the game."))
		}
	}
}

var actionShapes = map[string]string{"Say": "“who” and “line”", "Choose": "pairs of a text and a target", "Grant": "a key", "Revoke": "a key"}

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
		r.misshapen(who, "A speaker's name")
	}
	if strings.TrimSpace(name) == "" {
		return ""
	} else if known := r.target.Character(name); known != nil {
		return known.ID
	}
	return r.cast.ID(name, r.file)
}

func (r *reader) data(v value) edit.Value {
	if !r.Spend(r.place(v), 1+draft.TextParts(v.text)) {
		return edit.Value{}
	}
	switch v.kind {
	case textKind:
		return edit.Text(draft.Literal(v.text))
	case rawKind:
		return edit.Of(typed(v.text))
	case listKind:
		items := make([]edit.Value, len(v.items))
		for i, item := range v.items {
			items[i] = r.data(item)
		}
		return edit.List(items...)
	case mapKind:
		r.refuseRepeats(v)
		fields := make([]edit.Field, len(v.members))
		for i, m := range v.members {
			fields[i] = edit.Field{Name: m.name, Value: r.data(m.value)}
		}
		return edit.Map(fields...)
	}
	null, _ := edit.Parse("null") // it is YAML
	return null
}
