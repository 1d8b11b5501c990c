package editor

import (
	"context"
	"time"
)

const (
	// A reload waits for a quiet moment after an event, but no longer than patience after the first.
	quiet    = 20 * time.Millisecond
	patience = 80 * time.Millisecond
	// pollEvery is the pace while something cannot be watched: the folder is gone, or the system has no watches left.
	pollEvery = 150 * time.Millisecond
)

// watch reloads whenever the disk may have changed. Events say only when to look, never what changed.
func (p *Project) watch(ctx context.Context, onChange func(State)) {
	disk := newWatchedFS(p.at)
	defer disk.close()
	timer := time.NewTimer(0)
	defer timer.Stop()
	var deadline time.Time // zero while no event is waiting
	soon := func() {
		if deadline.IsZero() {
			deadline = time.Now().Add(patience)
		}
		timer.Reset(min(quiet, time.Until(deadline)))
	}
	deliver := func() {
		for _, state := range p.takeOutbox() {
			if ctx.Err() == nil {
				onChange(state)
			}
		}
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-p.posted:
			deliver()
		case event := <-disk.events:
			if disk.note(event) {
				soon()
			}
		case err := <-disk.errors:
			if err != nil {
				disk.outdated = true // events may have been lost
				soon()
			}
		case <-timer.C:
			deadline = time.Time{}
			disk.prepare()
			p.disk.Lock()
			_, _, err := p.reload(disk, time.Now())
			waiting := p.blanks.waiting()
			p.disk.Unlock()
			deliver()
			if waiting {
				timer.Reset(quiet)
			} else if err != nil || disk.incomplete {
				timer.Reset(pollEvery)
			}
		}
	}
}
