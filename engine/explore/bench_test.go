package explore_test

import (
	"context"
	"flag"
	"math"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

var benchProject = flag.String("project", "", "a folder to measure beside the generated projects")

func BenchmarkSample(b *testing.B) {
	project := sample(b)
	for b.Loop() {
		explorerOf(b, project).Run(context.Background(), explore.Options{})
	}
}

// BenchmarkAgainstRandomPlays gives the search ten seconds at most,
// and random players on every core as long as it took.
func BenchmarkAgainstRandomPlays(b *testing.B) {
	measure := func(project *content.Project, err error) func(*testing.B) {
		return func(b *testing.B) {
			if err != nil {
				b.Fatal(err)
			}
			explorer := explorerOf(b, project)
			var result *explore.Result
			for b.Loop() {
				result = explorer.Run(context.Background(), explore.Options{Time: 10 * time.Second})
			}
			journals, _ := result.Journals(context.Background(), nil)
			b.ReportMetric(float64(result.Lines.Total), "lines")
			b.ReportMetric(float64(result.Lines.Total-result.Lines.Reached), "unreached")
			b.ReportMetric(float64(leftByRandomPlays(explorer, result.Elapsed)), "unreached-by-random")
			b.ReportMetric(float64(len(journals)), "journals")
		}
	}
	b.Run("wide", measure(loader.Load(contenttest.Large(30_000))))
	b.Run("gated", measure(contenttest.Load(gatedStory(100)), nil))
	if *benchProject != "" {
		b.Run("project", measure(loader.Load(os.DirFS(*benchProject))))
	}
}

func leftByRandomPlays(explorer *explore.Explorer, budget time.Duration) (left int) {
	ctx, cancel := context.WithTimeout(context.Background(), budget)
	defer cancel()
	tallies := make([]*explore.Tally, runtime.GOMAXPROCS(0))
	var playing sync.WaitGroup
	for i := range tallies {
		playing.Go(func() { tallies[i] = explorer.Endings(ctx, math.MaxInt, story.Seed(i)) })
	}
	playing.Wait()
	for _, line := range linesOf(explorer.Program().Project()) {
		reached := false
		for _, tally := range tallies {
			reached = reached || tally.Reach(line) == explore.Reached
		}
		if !reached {
			left++
		}
	}
	return left
}
