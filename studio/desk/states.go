package desk

import (
	"context"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/internal/content"
)

// stateQueue hands the watcher's states to the UI goroutine. Each holds a whole project, so
// those that a busy window has yet to show are dropped as soon as one with other content comes.
type stateQueue struct {
	desk    *Desk
	newest  *content.Project
	waiting context.Context // of the states that have the newest content
	drop    context.CancelFunc
}

func (d *Desk) newStateQueue() *stateQueue { return &stateQueue{desk: d, drop: func() {}} }

// add is for the watcher's goroutine.
func (q *stateQueue) add(state editor.State) {
	d := q.desk
	if state.Content != q.newest {
		q.drop()
		q.newest = state.Content
		q.waiting, q.drop = context.WithCancel(d.Life)
	}
	notice := editor.State{Notice: state.Notice} // it is given only once, so it must not be dropped
	state.Notice = ""
	d.Report(q.waiting, func() {
		d.FinishEdit()
		d.update(state, nil)
	})
	if notice.Notice != "" {
		d.Do(func() { d.notify(notice) })
	}
}
