package yarn_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

func TestTheProjectLooksTyped(t *testing.T) {
	r := reader.Import(script(`/// What the ferry costs.
<<declare $fare = 5>>
<<declare $dear = $fare > 3>>
<<declare $next = "Pier">>
Old Tom: That is {$fare}. #gruff #line:tom_1
-> Pay. <<if not $dear>>
    <<set $fare -= 1>>
    <<ring bell 2>>
-> Leave.
    <<jump {$next}>>`), "title: Pier\nposition: 1,2\n---\n// Far off.\nGulls cry.\n===")
	want := `project:
  start: Start
  entries: [Pier]

characters:
  old_tom: {name: Old Tom}

variables:
  fare:
    start: 5.0
    note: What the ferry costs.
  next: {type: sequence, start: Pier}

keys:
  dear: {computed: fare > 3}

sequences:
  Start:
    - old_tom: That is {fare}.
      id: tom_1
      tags: [gruff]
    - choose:
        - text: Pay.
          when: not dear
          then:
            - set: fare -= 1
            - do: ring
              with: {args: [bell, 2]}
        - text: Leave.
          goto: $next
sequences:
  Pier:
    - say: Gulls cry.
      note: Far off.
`
	if diff := cmp.Diff(want, r.YAML()); diff != "" || len(r.Written) != 2 {
		t.Error(diff)
	}
	if len(r.Problems) != 1 || r.Problems[0].Code != ir.Dropped || r.Problems[0].File != "b" {
		t.Errorf("want only the position listed, got %v", r.Problems)
	}
}

func TestWhatIsLostIsListedAndKeptInANote(t *testing.T) {
	for _, line := range []string{
		"<<walk_{$way}>>", `<<set $s to "n" + string(1)>>`, `<<set $way to 1>>`, `{format("{0}", 1)}`,
		"[[Go|There]]", "{visited($way)}", "{Colour.Red}", "-> A <<if $way>>", "<<jump {1 + $way}>>",
	} {
		r := reader.Import(script("<<declare $way = \"up\">>\n" + line))
		r.Check(t)
		if !slices.Equal(r.Lines(ir.NotImported), []int{4}) ||
			!strings.Contains(r.YAML(), "Not imported from line 4: "+strings.TrimPrefix(line, "-> ")) {
			t.Errorf("%s: %v\n%s", line, r.Problems, r.YAML())
		}
	}
}

func TestAJumpToNowhereIsKept(t *testing.T) {
	r := reader.Import(script("-> Go\n  <<jump Nowhere>>"))
	if got := r.Play(t, "1"); got != "[Go]|!missing_sequence" || len(r.Problems) != 1 ||
		r.Problems[0].Severity != content.Warning || r.Problems[0].Line != 4 {
		t.Error(got, r.Problems)
	}
}

var unreadable = []struct {
	text string
	line int
}{
	{"", 1}, {"Hello there", 1}, {"title: A\n---\nHi", 1}, {"tags:\n---\n===", 2},
	{"title: A\n---\nHi\ntitle: B\n---\n===", 5},
	{script("a\n\xe9"), 4}, {script("<<if true>>\na"), 3}, {script("a\n<<endif>>"), 4}, {script("<<set $a to>>"), 3},
	{script("{1 +"), 3},
	{script("<<wave"), 3}, {script("Hi <<wave>>"), 3}, {script("I am #1 here"), 3}, {script("->"), 3},
	{script("<<enum A>>\n<<case B>>"), 3},
	{script("a\n=== Start\nb"), 5}, {script("a #line:x\nb #line:x"), 4},
	{script("<<declare $a = 1>>\n<<declare $a = 2>>"), 4},
	{script("<<declare $a = not $a>>"), 3}, {script("<<declare $a = 1 > 2>>\n<<set $a to true>>"), 4},
	{script(strings.Repeat("<<if true>>\n", 100)), 3 + ir.MaxNesting},
	{script("{" + strings.Repeat("(", 100) + "}"), 3}, {script("{" + strings.Repeat("1+", 2000) + "1}"), 3},
}

func TestASourceThatCannotBeReadNamesItsLine(t *testing.T) {
	for _, c := range unreadable {
		if r := reader.Import(c.text); r.Project != nil || len(r.Problems) != 1 || r.Problems[0].Line != c.line {
			t.Errorf("%.80q: want a refusal at line %d, got %v", c.text, c.line, r.Problems)
		}
	}
}

func TestEncodingsAndLineEndsReadAlike(t *testing.T) {
	text := script("-> A\n\tTom: Hi.")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
	for _, other := range []string{
		"\uFEFF" + text, strings.ReplaceAll(text, "\n", " \r\n"), strings.ReplaceAll(text, "\n", "\r"), utf16,
	} {
		if got, want := reader.Import(other).YAML(), reader.Import(text).YAML(); got != want {
			t.Errorf("%q gave\n%s", other, got)
		}
	}
}

