package changes

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Version is one side of a comparison.
type Version struct {
	*content.Project
	// Other gives the same step in the other version, or nil.
	Other     func(*content.Step) *content.Step
	sequences map[*content.Sequence]*content.Sequence
	// A sequence that only this version has split off is compared as if it stood in the place of the link to it.
	splitAt map[*content.Step]*content.Sequence
	isSplit map[*content.Sequence]bool
}

func newVersion(project *content.Project, other func(*content.Step) *content.Step) *Version {
	return &Version{
		project, other, map[*content.Sequence]*content.Sequence{}, map[*content.Step]*content.Sequence{},
		map[*content.Sequence]bool{},
	}
}

// Shares reports whether the other version has a sequence too, under any name.
func (v *Version) Shares(sequence *content.Sequence) bool { return v.sequences[sequence] != nil }

// Survivors gives the outermost steps that the other version has too, among some steps and all that they hold.
func (v *Version) Survivors(steps []*content.Step) (found []*content.Step) {
	for _, step := range steps {
		if v.Other(step) != nil {
			found = append(found, step)
			continue
		}
		found = append(found, v.Survivors(inside(step))...)
	}
	return found
}

func inside(step *content.Step) []*content.Step {
	return slices.Concat(step.Steps, List{Parent: step, Else: true}.steps())
}

// ownLinesIn counts the lines and options that only this version has, among some steps and all that they hold.
func (v *Version) ownLinesIn(steps []*content.Step) (count int) {
	for step := range content.Walk(steps) {
		if step.IsPhrase() && v.Other(step) == nil {
			count++
		}
	}
	return count
}

// ownLogicOf gives the logic that only this version has in a step and in all that it holds, but for what [Quote] shows.
func (v *Version) ownLogicOf(outer *content.Step) (logic []string) {
	r := reader{project: v.Project}
	for step := range content.Walk([]*content.Step{outer}) {
		for _, f := range r.step(step) {
			isQuoted := step == outer && f.name == step.Verb.Argument().Name
			if !f.isWords && f.name != "id" && !isQuoted && v.Other(step) == nil {
				logic = f.appendTo(logic)
			}
		}
	}
	return logic
}

// findSplits finds each new sequence that took steps from the sequence whose new goto or call leads to it.
func (v *Version) findSplits() {
	var follow func(from, origin *content.Sequence)
	follow = func(from, origin *content.Sequence) {
		cameFromThere := func(s *content.Step) bool { return v.Other(s) != nil && v.Other(s).Sequence == origin }
		for _, link := range from.Links {
			step, to := link.Step, v.Destination(link)
			if to == nil || v.Shares(to) || v.isSplit[to] || !slices.ContainsFunc(to.Steps, cameFromThere) {
				continue
			}
			isPlainJump := step.Verb.Shape() == content.ShapeTarget && step.When == nil && !step.Once &&
				step.Verb != content.VerbOffer
			if isPlainJump && v.Other(step) == nil && (step.Parent == nil || v.Other(step.Parent) != nil) {
				v.splitAt[step], v.isSplit[to] = to, true
				follow(to, origin)
			}
		}
	}
	for _, sequence := range v.Sequences {
		if v.Shares(sequence) {
			follow(sequence, v.sequences[sequence])
		}
	}
}

func (l List) steps() []*content.Step {
	switch {
	case l.Parent == nil:
		return l.Sequence.Steps
	case !l.Else:
		return l.Parent.Steps
	case l.Parent.Else != nil:
		return l.Parent.Else.Steps
	}
	return nil
}

// unsplit gives some steps with the steps of each sequence that was split off, just after the link to it.
func (v *Version) unsplit(steps []*content.Step) (all []*content.Step) {
	if len(v.splitAt) == 0 {
		return steps
	}
	for _, step := range steps {
		all = append(all, step)
		if to := v.splitAt[step]; to != nil {
			all = append(all, v.unsplit(to.Steps)...)
		}
	}
	return all
}

// eachList visits every list that has steps.
func (v *Version) eachList(visit func(List, []*content.Step)) {
	var enter func(List)
	enter = func(list List) {
		steps := v.unsplit(list.steps())
		if len(steps) > 0 {
			visit(list, steps)
		}
		for _, step := range steps {
			enter(List{step.Sequence, step, false})
			enter(List{step.Sequence, step, true})
		}
	}
	for _, sequence := range v.Sequences {
		if !v.isSplit[sequence] {
			enter(List{Sequence: sequence})
		}
	}
}

// otherList gives the same list in the other version, if that has it.
func (v *Version) otherList(list List) (List, bool) {
	if list.Parent == nil {
		return List{Sequence: v.sequences[list.Sequence]}, v.Shares(list.Sequence)
	}
	if parent := v.Other(list.Parent); parent != nil {
		return List{parent.Sequence, parent, list.Else}, true
	}
	return List{}, false
}
