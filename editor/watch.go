package editor

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"
)

const (
	// A reload waits for a pause in the events, but not for long after the first.
	debounceDelay    = 20 * time.Millisecond
	maxDebounceDelay = 80 * time.Millisecond
	// Files are polled at one pace while all are watched, and at another while something
	// cannot be: the folder is gone, or the system has no watches left.
	slowPollEvery = time.Second
	fastPollEvery = 150 * time.Millisecond
	// On a slow disk or in a huge folder, the pause after a poll is this many times its length, up to longestPause.
	pollPauseFactor = 20
	longestPause    = 10 * time.Second
)

// Watch follows the files until Close, and gives onChange each new state, in order, on one background
// goroutine. That includes any change since Open, but not the states that edits return to their callers.
func (p *Project) Watch(onChange func(State)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stop != nil {
		return errors.New("the project is closed, or is watched already")
	}
	ctx, stop := context.WithCancel(context.Background())
	p.stop = stop
	p.watching.Go(func() { p.watch(ctx, onChange) })
	return nil
}

// watch reloads whenever the disk may have changed. Events and polls say only when to look, never what changed.
func (p *Project) watch(ctx context.Context, onChange func(State)) {
	w := &watcher{
		project: p, disk: newWatchedFS(p.location, p.newNotifier), reloadDue: time.NewTimer(0),
		pollDue: time.NewTimer(slowPollEvery),
	}
	defer w.disk.close()
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.posted:
			for _, state := range p.takeOutbox() {
				if ctx.Err() == nil {
					onChange(state)
				}
			}
		case event := <-w.disk.queue.events:
			if w.disk.needsReload(event) {
				w.reloadSoon()
			}
		case <-w.disk.queue.lost:
			w.disk.outdated = true
			w.reloadSoon()
		case <-w.reloadDue.C:
			w.lastStats = nil
			w.reload()
		case <-w.pollDue.C:
			w.poll()
		}
	}
}

// watcher decides when a project reloads.
type watcher struct {
	project            *Project
	disk               *watchedFS
	reloadDue, pollDue *time.Timer
	deadline           time.Time  // for the reload; zero while no event is waiting
	lastStats          []fileStat // nil if they may not be those of the last reload
	pollTook           time.Duration
	nextPoll           time.Time
}

func (w *watcher) reloadSoon() {
	if w.deadline.IsZero() {
		w.deadline = time.Now().Add(maxDebounceDelay)
	}
	w.reloadDue.Reset(min(debounceDelay, time.Until(w.deadline)))
}

func (w *watcher) reload() (changed bool) {
	p := w.project
	w.deadline = time.Time{}
	w.disk.prepare()
	p.disk.Lock()
	defer p.disk.Unlock()
	_, changed, _ = p.reload(w.disk, time.Now()) // what cannot be read is among the problems
	if p.emptyFiles.hasPending() {
		w.reloadDue.Reset(debounceDelay)
	}
	w.schedulePoll()
	return changed
}

// poll reloads if a stat has changed, or if a file could not be read, since no event says when it can be again.
func (w *watcher) poll() {
	start := time.Now()
	stamps := w.project.location.statFiles(os.DirFS(w.project.location.dir), start)
	files, _ := w.project.snapshot()
	due := w.lastStats == nil || !slices.Equal(stamps, w.lastStats) || len(files.names(file.failedToRead)) > 0
	w.lastStats, w.pollTook, w.nextPoll = stamps, time.Since(start), time.Time{}
	if due && w.reload() { // no event told of this, so the watches may be in the wrong place
		w.disk.outdated = true
		w.reloadSoon()
	}
	w.schedulePoll()
}

// schedulePoll never delays the next poll, so that a busy folder cannot hide changes in one that sends no events.
func (w *watcher) schedulePoll() {
	pause := slowPollEvery
	if w.disk.incomplete {
		pause = fastPollEvery
	}
	pause = min(max(pause, pollPauseFactor*w.pollTook), longestPause)
	if due := time.Now().Add(pause); w.nextPoll.IsZero() || due.Before(w.nextPoll) {
		w.nextPoll = due
		w.pollDue.Reset(pause)
	}
}
