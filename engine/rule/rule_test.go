package rule_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/ruletest"
)

var (
	a, b, c, d = rule.Has("a"), rule.Has("b"), rule.Has("c"), rule.Has("d")

	all, anyOf, not, atLeast = rule.All[string], rule.Any[string], rule.Not[string], rule.AtLeast[string]
)

func holding(keys string) rule.Set[string] { return rule.NewSet(strings.Fields(keys)...) }

func expectKeys(t *testing.T, what string, got []string, want string) {
	t.Helper()
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("%s = %q, want %q", what, got, want)
	}
}

func TestSatisfiesAsksOnlyForWhatItNeeds(t *testing.T) {
	for name, test := range map[string]struct {
		rule        rule.Rule[string]
		held, asked string
		want        bool
	}{
		"zero rule":           {rule.Rule[string]{}, "", "", true},
		"empty all":           {all(), "", "", true},
		"empty any":           {anyOf(), "a", "", false},
		"at least 0":          {atLeast(0, a), "", "", true},
		"at least 3 of 2":     {atLeast(3, a, b), "a b", "", false},
		"all holds":           {all(a, b), "a b", "a b", true},
		"all fails early":     {all(a, b, c), "a c", "a b", false},
		"any holds early":     {anyOf(a, b, c), "b c", "a b", true},
		"any fails":           {anyOf(a, b), "c", "a b", false},
		"not":                 {not(a), "a", "a", false},
		"not not":             {not(not(a)), "a", "a", true},
		"count reached":       {atLeast(2, a, b, c, d), "a c d", "a b c", true},
		"count out of reach":  {atLeast(3, a, b, c, d), "c d", "a b", false},
		"a repeat counts too": {atLeast(2, a, a), "a", "a a", true},
	} {
		t.Run(name, func(t *testing.T) {
			var asked []string
			got := test.rule.Satisfies(rule.HolderFunc[string](func(key string) bool {
				asked = append(asked, key)
				return holding(test.held).Has(key)
			}))
			if got != test.want {
				t.Errorf("Satisfies = %v", got)
			}
			expectKeys(t, "asked", asked, test.asked)
		})
	}
}

func TestKeysAreSortedByHowTheRuleReachesThem(t *testing.T) {
	for name, test := range map[string]struct {
		rule                         rule.Rule[string]
		required, optional, excluded string
	}{
		"nested all":          {all(b, all(a, b)), "b a", "", ""},
		"choices":             {all(a, anyOf(b, all(c)), atLeast(1, d)), "a", "b c d", ""},
		"required wins":       {all(anyOf(a, b), a), "a", "b", ""},
		"a choice of one":     {anyOf(a), "", "a", ""},
		"not":                 {all(not(a), not(anyOf(b, c))), "", "", "a b c"},
		"not both":            {not(all(a, b)), "", "", ""},
		"not inside a choice": {anyOf(not(a), b), "", "b", ""},
		"not not":             {not(not(a)), "", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			expectKeys(t, "Required", test.rule.Required(), test.required)
			expectKeys(t, "Optional", test.rule.Optional(), test.optional)
			expectKeys(t, "Excluded", test.rule.Excluded(), test.excluded)
		})
	}
}

func TestKeysYieldsEveryLeafUntilStopped(t *testing.T) {
	var seen []string
	for key := range all(b, not(a), anyOf(b, c), d).Keys() {
		seen = append(seen, key)
		if key == "c" {
			break
		}
	}
	expectKeys(t, "Keys", seen, "b a b c")
}

func TestMissingNeverPicksASideOfAChoice(t *testing.T) {
	e := all(d, anyOf(a), atLeast(1, a), not(c), all(c, b)).Evaluate(holding("c"))
	expectKeys(t, "Missing", e.Missing(), "d b")
	expectKeys(t, "BlockedBy", e.BlockedBy(), "c")
}

func TestWarningsAreFoundAtAnyDepth(t *testing.T) {
	got := all(all(), not(anyOf()), atLeast(3, a, atLeast(0, b)), atLeast(1, c)).Warnings()
	want := []rule.Warning{
		{Kind: rule.EmptyAny}, {Kind: rule.AtLeastTooMany, Count: 3, Of: 2}, {Kind: rule.AtLeastZero, Of: 1},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryPartOfAnEvaluationAgreesWithSatisfies(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		held := ruletest.Set(dice, 6)
		var compare func(rule.Rule[int], rule.Evaluation[int])
		compare = func(r rule.Rule[int], e rule.Evaluation[int]) {
			if e.Holds != r.Satisfies(held) || len(e.Parts) != len(r.Parts) {
				t.Fatalf("holding %v, Satisfies disagrees with\n%v", held, e)
			}
			for i := range r.Parts {
				compare(r.Parts[i], e.Parts[i])
			}
		}
		r := ruletest.Rule(dice, 6, 4)
		compare(r, r.Evaluate(held))
	}
}

func TestARuleThatHoldsHasItsRequiredKeysAndNoExcludedOne(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		r, held := ruletest.Rule(dice, 6, 4), ruletest.Set(dice, 6)
		e := r.Evaluate(held)
		lacking := slices.DeleteFunc(r.Required(), held.Has)
		blocking := slices.DeleteFunc(r.Excluded(), func(key int) bool { return !held.Has(key) })
		missing := slices.Compact(slices.Sorted(slices.Values(e.Missing())))
		slices.Sort(lacking)
		if !slices.Equal(missing, lacking) || !slices.Equal(e.BlockedBy(), blocking) ||
			e.Holds && len(lacking)+len(blocking) > 0 {
			t.Fatalf("Missing %v, want %v; BlockedBy %v, want %v; in\n%v", missing, lacking, e.BlockedBy(), blocking, e)
		}
	}
}

func TestSatisfiesAllocatesNothing(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		r, held := ruletest.Rule(dice, 6, 5), ruletest.Set(dice, 6)
		if n := testing.AllocsPerRun(10, func() { r.Satisfies(held) }); n != 0 {
			t.Fatalf("%v allocations for\n%v", n, r.Evaluate(held))
		}
	}
}

var typical = all(a, anyOf(b, c), not(d), atLeast(2, a, b, c))

func BenchmarkSatisfies(b *testing.B) {
	held := holding("a c")
	for b.Loop() {
		typical.Satisfies(held)
	}
}

func BenchmarkEvaluate(b *testing.B) {
	held := holding("a c")
	for b.Loop() {
		typical.Evaluate(held)
	}
}
