package explore

import "container/heap"

// queue gives the trace of the lowest rank first, and among equals the oldest.
type queue struct {
	items []queued
	added int
}

type queued struct {
	rank  float64
	order int
	trace *trace
}

func (q *queue) add(rank float64, t *trace) {
	q.added++
	heap.Push(q, queued{rank, q.added, t})
}

func (q *queue) Len() int      { return len(q.items) }
func (q *queue) Swap(i, j int) { q.items[i], q.items[j] = q.items[j], q.items[i] }
func (q *queue) Push(item any) { q.items = append(q.items, item.(queued)) }

func (q *queue) Less(i, j int) bool {
	a, b := q.items[i], q.items[j]
	return a.rank < b.rank || a.rank == b.rank && a.order < b.order
}

func (q *queue) Pop() any {
	last := q.items[len(q.items)-1]
	q.items = q.items[:len(q.items)-1]
	return last
}

func (q *queue) next() *trace { return heap.Pop(q).(queued).trace }
