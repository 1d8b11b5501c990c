package balance

import "slices"

// sequencer puts a finished plan in order. It keeps its room between plans.
type sequencer struct {
	ranks, order, route []int32
	place, surplus      []int32
	required            vertexSet // outright, by a vertex that stays
}

// sequence gives the nodes of a finished plan in a legal order, less those that later choices have made needless.
func (q *sequencer) sequence(p *plan, target int32) []int32 {
	q.ranks, q.order, q.route = q.ranks[:0], q.order[:0], q.route[:0]
	for _, v := range p.chosen {
		q.ranks = append(q.ranks, p.vertices[v].rank)
	}
	slices.Sort(q.ranks)
	p.seen.clear()
	for _, rank := range q.ranks {
		p.walkLoop(p.byRank[rank], func(v int32) {
			q.place[v] = int32(len(q.order))
			q.surplus[v] = -p.vertices[v].need
			q.order = append(q.order, v)
		})
	}
	for _, v := range q.order {
		q.countToward(p, v, 1)
	}
	q.required.clear()
	q.required.add(target)
	for _, v := range slices.Backward(q.order) {
		if !q.required.has(v) {
			if q.countToward(p, v, -1) {
				p.seen.remove(v)
				continue
			}
			q.countToward(p, v, 1)
		}
		if whole := &p.vertices[v]; whole.isAll() {
			for _, part := range whole.parts {
				q.required.add(part)
			}
		}
		if v < p.nodes {
			q.route = append(q.route, v)
		}
	}
	p.work += 8 * len(q.order)
	slices.Reverse(q.route)
	return q.route
}

// countToward counts a vertex towards the later choices that it is a part of, or takes it back,
// and reports whether they are still met.
func (q *sequencer) countToward(p *plan, v, count int32) bool {
	met := true
	p.work += len(p.vertices[v].options)
	for _, e := range p.vertices[v].options {
		if whole := p.edges[e].whole; p.seen.has(whole) && q.place[whole] > q.place[v] {
			q.surplus[whole] += count
			met = met && q.surplus[whole] >= 0
		}
	}
	return met
}
