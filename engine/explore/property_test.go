package explore_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

var stories = flag.Uint64("stories", 60, "how many random stories each property is tried on")

var seeds = flag.Uint64("seeds", 0, "another number gives other stories")

func TestAgreesWithAPlainSearchOfAllStates(t *testing.T) {
	if codes := compareWithPlainSearch(t, finiteStory, *stories, 0, bounded); len(codes) != 4 {
		t.Errorf("the stories showed only %v", codes)
	}
}

func TestAgreesWithAPlainSearchOfRanksStatsAndRefunds(t *testing.T) {
	// Proofs about a resource that refunds give back need larger models.
	roomy := explore.Options{Memory: 512 << 20, Time: bounded.Time}
	if codes := compareWithPlainSearch(t, economyStory, *stories/2, 0, roomy); len(codes) < 3 {
		t.Errorf("the stories showed only %v", codes)
	}
}

// compareWithPlainSearch gives the kinds of finding that the stories had. So many of them may be left unsettled.
func compareWithPlainSearch(
	t *testing.T, write func(*rand.Rand) string, count, spare uint64, options explore.Options,
) map[explore.Code]bool {
	t.Helper()
	codes := map[explore.Code]bool{}
	for seed := range count {
		text := write(rand.New(rand.NewPCG(seed, *seeds<<2|1)))
		explorer := explorerOf(t, contenttest.Load(text))
		plain, whole := searchPlainly(explorer.Program(), 1500)
		if !whole {
			continue
		}
		result := explorer.Run(context.Background(), options)
		settles := result.State == explore.Complete || spare == 0
		if !settles {
			spare--
			t.Logf("seed %d leaves %v and %d lines open", seed, result.Unsettled, result.Lines.Open)
		} else if result.State != explore.Complete {
			t.Errorf("the search stopped with %q, unsure of %v", result.State, result.Unsettled)
		}
		checkClaims(t, explorer, result, plain)
		checkTraps(t, explorer, result, plain)
		for state, answer := range explorer.CanEnd(context.Background(), plain.states, options)[1:] {
			_, ends := plain.onFrom(state + 1)
			if answer == explore.Open && settles || answer != explore.Open && ends != (answer == explore.Reached) {
				t.Errorf("CanEnd gives %d for %s", answer, plain.key(plain.states[state+1]))
			}
		}
		for _, line := range linesOf(plain.project) {
			if reach := result.Reach(line); settles && (reach == explore.Reached) != plain.ran[line] {
				t.Errorf("“%s” has reach %d, but for the plain search it is %v",
					line.Place().Text(), reach, plain.ran[line])
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d: %v\n%s", seed, places(result), text)
		}
		for _, finding := range result.Findings {
			codes[finding.Code] = true
		}
	}
	return codes
}

// These stories have counters without end, recursion and loops with no pause.
func TestClaimsNothingFalseOfStoriesWithoutEnd(t *testing.T) {
	for seed := range 2 * *stories {
		write := contenttest.Random
		if seed >= *stories {
			write = contenttest.RandomWithLines
		}
		text := write(rand.New(rand.NewPCG(seed, *seeds<<2|2)))
		explorer := explorerOf(t, contenttest.Load(text))
		plain, _ := searchPlainly(explorer.Program(), 300)
		result := explorer.Run(context.Background(), explore.Options{Memory: 4 << 20, Time: bounded.Time})
		checkClaims(t, explorer, result, plain)
		played := explorer.Endings(context.Background(), 5, 0)
		for _, line := range linesOf(plain.project) {
			if played.Reach(line) == explore.Reached && result.Reach(line) == explore.Never {
				t.Errorf("a random player reaches “%s”, which is said never to run", line.Place().Text())
			}
		}
		if t.Failed() {
			t.Fatalf("seed %d: %v\n%s", seed, places(result), text)
		}
	}
}

func TestNoModelLacksWhatAPlayReaches(t *testing.T) {
	writers := []func(*rand.Rand) string{finiteStory, economyStory, callingStory, contenttest.RandomWithLines}
	for seed := range 2 * *stories {
		r := rand.New(rand.NewPCG(seed, *seeds<<2|3))
		text := writers[seed%4](r)
		explorer := explorerOf(t, contenttest.Load(text))
		plain, _ := searchPlainly(explorer.Program(), 200)
		proved := explorer.ProveOnly(r)
		for step := range plain.ran {
			if proved.Reach(step) == explore.Never {
				t.Errorf("“%s” runs, and is said never to", step.Place().Text())
			}
		}
		if (len(plain.aborted) > 0 || plain.runsAway) && !slices.Contains(proved.Unsettled, explore.Abort) {
			t.Error("a play aborts, and that is ruled out")
		}
		if t.Failed() {
			t.Fatalf("seed %d\n%s", seed, text)
		}
	}
}

// checkClaims holds for a plain search that is cut short too.
func checkClaims(t *testing.T, explorer *explore.Explorer, result *explore.Result, plain *plainSearch) {
	t.Helper()
	for step := range plain.ran {
		if result.Reach(step) == explore.Never {
			t.Errorf("“%s” runs, and is said never to", step.Place().Text())
		}
	}
	reported := func(code explore.Code, step *content.Step) bool {
		return slices.Contains(result.Unsettled, code) ||
			slices.ContainsFunc(result.Findings, func(f explore.Finding) bool {
				return f.Code == code && (f.Step == step || step == nil)
			})
	}
	for step := range plain.aborted {
		if !reported(explore.Abort, step) {
			t.Errorf("the abort of “%s” is missed", step.Place().Text())
		}
	}
	if plain.runsAway && !reported(explore.Abort, nil) {
		t.Error("a loop with no pause is missed")
	}
	for step := range plain.empty {
		if last := step.Sequence.Steps[len(step.Sequence.Steps)-1]; step == last && !step.Repeat &&
			!reported(explore.NoOptions, step) {
			t.Errorf("the empty menu “%s” is missed", step.Place().Text())
		}
	}
	checkJournals(t, explorer, result)
}

func checkJournals(t *testing.T, explorer *explore.Explorer, result *explore.Result) {
	t.Helper()
	for _, finding := range result.Findings {
		if !finding.HasJournal() {
			continue
		}
		wasEmpty := false
		end := replayed(t, explorer, finding.Journal(), story.Observer{Empty: func(step *content.Step) {
			wasEmpty = wasEmpty || step == finding.Step
		}})
		pause, _ := end.Current()
		shows := map[explore.Code]bool{
			explore.NoOptions: wasEmpty,
			explore.Abort:     end.Status() == story.Aborted && pause.Step == finding.Step,
			explore.SoftLock:  end.Status().InChain() && pause.Step == finding.Step,
		}
		if !shows[finding.Code] {
			t.Errorf("the journal does not show the %s on line %d", finding.Code, finding.Place.Line())
		}
	}
	journals, err := result.Journals(context.Background(), nil)
	ran := map[*content.Step]bool{}
	for _, journal := range journals {
		replayed(t, explorer, journal, story.Observer{Ran: func(step *content.Step) { ran[step] = true }})
	}
	for _, line := range linesOf(explorer.Program().Project()) {
		if err != nil || result.Reach(line) == explore.Reached && !ran[line] {
			t.Errorf("no journal reaches “%s”: %v", line.Place().Text(), err)
		}
	}
}

// checkTraps wants each soft-lock's journal to end where no end can follow,
// and each such state to lead to the place of a soft-lock.
func checkTraps(t *testing.T, explorer *explore.Explorer, result *explore.Result, plain *plainSearch) {
	t.Helper()
	traps := map[*content.Step]bool{}
	for _, finding := range result.Findings {
		if finding.Code != explore.SoftLock {
			continue
		}
		traps[finding.Step] = true
		end := replayed(t, explorer, finding.Journal(), story.Observer{})
		if state, known := plain.numbers[plain.key(end)]; known {
			if _, ends := plain.onFrom(state); ends {
				t.Errorf("the soft-lock on line %d is none", finding.Place.Line())
			}
		}
	}
	if slices.Contains(result.Unsettled, explore.SoftLock) {
		return
	}
	for state := 1; state < len(plain.states); state++ {
		after, ends := plain.onFrom(state)
		if !ends && !slices.ContainsFunc(after,
			func(state int) bool { pause, _ := plain.states[state].Current(); return traps[pause.Step] }) {
			t.Errorf("a soft-lock is missed: %s", plain.key(plain.states[state]))
			return
		}
	}
}
