package script

import (
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
)

// item is one row of the script: a step, the else of one, or with no step an empty row.
type item struct {
	step   *content.Step
	isElse bool
	depth  int
	// isEnd marks the empty row that stands at the end, or above a final jump.
	isEnd bool
}

// gap is a place between steps. The zero gap is the very start of the sequence.
type gap struct {
	parent, after *content.Step
	inElse        bool
}

// listOf gives the steps that a gap is among.
func listOf(sequence *content.Sequence, g gap) []*content.Step {
	switch {
	case g.parent == nil:
		return sequence.Steps
	case !g.inElse:
		return g.parent.Steps
	case g.parent.Else != nil:
		return g.parent.Else.Steps
	}
	return nil
}

func lastOf(steps []*content.Step) *content.Step {
	if len(steps) == 0 {
		return nil
	}
	return steps[len(steps)-1]
}

func gapAfter(step *content.Step) gap {
	parent := step.Parent
	return gap{parent, step, parent != nil && parent.Else != nil && slices.Contains(parent.Else.Steps, step)}
}

func gapBefore(step *content.Step) gap {
	g := gapAfter(step)
	g.after = lastOf(listOf(step.Sequence, g)[:slices.Index(listOf(step.Sequence, g), step)])
	return g
}

// next gives the step that follows a gap in its list, or nil.
func (g gap) next(sequence *content.Sequence) *content.Step {
	steps := listOf(sequence, g)
	if i := slices.Index(steps, g.after) + 1; i < len(steps) {
		return steps[i]
	}
	return nil
}

// isJump reports whether a step always leaves. A choice is none, since more options are typed below it.
func isJump(step *content.Step) bool { return step.Verb != content.VerbChoose && step.Leaves() }

// endOf gives the last place among some steps at which another would still run: above a jump, or else after them all.
func endOf(list gap, steps []*content.Step) gap {
	isSequential := list.parent == nil || list.parent.Verb.Shape() != content.ShapeVariants
	if jump := slices.IndexFunc(steps, isJump); jump >= 0 && isSequential {
		steps = steps[:jump]
	}
	list.after = lastOf(steps)
	return list
}

// endInside gives the last place for a step inside another, as [endOf] does, if it can hold steps.
func endInside(step *content.Step) (gap, bool) {
	switch {
	case step == nil:
	case step.Verb == content.VerbChoose:
		return endInside(lastOf(step.Steps))
	case step.Else != nil:
		return endOf(gap{parent: step, inElse: true}, step.Else.Steps), true
	case step.Verb.Body() != nil:
		return endOf(gap{parent: step}, step.Steps), true
	}
	return gap{}, false
}

// outside gives the place one level further out. From an option's steps, that is after its choose.
func (g gap) outside() (gap, bool) {
	switch {
	case g.parent == nil:
		return g, false
	case g.parent.Verb == content.VerbOption:
		return gapAfter(g.parent.Parent), true
	}
	return gapAfter(g.parent), true
}

// forOption gives where an option typed at a gap belongs. If that is not in a choose, it needs a new one there.
func (g gap) forOption() gap {
	switch {
	case g.after != nil && g.after.Verb == content.VerbChoose:
		return gap{parent: g.after, after: lastOf(g.after.Steps)}
	case g.parent != nil && g.parent.Verb == content.VerbOption:
		return gapAfter(g.parent)
	}
	return g
}

func (g gap) isAmongOptions() bool { return g.parent != nil && g.parent.Verb == content.VerbChoose }

func (g gap) position(sequence string) edit.Position {
	return edit.Position{Sequence: sequence, Parent: g.parent, Else: g.inElse, After: g.after}
}

// outliner lists a sequence's rows, with an empty one at each of the gaps open and end that is set.
type outliner struct {
	items     []item
	open, end *gap
}

func (o *outliner) add(in gap, steps []*content.Step, depth int) {
	for i := 0; ; i++ {
		if o.open != nil && *o.open == in {
			o.items = append(o.items, item{depth: depth})
		}
		if o.end != nil && *o.end == in {
			o.items = append(o.items, item{isEnd: true})
		}
		if i == len(steps) {
			return
		}
		step := steps[i]
		o.items = append(o.items, item{step: step, depth: depth})
		if o.add(gap{parent: step}, step.Steps, depth+1); step.Else != nil {
			o.items = append(o.items, item{step: step, isElse: true, depth: depth})
			o.add(gap{parent: step, inElse: true}, step.Else.Steps, depth+1)
		}
		in.after = step
	}
}

func outline(sequence *content.Sequence, open *gap, withEnd bool) []item {
	o := outliner{open: open}
	if withEnd {
		o.end = new(endOf(gap{}, sequence.Steps))
	}
	o.add(gap{}, sequence.Steps, 0)
	return o.items
}
