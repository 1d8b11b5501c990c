package layout

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	// siftWindow is how many slots around its position a vertex may move to. They fit the bits of a mask.
	siftWindow = 28
	// maxClusterDegree is the most links that a card may have to be sifted along with another.
	maxClusterDegree = 10
	// crossingCost outweighs the small costs that only break ties.
	crossingCost = 1024
)

// costs holds a cost for each slot of a window. Only the differences between them matter.
type costs [siftWindow]int32

// sifter reduces crossings by sifting, extended from one vertex to a small tree of them. It detaches the tree from
// its layers, finds the positions with the fewest crossings by dynamic programming from the leaves, and reinserts it.
// A long edge thus finds its best route in one move, where swapping neighbours would be stuck.
type sifter struct {
	*layeredGraph
	// tieBreak chooses among equal slots: the highest if it is 1, the lowest if -1, and the nearest if 0.
	tieBreak int32
	// movable are the layers that it may change.
	movable layerRange

	detached   []bool
	tree       []siftNode // parents before their children
	insertions []insertion
}

// siftNode is a detached vertex. Its slot i is just above the member top+i of its layer.
type siftNode struct {
	vertex     int32
	top, slots int32
	// parent is its parent's index in the tree, and towards is the side that the parent is on.
	parent  int
	towards side
	cost    costs
	// bestSlot is its best slot for each slot of its parent.
	bestSlot [siftWindow]uint8
	slot     int32
}

// insertion says where a vertex is put back: above the member whose position is now before.
type insertion struct{ layer, before, position, vertex int32 }

func (s *sifter) mayMove(v int32) bool {
	return int(s.layer[v]) >= s.movable.first && int(s.layer[v]) < s.movable.end
}

// sift moves root. If withDummies is set, it takes along the dummies linked to it and up to cards further cards.
func (s *sifter) sift(root int32, withDummies bool, cards int) {
	if !s.mayMove(root) || s.degree(root) == 0 {
		return
	}
	s.tree = s.tree[:0]
	s.detach(root, -1, left)
	for i := 0; withDummies && i < len(s.tree); i++ {
		for towards := left; towards <= right; towards++ {
			for _, k := range s.linksOf(s.tree[i].vertex, towards) {
				if s.detached[k.to] || !s.mayMove(k.to) {
					continue
				}
				if s.isCard(k.to) {
					if cards == 0 || s.degree(k.to) > maxClusterDegree {
						continue
					}
					cards--
				}
				s.detach(k.to, i, towards.other())
			}
		}
	}
	for i := len(s.tree) - 1; i >= 0; i-- {
		m := &s.tree[i]
		s.addOwnCosts(m)
		if i > 0 {
			s.addToParent(m, &s.tree[m.parent])
		}
	}
	s.chooseSlots()
	s.reinsert()
}

func (s *sifter) detach(v int32, parent int, towards side) {
	all := int32(len(s.members[s.layer[v]]) + 1)
	slots := min(all, siftWindow)
	s.detached[v] = true
	s.tree = append(s.tree, siftNode{
		vertex: v, top: min(max(s.position[v]-siftWindow/2, 0), all-slots), slots: slots, parent: parent,
		towards: towards,
	})
}

// between returns the members that lie between a node's slots.
func (s *sifter) between(m *siftNode) []int32 {
	return s.members[s.layer[m.vertex]][m.top : m.top+m.slots-1]
}

// addOwnCosts adds the crossings of a node's links to fixed vertices, and the cost that breaks ties.
func (s *sifter) addOwnCosts(m *siftNode) {
	now := s.position[m.vertex] - m.top
	for i := range m.slots {
		if s.tieBreak == 0 {
			m.cost[i] += max(i-now, now-i)
		} else {
			m.cost[i] += i * s.tieBreak
		}
	}
	for towards := left; towards <= right; towards++ {
		for _, own := range s.linksOf(m.vertex, towards) {
			if !s.detached[own.to] {
				s.addCrossings(m, towards, s.endOrder(own, towards))
			}
		}
	}
}

