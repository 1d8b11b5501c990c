package session_test

import (
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

// BenchmarkLongPlay works on 10,000 choices in a project of 30,000 lines.
func BenchmarkLongPlay(b *testing.B) {
	project, err := loader.Load(contenttest.Large(30_000))
	check(err)
	program, err := story.Compile(project)
	check(err)
	play := func() *session.Session {
		s := session.New(program, 1)
		check(s.Start(""))
		for turn := range 10_000 {
			for s.Story().CanContinue() {
				s.Continue()
			}
			check(s.Choose(turn % 2))
		}
		return s
	}
	played := play()
	journal := played.Journal()
	for _, job := range []struct {
		name string
		run  func()
	}{
		{"compile", func() { _, err = story.Compile(project) }},
		{"play", func() { play() }},
		{"replay", func() { replayed(program, journal) }},
		{"save", func() { played.Journal() }},
		{"restore", func() { _, err = session.Restore(program, journal) }},
		{"fork", func() { played.Story().Fork() }},
	} {
		b.Run(job.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				job.run()
			}
			check(err)
		})
	}
}
