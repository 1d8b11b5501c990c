package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// placedFault words an error of the JSON reader, with its line and its event.
func placedFault(text []byte, err error) error {
	offset, path, cause := describeFault(err)
	if bytes.HasPrefix(text[min(offset, int64(len(text))):], []byte("<<<<<<<")) {
		cause = "the file holds a merge conflict"
	}
	place := fmt.Sprintf("line %d", lineAt(text, offset))
	if len(path) > 1 && path[0] == "events" {
		if index, err := strconv.Atoi(path[1]); err == nil {
			place += fmt.Sprintf(", event %d", index+1)
		}
	}
	return fmt.Errorf("%s: %s", place, cause)
}

func describeFault(err error) (offset int64, path []string, cause string) {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return syntax.ByteOffset, slices.Collect(syntax.JSONPointer.Tokens()), syntaxCause(syntax)
	}
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		path = slices.Collect(misfit.JSONPointer.Tokens())
		return misfit.ByteOffset, path, misfitCause(misfit, path)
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
	case strings.Contains(cause, "max depth"):
		return fmt.Sprintf("the JSON is nested past the limit of %d levels", MaxJournalNesting)
	case strings.Contains(cause, "UTF-8") || strings.Contains(cause, `'\x00'`):
		return "the text is not UTF-8; save it again with that encoding"
	default:
		return "this is not JSON: " + cause
	}
}

func misfitCause(misfit *json.SemanticError, path []string) string {
	subject := "an event"
	if len(path) > 0 && (len(path) != 2 || path[0] != "events") {
		subject = fmt.Sprintf("“%.40s”", path[len(path)-1])
		if _, err := strconv.Atoi(path[len(path)-1]); err == nil && len(path) > 1 {
			subject = fmt.Sprintf("each item of “%.40s”", path[len(path)-2])
		}
	}
	wanted := misfit.GoType
	if wanted == nil || reflect.PointerTo(wanted).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return fmt.Sprintf("in %s, %v", subject, misfit.Err)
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
		startsItem := token.Kind() == '{' && decoder.StackDepth() == 3 || token.Kind() == 'n' && decoder.StackDepth() == 2
		if err != nil || startsItem && decoder.StackPointer() == want {
			return decoder.InputOffset()
		}
	}
}
