package mend_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/mend"
)

func randomPlay(r *rand.Rand, program *story.Program, choices int) *session.Journal {
	s := session.New(program, 1)
	_ = s.Start("")
	for {
		for range s.Outputs() {
		}
		pause, _ := s.Story().Current()
		if pause.Kind != story.Choices || s.Story().Turn() == choices {
			return s.Journal()
		}
		_ = s.Choose(r.IntN(len(pause.Options)))
	}
}

// picksOf gives the options that a journal picks, as far as it replays.
func picksOf(program *story.Program, j *session.Journal) (picks []*content.Step) {
	replay := session.NewReplay(program, j)
	replay.Session.Story().Observer.Ran = func(step *content.Step) {
		if step.Verb == content.VerbOption {
			picks = append(picks, step)
		}
	}
	replay.Run()
	return picks
}

func numbersIn(program *story.Program) map[int]bool {
	numbers := map[int]bool{}
	for _, sequence := range program.Project().Sequences {
		for step := range sequence.Walk() {
			numbers[contenttest.Number(step)] = true
		}
	}
	return numbers
}

// atMenusOf gives the numbers of the picks that were made at some menus.
func atMenusOf(menus map[int]bool, picks []*content.Step) (numbers []int) {
	for _, pick := range picks {
		if menus[contenttest.Number(pick.Parent)] {
			numbers = append(numbers, contenttest.Number(pick))
		}
	}
	return numbers
}

func TestAMendedJournalMakesTheChoicesThatThePlayerMade(t *testing.T) {
	type draft = contenttest.Draft
	harmless := []func(*draft){
		(*draft).Retouch, (*draft).Insert, (*draft).DeleteLines, (*draft).Reorder, (*draft).Split, (*draft).Rename,
		(*draft).AskFirst,
	}
	tried, stuck := 0, 0
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 0))
		d := contenttest.NewDraft(r, 9)
		older := must(story.Compile(d.Project()))
		for _, i := range r.Perm(len(harmless))[:1+seed%4] {
			harmless[i](d)
		}
		isHarsh := seed%3 == 0
		if isHarsh {
			d.Reword()
			d.DeleteSteps()
		}
		newer := must(story.Compile(d.Project()))
		journals := []*session.Journal{randomPlay(r, older, 4), randomPlay(r, older, 12), randomPlay(r, older, 40)}
		for i, result := range all(newer, journals).Results {
			if !isHarsh {
				tried++
			}
			if result.Outcome == mend.Stuck {
				if !isHarsh {
					stuck++
				}
				continue
			}
			made := atMenusOf(numbersIn(newer), picksOf(older, journals[i]))
			makes := atMenusOf(numbersIn(older), picksOf(newer, result.Journal()))
			if !slices.Equal(makes, made) {
				t.Errorf("seed %d, %s with %s: it picks %v, not %v", seed, result.Outcome, kindsOf(result), makes, made)
			}
			if again := one(newer, result.Journal()); again.Outcome != mend.Fits {
				t.Errorf("seed %d: it is then %s, with %s", seed, again.Outcome, kindsOf(again))
			}
		}
	}
	if stuck > tried/50 {
		t.Errorf("harmless edits leave %d of %d journals stuck", stuck, tried)
	}
}

// BenchmarkTenThousandJournals mends 10,000 journals of 40 choices, after every kind of harmless edit.
func BenchmarkTenThousandJournals(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 0))
	d := contenttest.NewDraft(r, 30)
	older := must(story.Compile(d.Project()))
	journals := make([]*session.Journal, 10_000)
	for i := range journals {
		journals[i] = randomPlay(r, older, 40)
	}
	for _, edit := range []func(){d.Retouch, d.Insert, d.Reorder, d.Split, d.Rename, d.AskFirst} {
		edit()
	}
	project := d.Project()
	for b.Loop() {
		mended := 0
		for _, result := range all(must(story.Compile(project)), journals).Results {
			if result.Outcome == mend.Mended {
				mended++
			}
		}
		b.ReportMetric(float64(mended), "mended")
	}
}
