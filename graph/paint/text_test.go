package paint

import (
	"bytes"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

var body = Regular.At(13)

func picture(text string) []byte {
	img := blank(200, 20)
	NewSurface(img, 1).Text(text, Pt(0, 10), body, white)
	return img.Pix
}

func TestTextIsAsWideAsMeasuredAtEveryScale(t *testing.T) {
	const text = "Have you found my ring?"
	for _, scale := range []float32{0.7, 1, 1.25, 2} {
		img := blank(400, 60)
		end := NewSurface(img, scale).Text(text, Pt(5, 15), body, white)
		if box, _ := painted(img); end != 5+body.Measure(text) || abs(float32(box.Max.X)-end*scale) > 2 {
			t.Errorf("at %v the ink is %v, and the line ends at %v", scale, box, end*scale)
		}
	}
}

func TestCutFitsAndKeepsWholeCharacters(t *testing.T) {
	if got := body.Truncate("short", body.Measure("short")); got != "short" {
		t.Errorf("text that fits became %q", got)
	}
	for _, text := range []string{
		strings.Repeat("élan vital ", 1e5), strings.Repeat("鐘", 3e5), "e" + strings.Repeat("\u0301", 5e5),
	} {
		got := body.Truncate(text, 100)
		kept, cut := strings.CutSuffix(got, ellipsis)
		if !cut || kept == "" || !strings.HasPrefix(text, kept) || !utf8.ValidString(got) || body.Measure(got) > 101 {
			t.Errorf("got %.40q, %v wide", got, body.Measure(got))
		}
	}
}

func TestWrap(t *testing.T) {
	mono := Mono.At(10)
	for _, c := range []struct {
		text        string
		first, rest float32
		want        []string
	}{
		{"", 5, 5, []string{""}},
		{"one two three four", 3, 9, []string{"one", "two three", "four"}},
		{"three two", 3, 9, []string{"", "three two"}},
		{"a\r\n\nb\n", 9, 9, []string{"a", "", "b", ""}},
		{"ab cdefghijk l", 4, 4, []string{"ab", "cdef", "ghij", "k l"}},
		{"well-kept", 6, 6, []string{"well-", "kept"}},
		{"ab", 0, 0, []string{"a", "b"}},
	} {
		var got []string
		for _, span := range mono.Wrap(c.text, c.first*mono.Measure("m"), c.rest*mono.Measure("m")) {
			got = append(got, c.text[span.Start:span.End])
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%q: %s", c.text, diff)
		}
	}
}

func TestWrapLosesNothingAndFits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := []string{"a", "word", " ", " ", "\n", "吾輩は", "。", "שלום", "e\u0301", "\xff", "\x00", "-"}
	solid := strings.NewReplacer(" ", "", "\n", "")
	for range 200 {
		var text, kept string
		for range 40 {
			text += parts[random.IntN(len(parts))]
		}
		for _, span := range body.Wrap(text, 80, 80) {
			line := text[span.Start:span.End]
			kept += line
			if body.Measure(line) > 84 {
				t.Fatalf("%q is %v wide", line, body.Measure(line))
			}
		}
		if solid.Replace(kept) != solid.Replace(text) {
			t.Fatalf("%q became %q", text, kept)
		}
	}
}

func TestMixedDirectionsAreOrdered(t *testing.T) {
	for text, want := range map[string][]string{
		"abc אב 12 גד def": {"abc", "גד", "12", "אב", "def"},
		"אב abc גד":        {"גד", "abc", "אב"},
	} {
		var got []string
		for _, run := range visualRuns([]rune(text), Regular) {
			got = append(got, strings.Fields(string(run.Text[run.RunStart:run.RunEnd]))...)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
}

func TestControlCharactersHaveStandIns(t *testing.T) {
	if !bytes.Equal(picture("a\tb\nc\x1bd\xff"), picture("a b c\ufffdd\ufffd")) {
		t.Error("control characters were drawn as themselves")
	}
}

func TestGoroutinesDrawTheSame(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for i := range 100 {
				if text := "line " + strconv.Itoa(i); !bytes.Equal(picture(text), picture(strings.Clone(text))) {
					t.Errorf("%q was drawn in two ways", text)
				}
			}
		})
	}
	group.Wait()
}

func TestCacheKeepsWhatIsUsedAndIsBounded(t *testing.T) {
	c := cache[int, int]{budget: 10_000}
	for i := range 10_000 {
		c.put(i, i, 100)
		if _, ok := c.get(0); !ok || len(c.current)+len(c.previous) > 100 {
			t.Fatalf("after %d: kept the first: %v, holds %d", i, ok, len(c.current)+len(c.previous))
		}
	}
}

func BenchmarkText(b *testing.B) {
	s := NewSurface(blank(400, 20), 1)
	long := strings.Repeat("Have you found my ring? ", 50_000)
	b.Run("cached", func(b *testing.B) {
		for b.Loop() {
			s.Text(long[:40], Pt(0, 10), body, white)
		}
	})
	b.Run("new", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			s.Text(long[:34]+strconv.Itoa(i), Pt(0, 10), body, white)
		}
	})
	b.Run("cut a megabyte", func(b *testing.B) {
		for b.Loop() {
			s.Text(body.Truncate(long, 200), Pt(0, 10), body, white)
		}
	})
	b.Run("wrap a paragraph", func(b *testing.B) {
		for b.Loop() {
			body.Wrap(long[:200], 300, 400)
		}
	})
}
