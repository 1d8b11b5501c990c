package balance

// findReachable numbers the vertices in an order in which they can be met if every bar is kept, the nearest first.
func (m *Model) findReachable() {
	m.found = make([]int32, len(m.vertices))
	lacks := make([]int32, len(m.vertices))
	var ready queue
	for v := range int32(len(m.vertices)) {
		if m.found[v], lacks[v] = none, m.vertices[v].need; lacks[v] == 0 {
			ready.push(m.sum[v], v)
		}
	}
	for count := int32(0); len(ready) > 0; count++ {
		next := ready.pop()
		m.found[next.vertex] = count
		for _, e := range m.vertices[next.vertex].uses {
			whole := m.edges[e].whole
			if lacks[whole]--; lacks[whole] == 0 {
				ready.push(next.key+m.sum[whole], whole)
			}
		}
	}
}

// dropContradictions gives up on nodes whose exclusions clash before any choice is made, so that no search has to find that out again.
func (m *Model) dropContradictions() {
	p := newPlan(m)
	for _, v := range m.byRank {
		if m.vertices[v].barred && v < m.nodes {
			possible := p.include(v)
			if p.undo(0); !possible {
				p.exclude(v)
				p.trail = nil
			}
		}
	}
	for v, verdict := range p.vertex {
		if verdict == out {
			m.found[v] = none
		}
	}
}

// findNeeds lists, for each vertex, the nodes without which it cannot be met, itself included. Bars count as kept.
// A list starts when enough parts have one, and then only shrinks, as loops bring more ways in.
func (m *Model) findNeeds() {
	size := len(m.vertices)
	m.needs = make([][]int32, size)
	votes, waiting := make([]int32, size), make([]bool, size)
	var work queue
	enqueue := func(v int32) {
		if m.found[v] != none && !waiting[v] {
			waiting[v] = true
			work.push(float64(m.vertices[m.vertices[v].loop].rank)*float64(size)+float64(m.found[v]), v)
		}
	}
	for v := range int32(size) {
		enqueue(v)
	}
	for len(work) > 0 {
		v := work.pop().vertex
		waiting[v] = false
		if needs := m.commonNeeds(v, votes); needs != nil && (m.needs[v] == nil || len(needs) < len(m.needs[v])) {
			m.needs[v] = needs
			for _, e := range m.vertices[v].uses {
				enqueue(m.edges[e].whole)
			}
		}
	}
}

// commonNeeds gives the nodes that more parts need than the vertex can spare, or nil if too few parts have a list yet.
func (m *Model) commonNeeds(id int32, votes []int32) []int32 {
	v := &m.vertices[id]
	spare, longest := -v.need, 0
	for _, part := range v.parts {
		if m.needs[part] != nil {
			spare, longest = spare+1, max(longest, len(m.needs[part]))
		}
	}
	if spare < 0 {
		return nil
	}
	needs := make([]int32, 0, longest+1)
	for _, part := range v.parts {
		for _, node := range m.needs[part] {
			if votes[node]++; votes[node] == spare+1 && node != id {
				needs = append(needs, node)
			}
		}
	}
	for _, part := range v.parts {
		for _, node := range m.needs[part] {
			votes[node] = 0
		}
	}
	if id < m.nodes {
		needs = append(needs, id)
	}
	return needs
}
