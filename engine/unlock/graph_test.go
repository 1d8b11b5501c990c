package unlock_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/unlock"
)

var (
	a, b, c, d = rule.Has("a"), rule.Has("b"), rule.Has("c"), rule.Has("d")
	free       = rule.All[string]()
)

type nodes = []unlock.Node[string]

// node grants its own id, and any other keys given.
func node(id string, requires rule.Rule[string], more ...string) unlock.Node[string] {
	return unlock.Node[string]{ID: id, Requires: requires, Grants: append(more, id)}
}

func build[K comparable](tb testing.TB, nodes []unlock.Node[K]) *unlock.Graph[K] {
	tb.Helper()
	g, err := unlock.New(nodes)
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func TestTheShapeOfTheLastNode(t *testing.T) {
	for name, test := range map[string]struct {
		nodes nodes
		want  string // solid, dashed, rank, column
	}{
		"one granter":           {nodes{node("a", free), node("z", a)}, "[a] [] 1 1"},
		"several granters":      {nodes{node("a", free), node("b", a, "a"), node("z", a)}, "[] [a b] 1 2"},
		"a choice":              {nodes{node("a", free), node("b", free), node("z", rule.Any(a, b))}, "[] [a b] 0 1"},
		"solid wins":            {nodes{node("a", free, "b"), node("z", rule.All(rule.Any(b, c), a))}, "[a] [] 1 1"},
		"its own key":           {nodes{node("a", a)}, "[] [] 0 0"},
		"one other granter":     {nodes{node("a", free), node("z", a, "a")}, "[a] [] 1 1"},
		"a key granted twice":   {nodes{node("a", free, "a"), node("z", a)}, "[a] [] 1 1"},
		"a key from outside":    {nodes{node("z", a)}, "[] [] 0 0"},
		"an exclusion":          {nodes{node("a", free), node("z", rule.Not(a))}, "[] [] 0 0"},
		"the slowest key":       {nodes{node("a", free), node("b", a), node("z", rule.All(a, b))}, "[a b] [] 2 2"},
		"behind a cycle":        {nodes{node("a", b), node("b", a), node("z", rule.All(a, b))}, "[a b] [] -1 2"},
		"a cycle with a way in": {nodes{node("a", b), node("c", free, "b"), node("b", a)}, "[a] [] 2 2"},
	} {
		views := build(t, test.nodes).View(rule.NewSet[string](), nil)
		v := views[len(views)-1]
		if got := fmt.Sprint(v.Solid, v.Dashed, v.Rank, v.Column); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestValidate(t *testing.T) {
	for name, test := range map[string]struct {
		nodes nodes
		want  []string
	}{
		"an external key":    {nodes{node("z", d)}, nil},
		"only required keys": {nodes{node("z", rule.All(rule.Any(a, b), rule.Not(c)))}, nil},
		"its own key":        {nodes{node("a", a)}, []string{"a: requires a, which nothing else grants"}},
		"behind a lost key": {nodes{node("a", c), node("b", a)}, []string{
			"a: requires c, which nothing else grants", "b: no order of takes reaches it",
		}},
		"a cycle": {nodes{node("a", b), node("b", a)}, []string{
			"a: no order of takes reaches it", "b: no order of takes reaches it",
		}},
		"a cycle fed from out": {nodes{node("a", d), node("d", a)}, nil},
		"no grants": {nodes{{ID: "z", Requires: rule.Any[string]()}}, []string{
			"z: grants nothing", "z: any of nothing never holds",
		}},
	} {
		var got []string
		for _, warning := range build(t, test.nodes).Validate(rule.NewSet("d")) {
			got = append(got, warning.String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestErrorsAreTypedAndGrantNothing(t *testing.T) {
	g, held := build(t, nodes{node("b", a)}), rule.NewSet[string]()
	_, twice := unlock.New(nodes{node("a", free), node("a", free)})
	_, evaluate := g.Evaluate("zz", held)
	_, status := g.Status("zz", held, nil)
	for i, test := range []struct{ got, want error }{
		{twice, unlock.ErrDuplicate},
		{evaluate, unlock.ErrUnknownNode},
		{status, unlock.ErrUnknownNode},
		{g.Take("zz", held), unlock.ErrUnknownNode},
		{g.Take("b", held), unlock.ErrLocked},
	} {
		if !errors.Is(test.got, test.want) || len(held) > 0 {
			t.Errorf("case %d: got %v, want %v; holding %v", i, test.got, test.want, held)
		}
	}
}

func TestTheZeroGraphIsEmpty(t *testing.T) {
	var g unlock.Graph[string]
	data, err := json.Marshal(g)
	if len(g.View(nil, nil))+len(g.Validate(nil)) > 0 || string(data) != "{}" || err != nil {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestBadJSONIsRefusedWithItsPlace(t *testing.T) {
	for data, cause := range map[string]string{
		`{"a": {}, "a": {}}`:                  `"a" appears twice`,
		`{"a": {"cost": 3}}`:                  `node "a": unknown field "cost"`,
		`{"a": {"grants": [], "grants": []}}`: `"grants" appears twice`,
		`{"a": {"grants": "a"}}`:              "expected a list",
		`{"a": {"grants": [null]}}`:           "found null",
		`{"a": {"requires": {"Hs": "b"}}}`:    `node "a": unknown rule "Hs"`,
	} {
		g := build(t, nodes{node("old", free)})
		err := json.Unmarshal([]byte(data), g)
		if _, kept := g.Index("old"); err == nil || !strings.Contains(err.Error(), cause) || !kept {
			t.Errorf("%s: error %v, want %q; old content kept: %v", data, err, cause, kept)
		}
	}
}

// ladder lists its nodes last rung first, the worst order for working in rounds.
func ladder(size int) []unlock.Node[int] {
	var rungs []unlock.Node[int]
	for i := size - 1; i >= 0; i-- {
		requires := rule.All(rule.Has(i-1), rule.Any(rule.Has(i-2), rule.Has(i+1)))
		rungs = append(rungs, unlock.Node[int]{ID: strconv.Itoa(i), Requires: requires, Grants: []int{i}})
	}
	return rungs
}

func TestALongLadderIsRankedToItsTop(t *testing.T) {
	if top := build(t, ladder(50_000)).Shape()[0]; top.Rank != 49_999 || top.Column != 49_999 {
		t.Errorf("got %+v", top)
	}
}

func BenchmarkFirstView(b *testing.B) {
	for _, size := range []int{5000, 50_000} {
		rungs := ladder(size)
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				build(b, rungs).View(rule.NewSet(0), nil)
			}
		})
	}
}

func BenchmarkLaterView(b *testing.B) {
	g := build(b, ladder(5000))
	g.Shape()
	for b.Loop() {
		g.View(rule.NewSet(0), nil)
	}
}
