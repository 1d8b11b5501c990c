package replay

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/suite"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// journalList is the project's journals and any others that were opened. Each is replayed after every edit.
type journalList struct {
	bench         *workbench.Workbench
	own, external []*journalEntry
	files         []editor.JournalFile // that own was made from
	program       *story.Program
	// run is the last that has ended. While the workspace is on screen, it stays until the next has.
	run     *suiteRun
	job     ui.Job
	visible bool
	// replayed counts the journals that a long job has done so far.
	replayed int
	// changed is called when the lists or the run change, and progressed when replayed does.
	changed, progressed func()
}

// suiteRun is some journals, replayed against one version of the content.
type suiteRun struct {
	program *story.Program
	suite   *suite.Suite
	entries []*journalEntry
	results []*suite.Result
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
	program, files := l.program, l.bench.State.Journals
	if play := l.bench.Play; play.Timeline != nil && (program == nil || program.Project() != play.Program().Project()) {
		program = play.Program().In(nil) // transcripts are approved in the source language
	}
	sameFiles := slices.Equal(files, l.files)
	if program == l.program && sameFiles {
		return false
	}
	if !sameFiles {
		l.setOwn(files)
	}
	l.program = program
	l.replayAll()
	return true
}

// setOwn keeps the entries of the files that have not changed, so that those are not read again.
func (l *journalList) setOwn(files []editor.JournalFile) {
	known := make(map[string]*journalEntry, len(l.own))
	for _, j := range l.own {
		known[j.file.Name] = j
	}
	l.files, l.own = files, make([]*journalEntry, len(files))
	for i, file := range files {
		old := known[file.Name]
		l.own[i] = old
		if old == nil || old.file != file {
			l.own[i] = ownEntry(l.bench.Project, file)
		}
		if old != nil {
			l.own[i].summary = old.summary // so that the lists do not empty until it has been replayed
		}
	}
	slices.SortStableFunc(l.own, func(a, b *journalEntry) int {
		return strings.Count(a.name, "/") - strings.Count(b.name, "/")
	})
	l.external = without(l.external, l.own)
}

// without gives the entries that are no version of any of others.
func without(entries, others []*journalEntry) []*journalEntry {
	ids := idsOf(others)
	return slices.DeleteFunc(slices.Clone(entries), func(j *journalEntry) bool { return ids[j.id()] })
}

func idsOf(entries []*journalEntry) map[string]bool {
	ids := make(map[string]bool, len(entries))
	for _, j := range entries {
		ids[j.id()] = true
	}
	return ids
}

// addExternal adds journals from outside the project, in place of earlier versions of them.
func (l *journalList) addExternal(added ...*journalEntry) {
	l.external = append(without(l.external, added), without(added, l.own)...)
	l.replayAll()
}

// replayAll replays in the background whichever journals the last run has no result for.
func (l *journalList) replayAll() {
	// Out of sight, a long run waits for a pause in the edits, so that it does not slow typing.
	const waitPerJournal = 200 * time.Microsecond
	entries, program, earlier, wait := l.all(), l.program, l.run, time.Duration(0)
	if earlier != nil && earlier.program != program {
		earlier = nil
	}
	if !l.visible {
		l.run, wait = earlier, time.Duration(len(entries))*waitPerJournal
	}
	l.replayed = 0
	if program != nil {
		l.job.Start(l.bench.Env, func(ctx context.Context) func() {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(wait):
				return l.replay(ctx, &suiteRun{program: program, entries: entries}, earlier)
			}
		})
	}
	l.changed()
}

// replay fills in a run, with what it can take from an earlier one of the same program, and gives what shows it.
func (l *journalList) replay(ctx context.Context, run, earlier *suiteRun) (show func()) {
	const progressEvery = 250
	known := map[*journalEntry]*suite.Result{}
	run.suite = suite.New(run.program)
	if earlier != nil {
		run.suite = earlier.suite
		for i, j := range earlier.entries {
			known[j] = earlier.results[i]
		}
	}
	fresh := slices.DeleteFunc(slices.Clone(run.entries), func(j *journalEntry) bool { return known[j] != nil })
	var started atomic.Int64
	results, err := run.suite.Run(ctx, len(fresh), func(i int) (*session.Journal, error) {
		if n := int(started.Add(1)); n%progressEvery == 0 {
			l.bench.Report(ctx, func() {
				l.replayed = len(run.entries) - len(fresh) + n
				l.progressed()
			})
		}
		file, err := fresh[i].read()
		return file.journal, err
	})
	if err != nil {
		return nil
	}
	for i, j := range fresh {
		known[j] = results[i]
	}
	summaries := make([]summary, len(run.entries))
	for i, j := range run.entries {
		run.results = append(run.results, known[j])
		summaries[i] = summarize(j, known[j])
	}
	return func() {
		for i, j := range run.entries {
			summaries[i].needs = j.needs
			j.summary = summaries[i]
		}
		l.run, l.replayed = run, 0
		l.changed()
	}
}

// pick gives the entries at some indexes.
func (r *suiteRun) pick(indexes []int) []*journalEntry {
	entries := make([]*journalEntry, len(indexes))
	for i, index := range indexes {
		entries[i] = r.entries[index]
	}
	return entries
}

func count(entries []*journalEntry, matches func(*journalEntry) bool) (n int) {
	for _, j := range entries {
		if matches(j) {
			n++
		}
	}
	return n
}
