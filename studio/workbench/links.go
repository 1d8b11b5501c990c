package workbench

import (
	"fmt"
	"path"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// To gives what a click on a name does.
func (bench *Workbench) To(kind content.NameKind, name string) func() {
	return func() { bench.ShowName(content.Name{Kind: kind, Text: name}) }
}

// ToStep gives what a click on a step does, or nil for no step.
func (bench *Workbench) ToStep(step *content.Step) func() {
	if step == nil {
		return nil
	}
	return func() { bench.ShowStep(step) }
}

// ToCaret is [Workbench.ToStep] that also gives the script the keys.
func (bench *Workbench) ToCaret(step *content.Step) func() {
	return func() { bench.WriteAt(step) }
}

// StepLink gives a step's file and line, which lead to it.
func (bench *Workbench) StepLink(step *content.Step) ui.Span {
	return ui.Link(Where(step.Place()), bench.ToStep(step)).WithFont(ui.Small)
}

// ShowProblem leads to a problem's step or node, or else to its place in the source.
func (bench *Workbench) ShowProblem(problem content.Problem) {
	switch {
	case problem.Step != nil && !content.IsLocale(problem.File):
		bench.ShowStep(problem.Step)
	case problem.Node != "" && problem.Severity == content.Warning:
		bench.To(content.NodeName, problem.Node)()
	case problem.Code == content.UnusedSequence:
		bench.To(content.SequenceName, problem.Sequence)()
	default:
		bench.ShowPlace(problem.Place)
	}
}

// Where gives a place as file:line.
func Where(place content.Place) string { return FileAndLine(place.File.Name, place.Line()) }

// FileAndLine leaves the folders out of a long path, which would crowd out what it stands beside.
func FileAndLine(file string, line int) string {
	const longest = 32
	if len(file) > longest {
		file = path.Base(file)
	}
	return fmt.Sprintf("%s:%d", file, line)
}