// addCrossings adds to each slot the crossings of a link from there to a fixed end, given as an endOrder. Moving down
// past a member adds a crossing with each of its links that ends lower, and removes one with each that ends higher.
func (s *sifter) addCrossings(m *siftNode, towards side, end int) {
	starts, links, detached, sum := s.starts[towards], s.links[towards], s.detached, int32(0)
	for i, v := range s.between(m) {
		if !detached[v] {
			for _, k := range links[starts[v]:starts[v+1]] {
				if !detached[k.to] {
					sum += sign(s.endOrder(k, towards) - end)
				}
			}
		}
		m.cost[i+1] += sum * crossingCost
	}
}

// sign has no branch, as half of them would be mispredicted.
func sign(n int) int32 { return int32(int64(n)>>63) | int32(uint64(-n)>>63) }

// addToParent adds to each slot of the parent the least that the node, and the link to it, can then cost.
//
// It takes linear time. As the parent's end moves down past another link, the node's slots below that link's other
// end gain on those above. So a slot that costs no less than a lower one is never the best again. The others are kept
// in a mask, each with what it costs more than the one before, and the first of them is the best.
func (s *sifter) addToParent(m, parent *siftNode) {
	s.addCrossings(m, m.towards, int(parent.top)*portSteps-1)
	extra, last := &m.cost, m.slots-1
	mask := uint64(1) << last
	for i := last - 1; i >= 0; i-- {
		if extra[i] < extra[last] {
			extra[last] -= extra[i]
			mask, last = mask|1<<i, i
		}
	}
	m.bestSlot[0], extra[last] = uint8(last), 0
	starts, links, detached, sum := s.starts[m.towards.other()], s.links[m.towards.other()], s.detached, int32(0)
	for j, v := range s.between(parent) {
		if !detached[v] {
			for _, k := range links[starts[v]:starts[v+1]] {
				if detached[k.to] {
					continue
				}
				sum += crossingCost
				below := mask & (^uint64(0) << uint32(max(s.position[k.to]-m.top+1, 0)))
				if below == 0 {
					continue
				}
				i := bits.TrailingZeros64(below)
				extra[i] -= 2 * crossingCost
				for mask != below && extra[i] <= 0 {
					previous := bits.Len64(mask&^below) - 1
					extra[i] += extra[previous]
					mask &^= 1 << previous
				}
			}
		}
		best := bits.TrailingZeros64(mask)
		m.bestSlot[j+1] = uint8(best)
		parent.cost[j+1] += sum + extra[best]
	}
}

func (s *sifter) chooseSlots() {
	root := &s.tree[0]
	for i := range root.slots {
		if root.cost[i] < root.cost[root.slot] {
			root.slot = i
		}
	}
	for i := 1; i < len(s.tree); i++ {
		m := &s.tree[i]
		m.slot = int32(m.bestSlot[s.tree[m.parent].slot])
	}
}

// reinsert puts the tree's vertices in their slots. Those that go between the same two members keep their order.
func (s *sifter) reinsert() {
	s.insertions = s.insertions[:0]
	for i := range s.tree {
		m := &s.tree[i]
		to := insertion{s.layer[m.vertex], m.top + m.slot, s.position[m.vertex], m.vertex}
		for to.before > 0 && s.detached[s.members[to.layer][to.before-1]] {
			to.before--
		}
		s.insertions = append(s.insertions, to)
	}
	slices.SortFunc(s.insertions, func(a, b insertion) int {
		return int(cmp.Or(a.layer-b.layer, a.before-b.before, a.position-b.position))
	})
	for rest := s.insertions; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].layer == rest[0].layer {
			count++
		}
		s.merge(rest[:count])
		rest = rest[count:]
	}
	for _, to := range s.insertions {
		s.detached[to.vertex] = false
	}
}

// merge rewrites the part of one layer that some insertions affect.
func (s *sifter) merge(insertions []insertion) {
	members := s.members[insertions[0].layer]
	from, to := insertions[0].before, insertions[len(insertions)-1].before
	for _, l := range insertions {
		from, to = min(from, l.position), max(to, l.position+1)
	}
	var buffer [siftWindow]int32
	merged := buffer[:0]
	for at := from; at <= to; at++ {
		for ; len(insertions) > 0 && insertions[0].before == at; insertions = insertions[1:] {
			merged = append(merged, insertions[0].vertex)
		}
		if at < to && !s.detached[members[at]] {
			merged = append(merged, members[at])
		}
	}
	for i, v := range merged {
		members[from+int32(i)], s.position[v] = v, from+int32(i)
	}
}
