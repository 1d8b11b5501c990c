package layout

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	// window is how many slots around its place a vertex may shift to. They fit the bits of a mask.
	window = 28
	// busiest is the most links that a card may have to be taken along with another.
	busiest = 10
	// crossingCost outweighs the small costs that only break ties.
	crossingCost = 1024
)

// costs holds a cost for each slot of a window. Only their differences mean anything.
type costs [window]int32

// shifter lifts a small tree of vertices out of their layers and puts it back where it crosses the fewest
// other links, by dynamic programming from the leaves. A long edge thus finds its best way in one move,
// where swapping neighbours would be stuck.
type shifter struct {
	*layers
	// lean breaks ties: upwards if it is 1, downwards if -1, and for staying if 0.
	lean int32
	// movable are the layers that it may change.
	movable span

	lifted  []bool
	movers  []mover // each before those that hang from it
	landing []landing
}

// mover is a lifted vertex. Its slot i is above the member top+i of its layer.
type mover struct {
	vertex     int32
	top, slots int32
	// parent is the mover that it hangs from, which is on the side towards.
	parent  int
	towards side
	cost    costs
	// follow is its best slot for each slot of its parent.
	follow [window]uint8
	slot   int32
}

// landing is where a vertex is put back: above the member that is now at the place before.
type landing struct{ layer, before, place, vertex int32 }

func (s *shifter) mayMove(v int32) bool {
	return int(s.layer[v]) >= s.movable.first && int(s.layer[v]) < s.movable.end
}

// shift moves root, with the lanes that lead from it if asked, and with up to a number of further cards.
func (s *shifter) shift(root int32, lanes bool, cards int) {
	if !s.mayMove(root) || s.degree(root) == 0 {
		return
	}
	s.movers = s.movers[:0]
	s.lift(root, -1, left)
	for i := 0; lanes && i < len(s.movers); i++ {
		for towards := left; towards <= right; towards++ {
			for _, k := range s.linksOf(s.movers[i].vertex, towards) {
				if s.lifted[k.to] || !s.mayMove(k.to) {
					continue
				}
				if s.isCard(k.to) {
					if cards == 0 || s.degree(k.to) > busiest {
						continue
					}
					cards--
				}
				s.lift(k.to, i, towards.other())
			}
		}
	}
	for i := len(s.movers) - 1; i >= 0; i-- {
		m := &s.movers[i]
		s.addOwnCosts(m)
		if i > 0 {
			s.passUp(m, &s.movers[m.parent])
		}
	}
	s.choose()
	s.land()
}

func (s *shifter) lift(v int32, parent int, towards side) {
	all := int32(len(s.members[s.layer[v]]) + 1)
	slots := min(all, window)
	s.lifted[v] = true
	s.movers = append(s.movers, mover{vertex: v, top: min(max(s.place[v]-window/2, 0), all-slots), slots: slots, parent: parent, towards: towards})
}

// passed returns the members that lie between a mover's slots.
func (s *shifter) passed(m *mover) []int32 {
	return s.members[s.layer[m.vertex]][m.top : m.top+m.slots-1]
}

// addOwnCosts adds the crossings of a mover's links to vertices that stay, and the cost that breaks ties.
func (s *shifter) addOwnCosts(m *mover) {
	now := s.place[m.vertex] - m.top
	for i := range m.slots {
		if s.lean == 0 {
			m.cost[i] += max(i-now, now-i)
		} else {
			m.cost[i] += i * s.lean
		}
	}
	for towards := left; towards <= right; towards++ {
		for _, own := range s.linksOf(m.vertex, towards) {
			if s.lifted[own.to] {
				continue
			}
			s.addCrossings(m, towards, s.farEnd(own, towards))
		}
	}
}

