package ir

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// sourceMap leads the loader's problems in the written files back to the steps and nodes that they were written
// from, and so to places in the source files.
type sourceMap struct {
	*Project
	linked *content.Project // the target with the written files in it
	names  []string         // of the written files
	steps  map[*content.Step]*Step
	nodes  map[string]*Node
}

func (p *Project) newSourceMap(linked *content.Project, names []string) sourceMap {
	m := sourceMap{p, linked, names, map[*content.Step]*Step{}, map[string]*Node{}}
	for _, f := range p.Files {
		for _, sequence := range f.Sequences {
			if loaded := linked.Sequence(sequence.Name); loaded != nil {
				m.pair(loaded.Steps, sequence.Body)
			}
		}
		for _, tree := range f.Trees {
			for _, n := range tree.Nodes {
				m.nodes[expr.Normalize(n.ID)] = n
			}
		}
	}
	return m
}

func (m sourceMap) pair(loaded []*content.Step, written []*Step) {
	for i, step := range loaded[:min(len(loaded), len(written))] {
		m.steps[step] = written[i]
		m.pair(step.Steps, written[i].Body)
		if step.Else != nil {
			m.pair(step.Else.Steps, written[i].Else)
		}
	}
}

// moveErrorsToNotes moves the part of each step that does not load into a note, and reports whether there was any.
func (m sourceMap) moveErrorsToNotes() (moved bool) {
	isBroken := func(rule *content.Rule) bool { return rule != nil && rule.Expr == nil }
	for _, problem := range m.linked.Problems {
		loaded, s := problem.Step, m.steps[problem.Step]
		if s == nil || !problem.BlocksPlay() {
			continue
		}
		lose := func(text string) {
			s.Notes = append(s.Notes, m.Lose(s.At, text, problem.Message))
			moved = true
		}
		switch text := s.Term.Code(); {
		case isBroken(loaded.When) && s.When != nil:
			lose(s.When.Code())
			s.When = nil
		case isBroken(loaded.Rule) && s.Verb == content.VerbIf && text != "false":
			lose(text)
			s.Term = Code("false")
		case isBroken(loaded.When) || isBroken(loaded.Rule):
		case s.IsText() && loaded.Text.Parts == nil && text != EscapeBraces(text):
			lose(text)
			s.Term = Code(EscapeBraces(text))
		case !s.IsText() && s.Verb != content.VerbNone && len(s.Body)+len(s.Else) == 0:
			lose(s.Verb.String() + ": " + text)
			*s = *Note(s.At, s.Notes...)
		}
	}
	return moved
}

// reportProblems lists jumps to nowhere and warnings about nodes, and refuses an import that would add any other error.
func (m sourceMap) reportProblems(target *content.Project) {
	type key struct{ file, message string }
	known := map[key]bool{}
	for _, problem := range target.Problems {
		known[key{problem.File, problem.Message}] = true
	}
	for _, problem := range m.linked.Problems {
		file := slices.Index(m.names, problem.File)
		at, node := Place{File: m.Files[max(file, 0)].Source}, m.nodes[problem.Node]
		if s := m.steps[problem.Step]; s != nil {
			at = s.At
		} else if node != nil {
			at = node.At
		}
		switch {
		case known[key{problem.File, problem.Message}]:
		case problem.BlocksPlay():
			m.Refuse(at, problem.Code, "This would add an error to the project. %s", problem.Message)
		case file >= 0 && (problem.Code == content.MissingSequence || node != nil):
			m.Warn(m.jumpPlace(problem, at), problem.Code, "%s", problem.Message)
		}
	}
}

// jumpPlace finds the place of a jump that was written as its owner's target.
func (m sourceMap) jumpPlace(problem content.Problem, owner Place) Place {
	if s := m.steps[problem.Step]; s != nil {
		for _, arm := range [][]*Step{s.Body, s.Else} {
			if len(arm) == 1 && arm[0].Term.Code() == problem.Missing.Text {
				return arm[0].At
			}
		}
	}
	return owner
}
