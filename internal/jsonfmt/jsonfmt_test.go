package jsonfmt_test

import (
	standard "encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/plotloom/plotloom/internal/jsonfmt"
)

func TestOutputIsThatOfTheStandardLibrary(t *testing.T) {
	const awkward = "<é> & \"\\/\u2028\x00\b\f\x7f\U0001F600"
	value := map[string]any{
		awkward: awkward, "\uFF21": []string(nil), "\U0001F600": map[string]int(nil),
		"raw":     jsontext.Value(`[ "\u003c" ]`),
		"numbers": []any{1e21, 1e-7, 0.1, float32(0.1), 100.0, int64(1) << 62},
	}
	for escapeHTML, options := range map[bool]json.Options{false: jsonfmt.Compact, true: jsonfmt.HTMLSafe} {
		var want strings.Builder
		encoder := standard.NewEncoder(&want)
		encoder.SetEscapeHTML(escapeHTML)
		got, err := json.Marshal(value, options)
		if err := errors.Join(err, encoder.Encode(value)); err != nil {
			t.Fatal(err)
		}
		if string(got)+"\n" != want.String() {
			t.Errorf("got  %s\nwant %s", got, &want)
		}
	}
}
