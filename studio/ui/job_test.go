package ui_test

import (
	"context"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"weak"

	"github.com/plotloom/plotloom/studio/ui"
)

// busyWindow gives an environment whose UI goroutine gets to its queue only when catchUp is called.
func busyWindow(t *testing.T) (env *ui.Env, catchUp func()) {
	queue := make(chan func(), 100)
	return &ui.Env{Life: t.Context(), Do: func(f func()) { queue <- f }}, func() {
		synctest.Wait()
		for len(queue) > 0 {
			(<-queue)()
		}
	}
}

func TestAJobKeepsOnlyTheNewestWaitingRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env, catchUp := busyWindow(t)
		var job ui.Job
		var began, applied []int
		slow := make(chan struct{})
		for i := range 10 {
			job.Start(env, func(context.Context) func() {
				began = append(began, i)
				<-slow
				return func() { applied = append(applied, i) }
			})
			synctest.Wait()
		}
		close(slow)
		catchUp()
		if !slices.Equal(began, []int{0, 9}) || !slices.Equal(applied, []int{9}) || job.Running() {
			t.Errorf("%v began, and %v were applied", began, applied)
		}
	})
}

func TestACancelledJobStartsNoWaitingRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env, catchUp := busyWindow(t)
		var job ui.Job
		runs, slow := 0, make(chan struct{})
		for range 2 {
			job.Start(env, func(context.Context) func() {
				runs++
				<-slow
				return func() { t.Error("a cancelled run was applied") }
			})
			synctest.Wait()
		}
		job.Cancel()
		close(slow)
		catchUp()
		if runs != 1 {
			t.Errorf("%d runs began", runs)
		}
	})
}

func TestOutdatedResultsAreFreedWhileTheWindowIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env, catchUp := busyWindow(t)
		var job ui.Job
		var projects []weak.Pointer[[1024]byte]
		for range 10 {
			project := new([1024]byte)
			projects = append(projects, weak.Make(project))
			job.Start(env, func(ctx context.Context) func() {
				env.Report(ctx, func() { project[0]++ })
				return func() { project[1]++ }
			})
			synctest.Wait()
		}
		runtime.GC()
		for i, project := range projects[:len(projects)-1] {
			if project.Value() != nil {
				t.Errorf("version %d is still in memory", i)
			}
		}
		catchUp()
	})
}
