package parse

import (
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/source"
)

// parseJSON does not lean on the YAML parser, so that it refuses what is not JSON and words its errors as JSON's.
func (f parser) parseJSON() {
	if strings.TrimSpace(f.Text) == "" {
		return
	}
	var root source.Node
	// A repeated name is the loader's to report, along with the file's other problems.
	err := json.Unmarshal([]byte(f.Text), &root, json.WithUnmarshalers(json.UnmarshalFromFunc(f.jsonNode)),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		f.Faults = append(f.Faults, f.jsonFault(syntax))
		return
	}
	f.Documents = []*source.Node{&root}
}

// jsonNode reads the next value, with its place in the text.
func (f parser) jsonNode(in *jsontext.Decoder, n *source.Node) error {
	kind := in.PeekKind()
	if kind != '{' && kind != '[' {
		return f.jsonScalar(in, n)
	}
	_, err := in.ReadToken()
	n.Kind, n.Flow, n.Start = source.List, true, int32(in.InputOffset()-1)
	if kind == '{' {
		n.Kind = source.Map
	}
	for err == nil && in.PeekKind() != '}' && in.PeekKind() != ']' {
		n.Items = append(n.Items, source.Node{})
		err = f.jsonNode(in, &n.Items[len(n.Items)-1])
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	n.End = int32(in.InputOffset())
	return err
}

func (f parser) jsonScalar(in *jsontext.Decoder, n *source.Node) error {
	raw, err := in.ReadValue()
	if err != nil {
		return err
	}
	n.End = int32(in.InputOffset())
	n.Start, n.Quoted = n.End-int32(len(raw)), raw.Kind() == '"'
	n.Text = f.Text[n.Start:n.End]
	switch {
	case strings.Contains(n.Text, `\`):
		text, _ := jsontext.AppendUnquote(nil, raw) // half a surrogate pair becomes U+FFFD
		n.Text = string(text)
	case n.Quoted:
		n.Text = n.Text[1 : len(n.Text)-1]
	}
	return nil
}

func (f parser) jsonFault(syntax *jsontext.SyntacticError) source.Fault {
	offset, cause := min(int(syntax.ByteOffset), len(f.Text)-1), syntax.Err.Error()
	if errors.Is(syntax, io.ErrUnexpectedEOF) {
		offset, cause = len(f.Text)-1, "unexpected end of JSON input"
	}
	if strings.Contains(cause, "max depth") { // the library does not export this error
		return source.Fault{Offset: offset, Message: tooDeep, Limit: true}
	}
	if cause := f.likelyCauseOn(f.LineAt(offset)); cause != "" {
		return source.Fault{Offset: offset, Message: cause}
	}
	rest, atComma := strings.CutPrefix(f.Text[offset:], ",")
	rest = strings.TrimLeft(rest, " \t\r\n")
	if atComma && strings.IndexAny(rest, "]}") == 0 {
		const advice = "JSON allows no comma after the last item. Delete the one before this bracket."
		return source.Fault{Offset: len(f.Text) - len(rest), Message: advice}
	}
	return source.Fault{Offset: offset, Message: "This file is not JSON: " + cause + "."}
}
