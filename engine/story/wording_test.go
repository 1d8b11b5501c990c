package story_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/loader"
)

func wordedIn(language, expression string) string {
	return fmt.Sprintf("sequences: {start: [{say: '{%s}'}]}\nproject: {language: %s}", expression, language)
}

func TestNumbersAreWordedInTheProjectsLanguage(t *testing.T) {
	const forms = `, zero="zero", one="one", two="two", few="few", many="many", other="other")`
	for _, c := range [][3]string{
		{"en", "fixed(2.675, 2)", "2.68"}, {"en", "fixed(-9.995, 2)", "-10.00"}, {"en", "fixed(-0.004, 2)", "0.00"},
		{"en", "fixed(0.5, 0)", "1"}, {"en", "fixed(0.1 + 0.2, 15)", "0.300000000000000"},
		{"en", "fixed(7, 0 - 1)", "7"},
		{"de", "fixed(1234, 1)", "1234,0"}, {"de-CH", "fixed(1, 1)", "1.0"}, {"no", "fixed(1, 1)", "1,0"},
		{"pt_BR", "fixed(1, 1)", "1,0"}, {"ar", "fixed(1, 1)", "1.0"},
		{"en", `plural(-1, one="% is %%%", other="")`, "-1 is %-1"},
		{"pl", `plural(5, one="", other="% koni")`, "5 koni"},
		{"pl", `plural(1.5, many="", other="% konia")`, "1,5 konia"},
		{"en", "plural(0" + forms, "other"}, {"en", "plural(1.0" + forms, "one"},
		{"en", "plural(1000000001" + forms, "other"},
		{"fr", "plural(1.5" + forms, "one"}, {"fr", "plural(2000000" + forms, "many"},
		{"pt-PT", "plural(0" + forms, "other"},
		{"ru", "plural(9000000000000000021" + forms, "one"}, {"ar", "plural(2" + forms, "two"},
		{"ja", "plural(1" + forms, "other"}, {"pirate", "plural(1" + forms, "one"},
		{"en", "ordinal(23" + forms, "few"}, {"en", "ordinal(113" + forms, "other"},
	} {
		if got := turn(begin(wordedIn(c[0], c[1]))); got != c[2]+" / END" {
			t.Errorf("%s in %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestAMistakeInAWordingIsAnError(t *testing.T) {
	for expression, want := range map[string]string{
		`plural(1, one="a")`:              "needs the form “other”",
		`plural(1, "a", "b")`:             "is written plural(n, ",
		`plural(1, some="a", other="b")`:  "is not a form",
		`plural(1, other="a", other="b")`: "given twice",
		`ordinal("1", other="a")`:         "where a number is needed",
		`plural(1, other=2)`:              "“2” is a whole number",
		`fixed(1, 16)`:                    "from 0 to 15 decimals",
	} {
		if problems := loadStory(wordedIn("en", expression)).Problems; !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("%s: got %v, want %q", expression, problems, want)
		}
	}
}

func TestTheLanguageMovesTheHashOnlyWhereItWordsANumber(t *testing.T) {
	hashesDiffer := func(expression string) bool {
		return loadStory(wordedIn("en", expression)).Hash() != loadStory(wordedIn("de", expression)).Hash()
	}
	expect(t, []bool{hashesDiffer("1.5"), hashesDiffer("fixed(1, 1)")}, []bool{false, true})
}

func TestARenameLeavesTheNamesOfFormsAlone(t *testing.T) {
	rename := func(_ expr.RefKind, name string) string { return name + "2" }
	got := expr.RenameIn(`{plural(one, one="a", other=other)}`, rename)
	expect(t, got, `{plural(one2, one="a", other=other2)}`)
}

func TestEachPartIsInItsOwnLanguageWithTheValuesThatItRead(t *testing.T) {
	project, err := loader.Load(fstest.MapFS{
		"story.yaml": {Data: []byte(speaking(`
			start: [{call: a, with: {p: 2}}, {set: n = 9}, {call: b, capture: s}, {say: "{s} {fixed(1, 1)}"}]
			a: {params: {p: 0}, steps: [{say: "{n} ", id: a, join: after, when: p > 0}]}
			b: [{say: horses, id: b}]`))},
		"locales/pl.csv": {Data: []byte("id,translation\na,\"{fixed(n + p, 1)} \"\nb,konie\n")},
	})
	must(err)
	program, err := story.Compile(project)
	must(err)
	s := story.New(program.In(project.Locale("pl")), 1)
	must(s.Start(""))
	line, _ := s.Continue()
	expect(t, line.Text, "2,0 konie 1.0")

	loaded := story.New(program, 1)
	_, err = loaded.Load(throughJSON(s.Save()))
	must(err)
	line, _ = loaded.Continue()
	expect(t, line.Text, "0 konie 1.0")
	loaded.Speak(project.Locale("pl"))
	line, _ = loaded.Current()
	expect(t, line.Text, "2,0 konie 1.0")
}
