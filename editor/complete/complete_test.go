package complete_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

const game = `
variables: {gold: 0}
stats: {damage: 1}
trees: {magic: {groups: {fire: }, nodes: {ember: }}}
keys: {pass: {held: true}}
sequences:
  harbour: [{say: Hi}]
`

func TestTheCaretsContextDecidesWhatIsOffered(t *testing.T) {
	project := contenttest.Load(game)
	for _, c := range []struct {
		text         string
		syntax       complete.Syntax
		word, offers string
	}{
		{"pass and go", complete.Rule, "go", "gold"},
		{"vis", complete.Rule, "vis", "visits("},
		{`visits("ha`, complete.Rule, "ha", "harbour"},
		{"You have {go", complete.Line, "go", "gold"},
		{"You have {gold} go", complete.Line, "go", ""},
		{"pass and", complete.Rule, "and", ""},
		{"2 * dam", complete.Formula, "dam", "damage"},
		{"po", complete.Formula, "po", "pow("},
		{"ra", complete.Rule, "ra", "rank("},
		{`rank("`, complete.Rule, "", "fire"},
		{`{rank("e`, complete.Line, "e", "ember"},
		{"ma", complete.Ranked, "ma", "magic"},
		{"one, ", complete.Sequences, "", "harbour"},
	} {
		start, candidates := complete.At(complete.Context{Project: project}, c.text, len(c.text), c.syntax)
		offered := slices.ContainsFunc(candidates, func(found complete.Candidate) bool {
			return found.Name == c.offers
		})
		if c.text[start:] != c.word || !offered && (c.offers != "" || candidates != nil) {
			t.Errorf("%q: got the word %q and %v", c.text, c.text[start:], candidates)
		}
	}
}

func TestTheNameAroundACaretIsFoundWhole(t *testing.T) {
	in := complete.Context{Project: contenttest.Load(game)}
	name, found := complete.NameAt(in, "gold > 1 and pass", len("gold > 1 and pa"), complete.Rule)
	if want := (content.Name{Kind: content.KeyName, Text: "pass"}); !found || name != want {
		t.Error(name, found)
	}
}

func TestParamsItemsAndListsAreOfferedWhereTheyFit(t *testing.T) {
	project := contenttest.Load(`
lists: {moods: [calm]}
sequences:
  start: {params: {mine: 0}, steps: [{call: haggle, with: {price: "{mine}"}}]}
  haggle: {params: {price: 0}, steps: [{say: "{price}"}]}
`)
	in := complete.Context{Project: project, Sequence: project.Sequence("start"), Target: "haggle"}
	for text, want := range map[string]string{
		"": "price: ", "price: mi": "mine", `price: x has "`: "calm", `price: ["a", "c`: "calm", `items("`: "moods",
	} {
		_, candidates := complete.At(in, text, len(text), complete.Arguments)
		if len(candidates) == 0 || candidates[0].Name != want {
			t.Errorf("%q: got %v", text, candidates)
		}
	}
	for caret, want := range map[int]string{1: "haggle.price", 8: "start.mine"} {
		if name, _ := complete.NameAt(in, "price: mine", caret, complete.Arguments); name.Text != want {
			t.Errorf("at %d: got %v", caret, name)
		}
	}
}

func TestEveryFunctionHasHelpInsideItsBrackets(t *testing.T) {
	for _, name := range expr.FunctionNames() {
		help := complete.Help("So {"+name+"(abs(1), ", complete.Line)
		if !strings.HasPrefix(help, name+"(") || strings.HasSuffix(help, " ") {
			t.Errorf("%s: %q", name, help)
		}
	}
}
