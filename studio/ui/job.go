package ui

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// Go runs work on a goroutine of its own. A panic there is raised again on the UI goroutine, which saves the user's work first.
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

// Report runs a function on the UI goroutine, unless the job that calls it has been cancelled by then.
// A busy window may be long in getting to it, so cancelling lets go of the function, and of the project that it holds.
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

// Job is background work of which only the newest counts. It has at most one run going and one waiting.
type Job struct {
	cancel context.CancelFunc // of the newest run, until that is applied

	mu      sync.Mutex
	going   bool   // a goroutine is at work, perhaps on a run that was cancelled
	waiting func() // what that goroutine does next
}

// Start cancels the job's last run, and begins another as soon as that has stopped. What work
// returns runs on the UI goroutine, unless it is nil or the run has been cancelled by then.
func (j *Job) Start(env *Env, work func(context.Context) (apply func())) {
	j.Cancel()
	ctx, cancel := context.WithCancel(env.Life)
	j.cancel = cancel
	j.mu.Lock()
	defer j.mu.Unlock()
	j.waiting = func() {
		apply := work(ctx)
		env.Report(ctx, func() {
			j.Cancel()
			if apply != nil {
				apply()
			}
		})
	}
	if !j.going {
		j.going = true
		env.Go(j.runWaiting)
	}
}

func (j *Job) runWaiting() {
	for {
		run := j.takeWaiting()
		if run == nil {
			return
		}
		run()
	}
}

func (j *Job) takeWaiting() func() {
	j.mu.Lock()
	defer j.mu.Unlock()
	run := j.waiting
	j.waiting, j.going = nil, run != nil
	return run
}

// Cancel drops the run that is going or waiting, if any.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
		j.cancel = nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.waiting = nil
}

// Running reports whether a run has yet to be applied.
func (j *Job) Running() bool { return j.cancel != nil }
