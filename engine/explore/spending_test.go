package explore_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
)

// The only way on is for the menu to run out of options.
func TestAMenuRunsOutOnlyIfItsNumberMustRunOut(t *testing.T) {
	for name, c := range map[string]struct {
		hours, rule, steps string
		sticks             bool
	}{
		"falls to a bound": {"5", "hours >= 1", "{set: hours -= 1}", false},
		"has no bound":     {"5", "hours <= 5", "{set: hours -= 1}", true},
		"is given back":    {"5", "hours >= 1", "{set: hours -= 1}, {set: hours += 1}", true},
		"is set afresh":    {"5", "hours >= 1", "{set: hours -= 1}, {set: hours = 3}", true},
		"falls by nothing": {"5", "hours >= 1", "{set: hours -= 0}", true},
		"stops falling":    {"5", "hours >= 1", "{set: hours -= 1, when: hours > 2}", true},
		"is too large":     {"100000000000000000000.0", "hours >= 1", "{set: hours -= 1}", true},
	} {
		_, result := search(t, fmt.Sprintf(`
			variables: {hours: %s}
			sequences:
			  start: [{choose: [{text: Work, requires: %s, then: [%s]}], repeat: true}, {say: Done}]`,
			c.hours, c.rule, c.steps))
		isSoftLock := func(f explore.Finding) bool { return f.Code == explore.SoftLock }
		mayStick := slices.ContainsFunc(result.Findings, isSoftLock) ||
			slices.Contains(result.Unsettled, explore.SoftLock)
		if mayStick != c.sticks {
			t.Errorf("a number that %s: %v, %v", name, result.State, places(result))
		}
	}
}

// No model could hold each of the hours.
func TestRulesOutASoftLockWithoutCountingDown(t *testing.T) {
	_, result := search(t, `
		variables: {hours: 1000000000}
		sequences:
		  start: [{choose: [{text: Work, requires: hours >= 1, then: [{set: hours -= 1}]}], repeat: true}]`)
	if slices.Contains(result.Unsettled, explore.SoftLock) {
		t.Error(result.State, result.Unsettled)
	}
}

// The game may take any of the nodes at each of the later menus, which would make too many states.
func TestAProofKeepsNoValuesPastItsGoal(t *testing.T) {
	var nodes []string
	for i := range 7 {
		nodes = append(nodes, fmt.Sprintf("n%d: {cost: {hours: 1}}", i))
	}
	_, result := search(t, fmt.Sprintf(`
		variables: {hours: 9}
		trees: {crafts: {nodes: {%s}}}
		sequences:
		  start: [{choose: [{text: Late, requires: hours < 2}, {text: Go}]}, {goto: rest}]
		  rest: [%s]`, strings.Join(nodes, ", "), strings.Repeat("{choose: [{text: On}]}, ", 1000)))
	if result.State != explore.Complete || result.Lines.Unreachable != 1 {
		t.Error(result.State, result.Lines)
	}
}
