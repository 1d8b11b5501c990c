package session_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/protocol"
)

// move takes one output or, at a pause, tries one input. It gives the output as JSON, if there was one.
func move(s *session.Session, seed uint64) string {
	if output, ok := s.Continue(); ok {
		return asJSON(protocol.Describe(output))
	}
	r := rand.New(rand.NewPCG(seed, 1))
	sequence, number := fmt.Sprint("s", r.IntN(4)), r.Int64N(8)
	pause, _ := s.Story().Current()
	goOn := func() error {
		switch pause.Kind {
		case story.Choices:
			return s.Choose(r.IntN(len(pause.Options)))
		case story.Ask:
			return s.Answer(expr.IntValue(number))
		}
		return s.Start(sequence)
	}
	inputs := []func() error{
		goOn, goOn, goOn, goOn, goOn, goOn, goOn, goOn,
		func() error { return s.Set("n", expr.IntValue(number)) },
		func() error { return s.Grant("night") },
		func() error { return s.Revoke("night") },
		func() error { return s.Take("oar") },
		func() error { return s.Take("knot") },
		func() error { return s.Take("knot") },
		func() error { return s.Refund([]string{"oar", "knot", "rig", "crafts"}[number%4]) },
		func() error { return s.Roll(number) },
		func() error { return s.Goto(sequence) },
		func() error { return s.Call(sequence) },
		func() error { _, err := s.Load(s.Story().Save()); return err },
	}
	_ = inputs[r.IntN(len(inputs))]() // a refused input must leave no trace
	return ""
}

// randomPlay is a play of a random project, after some moves.
type randomPlay struct {
	*session.Session

	outputs []string
}

// afterEachMove checks a property all along some random plays, in mid-turn too.
func afterEachMove(t *testing.T, property func(t *testing.T, play *randomPlay)) {
	for seed := range uint64(180) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			write := []func(*rand.Rand) string{
				contenttest.Random, contenttest.RandomWithCalls, contenttest.RandomWithLines,
			}[seed/60]
			play := &randomPlay{Session: session.New(edited(write(r)), story.Seed(r.Uint64()))}
			for range 40 {
				if output := move(play.Session, r.Uint64()); output != "" {
					play.outputs = append(play.outputs, output)
				}
				property(t, play)
			}
		})
	}
}

// future gives what some more moves bring, and the journal after them.
func future(s *session.Session) (outputs []string, journal *session.Journal) {
	for seed := range uint64(8) {
		outputs = append(outputs, move(s, seed))
	}
	return outputs, s.Journal()
}

func TestAnyPlayReplaysTheSame(t *testing.T) {
	afterEachMove(t, func(t *testing.T, play *randomPlay) {
		var outputs []string
		r := session.NewReplay(play.Story().Program(), onDisk(play.Journal()))
		r.OnOutput = func(output story.Output) { outputs = append(outputs, asJSON(protocol.Describe(output))) }
		r.Run()
		expectSame(t, outputs, play.outputs)
		expectSame(t, asJSON(r.Session.Journal()), asJSON(play.Journal()))
		expectSame(t, asJSON(r.Changed()), "{}")
		for _, warning := range r.Warnings {
			expectSame(t, warning.Code, session.AbortedEarlier)
		}
	})
}

func TestEveryWayToRestoreHasTheSameFuture(t *testing.T) {
	afterEachMove(t, func(t *testing.T, play *randomPlay) {
		program, saved := play.Story().Program(), onDisk(play.Journal())
		stale := *saved
		stale.Content = "another"
		wantOutputs, want := future(play.Fork())
		for method, restore := range map[session.Method]func() (*session.Restored, error){
			session.ByCheckpoint: func() (*session.Restored, error) { return session.Restore(program, saved) },
			session.ByReplay:     func() (*session.Restored, error) { return session.Restore(program, &stale) },
			session.ByNames:      func() (*session.Restored, error) { return session.RestoreByNames(program, saved) },
		} {
			restored, err := restore()
			check(err)
			expectSame(t, restored.Method, method)
			expectSame(t, restored.Lost, nil)
			outputs, journal := future(restored.Session)
			expectSame(t, outputs, wantOutputs)
			expectSame(t, asJSON(journal.Checkpoint), asJSON(want.Checkpoint))
			expectSame(t, asJSON(replayed(program, journal).Changed()), "{}")
		}
	})
}

func TestASpeculationLeavesNoTrace(t *testing.T) {
	afterEachMove(t, func(t *testing.T, play *randomPlay) {
		before := asJSON(play.Journal())
		for _, input := range []func(*story.Story) error{
			func(*story.Story) error { return nil },
			func(fork *story.Story) error { return fork.Choose(0) },
			func(fork *story.Story) error { return fork.Call("s1") },
			func(fork *story.Story) error { return fork.Grant("unknown") },
		} {
			if would, _ := play.Story().Speculate(20, input); len(would.Outputs) > 20 {
				t.Fatal("it ran past its budget")
			}
		}
		future(play.Fork())
		expectSame(t, asJSON(play.Journal()), before)
	})
}

func TestASaveLoadsIntoAnyOtherProject(t *testing.T) {
	other := edited(contenttest.Random(rand.New(rand.NewPCG(1, 2))))
	afterEachMove(t, func(t *testing.T, play *randomPlay) {
		restored, err := session.RestoreByNames(other, play.Journal())
		check(err)
		_, journal := future(restored.Session)
		expectSame(t, asJSON(replayed(other, journal).Changed()), "{}")
	})
}
