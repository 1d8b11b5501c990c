package sequence_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/engine/sequence"
)

func TestASequenceNeedsANameOfItsOwn(t *testing.T) {
	l := build(t, script{"a": {act("first")}})
	for name, want := range map[string]error{"a": sequence.ErrDuplicate, "": sequence.ErrEmptyName} {
		if err := l.Add(name); !errors.Is(err, want) {
			t.Errorf("Add(%q) = %v, want %v", name, err, want)
		}
	}
	if steps, _ := l.Steps("a"); len(steps) != 1 || steps[0].Action() != "first" {
		t.Errorf("the first sequence became %v", steps)
	}
}

func TestValidate(t *testing.T) {
	never := rule.Any[int]()
	for name, test := range map[string]struct {
		steps []step
		want  []string
	}{
		"cycles are fine":     {[]step{call("a"), goTo("a")}, nil},
		"a guarded exit":      {[]step{when(yes, end), when(yes, leave), act("a")}, nil},
		"only a tail's first": {[]step{leave, end, end}, []string{"a, step 1: never runs"}},
		"after a branch":      {[]step{branch(yes, "", "a"), end}, []string{"a, step 1: never runs"}},
		"both arms": {[]step{branch(yes, "x", "y")}, []string{
			`a, step 0: there is no sequence "x"`, `a, step 0: there is no sequence "y"`,
		}},
		"inside a when": {
			[]step{when(yes, when(yes, call("x")))}, []string{`a, step 0: there is no sequence "x"`},
		},
		"named by an action": {[]step{act("a x")}, []string{`a, step 0: there is no sequence "x"`}},
		"a rule inside a when": {
			[]step{when(yes, branch(never, "", ""))}, []string{"a, step 0: any of nothing never holds"},
		},
		"faults in a dead tail ": {
			[]step{end, goTo("x")}, []string{"a, step 1: never runs", `a, step 1: there is no sequence "x"`},
		},
	} {
		var got []string
		for _, warning := range build(t, script{"a": test.steps}).Validate(strings.Fields) {
			got = append(got, warning.String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestLibrariesAndStepsRoundTripThroughJSON(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		expectRoundTrip(t, *randomLibrary(t, dice))
		expectRoundTrip(t, randomStep(dice))
	}
}

func TestAGamesOwnTypesAreSpeltAsEncodingJSONSpellsThem(t *testing.T) {
	type pause struct {
		For   time.Duration
		Flags []string
		Color [2]byte
		Times int `json:",omitempty"`
	}
	var step sequence.Step[pause, int]
	must(t, json.Unmarshal([]byte(`{"Act": {"for": 1000, "Color": [1, 2]}}`), &step))
	data, err := json.Marshal(step)
	if string(data) != `{"Act":{"For":1000,"Flags":null,"Color":[1,2]}}` || err != nil {
		t.Errorf("got %s, %v", data, err)
	}
}

func expectRoundTrip[T any](t *testing.T, value T) {
	t.Helper()
	data, err := json.Marshal(value)
	must(t, err)
	var back T
	must(t, json.Unmarshal(data, &back))
	if !reflect.DeepEqual(back, value) {
		t.Fatalf("%s came back changed", data)
	}
}

func TestBadJSONIsRefusedWithItsPlace(t *testing.T) {
	type line struct{ Text string }
	for data, cause := range map[string]string{
		`[]`:                                           "expected an object",
		`{"a": [], "a": []}`:                           `"a" appears twice`,
		`{"": []}`:                                     "needs a name",
		`{"a": null}`:                                  `sequence "a": expected a list`,
		`{"a": ["Return", "Stop"]}`:                    `sequence "a": step 1: unknown step "Stop"`,
		`{"a": [{"Jump": "a"}]}`:                       `unknown step "Jump"`,
		`{"a": [{"Call": null}]}`:                      "found null",
		`{"a": [{"Goto": ""}]}`:                        "needs a name",
		`{"a": [{"Goto": "a", "Call": "a"}]}`:          "expected one field",
		`{"a": [{"When": {"step": "Return"}}]}`:        `missing field "rule"`,
		`{"a": [{"Branch": {"else": "a"}}]}`:           `unknown field "else"`,
		`{"a": [{"Act": {"Txt": "hi"}}]}`:              `unknown field "Txt"`,
		`{"a": [{"Act": {"Text": "1", "Text": "2"}}]}`: `"Text" appears twice`,
	} {
		l := sequence.NewLibrary[line, int]()
		must(t, l.Add("old"))
		err := json.Unmarshal([]byte(data), l)
		if _, kept := l.Steps("old"); err == nil || !strings.Contains(err.Error(), cause) || !kept {
			t.Errorf("%s: error %v, want %q; old content kept: %v", data, err, cause, kept)
		}
	}
}
