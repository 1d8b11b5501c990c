package loader_test

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/loader"
)

// problemCase is content with exactly one problem: its “line:column code”, and a part of its message.
type problemCase struct{ text, at, says string }

func places(p *content.Project) string {
	var found []string
	for _, problem := range p.Problems {
		found = append(found, fmt.Sprintf("%d:%d %s", problem.Line, problem.Column, problem.Code))
	}
	return strings.Join(found, ", ")
}

func expectProblem(t *testing.T, p *content.Project, c problemCase) {
	t.Helper()
	if places(p) != c.at || !strings.Contains(p.Problems[0].Message, c.says) {
		t.Errorf("%.200s\n got %s %.300q\nwant %s %q", c.text, places(p), p.Problems, c.at, c.says)
	}
}

// withStep puts a step on line 5, from column 7.
func withStep(step string) *content.Project {
	return contenttest.Load(`
		characters: {elder: {name: The Elder}}
		variables: {hero: Ada, gold: 1}
		sequences:
		  start:
		    - ` + step + `
		keys: {ring: {external: true}, rich: {computed: gold > 9}}
		trees: {crafts: {nodes: {knots: }}}`)
}

func TestProblemsInAStep(t *testing.T) {
	for _, c := range []problemCase{
		{"eldr: Hello.", "5:7 unknown-field", "Did you mean “elder”?"},
		{"The Elder: Hello.", "5:7 unknown-field", "Did you mean “elder”?"},
		{"sya: Hello.", "5:7 unknown-field", "Did you mean “say”?"},
		{"stranger: Hello.", "5:7 unknown-field", "add them to the characters"},
		{"{say: Ça, whne: ring}", "5:17 unknown-field", "Did you mean “when”?"},
		{"{say: a, repeat: true}", "5:16 unknown-field", "goes with “choose”"},
		{"text: a", "5:7 unknown-field", "belongs to an option"},
		{"choose: [{text: a, set: gold = 1}]", "5:26 unknown-field", "its steps under “then”"},

		{"{say: a, say: b}", "5:16 duplicate-name", "also at story.yaml:5"},
		{"vary: [{say: a, id: x}, {say: b, id: x}]", "5:44 duplicate-name", "The id “x”"},

		{"{say: a, goto: END}", "5:16 bad-value", "both “say” and “goto”"},
		{"when: ring", "5:7 bad-value", "needs a verb"},
		{"else: []", "5:7 bad-value", "belongs to the “if” above"},
		{"say:Hello", "5:7 bad-value", "A space is missing"},
		{"goto start", "5:7 bad-value", "A colon is missing"},
		{"Hello there", "5:7 bad-value", `say: "Hello there"`},
		{"END", "5:7 bad-value", "goto: END"},
		{"call: END", "5:13 bad-value", "cannot be called"},
		{"goto: [start]", "5:13 bad-value", "this is a list"},
		{"return: gone", "5:15 unknown-name", "is not a variable"},
		{"if: ring", "5:7 bad-value", "needs a “then”"},
		{"ask: dice", "5:7 bad-value", "needs an “into”"},
		{"set: {gold: 1}", "5:12 bad-value", "set: gold = 5"},
		{"grant: rich", "5:14 bad-value", "computed key"},
		{"grant: gold", "5:14 bad-value", "is a variable"},
		{"grant: a, b", "5:14 bad-value", "as in [a, b]"},
		{"{say: a, once: yes}", "5:22 bad-value", "true or false"},
		{"{say: a, when: [ring, rich]}", "5:22 bad-value", "not a list"},
		{"{vary: [], order: cylce}", "5:25 bad-value", "Did you mean “cycle”?"},
		{"choose: [{goto: END}]", "5:16 bad-value", "needs a “text”"},
		{"choose: [{text: a, goto: END, then: []}]", "5:26 bad-value", "only one of"},

		{`set: gold = "many"`, "5:12 bad-expression", "a whole number is needed"},
		{"{say: a, when: gold = 1}", "5:27 bad-expression", "“==”"},
		{"{say: a, when: !ring }", "5:22 bad-expression", "“not”"},
		{"say: Hi {hero", "5:15 bad-expression", "never closed"},
		{"say: I roll {random(1, 6)}", "5:20 bad-expression", "set"},
		{"set: gold = flor(1.5)", "5:19 bad-expression", "Did you mean “floor”?"},
		{"goto: $gold", "5:13 bad-expression", "type: sequence"},

		{"say: Hello {heor}", "5:19 unknown-name", "Did you mean “hero”?"},
		{"{say: a, when: glod > 1}", "5:22 unknown-name", "Did you mean “gold”?"},
		{"set: ring = true", "5:12 unknown-name", "is a key"},
		{"take: knot", "5:13 unknown-name", "Did you mean “knots”?"},
		{"{ask: dice, into: roll}", "5:25 unknown-name", "no variable “roll”"},

		{"call: stort", "5:13 missing-sequence", "Did you mean “start”?"},
		{"goto: end", "5:13 missing-sequence", "Did you mean “END”?"},

		{"{if: ring, then: [return, {say: a}, {say: b}]}", "5:33 dead-step", "never runs"},
		{"{if: ring, then: END, else: start}\n    - say: a", "6:7 dead-step", "“if”"},
		{"choose: [{text: a, goto: END}]\n    - say: a", "6:7 dead-step", "“choose”"},
		{"{say: a, when: any()}", "5:22 suspicious-rule", "slip"},
		{`{say: a, when: "at_least(0, ring)"}`, "5:22 suspicious-rule", "slip"},
		{`{say: a, when: "at_least(2, ring)"}`, "5:22 suspicious-rule", "slip"},
		{`{say: a, when: "select(any(), ring, true)"}`, "5:22 suspicious-rule", "never holds"},
		{`{say: a, when: "ring == at_least(0, ring)"}`, "5:22 suspicious-rule", "always holds"},
		{`say: "{select(at_least(2, ring), 1, 2)}"`, "5:12 suspicious-rule", "never holds"},
		{`set: gold = select(any(), 1, 2)`, "5:12 suspicious-rule", "never holds"},
		{"{say: a, when: rich and rnig}", "5:31 never-granted", "Did you mean “ring”?"},
		{"{say: a, when: True}", "5:22 never-granted", "Did you mean “true”?"},
	} {
		expectProblem(t, withStep(c.text), c)
	}
}

