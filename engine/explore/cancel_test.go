package explore_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/internal/canceltest"
	"github.com/plotloom/plotloom/internal/contenttest"
)

func TestASearchCutShortAnywhereClaimsNothingFalse(t *testing.T) {
	for seed := range *stories / 3 {
		text := finiteStory(rand.New(rand.NewPCG(seed, *seeds<<2|3)))
		explorer := explorerOf(t, contenttest.Load(text))
		plain, whole := searchPlainly(explorer.Program(), 1500)
		for checks := 0; whole; checks += 1 + checks/2 {
			ctx := canceltest.After(checks)
			result := explorer.Run(ctx, explore.Options{Memory: bounded.Memory})
			if !ctx.Cancelled() {
				break
			}
			if result.State != explore.Cancelled {
				t.Errorf("the state is %q", result.State)
			}
			checkClaims(t, explorer, result, plain)
			checkTraps(t, explorer, result, plain)
			if t.Failed() {
				t.Fatalf("seed %d, after %d checks: %v\n%s", seed, checks, places(result), text)
			}
		}
	}
}

// circleBesideATree has no end, so the search shortens a play into its one trap, and that looks at every node.
func circleBesideATree(size int) string {
	var text strings.Builder
	text.WriteString("variables: {gold: 0}\ntrees:\n  crafts:\n    nodes:\n")
	for i := range size {
		fmt.Fprintf(&text, "      n%d: {cost: {gold: 1}}\n", i)
	}
	text.WriteString("sequences:\n")
	for i := range size {
		fmt.Fprintf(&text, "  s%d: [{say: Here.}, {choose: [{text: On., goto: s%d}]}]\n", i, (i+1)%size)
	}
	return text.String()
}

func TestACancelledSearchDoesLittleMore(t *testing.T) {
	const mostBytes = 8 << 20 // a pass over the flow for each node takes ten times that
	explorer := explorerOf(t, contenttest.Load(circleBesideATree(1200)))
	for checks := 0; ; checks += 1 + checks/2 {
		ctx := canceltest.After(checks)
		result := explorer.Run(ctx, explore.Options{})
		if !ctx.Cancelled() {
			isSoftLock := func(f explore.Finding) bool { return f.Code == explore.SoftLock }
			if !slices.ContainsFunc(result.Findings, isSoftLock) {
				t.Errorf("the whole search found only %v", places(result))
			}
			return
		}
		if bytes := ctx.AllocatedSince(); bytes > mostBytes {
			t.Fatalf("cancelled after %d checks, the search allocated %d more bytes", checks, bytes)
		}
	}
}

func TestPreparingAndRecordingStop(t *testing.T) {
	explorer := explorerOf(t, sample(t))
	_, err := explore.Prepare(canceltest.After(1), explorer.Program())
	if !errors.Is(err, context.Canceled) {
		t.Errorf("preparing gave %v", err)
	}
	result := explorer.Run(t.Context(), explore.Options{})
	all, _ := result.Journals(t.Context(), nil)
	for checks := 0; ; checks += 1 + checks/4 {
		ctx := canceltest.After(checks)
		journals, err := result.Journals(ctx, nil)
		if !ctx.Cancelled() {
			return
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("after %d checks, recording gave %v", checks, err)
		}
		for i, journal := range journals {
			if len(journal.Events) != len(all[i].Events) {
				t.Fatalf("after %d checks, journal %d is cut short", checks, i)
			}
		}
	}
}

func TestAStoppedRandomPlayerIsNotCounted(t *testing.T) {
	explorer := explorerOf(t, contenttest.Load("sequences: {a: [{choose: [{text: On.}]}, {choose: [{text: Out.}]}]}"))
	for checks := range 12 {
		tally := explorer.Endings(canceltest.After(checks), 100, 1)
		if tally.Unfinished > 0 || tally.Plays != tally.Endings[0].Plays {
			t.Errorf("after %d checks: %d plays, of which %d gave up", checks, tally.Plays, tally.Unfinished)
		}
	}
}
