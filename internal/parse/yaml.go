package parse

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"gopkg.in/yaml.v3"

	"github.com/plotloom/plotloom/internal/source"
)

// parseError is yaml.v3's error, and how far it had read by then, which is a little past the fault.
type parseError struct {
	message string
	read    int
}

func (e *parseError) Error() string { return e.message }

// DecodeYAML gives the documents of a text as yaml.v3's own nodes, for a reader that needs their tags.
// It accepts what [Parse] does. Call that first, for its limits and its messages.
func DecodeYAML(text string) ([]*yaml.Node, error) {
	_, documents, err := decodeLeniently(text)
	if err != nil {
		return nil, err
	}
	return documents, nil
}

// decodeLeniently also gives the text as it was respelled. Most files need nothing of that, and are spared its cost.
func decodeLeniently(text string) (respelled string, documents []*yaml.Node, err *parseError) {
	documents, err = decode(text, hideMarks)
	if err != nil {
		text = respellForV3(text)
		documents, err = decode(text, hideRefused)
	}
	return text, documents, err
}

// decode parses a text, in which hide puts stand-ins.
func decode(text string, hide func(string) string) ([]*yaml.Node, *parseError) {
	var documents []*yaml.Node
	body := strings.TrimPrefix(text, source.ByteOrderMark)
	hidden := hide(body)
	reader := strings.NewReader(hidden)
	decoder := yaml.NewDecoder(reader)
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents, nil
		}
		if err != nil {
			return nil, &parseError{err.Error(), offsetBefore(text, hidden[len(hidden)-reader.Len():])}
		}
		if len(hidden) != len(body) {
			restore(&document)
		}
		documents = append(documents, document.Content...)
	}
}

// offsetBefore gives the offset in a text that has as many characters after it as rest has.
func offsetBefore(text, rest string) int {
	for range rest {
		_, size := utf8.DecodeLastRuneInString(text)
		text = text[:len(text)-size]
	}
	return len(text)
}

// isJSON looks only at the syntax. A repeated key or a lone surrogate is for the JSON reader to deal with.
func isJSON(text string) bool {
	return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (f parser) parseYAML() {
	text, documents, err := decodeLeniently(f.Text)
	if err != nil && isJSON(f.Text) { // all JSON is YAML, even with a very long key
		f.parseJSON()
		return
	}
	var broken map[int32]string
	if err != nil {
		text, broken, documents = f.diagnose(text, err)
		if documents == nil {
			return
		}
	}
	// Some tools add a mark to a file that has one.
	start := len(text) - len(strings.TrimPrefix(text, source.ByteOrderMark))
	top := cursor{text: text, offset: start, line: 1, column: 1}
	c := converter{cursor: top, broken: broken, anchors: map[*yaml.Node]*anchor{}}
	if alias, why := runawayAlias(documents); alias != nil {
		f.Faults = append(f.Faults, source.Fault{Offset: c.seek(alias.Line, alias.Column), Message: why, Limit: true})
		return
	}
	for _, document := range documents {
		root := new(source.Node)
		c.convert(document, root)
		f.Documents = append(f.Documents, root)
	}
	f.Faults = append(f.Faults, c.faults...)
	for _, a := range c.anchors {
		a.node.Decorated = a.node.Decorated || !a.used && a.node.Kind == source.Scalar
	}
}

var wronglyRefused = regexp.MustCompile(`(?m)^%YAML 1\.2|^ *\t[ \t]*(#|\r?$)|^\.\.\.\s*\n\pL`)

// respellForV3 respells, at the same length, what YAML 1.2 allows and yaml.v3 does not: its version
// line, tabs on a line that is blank or a comment, and a document after "..." that has no "---".
func respellForV3(text string) string {
	if !strings.Contains(text, "%YAML") && !strings.Contains(text, "\t") && !strings.Contains(text, "\n...") {
		return text
	}
	return wronglyRefused.ReplaceAllStringFunc(text, strings.NewReplacer("1.2", "1.1", "\t", " ", "...", "---").Replace)
}
