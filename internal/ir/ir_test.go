package ir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
	"github.com/plotloom/plotloom/internal/ir"
)

func TestASequenceLowersToAGraph(t *testing.T) {
	program := ir.Lower(contenttest.Load(`
		keys: {met: {external: true}}
		sequences:
		  start:
		    - {say: Again?, when: met}
		    - choose: [{text: Pay., goto: END}, {text: Leave.}]`))
	follow := func(arm int) (ops []ir.Opcode) {
		for in := program.Code[program.Enter[0]]; ; in = program.Code[in.Next] {
			ops = append(ops, in.Op)
			if in.Op == ir.OpMenu {
				in.Next = in.Arms[arm]
			}
			if in.Op == ir.OpGoto || in.Op == ir.OpReturn {
				return ops
			}
		}
	}
	toPick := []ir.Opcode{ir.OpEnter, ir.OpGuard, ir.OpSay, ir.OpPass, ir.OpMenu, ir.OpPick}
	for arm, last := range []ir.Opcode{ir.OpGoto, ir.OpReturn} {
		if got, want := follow(arm), append(slices.Clip(toPick), last); !slices.Equal(got, want) {
			t.Errorf("option %d runs %v, want %v", arm, got, want)
		}
	}
}

// The explorer's proofs rely on this.
func TestAnInstructionStatesAllThatItWrites(t *testing.T) {
	checked := 0
	for seed := range uint64(500) {
		dice, write := rand.New(rand.NewPCG(seed, 0)), contenttest.Random
		if seed >= 400 {
			write = contenttest.RandomWithLines
		} else if seed >= 300 {
			write = contenttest.RandomWithCalls
		}
		project := contenttest.Load(write(dice))
		program, err := story.Compile(project)
		if err != nil {
			t.Fatal(err)
		}
		lowered, play := ir.Lower(project), story.New(program, 0)
		play.Observer.Wrote = func(w story.Write) {
			isStated := func(stated ir.Write) bool { return stated.Location == locationOf(project, w) }
			statesIt := func(in *ir.Instruction) bool { return slices.ContainsFunc(in.Writes(), isStated) }
			if lowered.Find(w.Step, statesIt) == ir.Nowhere {
				t.Fatalf("seed %d: %q writes %s, and does not say so", seed, w.Step.Place().Text(), w.Name)
			}
			checked++
		}
		for range 50 {
			err = moveAtRandom(play, dice)
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	if checked == 0 {
		t.Error("no play wrote anything")
	}
}

func locationOf(project *content.Project, w story.Write) ir.Location {
	switch w.Op {
	case expr.OpKey:
		return ir.Location{Kind: ir.Key, Index: project.Key(w.Name).Index}
	case expr.OpTaken, expr.OpRank:
		return ir.Location{Kind: ir.Taken, Index: project.Node(w.Name).Index}
	default:
		return ir.Location{Kind: ir.Variable, Index: project.Variable(w.Name).Index}
	}
}

func moveAtRandom(play *story.Story, dice *rand.Rand) error {
	switch pause, _ := play.Current(); {
	case play.CanContinue():
		play.Continue()
		return nil
	case play.Status() == story.Choosing:
		return play.Choose(dice.IntN(len(pause.Options)))
	case play.Status() == story.Asking:
		return play.Answer(expr.IntValue(dice.Int64N(6)))
	}
	sequences := play.Program().Project().Sequences
	return play.Start(sequences[dice.IntN(len(sequences))].Name)
}
