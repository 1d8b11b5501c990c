package workbench

import (
	"context"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/internal/content"
)

// stateQueue hands the watcher's states to the UI goroutine. Each holds a whole project, so
// those that a busy window has yet to show are dropped as soon as one with other content comes.
type stateQueue struct {
	bench   *Workbench
	newest  *content.Project
	waiting context.Context // of the states that have the newest content
	drop    context.CancelFunc
}

func (bench *Workbench) newStateQueue() *stateQueue {
	return &stateQueue{bench: bench, drop: func() {}}
}

// add is for the watcher's goroutine.
func (q *stateQueue) add(state editor.State) {
	bench := q.bench
	if state.Content != q.newest {
		q.drop()
		q.newest = state.Content
		q.waiting, q.drop = context.WithCancel(bench.Life)
	}
	notice := editor.State{Notice: state.Notice} // it is given only once, so it must not be dropped
	state.Notice = ""
	bench.Report(q.waiting, func() {
		bench.FinishEdit()
		bench.update(state, nil)
	})
	if notice.Notice != "" {
		bench.Do(func() { bench.notify(notice) })
	}
}
