package stepref_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/stepref"
)

type draft = contenttest.Draft

var sprint = []func(*draft){(*draft).Retouch, (*draft).Insert, (*draft).Reorder, (*draft).Split, (*draft).Rename}

// edits has, for each kind of edit, how many of a thousand steps may be left unmatched though they are still there.
var edits = []struct {
	name      string
	steps     []func(*draft)
	unmatched int
}{
	{"none", nil, 0},
	{"retouch", sprint[:1], 2},
	{"insert", sprint[1:2], 0},
	{"reorder", sprint[2:3], 0},
	{"split", sprint[3:4], 0},
	{"rename", sprint[4:], 0},
	{"reword", []func(*draft){(*draft).Reword}, 10},
	{"delete", []func(*draft){(*draft).DeleteLines, (*draft).DeleteSteps}, 2},
	{"move", []func(*draft){(*draft).MoveLines}, 3},
	{"sprint", sprint, 4},
	{"rewrite", []func(*draft){
		(*draft).Reword, (*draft).DeleteSteps, (*draft).MoveLines, (*draft).Insert, (*draft).Reorder, (*draft).AskFirst,
		(*draft).Split, (*draft).Rename,
	}, 45},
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

// tally counts the answers for the steps of an older version. A wrong one is much worse than none.
type tally struct{ total, wrong, unsure, missed int }

func (c *tally) add(older, newer *content.Project, answer answers) {
	match, truth := answer(older, newer), map[int]*content.Step{}
	for _, step := range stepsOf(newer) {
		truth[contenttest.Number(step)] = step
	}
	for _, step := range stepsOf(older) {
		c.total++
		switch got := match(step); {
		case got.Step == truth[contenttest.Number(step)]:
		case got.Step != nil:
			c.wrong++
		case got.Unsure():
			c.unsure++
		default:
			c.missed++
		}
	}
}

func TestRandomEdits(t *testing.T) {
	for _, edit := range edits {
		t.Run(edit.name, func(t *testing.T) {
			var pair, outline, ref tally
			for seed := range uint64(15) {
				d := contenttest.NewDraft(rand.New(rand.NewPCG(seed, 0)), 9)
				older := d.Project()
				for _, step := range edit.steps {
					step(d)
				}
				newer := d.Project()
				pair.add(older, newer, byPair)
				outline.add(older, newer, byOutline)
				ref.add(older, newer, byRef)
			}
			t.Logf("by pair %+v, by outline %+v, by ref %+v", pair, outline, ref)
			// A line that is deleted, while its twin elsewhere is added or reworded, looks like one that has moved.
			for _, c := range []tally{pair, outline} {
				if 1000*c.wrong > min(1, edit.unmatched)*c.total || 1000*(c.unsure+c.missed) > edit.unmatched*c.total {
					t.Error("too many are wrong or unmatched")
				}
			}
			// A ref alone cannot tell all twins apart, and these stories are full of them.
			if 1000*ref.wrong > 25*ref.total {
				t.Error("too many refs are matched wrongly")
			}
		})
	}
}

func TestWhatIsSaidOfOneStep(t *testing.T) {
	const bell, rope = "{say: The bell has not rung since spring.}", "{say: Somebody has cut the rope.}"
	for want, c := range map[string][2]string{
		"a/1: It has the same words and the same neighbours.": {
			"{say: It isn't far.}", "{say: '{i}It{/i} isn’t far!'}",
		},
		"a/1: It has the same id and the same neighbours.": {"{say: Go., id: x}", "{say: Stay here., id: x}"},
		"a/2: It has the same words, the same neighbours and the same place among those that read alike.": {
			"{grant: k}, {grant: k}", "{say: New.}, {grant: k}, {grant: k}",
		},
		"b/0: It has the same words and the same neighbours.": {"{say: Go.}", "{call: b}"},
		"unsure among 1":  {"{grant: k}, {grant: k}", "{grant: k}"},
		"unsure among 2":  {"{say: Go.}", "{say: Stay here.}, {say: Wait.}"},
		"it is gone":      {"{say: Go.}", "{grant: k}"},
		"it is gone, too": {"{say: Go., id: x}", "{say: Go., id: y}"},
	} {
		older := contenttest.Load("sequences: {a: [" + bell + ", " + c[0] + ", " + rope + "]}")
		newer := contenttest.Load("sequences: {a: [" + bell + ", " + c[1] + ", " + rope + "], b: [{say: Go.}]}")
		match, got := stepref.Pair(older, newer).Match(older.Sequences[0].Steps[1]), "it is gone"
		if step := match.Step; step != nil {
			got = fmt.Sprintf("%s/%d: %v", step.Sequence.Name, step.Top, match.Evidence)
		} else if match.Unsure() {
			got = fmt.Sprint("unsure among ", len(match.Candidates))
		}
		if got != strings.TrimSuffix(want, ", too") {
			t.Errorf("%s: got %q, want %q", c, got, want)
		}
	}
}
