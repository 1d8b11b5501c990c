package assets_test

import (
	"bytes"
	"image/png"
	"io/fs"
	"slices"
	"testing"

	"github.com/plotloom/plotloom/assets"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
)

func load(t *testing.T, files fs.FS) *content.Project {
	t.Helper()
	project, err := loader.Load(files)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func allSteps(p *content.Project) []*content.Step {
	var steps []*content.Step
	for _, sequence := range p.Sequences {
		steps = slices.AppendSeq(steps, sequence.Walk())
	}
	return steps
}

func TestAllProjectsCheckClean(t *testing.T) {
	for name, files := range map[string]fs.FS{
		"sample": assets.Sample(), "starter": assets.Starter(),
		"4X": assets.Empire.Files, "talents": assets.Talents.Files,
	} {
		project := load(t, files)
		if project.Start == nil {
			t.Errorf("the %s has no start", name)
		}
		for _, problem := range project.Problems {
			t.Errorf("in the %s: %v", name, problem)
		}
	}
}

func TestTheSampleShowsEveryVerbAndField(t *testing.T) {
	type step = *content.Step
	features := map[string]func(step) bool{
		"narration":         func(s step) bool { return s.Verb == content.VerbSay && s.Speaker == nil },
		"a speaker":         func(s step) bool { return s.Speaker != nil },
		"an inserted value": func(s step) bool { return s.Text.Parts != nil },
		"when":              func(s step) bool { return s.When != nil },
		"once":              func(s step) bool { return s.Once },
		"id":                func(s step) bool { return s.ID != "" },
		"tags":              func(s step) bool { return s.Tags != nil },
		"note":              func(s step) bool { return s.Note != "" },
		"repeat":            func(s step) bool { return s.Repeat },
		"leave":             func(s step) bool { return s.Leave },
		"with":              func(s step) bool { return s.With != nil },
		"requires":          func(s step) bool { return s.Verb == content.VerbOption && s.Rule != nil },
		"an inline else":    func(s step) bool { return s.Else != nil && s.Else.Steps != nil },
		"a target else":     func(s step) bool { return s.Else != nil && s.Else.Target != nil },
		"a joined line":     func(s step) bool { return s.Join != content.JoinNone },
		"a param":           func(s step) bool { return s.Target != nil && s.With != nil },
		"a topic":           func(s step) bool { return s.IsHub },
		"a variable target": func(s step) bool { return s.Target != nil && s.Target.Variable != nil },
	}
	for verb := content.VerbSay; verb <= content.VerbAsk; verb++ {
		features[verb.String()] = func(s step) bool { return s.Verb == verb }
	}
	for order := content.OrderSequence; order <= content.OrderShuffle; order++ {
		features["order "+order.String()] = func(s step) bool { return s.Verb == content.VerbVary && s.Order == order }
	}
	steps := allSteps(load(t, assets.Sample()))
	for name, shows := range features {
		if !slices.ContainsFunc(steps, shows) {
			t.Errorf("no step shows %s", name)
		}
	}
}

func TestTheIconIsASquarePNG(t *testing.T) {
	if size, err := png.DecodeConfig(bytes.NewReader(assets.Icon)); err != nil || size.Width != 256 ||
		size.Height != 256 {
		t.Errorf("got %d by %d, %v", size.Width, size.Height, err)
	}
}
