package main

import (
	"context"
	"os"
	"testing"

	"github.com/plotloom/plotloom/editor"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/graph"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/difftext"
	"github.com/plotloom/plotloom/internal/protocol"
	"github.com/plotloom/plotloom/internal/transcript"
)

func orFail[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// The files of testdata/format1 are as users stored them. They never change, and every version must open them whole.
func TestFilesOfFormat1StillOpen(t *testing.T) {
	project := orFail(editor.Load("testdata/format1"))(t)
	if problems := project.AllProblems(); len(problems) > 0 {
		t.Errorf("the project has problems: %v", problems)
	}
	if got := project.Locale("fr").Line(project.Step("toll")); got.Status != content.Translated ||
		got.Text != "Dix pièces, {hero}." {
		t.Errorf("the translation is %q, and %s", got.Text, got.Status)
	}

	pins := graph.ParsePinFile(orFail(os.ReadFile("testdata/format1/plotloom.layout"))(t)).Pins(graph.FlowView)
	scene := orFail(graph.Flow(project, graph.Scope{}).Layout(context.Background(), nil, pins))(t)
	if card, _ := scene.Find("dice"); scene.Boxes[card].Min() != paint.Pt(420, -60) {
		t.Errorf("the card that was placed by hand is at %v", scene.Boxes[card])
	}

	program := orFail(story.Compile(project))(t)
	journal := orFail(session.ParseJournal(orFail(os.ReadFile("testdata/format1/journals/at-the-gate.journal.json"))(
		t)))(t)
	var outputs []session.Output
	replay := session.NewReplay(program, journal)
	replay.OnOutput = func(o story.Output) { outputs = append(outputs, protocol.Describe(o)) }
	replay.Run()
	if differences := transcript.Compare(journal.Transcript, outputs); replay.Outcome != session.Replayed ||
		replay.Warnings != nil || len(differences) > 0 {
		t.Errorf("the journal %s, with %v, and its transcript differs in %v",
			replay.Outcome, replay.Warnings, differences)
	}
	restored := orFail(session.RestoreByNames(program, journal))(t)
	if diff := story.Compare(restored.Session.Story().Snapshot(), replay.Session.Story().Snapshot()); !diff.IsEmpty() ||
		restored.Lost != nil {
		t.Errorf("its checkpoint loads with %v lost, and differs in %v", restored.Lost, difftext.Rows(diff))
	}
}
