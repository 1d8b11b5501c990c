package layout

// clusters are sets of blocks that press on each other and so move together, as a union-find forest.
type clusters struct {
	parent []int32
	// offset is how far below its parent a block is. Want and weight count at the root of a cluster.
	offset, want, weight []float64
	spare                []float64
}

func newClusters(n int) *clusters {
	return &clusters{make([]int32, n), make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)}
}

func (c *clusters) root(b int32) int32 {
	if parent := c.parent[b]; c.parent[parent] != parent {
		c.parent[b] = c.root(parent)
		c.offset[b] += c.offset[parent]
	}
	return c.parent[b]
}

func (c *clusters) top(b int32) float64 {
	root := c.root(b)
	return c.want[root] + c.offset[b]
}

// join merges the clusters that would overlap, and puts each where its members want to be on average.
func (c *clusters) join(struts []strut) {
	const mostPasses = 6
	for pass, merged := 0, true; merged && pass < mostPasses; pass++ {
		merged = false
		for _, t := range struts {
			overlap := c.top(t.upper) + t.length - c.top(t.lower)
			if a, b := c.parent[t.upper], c.parent[t.lower]; overlap > tiny && a != b {
				c.parent[b], c.offset[b] = a, c.want[b]+overlap-c.want[a]
				c.weight[a] += c.weight[b]
				c.want[a] -= overlap * c.weight[b] / c.weight[a]
				merged = true
			}
		}
	}
}
