package content_test

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/contenttest"
)

// withInner gives some fields, and those inside them at any depth.
func withInner(fields content.Fields) (all content.Fields) {
	for _, f := range fields {
		all = slices.Concat(all, content.Fields{f}, withInner(f.Fields))
	}
	return all
}

var everyField = slices.Concat(content.Verbs, content.StepFields, withInner(content.Sections))

func TestTheManualMentionsEveryVerbAndField(t *testing.T) {
	manual, err := os.ReadFile("../../docs/format.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range everyField {
		asCodeOrKey := regexp.MustCompile("`" + f.Name + "[`:]|(?m:^ *|[{,] ?)" + f.Name + ":")
		if !asCodeOrKey.Match(manual) {
			t.Errorf("docs/format.md does not mention “%s”", f.Name)
		}
	}
}

func TestEveryVerbAndFieldHasItsHelp(t *testing.T) {
	for _, f := range everyField {
		if f.Help == "" {
			t.Errorf("“%s” has no Help", f.Name)
		}
	}
	for _, f := range content.Verbs {
		if f.Hint == "" && f.Verb != content.VerbSay && f.Verb != content.VerbOption {
			t.Errorf("“%s” has no Hint, so the script's menu leaves it out", f.Name)
		}
		if isTyped := f.Shape != content.ShapeResult && !f.Shape.HoldsSteps(); isTyped && f.Placeholder == "" {
			t.Errorf("“%s” has no Placeholder", f.Name)
		}
	}
}

func TestEachVerbIsDeclaredOnce(t *testing.T) {
	for _, f := range content.Verbs {
		if f.Verb == content.VerbNone || f.Verb.Argument() != f || content.Verbs.Find(f.Name) != f {
			t.Errorf("“%s” has no constant, or shares its constant or its name", f.Name)
		}
	}
}

func TestRandomStoriesUseEveryVerbAndField(t *testing.T) {
	seen := map[*content.Field]bool{}
	for seed := range uint64(60) {
		write := []func(*rand.Rand) string{
			contenttest.Random, contenttest.RandomWithCalls, contenttest.RandomWithLines,
		}[seed%3]
		p := contenttest.Load(write(rand.New(rand.NewPCG(seed/2, 0))))
		if !p.Playable() {
			t.Fatalf("seed %d: %v", seed, p.Problems)
		}
		for _, sequence := range p.Sequences {
			for step := range sequence.Walk() {
				seen[step.Verb.Argument()] = true
				for key := range step.Source.Pairs() {
					seen[step.Verb.Fields().Find(key.Text)] = true
				}
			}
		}
	}
	for _, f := range slices.Concat(content.Verbs, content.StepFields) {
		if !seen[f] {
			t.Errorf("no story has “%s”", f.Name)
		}
	}
}

// Saves, cards and the actors' script tell steps apart by their argument.
func TestEveryVerbWithOneValueGivesItAsItsArgument(t *testing.T) {
	for seed := range uint64(50) {
		project := contenttest.Load(contenttest.Random(rand.New(rand.NewPCG(seed, 1))))
		for _, sequence := range project.Sequences {
			for step := range sequence.Walk() {
				if shape := step.Verb.Shape(); shape != content.ShapeResult && !shape.HoldsSteps() &&
					step.Argument() == "" {
					t.Fatalf("“%s” has no argument", step.Place().Text())
				}
			}
		}
	}
}
