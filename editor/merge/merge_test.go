package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/align"
)

func TestJoin(t *testing.T) {
	const conflict = "!"
	for name, c := range map[string]struct{ base, mine, theirs, want string }{
		"adjacent lines":           {"a\nb\n", "A\nb\n", "a\nB\n", "A\nB\n"},
		"added between changes":    {"a\nb\n", "a\nx\nb\n", "A\nB\n", "A\nx\nB\n"},
		"added inside a deletion":  {"a\nb\nc\n", "a\nx\nb\nc\n", "c\n", conflict},
		"added before a change":    {"a\nb\n", "a\nx\nb\n", "a\nB\n", "a\nx\nB\n"},
		"the same change":          {"a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n", "A\nb\nC\n"},
		"the same line":            {"a\n", "b\n", "c\n", conflict},
		"added at the same place":  {"a\n", "a\nb\n", "a\nc\n", conflict},
		"changed and deleted":      {"a\nb\n", "A\nb\n", "b\n", conflict},
		"after an open last line":  {"a", "a\nb\n", "A", "A\nb\n"},
		"the last line end goes":   {"a\n", "a\nb\n", "a", "a\nb"},
		"both leave the last open": {"a\r\nb", "a\r\nb\r\nc", "a\r\nB", "a\r\nB\r\nc"},
		"lone CR":                  {"a\rb\r", "A\rb\r", "a\rB\r", "A\rB\r"},
	} {
		for _, sides := range [][2]string{{c.mine, c.theirs}, {c.theirs, c.mine}} {
			got, ok := Join(Of(c.base), Of(sides[0]), Of(sides[1]))
			if ok != (c.want != conflict) || ok && got.Body != c.want {
				t.Errorf("%s: got %q, %v", name, got.Body, ok)
			}
		}
	}
}

// Each line is left to one side, which may change it, delete it or add to it.
func TestChangesToDifferentLinesAlwaysJoin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		var base, want string
		var sides [2]string
		owner, added := 0, false
		for n := range r.IntN(20) + 1000*max(0, round-495) {
			line := fmt.Sprintln("line", n)
			if !added { // lines added between two changed lines are as much the next one's
				owner = r.IntN(2)
			}
			choice := r.IntN(6)
			becomes := []string{line + "more " + line, "", "changed " + line, line, line, line}[choice]
			added = choice == 0
			base, want = base+line, want+becomes
			sides[owner] += becomes
			sides[1-owner] += line
		}
		if got, ok := Join(Of(base), Of(sides[0]), Of(sides[1])); !ok || got.Body != want {
			t.Fatalf("%q with %q gave %q, %v", base, sides, got.Body, ok)
		}
	}
}

func TestDiffsOfRepetitiveTextsAreRight(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func(most int) (lines []string) {
		for range r.IntN(most) {
			lines = append(lines, []string{"é\n", "è\n", "ĩ\n", "\n"}[r.IntN(4)])
		}
		return lines
	}
	for round := range 600 {
		older, newer := random(round+1), random(round+1)
		patched := slices.Clone(older)
		for _, h := range slices.Backward(align.Diff(older, newer)) {
			patched = slices.Replace(patched, h.Start, h.End, newer[h.ReplStart:h.ReplEnd]...)
		}
		a, b := strings.Join(older, ""), strings.Join(newer, "")
		start, endA, endB := Differing(a, b)
		if !slices.Equal(patched, newer) || a[:start]+b[start:endB]+a[endA:] != b || !utf8.ValidString(b[start:endB]) {
			t.Fatalf("from %q to %q", a, b)
		}
	}
}

// BenchmarkJoin merges one edit with a rename that touches every tenth of 30,000 lines.
func BenchmarkJoin(b *testing.B) {
	var lines strings.Builder
	for n := range 3000 {
		fmt.Fprintf(&lines, "  scene%d:\n    - set: gold += 1\n%s",
			n, strings.Repeat("    - say: The tide turns.\n", 8))
	}
	base := lines.String()
	mine, theirs := strings.Replace(base, "scene1500:", "middle:", 1), strings.ReplaceAll(base, "gold", "coins")
	for b.Loop() {
		if got, ok := Join(Of(base), Of(mine), Of(theirs)); !ok ||
			got.Body != strings.ReplaceAll(mine, "gold", "coins") {
			b.Fatal("they did not join")
		}
	}
}
