// Capi is the engine as a C library, which "make lib" builds. plotloom.h is its contract.
package main

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/plotloom/plotloom/engine/story"
)

func main() {}

// registry gives out numbers in place of pointers. Unlike a cgo.Handle, a stale one is an ordinary error.
type registry[T any] struct {
	noun string
	open sync.Map
}

var (
	projects   = registry[*story.Program]{noun: "project"}
	plays      = registry[*play]{noun: "session"}
	lastHandle atomic.Uint64
)

func (r *registry[T]) add(value T) uint64 {
	handle := lastHandle.Add(1)
	r.open.Store(handle, value)
	return handle
}

func (r *registry[T]) get(handle uint64) (T, error) {
	stored, _ := r.open.Load(handle)
	value, ok := stored.(T)
	if !ok {
		return value, fmt.Errorf("%d is not the handle of an open %s", handle, r.noun)
	}
	return value, nil
}

func (r *registry[T]) remove(handle uint64) bool {
	_, was := r.open.LoadAndDelete(handle)
	return was
}

// withoutPanic keeps a bug in the engine from ending the game's process.
func withoutPanic[T any](call func() (T, error)) (result T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return call()
}
