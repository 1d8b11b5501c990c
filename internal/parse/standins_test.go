package parse_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/parse"
)

// refusedLine makes the strict parser fail, so that every other value of its file is read with stand-ins.
const refusedLine = `url: "a\/b"` + "\n"

func TestValidYAMLIsReadWithItsRanges(t *testing.T) {
	for typed, want := range map[string]string{
		`"a\/b"`:                     "a/b",
		`"a\\/b \\\/"`:               `a\/b \/`,
		`"\ud83d\udd14\uD83D\uDD14"`: "🔔🔔",
		`"\\ud83d \u00e9"`:           `\ud83d é`,
		`'a\/b \ud83d'`:              `a\/b \ud83d`,
		`a\/b\ud83d\udd14`:           `a\/b\ud83d\udd14`,
		"\"\x7f\u0092\uffff\"":       "\x7f\u0092\uffff",
		"Why?":                       "Why?",
		"Quoi ? Non??":               "Quoi ? Non??",
		"?x":                         "?x",
		":smile":                     ":smile",
	} {
		f := parse.File("a.yaml", []byte(refusedLine+"é: {a: "+typed+", next: 1}\n"))
		if len(f.Faults) > 0 {
			t.Fatal(typed, f.Faults)
		}
		value, next := f.Documents[0].Get("é").Get("a"), f.Documents[0].Get("é").Get("next")
		got := []string{value.Text, f.Text[value.Start:value.End], f.Text[next.Start:next.End]}
		if diff := cmp.Diff([]string{want, typed, "1"}, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestBlocksAndKeysAreReadBesideAnEscape(t *testing.T) {
	for text, want := range map[string]string{
		"a: |-\n  \tcode\n  x\\/y\n": `{a: "\tcode\nx\\/y"}`,
		"? a\n: b\n":                 "{a: b}",
		"a: [? b : c]\n":             "{a: [{b: c}]}",
		`a: {"b\/c" :1}` + "\n":      `{a: {"b/c": 1}}`,
	} {
		f := parse.File("a.yaml", []byte(text+"---\n"+refusedLine))
		if len(f.Faults) > 0 || f.Documents[0].Inline() != want {
			t.Errorf("%q is not read as %s: %v", text, want, f.Faults)
		}
	}
}

func TestAFaultAtOrAfterAnEscapeHasItsPlace(t *testing.T) {
	for line, want := range map[string]string{
		`a: "x\/ \ud83d y"`:        `2:9 The escape “\ud83d” is half of a surrogate pair`,
		`a: "\ud83d\udd14\udd14"`:  `2:17 The escape “\udd14” is half`,
		`a: "\udd14\ud83d"`:        `2:5 The escape “\udd14” is half`,
		"a: [\"\\/\", it\u0092s]":  "2:13 This line holds an invisible control character",
		`a: "\ud83d\udd14" and so`: "2:4 YAML reads text that starts with a quote",
		`a: "\/ \q"`:               "2:4 Between double quotes",
	} {
		f := parse.File("a.yaml", []byte(refusedLine+line+"\n"))
		if len(f.Faults) != 1 {
			t.Fatal(line, f.Faults)
		}
		row, column := f.Position(f.Faults[0].Offset)
		if got := fmt.Sprint(row, ":", column, " ", f.Faults[0].Message); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", line, got)
		}
	}
}

// asciiOnly respells JSON as the writers do that escape slashes and all but ASCII.
func asciiOnly(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '/':
			out.WriteString(`\/`)
		case unit > 0x7f:
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteRune(rune(unit))
		}
	}
	return out.String()
}

func TestJSONIsReadAsYAML(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"/", `\`, `"`, "🔔", "ud83d", "é", "\x7f", "\u009f", "\ufeff", "\uffff", "\n", "\t", "? ", " #"}
	for i := range 300 {
		text := strings.Repeat("k", i%50/49*1100)
		for range 1 + r.IntN(6) {
			text += pieces[r.IntN(len(pieces))]
		}
		written, _ := json.MarshalIndent(map[string]string{text: text}, "", "\t")
		for _, typed := range []string{string(written), asciiOnly(string(written))} {
			f := parse.File("a.yaml", []byte(typed))
			if len(f.Faults) > 0 || f.Documents[0].Get(text) == nil || f.Documents[0].Get(text).Text != text {
				t.Fatalf("%s is misread: %v", typed, f.Faults)
			}
		}
	}
}
