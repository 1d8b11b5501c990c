package editor

import (
	"sync"
	"time"
)

// alarm calls a function in the background by the earliest time that anyone has asked for.
// Later requests do not put it off, so steady typing is saved as it goes.
type alarm struct {
	ring    func()
	ringing sync.Mutex

	mu      sync.Mutex
	timer   *time.Timer
	due     time.Time // zero while it is not set
	stopped bool
}

func newAlarm(ring func()) *alarm { return &alarm{ring: ring} }

func (a *alarm) within(delay time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	due := time.Now().Add(delay)
	if a.stopped || !a.due.IsZero() && a.due.Before(due) {
		return
	}
	if a.due = due; a.timer == nil {
		a.timer = time.AfterFunc(delay, a.fire)
	} else {
		a.timer.Reset(delay)
	}
}

// fire leaves the alarm due until the ring before has ended, so that rings cannot pile up behind a slow disk.
func (a *alarm) fire() {
	a.ringing.Lock()
	defer a.ringing.Unlock()
	a.mu.Lock()
	a.due = time.Time{}
	a.mu.Unlock()
	a.ring()
}

func (a *alarm) stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped = true; a.timer != nil {
		a.timer.Stop()
	}
}
