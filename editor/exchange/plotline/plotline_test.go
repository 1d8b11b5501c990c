package plotline

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

func linked(text string) *content.Project {
	return loader.Link([]*source.File{parse.File("story.yaml", []byte(text))})
}

// imported gives nil if the file is refused.
func imported(
	target *content.Project, name, text string,
) (p *content.Project, yaml string, problems []content.Problem) {
	made := Read([]ir.Source{{Path: name, Data: []byte(text)}}, target, "")
	if !made.Refused {
		var files []*source.File
		p, files = made.AddTo(target, []string{"new.yaml"})
		if p != nil {
			yaml = files[0].Text
		}
	}
	return p, yaml, made.Sorted()
}

var nothing = loader.Link(nil)

func sameJSON(want, got string) string {
	var a, b any
	if json.Unmarshal([]byte(want), &a) != nil || json.Unmarshal([]byte(got), &b) != nil {
		return "not JSON: " + want + got
	}
	return cmp.Diff(a, b)
}

const (
	hubJSON = `{"hub": [
  {"When": {"rule": {"All": [{"Not": {"Has": "ring"}}, {"Any": [{"Has": "a"}, {"AtLeast": {"count": 1, "requirements": [{"Has": "a"}]}}]}]},
    "step": {"Act": {"Say": {"who": "Old Man", "line": "Well: {no}?"}}}}},
  {"Act": {"Shake": {"strength": -2.5, "times": 10, "at": ["x", "1", true, null]}}},
  {"Act": "Fade"}, {"Act": {"Grant": "a"}}, {"Call": "well"},
  {"Act": {"Choose": [["Go.", "well"], ["Stay.", null]]}}],
 "well": [{"Branch": {"rule": {"Has": "a"}, "if_true": "hub", "if_false": null}}, {"Goto": null}, "Return"]}`
	hubYAML = `hub:
- !When
  rule: !All [!Not {Has: &key ring}, !Any [!Has a, !AtLeast {count: 1, requirements: [!Has a]}]]
  step: !Act {Say: {who: Old Man, line: 'Well: {no}?'}}
- Act: !Shake {strength: -2.5, times: 10, at: [x, "1", true, ~]}
- !Act Fade
- !Act {Grant: a}
- !Call well
- Act: !Choose [[Go., &well well], [Stay., null]]
---
well:
- !Branch {rule: !Has a, if_true: hub}
- !Goto null
- !Return
`
	hubRON = `#![enable(implicit_some)]
Library({ /* a /* nested */ comment */
  "hub": [
    When(rule: All([Not(Has("ring")), Any([Has('a'), AtLeast(count: 1, requirements: [Has(a)])])]),
      step: Act(Say((who: "Old\u{20}Man", line: r#"Well: {no}?"#)))), // a line
    Act(Shake(strength: -2.5f32, times: 0_1_0, at: ("x", "1", true, None))),
    Act(Fade), Act(Grant("a")), Call(Id("well")),
    Act(Choose([("Go.", Some("well")), ("Stay\x2e", None),])),
  ],
  Id("well"): [Branch(rule: Has("a"), if_true: "hub", if_false: None), Goto(None), Return],
})`
)

func TestEachNotationReadsTheSame(t *testing.T) {
	const want = `project:
  start: hub

characters:
  old_man: {name: Old Man}

keys:
  ring: {external: true}

sequences:
  hub:
    - old_man: "Well: {{no}}?"
      when: not ring and (a or at_least(1, a))
    - do: Shake
      with: {strength: -2.5, times: 10, at: [x, "1", true, null]}
    - do: Fade
    - grant: a
    - call: well
    - choose:
        - text: Go.
          goto: well
        - text: Stay.
          goto: END

  well:
    - if: a
      then: hub
      else: END
    - goto: END
    - return
`
	for name, text := range map[string]string{
		"a.json": hubJSON, "a.yaml": hubYAML, "a.RON": "\ufeff" + strings.ReplaceAll(hubRON, "\n", "\r\n"),
	} {
		p, got, problems := imported(nothing, name, text)
		if diff := cmp.Diff(want, got); diff != "" || problems != nil {
			t.Fatalf("%s: %v\n%s", name, problems, diff)
		}
		if back, problems := Library(p); sameJSON(hubJSON, string(back)) != "" || problems != nil {
			t.Errorf("%s: %v\n%s", name, problems, sameJSON(hubJSON, string(back)))
		}
	}
}

