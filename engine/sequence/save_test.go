package sequence_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/ruletest"
)

var tight = sequence.Limits{Depth: 5, Steps: 40}

// wander makes seeded calls, in turn and out of it, and logs all that a host can
// see. Before each call, swap may replace the runner.
func wander(r *runner, seed uint64, swap func(*runner) *runner) []string {
	dice := rand.New(rand.NewPCG(seed, 0))
	var log []string
	for range 60 {
		r = swap(r)
		pending, waits := r.WaitingOn()
		log = append(log, fmt.Sprint(pending, waits, r.Stack()))
		switch dice.IntN(5) {
		case 0:
			log = append(log, fmt.Sprint(r.Start(randomName(dice))))
		case 1, 2:
			log = append(log, fmt.Sprint(r.Resume(randomAnswer(dice))))
		default:
			action, status := r.Advance(ruletest.Set(dice, 3))
			log = append(log, fmt.Sprint(action, status))
			if status == sequence.Aborted {
				log = append(log, fmt.Sprintf("%#v", r.Abort()))
			}
		}
	}
	return log
}

func keep(r *runner) *runner { return r }

func TestARunnerSavedOrClonedAnywhereResumesTheSame(t *testing.T) {
	for seed := range uint64(300) {
		l := randomLibrary(t, rand.New(rand.NewPCG(seed, 1)))
		reload := func(r *runner) *runner {
			data, err := json.Marshal(r.Save())
			must(t, err)
			var save sequence.Save
			must(t, json.Unmarshal(data, &save))
			loaded := sequence.NewRunner(l, tight)
			must(t, loaded.Load(save))
			return loaded
		}
		clone := func(r *runner) *runner {
			copied := r.Clone()
			r.Stop()
			must(t, r.Start("d")) // overwrites the stack, if the clone shares it
			return copied
		}
		want := wander(sequence.NewRunner(l, tight), seed, keep)
		for name, swap := range map[string]func(*runner) *runner{"saved": reload, "cloned": clone} {
			if got := wander(sequence.NewRunner(l, tight), seed, swap); !slices.Equal(got, want) {
				t.Fatalf("seed %d, %s:\n got %q\nwant %q", seed, name, got, want)
			}
		}
	}
}

func TestSavesThatNoRunCouldMakeAreRefused(t *testing.T) {
	r := start(t, script{"a": {act("x"), call("a"), end}}, sequence.Limits{Depth: 2})
	before := r.Save()
	const onAct, onCall, onEnd = `{"sequence":"a","step":0}`, `{"sequence":"a","step":1}`, `{"sequence":"a","step":2}`
	for name, data := range map[string]string{
		"no such sequence":      `{"frames":[{"sequence":"zz"}]}`,
		"a null frame":          `{"frames":[null]}`,
		"a negative step":       `{"frames":[{"sequence":"a","step":-1}]}`,
		"past the end":          `{"frames":[{"sequence":"a","step":4}]}`,
		"waiting at the end":    `{"frames":[{"sequence":"a","step":3}],"waiting":true}`,
		"waiting on a call":     `{"frames":[` + onCall + `],"waiting":true}`,
		"waiting nowhere":       `{"waiting":true}`,
		"a caller that cannot":  `{"frames":[` + onEnd + `,` + onAct + `]}`,
		"too deep":              `{"frames":[` + onCall + `,` + onCall + `,` + onAct + `]}`,
		"over and under way":    `{"frames":[` + onAct + `],"over":true}`,
		"an abort in mid-chain": `{"frames":[` + onAct + `],"abort":{"reason":"step_limit"}}`,
	} {
		var save sequence.Save
		must(t, json.Unmarshal([]byte(data), &save))
		if err := r.Load(save); !errors.Is(err, sequence.ErrBadSave) || !reflect.DeepEqual(r.Save(), before) {
			t.Errorf("%s: error %v, runner at %+v", name, err, r.Save())
		}
	}
}

func TestARandomSaveIsRefusedOrRunsOn(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	accepted := 0
	for seed := range uint64(3000) {
		save := sequence.Save{Waiting: dice.IntN(2) == 0, Over: dice.IntN(8) == 0}
		for range dice.IntN(4) {
			save.Frames = append(save.Frames, sequence.Frame{
				Sequence: randomName(dice), Step: dice.IntN(7) - 1, Interrupted: dice.IntN(4) == 0,
			})
		}
		r := sequence.NewRunner(randomLibrary(t, dice), tight)
		switch err := r.Load(save); {
		case err == nil:
			accepted++
			wander(r, seed, keep)
		case !errors.Is(err, sequence.ErrBadSave):
			t.Fatalf("%+v: %v", save, err)
		}
	}
	if accepted < 300 {
		t.Errorf("only %d saves were accepted, too few to show that they run", accepted)
	}
}
