package balance_test

import (
	"math/rand/v2"
	"testing"

	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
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

// BenchmarkGrowingEconomy has the command's budget. A turn is close if it is within 5% of its lower bound.
func BenchmarkGrowingEconomy(b *testing.B) {
	for _, tree := range []struct {
		name    string
		project *content.Project
	}{
		{"flat", load(b, growing(false, "+1", "+2", "+3"))},
		{"mixed", load(b, growing(false, "+1", "+2", "+5%", "+10%", "+25%", "x1.1"))},
		{"flat with alternatives", load(b, growing(true, "+1", "+2", "+3"))},
		{"mixed with alternatives", load(b, growing(true, "+1", "+2", "+5%", "+10%", "+25%", "x1.1"))},
		{"eras", load(b, inEras())},
		{"scattered gates", newDraft(rand.New(rand.NewPCG(1, 5)), 400, true, true, true).load(b)},
	} {
		project, o := tree.project, balance.Options{Budget: balance.DefaultBudget / 2}
		var result *balance.Result
		report := func(b *testing.B) {
			near, turns, bounds := 0, 0, 0
			for _, route := range result.Routes {
				turns, bounds = turns+route.Turn, bounds+route.AtLeastTurn
				if float64(route.Turn) <= 1.05*float64(route.AtLeastTurn) {
					near++
				}
			}
			b.ReportMetric(float64(result.Exact), "exact")
			b.ReportMetric(float64(near), "close")
			b.ReportMetric(float64(turns)/400, "turn")
			b.ReportMetric(float64(bounds)/400, "bound")
		}
		b.Run(tree.name+"/first", func(b *testing.B) {
			for b.Loop() {
				var err error
				result, err = balance.New(project, project.Trees[0], o).First(b.Context())
				must(b, err)
			}
			report(b)
		})
		b.Run(tree.name+"/refined", func(b *testing.B) {
			for b.Loop() {
				result = solve(b, project, o)
			}
			report(b)
		})
	}
}