// addCrossings adds to each slot the crossings of a link from there to an end that is fixed, as farEnd has it.
// Moving down past a member starts a crossing with its links that end lower, and stops one with those that end higher.
func (s *shifter) addCrossings(m *mover, towards side, end int) {
	starts, links, lifted, sum := s.starts[towards], s.links[towards], s.lifted, int32(0)
	for i, v := range s.passed(m) {
		if !lifted[v] {
			for _, k := range links[starts[v]:starts[v+1]] {
				if !lifted[k.to] {
					sum += sign(s.farEnd(k, towards) - end)
				}
			}
		}
		m.cost[i+1] += sum * crossingCost
	}
}

// sign has no branch, as half of them would be mispredicted.
func sign(n int) int32 { return int32(int64(n)>>63) | int32(uint64(-n)>>63) }

// passUp adds to each slot of the parent the least that the mover, and the link to it, can then cost.
//
// As the parent's end moves down past another link, the mover's slots below that link's other end gain on
// those above. So a slot that costs no less than a lower one is never the best again. The others are kept
// in a mask, each with what it costs more than the one before, and the first of them is the best.
func (s *shifter) passUp(m, parent *mover) {
	s.addCrossings(m, m.towards, int(parent.top)*portSteps-1)
	extra, last := &m.cost, m.slots-1
	mask := uint64(1) << last
	for i := last - 1; i >= 0; i-- {
		if extra[i] < extra[last] {
			extra[last] -= extra[i]
			mask, last = mask|1<<i, i
		}
	}
	m.follow[0], extra[last] = uint8(last), 0
	starts, links, lifted, sum := s.starts[m.towards.other()], s.links[m.towards.other()], s.lifted, int32(0)
	for j, v := range s.passed(parent) {
		if !lifted[v] {
			for _, k := range links[starts[v]:starts[v+1]] {
				if lifted[k.to] {
					continue
				}
				sum += crossingCost
				below := mask & (^uint64(0) << uint32(max(s.place[k.to]-m.top+1, 0)))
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
		m.follow[j+1] = uint8(best)
		parent.cost[j+1] += sum + extra[best]
	}
}

func (s *shifter) choose() {
	root := &s.movers[0]
	for i := range root.slots {
		if root.cost[i] < root.cost[root.slot] {
			root.slot = i
		}
	}
	for i := 1; i < len(s.movers); i++ {
		m := &s.movers[i]
		m.slot = int32(m.follow[s.movers[m.parent].slot])
	}
}

// land puts the movers in their slots. Those that land between the same two members keep their order.
func (s *shifter) land() {
	s.landing = s.landing[:0]
	for i := range s.movers {
		m := &s.movers[i]
		to := landing{s.layer[m.vertex], m.top + m.slot, s.place[m.vertex], m.vertex}
		for to.before > 0 && s.lifted[s.members[to.layer][to.before-1]] {
			to.before--
		}
		s.landing = append(s.landing, to)
	}
	slices.SortFunc(s.landing, func(a, b landing) int {
		if a.layer != b.layer {
			return int(a.layer - b.layer)
		}
		return int(cmp.Or(a.before-b.before, a.place-b.place))
	})
	for rest := s.landing; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].layer == rest[0].layer {
			count++
		}
		s.merge(rest[:count])
		rest = rest[count:]
	}
	for _, to := range s.landing {
		s.lifted[to.vertex] = false
	}
}

// merge rewrites the stretch of one layer that some landings touch.
func (s *shifter) merge(landings []landing) {
	members := s.members[landings[0].layer]
	from, to := landings[0].before, landings[len(landings)-1].before
	for _, l := range landings {
		from, to = min(from, l.place), max(to, l.place+1)
	}
	var buffer [window]int32
	merged := buffer[:0]
	for at := from; at <= to; at++ {
		for ; len(landings) > 0 && landings[0].before == at; landings = landings[1:] {
			merged = append(merged, landings[0].vertex)
		}
		if at < to && !s.lifted[members[at]] {
			merged = append(merged, members[at])
		}
	}
	for i, v := range merged {
		members[from+int32(i)], s.place[v] = v, from+int32(i)
	}
}
