package timeline_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/timeline"
)

const longPlay = 50_000

// longJournal picks at random among the first few options.
func longJournal(program *story.Program, start string, options int) []byte {
	s, r := session.New(program, 1), rand.New(rand.NewPCG(1, 2))
	check(s.Start(start))
	for range longPlay {
		for s.Story().CanContinue() {
			s.Continue()
		}
		check(s.Choose(r.IntN(options)))
	}
	return s.Journal().Bytes()
}

// BenchmarkHub works on 50,000 choices at one menu.
func BenchmarkHub(b *testing.B) {
	program := edited(market)
	benchmarkJournal(b, program, longJournal(program, "market", 4), "fish", "gold")
}

// BenchmarkShrinkToAnAbort needs five events of 50,000.
func BenchmarkShrinkToAnAbort(b *testing.B) {
	noise := strings.Repeat("Wait Work Gamble 2 Drink ", longPlay/20)
	played := run(edited(market), sketch(strings.Repeat(noise+"Fish ", 3)+noise+"Share"))
	goal, _ := played.FailureGoal()
	for b.Loop() {
		b.ReportMetric(float64(len(timeline.Shrink(b.Context(), played, goal, nil).Events)), "events")
	}
}

// BenchmarkLargeProject works on 50,000 choices in a project of 30,000 lines.
func BenchmarkLargeProject(b *testing.B) {
	program := must(story.Compile(must(loader.Load(contenttest.Large(30_000)))))
	benchmarkJournal(b, program, longJournal(program, "", 2), "v3")
}

func benchmarkJournal(b *testing.B, program *story.Program, file []byte, names ...string) {
	journal := must(session.ParseJournal(file))
	played := run(program, journal)
	bench := func(name string, job func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				job()
			}
		})
	}
	bench("open", func() { run(program, must(session.ParseJournal(file))) })
	bench("parse", func() { must(session.ParseJournal(file)) })
	bench("run", func() { run(program, journal) })
	bench("scrub", func() { played.At(25*1024 - 1) })
	bench("cut and play on", func() {
		check(played.Cut(longPlay - 1).Play(session.Event{Type: session.Choice, Index: new(0)}))
	})
	bench("history", func() { played.History(expr.OpVariable, names[0]) })
	bench("report", func() { played.Report("", 0, longPlay) })
	for _, name := range names {
		b.Run("shrink to "+name, func(b *testing.B) {
			for b.Loop() {
				short := timeline.Shrink(b.Context(), played, played.ValueGoal(played.Len(), variable(name)), nil)
				b.ReportMetric(float64(len(short.Events)), "events")
			}
		})
	}
}
