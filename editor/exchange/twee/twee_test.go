package twee_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

func TestTheProjectLooksTyped(t *testing.T) {
	r := reader.Import(`:: StoryTitle
The Ferry

:: StoryInit
<<set $gold to 3, $name to "Ada">>

:: Start {"position":"1,2"}
''Welcome'', $name.

<<if $gold gte 2>>[[Pay->Boat][$gold -= 2]]<</if>>
[[Swim]]
`, ":: Boat\n<<goto Swim>>\n")
	want := `project:
  title: The Ferry
  start: Start

variables:
  gold: 3
  name: Ada

sequences:
  Start:
    - say: Welcome, {name}.
    - choose:
        - text: Pay
          when: gold >= 2
          then:
            - set: gold -= 2
            - goto: Boat
        - text: Swim
          goto: Swim
sequences:
  Boat:
    - goto: Swim
`
	if diff := cmp.Diff(want, r.YAML()); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(r.Lines(ir.Dropped), []int{7, 8}) ||
		!slices.Equal(r.Lines(content.MissingSequence), []int{11, 2}) ||
		slices.ContainsFunc(r.Problems, func(p content.Problem) bool { return p.Severity == content.Error }) {
		t.Error(r.Problems)
	}
}

var losses = map[string][]string{
	"Harlowe": {
		"(for: each _x, 1, 2)[_x]", "(undo:)", "(live: 2s)", "|secret)[Hidden]", `(set: $s to (prompt: "Name?", ""))`,
		"(set: $s to 1)",
		"(if: $s's 1st is 'a')", "(print: (a: 1))", "<script>go()</script>", "(goto: (history:)'s last)", "(else:)",
		"(print: $s + '[[B]]')",
	},
	"SugarCube": {
		"<<for _i to 0; _i lt 2; _i++>>x<</for>>", "<<back>>", `<<textbox "$s" "">>`, "<<script>>go()<</script>>",
		"<<set setup.x to 1>>",
		"<<print setup.x>>", "<<set $s to $s + 1>>", "[[Back|previous()]]", "<<unset $s>>", "<input type='text'>",
		"<<= $s || 'you'>>", "$s.toUpperCase()",
	},
}

func TestWhatIsLostIsListedAndKeptInANote(t *testing.T) {
	for format, lines := range losses {
		first := map[string]string{"Harlowe": "(set: $s to 'a')", "SugarCube": "<<set $s to 'a'>>"}[format]
		for _, line := range lines {
			r := reader.Import(story(format, first+"\n"+line))
			r.Check(t)
			noted := false
			for step := range r.Project.Sequence("A").Walk() {
				noted = noted || strings.Contains(step.Note, "Not imported from line 5: "+line)
			}
			if !slices.Equal(r.Lines(ir.NotImported), []int{5}) || !noted {
				t.Errorf("%s: %v\n%s", line, r.Problems, r.YAML())
			}
		}
	}
}

func TestALostMacroLeavesTheRestPlayable(t *testing.T) {
	for format, body := range map[string]string{
		"Harlowe":   `(set: $name to (prompt: "Name?", ""))Hi $name.(save-game: "a")` + "\n[[B]]",
		"SugarCube": `<<textbox "$name" "">>Hi $name.` + "\n[[B]]",
	} {
		if got := reader.Import(story(format, body)).Play(t, "1"); got != "Hi .|[B]|There." {
			t.Errorf("%s: %s", format, got)
		}
	}
}

func TestCodeOfTheWholeStoryIsListed(t *testing.T) {
	r := reader.Import(story("Chapbook", "Hi.\n:: Code [script]\ngo()\n:: Look [stylesheet]\nb {}"))
	if got := r.Play(t); got != "Hi." || !slices.Equal(r.Lines(ir.NotImported), []int{1, 5}) ||
		!slices.Equal(r.Lines(ir.Dropped), []int{7}) {
		t.Error(got, r.Problems)
	}
}

func TestAnyMacroShowsThatAStoryIsSugarCube(t *testing.T) {
	r := reader.Import(":: A\nHi.\n<<audio \"rain\" play>>")
	if got := r.Play(t); got != "Hi." || !slices.Equal(r.Lines(ir.NotImported), []int{3}) {
		t.Error(got, r.Problems)
	}
}

func TestASourceThatCannotBeReadNamesItsLine(t *testing.T) {
	for text, line := range map[string]int{
		"": 1, "::\nx": 1, ":: A\n\xe9": 2, ":: A [x\n": 1, ":: A\n:: A\n": 2,
		":: A\n:: " + strings.Repeat("b", 2000): 2, ":: StoryData\n{\n\"start\": A}\n:: A": 3,
		story("SugarCube", "a\n<<if true>>b"): 5, story("SugarCube", "<</if>>"): 4,
		story("SugarCube", "<<set $a to 'b>>"): 4,
		story("Harlowe", "a\n(if: true)[b"):    5, story("Harlowe", "(set: $a to 1"): 4,
		story("Harlowe", strings.Repeat("(if: true)[", 100)):   4,
		story("SugarCube", strings.Repeat("<<if true>>", 100)): 4,
	} {
		if r := reader.Import(text); r.Project != nil || len(r.Problems) != 1 || r.Problems[0].Line != line {
			t.Errorf("%.80q: want a refusal at line %d, got %v", text, line, r.Problems)
		}
	}
}