func TestWhatWritersType(t *testing.T) {
	for text, c := range map[string]problemCase{
		"Well: no":       {`"Well: no"`, "syntax", "colon"},
		"Listen:":        {`"Listen:"`, "syntax", "colon"},
		`"Hi," she said`: {`'"Hi," she said'`, "syntax", "starts with a quote"},
		"'Tis a pity":    {`"'Tis a pity"`, "syntax", "starts with a quote"},
		"*sighs*":        {`"*sighs*"`, "syntax", "“*”"},
		"@home":          {`"@home"`, "syntax", "“@”"},
		"- no":           {`"- no"`, "syntax", "“-”"},
		"[laughs] No.":   {`"[laughs] No."`, "syntax", "list"},
		"{hero} waves":   {`"{hero} waves"`, "syntax", "“{”"},
		`"C:\path"`:      {`'C:\path'`, "syntax", "backslash"},
		"[laughs]":       {`"[laughs]"`, "bad-value", "list"},
		"{hero}":         {`"{hero}"`, "bad-value", "braces"},
		"I am #1":        {`"I am #1"`, "cut-text", "comment"},
		"&then we left":  {`"&then we left"`, "cut-text", "“&”"},
		"!Hola amigo":    {`"!Hola amigo"`, "cut-text", "“!”"},
		"!!! wow":        {`"!!! wow"`, "cut-text", "“!”"},
	} {
		p := withStep("say: " + text)
		expectProblem(t, p, problemCase{text, "5:12 " + c.at, c.says})
		expectProblem(t, p, problemCase{text, "5:12 " + c.at, "- say: " + c.text})
		if fixed := withStep("say: " + c.text); len(fixed.Problems) > 0 {
			t.Errorf("the advice for %s does not load: %v", text, fixed.Problems)
		}
	}
}

func TestAProblemAfterAnEscapeHasItsOwnPlace(t *testing.T) {
	for _, text := range []string{
		`"a\/b \ud83d\udd14 {glod}"`, `"\"\_\e\u00e9 {glod}"`, `'it''s {glod}'`, "|\n        a\n        {glod}",
	} {
		problems := contenttest.Load("sequences:\n  start:\n    - say: " + text + "\n").Problems
		if len(problems) != 1 || problems[0].Place.Text() != "glod" {
			t.Errorf("%s gives %v", text, problems)
		}
	}
}

func TestTextInsideBraces(t *testing.T) {
	for _, c := range []problemCase{
		{"choose: [{text: @home, goto: END}]", "5:15 syntax", `{text: "@home", goto: END}`},
		{"{say: Well, why?}", "5:13 bad-value", `{say: "Well, why?"}`},
		{"{say: Well, no}", "5:13 bad-value", `{say: "Well, no"}`},
		{"{say: [laughs] No}", "5:7 syntax", `{say: "[laughs] No"}`},
		{"{do: x, with: {a: {gold}}}", "5:25 bad-value", `{a: "{gold}"}`},
		{"{do: x, with: {a: Hi, there}}", "5:25 cut-text", `{a: "Hi, there"}`},
	} {
		expectProblem(t, withStep(c.text), c)
	}
}

