package balance

// decision is what a plan has decided about a vertex or an edge.
type decision uint8

const (
	undecided decision = iota
	in
	out
)

// vertexSet is a set of vertices that is cleared in constant time. A new one has them all.
type vertexSet struct {
	stamps []int
	now    int
}

func newVertexSet(size int) vertexSet { return vertexSet{stamps: make([]int, size)} }
func (m *vertexSet) clear()           { m.now++ }
func (m *vertexSet) has(v int32) bool { return m.stamps[v] == m.now }
func (m *vertexSet) remove(v int32)   { m.stamps[v] = m.now - 1 }

// add reports whether the vertex is new.
func (m *vertexSet) add(v int32) bool {
	isNew := !m.has(v)
	m.stamps[v] = m.now
	return isNew
}

// plan is a partial route: the vertices on it, and the edges by which each is met. Each change propagates its
// consequences, gives false if they conflict, and can be undone.
type plan struct {
	*Model
	vertex, edge []decision
	lacks        []int32   // how many more edges a vertex must use
	spare        []int32   // how many more it can do without
	chosen       []int32   // the vertices that are in
	trail        []int32   // decided vertices, and the complements of decided edges
	relevant     vertexSet // where ruling something out can matter
	seen         vertexSet
	stepCounter
}

func newPlan(m *Model) *plan {
	size := len(m.vertices)
	p := &plan{
		Model: m, vertex: make([]decision, size), edge: make([]decision, len(m.edges)),
		lacks: make([]int32, size), spare: make([]int32, size), relevant: newVertexSet(size), seen: newVertexSet(size),
	}
	for i := range m.vertices {
		v := &m.vertices[i]
		p.lacks[i], p.spare[i] = v.need, int32(len(v.parts))-v.need
	}
	for v := range int32(size) {
		if m.found[v] == none {
			p.exclude(v)
		}
	}
	p.trail = nil
	return p
}

func (p *plan) undo(mark int) {
	for _, entry := range p.trail[mark:] {
		if entry >= 0 {
			if p.vertex[entry] == in {
				p.chosen = p.chosen[:len(p.chosen)-1]
			}
			p.vertex[entry] = undecided
			continue
		}
		if whole := p.edges[^entry].whole; p.edge[^entry] == in {
			p.lacks[whole]++
		} else {
			p.spare[whole]++
		}
		p.edge[^entry] = undecided
	}
	p.work += len(p.trail) - mark
	p.trail = p.trail[:mark]
}

// isOpen reports whether a vertex of the plan still has a choice to make.
func (p *plan) isOpen(v int32) bool { return p.lacks[v] > 0 && p.vertex[v] == in }

func (p *plan) include(id int32) bool {
	if p.exhausted() {
		return false
	} else if p.vertex[id] != undecided {
		return p.vertex[id] == in
	}
	p.vertex[id] = in
	p.trail = append(p.trail, id)
	p.chosen = append(p.chosen, id)
	v := &p.vertices[id]
	if v.delayed != none && p.precedes(v.delayed, v.owner) {
		return false
	}
	p.work += 2 + len(v.options)
	for _, e := range v.options {
		if p.edge[e] == undecided && p.isOpen(p.edges[e].whole) && !p.edges[e].looped {
			p.use(e)
		}
	}
	return p.settle(id)
}

// settle uses the edges that an open vertex cannot do without, and those that come free.
func (p *plan) settle(v int32) bool {
	p.work += len(p.vertices[v].parts)
	for e, part := range p.vertices[v].edges() {
		if p.lacks[v] > 0 && p.edge[e] == undecided &&
			(p.spare[v] == 0 || p.vertex[part] == in && !p.edges[e].looped) && !p.use(e) {
			return false
		}
	}
	return true
}

func (p *plan) use(id int32) bool {
	e := p.edges[id]
	p.edge[id] = in
	p.trail = append(p.trail, ^id)
	p.lacks[e.whole]--
	return (!e.looped || !p.precedes(e.whole, e.part)) && p.include(e.part)
}

func (p *plan) exclude(v int32) bool {
	if p.vertex[v] != undecided {
		return p.vertex[v] == out
	}
	p.vertex[v] = out
	p.trail = append(p.trail, v)
	p.work += len(p.vertices[v].uses)
	for _, e := range p.vertices[v].uses {
		if p.edge[e] == undecided && p.relevant.has(p.edges[e].whole) && !p.ban(e) {
			return false
		}
	}
	return true
}

func (p *plan) ban(e int32) bool {
	whole := p.edges[e].whole
	p.edge[e] = out
	p.trail = append(p.trail, ^e)
	p.spare[whole]--
	if p.spare[whole] < 0 {
		return p.exclude(whole)
	}
	return p.spare[whole] > 0 || !p.isOpen(whole) || p.settle(whole)
}

// refuse is the other branch to use. Outside a loop it rules out the part,
// since a plan that had it could use it for nothing.
func (p *plan) refuse(e int32) bool {
	if p.edges[e].looped {
		return p.ban(e)
	}
	return p.exclude(p.edges[e].part)
}

// precedes reports whether the plan puts a before b.
func (p *plan) precedes(a, b int32) (found bool) {
	if p.vertex[a] == in && p.vertices[a].loop == p.vertices[b].loop {
		p.seen.clear()
		p.walkLoop(b, func(v int32) { found = found || v == a })
	}
	return found
}

// walkLoop visits what the plan puts before a vertex within its loop, and then the vertex, unless they have been seen.
func (p *plan) walkLoop(id int32, visit func(int32)) {
	if !p.seen.add(id) {
		return
	}
	if v := &p.vertices[id]; v.looped {
		p.work += len(v.parts) + len(v.delayedBy)
		for e, part := range v.edges() {
			if p.edge[e] == in && p.edges[e].looped {
				p.walkLoop(part, visit)
			}
		}
		for _, constraint := range v.delayedBy {
			if owner := p.vertices[constraint].owner; p.vertex[constraint] == in && p.vertices[owner].loop == v.loop {
				p.walkLoop(owner, visit)
			}
		}
	}
	visit(id)
}
