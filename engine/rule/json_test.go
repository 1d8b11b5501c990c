package rule_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/plotloom/plotloom/engine/rule"
	"github.com/plotloom/plotloom/internal/ruletest"
)

func expectRoundTrip[K comparable](t *testing.T, r rule.Rule[K]) {
	t.Helper()
	data, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	var back rule.Rule[K]
	if err := json.Unmarshal(data, &back); err != nil || !reflect.DeepEqual(back, r) {
		t.Fatalf("%s came back as %+v, with error %v", data, back, err)
	}
}

func TestRulesRoundTripThroughJSON(t *testing.T) {
	dice := rand.New(rand.NewPCG(4, 4))
	for range 1000 {
		expectRoundTrip(t, ruletest.Rule(dice, 6, 4))
	}
}

func TestAnyKeyTypeRoundTrips(t *testing.T) {
	type item struct {
		Name  string
		Count int
	}
	expectRoundTrip(t, rule.Has(item{"arrow", 12}))
	expectRoundTrip(t, rule.Has(""))
	expectRoundTrip(t, rule.Has(time.Time{}))
}

func TestBadJSONIsRefusedAndChangesNothing(t *testing.T) {
	for data, cause := range map[string]string{
		`{"has": "a"}`:              `unknown rule "has"`,
		`{"Has": "a", "Any": []}`:   `found "Has" and "Any"`,
		`{"Has": "a", "Has": "b"}`:  "twice",
		`{}`:                        "one field",
		`[]`:                        "one field",
		`"ring"`:                    `{"Has": "ring"}`,
		`{"Has": null}`:             "found null",
		`{"Has": 3}`:                "number",
		`{"All": {"Has": "a"}}`:     "a list",
		`{"All": [{"Not": null}]}`:  "one field",
		`{"AtLeast": {"count": 1}}`: `missing field "requirements"`,
		`{"Has": "a"} x`:            "invalid character",

		`{"AtLeast": {"count": -1, "requirements": []}}`:        "negative",
		`{"AtLeast": {"count": 1, "requirements": [], "x": 1}}`: `unknown field "x"`,
		strings.Repeat(`{"Not":`, 20_000):                       "depth",
	} {
		r := a
		err := r.UnmarshalJSON([]byte(data))
		if err == nil || !strings.Contains(err.Error(), cause) || !reflect.DeepEqual(r, a) {
			t.Errorf("%.60s: got %+v and error %v, want %q", data, r, err, cause)
		}
	}
}
