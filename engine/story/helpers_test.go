package story_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func toJSON[T any](value T) string {
	data, err := json.Marshal(value)
	must(err)
	return string(data)
}

func throughJSON[T any](value T) (back T) {
	must(json.Unmarshal([]byte(toJSON(value)), &back))
	return back
}
