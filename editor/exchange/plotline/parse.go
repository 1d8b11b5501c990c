package plotline

// This file parses JSON and YAML into values.

import (
	"math"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// maxNesting is how far values may be nested. Each level of a rule takes up to three.
const maxNesting = 300

const tooDeep = "This is nested more than 300 levels deep."

// syntaxError says where and why a file cannot be read.
type syntaxError struct {
	at      position
	message string
}

// parseValues gives the values of a file, of which YAML can have several.
func parseValues(path, text string) ([]value, *syntaxError) {
	_, extension := ir.SplitName(path)
	if extension == ".ron" {
		v, fault := parseRON(text)
		return []value{v}, fault
	}
	// The content's parser words mistakes well, and sets a limit to aliases.
	file := parse.File("plotline"+extension, []byte(text))
	if len(file.Faults) > 0 {
		line, column := file.Position(file.Faults[0].Offset)
		return nil, &syntaxError{position{line, column}, file.Faults[0].Message}
	}
	if extension != ".json" {
		return parseYAML(text)
	}
	var values []value
	places := cursor{text: file.Text}
	for _, document := range file.Documents {
		values = append(values, fromJSON(document, &places))
	}
	return values, nil
}

// cursor gives the positions of offsets that never go back, so that a file of one long line is counted once.
type cursor struct {
	text           string
	offset         int
	lines, columns int
}

func (c *cursor) at(offset int) position {
	passed := c.text[c.offset:max(c.offset, offset)]
	c.offset += len(passed)
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		c.lines, c.columns, passed = c.lines+strings.Count(passed, "\n"), 0, passed[last+1:]
	}
	c.columns += utf8.RuneCountInString(passed)
	return position{c.lines + 1, c.columns + 1}
}

func fromJSON(n *source.Node, places *cursor) value {
	v := value{text: n.Text, at: places.at(int(n.Start))}
	switch {
	case n.Kind == source.List:
		v.kind = listKind
		for i := range n.Items {
			v.items = append(v.items, fromJSON(&n.Items[i], places))
		}
	case n.Kind == source.Map:
		v.kind = mapKind
		for key, item := range n.Pairs() {
			v.members = append(v.members, member{key.Text, fromJSON(item, places)})
		}
	case n.Quoted:
		v.kind = textKind
	case n.IsNull():
		v.text = ""
	default:
		v.kind = rawKind
	}
	return v
}

// parseYAML reads a file again for its tags, which the content's parser drops.
func parseYAML(text string) (values []value, _ *syntaxError) {
	documents, err := parse.DecodeYAML(text)
	if err != nil {
		return nil, &syntaxError{message: "This is not YAML: " + strings.TrimPrefix(err.Error(), "yaml: ")}
	}
	for _, document := range documents {
		v, fault := fromYAML(document, 0)
		if fault != nil {
			return nil, fault
		}
		values = append(values, v)
	}
	return values, nil
}

func fromYAML(n *yaml.Node, depth int) (value, *syntaxError) {
	v := value{at: position{n.Line, n.Column}}
	if depth > maxNesting {
		return v, &syntaxError{v.at, tooDeep}
	}
	if n.Kind == yaml.AliasNode {
		return fromYAML(n.Alias, depth+1)
	}
	items := make([]value, len(n.Content))
	for i, item := range n.Content {
		var fault *syntaxError
		items[i], fault = fromYAML(item, depth+1)
		if fault != nil {
			return v, fault
		}
	}
	bare := *n
	name, isTagged := strings.CutPrefix(n.Tag, "!")
	isTagged = isTagged && name != "" && name[0] != '!'
	if isTagged {
		bare.Tag = ""
	}
	switch tag := bare.ShortTag(); {
	case n.Kind == yaml.SequenceNode:
		v.kind, v.items = listKind, items
	case n.Kind == yaml.MappingNode:
		v.kind = mapKind
		for i := 0; i < len(items); i += 2 {
			if n.Content[i].Kind != yaml.ScalarNode {
				return v, &syntaxError{items[i].at, notAName}
			}
			v.members = append(v.members, member{n.Content[i].Value, items[i+1]})
		}
	case tag == "!!int" || tag == "!!float" || tag == "!!bool":
		v.kind, v.text = rawKind, n.Value
	case tag != "!!null":
		v.kind, v.text = textKind, n.Value
	}
	if isTagged {
		return value{kind: mapKind, members: []member{{name, v}}, at: v.at}, nil
	}
	return v, nil
}

const notAName = "A name belongs before the colon."

// scalarValue gives a number or a bool in any of the notations' spellings, and anything else as text.
func scalarValue(raw string) expr.Value {
	var read yaml.Node
	read.Kind, read.Value = yaml.ScalarNode, raw
	var whole int64
	var fraction float64
	var truth bool
	switch tag := read.ShortTag(); {
	case tag == "!!int" && read.Decode(&whole) == nil:
		return expr.IntValue(whole)
	case tag == "!!float" && read.Decode(&fraction) == nil && !math.IsNaN(fraction) && !math.IsInf(fraction, 0):
		return expr.FloatValue(fraction)
	case tag == "!!bool" && read.Decode(&truth) == nil:
		return expr.BoolValue(truth)
	}
	return expr.StringValue(raw)
}
