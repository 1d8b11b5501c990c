package expr_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/rule"
)

func outline(r expr.Rule) string {
	if r.Kind == rule.KindHas {
		return "<" + r.Key.Text + ">"
	}
	var parts []string
	for _, part := range r.Parts {
		parts = append(parts, outline(part))
	}
	names := map[rule.Kind]string{
		rule.KindAll: "All", rule.KindAny: "Any", rule.KindNot: "Not", rule.KindAtLeast: fmt.Sprint("AtLeast", r.Count),
	}
	return names[r.Kind] + "(" + strings.Join(parts, " ") + ")"
}

func TestARuleBecomesARequirementTree(t *testing.T) {
	for text, want := range map[string]string{
		"a and b and c":           "All(<a> <b> <c>)",
		"a or b and c or not d":   "Any(<a> All(<b> <c>) Not(<d>))",
		"(a or b) and ((c))":      "All(Any(<a> <b>) <c>)",
		"at_least(2, a, any())":   "AtLeast2(<a> Any())",
		"met and (n + 1) * 2 > 3": "All(<met> <(n + 1) * 2 > 3>)",
		"not n == (1)":            "Not(<n == (1)>)",
		"at_least(n, a, b)":       "<at_least(n, a, b)>",
		"min and select":          "All(<min> <select>)",
		"true":                    "All()",
	} {
		if _, r, err := expr.CompileRule(text, newWorld()); err != nil || outline(r) != want {
			t.Errorf("%s became %s, %v; want %s", text, outline(r), err, want)
		}
	}
}

func TestTheScopeLearnsWhereEachNameStands(t *testing.T) {
	w := newWorld()
	if _, _, err := expr.CompileRule(`not proud and n > visits("hub") or taken("knots")`, w); err != nil {
		t.Fatal(err)
	}
	want := []expr.Ref{
		{Kind: expr.RefLeaf, Name: "proud", Offset: 4},
		{Kind: expr.RefValue, Name: "n", Offset: 14},
		{Kind: expr.RefSequence, Name: "hub", Offset: 26},
		{Kind: expr.RefTaken, Name: "knots", Offset: 42},
	}
	if !slices.Equal(w.refs, want) {
		t.Errorf("got %v, want %v", w.refs, want)
	}
	if _, _, err := expr.CompileRule("glod > 1", w); !errors.Is(err, errUnknownName) {
		t.Errorf("a misspelt variable gave %v", err)
	}
}

// expectErrors takes texts in which ‸ marks where the error should point.
func expectErrors(t *testing.T, compile func(string) error, want map[string]string) {
	t.Helper()
	for marked, message := range want {
		before, after, _ := strings.Cut(marked, "‸")
		err := compile(before + after)
		if got, ok := errors.AsType[*expr.Error](err); !ok || got.Offset != len(before) ||
			!strings.Contains(got.Message, message) {
			t.Errorf("%s: got %#v, want %q", marked, err, message)
		}
	}
}

func compileRule(text string) error {
	_, _, err := expr.CompileRule(text, newWorld())
	return err
}

func compileAssignment(text string) error {
	_, err := expr.CompileAssignment(text, newWorld())
	return err
}

func TestSlipsInARuleAreNamedAndPlaced(t *testing.T) {
	expectErrors(t, compileRule, map[string]string{
		"‸":                         "must come first",
		"a and‸":                    "missing after “and”",
		"a ‸&& b":                   "Write “and”",
		"a ‸|| b":                   "Write “or”",
		"‸!a":                       "Write “not”",
		"a ‸AND b":                  "small letters",
		"‸$n > 1":                   "needs no “$”",
		"‸{n} > 1":                  "without them",
		"n ‸≥ 1":                    "“>=”",
		"n ‸= 1":                    "“==”",
		"a‸, b":                     "comma",
		"a ‸b":                      "“b” cannot follow “a”",
		"‸(a or b":                  "never closed",
		"all‸(a, b":                 "never closed",
		"a‸)":                       "closes nothing",
		`hero == ‸"Ada`:             "never closed",
		"hero == ‸“Ada”":            "straight quotes",
		"1 < n ‸< 5":                "cannot be chained",
		"‸2nd":                      "cannot start with a digit",
		"x > ‸1.2.3":                "not a number",
		"n > ‸99999999999999999999": "too large",
		"‸min(1) > 0":               "min(a, b)",
		"taken(‸knots)":             `"knots"`,
		"visits(‸hub) > 0":          `"hub"`,
		"‸random(1, 6) > 3":         "only in a set step",
	})
}

func TestTypesAreCheckedWithoutRunning(t *testing.T) {
	expectErrors(t, compileRule, map[string]string{
		"‸n":                         "n > 0",
		"‸met or pack":               `pack has "rope"`,
		`met and ‸n == "7"`:          "one type",
		`‸hero < "B"`:                "a number is needed",
		`‸hero + 1 == "a"`:           "text is needed",
		"‸x % 2 == 0":                "floor()",
		`‸n has "A"`:                 "a list is needed",
		`‸after == "hub"`:            `sequence("hub")`,
		"‸count(hero) > 0":           "a list is needed",
		`‸select(met, 1, "a") == 1`:  "one type",
		"‸select(n, true, false)":    "true or false",
		"‸at_least(met, ring, ring)": "a whole number",
	})
	expectErrors(t, compileAssignment, map[string]string{
		"‸n":              "is written like",
		"‸n == 1":         "is written like",
		"‸5 = n":          "is written like",
		"n =‸":            "missing after “=”",
		"‸n = 4 / 2":      "floor()",
		"‸n *= 1.5":       "decimal number",
		"‸met += 1":       "a number is needed",
		`‸hero -= "a"`:    "a number is needed",
		"‸pack += 1":      "text is needed",
		`‸pack = "rope"`:  "a list is needed",
		`‸after = "well"`: `sequence("well")`,
	})
}

func TestAnUnknownFunctionIsNamed(t *testing.T) {
	got, ok := errors.AsType[*expr.UnknownFunction](compileRule(`met and visit("hub") > 1`))
	if !ok || *got != (expr.UnknownFunction{Name: "visit", Offset: 8}) ||
		!slices.Contains(expr.FunctionNames(), "visits") {
		t.Errorf("got %#v", got)
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, closing string, levels int) string {
		return strings.Repeat(open, levels) + "met" + strings.Repeat(closing, levels)
	}
	for text, past := range map[string]bool{
		nest("(", ")", expr.MaxDepth):          false,
		nest("(", ")", expr.MaxDepth+1):        true,
		nest("all(", ")", expr.MaxDepth+1):     true,
		nest("not ", "", 1_000_000):            true,
		nest("-", "", 1_000_000):               true,
		nest("a and ", "", 10_000):             false,
		nest("a and ", "", expr.MaxTokens):     true,
		strings.Repeat("1+", 10_000) + "1 > 0": false,
	} {
		err := compileRule(text)
		if got, ok := errors.AsType[*expr.Error](err); ok != past || (err != nil) != past || ok && !got.Limit {
			t.Errorf("%.20s… (%d bytes): got %v", text, len(text), err)
		}
	}
}

func TestIsName(t *testing.T) {
	for text, want := range map[string]bool{
		"gold_2": true, "_": true, "золото": true, "सोना": true, "count": true, "And": true,
		"": false, "2nd": false, "a b": false, "a-b": false, "has": false, "true": false,
	} {
		if expr.IsName(text) != want {
			t.Errorf("IsName(%q) = %v", text, !want)
		}
	}
}
