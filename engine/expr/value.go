// Package expr is the language of rules, assignments and {inserted} values.
// Text is parsed and type-checked once, against a [Scope], and then evaluated
// any number of times against an [Env].
package expr

import (
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/internal/decimal"
)

// Type is the type of a variable, an expression or a value.
type Type uint8

// The types. Invalid belongs to the zero Value, and to variables whose declaration is broken.
const (
	Invalid Type = iota
	Int
	Float
	String
	Bool
	List
	Sequence
)

var typeNames = [...]string{"invalid", "int", "float", "string", "bool", "list", "sequence"}

func (t Type) String() string { return typeNames[t] }

// Noun describes the type to someone who does not program.
func (t Type) Noun() string {
	return [...]string{
		"nothing", "a whole number", "a decimal number", "text", "true or false", "a list", "a sequence",
	}[t]
}

// ParseType is the inverse of [Type.String]. It gives Invalid for any other word.
func ParseType(name string) Type {
	return Type(max(0, slices.Index(typeNames[:], name)))
}

func (t Type) numeric() bool { return t == Int || t == Float }

// Value is an immutable value of any type. Identical values are ==, lists too, so a slice of them is cheap to copy,
// compare and hash. [Compare] says whether two are equal to a rule, which sees only 15 digits of a float.
type Value struct {
	typ  Type
	bits uint64
	text string // for a list: its sorted items, each after its length
}

// IntValue makes an int.
func IntValue(n int64) Value { return Value{typ: Int, bits: uint64(n)} }

// FloatValue makes a float.
func FloatValue(x float64) Value {
	if x == 0 {
		return Value{typ: Float} // -0 must equal 0
	}
	return Value{typ: Float, bits: math.Float64bits(x)}
}

// StringValue makes a string.
func StringValue(s string) Value { return Value{typ: String, text: s} }

// BoolValue makes a bool.
func BoolValue(b bool) Value {
	if b {
		return Value{typ: Bool, bits: 1}
	}
	return Value{typ: Bool}
}

// SequenceValue makes a value that names a sequence.
func SequenceValue(name string) Value { return Value{typ: Sequence, text: name} }

// ListValue makes a list: a sorted set of strings.
func ListValue(items ...string) Value {
	var packed []byte
	for _, item := range slices.Compact(slices.Sorted(slices.Values(items))) {
		packed = append(binary.BigEndian.AppendUint32(packed, uint32(len(item))), item...)
	}
	return Value{typ: List, text: string(packed)}
}

// Zero gives the empty value of a type: 0, false, no text or no items.
func Zero(t Type) Value { return Value{typ: t} }

// Type gives the value's type.
func (v Value) Type() Type { return v.typ }

// Int gives an int's number.
func (v Value) Int() int64 { return int64(v.bits) }

// Float gives a float's number, or an int's widened.
func (v Value) Float() float64 {
	if v.typ == Int {
		return float64(v.Int())
	}
	return math.Float64frombits(v.bits)
}

// Bool gives a bool's truth.
func (v Value) Bool() bool { return v.bits != 0 }

// Size gives the bytes of text that the value holds.
func (v Value) Size() int { return len(v.text) }

// Items walks a list in order.
func (v Value) Items() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := v.text; v.typ == List && rest != ""; {
			end := 4 + int(binary.BigEndian.Uint32([]byte(rest[:4])))
			if !yield(rest[4:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// Contains reports whether a list has the item.
func (v Value) Contains(item string) bool {
	_, found := v.seek(item)
	return found
}

// seek gives the offset in a packed list at which the item is, or belongs.
func (v Value) seek(item string) (offset int, found bool) {
	for have := range v.Items() {
		if have >= item {
			return offset, have == item
		}
		offset += 4 + len(have)
	}
	return offset, false
}

func (v Value) with(item string) Value {
	if at, found := v.seek(item); !found {
		v.text = v.text[:at] + ListValue(item).text + v.text[at:]
	}
	return v
}

func (v Value) without(item string) Value {
	if at, found := v.seek(item); found {
		v.text = v.text[:at] + v.text[at+4+len(item):]
	}
	return v
}

// As converts the value for a variable of type t. Only an int converts, to a float.
func (v Value) As(t Type) (Value, bool) {
	if v.typ == Int && t == Float {
		return FloatValue(v.Float()), true
	}
	return v, v.typ == t
}

// Rounded gives a float at 15 significant digits, and any other value as it is.
func (v Value) Rounded() Value {
	if v.typ != Float {
		return v
	}
	return FloatValue(decimal.Round(v.Float()))
}

// String gives the value as a line of dialog shows it.
func (v Value) String() string { return v.Rounded().Exact() }

// Exact is like String, but gives every digit of a float, so that the text reads back as the same value.
func (v Value) Exact() string {
	switch v.typ {
	case Int:
		return strconv.FormatInt(v.Int(), 10)
	case Float:
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	case Bool:
		return strconv.FormatBool(v.Bool())
	case List:
		return strings.Join(slices.Collect(v.Items()), ", ")
	default:
		return v.text
	}
}

// Quoted is like String, but marks where text and lists end, for explanations.
func (v Value) Quoted() string {
	switch v.typ {
	case String:
		return `"` + v.text + `"`
	case List:
		return "[" + v.String() + "]"
	default:
		return v.String()
	}
}
