package expr_test

import (
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
)

func TestTemplatesInsertValuesAndKeepEverythingElse(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "",
		`It's "100%" \n <b>$n</b>`: `It's "100%" \n <b>$n</b>`,
		"Hi, {hero}!":              "Hi, Ada!",
		"{ n }{x * 2}":             "73",
		"{met}: {pack} at {after}": "true: flint, rope at hub",
		"{{hero}}":                 "{hero}",
		"{{{hero}}}":               "{Ada}",
		`{"{" + "}"}'s`:            "{}'s",
	} {
		w := newWorld()
		template, err := expr.CompileTemplate(text, w)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		if got, err := template.Render(w); got != want || err != nil {
			t.Errorf("%s gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestOnlyALoneInsertKeepsItsType(t *testing.T) {
	expectValues(t, map[string]string{"n": "int 7", "n} {n": "string 7 7"})
}

func TestABrokenTemplateSaysWhyAndKeepsItsText(t *testing.T) {
	compile := func(text string) error {
		template, err := expr.CompileTemplate(text, newWorld())
		if shown, _ := template.Render(nil); shown != text {
			t.Errorf("%q is shown as %q", text, shown)
		}
		return err
	}
	expectErrors(t, compile, map[string]string{
		"Hi ‸{hero":          "never closed",
		"Hi ‸{hero, it's me": "never closed",
		`‸{"}"`:              "never closed",
		"{hero} ‸}":          "closes nothing",
		"{‸}":                "must come first",
		"{hero ‸waves}":      "cannot follow",
		"{‸random(1, 6)}":    "only in a set step",
	})
}

func TestRenameInTouchesOnlyNamesInsideBraces(t *testing.T) {
	renames := map[expr.Ref]string{
		{Kind: expr.RefValue, Name: "gold"}:     "coins",
		{Kind: expr.RefValue, Name: "count"}:    "tally",
		{Kind: expr.RefSequence, Name: "intro"}: `the "hub"`,
		{Kind: expr.RefTaken, Name: "rope"}:     "knots",
	}
	rename := func(kind expr.RefKind, name string) string {
		if renamed, ok := renames[expr.Ref{Kind: kind, Name: name}]; ok {
			return renamed
		}
		return name
	}
	for source, want := range map[string]string{
		"gold: {gold}{ gold+golden }":           "gold: {coins}{ coins+golden }",
		"{{gold}} {{{gold}}}":                   "{{gold}} {{{coins}}}",
		"{count(count)}":                        "{count(tally)}",
		`{select(can_take("rope"), "rope", 1)}`: `{select(can_take("knots"), "rope", 1)}`,
		`{visits('intro')} {"intro"}`:           `{visits('the "hub"')} {"intro"}`,
		"{gold} it's {":                         "{coins} it's {",
	} {
		if got := expr.RenameIn(source, rename); got != want {
			t.Errorf("%s became %s, want %s", source, got, want)
		}
	}
}
