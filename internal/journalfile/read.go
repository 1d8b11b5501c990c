// Package journalfile is the text of a journal: its encodings, its limits, the wording of its errors and its layout.
// Package session says what the fields mean.
package journalfile

import (
	"bytes"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/source"
)

// Text gives a file within the limits as UTF-8 with no byte order mark.
func Text(data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	text, whole := source.Decode(data)
	switch {
	case !whole:
		return nil, errors.New("the file starts as UTF-16, but is cut short or ends in another encoding")
	case len(bytes.TrimSpace(text)) == 0:
		return nil, errors.New("the file is empty")
	case !Fits(text):
		return nil, ErrTooLarge
	}
	return withoutFence(text), nil
}

// withoutFence takes off the code fence that comes along from a bug tracker. Every line keeps its number.
func withoutFence(text []byte) []byte {
	opened := bytes.TrimLeft(text, " \t\r\n")
	if !bytes.HasPrefix(opened, []byte("```")) {
		return text
	}
	body := bytes.TrimLeft(opened, "`jsonJSON")
	return slices.Concat(text[:len(text)-len(opened)], bytes.TrimRight(body, "` \t\r\n"))
}

// Unmarshal decodes JSON in which a whole number may be written as 1.0.
func Unmarshal(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if IsWrongShape(err) {
		err = json.Unmarshal(withoutPoints(text), into)
	}
	return err
}

// IsWrongShape reports whether an error is for JSON of the wrong shape, and not for broken JSON.
func IsWrongShape(err error) bool {
	_, is := errors.AsType[*json.SemanticError](err)
	return is
}

// withoutPoints respells 1.0 as 1, for engines whose JSON has only floats. Every offset stays as it was.
func withoutPoints(text []byte) []byte {
	respelt := bytes.Clone(text)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		if end := decoder.InputOffset(); token.Kind() == '0' && bytes.HasSuffix(text[:end], []byte(".0")) {
			copy(respelt[end-2:], "  ")
		}
	}
	return respelt
}
