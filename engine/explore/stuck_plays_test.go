package explore_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// The trap is behind a sum of forty coins, which no search hits by itself.
func TestFindsTheTrapInWhichAJournalEnds(t *testing.T) {
	text := "variables: {gold: 0, die: 0}\nsequences:\n  start:\n    - set: die = random(1, 1000)\n"
	for i := range 40 {
		text += fmt.Sprintf("    - choose: [{text: Take, then: [{set: gold += %d}]}, {text: Leave}]\n", 1<<i)
	}
	text += "    - goto: hall\n  hall:\n    - choose:\n        - {text: Wait, goto: hall}\n" +
		"        - {text: Go, requires: gold != 366503875925 and die > 0}\n"
	explorer := explorerOf(t, contenttest.Load(text))
	played := session.New(explorer.Program(), 7)
	err := played.Start("")
	for i := 0; err == nil; i++ {
		for range played.Outputs() {
		}
		if i == 40 {
			break
		}
		err = played.Choose(i % 2)
	}
	options := explore.Options{Memory: 32 << 20, Journals: slices.Values([]*session.Journal{played.Journal()})}
	result := explorer.Run(context.Background(), options)
	if err != nil || !slices.Contains(places(result), "soft-lock 47") {
		t.Fatal(err, places(result))
	}
	checkJournals(t, explorer, result)
	options.Journals = nil
	alone := explorer.Run(context.Background(), options)
	if got := alone.Doubts(); !slices.Contains(got, "It is not ruled out that a play can get stuck somewhere.") {
		t.Error("without the journal:", alone.State, got)
	}
}

func TestAVariableThatNothingSetsMayBeExternal(t *testing.T) {
	_, result := search(t, `
		variables: {wind: 3, gold: 0}
		sequences:
		  start: [{set: gold += 1}, {say: Gale, when: wind > 7}, {say: Rich, when: gold > 7}]`)
	for i, finding := range result.Findings {
		if strings.Contains(finding.Message, "“external”") != (i == 0) {
			t.Error(finding.Message)
		}
	}
	if len(result.Findings) != 2 {
		t.Error(places(result))
	}
}
