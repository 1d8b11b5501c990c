package serde

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Errors says why a value was refused.
type Errors []Error

// Error is one cause, with the JSON Pointer of the value that it is about.
type Error struct {
	Pointer jsontext.Pointer
	Err     error
}

func (e Errors) Error() string { return e.labelled(nil).Error() }

// UnknownField is the cause for a member that a struct does not have.
type UnknownField struct {
	Name  string
	Known []string
}

func (u *UnknownField) Error() string {
	if u.Known == nil {
		return fmt.Sprintf("unknown field %q", u.Name)
	}
	return fmt.Sprintf("unknown field %q: expected one of %q", u.Name, u.Known)
}

// ErrRepeated is in the cause for a name that an object has twice.
var ErrRepeated = errors.New("appears twice")

// Errorf refuses the value that was read last.
func Errorf(in *jsontext.Decoder, format string, args ...any) error {
	return errorAt(in.StackPointer(), format, args...)
}

func refuseNext(in *jsontext.Decoder, cause string) error {
	if err := in.SkipValue(); err != nil {
		return err
	}
	return Errorf(in, "%s", cause)
}

func errorAt(pointer jsontext.Pointer, format string, args ...any) Errors {
	return Errors{{pointer, fmt.Errorf(format, args...)}}
}

// ErrorsOf finds the causes in an error of the JSON library's.
func ErrorsOf(err error) Errors {
	if causes, ok := errors.AsType[Errors](err); ok {
		return causes
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && errors.Is(err, jsontext.ErrDuplicateName) {
		return errorAt(syntax.JSONPointer, "%q %w", syntax.JSONPointer.LastToken(), ErrRepeated)
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return Errors{{"", err}}
	case errors.Is(err, json.ErrUnknownName):
		return Errors{{semantic.JSONPointer, &UnknownField{Name: semantic.JSONPointer.LastToken()}}}
	}
	return Errors{{semantic.JSONPointer, err}}
}

// labelled joins the causes, each after the first levels of its place.
func (e Errors) labelled(labels []string) error {
	causes := make([]error, len(e))
	for i, cause := range e {
		path, place := slices.Collect(cause.Pointer.Tokens()), ""
		for level := range min(len(path), len(labels)) {
			place += fmt.Sprintf(labels[level], path[level]) + ": "
		}
		causes[i] = fmt.Errorf("%s%w", place, cause.Err)
	}
	return errors.Join(causes...)
}
