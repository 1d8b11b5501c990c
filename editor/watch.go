package editor

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"
)

const (
	// A reload waits for a quiet moment after an event, but no longer than patience after the first.
	quiet    = 20 * time.Millisecond
	patience = 80 * time.Millisecond
	// Files are surveyed at one pace while all are watched, and at another while something
	// cannot be: the folder is gone, or the system has no watches left.
	surveyEvery = time.Second
	pollEvery   = 150 * time.Millisecond
	// On a slow disk or in a huge folder, the pause after a survey is this many times its length, up to longestPause.
	restFactor   = 20
	longestPause = 10 * time.Second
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

// watch reloads whenever the disk may have changed. Events and surveys say only when to look, never what changed.
func (p *Project) watch(ctx context.Context, onChange func(State)) {
	w := &watcher{project: p, disk: newWatchedFS(p.at, p.newNotifier), reloadDue: time.NewTimer(0), surveyDue: time.NewTimer(surveyEvery)}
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
		case event := <-w.disk.inbox.events:
			if w.disk.note(event) {
				w.reloadSoon()
			}
		case <-w.disk.inbox.lost:
			w.disk.outdated = true
			w.reloadSoon()
		case <-w.reloadDue.C:
			w.surveyed = nil
			w.reload()
		case <-w.surveyDue.C:
			w.survey()
		}
	}
}

// watcher decides when a project reloads.
type watcher struct {
	project              *Project
	disk                 *watchedFS
	reloadDue, surveyDue *time.Timer
	deadline             time.Time // for the reload; zero while no event is waiting
	surveyed             []stamp   // nil if they may not be those of the last reload
	surveyTook           time.Duration
	nextSurvey           time.Time
}

func (w *watcher) reloadSoon() {
	if w.deadline.IsZero() {
		w.deadline = time.Now().Add(patience)
	}
	w.reloadDue.Reset(min(quiet, time.Until(w.deadline)))
}

func (w *watcher) reload() (changed bool) {
	p := w.project
	w.deadline = time.Time{}
	w.disk.prepare()
	p.disk.Lock()
	defer p.disk.Unlock()
	_, changed, _ = p.reload(w.disk, time.Now()) // what cannot be read is among the problems
	if p.blanks.waiting() {
		w.reloadDue.Reset(quiet)
	}
	w.planSurvey()
	return changed
}

// survey reloads if a stamp has changed since the last survey, or a file could not be read: no event says when it can be again.
func (w *watcher) survey() {
	start := time.Now()
	stamps := w.project.at.survey(os.DirFS(w.project.at.dir), start)
	files, _ := w.project.snapshot()
	due := w.surveyed == nil || !slices.Equal(stamps, w.surveyed) || len(files.names(file.wasRefused)) > 0
	w.surveyed, w.surveyTook, w.nextSurvey = stamps, time.Since(start), time.Time{}
	if due && w.reload() { // no event told of this, so the watches may be in the wrong place
		w.disk.outdated = true
		w.reloadSoon()
	}
	w.planSurvey()
}

// planSurvey may bring the next survey forward, but never puts it off, so that events in one folder cannot hide silence in another.
func (w *watcher) planSurvey() {
	pause := surveyEvery
	if w.disk.incomplete {
		pause = pollEvery
	}
	pause = min(max(pause, restFactor*w.surveyTook), longestPause)
	if due := time.Now().Add(pause); w.nextSurvey.IsZero() || due.Before(w.nextSurvey) {
		w.nextSurvey = due
		w.surveyDue.Reset(pause)
	}
}