func TestFilesThatWereJoinedKeepTheirPassages(t *testing.T) {
	if got := reader.Import("\uFEFF:: A\n[[B]]\n\uFEFF:: B\nThere.").Play(t, "1"); got != "[B]|There." {
		t.Error(got)
	}
}

func TestIncludesThatMultiplyMeetALimit(t *testing.T) {
	text := ":: P30\n[[P0]]\n"
	for n := range 30 {
		text += fmt.Sprintf(":: P%d\n(display: 'P%[2]d')(display: 'P%[2]d')\n", n, n+1)
	}
	if r := reader.Import(text); r.Project != nil || r.Lines(content.Limit) == nil {
		t.Error(r.Problems)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range plays {
		f.Add(false, c.harlowe)
		f.Add(true, c.sugarCube)
	}
	for format, lines := range losses {
		f.Add(format == "SugarCube", strings.Join(lines, "\n"))
	}
	f.Fuzz(func(t *testing.T, sugarCube bool, body string) {
		reader.Import(story(map[bool]string{false: "Harlowe", true: "SugarCube"}[sugarCube], body)).Check(t)
		reader.Import(body).Check(t)
	})
}

func BenchmarkHarlowe(b *testing.B) {
	reader.Benchmark(b, "", func(n int) string {
		return fmt.Sprintf(`:: P%[1]d {"position":"1,2"}
(set: $v%[1]d to it + (random: 1, 6))
You have ''$v%[1]d'' coins, and the ferry is (if: $v%[1]d > 3)[near](else:)[far].
The water is grey, and the gulls are loud.
(if: $v%[1]d > 2)[ [[Pay->P%[2]d]] ]
[[Wait->P%[1]d]]
`, n, n/2)
	})
}

func BenchmarkSugarCube(b *testing.B) {
	reader.Benchmark(b, "", func(n int) string {
		return fmt.Sprintf(`:: P%[1]d {"position":"1,2"}
<<set $v%[1]d += random(1, 6)>>
You have ''$v%[1]d'' coins, and the ferry is <<if $v%[1]d gt 3>>near<<else>>far<</if>>.
The water is grey, and the gulls are loud.
<<if $v%[1]d gt 2>>[[Pay->P%[2]d]]<</if>>
[[Wait->P%[1]d]]
`, n, n/2)
	})
}

func TestAnyStoryImportsWithoutErrors(t *testing.T) {
	const passages = "§s§s§s\n:: C\n§s§s\n:: StoryInit [startup]\n§s§s\n:: PassageFooter [footer]\n§s"
	grammar := func(values, macros []string) map[byte][]string {
		return map[byte][]string{
			'v': {"$a", "$b", "_c"},
			'n': {"A", "B", "C", "Gone", "END"},
			'e': append([]string{"§v", "1", "2.5", "'§n'", "''", "true", "(§e)", "not §e", "§e + §e", "§e / §e",
				"§e % §e", "§e is §e", "§e > §e", "§e or §e"}, values...),
			's': append([]string{"word ", " ", "\n", "§v ", "§s§s", "§s§s§s", "[[§n]]", "[[§v->§n]]", "''§s''",
				"<!-- remark -->"}, macros...),
		}
	}
	reader.CheckRandomSources(t,
		grammar([]string{
			"it", "visits", "(a: §e)", "(random: §e, §e)", "(either: §e, §e)", "§e contains §e",
			"(cond: §e, §e, §e)", "(str: §e)",
		},
			[]string{"(set: §v to §e)", "(if: §e)[ §s]", "(else-if: §e)[ §s]", "(else:)[ §s]", "(print: §e)",
				"(goto: §e)",
				"(display: §e)", "(link: §e)[ §s]", "(link-goto: §e)", "{§s}"}), story("Harlowe", passages))
	reader.CheckRandomSources(t,
		grammar([]string{
			"[§e]", "{x: §e}", "random(§e, §e)", "either(§e, §e)", "§v.includes(§e)", "(§e ? §e : §e)",
			"visited('§n')", "passage()",
		},
			[]string{"<<set §v to §e>>", "<<run §v.push(§e)>>", "<<if §e>>§s<</if>>",
				"<<if §e>>§s<<elseif §e>>§s<<else>>§s<</if>>", "<<= §e>>", "<<goto `§e`>>", "<<include `§e`>>",
				"<<link `§e`>>§s<</link>>", "[[x|§v][§v to §e]]",
				"<<switch §e>><<case 1>>§s<<default>>§s<</switch>>"}), story("SugarCube", passages))
}
