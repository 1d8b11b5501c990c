package editor

import (
	"sync"
	"time"
)

// throttle runs a function in the background by the earliest deadline that any caller has set.
// Unlike a debounce, later calls do not delay it, so steady typing is saved as it goes.
type throttle struct {
	run     func()
	running sync.Mutex

	mu      sync.Mutex
	timer   *time.Timer
	due     time.Time // zero while it is not set
	stopped bool
}

func newThrottle(run func()) *throttle { return &throttle{run: run} }

func (t *throttle) runWithin(delay time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	due := time.Now().Add(delay)
	if t.stopped || !t.due.IsZero() && t.due.Before(due) {
		return
	}
	t.due = due
	if t.timer == nil {
		t.timer = time.AfterFunc(delay, t.fire)
	} else {
		t.timer.Reset(delay)
	}
}

// fire waits for the previous run before it clears the deadline, so that runs cannot pile up behind a slow disk.
func (t *throttle) fire() {
	t.running.Lock()
	defer t.running.Unlock()
	t.mu.Lock()
	t.due = time.Time{}
	t.mu.Unlock()
	t.run()
}

func (t *throttle) stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped = true
	if t.timer != nil {
		t.timer.Stop()
	}
}
