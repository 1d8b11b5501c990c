package stepref_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/stepref"
)

type draft = contenttest.Draft

// edits has the most answers in a thousand that may be wrong, and that may be missing, for each kind of edit.
var edits = []struct {
	name          string
	steps         []func(*draft)
	wrong, missed int
}{
	{"none", nil, 0, 0},
	{"retouch", []func(*draft){(*draft).Retouch}, 0, 0},
	{"insert", []func(*draft){(*draft).Insert}, 0, 0},
	{"reorder", []func(*draft){(*draft).Reorder}, 0, 0},
	{"split", []func(*draft){(*draft).Split}, 0, 0},
	{"rename", []func(*draft){(*draft).Rename}, 0, 0},
	{"reword", []func(*draft){(*draft).Reword}, 0, 0},
	{"delete", []func(*draft){(*draft).DeleteLines, (*draft).DeleteSteps}, 0, 0},
	{"move", []func(*draft){(*draft).MoveLines}, 0, 0},
	{"sprint", []func(*draft){(*draft).Retouch, (*draft).Insert, (*draft).Reorder, (*draft).Split, (*draft).Rename}, 0, 0},
	{"rewrite", []func(*draft){
		(*draft).Reword, (*draft).DeleteSteps, (*draft).MoveLines, (*draft).Insert, (*draft).Reorder, (*draft).AskFirst,
		(*draft).Split, (*draft).Rename,
	}, 0, 0},
}

func stepsOf(project *content.Project) (steps []*content.Step) {
	for _, named := range project.Sequences {
		for step := range named.Walk() {
			steps = append(steps, step)
		}
	}
	return steps
}

type answers func(older, newer *content.Project) func(*content.Step) stepref.Match

func byPair(older, newer *content.Project) func(*content.Step) stepref.Match {
	return stepref.Pair(older, newer).Match
}

// byOutline knows what a save does that has visited every sequence.
func byOutline(older, newer *content.Project) func(*content.Step) stepref.Match {
	was, visits, outlines := stepref.NewIndex(older), map[string]int{}, map[string]string{}
	var refs []stepref.Ref
	for _, step := range stepsOf(older) {
		refs = append(refs, was.To(step))
		visits[step.Sequence.Name], outlines[step.Sequence.Name] = 1, was.Outline(step.Sequence)
	}
	recalled := stepref.NewIndex(newer).Recall(refs, visits, outlines)
	return func(step *content.Step) stepref.Match { return recalled.Match(was.To(step)) }
}

// byRef knows what a save of the first release does.
func byRef(older, newer *content.Project) func(*content.Step) stepref.Match {
	was, now := stepref.NewIndex(older), stepref.NewIndex(newer)
	return func(step *content.Step) stepref.Match { return now.Match(was.To(step)) }
}

func TestRandomEdits(t *testing.T) {
	for _, edit := range edits {
		for name, answer := range map[string]answers{"pair": byPair, "outline": byOutline, "ref": byRef} {
			t.Run(edit.name+" by "+name, func(t *testing.T) {
				total, wrong, missed, unsure := 0, 0, 0, 0
				for seed := range uint64(15) {
					d := contenttest.NewDraft(rand.New(rand.NewPCG(seed, 0)), 9)
					older := d.Project()
					for _, step := range edit.steps {
						step(d)
					}
					newer, truth := d.Project(), map[int]*content.Step{}
					for _, step := range stepsOf(newer) {
						truth[contenttest.Number(step)] = step
					}
					match := answer(older, newer)
					for _, step := range stepsOf(older) {
						total++
						switch got, want := match(step), truth[contenttest.Number(step)]; {
						case got.Step == want:
						case got.Step != nil:
							wrong++
							t.Logf("WRONG seed %d: %s is not %s (want %s): %+v", seed, describe(step), describe(got.Step), describe(want), ev(got.Evidence))
						case got.Unsure():
							unsure++
							t.Logf("UNSURE seed %d: %s want %s: %+v", seed, describe(step), describe(want), ev(got.Evidence))
						default:
							missed++
							t.Logf("MISSED seed %d: %s want %s", seed, describe(step), describe(want))
						}
					}
				}
				t.Logf("of %d steps, %d wrong, %d unsure, %d taken for gone", total, wrong, unsure, missed)
			})
		}
	}
}

type ev stepref.Evidence

func describe(step *content.Step) string {
	if step == nil {
		return "nothing"
	}
	return fmt.Sprintf("%s/%s %s %q", step.Sequence.Name, step.Note, step.Verb, step.Argument())
}
