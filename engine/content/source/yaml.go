package source

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

// parseError is yaml.v3's error, and how far it had read by then, which is a little past the fault.
type parseError struct {
	message string
	read    int
}

// markStandIn hides U+FEFF from yaml.v3, which skips the first character of each line while one is at the start of its buffer.
const markStandIn = "\uFDD0"

func decode(text string) ([]*yaml.Node, *parseError) {
	var documents []*yaml.Node
	reader := strings.NewReader(strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), byteOrderMark, markStandIn))
	decoder := yaml.NewDecoder(reader)
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, &parseError{err.Error(), len(text) - reader.Len()}
		}
		documents = append(documents, document.Content...)
	}
}

func (f *File) parseYAML() {
	text := f.Text
	documents, err := decode(text)
	if err != nil {
		if text = forgiven(text); text != f.Text {
			documents, err = decode(text)
		}
	}
	var broken map[int32]string
	if err != nil {
		if text, broken, documents = f.diagnose(text, err); documents == nil {
			return
		}
	}
	start := len(text) - len(strings.TrimPrefix(text, byteOrderMark)) // some tools add a mark to a file that has one
	c := converter{cursor: cursor{text: text, offset: start, line: 1, column: 1}, broken: broken, anchors: map[*yaml.Node]*anchor{}, hasMarks: strings.Contains(text, byteOrderMark)}
	if alias, why := runawayAlias(documents); alias != nil {
		f.Faults = append(f.Faults, Fault{Offset: c.seek(alias.Line, alias.Column), Message: why, Limit: true})
		return
	}
	for _, document := range documents {
		root := new(Node)
		c.convert(document, root)
		f.Documents = append(f.Documents, root)
	}
	for _, a := range c.anchors {
		a.node.Decorated = a.node.Decorated || !a.used && a.node.Kind == Scalar
	}
}

var wronglyRefused = regexp.MustCompile(`(?m)^%YAML 1\.2|^ *\t[ \t]*(#|\r?$)|^\.\.\.\s*\n\pL`)

// forgiven respells, at the same length, what YAML 1.2 allows and yaml.v3 does not: its version
// line, tabs on a line that is blank or a comment, and a document after "..." that has no "---".
func forgiven(text string) string {
	if !strings.Contains(text, "%YAML") && !strings.Contains(text, "\t") && !strings.Contains(text, "\n...") {
		return text
	}
	return wronglyRefused.ReplaceAllStringFunc(text, strings.NewReplacer("1.2", "1.1", "\t", " ", "...", "---").Replace)
}

// cursor turns yaml.v3's lines and columns into offsets. Nodes come in the
// order of the text, so it only moves forward, and a file on one line stays linear.
type cursor struct {
	text                 string
	offset, line, column int
}

func (c *cursor) seek(line, column int) int {
	for c.offset < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		b := c.text[c.offset]
		if b > '\r' && b < utf8.RuneSelf {
			c.offset++
			c.column++
			continue
		}
		r, size := utf8.DecodeRuneInString(c.text[c.offset:])
		if strings.HasPrefix(c.text[c.offset:], "\r\n") {
			size = 2
		}
		c.offset += size
		if c.column++; isBreak(r) {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}

func isBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

type anchor struct {
	node *Node
	used bool
}

type converter struct {
	cursor
	broken  map[int32]string // values that were masked so that the rest would parse, by offset
	anchors map[*yaml.Node]*anchor
	// hasMarks says that the text holds U+FEFF, for which the parser saw a stand-in.
	hasMarks bool
}

func (c *converter) convert(y *yaml.Node, n *Node) {
	n.Start, n.Flow = int32(c.seek(y.Line, y.Column)), y.Style&yaml.FlowStyle != 0
	if y.Anchor != "" {
		c.anchors[y] = &anchor{node: n}
	}
	switch y.Kind {
	case yaml.AliasNode:
		c.alias(y, n)
	case yaml.ScalarNode:
		c.scalar(y, n)
	default:
		c.collection(y, n)
	}
}

func (c *converter) alias(y *yaml.Node, n *Node) {
	start, target := n.Start, c.anchors[y.Alias]
	target.used = true
	*n = *target.node
	n.Alias, n.Decorated, n.Start, n.End = true, false, start, start+1+int32(len(y.Value))
}

var knownTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!merge"}

func (c *converter) scalar(y *yaml.Node, n *Node) {
	if typed, masked := c.broken[n.Start]; masked && y.Value != "" {
		n.Kind, n.Text, n.End = Broken, typed, n.Start+int32(len(typed))
		return
	}
	if c.hasMarks {
		y.Value = strings.ReplaceAll(y.Value, markStandIn, byteOrderMark)
	}
	tagged := y.Style&yaml.TaggedStyle != 0
	n.Text = y.Value
	n.Quoted = y.Style&^yaml.TaggedStyle != 0 || tagged && y.Tag == "!!str"
	start := int(n.Start)
	// yaml.v3 keeps no trace of a lone "!". An empty value lies right after its colon or dash, and so owns none.
	hasTag := strings.HasPrefix(c.text[start:], "!")
	if y.Value != "" || y.Style != 0 || y.Anchor != "" || hasTag {
		n.Decorated = hasTag && (!tagged || !slices.Contains(knownTags, y.Tag))
		start = skipProperties(c.text, start, y.Value != "" || n.Quoted)
	}
	end := scalarEnd(c.text, start, y)
	if c.text[start:end] == y.Value {
		n.Text = c.text[start:end] // shares the file's bytes, and lets the parser's copy go
	}
	if tagged && y.Tag == "!!float" && !strings.ContainsAny(n.Text, ".eE") {
		n.Text += ".0"
	}
	n.End = int32(end)
}

func (c *converter) collection(y *yaml.Node, n *Node) {
	n.Kind, n.Items, n.End = List, make([]Node, len(y.Content)), n.Start
	for i, child := range y.Content {
		c.convert(child, &n.Items[i])
		n.End = max(n.End, n.Items[i].End)
	}
	// A pair in a list, as in [a: b], is a map with no braces of its own.
	if n.Flow && (y.Kind != yaml.MappingNode || len(n.Items) == 0 || n.Items[0].Start > n.Start) {
		n.End = int32(flowEnd(c.text, int(n.End)))
	}
	if y.Kind == yaml.MappingNode {
		n.Kind, n.Items = Map, merged(n.Items)
	}
}

// merged replaces each "<<: *anchor" with the pairs that the map does not have itself.
func merged(items []Node) []Node {
	isMerge := func(key *Node) bool { return key.Text == "<<" && !key.Quoted }
	whole := Node{Kind: Map, Items: items}
	if !slices.ContainsFunc(items, func(n Node) bool { return isMerge(&n) }) {
		return items
	}
	var own, sources []Node
	have := map[string]bool{}
	for key, value := range whole.Pairs() {
		switch {
		case isMerge(key) && value.Kind == Map:
			sources = append(sources, *value)
		case isMerge(key) && value.Kind == List && !slices.ContainsFunc(value.Items, func(n Node) bool { return n.Kind != Map }):
			sources = append(sources, value.Items...)
		default:
			own, have[key.Text] = append(own, *key, *value), true
		}
	}
	for _, source := range sources {
		for key, value := range source.Pairs() {
			if !have[key.Text] {
				own, have[key.Text] = append(own, *key, *value), true
			}
		}
	}
	return own
}
