package desk

import (
	"fmt"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
)

// To gives what a click on a name does.
func (d *Desk) To(kind content.NameKind, name string) func() {
	return func() { d.ShowName(content.Name{Kind: kind, Text: name}) }
}

// ToStep gives what a click on a step does, or nil for no step.
func (d *Desk) ToStep(step *content.Step) func() {
	if step == nil {
		return nil
	}
	return func() { d.ShowStep(step) }
}

// StepLink gives a step's file and line, which lead to it.
func (d *Desk) StepLink(step *content.Step) ui.Span {
	return ui.Link(Where(step.Place()), d.ToStep(step)).Set(ui.Small)
}

// ShowProblem leads to a problem's step or node, or else to its place in the source.
func (d *Desk) ShowProblem(problem content.Problem) {
	switch {
	case problem.Step != nil && !content.IsLocale(problem.File):
		d.ShowStep(problem.Step)
	case problem.Node != "" && problem.Severity == content.Warning:
		d.To(content.NodeName, problem.Node)()
	case problem.Code == content.UnusedSequence:
		d.To(content.SequenceName, problem.Sequence)()
	default:
		d.ShowPlace(problem.Place)
	}
}

// Where gives a place as file:line.
func Where(place content.Place) string { return fmt.Sprintf("%s:%d", place.File.Name, place.Line()) }