func TestProblemsInAFile(t *testing.T) {
	const nodes = "trees:\n t:\n  nodes:\n   "
	for _, c := range []problemCase{
		{"sequences:\n  start:\n    - say: a\n \t- say: b", "4:2 syntax", "tab"},
		{"sequences:\n  start:\n    - say: a\n   - say: b", "4:4 syntax", "indented"},
		{"sequences:\n  start:\n    - say: a\u2028b", "3:5 syntax", "invisible line break"},
		{"sequences:\n<<<<<<< HEAD\n  a: []\n=======\n>>>>>>> theirs", "2:1 syntax", "merge conflict"},
		{"project: {title: Caf\xe9}", "1:21 syntax", "UTF-8"},
		{"sequence: {}", "1:1 unknown-field", "Did you mean “sequences”?"},
		{"sequences:\n  a: []\n  a: []", "3:3 duplicate-name", "story.yaml:2"},
		{"variables: {café: 1, cafe\u0301: 2}", "1:22 duplicate-name", "The variable"},
		{"variables: {a: 1}\nkeys: {a: }", "2:8 duplicate-name", "share their names"},
		{"project: {}\n---\nproject: {}", "3:1 duplicate-name", "story.yaml:1"},
		{"sequences: {a: []}\nrenamed: {sequences: {a: b}}", "2:23 duplicate-name", "still in use"},
		{"keys: {a: }\nrenamed: {variables: {a: b}}", "2:23 duplicate-name", "still in use"},
		{"renamed: {nodes: {a: b, b: a}}", "1:19 bad-value", "circle"},
		{"project: {format: 2}\nsongs: []", "1:19 bad-value", "upgrade"},
		{"variables: {not: 1}", "1:13 bad-value", "rule language"},
		{"variables: {2nd: 1}", "1:13 bad-value", "digit"},
		{"variables: {n: {type: int, start: 1.5}}", "1:35 bad-value", "whole number"},
		{"variables: {n: 9223372036854775808}", "1:16 bad-value", "too large"},
		{"characters: {say: }", "1:14 bad-value", "field of a step"},
		{"characters: {a: {color: red}}", "1:25 bad-value", `"#d393f0"`},
		{"sequences: {END: []}", "1:13 bad-value", "cannot name a sequence"},
		{"variables: {g: 0}\n" + nodes + "a: {cost: {g: 1,200}}", "5:18 bad-value", "thousands"},
		{"keys: {a: {computed: b}, b: {computed: a}}", "1:22 bad-expression", "a → b → a"},
		{nodes + `a: {requires: can_take("a")}`, "4:18 bad-expression", "cycle"},
		{"project: {start: gone}", "1:18 missing-sequence", "“gone”"},
		{nodes + "a: {requires: nowhere}", "4:18 ungrantable", "“nowhere”"},
		{nodes + "a: {requires: a}", "4:18 ungrantable", "nothing else grants"},
		{
			nodes + "a: {requires: b}\n   b: {requires: a}", "4:18 unreachable-node, 5:18 unreachable-node",
			"never be taken",
		},
		{nodes + "a: {requires: not guild}", "4:22 never-granted", "“guild”"},
		{nodes + "a: {grants: []}", "4:16 grants-nothing", "grants no key"},
		{"sequences:\n  start: []\n  orphan: []", "3:3 unused-sequence", "“entries”"},
	} {
		expectProblem(t, contenttest.Load(c.text), c)
	}
}

func TestTextThatYAMLReadsAnotherWay(t *testing.T) {
	for _, c := range []problemCase{
		{"say: 'Tis a pity\n    - elder: Keep on truckin'", "5:12 misread", "takes in “- elder: Keep on"},
		{"say: Bye.\n       - return", "5:12 misread", "indented too far"},
		{"say: Bye.\n        goto:END", "5:12 misread", "takes in “goto:END”"},
		{"say: one\n        two #3", "5:12 cut-text", "last line"},
		{"say: !", "5:12 cut-text", `say: "!"`},
		{"say: &", "5:12 syntax", `say: "&"`},
		{"{do: x, with: {a:1}}", "5:22 misread", "a: 1"},
		{"{do: x, with: {a: “b”}}", "5:25 misread", "curly quotes"},
		{"{do: x, with: {a: −5}}", "5:25 misread", "not as a number"},
		{"{do: x, with: {a: 5\u00a0}}", "5:25 misread", "unusual space"},
		{"do: x\n      with: 1,5", "6:13 misread", "not as a number"},
		{"say: a\n      tags: b, c", "6:13 misread", "[b, c]"},
	} {
		expectProblem(t, withStep(c.text), c)
	}
	for _, sound := range []string{
		"say: “Well, no”", "say: Shall we\n        return", "say: |\n        - say: this",
		`{do: x, with: ["1,5", 1.2.3, 1:30]}`,
	} {
		if p := withStep(sound); len(p.Problems) > 0 {
			t.Errorf("%q gives %v", sound, p.Problems)
		}
	}
}

