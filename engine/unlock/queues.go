package unlock

// queues holds a queue of nodes for each node, all linked through one array,
// since most are too short to be worth an allocation.
type queues struct {
	ends  []struct{ first, last int32 } // 0 for none
	cells []cell                        // from 1
}

type cell struct{ node, next int32 }

func newQueues(nodes int) *queues {
	return &queues{make([]struct{ first, last int32 }, nodes), make([]cell, 1, nodes+1)}
}

func (q *queues) has(queue int) bool { return q.ends[queue].first != 0 }

func (q *queues) push(queue, node int) {
	ends, at := &q.ends[queue], int32(len(q.cells))
	q.cells = append(q.cells, cell{node: int32(node)})
	if ends.first == 0 {
		ends.first = at
	} else {
		q.cells[ends.last].next = at
	}
	ends.last = at
}

func (q *queues) pop(queue int) int {
	first := q.cells[q.ends[queue].first]
	q.ends[queue].first = first.next
	return int(first.node)
}
