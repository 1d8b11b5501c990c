package layout

// clusters is a union-find forest for the ySolver. Blocks that would overlap are merged, and then move together.
type clusters struct {
	parent []int32
	// offset is how far below its parent a block is. Target and weight are valid at the root of a cluster.
	offset, target, weight []float64
	scratch                []float64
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
	return c.target[root] + c.offset[b]
}

// mergeOverlapping merges the clusters that would overlap, each at the weighted mean of its members' targets.
func (c *clusters) mergeOverlapping(separations []separation) {
	const maxPasses = 6
	for pass, merged := 0, true; merged && pass < maxPasses; pass++ {
		merged = false
		for _, sep := range separations {
			overlap := c.top(sep.upper) + sep.length - c.top(sep.lower)
			if a, b := c.parent[sep.upper], c.parent[sep.lower]; overlap > epsilon && a != b {
				c.parent[b], c.offset[b] = a, c.target[b]+overlap-c.target[a]
				c.weight[a] += c.weight[b]
				c.target[a] -= overlap * c.weight[b] / c.weight[a]
				merged = true
			}
		}
	}
}
