package edit

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Position is a place among steps or options.
type Position struct {
	Sequence string
	Parent   *content.Step // nil for the top level
	Else     bool          // in the else of the parent
	// After is the step before the place, or nil for the first place. If it is gone, the place is the last.
	After *content.Step
	AtEnd bool
}

// insertionPoint is a position in a working copy.
type insertionPoint struct {
	list     *pendingNode
	owner    *stepRef
	after    *entry            // nil for the first place
	sequence *content.Sequence // needed only with no owner
}

func (s insertionPoint) put(entries ...*entry) {
	if s.after == nil {
		s.list.insert(0, entries...)
	} else {
		s.list.insertAfter(s.after, entries...)
	}
}

func (s insertionPoint) takesOptions() bool {
	return s.owner != nil && s.owner.step.Verb.Shape() == content.ShapeOptions
}

func (s insertionPoint) inSequence() *content.Sequence {
	if s.owner != nil {
		return s.owner.step.Sequence
	}
	return s.sequence
}

// insertionPoint finds a position, and makes its list if need be.
func (f *stepFinder) insertionPoint(at Position) (s insertionPoint, err error) {
	if !at.AtEnd && f.locator.locate(at.After) != nil {
		after, err := f.find(at.After)
		if err != nil {
			return s, err
		}
		return insertionPoint{after.list, after.owner, after.entry, after.step.Sequence}, nil
	}
	hadTarget := false
	if at.Parent == nil {
		s.sequence = f.project.Sequence(normal(at.Sequence))
		s.list, err = f.body(at.Sequence)
	} else {
		s.owner, err = f.find(at.Parent)
		if err != nil {
			return s, err
		}
		s.list, hadTarget, err = s.owner.inlineSteps(at.Else)
	}
	if err != nil {
		return s, err
	}
	if !s.list.ensureKind(source.List) {
		return s, refuse("The steps here are not written as a list. Mend them in Source first.")
	}
	if steps := s.list.items(); (at.AtEnd || at.After != nil) && len(steps) > 0 && !hadTarget {
		s.after = steps[len(steps)-1]
	}
	return s, nil
}

// inlineSteps gives the list of a step's own steps. A target in its place becomes the list's only step.
func (at *stepRef) inlineSteps(elseArm bool) (list *pendingNode, hadTarget bool, err error) {
	field := listField(at.step, elseArm)
	if field == "" {
		return nil, false, refuse("Only a choice, an option, a vary or an if can hold steps.")
	}
	arm, verb := at.value.find(field), "goto"
	if at.step.Verb == content.VerbOption {
		arm = at.exitField()
	}
	if arm == nil {
		return at.set(field, &pendingNode{}).value, false, nil
	}
	if arm.key.text != field {
		verb = arm.key.text
	}
	hadTarget = isArm(field) && arm.value.kind == source.Scalar &&
		(!arm.value.isNull() || arm.key.text != field && arm.value.text != "")
	arm.key.setText(field, asAnyText)
	if hadTarget {
		arm.value.replaceWith(layOutField(field, List(jump(verb, arm.value.text)).pending()))
		for _, name := range passingFields {
			if passed := at.value.find(name); passed != nil {
				arm.value.entries[0].value.insertAfter(nil, newEntry(name, passed.value.clone()))
				at.value.remove(passed)
			}
		}
	}
	return arm.value, hadTarget, nil
}

// newSteps makes entries for a list, in braces if its steps are.
func newSteps(list *pendingNode, steps ...Value) (entries []*entry) {
	inBraces := list.usesBraces(false)
	for _, e := range List(steps...).pending().entries {
		nests := slices.ContainsFunc(e.value.pairs(), func(field *entry) bool {
			return holdsSteps(field.key.text) && field.value.kind == source.List
		})
		layOutStep(e.value).flow = inBraces && !nests
		entries = append(entries, e)
	}
	return entries
}

// Insert adds steps or options. The focus is the last of them.
func Insert(at Position, steps ...Value) Op {
	return newOp("Add steps", func(wc *workingCopy) error {
		if !slices.ContainsFunc(steps, func(step Value) bool { return !step.IsZero() }) {
			return nil
		}
		s, err := wc.finder().insertionPoint(at)
		if err != nil {
			return err
		}
		entries := newSteps(s.list, steps...)
		s.put(entries...)
		wc.focus = entries[len(entries)-1]
		switch fields := wc.focus.value.pairs(); {
		case len(entries) > 1:
		case s.takesOptions():
			wc.label = "Add an option"
		case slices.ContainsFunc(fields, func(e *entry) bool { return meaningOf(e.key.text).Verb == content.VerbSay }):
			wc.label = "Add a line"
		default:
			wc.label = "Add a step"
		}
		return nil
	})
}

