package replay

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// journalEntry is one version of a journal. Only its status changes, and only on the UI goroutine.
type journalEntry struct {
	name string
	path string // "" for one that was pasted
	// file is set for a journal of the project, and tells when it has changed.
	file editor.JournalFile
	// read gives the journal and its bytes, parsed once. It may be called from any goroutine.
	read   func() (parsedJournal, error)
	status journalStatus
}

type parsedJournal struct {
	journal *session.Journal
	data    []byte
}

func newEntry(name, path string, load func() ([]byte, error)) *journalEntry {
	return &journalEntry{name: name, path: path, read: sync.OnceValues(func() (parsedJournal, error) {
		data, err := load()
		if err != nil {
			return parsedJournal{}, err
		}
		journal, err := session.ParseJournal(data)
		if err != nil {
			err = fmt.Errorf("“%s”: %w", filepath.Base(cmp.Or(path, name)), err)
		}
		return parsedJournal{journal, data}, err
	})}
}

func fileEntry(name, path string) *journalEntry {
	return newEntry(strings.TrimSuffix(name, editor.JournalSuffix), path, func() ([]byte, error) {
		return editor.ReadJournal(path)
	})
}

// journalList is the project's journals and any others that were opened. Each is replayed after every edit.
type journalList struct {
	bench         *workbench.Workbench
	own, external []*journalEntry
	program       *story.Program
	job           ui.Job
	// changed is called when the lists or a status change.
	changed func()
}

func (l *journalList) all() []*journalEntry { return slices.Concat(l.own, l.external) }

func (l *journalList) find(path string) *journalEntry {
	for _, j := range l.all() {
		if j.path == path && path != "" {
			return j
		}
	}
	return nil
}

// sync updates the list from the project's files and content, and reports whether either has changed.
func (l *journalList) sync() bool {
	known := map[editor.JournalFile]*journalEntry{}
	for _, j := range l.own {
		known[j.file] = j
	}
	own := make([]*journalEntry, len(l.bench.State.Journals))
	for i, file := range l.bench.State.Journals {
		own[i] = known[file]
		if own[i] == nil {
			own[i] = fileEntry(strings.TrimPrefix(file.Name, editor.JournalFolder+"/"),
				filepath.Join(l.bench.Project.Dir(), file.Name))
			own[i].file = file
		}
	}
	slices.SortStableFunc(own, func(a, b *journalEntry) int {
		return strings.Count(a.name, "/") - strings.Count(b.name, "/")
	})
	program := l.program
	if play := l.bench.Play; play.Timeline != nil && (program == nil || program.Project() != play.Program().Project()) {
		program = play.Program().In(nil) // transcripts are approved in the source language
	}
	if program == l.program && slices.Equal(own, l.own) {
		return false
	}
	l.own, l.program = own, program
	l.external = slices.DeleteFunc(l.external, func(b *journalEntry) bool {
		return slices.ContainsFunc(own, func(j *journalEntry) bool { return j.path == b.path })
	})
	l.updateStatuses()
	return true
}

// addExternal adds a journal from outside the project, in place of an earlier version of it.
func (l *journalList) addExternal(j *journalEntry) {
	l.external = append(slices.DeleteFunc(l.external,
		func(old *journalEntry) bool { return old.path == j.path && old.name == j.name }), j)
	l.updateStatuses()
}

// updateStatuses replays every journal in the background.
func (l *journalList) updateStatuses() {
	entries, program := l.all(), l.program
	l.changed()
	if program == nil {
		return
	}
	l.job.Start(l.bench.Env, func(ctx context.Context) func() {
		statuses := make([]journalStatus, len(entries))
		for i, j := range entries {
			if ctx.Err() != nil {
				return nil
			}
			statuses[i] = broken
			if file, err := j.read(); err == nil {
				r, err := replayJournal(ctx, program, file.journal, false)
				if err != nil {
					return nil
				}
				statuses[i], _ = r.verdict()
			}
		}
		return func() {
			for i, j := range entries {
				j.status = statuses[i]
			}
			l.changed()
		}
	})
}

func (l *journalList) count(wanted journalStatus) (n int) {
	for _, j := range l.own {
		if j.status == wanted {
			n++
		}
	}
	return n
}
