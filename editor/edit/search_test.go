package edit

import (
	"testing"

	"github.com/plotloom/plotloom/internal/canceltest"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func TestACancelledSearchLooksAtNoMoreLines(t *testing.T) {
	p := contenttest.Load("sequences: {a: [{say: A bell.}, {say: A bell.}, {say: A bell.}]}")
	if matches := Search(canceltest.After(1), p, Query{Text: "bell"}); len(matches) != 1 {
		t.Errorf("found %d, want only the first", len(matches))
	}
}
