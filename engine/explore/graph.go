package explore

import (
	"slices"

	"github.com/plotloom/plotloom/internal/scc"
)

// far is the distance to what cannot be reached. Two of them add up without overflow.
const far = 1 << 29

type graph struct{ successors, predecessors [][]point }

func newGraph(successors [][]point) graph {
	predecessors := make([][]point, len(successors))
	for from, ways := range successors {
		for _, to := range ways {
			predecessors[to] = append(predecessors[to], point(from))
		}
	}
	return graph{successors, predecessors}
}

// distancesTo counts the steps to the nearest goal. Where there is a filter, it keeps to the points that pass it.
func (g graph) distancesTo(goals []point, passable func(point) bool) []int32 {
	return breadthFirst(g.predecessors, goals, passable)
}

func (g graph) distancesFrom(starts []point, passable func(point) bool) []int32 {
	return breadthFirst(g.successors, starts, passable)
}

func breadthFirst(ways [][]point, starts []point, passable func(point) bool) []int32 {
	distance, queue := slices.Repeat([]int32{far}, len(ways)), append(make([]point, 0, len(ways)), starts...)
	for _, start := range starts {
		distance[start] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range ways[queue[i]] {
			if distance[next] == far && (passable == nil || passable(next)) {
				distance[next] = distance[queue[i]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

// partition is a graph's strongly connected components. An edge never leads to one with a higher number.
type partition struct {
	of     []int32 // by vertex
	cyclic []bool  // by component
	order  []int32 // the vertices, by rising component
}

// components leaves out the edges for which head is negative.
func components[E any](n int, edges func(int32) []E, head func(E) int32) partition {
	p, successors := partition{of: make([]int32, n), order: make([]int32, n)}, make([][]int, n)
	heads := make([]int, 0, n)
	for v := range int32(n) {
		first := len(heads)
		for _, e := range edges(v) {
			if w := head(e); w >= 0 {
				heads = append(heads, int(w))
			}
		}
		successors[v] = heads[first:]
	}
	leaders, order := scc.Components(successors)
	for i, v := range order {
		if i > 0 && leaders[v] == leaders[order[i-1]] {
			p.cyclic[len(p.cyclic)-1] = true
		} else {
			p.cyclic = append(p.cyclic, slices.Contains(successors[v], v))
		}
		p.of[v], p.order[i] = int32(len(p.cyclic)-1), int32(v)
	}
	return p
}

// itself is the head of an edge that is only a number.
func itself[T ~int32](edge T) int32 { return int32(edge) }

type bitset []uint64

func newBitset(n int) bitset { return make(bitset, (n+63)/64) }

func (b bitset) has(p point) bool { return b[p>>6]>>(p&63)&1 == 1 }

// add reports whether the point is new.
func (b bitset) add(p point) bool {
	had := b.has(p)
	b[p>>6] |= 1 << (p & 63)
	return !had
}

func (b bitset) addAll(points []point) {
	for _, p := range points {
		b.add(p)
	}
}
