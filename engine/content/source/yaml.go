package source

import (
	"errors"
	"io"
	"regexp"
	"strings"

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
