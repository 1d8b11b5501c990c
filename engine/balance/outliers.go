package balance

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Outlier is a node whose own cost is far from the rest of its column's.
type Outlier struct {
	Node   *content.Node
	Column int
	// Median is that of the column's nodes that cost anything, and Ratio the node's cost over it.
	Cost, Median, Ratio float64
}

// String gives the ratio, as in "2.6× its tier".
func (o Outlier) String() string {
	if o.Ratio >= 10 {
		return fmt.Sprintf("%.0f× its tier", o.Ratio)
	}
	return fmt.Sprintf("%.2g× its tier", o.Ratio)
}

func (o Outlier) distance() float64 { return max(o.Ratio, 1/o.Ratio) }

// Outliers lists the nodes that stand apart in the cost of one resource or, given nil, in the sum of costs.
// The furthest come first.
func Outliers(tree *content.Tree, resource *content.Variable) (outliers []Outlier) {
	const fewest, leastRatio, aboveUpper, belowLower = 3, 2, 1.5, 0.5
	shapes, columns := tree.Graph.Shape(), map[int][]float64{}
	for i, node := range tree.Nodes {
		if cost := node.CostOf(resource); cost > 0 {
			columns[shapes[i].Column] = append(columns[shapes[i].Column], cost)
		}
	}
	for _, costs := range columns {
		slices.Sort(costs)
	}
	for i, node := range tree.Nodes {
		o := Outlier{Node: node, Column: shapes[i].Column, Cost: node.CostOf(resource)}
		costs := columns[o.Column]
		if o.Cost == 0 || len(costs) < fewest {
			continue
		}
		last := len(costs) - 1
		o.Median = costs[last/2]/2 + costs[(last+1)/2]/2
		o.Ratio = o.Cost / o.Median
		// In a column whose costs vary widely, far from the median is not yet apart from the rest.
		lower, upper := costs[(last+3)/4], costs[3*last/4]
		if o.distance() >= leastRatio && (o.Cost > upper*aboveUpper || o.Cost < lower*belowLower) {
			outliers = append(outliers, o)
		}
	}
	slices.SortStableFunc(outliers, func(a, b Outlier) int { return greatestFirst(a.distance(), b.distance()) })
	return outliers
}
