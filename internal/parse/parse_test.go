package parse_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

func TestAValueKnowsItsRange(t *testing.T) {
	for _, typed := range []string{
		"Ça va 👩‍🚀", "two\r\n  lines", `"a \" b"`, `'it''s'`, "|\n  kept\n\n  apart", ">-\n  folded\n  up",
		"[]", "[a, [b], ]", "{a: b, # why\n  c: }", "[a: b]", "&name text", "!!str 1",
	} {
		f := parse.File("a.yaml", []byte("é: "+typed+"\n# after\nnext: 1\n"))
		if len(f.Faults) > 0 {
			t.Fatal(typed, f.Faults)
		}
		if n := f.Documents[0].Get("é"); f.Text[n.Start:n.End] != typed {
			t.Errorf("%q has the range of %q", typed, f.Text[n.Start:n.End])
		}
	}
}

func TestPositionsCountCharactersAndAnyLineEnd(t *testing.T) {
	f := parse.File("a.yaml", []byte("\ufeffa: 1\r\nb: 2\rçé: 3\n"))
	line, column := f.Position(int(f.Documents[0].Get("çé").Start))
	if diff := cmp.Diff([]int{3, 5}, []int{line, column}); diff != "" {
		t.Error(diff)
	}
}

// yaml.v3 misreads the lines after a U+FEFF that falls on the start of its buffer.
func TestAZeroWidthSpaceAnywhereInTextHarmsNothing(t *testing.T) {
	for length := range 1100 {
		text := strings.Repeat("x", length) + "-\ufeff"
		f := parse.File("a.yaml", []byte("a: "+text+"\nnext: 1\n"))
		if len(f.Faults) > 0 || f.Documents[0].Get("a").Text != text || f.Documents[0].Get("next") == nil {
			t.Fatalf("after %d letters: %v", length, f.Faults)
		}
	}
}

func FuzzQuote(f *testing.F) {
	for _, text := range []string{"", `"Hi," it's C:\`, " a\n\tb ", "a\u2028b\u0085", "\x7f\x00", "\ufeff", "\uffff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file := parse.File("a.yaml", []byte("say: "+source.Quote(text)))
		if utf8.ValidString(text) && (len(file.Faults) > 0 || file.Documents[0].Get("say").Text != text) {
			t.Errorf("%q does not come back from %s: %v", text, source.Quote(text), file.Faults)
		}
	})
}
