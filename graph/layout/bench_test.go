package layout_test

import (
	"testing"

	"github.com/plotloom/plotloom/graph/layout"
)

func eachShape(b *testing.B, bench func(b *testing.B, g layout.Graph)) {
	for _, shape := range []struct {
		name string
		make func(int) layout.Graph
		size int
	}{
		{"story25", story, 25}, {"story600", story, 600}, {"story6000", story, 6000}, {"story60000", story, 60000},
		{"tree300", techTree, 300}, {"tree3000", techTree, 3000}, {"tree30000", techTree, 30000},
		{"chain5000", chain, 5000}, {"hub500", hub, 500},
	} {
		b.Run(shape.name, func(b *testing.B) {
			b.ReportAllocs()
			bench(b, shape.make(shape.size))
		})
	}
}

func BenchmarkFresh(b *testing.B) {
	eachShape(b, func(b *testing.B, g layout.Graph) {
		for b.Loop() {
			fresh(b, g)
		}
	})
}

func BenchmarkAdjust(b *testing.B) {
	eachShape(b, func(b *testing.B, g layout.Graph) {
		before, middle := fresh(b, g), len(g.Nodes)/2
		addRow(&g, middle)
		addLinkedCard(&g, middle)
		g.Edges = append(g.Edges, layout.Edge{From: middle / 2, To: middle, Out: 20})
		for b.Loop() {
			adjust(b, g, before)
		}
	})
}
