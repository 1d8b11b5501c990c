package script

import (
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/studio/form"
)

// part is a piece of a step that is edited as text. Most are named as their fields are.
type part string

const (
	argument   part = "" // a line's text, or what follows any other verb
	when       part = "when"
	requires   part = "requires"
	note       part = "note"
	id         part = "id"
	tags       part = "tags"
	with       part = "with"
	into       part = "into"
	target     part = "go to" // of an option, or of an if's then
	elseTarget part = "else go to"
)

var placeholders = map[part]string{
	when: "A rule, such as gold >= 5 and not proud", requires: "A rule. While it fails, the option shows as locked", note: "For writers, translators and actors",
	id: "A stable name, for translations and voice files", tags: "Words for the game, with commas between them", with: "Data for the game, such as strength: 2, by: Ada",
	into: "The variable that takes the answer", target: "A sequence, END or $variable", elseTarget: "A sequence, END or $variable",
}

var argumentPlaceholders = map[content.Verb]string{
	content.VerbSay: "Type a line, “Name:” for a speaker, * for an option, or / for a step", content.VerbOption: "What the player picks. End with -> to lead somewhere",
	content.VerbGoto: placeholders[target], content.VerbCall: "A sequence or $variable", content.VerbIf: placeholders[when], content.VerbSet: "Such as gold += 5",
	content.VerbGrant: "Keys, with commas between them", content.VerbRevoke: "Keys, with commas between them", content.VerbTake: "A node",
	content.VerbDo: "An action that the game knows", content.VerbAsk: "A question that the game answers",
}

func (p part) placeholder(verb content.Verb) string {
	if p == argument {
		return argumentPlaceholders[verb]
	}
	return placeholders[p]
}

func (p part) isTarget(verb content.Verb) bool {
	return p == target || p == elseTarget || p == argument && (verb == content.VerbGoto || verb == content.VerbCall)
}

func (p part) syntax(verb content.Verb) form.Syntax {
	switch {
	case p == when || p == requires:
		return form.Rule
	case p == into:
		return form.Variable
	case p == with:
		return form.Line
	case p.isTarget(verb):
		return form.Sequences
	case p != argument:
		return form.Words
	}
	return map[content.Verb]form.Syntax{
		content.VerbSay: form.Line, content.VerbOption: form.Line, content.VerbIf: form.Rule, content.VerbSet: form.Assignment,
		content.VerbGrant: form.Keys, content.VerbRevoke: form.Keys, content.VerbTake: form.Node,
	}[verb]
}

func hasArgument(verb content.Verb) bool { return argumentPlaceholders[verb] != "" }

// keyOf gives the field that holds a step's argument.
func keyOf(verb content.Verb, speaker string) string {
	switch {
	case verb == content.VerbOption:
		return "text"
	case verb == content.VerbSay && speaker != "":
		return speaker
	}
	return verb.String()
}

func speakerOf(step *content.Step) string {
	if step.Speaker == nil {
		return ""
	}
	return step.Speaker.ID
}

// read gives a part as it was typed. It goes by the source, so that a part that does not compile is kept.
func (p part) read(step *content.Step) string {
	var value *source.Node
	switch {
	case p == target && step.Target != nil:
		return step.Target.Name
	case p == elseTarget && step.Else != nil && step.Else.Target != nil:
		return step.Else.Target.Name
	case p == argument && step.IsPhrase():
		return step.Text.Source
	case p == argument:
		value = step.Source.Get(step.Verb.String())
	case p != target && p != elseTarget:
		value = step.Source.Get(string(p))
	}
	switch {
	case value == nil:
		return ""
	case p == with || value.Kind == source.Map:
		return form.DataText(value)
	case value.Kind == source.List:
		items := make([]string, len(value.Items))
		for i := range items {
			items[i] = value.Items[i].Text
		}
		return strings.Join(items, ", ")
	}
	return value.Text
}

// argumentValue gives typed text as the argument of a verb.
func argumentValue(verb content.Verb, text string) edit.Value {
	if verb == content.VerbSay || verb == content.VerbOption {
		return edit.Text(text)
	}
	if list, length := form.ListOf(text); length > 1 && (verb == content.VerbGrant || verb == content.VerbRevoke) {
		return list
	}
	return edit.Text(strings.Trim(text, " ,"))
}

// write gives the edit that makes a part, other than the argument, hold a text.
func (p part) write(step *content.Step, text string) (edit.Op, error) {
	field := form.Optional(string(p), text)
	switch trimmed := strings.TrimSpace(text); {
	case p == target || p == elseTarget:
		return edit.Link(step, p == elseTarget, trimmed, p == target && step.Target != nil && step.Target.Call), nil
	case p == tags:
		field.Value, _ = form.ListOf(text)
	case p == with && trimmed != "":
		var err error
		if field.Value, err = form.ParseData(trimmed); err != nil {
			return nil, err
		}
	case p != note:
		field = form.Optional(string(p), trimmed)
	}
	return edit.Update(step, field), nil
}

// newStep gives a step that has only its verb and its argument.
func newStep(verb content.Verb, speaker, text string) edit.Value {
	fields := []edit.Field{{Name: keyOf(verb, speaker), Value: argumentValue(verb, text)}}
	if verb == content.VerbIf {
		fields = append(fields, edit.Field{Name: "then", Value: edit.List()})
	}
	return edit.Map(fields...)
}

func holding(verb content.Verb, steps ...edit.Value) edit.Value {
	return edit.Map(edit.Field{Name: verb.String(), Value: edit.List(steps...)})
}
