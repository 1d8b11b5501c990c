package journalfile

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// The limits of a journal. An approved play of 50,000 choices has about 70 MB and 550,000 objects.
const (
	MaxBytes = 256 << 20
	MaxDepth = 10_000 // lists and objects inside one another; the JSON reader's own limit
	// MaxObjects counts events, outputs, options and the like, which take far more memory than their text.
	MaxObjects = 2_000_000
	MaxValues  = 16_000_000 // of any kind
)

// ErrTooLarge is the error for a journal past a limit on its size.
var ErrTooLarge = fmt.Errorf("the journal is past the limit of %d MB, %d million objects or %d million values",
	MaxBytes>>20, MaxObjects/1_000_000, MaxValues/1_000_000)

// Size is how much of the limits some JSON uses.
type Size struct{ Bytes, Objects, Values int }

// Fits reports whether the size is within the limits.
func (s Size) Fits() bool {
	return s.Bytes <= MaxBytes && s.Objects <= MaxObjects && s.Values <= MaxValues
}

// add counts JSON up to its end, its first error, or a limit.
func (s *Size) add(text []byte) {
	s.Bytes += len(text)
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true))
	for s.Fits() {
		parent, position := decoder.StackIndex(decoder.StackDepth())
		token, err := decoder.ReadToken()
		if err != nil {
			return
		}
		kind := token.Kind()
		if kind == '{' || kind == 'n' && parent == '[' { // a null in a list is read as an empty object
			s.Objects++
		}
		isName := parent == '{' && position%2 == 0
		if !isName && kind != ']' {
			s.Values++
		}
	}
}

// Fits reports whether JSON is within the limits.
func Fits(text []byte) bool {
	// An upper bound is many times quicker than the count, and settles nearly every file.
	count := func(sign string) int { return bytes.Count(text, []byte(sign)) }
	atMost := Size{len(text), count("{") + count("null"), 1 + count("{") + count("[") + count(",")}
	if atMost.Fits() {
		return true
	}
	var exact Size
	exact.add(text)
	return exact.Fits()
}

// ItemsThatFit counts the first items that [List] can add to a file within the limits.
func ItemsThatFit[T any](file []byte, items []T) int {
	var size Size
	size.add(file)
	size.Bytes += len(listEnd)
	for i := range items {
		size.add(slices.Concat([]byte(itemStart), Encode(&items[i]), []byte(",")))
		if !size.Fits() {
			return i
		}
	}
	return len(items)
}
