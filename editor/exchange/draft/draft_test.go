package draft_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/editor/exchange/draft/drafttest"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// withSteps gives a reader that makes a sequence “new” of the steps, each on a line of its own.
func withSteps(steps ...*draft.Step) drafttest.Reader {
	return func(sources []draft.Source, _ *content.Project) *draft.Project {
		for i, step := range steps {
			step.At = draft.Place{File: sources[0].Path, Line: i + 1}
		}
		return &draft.Project{Files: []*draft.File{{Source: sources[0].Path, Sequences: []*draft.Sequence{{Name: "new", Steps: steps}}}}}
	}
}

func say(text string) *draft.Step { return &draft.Step{Verb: content.VerbSay, Text: text} }

func TestWhatDoesNotLoadGoesIntoNotes(t *testing.T) {
	r := withSteps(
		say("{nobody}"),
		&draft.Step{Verb: content.VerbSet, Text: "gold = 1"},
		&draft.Step{Verb: content.VerbIf, Text: "1 +", Steps: []*draft.Step{say("Never.")}},
		&draft.Step{Verb: content.VerbSay, Text: "Still here.", When: "1 +"},
	).Import("")
	if got := r.Play(t); got != "{nobody}|Still here." || !slices.Equal(r.Lines(draft.NotImported), []int{1, 2, 3, 4}) || strings.Count(r.YAML(), "Not imported") != 4 {
		t.Error(got, r.Problems, r.YAML())
	}
}

func TestATargetKeepsItsStart(t *testing.T) {
	const old = "sequences:\n  old:\n    - say: Old.\n"
	for header, written := range map[string]int{"": 1, "project: {title: Mine}\n": 2, "project: {start: old}\n": 1} {
		target := loader.Link([]*source.File{parse.File("story.yaml", []byte(header+old))})
		r := withSteps(say("New.")).Into(target, "")
		if got := r.Play(t, "new"); got != "Old.|New." || len(r.Written) != written {
			t.Errorf("%q: %s\n%s", header, got, r.YAML())
		}
	}
}
