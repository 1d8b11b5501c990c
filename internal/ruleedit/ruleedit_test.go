package ruleedit_test

import (
	"testing"

	"github.com/plotloom/plotloom/internal/ruleedit"
)

func TestRewritingARuleKeepsTheRestAsTyped(t *testing.T) {
	require := func(text string) (string, error) { return ruleedit.AlsoRequire(text, "n") }
	allow := func(text string) (string, error) { return ruleedit.AllowInstead(text, "a", "n") }
	remove := func(text string) (string, error) { return ruleedit.Without(text, "a") }
	for _, c := range []struct {
		rewrite    func(string) (string, error)
		text, want string
	}{
		{require, "", "n"}, {require, "a", "a and n"}, {require, "a  and (b or c)", "a  and (b or c) and n"},
		{require, "a or b", "(a or b) and n"}, {require, "(a or b)", "(a or b) and n"},
		{require, "(a) or (b)", "((a) or (b)) and n"},
		{require, " a or b", "(a or b) and n"}, {require, "all(a,b)", "all(a,b, n)"}, {require, "all()", "all(n)"},
		{require, "not a", "not a and n"},
		{require, "any(a, b)", "any(a, b) and n"},

		{allow, "a", "a or n"}, {allow, "b and a", "b and (a or n)"}, {allow, "b and (a or c)", "b and (a or c or n)"},
		{allow, "at_least(2, a, b)", "at_least(2, a, b, n)"}, {allow, "b and not a", "b and not a"},
		{allow, "(a) and b", "(a or n) and b"},

		{remove, "a", ""}, {remove, "a and b", "b"}, {remove, "b and a and  c", "b and  c"},
		{remove, "a and b and c", "b and c"},
		{remove, "x and (a or b)", "x and b"}, {remove, "a and (b or c)", "b or c"},
		{remove, "x and (a and (b or c))", "x and ((b or c))"},
		{remove, "all(a)", ""}, {remove, "x and any(a)", "x"}, {remove, "any(a, b, c)", "any(b, c)"},
		{remove, "all((a or b))", "all(b)"},
		{remove, "at_least(2, b, a)", "at_least(1, b)"}, {remove, "at_least(2, a, b, c)", "at_least(2, b, c)"},
		{remove, "(a or b) and (a or c)", "b and c"}, {remove, "a and not a", "not a"},
		{remove, "ab and gold > 1", "ab and gold > 1"},
	} {
		if got, err := c.rewrite(c.text); got != c.want || err != nil {
			t.Errorf("%q became %q (%v), want %q", c.text, got, err, c.want)
		}
	}
	if got, _ := ruleedit.Without(`b and taken( 'a' )`, `taken("a")`); got != "b" {
		t.Errorf("got %q", got)
	}
	if _, err := require("a and"); err == nil {
		t.Error("a rule that does not parse was rewritten")
	}
}

func TestAConjunctIsBracketedOnlyWhereItMustBe(t *testing.T) {
	for text, want := range map[string]string{
		" a ": "a", "a and b": "a and b", "not a": "not a", "any(a, b)": "any(a, b)", "(a or b)": "(a or b)",
		"a or b": "(a or b)", "(a) or (b)": "((a) or (b))", "a or": "(a or)",
	} {
		if got := ruleedit.Conjunct(text); got != want {
			t.Errorf("Conjunct(%q) = %q, want %q", text, got, want)
		}
	}
}
