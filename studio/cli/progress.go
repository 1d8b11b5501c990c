package cli

import (
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// unknownTotal gives a spinner in place of a bar.
const unknownTotal = -1

// progress is a bar on a terminal. It appears only once the work has gone on for a while.
type progress struct {
	mu      sync.Mutex
	bar     *progressbar.ProgressBar // nil until it appears
	done    int
	stopped chan struct{}
	drawing sync.WaitGroup
}

func (a *app) startProgress(label string, total int) *progress {
	p := &progress{stopped: make(chan struct{})}
	if a.messages.terminal {
		p.drawing.Go(func() {
			const patience, interval = 500 * time.Millisecond, 100 * time.Millisecond
			for wait := patience; ; wait = interval {
				select {
				case <-p.stopped:
					return
				case <-time.After(wait):
					p.draw(a.messages, label, total)
				}
			}
		})
	}
	return p
}

func (p *progress) draw(to *printer, label string, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(to.stream),
			progressbar.OptionSetDescription(label),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	// A bar that cannot be drawn stops no work.
	if total == unknownTotal {
		_ = p.bar.Add(1)
	} else {
		_ = p.bar.Set(p.done)
		_ = p.bar.RenderBlank() // Set draws only when the count has moved
	}
}

// step counts one piece of work, and takes the bar away while report prints.
func (p *progress) step(report func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	report()
	p.done++
}

func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
	p.clear()
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// advance counts one piece of work that prints nothing.
func (p *progress) advance() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
}

// set says how much of the work is done.
func (p *progress) set(done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = done
}