func TestWhatIsPastedIsNamed(t *testing.T) {
	const start = "sequences:\n  start:\n"
	for _, c := range []problemCase{
		{start + "    – say: a", "3:5 bad-value", "long dash"},
		{start + "    - say: a\n    • say: b", "4:5 syntax", "bullet"},
		{start + "    -say: a", "3:5 bad-value", "space is missing after the “-”"},
		{start + "    - say\u00a0: a", "3:7 unknown-field", "beside this colon"},
		{start + "    - say：你好", "3:7 bad-value", "wide “：”"},
		{start + "\u3000\u3000- say: a", "3:1 unknown-field", "ordinary spaces"},
		{start + "    - goto: END\u200b", "3:13 missing-sequence", "U+200B"},
		{start + "    - {say: a, when: 2 × 2 > 1}", "3:24 bad-expression", "“*”"},
		{start + "||||||| base", "3:1 syntax", "merge conflict"},
		{start + "\ufeff---\nkeys: {}", "3:1 syntax", "byte order mark"},
		{start + " \x00 \x00-\x00", "3:2 syntax", "PowerShell"},
		{start + "\x00\x00", "3:1 syntax", "zero bytes"},
		{"```yaml\n" + start + "```", "1:1 syntax", "code fence"},
		{"// The start\n" + start, "1:1 syntax", "“#”"},
		{"{\\rtf1\\ansi\n}", "1:2 unknown-field", "plain text"},
		{"\xff\xfe#\x00a", "1:3 syntax", "cut short"},
	} {
		expectProblem(t, contenttest.Load(c.text), c)
	}
	expectProblem(t, loader.LoadFile(folderOf("a.json", `{"keys": {},}`), "a.json"),
		problemCase{"", "1:13 syntax", "no comma after the last"})
}

func TestTheLineOfASlipIsFoundInALongFile(t *testing.T) {
	long := "sequences:\n  start:\n" + strings.Repeat("    - say: a\n", 2000)
	expectProblem(t, contenttest.Load(long+"   - say: b\n"+long), problemCase{"", "2003:4 syntax", "indented"})
}

func TestThePageOfProblemsHasEachCodeUnderItsSeverity(t *testing.T) {
	page, err := os.ReadFile("../../docs/problems.md")
	declarations, errSource := os.ReadFile("../content/problem.go")
	if err := errors.Join(err, errSource); err != nil {
		t.Fatal(err)
	}
	declared, listed := map[string]content.Severity{}, map[string]content.Severity{}
	for _, code := range regexp.MustCompile(`Code += "(.+)"`).FindAllStringSubmatch(string(declarations), -1) {
		declared[code[1]] = content.Code(code[1]).Severity()
	}
	errorRows, warningRows, _ := strings.Cut(string(page), "## Warnings")
	for severity, rows := range map[content.Severity]string{content.Error: errorRows, content.Warning: warningRows} {
		for _, row := range regexp.MustCompile("(?m)^\\| `(.+?)`").FindAllStringSubmatch(rows, -1) {
			listed[row[1]] = severity
		}
	}
	if diff := cmp.Diff(declared, listed); diff != "" || len(declared) == 0 {
		t.Errorf("(-declared +listed)\n%s", diff)
	}
}

func TestABrokenStepHidesNoOther(t *testing.T) {
	p := contenttest.Load(`
		sequences:
		  start:
		    - say: Well: no
		    - say: *sighs*
		    - {say: a, when: lamp}
		    - {say: b, when: lamp}
		    - goto: gone`)
	if got, want := places(p),
		"3:12 syntax, 4:12 syntax, 5:22 never-granted, 6:22 never-granted, 7:13 missing-sequence"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAMisspeltNameHidesNoOtherInItsLine(t *testing.T) {
	for step, want := range map[string]string{
		"say: Hi {heor}, have {glod}":                "5:16 unknown-name, 5:29 unknown-name",
		`{say: a, when: glod > 1 and taken("knot")}`: "5:22 unknown-name, 5:42 unknown-name",
		"set: glod = gld + 1":                        "5:12 unknown-name, 5:19 unknown-name",
	} {
		if got := places(withStep(step)); got != want {
			t.Errorf("%s: got %s, want %s", step, got, want)
		}
	}
}

func TestOnlyAMissingSequenceIsAnErrorThatPlays(t *testing.T) {
	if !withStep("goto: gone").Playable() || !withStep("say: I am #1").Playable() || withStep("take: gone").Playable() {
		t.Error("Playable is wrong")
	}
}