func TestNamesThatContentCannotSpell(t *testing.T) {
	p, got, problems := imported(linked("variables: {gold: 1}"), "tech.ron",
		`{"Iron Age": Unlock(grants: ["a b", "a_b", "gold", 7, Item("x")]), "next": (requires: Has("a b"), grants: `+
			`["next"]), "END": [Goto("END")]}`)
	for _, want := range []string{
		"iron_age:\n        title: Iron Age", "[a_b_2, a_b, gold_2, key_7, item_x]", "next:\n        requires: a_b_2\n",
		"end:\n    - goto: end",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
	if p.Tree("tech") == nil || len(problems) != 6 ||
		slices.ContainsFunc(problems, func(p content.Problem) bool { return p.Code != ir.Changed }) {
		t.Error(problems)
	}
}

func TestAnAliasKeepsItsTag(t *testing.T) {
	const text = "a:\n- &one !Call b\n- !When &two\n  rule: !Has k\n  step: *one\nb: [*one, *two]\n"
	if _, got, problems := imported(nothing, "a.yaml", text); problems != nil || strings.Count(got, "call: b") != 4 {
		t.Errorf("%v\n%s", problems, got)
	}
}

func TestALineNeedsNoSpeaker(t *testing.T) {
	for _, who := range []string{`"who": null, `, `"who": "", `, ""} {
		if _, got, _ := imported(nothing, "a.json",
			`{"a": [{"Act": {"Say": {`+who+`"line": "Hi"}}}]}`); !strings.Contains(got, "- say: Hi") {
			t.Errorf("%s gave\n%s", who, got)
		}
	}
}

func TestWhatIsLostStaysInANote(t *testing.T) {
	for text, kept := range map[string]string{
		`{"a": [Act(Say(who: "b", line: "Hi", mood: "calm"))]}`: `mood: "calm"`,
		`{"a": [Act(Choose(["Yes"]))]}`:                         `{"Choose":["Yes"]}`,
		`{"a": (grants: ["a"], cost: 5)}`:                       "cost: 5",
	} {
		if _, got, problems := imported(nothing, "a.ron", text); len(problems) != 1 ||
			problems[0].Code != ir.NotImported || !strings.Contains(got, kept) {
			t.Errorf("%s: %v\n%s", text, problems, got)
		}
	}
}

var unreadable = []struct{ name, text, problem string }{
	{"a.ron", "", "1:1: This file has no sequences"},
	{"a.ron", "{\n\"a\": [Return\n Return]}", "3:2: A comma or “]” belongs here"},
	{"a.ron", "{\n\"a\": [Call(\"b)]}", "2:12: This text has no closing quote"},
	{"a.ron", "{\"é\": [", "1:7: This bracket has no closing"},
	{"a.ron", "{} /* /* */", "1:4: This comment"},
	{"a.ron", `{"\q": []}`, "1:3: This escape"},
	{"a.ron", `{[]: []}`, "1:2: A name belongs"},
	{"a.ron", `{"a": []} x`, "1:11: The end of the file"},
	{"a.ron", strings.Repeat("[", 1e5), "1:301: This is nested"},
	{"a.ron", `{"a": [], "a": []}`, "1:16: “a” is already"},
	{"a.json", "{\"a\": [\n{\"Jump\": \"b\"}]}", "2:1: A step"},
	{"a.json", "{\"a\": [\n{\"Call\": null}]}", "2:10: The name of a sequence"},
	{"a.json", "{\"a\":\n{\"requires\": {\"AtLeast\": {\"count\": -1, \"requirements\": []}}}}", "2:36: A “count”"},
	{"a.json", "{\"a\": [\n\"Return\"\n\"Return\"]}", "3:"},
	{"a.json", "[1]", "1:1: A map of names"},
	{"a.yaml", "a:\n- !When {rule: !Has x, stop: Return}", "2:3: A step"},
	{"a.yaml", "sequences:\n  start: [say: Hi]", "1:1: This looks like a file of a Plotloom project"},
	{"a.yaml", "a:\n  needs: b", "2:3: Under “a”"},
	{"a.json", `{"a": [{"Act": {"Give": {"n": 1, "n": 2}}}]}`, "1:39: “n” is here twice"},
	{"a.yaml", "a: &a [*a, *a]", "1:"},
	{"a.yaml", "a: [Return]\nb: caf\xe9", "2:1: “b: caf?” is not UTF-8"},
}

func TestAFileThatCannotBeReadNamesItsLine(t *testing.T) {
	for _, c := range unreadable {
		if p, _, problems := imported(nothing, c.name, c.text); p != nil ||
			!strings.HasPrefix(problems[0].String(), c.name+":"+c.problem) {
			t.Errorf("%.40q: got %v, want %q", c.text, problems, c.problem)
		}
	}
}

func someRule(t *rapid.T, depth int) string {
	parts := func() string {
		all := make([]string, rapid.IntRange(0, 3).Draw(t, "parts"))
		for i := range all {
			all[i] = someRule(t, depth-1)
		}
		return "[" + strings.Join(all, ",") + "]"
	}
	switch kind := rapid.SampledFrom([]string{"Has", "All", "Any", "Not", "AtLeast"}).Draw(t, "kind"); {
	case kind == "Has" || depth == 0:
		return fmt.Sprintf(`{"Has": "k%d"}`, rapid.IntRange(0, 3).Draw(t, "key"))
	case kind == "Not":
		return `{"Not": ` + someRule(t, depth-1) + "}"
	case kind == "AtLeast":
		return fmt.Sprintf(`{"AtLeast": {"count": %d, "requirements": %s}}`,
			rapid.IntRange(0, 3).Draw(t, "count"), parts())
	default:
		return `{"` + kind + `": ` + parts() + "}"
	}
}

func TestAnyRuleComesBackAsTheSameTree(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		r := someRule(t, 3)
		want := `{"a": {"requires": ` + r + `, "grants": []}, "b": {"requires": {"All": []}, "grants": ["b"]}}`
		p, _, _ := imported(nothing, "t.json", want)
		got, _ := Unlocks(p, p.Trees[0])
		steps := `{"s": [{"When": {"rule": ` + r + `, "step": {"When": {"rule": ` + r + `, "step": {"Goto": "s"}}}}}]}`
		p, _, _ = imported(nothing, "t.json", steps)
		gotSteps, _ := Library(p)
		if diff := sameJSON(want, string(got)) + sameJSON(steps, string(gotSteps)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestOptionsThatGoOnGetSequences(t *testing.T) {
	got, problems := Library(linked(`
keys: {either: {computed: a or b}}
sequences:
  other: []
  start:
    - choose: [{text: A, then: [{grant: [a, b]}]}, {text: B}, {text: C, goto: other}]
    - {if: either, then: [{say: "Yes"}], else: [return]}
`))
	const either = `{"Any": [{"Has": "a"}, {"Has": "b"}]}`
	if diff := sameJSON(`{"other": [],
		"start": [{"Act": {"Choose": [["A", "start_3"], ["B", "start_2"], ["C", "other"]]}}, {"Goto": "start_2"}],
		"start_3": [{"Act": {"Grant": "a"}}, {"Act": {"Grant": "b"}}, {"Goto": "start_2"}],
		"start_2": [{"When": {"rule": `+either+
		`, "step": {"Act": {"Say": {"who": "", "line": "Yes"}}}}}, {"When": {"rule": {"Not": `+either+
		`}, "step": "Return"}}]}`,
		string(got)); diff != "" || problems != nil || !strings.HasPrefix(string(got), "{\n  \"start\"") {
		t.Errorf("%v\n%s\n%s", problems, diff, got)
	}
}

func TestAnActionMayBeCalledLikeAStep(t *testing.T) {
	for _, name := range []string{"When", "Call", "Act"} {
		if _, problems := Library(linked("sequences: {s: [{if: k, then: [{do: " + name +
			"}, {say: A}]}]}")); problems != nil {
			t.Errorf("%s: %v", name, problems)
		}
	}
}

func TestWhatDoesNotFitIsReported(t *testing.T) {
	for step, want := range map[string]string{
		"set: n = 1":                                    "no “set”",
		"say: You have {n}.":                            "“{n}” stays",
		"{say: Hi, once: true}":                         "no “once”",
		"{say: Hi, when: n > 1}":                        "“n > 1” is written as a key",
		"vary: [{say: A}, {say: B}]":                    "no “vary”",
		"choose: [{text: A, goto: s, when: k}]":         "always offered",
		"choose: [{text: A, call: s}]":                  "never come back",
		"{choose: [], repeat: true}":                    "no “repeat”",
		"{if: k, then: [{revoke: k}, {say: A}]}":        "asks this rule again",
		"{if: k, then: [{call: s, when: j}, {say: A}]}": "asks this rule again",
		"goto: $next":                                   "“$next” leads nowhere",
		"jump: s":                                       "a plain goto",
		"return: n":                                     "no results",
		"{say: A, join: after}":                         "no “join”",
		"{say: A, who: $name}":                          "no “who”",
		"{call: s, capture: name}":                      "no “capture”",
		"choose: [{offer: s}]":                          "no “offer”",
		"choose: [{otherwise: s}]":                      "no “otherwise”",
	} {
		got, problems := Library(linked(
			"variables: {n: 0, name: A, next: {type: sequence, start: s}}\nsequences:\n  s:\n    - " + step))
		if len(problems) != 1 || problems[0].Line != 4 || problems[0].Code != NotExported ||
			!strings.Contains(problems[0].Message, want) || !json.Valid(got) {
			t.Errorf("%s: got %v, want %q", step, problems, want)
		}
	}
	p := linked("variables: {n: 0}\ntrees: {t: {nodes: {a: {title: A, cost: {n: 1}}, b: {cost: {n: 1}}}}}")
	if _, problems := Unlocks(p, p.Trees[0]); len(problems) != 2 || problems[0].Code != NotExported ||
		problems[1].Code != ir.Dropped {
		t.Error(problems)
	}
}

func FuzzImport(f *testing.F) {
	names := []string{"a.ron", "a.json", "a.yaml"}
	for i, text := range []string{hubRON, hubJSON, hubYAML, `{"a b": (requires: Has("c"), grants: ["c", 1])}`} {
		f.Add(uint8(i), text)
	}
	for _, c := range unreadable {
		f.Add(uint8(slices.Index(names, c.name)), c.text[:min(len(c.text), 400)])
	}
	f.Fuzz(func(t *testing.T, notation uint8, text string) {
		p, yaml, problems := imported(nothing, names[int(notation)%len(names)], text)
		if p == nil {
			if len(problems) == 0 || strings.Contains(fmt.Sprint(problems), "would add an error") {
				t.Fatalf("refused with %v", problems)
			}
			return
		}
		if data, _ := Library(p); !p.Playable() || !json.Valid(data) {
			t.Fatalf("%v in\n%s", p.Problems, yaml)
		}
	})
}

func BenchmarkImport(b *testing.B) {
	for _, lines := range []int{3_000, 30_000} {
		for name, line := range map[string]string{
			"a.ron":  `Act(Say(who: "a", line: "Hello there."))`,
			"a.json": `{"Act": {"Say": {"who": "a", "line": "Hello there."}}}`,
		} {
			sequences := make([]string, lines/10)
			for i := range sequences {
				sequences[i] = fmt.Sprintf(`"s%d": [%s"Return"]`, i, strings.Repeat(line+", ", 10))
			}
			text := "{" + strings.Join(sequences, ", ") + "}"
			b.Run(fmt.Sprint(name, " ", lines), func(b *testing.B) {
				for b.Loop() {
					if _, _, problems := imported(nothing, name, text); problems != nil {
						b.Fatal(problems[0])
					}
				}
			})
		}
	}
}

func TestAnEconomyIsReportedAsLeftOut(t *testing.T) {
	p := loader.Link([]*source.File{parse.File("p.yaml", []byte(`{stats: {power: 1}, trees: {t: {refunds: true,
  groups: {g: {}}, nodes: {a: {ranks: 2, in: g, effects: {power: +1}}, b: {requires: 'rank("g") > 1'}}}}}`))})
	_, problems := Unlocks(p, p.Trees[0])
	for _, lost := range []string{"ranks", "effects", "groups", "refunds", `rank("g")`} {
		if !slices.ContainsFunc(problems, func(p content.Problem) bool { return strings.Contains(p.Message, lost) }) {
			t.Errorf("nothing is said of %s in %v", lost, problems)
		}
	}
}
