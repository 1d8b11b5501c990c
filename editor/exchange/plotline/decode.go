package plotline

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/serde"
)

// key is a key as content names it, and the place where the source does.
type key struct {
	name string
	at   ir.Place
}

// decode has the core read a value into a step or a graph, and reports whether it could. If not, the import is refused.
func (r *reader) decode(v value, into any) bool {
	r.decoding = v
	err := json.Unmarshal([]byte(v.String()), into, r.hostTypes)
	if err == nil {
		return true
	}
	for _, cause := range serde.ErrorsOf(err) {
		r.refuseCause(v, cause)
	}
	return false
}

// newHostTypes tells the core how to read what the host chooses: actions, keys, names and counts. The notations
// have many spellings for these, so each is taken from the parsed value, which also knows its place.
func (r *reader) newHostTypes() json.Options {
	return json.WithUnmarshalers(json.JoinUnmarshalers(
		fromValue(r, func(action value) value { return action }),
		fromValue(r, func(v value) key { return key{r.nameOf(v, &r.keys), r.place(v)} }),
		fromValue(r, func(target value) string { return cmp.Or(r.nameOf(target, &r.sequences), content.End) }),
		fromValue(r, func(v value) int {
			if count := scalarValue(v.text); count.Type() == expr.Int {
				return int(count.Int())
			}
			return -1 // which the core refuses
		}),
	))
}

func fromValue[T any](r *reader, convert func(value) T) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, into *T) error {
		err := in.SkipValue()
		if err == nil {
			*into = convert(r.decoding.find(in.StackPointer()))
		}
		return err
	})
}

const (
	aStep        = "A step (Act, When, Branch, Call, Goto or Return)"
	aRequirement = "A requirement (Has, All, Any, Not or AtLeast)"
	requirements = "A list of requirements"
)

// expected says what belongs under each name, in the words of an error.
var expected = map[string]string{
	"": aStep, "step": aStep, "Act": "An action", "Call": "The name of a sequence",
	"When": "A map with “rule”, “step”", "Branch": "A map with “rule”, “if_true”, “if_false”",
	"rule": aRequirement, "requires": aRequirement, "Not": aRequirement, "Has": "The name of a key",
	"All": requirements, "Any": requirements, "requirements": requirements,
	"AtLeast": "A map with “count”, “requirements”", "count": "A “count” of 0 or more", "grants": "A list of keys",
}

// refuseCause gives an error of the core's its line, and words it for a writer.
func (r *reader) refuseCause(root value, cause serde.Error) {
	v, name, parent := root.find(cause.Pointer), cause.Pointer.LastToken(), cause.Pointer.Parent().LastToken()
	_, notAnIndex := strconv.Atoi(name)
	unknown, isUnknown := errors.AsType[*serde.UnknownField](cause.Err)
	switch {
	case isUnknown:
		r.Refuse(r.place(v), content.UnknownField, "“%s” is not known here. The fields are %s.",
			ir.Excerpt(unknown.Name), strings.TrimPrefix(expected[parent], "A map with "))
	case errors.Is(cause.Err, serde.ErrRepeated):
		members := root.find(cause.Pointer.Parent()).members
		first := slices.IndexFunc(members, func(m member) bool { return m.name == name })
		second := object(members[first+1:]...).field(name)
		r.Refuse(r.place(second), content.DuplicateName, "“%s” is here twice. Remove one of the two.", ir.Excerpt(name))
	case notAnIndex != nil:
		r.refuseShape(v, expected[name])
	case parent == "grants":
		r.refuseShape(v, expected["Has"])
	default:
		r.refuseShape(v, aRequirement)
	}
}

// normalized respells a step or a rule where YAML and RON differ from JSON: a tag can stand alone, as in !Return,
// and a struct can have a name. An action is the host's, and stays as it is.
func normalized(v value) value {
	if name, body := v.variant(); name == "Return" && body.kind == nullKind {
		return value{kind: textKind, text: name, at: v.at}
	}
	for i, item := range v.items {
		v.items[i] = normalized(item)
	}
	for i, m := range v.members {
		switch m.name {
		case "When", "Branch", "AtLeast":
			v.members[i].value = normalized(withoutStructName(m.value))
		case "step", "rule", "requires", "requirements", "All", "Any", "Not":
			v.members[i].value = normalized(m.value)
		}
	}
	return v
}

// withoutStructName takes off the name that RON may write before a struct's fields, as in Unlock(grants: []).
func withoutStructName(v value) value {
	if name, body := v.variant(); body.kind == mapKind && name != strings.ToLower(name) {
		return body
	}
	return v
}
