package journalfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Locate words an error of [Unmarshal], with its line and its event.
func Locate(text []byte, err error) error {
	offset, path, cause := describeError(err)
	if at := min(offset, int64(len(text))); !IsWrongShape(err) {
		cause = cmp.Or(pastedCause(text[:at], text[at:]), cause)
	}
	place := fmt.Sprintf("line %d", lineAt(text, offset))
	if len(path) > 1 && path[0] == "events" {
		if index, err := strconv.Atoi(path[1]); err == nil {
			place += fmt.Sprintf(", event %d", index+1)
		}
	}
	return fmt.Errorf("%s: %s", place, cause)
}

// Cause words an error of [Unmarshal] with no place, for JSON that is one line.
func Cause(err error) error {
	_, _, cause := describeError(err)
	return errors.New(cause)
}

// InEvent gives an error the line and the number of an event, in a journal that is well formed.
func InEvent(text []byte, index int, err error) error {
	return fmt.Errorf("line %d, event %d: %w", lineAt(text, eventOffset(text, index)), index+1, err)
}

// pastedCause names what an editor, a mail or a merge has done to the JSON at the place where it fails, or gives "".
func pastedCause(before, rest []byte) string {
	first, _ := utf8.DecodeRune(rest)
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(rest, []byte(prefix)) })
	}
	switch {
	case startsWith("<<<<<<<", "=======", ">>>>>>>", "|||||||"):
		return "the file holds a merge conflict"
	case startsWith("“", "”", "„"):
		return "a straight quote has become a curly one, as in text that is pasted from a mail; send the journal " +
			"as a file"
	case first >= utf8.RuneSelf && unicode.IsSpace(first):
		return "a space has become a no-break space, as in text that is pasted from a web page; send the journal " +
			"as a file"
	case startsWith("\n", "\r"):
		return "a line ends inside quotes: a quote is missing, or a mail program has wrapped the line"
	case startsWith("//", "/*", "#"):
		return "JSON has no comments; put remarks in “note”"
	case startsWith("```"):
		return "this is a code fence; keep only what stands between the two"
	case len(before) == 0 && startsWith("<"):
		return "this is a web page, and not the journal that it shows; download the raw file"
	case len(rest) > 0 && len(bytes.Trim(rest, "\x00")) == 0:
		return "the file ends in zero bytes, as a crash in mid-save can leave it"
	case startsWith(",") && bytes.IndexAny(bytes.TrimSpace(rest[1:]), "]}") == 0:
		return "JSON allows no comma after the last item"
	}
	return ""
}

func describeError(err error) (offset int64, path []string, cause string) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntax.ByteOffset, slices.Collect(syntax.JSONPointer.Tokens()), syntaxCause(syntax)
	}
	if shapeErr, ok := errors.AsType[*json.SemanticError](err); ok {
		path = slices.Collect(shapeErr.JSONPointer.Tokens())
		return shapeErr.ByteOffset, path, shapeCause(shapeErr, path)
	}
	return 0, nil, err.Error()
}

func syntaxCause(syntax *jsontext.SyntacticError) string {
	// The reader does not export all of its errors.
	switch cause := fmt.Sprint(syntax.Err); {
	case errors.Is(syntax, io.ErrUnexpectedEOF):
		return "the JSON is cut short"
	case errors.Is(syntax, jsontext.ErrDuplicateName):
		return fmt.Sprintf("“%.40s” appears twice", syntax.JSONPointer.LastToken())
	case strings.Contains(cause, "after top-level value"):
		return "more text follows the end of the JSON"
	case strings.Contains(cause, "max depth"):
		return fmt.Sprintf("the JSON is nested past the limit of %d levels", MaxDepth)
	case strings.Contains(cause, "UTF-8") || strings.Contains(cause, `'\x00'`):
		return "the text is not UTF-8; save it again with that encoding"
	default:
		return "this is not JSON: " + cause
	}
}

func shapeCause(shapeErr *json.SemanticError, path []string) string {
	subject := "an event"
	if len(path) > 0 && (len(path) != 2 || path[0] != "events") {
		subject = fmt.Sprintf("“%.40s”", path[len(path)-1])
		if _, err := strconv.Atoi(path[len(path)-1]); err == nil && len(path) > 1 {
			subject = fmt.Sprintf("each item of “%.40s”", path[len(path)-2])
		}
	}
	wanted := shapeErr.GoType
	if wanted == nil || reflect.PointerTo(wanted).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return fmt.Sprintf("in %s, %v", subject, shapeErr.Err)
	}
	shape := "a whole number within range"
	switch wanted.Kind() {
	case reflect.String:
		shape = "text in quotes"
	case reflect.Bool:
		shape = "true or false"
	case reflect.Slice:
		shape = "a list"
	case reflect.Struct, reflect.Map:
		shape = "an object"
	}
	return subject + " must be " + shape
}

func lineAt(text []byte, offset int64) int {
	return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}

// eventOffset finds an event in a journal that is well formed.
func eventOffset(text []byte, index int) int64 {
	want := jsontext.Pointer("/events").AppendToken(strconv.Itoa(index))
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	for {
		token, err := decoder.ReadToken()
		startsItem := token.Kind() == '{' && decoder.StackDepth() == 3 ||
			token.Kind() == 'n' && decoder.StackDepth() == 2
		if err != nil || startsItem && decoder.StackPointer() == want {
			return decoder.InputOffset()
		}
	}
}
