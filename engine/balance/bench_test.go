package balance_test

import (
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
)

func BenchmarkRoutes(b *testing.B) {
	for _, tree := range []struct {
		name         string
		size         int
		alternatives bool
	}{{"400 plain", 400, false}, {"400 with alternatives", 400, true}, {"3000 with alternatives", 3000, true}} {
		project := load(b, layered(tree.size, tree.alternatives))
		model := func() *balance.Model { return balance.New(project, project.Trees[0], balance.Options{}) }
		first, err := model().First(b.Context())
		must(b, err)
		b.Run(tree.name+"/first", func(b *testing.B) {
			for b.Loop() {
				first, err = model().First(b.Context())
				must(b, err)
			}
			b.ReportMetric(float64(first.Exact), "exact")
		})
		b.Run(tree.name+"/refined", func(b *testing.B) {
			var refined *balance.Result
			for b.Loop() {
				refined = solve(b, project, balance.Options{})
			}
			b.ReportMetric(float64(refined.Exact), "exact")
		})
		b.Run(tree.name+"/last node", func(b *testing.B) {
			for b.Loop() {
				model().Route(b.Context(), project.Nodes[tree.size-1])
			}
		})
		b.Run(tree.name+"/pacing", func(b *testing.B) {
			for b.Loop() {
				_, err := first.Pace(b.Context(), balance.Crowd{})
				must(b, err)
			}
		})
	}
}
