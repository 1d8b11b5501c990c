package session_test

import (
	"bytes"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/stepref"
)

// largeGame has 1.2 million words, with each old text replaced by the new one that follows it.
func largeGame(oldAndNew ...string) *content.Project {
	folder := maps.Clone(contenttest.Large(110_000))
	for name, file := range folder {
		data := bytes.ReplaceAll(file.Data, []byte(".\n      when:"), []byte(".\n      once: true\n      when:"))
		for i := 0; i < len(oldAndNew); i += 2 {
			data = bytes.ReplaceAll(data, []byte(oldAndNew[i]), []byte(oldAndNew[i+1]))
		}
		folder[name] = &fstest.MapFile{Data: data}
	}
	project, err := loader.Load(folder)
	check(err)
	return project
}

// BenchmarkLargePatch loads a save of 1,000 choices into a game that nothing has been asked of yet.
func BenchmarkLargePatch(b *testing.B) {
	older := largeGame()
	program, err := story.Compile(older)
	check(err)
	s := session.New(program, 1)
	check(s.Start(""))
	for turn := range 1000 {
		lines(s)
		check(s.Choose(turn % 2))
	}
	lines(s)
	save := s.Journal()
	for name, edits := range map[string][]string{
		"a few lines":    {"tide bell rope", "tide bells rope", " s5:", " five:", " s5\n", " five\n"},
		"half the lines": {" lantern", " lamp", " ferry", " boat"},
	} {
		newer := largeGame(edits...)
		b.Run("load/"+name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				patched, err := story.Compile(newer.ShallowCopy())
				check(err)
				b.StartTimer()
				restored, err := session.RestoreByNames(patched, save)
				check(err)
				b.ReportMetric(float64(len(restored.Lost)), "losses")
			}
		})
		b.Run("pair/"+name, func(b *testing.B) {
			for b.Loop() {
				stepref.Pair(older, newer)
			}
		})
	}
}
