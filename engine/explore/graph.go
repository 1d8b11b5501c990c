package explore

// far is the distance to what cannot be reached. Two of them add up without overflow.
const far = 1 << 29

type graph struct{ ahead, behind [][]point }

func newGraph(ahead [][]point) graph {
	behind := make([][]point, len(ahead))
	for from, ways := range ahead {
		for _, to := range ways {
			behind[to] = append(behind[to], point(from))
		}
	}
	return graph{ahead, behind}
}

// distancesTo counts the steps to the nearest goal. Where there is a filter, it keeps to the points that pass it.
func (g graph) distancesTo(goals []point, passable func(point) bool) []int32 {
	return spread(g.behind, goals, passable)
}

func (g graph) distancesFrom(starts []point, passable func(point) bool) []int32 {
	return spread(g.ahead, starts, passable)
}

func spread(ways [][]point, starts []point, passable func(point) bool) []int32 {
	distance, queue := make([]int32, len(ways)), append(make([]point, 0, len(ways)), starts...)
	for i := range distance {
		distance[i] = far
	}
	for _, start := range starts {
		distance[start] = 0
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range ways[queue[i]] {
			if distance[next] == far && (passable == nil || passable(next)) {
				distance[next], queue = distance[queue[i]]+1, append(queue, next)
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

// components is Tarjan's algorithm without recursion. It leaves out the edges for which head is negative.
func components[E any](n int, edges func(int32) []E, head func(E) int32) partition {
	type frame struct {
		vertex, number int32
		rest           []E
	}
	p, low, loops := partition{of: make([]int32, n)}, make([]int32, n), make([]bool, n)
	var open []int32
	var path []frame
	const closed = 1<<31 - 1
	count := int32(0)
	visit := func(v int32) {
		count++
		low[v], open, path = count, append(open, v), append(path, frame{v, count, edges(v)})
	}
	for root := range int32(n) {
		if low[root] == 0 {
			visit(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			v := top.vertex
			if len(top.rest) > 0 {
				if w := head(top.rest[0]); w >= 0 && low[w] == 0 {
					visit(w) // the edge is looked at again afterwards
				} else if top.rest = top.rest[1:]; w >= 0 {
					low[v], loops[v] = min(low[v], low[w]), loops[v] || w == v
				}
				continue
			}
			if low[v] == top.number {
				cyclic := loops[v] || open[len(open)-1] != v
				for w := int32(-1); w != v; open = open[:len(open)-1] {
					w = open[len(open)-1]
					low[w], p.of[w], p.order = closed, int32(len(p.cyclic)), append(p.order, w)
				}
				p.cyclic = append(p.cyclic, cyclic)
			}
			path = path[:len(path)-1]
		}
	}
	return p
}

type bitset []uint64

func newBitset(n int) bitset { return make(bitset, (n+63)/64) }

func (b bitset) has(p point) bool { return b[p>>6]>>(p&63)&1 == 1 }

// add reports whether the point is new.
func (b bitset) add(p point) bool {
	had := b.has(p)
	b[p>>6] |= 1 << (p & 63)
	return !had
}
