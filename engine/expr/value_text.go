package expr

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// ParseValue reads a value of type t as a person types it into a field: the
// inverse of [Value.Exact].
func ParseValue(t Type, text string) (Value, error) {
	word := strings.TrimSpace(text)
	switch t {
	case Int:
		if n, err := strconv.ParseInt(word, 10, 64); err == nil {
			return IntValue(n), nil
		}
	case Float:
		if x, err := strconv.ParseFloat(word, 64); err == nil && !math.IsInf(x, 0) && !math.IsNaN(x) {
			return FloatValue(x), nil
		}
	case Bool:
		if b, err := strconv.ParseBool(word); err == nil {
			return BoolValue(b), nil
		}
	case String:
		return StringValue(text), nil
	case Sequence:
		return SequenceValue(Normalize(word)), nil
	case List:
		var items []string
		for item := range strings.SplitSeq(word, ",") {
			item = strings.TrimSpace(item)
			if item != "" {
				items = append(items, item)
			}
		}
		return ListValue(items...), nil
	}
	return Value{}, fmt.Errorf("“%s” is not %s", text, t.Noun())
}

type taggedValue struct {
	Int      *int64    `json:"int,omitzero"`
	Float    *float64  `json:"float,omitzero"`
	String   *string   `json:"string,omitzero"`
	Bool     *bool     `json:"bool,omitzero"`
	List     *[]string `json:"list,omitzero"`
	Sequence *string   `json:"sequence,omitzero"`
}

// MarshalJSON writes the value under the name of its type, as in {"int": 120}.
// It keeps every digit of a float, as a save must. To show a value, marshal [Value.Rounded].
func (v Value) MarshalJSON() ([]byte, error) {
	var tagged taggedValue
	switch v.typ {
	case Int:
		tagged.Int = new(v.Int())
	case Float:
		tagged.Float = new(v.Float())
	case String:
		tagged.String = &v.text
	case Bool:
		tagged.Bool = new(v.Bool())
	case List:
		tagged.List = new(slices.AppendSeq([]string{}, v.Items()))
	case Sequence:
		tagged.Sequence = &v.text
	}
	return json.Marshal(tagged, jsonfmt.HTMLSafe)
}

var errUntagged = errors.New(`a value needs one type and a value that fits it, as in {"int": 4}; the types are int, ` +
	`float, string, bool, list and sequence`)

// lenient accepts {"Int": 4}, as serializers in other languages write it.
var lenient = json.JoinOptions(
	json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true),
)

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	var tagged taggedValue
	if json.Unmarshal(data, &tagged, lenient) != nil {
		return errUntagged
	}
	var found []Value
	if tagged.Int != nil {
		found = append(found, IntValue(*tagged.Int))
	}
	if tagged.Float != nil {
		found = append(found, FloatValue(*tagged.Float))
	}
	if tagged.String != nil {
		found = append(found, StringValue(*tagged.String))
	}
	if tagged.Bool != nil {
		found = append(found, BoolValue(*tagged.Bool))
	}
	if tagged.List != nil {
		found = append(found, ListValue(*tagged.List...))
	}
	if tagged.Sequence != nil {
		found = append(found, SequenceValue(Normalize(*tagged.Sequence)))
	}
	if len(found) != 1 {
		return errUntagged
	}
	*v = found[0]
	return nil
}
