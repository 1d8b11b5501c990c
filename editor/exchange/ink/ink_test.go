package ink_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/plotloom/plotloom/editor/exchange/ink"
	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/ir/irtest"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

var read irtest.Reader = func(sources []ir.Source, target *content.Project) *ir.Project {
	return ink.Read(sources, target, func(path string) ([]byte, error) { return fs.ReadFile(fstest.MapFS{}, path) })
}

func TestAStoryPlaysAsInInkjs(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/plays.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		script, shown := archive.Files[i], strings.Split(strings.TrimSpace(string(archive.Files[i+1].Data)), "\n")
		t.Run(script.Name, func(t *testing.T) {
			result := read.Import(string(script.Data))
			got, want := result.Play(t, strings.Fields(shown[0])[1:]...), strings.Join(shown[1:], "|")
			if got != want || result.Lines(ir.NotImported) != nil {
				t.Errorf("got  %s\nwant %s\n%v\n%s", got, want, result.Problems, result.YAML())
			}
		})
	}
}

func TestTheResultIsWhatAWriterWouldHaveWritten(t *testing.T) {
	got := read.Import(`VAR coins = 3 // For the ferry.
-> dock
// The first scene.
== dock
TODO: Too curt?
Ferryman: Where to? <>
Be quick. #gruff
* (asked) [Ask the price.]
  Ferryman: Two coins{coins < 2:, which you lack}.
  * * Pay.
      ~ pay(coins, 2)
  * * [Haggle.] -> dock
+ [Leave.] -> END
- {asked: He nods.}
-> END
== function pay(ref purse, price)
~ purse -= price
`).YAML()
	const want = `project:
  start: dock
  collapse_spaces: true
  limits: {depth: 2000, steps: 1000000}

characters:
  ferryman: {name: Ferryman}

variables:
  coins:
    start: 3
    note: For the ferry.

sequences:
  dock:
    comments:
      - The first scene.
    steps:
    - ferryman: Where to? Be quick.
      tags: [gruff]
      comments:
        - "TODO: Too curt?"
    - choose:
        - text: Ask the price.
          once: true
          then:
            - grant: asked
            - ferryman: Two coins{select(coins < 2, ", which you lack", "")}.
            - choose:
                - text: Pay.
                  once: true
                  then:
                    - say: Pay.
                    - call: pay
                      with: {price: 2}
                - text: Haggle.
                  once: true
                  goto: dock
        - text: Leave.
          goto: END
    - say: He nods.
      when: asked
    - goto: END

  pay:
    params: {price: 0}
    steps:
    - set: coins -= price
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAMistakeIsRefusedWithItsLine(t *testing.T) {
	for script, want := range map[string]string{
		"A.\nOnward. ->\n":                        "2: This divert has no target",
		"A.\nYou have {gold coins.\n":             "2: This “{” is never closed",
		"{true:\n  A.\n== knot\nB.\n":             "1: This “{” is still open at line 3",
		"A.\n-> nowhere\n":                        "2: There is no knot",
		"A.\n~ gold = 1\n":                        "2: There is no variable “gold”",
		"A.\n{roll(2)}\n":                         "2: There is no function “roll”",
		"-> k(1)\n== k\nA.\n":                     "1: The number of arguments is 1, but “k” takes 0",
		"== k\nA.\n== k\nB.\n":                    "3: “k” is already declared, at a:1",
		"A.\n* [Open\n":                           "2: This “[” is never closed",
		"A.\nINCLUDE gone.ink\n":                  "2: This INCLUDE cannot be read",
		"LIST a = x\nLIST b = x\n{x}\n":           "3: Several lists have an item “x”",
		"{" + strings.Repeat("(", 999) + "1}\nA.": "1: This is nested past the limit",
	} {
		result := read.Import(script)
		if result.Project != nil || !strings.HasPrefix(firstProblem(result), want) {
			t.Errorf("%.40q: got %s, want a refusal at %s", script, firstProblem(result), want)
		}
	}
}

func firstProblem(result irtest.Result) string {
	if len(result.Problems) == 0 {
		return "no problem"
	}
	return fmt.Sprintf("%d: %s", result.Problems[0].Line, result.Problems[0].Message)
}

func TestADifferenceIsListedAndMarkedInTheProject(t *testing.T) {
	for script, want := range map[string]string{
		"VAR x = 0.1\nA.\n{x + 0.2}\n":                      "3: Plotloom prints, compares and rounds decimals",
		"VAR n = 1\nA. # pose {n}\n":                        "2: A tag cannot hold logic",
		"A <>\n# tag\nB.\nC <>\n# tag\nD.\n":                "1: A tag follows glue",
		"LIST l = a\nA.\n{l == 1: B.}\n":                    "3: ink cannot apply “==” to a list and a number",
		"- A.\n* * B.\n- C.\n":                              "2: This choice has more bullets",
		"LIST l = a\nLIST m = b\nA {LIST_MIN(l + m + b)}\n": "3: This list may hold items of several lists",
	} {
		result := read.Import(script)
		result.Check(t)
		if len(result.Lines(ir.NotImported)) != 1 || !strings.Contains(firstProblem(result), want[2:]) ||
			!strings.Contains(result.YAML(), "Differs from ink: ") {
			t.Errorf("%q: got %s, want %s\n%s", script, firstProblem(result), want, result.YAML())
		}
	}
}

func TestAnExternalIsAnActionOrAQuestion(t *testing.T) {
	result := read.Import("EXTERNAL shake(force)\nEXTERNAL hero()\nEXTERNAL luck()\n" +
		"Run! {shake(2)}\n{hero()} trips{luck() > 3:, but gets up}.\n== function shake(force)\n~ return 0\n")
	if got, want := result.Play(t, "=Ada", "=4"), "shake[]|Run!|hero[]|luck[]|Ada trips, but gets up."; got != want {
		t.Errorf("got %s, want %s\n%s", got, want, result.YAML())
	}
}

func TestAProjectThatAStoryJoinsGetsRoomForItsRecursion(t *testing.T) {
	target := contenttest.Load("project: {start: start}\nsequences: {start: [{say: Own.}]}")
	result := read.Into(target, "{sum(99)}\n== function sum(n)\n{n == 0:\n~ return 0\n}\n~ return n + sum(n - 1)\n")
	if got := result.Play(t, "start_2"); got != "Own.|4950" {
		t.Errorf("got %s\n%s", got, result.YAML())
	}
}

func TestAShuffleDealsEachArm(t *testing.T) {
	for kind, want := range map[string]int{"shuffle": 2, "shuffle once": 1, "shuffle stopping": 1} {
		got := read.Import("- (top) {" + kind + ": a|b|c}\n{top < 6: -> top}\n").Play(t)
		if strings.Count(got, "a") != want || strings.Count(got, "b") != want || !strings.Contains(got, "c") {
			t.Errorf("%s dealt %s", kind, got)
		}
	}
}

func TestRandomScriptsAreRefusedOrPlayable(t *testing.T) {
	read.CheckRandomSources(t, map[byte][]string{
		'b': {"Text.\n", "§l\n§b", "§s\n§b", "{§e:\n§b- else:\n§b}\n", "{cycle:\n- §b- §b}\n", "§b§b"},
		'w': {"§b", "* §t\n§b+ {§e} [§t] §t\n§b- §w", "<- k(§e)\n§w", "{§e: <- k(§e)}\n* ->\n- §w", "§b§w"},
		'l': {"Word", "§t", "§t <>", "<> §t", "Ada: §t #tag", "§t -> k(§e) ->"},
		't': {"word", "word {§e}", "word {§e: §t|§t}", "word {&§t|§t}"},
		's': {"~ n++", "~ n = §e", "~ f(n)", "~ l += a", "-> go(§e)", "->->", "-> DONE"},
		'e': {
			"n", "1", "2.5", `"§t"`, "l", "a", "k", "f(n)", "(§e + §e)", "(§e == §e)", "not §e", "(§e / §e)",
			"RANDOM(1, 3)", "LIST_ALL(l)", "TURNS_SINCE(go)", "CHOICE_COUNT()",
		},
	}, "VAR n = 0\nVAR go = -> k\nLIST l = a, b\n§w== k(x)\n§w== function f(ref y)\n§t\n~ y = §e\n~ return §e\n")
}

func FuzzRead(f *testing.F) {
	f.Add("VAR n = 1\n-> k\n== k\n* (a) {n} A[.] {&b|c} <>\n- {f(n)} -> k\n== function f(ref x)\n~ return x\n")
	f.Fuzz(func(t *testing.T, script string) { read.Import(script).Check(t) })
}

func BenchmarkImport(b *testing.B) {
	read.Benchmark(b, "VAR coins = 9\n-> k0\n== function pay(ref x, n)\n~ x -= n\n", func(n int) string {
		return fmt.Sprintf(`== k%d
Ada: You have {coins} coins{coins > 3:, and more at home}.
The rain {&falls|stops|falls again} on roof %[1]d. <>
* (paid) [Pay.] You pay.
  ~ pay(coins, 1)
  * * Say thanks[.], and bow.
  * * {coins > 2} [Leave.] -> k%d
+ [Wait.] # slow
- {paid: She nods.|She waits.}
-> k%[2]d
`, n, n/2)
	})
}
