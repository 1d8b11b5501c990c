package script

import (
	"cmp"
	"strings"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/studio/form"
)

// part is a piece of a step that is edited as text: its argument, one of its targets, or the field of that name.
type part string

// The parts that the script treats in a way of their own.
const (
	argument   part = ""      // a line's text, or what follows any other verb
	target     part = "go to" // of an option, or of an if's then
	elseTarget part = "else go to"
	note       part = "note"
	id         part = "id"
	with       part = "with"
	who        part = "who"
)

// declaration describes the part of a step with some verb.
func (p part) declaration(verb content.Verb) *content.Field {
	switch p {
	case argument:
		return verb.Argument()
	case target, elseTarget:
		return content.VerbGoto.Argument()
	}
	return cmp.Or(verb.Fields().Find(string(p)), content.StepFields.Find(string(p)))
}

// shape is that of a part other than the argument.
func (p part) shape() content.Shape { return p.declaration(content.VerbNone).Shape }

func (p part) placeholder(verb content.Verb) string {
	if p.passesParams(verb) {
		return `Values for its params, such as price: coins + 1, by: "Ada"`
	}
	return p.declaration(verb).Placeholder
}

// passesParams tells the with of a link from one that has data for the game.
func (p part) passesParams(verb content.Verb) bool { return p == with && verb.TakesTarget() }

func (p part) isTarget(verb content.Verb) bool {
	return p.declaration(verb).Shape == content.ShapeTarget
}

var (
	syntaxOfShape = map[content.Shape]complete.Syntax{
		content.ShapeLine: complete.Line, content.ShapeData: complete.Line, content.ShapeRule: complete.Rule,
		content.ShapeAssignment: complete.Assignment, content.ShapeTarget: complete.Sequences,
		content.ShapeResult: complete.Value,
	}
	syntaxOfName = map[content.NameKind]complete.Syntax{
		content.KeyName: complete.Keys, content.NodeName: complete.Node, content.VariableName: complete.Variable,
		content.SequenceName: complete.Sequences,
	}
)

func (p part) syntax(verb content.Verb) complete.Syntax {
	f := p.declaration(verb)
	switch {
	case f.OrGroup:
		return complete.Ranked
	case f.Verb == content.VerbIf:
		return complete.Check
	case p.passesParams(verb):
		return complete.Arguments
	}
	return cmp.Or(syntaxOfShape[f.Shape], syntaxOfName[f.Refers], complete.Words)
}

// isTyped reports whether a verb's argument or a field is edited as text.
func isTyped(f *content.Field) bool { return f.Placeholder != "" }

// hasText reports whether a step's argument shows as text. That of a return does only once it has a result.
func hasText(step *content.Step) bool {
	return isTyped(step.Verb.Argument()) && (step.Verb != content.VerbReturn || argument.read(step) != "")
}

// isCondition reports whether a field that any step may have decides if the step runs.
func isCondition(f *content.Field) bool {
	return f.IsCommon() && (f.Shape == content.ShapeRule || f.Shape == content.ShapeFlag)
}

// isAnnotation reports whether a field that any step may have only describes the step.
func isAnnotation(f *content.Field) bool { return f.IsCommon() && !isCondition(f) }

// firstMissing gives a part that a step requires and has no text for yet.
func firstMissing(step *content.Step) (part, bool) {
	for _, f := range step.Verb.Fields() {
		if p := part(f.Name); f.Required != "" && isTyped(f) && p.read(step) == "" {
			return p, true
		}
	}
	return argument, false
}

// keyOf gives the key that holds a step's argument.
func keyOf(verb content.Verb, speaker string) string {
	if verb == content.VerbSay && speaker != "" {
		return speaker
	}
	return verb.Argument().Name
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
	case p == argument && (step.IsPhrase() || step.Verb == content.VerbReturn):
		return step.Text.Source
	case p == argument:
		value = step.Source.Get(step.Verb.String())
	case p != target && p != elseTarget:
		value = step.Source.Get(string(p))
	}
	switch {
	case value == nil:
		return ""
	case p.passesParams(step.Verb) && value.Kind == source.Map:
		return edit.ArgumentsText(value)
	case p.declaration(step.Verb).Shape == content.ShapeData || value.Kind == source.Map:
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
	if verb.Shape() == content.ShapeLine {
		return edit.Text(text)
	}
	if list, length := form.ListOf(text); length > 1 && verb.Shape() == content.ShapeNames {
		return list
	}
	return edit.Text(strings.Trim(text, " ,"))
}

// write gives the edit that makes a part, other than the argument, hold a text.
// The params are those of the step's target.
func (p part) write(step *content.Step, text string, params []*content.Variable) (edit.Op, error) {
	field := form.Optional(string(p), text)
	switch trimmed, shape := strings.TrimSpace(text), p.shape(); {
	case p == target || p == elseTarget:
		return edit.Link(step, p == elseTarget, trimmed, p == target && step.Target != nil && step.Target.Call), nil
	case p.passesParams(step.Verb):
		value, err := edit.ParseArguments(text, params)
		if err != nil {
			return nil, err
		}
		field.Value = value
	case p.declaration(step.Verb).Sign != "" && trimmed != "":
		sign := p.declaration(step.Verb).Sign
		field.Value = edit.Text(sign + strings.TrimPrefix(trimmed, sign))
	case shape == content.ShapeTags || shape == content.ShapeNames:
		field.Value, _ = form.ListOf(text)
	case shape == content.ShapeData && trimmed != "":
		var err error
		field.Value, err = form.ParseData(trimmed)
		if err != nil {
			return nil, err
		}
	case shape != content.ShapeProse:
		field = form.Optional(string(p), trimmed)
	}
	return edit.Update(step, field), nil
}

// newStep gives a step that has only its verb, its argument, and an empty list where it requires one.
func newStep(verb content.Verb, speaker, text string, more ...edit.Field) edit.Value {
	fields := []edit.Field{{Name: keyOf(verb, speaker), Value: argumentValue(verb, text)}}
	for _, f := range verb.Fields() {
		if f.Required != "" && f.Shape.HoldsSteps() {
			fields = append(fields, edit.Field{Name: f.Name, Value: edit.List()})
		}
	}
	return edit.Map(append(fields, more...)...)
}

func stepWithBody(verb content.Verb, steps ...edit.Value) edit.Value {
	return edit.Map(edit.Field{Name: verb.String(), Value: edit.List(steps...)})
}
