package parse

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/plotloom/plotloom/internal/source"
)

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
		c.column++
		if source.IsBreak(r) {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}

type anchor struct {
	node *source.Node
	used bool
}

type converter struct {
	cursor
	broken  map[int32]string // values that were masked so that the rest would parse, by offset
	anchors map[*yaml.Node]*anchor
	faults  []source.Fault
}

func (c *converter) convert(y *yaml.Node, n *source.Node) {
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

func (c *converter) alias(y *yaml.Node, n *source.Node) {
	start, target := n.Start, c.anchors[y.Alias]
	target.used = true
	*n = *target.node
	n.Alias, n.Decorated, n.Start, n.End = true, false, start, start+1+int32(len(y.Value))
}

var knownTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!merge"}

func (c *converter) scalar(y *yaml.Node, n *source.Node) {
	if typed, masked := c.broken[n.Start]; masked && y.Value != "" {
		n.Kind, n.Text, n.End = source.Broken, typed, n.Start+int32(len(typed))
		return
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
	fault, found := hiddenFault(c.text[start:end], y.Style)
	if found && len(c.faults) < maxFaults {
		fault.Offset += start
		c.faults = append(c.faults, fault)
	}
}

func (c *converter) collection(y *yaml.Node, n *source.Node) {
	n.Kind, n.Items, n.End = source.List, make([]source.Node, len(y.Content)), n.Start
	for i, child := range y.Content {
		c.convert(child, &n.Items[i])
		n.End = max(n.End, n.Items[i].End)
	}
	// A pair in a list, as in [a: b], is a map with no braces of its own.
	if n.Flow && (y.Kind != yaml.MappingNode || len(n.Items) == 0 || n.Items[0].Start > n.Start) {
		n.End = int32(flowEnd(c.text, int(n.End)))
	}
	if y.Kind == yaml.MappingNode {
		n.Kind, n.Items = source.Map, merged(n.Items)
	}
}

// merged replaces each "<<: *anchor" with the pairs that the map does not have itself.
func merged(items []source.Node) []source.Node {
	isMerge := func(key *source.Node) bool { return key.Text == "<<" && !key.Quoted }
	whole := source.Node{Kind: source.Map, Items: items}
	if !slices.ContainsFunc(items, func(n source.Node) bool { return isMerge(&n) }) {
		return items
	}
	var own, sources []source.Node
	have := map[string]bool{}
	for key, value := range whole.Pairs() {
		switch {
		case isMerge(key) && value.Kind == source.Map:
			sources = append(sources, *value)
		case isMerge(key) && value.Kind == source.List &&
			!slices.ContainsFunc(value.Items, func(n source.Node) bool { return n.Kind != source.Map }):
			sources = append(sources, value.Items...)
		default:
			own = append(own, *key, *value)
			have[key.Text] = true
		}
	}
	for _, source := range sources {
		for key, value := range source.Pairs() {
			if !have[key.Text] {
				own = append(own, *key, *value)
				have[key.Text] = true
			}
		}
	}
	return own
}
