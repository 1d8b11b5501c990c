package ui

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// Go runs work on a goroutine of its own. A panic there is raised again on the UI goroutine,
// which saves the user's work first.
func (e *Env) Go(work func()) {
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				report := fmt.Sprintf("%v\n\n%s", failure, debug.Stack())
				e.Do(func() { panic(report) })
			}
		}()
		work()
	}()
}

// Later runs a function on the UI goroutine, after the event that is being handled.
func (e *Env) Later(f func()) { e.Go(func() { e.Do(f) }) }

// Report runs show on the UI goroutine, unless ctx has been cancelled by then. A busy window may take long to get to
// it, so cancelling releases show at once, and with it the project that it refers to.
func (e *Env) Report(ctx context.Context, show func()) {
	pending := make(chan func(), 1)
	pending <- show
	keep := context.AfterFunc(ctx, func() { <-pending })
	e.Do(func() {
		kept := keep()
		if kept && ctx.Err() == nil {
			show := <-pending
			show()
		}
	})
}

// Job is background work of which only the newest run counts. At most one run is active and one queued.
type Job struct {
	cancel context.CancelFunc // of the newest run, until that is applied

	mu     sync.Mutex
	active bool   // a goroutine is active, perhaps on a run that was cancelled
	queued func() // what that goroutine does next
}

// Start cancels the job's last run, and begins another as soon as that has stopped. What work
// returns runs on the UI goroutine, unless it is nil or the run has been cancelled by then.
func (j *Job) Start(env *Env, work func(context.Context) (apply func())) {
	j.Cancel()
	ctx, cancel := context.WithCancel(env.Life)
	j.cancel = cancel
	j.mu.Lock()
	defer j.mu.Unlock()
	j.queued = func() {
		apply := work(ctx)
		env.Report(ctx, func() {
			j.Cancel()
			if apply != nil {
				apply()
			}
		})
	}
	if !j.active {
		j.active = true
		env.Go(j.runQueued)
	}
}

func (j *Job) runQueued() {
	for {
		j.mu.Lock()
		run := j.queued
		j.queued, j.active = nil, run != nil
		j.mu.Unlock()
		if run == nil {
			return
		}
		run()
	}
}

// Cancel cancels the active or queued run, if any.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
		j.cancel = nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.queued = nil
}

// Running reports whether a run has yet to be applied.
func (j *Job) Running() bool { return j.cancel != nil }
