package layout

import "slices"

// crossings counts the pairs of links that cross, by counting inversions with a Fenwick tree.
func (l *layeredGraph) crossings() int {
	var ends, tree []int
	total := 0
	for i, members := range l.members[1:] {
		size := len(members)
		if size == 0 {
			continue
		}
		tree = append(tree[:0], make([]int, size+1)...)
		for _, v := range l.members[i] {
			ends = ends[:0]
			for _, k := range l.linksOf(v, right) {
				ends = append(ends, int(k.port)<<32|int(l.position[k.to]))
			}
			if len(ends) > 1 {
				slices.Sort(ends)
			}
			for _, end := range ends {
				fromBottom := size - int(int32(end))
				for at := fromBottom - 1; at > 0; at -= at & -at {
					total += tree[at]
				}
				for at := fromBottom; at <= size; at += at & -at {
					tree[at]++
				}
			}
		}
	}
	return total
}
