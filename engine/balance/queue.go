package balance

type queued struct {
	key    float64
	vertex int32
}

// queue gives out the least key first. It is the search's inner loop, where container/heap would allocate on each push.
type queue []queued

func (q *queue) push(key float64, vertex int32) {
	*q = append(*q, queued{key, vertex})
	for h, i := *q, len(*q)-1; i > 0 && h[i].key < h[(i-1)/2].key; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() queued {
	h, last := *q, len(*q)-1
	least := h[0]
	h[0], *q = h[last], h[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1].key < h[child].key {
			child++
		}
		if h[i].key <= h[child].key {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return least
}
