package cli

import (
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
)

func TestOnlyStrictFailsAnIncompleteSearch(t *testing.T) {
	open := findingRow{Code: explore.NotReached}
	for _, c := range []struct {
		report   exploreReport
		strict   bool
		failures int
	}{
		{exploreReport{Complete: true}, true, 0},
		{exploreReport{Findings: []findingRow{open}}, false, 0},
		{exploreReport{Findings: []findingRow{open}}, true, 1},
		{exploreReport{Findings: []findingRow{open, {Code: explore.SoftLock}}}, false, 1},
	} {
		var tests junitSuite
		c.report.addTests(&tests, c.strict)
		if tests.Tests == 0 || tests.Failures != c.failures {
			t.Errorf("%+v gives %+v", c, tests)
		}
	}
}
