package script

import (
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
)

// outlineRow is one row of the script: a step, the else of one, or with no step an empty row.
type outlineRow struct {
	step   *content.Step
	isElse bool
	depth  int
	// isEnd marks the empty row that stands at the end, or above a final jump.
	isEnd bool
	index int
	bar   joinBar
}

// position is a place between steps. The zero position is the very start of the sequence.
type position struct {
	parent, after *content.Step
	inElse        bool
}

// listOf gives the steps that a position is among.
func listOf(sequence *content.Sequence, at position) []*content.Step {
	switch {
	case at.parent == nil:
		return sequence.Steps
	case !at.inElse:
		return at.parent.Steps
	case at.parent.Else != nil:
		return at.parent.Else.Steps
	}
	return nil
}

func lastOf(steps []*content.Step) *content.Step {
	if len(steps) == 0 {
		return nil
	}
	return steps[len(steps)-1]
}

func positionAfter(step *content.Step) position {
	parent := step.Parent
	return position{parent, step, parent != nil && parent.Else != nil && slices.Contains(parent.Else.Steps, step)}
}

func positionBefore(step *content.Step) position {
	at := positionAfter(step)
	at.after = lastOf(listOf(step.Sequence, at)[:slices.Index(listOf(step.Sequence, at), step)])
	return at
}

// next gives the step that follows a position in its list, or nil.
func (at position) next(sequence *content.Sequence) *content.Step {
	steps := listOf(sequence, at)
	if i := slices.Index(steps, at.after) + 1; i < len(steps) {
		return steps[i]
	}
	return nil
}

// isJump reports whether a step always leaves. A choice is none, since more options are typed below it.
func isJump(step *content.Step) bool { return step.Verb != content.VerbChoose && step.Leaves() }

// isLooseEnd reports whether an option runs off the end of its sequence, although another of its choice jumps on.
func isLooseEnd(option *content.Step) bool {
	if option.Verb != content.VerbOption || option.LeavesOncePicked() ||
		!slices.ContainsFunc(option.Parent.Steps, (*content.Step).LeavesOncePicked) {
		return false
	}
	for inner := range content.Walk(option.Steps) {
		if inner.Leaves() || inner.LeavesOncePicked() { // some way through it does jump on
			return false
		}
	}
	for step := option; step != nil; step = step.Parent {
		at := positionAfter(step)
		if at.isAmongOptions() && step.Parent.Repeat && !step.Leave {
			return false
		}
		isAlternative := at.isAmongOptions() || at.parent != nil && at.parent.Verb == content.VerbVary
		if !isAlternative && at.next(step.Sequence) != nil {
			return false
		}
	}
	return true
}

// endOf gives the last place among some steps at which another would still run: above a jump, or else after them all.
func endOf(list position, steps []*content.Step) position {
	isSequential := list.parent == nil || list.parent.Verb.Shape() != content.ShapeVariants
	if jump := slices.IndexFunc(steps, isJump); jump >= 0 && isSequential {
		steps = steps[:jump]
	}
	list.after = lastOf(steps)
	return list
}

// endInside gives the last place for a step inside another, as [endOf] does, if it can hold steps.
func endInside(step *content.Step) (position, bool) {
	switch {
	case step == nil:
	case step.Verb == content.VerbChoose:
		return endInside(lastOf(step.Steps))
	case step.Else != nil:
		return endOf(position{parent: step, inElse: true}, step.Else.Steps), true
	case step.Verb.Body() != nil:
		return endOf(position{parent: step}, step.Steps), true
	}
	return position{}, false
}

// outside gives the place one level further out. From an option's steps, that is after its choose.
func (at position) outside() (position, bool) {
	switch {
	case at.parent == nil:
		return at, false
	case at.parent.Verb.IsInMenu():
		return positionAfter(at.parent.Parent), true
	}
	return positionAfter(at.parent), true
}

// forOption gives where an option typed at a position belongs. If that is not in a choose, it needs a new one there.
func (at position) forOption() position {
	switch {
	case at.after != nil && at.after.Verb == content.VerbChoose:
		return position{parent: at.after, after: lastOf(at.after.Steps)}
	case at.parent != nil && at.parent.Verb.IsInMenu():
		return positionAfter(at.parent)
	}
	return at
}

// forNestedOption is forOption for an option that stays inside the one that the position is in.
func (at position) forNestedOption() position {
	if at.after != nil && at.after.Verb == content.VerbChoose {
		return at.forOption()
	}
	return at
}

func (at position) isAmongOptions() bool {
	return at.parent != nil && at.parent.Verb == content.VerbChoose
}

func (at position) inSequence(sequence string) edit.Position {
	return edit.Position{Sequence: sequence, Parent: at.parent, Else: at.inElse, After: at.after}
}

// outliner lists a sequence's rows, with an empty one at each of the positions open and end that is set.
type outliner struct {
	items     []outlineRow
	open, end *position
	folded    map[block]bool
}

func (o *outliner) addRow(it outlineRow) {
	it.index = len(o.items)
	o.items = append(o.items, it)
}

// addBlock adds the row at the head of a block, and its steps unless it is folded.
func (o *outliner) addBlock(b block, depth int) {
	o.addRow(outlineRow{step: b.step, isElse: b.isElse, depth: depth})
	if !o.folded[b] {
		o.add(position{parent: b.step, inElse: b.isElse}, b.steps(), depth+1)
	}
}

func (o *outliner) add(in position, steps []*content.Step, depth int) {
	var runs [][]*content.Step // those that make one line
	if in.parent == nil || in.parent.Verb.Shape() != content.ShapeVariants && !in.isAmongOptions() {
		runs = slices.DeleteFunc(content.Runs(steps), func(run []*content.Step) bool { return len(run) < 2 })
	}
	for i, firstRow := 0, 0; ; i++ {
		if o.open != nil && *o.open == in {
			o.addRow(outlineRow{depth: depth})
		}
		if o.end != nil && *o.end == in {
			o.addRow(outlineRow{isEnd: true})
		}
		if i == len(steps) {
			return
		}
		step := steps[i]
		if len(runs) > 0 && step == runs[0][0] {
			firstRow = len(o.items)
		}
		o.addBlock(block{step, false}, depth)
		if step.Else != nil {
			o.addBlock(block{step, true}, depth)
		}
		if len(runs) > 0 && step == lastOf(runs[0]) {
			tieRows(o.items[firstRow:], depth)
			runs = runs[1:]
		}
		in.after = step
	}
}

func outline(sequence *content.Sequence, open *position, withEnd bool, folded map[block]bool) []outlineRow {
	o := outliner{open: open, folded: folded}
	if withEnd {
		o.end = new(endOf(position{}, sequence.Steps))
	}
	o.add(position{}, sequence.Steps, 0)
	return o.items
}