// positionBefore gives the position just above a step.
func positionBefore(step *content.Step) Position {
	list := siblings(step)
	at := Position{Sequence: step.Sequence.Name, Parent: step.Parent}
	at.Else = step.Parent != nil && !slices.Contains(step.Parent.Steps, step)
	if i := slices.Index(list, step); i > 0 {
		at.After = list[i-1]
	}
	return at
}

// placeFor finds where steps or options go when they are put at a position that may be one for the other sort.
// Only options for which there is no choice to join get a place among steps.
func (f *stepFinder) placeFor(at Position, options bool) (insertionPoint, error) {
	if at.Parent != nil && at.Parent.Verb == content.VerbChoose && f.locator.locate(at.Parent) == nil {
		at = positionBefore(at.Parent) // it went when its options were cut
	}
	s, err := f.insertionPoint(at)
	switch {
	case err != nil || s.takesOptions() == options:
		return s, err
	case options:
		if at.AtEnd {
			s = s.aboveExit()
		}
		return f.inAdjacentChoice(s)
	case s.after == nil || s.stepOf(s.after).Verb.Body() == nil: // an offer holds no steps
		return f.insertionPoint(positionBefore(s.owner.step))
	}
	s, err = f.insertionPoint(Position{Parent: s.stepOf(s.after), AtEnd: true})
	return s.aboveExit(), err
}

// steps gives those that were read from the list.
func (s insertionPoint) steps() []*content.Step {
	if s.owner == nil {
		return s.sequence.Steps
	}
	return children(s.owner.step)
}

// stepOf gives the step that was read from an entry of the list, or nil.
func (s insertionPoint) stepOf(e *entry) *content.Step {
	for _, step := range s.steps() {
		if e != nil && step.Source == e.value.node {
			return step
		}
	}
	return nil
}

// next gives the entry below the place, or nil.
func (s insertionPoint) next() *entry {
	if i := slices.Index(s.list.items(), s.after) + 1; i < len(s.list.entries) {
		return s.list.entries[i]
	}
	return nil
}

// entryAbove gives the entry of a list that comes before another, or nil.
func entryAbove(list *pendingNode, e *entry) *entry {
	if i := slices.Index(list.items(), e); i > 0 {
		return list.entries[i-1]
	}
	return nil
}

// aboveExit moves a place above the goto or the return that it follows, where a step can still run.
func (s insertionPoint) aboveExit() insertionPoint {
	if s.after == nil {
		return s
	}
	if last := s.stepOf(s.after); last != nil && last.Leaves() && last.Verb.Argument().Exits {
		s.after = entryAbove(s.list, s.after)
	}
	return s
}

// inAdjacentChoice moves a place into the choice above it or below it, if there is one. An empty one comes first.
func (f *stepFinder) inAdjacentChoice(s insertionPoint) (insertionPoint, error) {
	above, below := s.stepOf(s.after), s.stepOf(s.next())
	switch {
	case s.owner != nil && s.owner.step.Verb == content.VerbVary: // its steps do not follow each other
	case isChoice(below) && (!isChoice(above) || len(below.Steps) == 0 && len(above.Steps) > 0):
		return f.insertionPoint(Position{Parent: below})
	case isChoice(above):
		return f.insertionPoint(Position{Parent: above, AtEnd: true})
	}
	return s, nil
}

func isChoice(step *content.Step) bool { return step != nil && step.Verb == content.VerbChoose }

// putRun adds steps or options, with a new choice around options that land among steps.
func (s insertionPoint) putRun(entries []*entry, options bool) {
	if options && !s.takesOptions() {
		entries = []*entry{newChoice(entries)}
	}
	s.put(entries...)
}

func newChoice(options []*entry) *entry {
	return &entry{value: mapOf("choose", &pendingNode{kind: source.List, entries: options})}
}

func (s insertionPoint) file() *source.File {
	if s.owner != nil {
		return s.owner.value.file
	}
	return s.list.file
}
