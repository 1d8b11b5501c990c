package ui

import (
	"context"
	"fmt"
	"runtime/debug"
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
func (e *Env) Report(ctx context.Context, show func()) {
	e.Do(func() {
		if ctx.Err() == nil {
			show()
		}
	})
}

// Job is background work of which only the newest counts.
type Job struct{ cancel context.CancelFunc }

// Start cancels the job's last run and begins another. What work returns runs
// on the UI goroutine, unless it is nil or the run has been cancelled by then.
func (j *Job) Start(env *Env, work func(context.Context) (apply func())) {
	j.Cancel()
	ctx, cancel := context.WithCancel(env.Life)
	j.cancel = cancel
	env.Go(func() {
		apply := work(ctx)
		env.Report(ctx, func() {
			if j.Cancel(); apply != nil {
				apply()
			}
		})
	})
}

// Cancel drops the run that is under way, if any.
func (j *Job) Cancel() {
	if j.cancel != nil {
		j.cancel()
		j.cancel = nil
	}
}

// Running reports whether a run has yet to be applied.
func (j *Job) Running() bool { return j.cancel != nil }