func TestFilesThatWereJoinedKeepTheirNodes(t *testing.T) {
	if got := reader.Import("\uFEFF" + script("<<jump B>>") + "\n\uFEFFtitle: B\n---\nThere.\n===").
		Play(t); got != "There." {
		t.Error(got)
	}
}

func TestASlipOfTheKeyboardIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		"<<Jump B>>": "Did you mean <<jump>>?", "<<set $a to “b”>>": "curled the quotes",
	} {
		if r := reader.Import(script(line)); len(r.Problems) != 1 || !strings.Contains(r.Problems[0].Message, want) {
			t.Errorf("%s: %v", line, r.Problems)
		}
	}
}

func TestAnImportAddsToAProject(t *testing.T) {
	first := reader.Import(script("<<declare $gold = 2>>\nTom: Hi.\n<<jump Shop>>")).Project
	r := reader.Into(first, "title: Shop\n---\nTom: {$gold}\ntom: {visited(\"Start\")}\n===")
	if got := r.Play(t); got != "Tom> Hi.|Tom> 2|tom> true" || len(r.Project.Characters) != 2 {
		t.Error(got, r.YAML())
	}
	for _, taken := range []string{
		script("Again"), "title: B\n---\n<<declare $gold = 1>>\n===", "title: B\n---\n<<set $gold to true>>\n===",
	} {
		if r := reader.Into(first, taken); r.Project != nil || r.Lines(content.DuplicateName) == nil {
			t.Errorf("%q: %v", taken, r.Problems)
		}
	}
}

func TestAnImportedStartBecomesOneEntry(t *testing.T) {
	target := loader.Link([]*source.File{parse.File("a.yaml", []byte("sequences: {a: []}"))})
	if got := reader.Into(target, "title: B\n---\n===\ntitle: Start\n---\n===").YAML(); !strings.Contains(got,
		"entries: [Start, B]\n") {
		t.Error(got)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range plays {
		if len(c.body) < 1000 {
			f.Add(script(c.body))
		}
	}
	f.Fuzz(func(t *testing.T, text string) { reader.Import(text).Check(t) })
}

func BenchmarkImport(b *testing.B) {
	reader.Benchmark(b, "", func(n int) string {
		return fmt.Sprintf(`title: N%[1]d
position: 1,2
---
<<declare $v%[1]d = 0>>
Tom: You have {$v%[1]d} [b]coins[/b]. #line:a%[1]d
<<if $v%[1]d > 2 and not visited("N%[1]d")>>
    <<shake camera 2>>
<<endif>>
=> Ann: Well?
=> Ann: Again? <<if $v%[1]d > 1>>
-> Go on.
    <<set $v%[1]d += dice(6)>>
    <<jump N%[2]d>>
-> Stay.
===
`, n, n/2)
	})
}

func TestAnyScriptImportsWithoutErrors(t *testing.T) {
	reader.CheckRandomSources(t, map[byte][]string{
		'v': {"$a", "$b", "$c"},
		'n': {"Start", "B", "G", "Gone"},
		'e': {"§v", "1", "2.5", `"B"`, `""`, "true", "$k", "E.X", ".Y", "(§e)", "not §e", "-§e", "§e + §e", "§e % §e",
			"§e == §e", "§e < §e", "§e xor §e", "§e and §e",
			"dice(§e)", "f(§e)", "g()", "round(§e)", "string(§e)", "number(§e)", `visited("§n")`,
			`has_any_content("§n")`},
		't': {
			"Hi", "Tom: {§e}", "§t §t", `[plural value={§e} one="a" other="% b"/]`,
			`[select value={§e} a="%" 1="{§e}"/]`, "[b]",
		},
		'c': {"", " <<if §e>>", " <<once>>", " <<once if §e>>", " #tag // remark"},
		's': {"§t§c", "§s\n§s", "§s\n§s", "<<set §v to §e>>", "<<set §v += §e>>", "<<jump §n>>", "<<detour §n>>",
			"<<jump {§e}>>", "<<detour {§v}>>", "<<act {§e} x>>", "// remark",
			"<<if §e>>\n§s\n<<elseif §e>>\n§s\n<<else>>\n<<endif>>", "<<once>>\n§s\n<<endonce>>",
			"-> §t§c\n  §t\n-> §t§c", "=> §t§c\n  <<stop>>\n=> §t§c"},
	}, script("<<enum E>>\n<<case X>>\n<<case Y>>\n<<endenum>>\n<<declare $k = §v == §e>>\n§s\n§s\n=== B\n§s\n"+
		"=== G; when: §e\n§s\n=== G; when: once\n§s"))
}

func TestASpeakerIsOneCharacterHoweverAnAccentIsStored(t *testing.T) {
	if got := reader.Into(loader.Link(nil), "title: Start\n---\nZo\u00e9: One.\nZoe\u0301: Two.\n===").
		YAML(); strings.Contains(got, "_2") {
		t.Error(got)
	}
}
