package explore_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// bounded ends a search by memory, which is the same on any machine. The time is only there for a search that hangs.
var bounded = explore.Options{Memory: 64 << 20, Time: time.Minute}

func explorerOf(t testing.TB, project *content.Project) *explore.Explorer {
	t.Helper()
	program, err := story.Compile(project)
	if err != nil {
		t.Fatal(err)
	}
	return explore.New(program)
}

func search(t testing.TB, text string) (*explore.Explorer, *explore.Result) {
	t.Helper()
	explorer := explorerOf(t, contenttest.Load(text))
	return explorer, explorer.Run(context.Background(), bounded)
}

func places(result *explore.Result) (places []string) {
	for _, finding := range result.Findings {
		places = append(places, fmt.Sprint(finding.Code, " ", finding.Place.Line()))
	}
	return places
}

// replayed runs a journal as it would be read from a file, and fails unless it fits the story all the way.
func replayed(
	t testing.TB, explorer *explore.Explorer, journal *session.Journal, observer story.Observer,
) *story.Story {
	t.Helper()
	read, err := session.ParseJournal(journal.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	replay := session.NewReplay(explorer.Program(), read)
	replay.Session.Story().Observer = observer
	replay.Run()
	if !replay.Complete() || replay.Outcome == session.Diverged || !replay.Changed().IsEmpty() {
		t.Fatalf("the journal does not replay: %+v\n%s", replay.Result, journal.Bytes())
	}
	return replay.Session.Story()
}

func linesOf(project *content.Project) (lines []*content.Step) {
	for _, sequence := range project.Sequences {
		for step := range sequence.Walk() {
			if step.Verb == content.VerbSay && (step.Text.Source != "" || len(step.Tags) > 0) ||
				step.Verb == content.VerbOption {
				lines = append(lines, step)
			}
		}
	}
	return lines
}
