package draft

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// verdict leads the loader's problems back to the draft, and so to the source files.
type verdict struct {
	*Project
	grown *content.Project
	names []string // of the files, as written
	steps map[*content.Step]*Step
	nodes map[string]*Node
}

func (p *Project) verdictOn(grown *content.Project, names []string) verdict {
	v := verdict{p, grown, names, map[*content.Step]*Step{}, map[string]*Node{}}
	for _, f := range p.Files {
		for _, sequence := range f.Sequences {
			if loaded := grown.Sequence(sequence.Name); loaded != nil {
				v.pair(loaded.Steps, sequence.Steps)
			}
		}
		for _, tree := range f.Trees {
			for _, n := range tree.Nodes {
				v.nodes[expr.Normalize(n.ID)] = n
			}
		}
	}
	return v
}

func (v verdict) pair(loaded []*content.Step, drafted []*Step) {
	for i, step := range loaded[:min(len(loaded), len(drafted))] {
		v.steps[step] = drafted[i]
		if v.pair(step.Steps, drafted[i].Steps); step.Else != nil {
			v.pair(step.Else.Steps, drafted[i].Else)
		}
	}
}

// mend moves the part of each step that does not load into a note, and reports whether there was any.
func (v verdict) mend() (mended bool) {
	isBroken := func(rule *content.Rule) bool { return rule != nil && rule.Expr == nil }
	for _, problem := range v.grown.Problems {
		loaded, s := problem.Step, v.steps[problem.Step]
		if s == nil || !problem.BlocksPlay() {
			continue
		}
		lose := func(text *string, instead string) {
			s.Notes, *text, mended = append(s.Notes, v.Lose(s.At, *text, problem.Message)), instead, true
		}
		switch isText := s.Verb == content.VerbSay || s.Verb == content.VerbOption; {
		case isBroken(loaded.When) && s.When != "":
			lose(&s.When, "")
		case isBroken(loaded.Rule) && s.Requires != "":
			lose(&s.Requires, "")
		case isBroken(loaded.Rule) && s.Verb == content.VerbIf && s.Text != "false":
			lose(&s.Text, "false")
		case isBroken(loaded.When) || isBroken(loaded.Rule):
		case isText && loaded.Text.Parts == nil && s.Text != Literal(s.Text):
			lose(&s.Text, Literal(s.Text))
		case !isText && s.Verb != content.VerbNone && len(s.Steps)+len(s.Else) == 0:
			s.Text = s.Verb.String() + ": " + s.Text
			lose(&s.Text, "")
			*s = *Note(s.At, s.Notes...)
		}
	}
	return mended
}

// passOn lists jumps to nowhere and warnings about nodes, and refuses a draft that would add any other error.
func (v verdict) passOn(target *content.Project) {
	type told struct{ file, message string }
	known := map[told]bool{}
	for _, problem := range target.Problems {
		known[told{problem.File, problem.Message}] = true
	}
	for _, problem := range v.grown.Problems {
		file := slices.Index(v.names, problem.File)
		at, node := Place{File: v.Files[max(file, 0)].Source}, v.nodes[problem.Node]
		if s := v.steps[problem.Step]; s != nil {
			at = s.At
		} else if node != nil {
			at = node.At
		}
		switch {
		case known[told{problem.File, problem.Message}]:
		case problem.BlocksPlay():
			v.Refuse(at, problem.Code, "This would add an error to the project. %s", problem.Message)
		case file >= 0 && (problem.Code == content.MissingSequence || node != nil):
			v.Warn(v.jumpPlace(problem, at), problem.Code, "%s", problem.Message)
		}
	}
}

// jumpPlace finds the place of a jump that was written as its owner's target.
func (v verdict) jumpPlace(problem content.Problem, owner Place) Place {
	if s := v.steps[problem.Step]; s != nil {
		for _, arm := range [][]*Step{s.Steps, s.Else} {
			if len(arm) == 1 && arm[0].Text == problem.Missing.Text {
				return arm[0].At
			}
		}
	}
	return owner
}
