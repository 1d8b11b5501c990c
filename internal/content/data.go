package content

import (
	"errors"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/jsonfmt"
)

// DataKind is the shape of [Data].
type DataKind uint8

// The shapes.
const (
	DataNull DataKind = iota
	DataValue
	DataTemplate // text that inserts values; Fill turns it into a DataValue
	DataList
	DataMap
)

// Data is plain data for the game: the with of a step, or the data of a node.
type Data struct {
	Kind     DataKind
	Name     string // its key, in a map
	Value    expr.Value
	Template expr.Template
	Items    []Data // of a list or a map, in the order of the text
}

// Get gives a map's item of that name, or nil.
func (d *Data) Get(name string) *Data {
	if d == nil {
		return nil
	}
	if i := slices.IndexFunc(d.Items, func(item Data) bool { return item.Name == name }); i >= 0 {
		return &d.Items[i]
	}
	return nil
}

// AsParam works out an item of a with for a param of some type. A list of plain texts is a list, and plain text
// may name a sequence. The value may be of another type, and is the zero Value for data that no param can hold.
func (d *Data) AsParam(want expr.Type, env expr.Env) (expr.Value, error) {
	switch {
	case d.Kind == DataTemplate:
		return d.Template.Eval(env)
	case d.Kind == DataList && !slices.ContainsFunc(d.Items, func(item Data) bool { return item.Kind != DataValue }):
		items := make([]string, len(d.Items))
		for i := range d.Items {
			items[i] = d.Items[i].String()
		}
		return expr.ListValue(items...), nil
	case want == expr.Sequence && d.Value.Type() == expr.String:
		return expr.SequenceValue(expr.Normalize(d.Value.String())), nil
	}
	return d.Value, nil
}

// MaxText bounds the bytes of text that a play makes between two pauses, and so those inserted into one step's data.
const MaxText = 64 << 20

var errTooFull = errors.New("the values that “with” inserts come to more than 64 MB")

// Fill gives a copy with the values inserted.
func (d *Data) Fill(env expr.Env) (Data, error) { return d.fill(env, new(MaxText)) }

func (d *Data) fill(env expr.Env, room *int) (Data, error) {
	filled := Data{Kind: d.Kind, Name: d.Name, Value: d.Value, Items: make([]Data, len(d.Items))}
	var err error
	if d.Kind == DataTemplate {
		filled.Kind = DataValue
		filled.Value, err = d.Template.Eval(env)
		*room -= filled.Value.Size()
		if *room < 0 {
			err = errTooFull
		}
	}
	for i := 0; i < len(d.Items) && err == nil; i++ {
		filled.Items[i], err = d.Items[i].fill(env, room)
	}
	return filled, err
}

// Size gives about the bytes that the data takes as JSON.
func (d *Data) Size() int {
	const signs = 8
	size := signs + len(d.Name) + d.Value.Size()
	for i := range d.Items {
		size += d.Items[i].Size()
	}
	return size
}

// JSON gives the data as ordinary, untagged JSON.
func (d *Data) JSON() []byte { return d.appendJSON(nil, expr.Value.String) }

// MarshalJSON is [Data.JSON], for a JSON encoder.
func (d *Data) MarshalJSON() ([]byte, error) { return d.JSON(), nil }

// appendJSON writes numbers and bools with format.
func (d *Data) appendJSON(out []byte, format func(expr.Value) string) []byte {
	switch d.Kind {
	case DataNull:
		return append(out, "null"...)
	case DataTemplate:
		return appendString(out, d.Template.Source)
	case DataValue:
		return appendValue(out, d.Value, format)
	}
	brackets := "[]"
	if d.Kind == DataMap {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range d.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if d.Kind == DataMap {
			out = append(appendString(out, d.Items[i].Name), ':')
		}
		out = d.Items[i].appendJSON(out, format)
	}
	return append(out, brackets[1])
}

func appendValue(out []byte, v expr.Value, format func(expr.Value) string) []byte {
	switch v.Type() {
	case expr.String, expr.Sequence:
		return appendString(out, v.String())
	case expr.List:
		list := Data{Kind: DataList}
		for item := range v.Items() {
			list.Items = append(list.Items, Data{Kind: DataValue, Value: expr.StringValue(item)})
		}
		return list.appendJSON(out, format)
	}
	return append(out, format(v)...)
}

func appendString(out []byte, text string) []byte {
	quoted, _ := json.Marshal(text, jsonfmt.HTMLSafe) // a string always marshals
	return append(out, quoted...)
}

// String gives the data for people to read, much as it is typed in YAML.
func (d *Data) String() string {
	switch d.Kind {
	case DataNull:
		return "null"
	case DataValue:
		return d.Value.String()
	case DataTemplate:
		return d.Template.Source
	}
	var text []byte
	for i := range d.Items {
		if i > 0 {
			text = append(text, ", "...)
		}
		if d.Kind == DataMap {
			text = append(text, d.Items[i].Name+": "...)
		}
		text = append(text, d.Items[i].String()...)
	}
	if d.Kind == DataMap {
		return "{" + string(text) + "}"
	}
	return "[" + string(text) + "]"
}
