package sequence

import (
	"errors"
	"fmt"
	"iter"
)

// Errors of [Library.Add].
var (
	ErrDuplicate = errors.New("sequence is defined twice")
	ErrEmptyName = errors.New("a sequence needs a name")
)

// Library maps names to lists of steps, and remembers their order. The zero
// Library is empty and ready to use. Once nothing more is added, any number of
// goroutines may share it.
type Library[A any, K comparable] struct {
	byName  map[string]*entry[A, K]
	ordered []*entry[A, K]
}

type entry[A any, K comparable] struct {
	name  string
	steps []Step[A, K]
}

// NewLibrary returns an empty library.
func NewLibrary[A any, K comparable]() *Library[A, K] {
	return &Library[A, K]{}
}

// Add defines a sequence. It keeps the slice, which must not change afterwards.
func (l *Library[A, K]) Add(name string, steps ...Step[A, K]) error {
	if name == "" {
		return ErrEmptyName
	}
	if l.byName[name] != nil {
		return fmt.Errorf("%w: %q", ErrDuplicate, name)
	}
	if l.byName == nil {
		l.byName = map[string]*entry[A, K]{}
	}
	e := &entry[A, K]{name, steps}
	l.byName[name] = e
	l.ordered = append(l.ordered, e)
	return nil
}

// Steps returns a sequence's steps, for reading only, and whether it exists.
func (l *Library[A, K]) Steps(name string) ([]Step[A, K], bool) {
	e := l.byName[name]
	if e == nil {
		return nil, false
	}
	return e.steps, true
}

// All yields each sequence's name and steps in the order they were added.
func (l *Library[A, K]) All() iter.Seq2[string, []Step[A, K]] {
	return func(yield func(string, []Step[A, K]) bool) {
		for _, e := range l.ordered {
			if !yield(e.name, e.steps) {
				return
			}
		}
	}
}
