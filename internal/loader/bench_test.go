package loader_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

func atEachSize(b *testing.B, run func(b *testing.B, folder fstest.MapFS)) {
	for _, lines := range []int{30_000, 110_000, 300_000} { // 110,000 lines are 1.2 million words
		b.Run(fmt.Sprint(lines, "lines"), func(b *testing.B) {
			b.ReportAllocs()
			run(b, contenttest.Large(lines))
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	atEachSize(b, func(b *testing.B, folder fstest.MapFS) {
		for b.Loop() {
			if p := load(b, folder); len(p.Problems) > 0 {
				b.Fatal(p.Problems[0])
			}
		}
	})
}

func BenchmarkLink(b *testing.B) {
	atEachSize(b, func(b *testing.B, folder fstest.MapFS) {
		files := load(b, folder).Files
		for b.Loop() {
			loader.Link(files)
		}
	})
}

// BenchmarkLinkShapes has each shape at two sizes, which shows any work that grows faster than the project.
func BenchmarkLinkShapes(b *testing.B) {
	for _, shape := range contenttest.Shapes {
		for _, size := range []int{shape.Size / 4, shape.Size} {
			b.Run(fmt.Sprint(shape.Name, "/", size), func(b *testing.B) {
				files := load(b, shape.Make(size)).Files
				for b.Loop() {
					loader.Link(files)
				}
			})
		}
	}
}

func load(tb testing.TB, folder fstest.MapFS) *content.Project {
	tb.Helper()
	p, err := loader.Load(folder)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}
