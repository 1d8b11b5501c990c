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
	byName  map[string]*entry[A, K] // also of names that steps lead to, and that are not defined yet
	ordered []*entry[A, K]
}

type entry[A any, K comparable] struct {
	name    string
	steps   []Step[A, K]
	targets []targets[A, K] // by step; nil if no step names a sequence
	defined bool
}

// targets are where a step leads, so that following it looks up no name.
type targets[A any, K comparable] struct{ target, otherwise *entry[A, K] }

// NewLibrary returns an empty library.
func NewLibrary[A any, K comparable]() *Library[A, K] {
	return &Library[A, K]{}
}

// Add defines a sequence. It keeps the slice, which must not change afterwards.
func (l *Library[A, K]) Add(name string, steps ...Step[A, K]) error {
	if name == "" {
		return ErrEmptyName
	}
	e := l.intern(name)
	if e.defined {
		return fmt.Errorf("%w: %q", ErrDuplicate, name)
	}
	e.steps, e.defined = steps, true
	l.ordered = append(l.ordered, e)
	for i := range steps {
		if step := steps[i].unguarded(); step.kind != KindAct && step.kind != KindReturn {
			if e.targets == nil {
				e.targets = make([]targets[A, K], len(steps))
			}
			e.targets[i] = targets[A, K]{l.intern(step.target), l.intern(step.Otherwise())}
		}
	}
	return nil
}

// intern gives the entry of a name, which it makes if there is none.
func (l *Library[A, K]) intern(name string) *entry[A, K] {
	e := l.byName[name]
	if e == nil {
		if l.byName == nil {
			l.byName = map[string]*entry[A, K]{}
		}
		e = &entry[A, K]{name: name}
		l.byName[name] = e
	}
	return e
}

// find gives the entry of a name, defined or not, and changes nothing.
func (l *Library[A, K]) find(name string) *entry[A, K] {
	if e := l.byName[name]; e != nil {
		return e
	}
	return &entry[A, K]{name: name}
}

// Steps returns a sequence's steps, for reading only, and whether it exists.
func (l *Library[A, K]) Steps(name string) ([]Step[A, K], bool) {
	e := l.find(name)
	return e.steps, e.defined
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
