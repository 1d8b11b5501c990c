package edit

import (
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

func TestSequencesAndFiles(t *testing.T) {
	copied := CopySequences(load("sequences:\n  # about a\n  a:\n    - {say: one, id: x}\n    - goto: a\n"), "a")
	runGoldens(t, []golden{
		{"in an empty project",
			just(Then("", CreateSequence("a", "", ""), Insert(Position{Sequence: "a"}, say("one")),
				CreateSequence("b", "", "a"))), `
>sequences:
>  a:
>    - say: one
>
>  b: []
`},
		{"a new start does not take over", just(CreateSequence("start", "", "a")), `
# The story.
>project:
>  start: a
>
sequences:
  a: []
>  start: []
  b: []
`},
		{"moving to a new file", just(MoveSequences("acts/two", "b")), `
>project:
>    start: a
>
sequences:
    a: []
<
<    # about b
<    b:
<    - say: one
>== acts/two.yaml
>sequences:
>    # about b
>    b:
>    - say: one
`},
		{"duplicating", just(DuplicateSequences("a", "b")), `
sequences:
  a:
    - say: one # kept
      id: x
    - {goto: b, when: visits("c") > visits("a")}
>  a_2:
>    - say: one # kept
>    - {goto: b_2, when: visits("c") > visits("a_2")}
  b: &b [{goto: a}]
>  b_2: [{goto: a_2}]
  c: *b
`},
		{"pasting", just(PasteSequences(copied, "")), `
sequences:
  a: []
>
>  # about a
>  a_2:
>    - {say: one, id: x}
>    - goto: a_2
`},
		{"a deleted start shows as missing", just(DeleteSequences("a")), `
<project: {title: T}
>project: {title: T, start: a}
sequences:
<  a: []
<
  b: []
`},
		{"deleting the file with the header",
			just(Then("", DeleteFile("a.yaml"), RenameFile("b.yaml", "c"), CreateFile("d"))), `
<== a.yaml
<project: {start: two}
<== b.yaml
>== c.yaml
>project:
>  start: two
>
sequences: {one: [], two: []}
>== d.yaml
`},
	})
	p := load("sequences: {a: []}")
	wantRefusal(t, p, CreateSequence("a", "", ""), "already")
	wantRefusal(t, p, CreateFile("../x.yaml"), "cannot name a file")
	wantRefusal(t, p, CreateFile("STORY.yaml"), "already")
	wantRefusal(t, p, PasteSequences("Hello", ""), "no sequences")
	wantRefusal(t, load("== a.json\n{}"), CreateFile("b"), "JSON")
}

func TestDefinitions(t *testing.T) {
	variable := func(text string) content.Name { return name(content.VariableName, text) }
	runGoldens(t, []golden{
		{"variables", just(Then("",
			Define(variable("gold"), Field{"start", Of(expr.FloatValue(2))}, Field{"type", Text("float")},
				Field{"external", Bool(false)}),
			Define(variable("hour"), Field{"external", Bool(true)}),
			Declare(variable("code"), Text("007")), Declare(variable("back"), Of(expr.SequenceValue("a"))))), `
variables:
<  gold: 1 # scarce
<  hour: 9
>  gold: 2.0 # scarce
>  hour: {start: 9, external: true}
>  code: "007"
>  back: {type: sequence, start: a}
`},
		{"characters and keys", just(Then("",
			Declare(name(content.CharacterName, "ann"), Map(Field{"name", Text("Ann")}, Field{"color", Text("#fff")})),
			Define(name(content.KeyName, "ring"), Field{"held", Bool(true)}),
			Undeclare(name(content.CharacterName, "bob")))), `
characters:
<  bob:
<    name: Bob
>  ann:
>    name: Ann
>    color: "#fff"

>keys:
>  ring: {held: true}
>
sequences:
  a: [{grant: ring}]
`},
		{"trees", just(Then("", CreateTree("t", "", Field{"title", Text("T")}), CreateNode("t", "oar", ""),
			CreateNode("t", "mast", ""),
			CreateNode("t", "sail", "oar", Field{"cost", Map(Field{"gold", Of(expr.IntValue(2))})}),
			Define(name(content.NodeName, "sail"), Field{"requires", Text("oar")}),
			Undeclare(name(content.NodeName, "mast")),
			DefineTree("t", Field{"note", Text("N")}), DeleteTree("old"))), `
trees:
<  old: {}
>  t:
>    title: T
>    note: N
>    nodes:
>      oar: {}
>      sail:
>        requires: oar
>        cost: {gold: 2}
`},
	})
	p := load("variables: {gold: 1, gold_2: 1}\nrenamed: {variables: {gold_3: gold}}")
	for base, want := range map[string]string{"gold": "gold_4", "9 lives!": "_9_lives", "not": "not_2", "": "key"} {
		if got := FreeName(p, content.KeyName, base); got != want {
			t.Errorf("FreeName(%q) = %q, want %q", base, got, want)
		}
	}
}

func TestRename(t *testing.T) {
	sequence := func(text string) content.Name { return name(content.SequenceName, text) }
	runGoldens(t, []golden{
		{"a variable", just(Rename(name(content.VariableName, "v"), "way", false)), `
<variables: {v: {type: sequence, start: v}}
>variables: {way: {type: sequence, start: v}}
sequences:
  v:
<    - say: "v \u00e9 {{v}} {v}
<        and {visits(\"v\") + visits(v)}"
<    - {ask: v, with: {v: [v, "{v}"]}, into: v, note: "{v}"}
<    - goto: $v #1
>    - say: "v \u00e9 {{v}} {way}
>        and {visits(\"v\") + visits(way)}"
>    - {ask: v, with: {v: [v, "{way}"]}, into: way, note: "{v}"}
>    - goto: $way #1
`},
		{"a speaker's variable", just(Rename(name(content.VariableName, "one"), "cat", false)), `
<variables: {one: ""}
>variables: {cat: ""}
sequences:
  a:
<    - {say: '{plural(1, one=one, other="")}', who: $one}
<    - {call: a, capture: one}
>    - {say: '{plural(1, one=cat, other="")}', who: $cat}
>    - {call: a, capture: cat}
`},
		{"a sequence that needs quotes", just(Rename(sequence("start"), "it's: 2", true)), `
>project:
>  start: "it's: 2"
>
sequences:
  a: []
<  start:
<    - {if: "visits('start') > 1", then: start}
>  "it's: 2":
>    - {if: "visits('it\\'s: 2') > 1", then: "it's: 2"}
>
>renamed:
>  sequences:
>    start: "it's: 2"
`},
		{"in a rule that does not parse", just(Rename(name(content.KeyName, "ring"), "band", false)), `
sequences:
<  a: [{grant: ring, when: x && ring}]
>  a: [{grant: band, when: x && band}]
`},
		{"a node's key alone", just(Rename(name(content.KeyName, "oar"), "rowing", false)), `
trees:
  t:
    nodes:
<      oar: {title: oar}
<      sail: {requires: oar and taken("oar")}
>      oar: {title: oar, grants: [rowing]}
>      sail: {requires: rowing and taken("oar")}
`},
		{"an alias keeps its meaning", just(Rename(sequence("a"), "b", false)), `
sequences:
<  a:
<    - call: &to a
<    - say: *to
>  b:
>    - call: &to b
>    - say: a
    - goto: *to
`},
		{"and back", just(Then("", Rename(sequence("b"), "c", true), Rename(sequence("c"), "a", true))), `
<sequences: {b: []}
<renamed: {sequences: {a: b}}
>sequences: {a: []}
>renamed: {sequences: {a: a, b: c, c: a}}
`},
		{"forgetting", just(Rename(sequence("b"), "c", false)), `
<sequences: {b: []}
<renamed: {sequences: {a: b}}
>sequences: {c: []}
>renamed: {sequences: {a: c}}
`},
	})
	p := load("variables: {gold: 1}\nsequences: {a: [{grant: ring}], b: []}\ntrees: {t: {nodes: {oar: }}}\n" +
		"renamed: {sequences: {old: a}}")
	wantRefusal(t, p, Rename(name(content.VariableName, "gold"), "ring", true), "already a key")
	wantRefusal(t, p, Rename(name(content.NodeName, "oar"), "gold", true), "already a variable")
	wantRefusal(t, p, Rename(name(content.VariableName, "glod"), "x", true), "Did you mean “gold”?")
	wantRefusal(t, p, Rename(sequence("b"), "old", true), "former name")
	wantRefusal(t, p, Rename(sequence("b"), "END", true), "cannot name")
	wantRefusal(t, load("sequences: {a: []}\n== z.yaml\n[["), Rename(sequence("a"), "b", true), "z.yaml")
}

func TestSearchAndReplace(t *testing.T) {
	const story = `
<characters: {ring: {name: Ring}}
>characters: {ring: {name: "bell, #1"}}
sequences:
  ring:
<    - ring: 'It''s a ring, {ring} {select(ring, "}", "ring")} bring'
>    - ring: 'It''s a bell, #1, {ring} {select(ring, "}", "ring")} bring'
      when: ring
<      note: RING
>      note: "bell, #1"
`
	g, query := golden{"all", nil, story}, Query{Text: "ring", WholeWord: true}
	g.op = just(ReplaceMatches(query, "bell, #1"))
	runGoldens(t, []golden{g})

	p := load(g.side("<", ">"))
	matches := Search(t.Context(), p, query)
	var found []string
	for _, match := range matches {
		found = append(found, match.Field+" "+match.Place.Text()+" "+match.Text[match.Start:match.End])
	}
	if want := []string{"name Ring Ring", "ring ring ring", "note RING RING"}; !slices.Equal(found, want) {
		t.Fatalf("found %q, want %q", found, want)
	}
	for _, match := range matches {
		p, _ = apply(t, p, ReplaceMatches(query, "bell", match))
	}
	if left := Search(t.Context(), p, Query{Text: "ring", MatchCase: true}); len(left) != 1 ||
		left[0].Step != step(p, "say") {
		t.Errorf("left %+v, want only “bring”", left)
	}
	wantRefusal(t, p, ReplaceMatches(query, "bell", matches[0]), "has changed")
}

func TestEditsKeepTheEscapesOfJSON(t *testing.T) {
	story := func(variable, word string) string {
		return `
<variables: {gold: 1}
>variables: {` + variable + `: 1}
sequences:
<  a: [{say: "\ud83d\udd14 and\/or ring {gold}", note: "\/", when: gold > 0}]
>  a: [{say: "\ud83d\udd14 and\/or ` + word + ` {` + variable + `}", note: "\/", when: ` + variable + ` > 0}]
`
	}
	runGoldens(t, []golden{
		{"rename", just(Rename(name(content.VariableName, "gold"), "coins", false)), story("coins", "ring")},
		{"replace", just(ReplaceMatches(Query{Text: "ring"}, "bell")), story("gold", "bell")},
	})
	p := load(golden{diff: story("gold", "ring")}.side("<", ">"))
	matches := Search(t.Context(), p, Query{Text: "🔔 and/"})
	if len(matches) != 1 || matches[0].Place.Text() != `\ud83d\udd14 and\/` {
		t.Errorf("found %+v", matches)
	}
}

func TestEveryFixMendsItsProblem(t *testing.T) {
	const header = "characters: {elder: }\nvariables: {gold: 1}\ntrees: {t: {nodes: {sail: }}}\nsequences:\n  hub:\n" +
		"    - grant: ring\n    - "
	for text, want := range map[string]int{
		"goto: hbu": 2, "eldre: Hi": 2, "set: glod += 1": 2, "say: I have {glod}": 2, "{say: x, when: rnig}": 4,
		"take: sial":  2,
		"goto: $back": 1, `set: pack += "rope"`: 1, "set: speed = 1.5": 1, "{say: x, whenn: ring}": 1,
		"set: gold = flor(1.5)": 1,
		"say: Well: no":         1, "say: I am #1": 1, "say: [laughs]": 1, "say: *sighs*": 1, "say: {gold} coins": 1,
		"{say: @home}":    1,
		"{say: Well, no}": 1, "say: !Hola amigo": 1, "Hello": 1, "END": 1, "": 1, "{vary: [], order: cylce}": 1,
		"return\n    - say: a\n    - say: b": 1, "return\n  other: []": 1,
		"return\n== z.yaml\nsequences: {z: [{goto: hub}]}": 1,
		`say: "\/ \ud83d\udd14 {glod}"`:                    2, "say: >\n        I have\n        {glod}": 2,
		"{say: a, id: x}\n    - {say: b, id: x}": 1,
	} {
		p := load(header + text + "\n")
		problem := p.Problems[0]
		fixes := Fixes(p, problem)
		if len(fixes) != want {
			t.Errorf("%s: %d fixes for %v, want %d", text, len(fixes), problem, want)
		}
		for _, fix := range fixes {
			if mended, _ := apply(t, p, fix.Op); len(mended.Problems) > 0 && problem.Code != content.NoStart ||
				mended.Start == nil {
				t.Errorf("%s: “%s” leaves %v", text, fix.Label, mended.Problems)
			}
		}
	}
}

func TestTextOnSeveralLinesIsNotQuotedByHalves(t *testing.T) {
	p := load("sequences:\n  a:\n    - say: !Hola\n        amigo\n")
	if fixes := Fixes(p, p.Problems[0]); len(fixes) > 0 {
		t.Errorf("it offers to %s", fixes[0].Label)
	}
}
