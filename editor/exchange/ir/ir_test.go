package ir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/ir/irtest"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// withSteps gives a reader that makes a sequence “new” of the steps, each on a line of its own.
func withSteps(steps ...*ir.Step) irtest.Reader {
	return func(sources []ir.Source, _ *content.Project) *ir.Project {
		for i, step := range steps {
			step.At = ir.Place{File: sources[0].Path, Line: i + 1}
		}
		return &ir.Project{
			Files: []*ir.File{{Source: sources[0].Path, Sequences: []*ir.Sequence{{Name: "new", Body: steps}}}},
		}
	}
}

func say(text string) *ir.Step { return &ir.Step{Verb: content.VerbSay, Term: ir.Code(text)} }

func TestWhatDoesNotLoadGoesIntoNotes(t *testing.T) {
	r := withSteps(
		say("{nobody}"),
		&ir.Step{Verb: content.VerbSet, Term: ir.Code("gold = 1")},
		&ir.Step{Verb: content.VerbIf, Term: ir.Code("1 +"), Body: []*ir.Step{say("Never.")}},
		&ir.Step{Verb: content.VerbSay, Term: ir.Code("Still here."), When: ir.Code("1 +")},
	).Import("")
	if got := r.Play(t); got != "{nobody}|Still here." || !slices.Equal(r.Lines(ir.NotImported), []int{1, 2, 3, 4}) ||
		strings.Count(r.YAML(), "Not imported") != 4 {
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
