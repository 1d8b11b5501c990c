package main

/*
#include <stdlib.h>
#include "plotloom.h"

// Go has no const. With these, the C compiler checks each export against the header.
typedef const char const_char;
typedef const plotloom_file const_file;
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/protocol"
)

// guarded runs a call, and hands its error or its panic to the caller.
func guarded[T any](errorOut **C.char, call func() (T, error)) T {
	result, err := withoutPanic(call)
	if errorOut == nil {
		return result
	}
	*errorOut = nil
	if err != nil {
		refusal, _ := encode(protocol.Refusal(err)) // it holds only text
		*errorOut = C.CString(refusal)
	}
	return result
}

// asString is guarded for a call whose result goes to C as a string, or as NULL if there is none.
func asString(errorOut **C.char, call func() (any, error)) *C.char {
	return guarded(errorOut, func() (*C.char, error) {
		result, err := call()
		if err != nil {
			return nil, err
		}
		text, err := encode(result)
		if err != nil || text == "" {
			return nil, err
		}
		return C.CString(text), nil
	})
}

// asStatus is guarded for a call on a session that gives 1 or 0.
func asStatus(handle C.plotloom_session, errorOut **C.char, call func(*protocol.Play) (any, error)) C.int {
	return guarded(errorOut, func() (C.int, error) {
		_, err := withPlay(uint64(handle), call)
		return cBool(err == nil), err
	})
}

func query(handle C.plotloom_session, errorOut **C.char, q protocol.Query) *C.char {
	return asString(errorOut, func() (any, error) {
		return withPlay(uint64(handle), func(p *protocol.Play) (any, error) { return p.Query(q) })
	})
}

func cBool(b bool) C.int {
	if b {
		return 1
	}
	return 0
}

// goString gives "" for NULL.
func goString(s *C.const_char) string { return C.GoString(s) }

func opened(errorOut **C.char, open func() (*story.Program, error)) C.plotloom_project {
	return C.plotloom_project(guarded(errorOut, func() (uint64, error) {
		program, err := open()
		if err != nil {
			return 0, err
		}
		return projects.add(program), nil
	}))
}

//export plotloom_open
func plotloom_open(path *C.const_char, errorOut **C.char) C.plotloom_project {
	return opened(errorOut, func() (*story.Program, error) { return openPath(goString(path)) })
}

//export plotloom_open_memory
func plotloom_open_memory(files *C.const_file, count C.size_t, errorOut **C.char) C.plotloom_project {
	return opened(errorOut, func() (*story.Program, error) {
		if files == nil {
			return nil, errors.New("the list of files is NULL")
		}
		var given []memoryFile
		for i, file := range unsafe.Slice(files, count) {
			if file.name == nil || file.data == nil && file.size > 0 {
				return nil, fmt.Errorf("the name or the data of file %d is NULL", i)
			}
			// One byte past the limit is enough for the file to be refused.
			given = append(given, memoryFile{
				C.GoString(file.name), unsafe.Slice((*byte)(file.data), min(file.size, parse.MaxBytes+1)),
			})
		}
		return openMemory(given)
	})
}

//export plotloom_locales
func plotloom_locales(project C.plotloom_project, errorOut **C.char) *C.char {
	return asString(errorOut, func() (any, error) {
		program, err := projects.get(uint64(project))
		if err != nil {
			return nil, err
		}
		return protocol.LocaleNames(program), nil
	})
}

//export plotloom_new_session
func plotloom_new_session(project C.plotloom_project, seed C.uint64_t, errorOut **C.char) C.plotloom_session {
	return C.plotloom_session(guarded(errorOut, func() (uint64, error) {
		return newPlay(uint64(project), story.Seed(seed))
	}))
}

//export plotloom_set_locale
func plotloom_set_locale(handle C.plotloom_session, locale *C.const_char, errorOut **C.char) C.int {
	q := protocol.Query{Type: protocol.SetLocale, Name: goString(locale)}
	return asStatus(handle, errorOut, func(p *protocol.Play) (any, error) { return p.Query(q) })
}

//export plotloom_send
func plotloom_send(handle C.plotloom_session, event *C.const_char, errorOut **C.char) C.int {
	return asStatus(handle, errorOut, func(p *protocol.Play) (any, error) { return p.Send([]byte(goString(event))) })
}

//export plotloom_next
func plotloom_next(handle C.plotloom_session, errorOut **C.char) *C.char {
	return asString(errorOut, func() (any, error) {
		return withPlay(uint64(handle), func(p *protocol.Play) (any, error) { return p.Next(), nil })
	})
}

//export plotloom_current
func plotloom_current(handle C.plotloom_session, errorOut **C.char) *C.char {
	return query(handle, errorOut, protocol.Query{Type: protocol.Current})
}

//export plotloom_variable
func plotloom_variable(handle C.plotloom_session, name *C.const_char, errorOut **C.char) *C.char {
	return query(handle, errorOut, protocol.Query{Type: protocol.Variable, Name: goString(name)})
}

//export plotloom_snapshot
func plotloom_snapshot(handle C.plotloom_session, errorOut **C.char) *C.char {
	return query(handle, errorOut, protocol.Query{Type: protocol.Snapshot})
}

//export plotloom_tree
func plotloom_tree(handle C.plotloom_session, tree *C.const_char, errorOut **C.char) *C.char {
	return query(handle, errorOut, protocol.Query{Type: protocol.Tree, Name: goString(tree)})
}

//export plotloom_save
func plotloom_save(handle C.plotloom_session, errorOut **C.char) *C.char {
	return query(handle, errorOut, protocol.Query{Type: protocol.Save})
}

//export plotloom_restore
func plotloom_restore(handle C.plotloom_session, journal *C.const_char, byNames C.int, errorOut **C.char) *C.char {
	return query(handle, errorOut, protocol.Query{
		Type: protocol.Restore, Journal: goString(journal), ByNames: byNames != 0,
	})
}

//export plotloom_close
func plotloom_close(handle C.uint64_t) C.int {
	return cBool(projects.remove(uint64(handle)) || plays.remove(uint64(handle)))
}

//export plotloom_free
func plotloom_free(s *C.char) { C.free(unsafe.Pointer(s)) }
