package expr_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
)

func TestValuesRoundTripThroughJSONAndText(t *testing.T) {
	for value, want := range map[expr.Value]string{
		expr.IntValue(0):                     `{"int":0}`,
		expr.IntValue(math.MaxInt64):         `{"int":9223372036854775807}`,
		expr.FloatValue(3):                   `{"float":3}`,
		expr.FloatValue(1.0 / 3):             `{"float":0.3333333333333333}`,
		expr.StringValue(""):                 `{"string":""}`,
		expr.StringValue(" a, b "):           `{"string":" a, b "}`,
		expr.BoolValue(false):                `{"bool":false}`,
		expr.ListValue():                     `{"list":[]}`,
		expr.ListValue("rope", "ax", "rope"): `{"list":["ax","rope"]}`,
		expr.SequenceValue("hub"):            `{"sequence":"hub"}`,
	} {
		var back expr.Value
		if data, err := json.Marshal(value); string(data) != want || err != nil {
			t.Errorf("got %s, %v; want %s", data, err, want)
		}
		if err := json.Unmarshal([]byte(want), &back); back != value || err != nil {
			t.Errorf("%s was read as %s, %v", want, describe(back), err)
		}
		if typed, err := expr.ParseValue(expr.ParseType(value.Type().String()), value.Exact()); typed != value ||
			err != nil {
			t.Errorf("%s was typed back as %s, %v", describe(value), describe(typed), err)
		}
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for _, data := range []string{
		`4`, `null`, `{}`, `{"int":1.5}`, `{"int":"4"}`, `{"int":null}`, `{"int":1,"bool":true}`, `{"number":1}`,
		`{"list":[1]}`,
	} {
		var v expr.Value
		if err := json.Unmarshal([]byte(data), &v); err == nil {
			t.Errorf("%s was read as %s", data, describe(v))
		}
	}
	for text, typ := range map[string]expr.Type{
		"1.5": expr.Int, "": expr.Int, "NaN": expr.Float, "inf": expr.Float, "maybe": expr.Bool,
		"x": expr.ParseType("word"),
	} {
		if v, err := expr.ParseValue(typ, text); err == nil {
			t.Errorf("%q was read as %s", text, describe(v))
		}
	}
}

func TestAnIntWidensAndNothingElseConverts(t *testing.T) {
	if got, ok := expr.IntValue(2).As(expr.Float); !ok || got != expr.FloatValue(2) {
		t.Errorf("2 as a float is %s", describe(got))
	}
	for value, typ := range map[expr.Value]expr.Type{
		expr.FloatValue(2): expr.Int, expr.StringValue("hub"): expr.Sequence, expr.IntValue(1): expr.Bool,
	} {
		if _, ok := value.As(typ); ok {
			t.Errorf("%s converts to %v", describe(value), typ)
		}
	}
}
