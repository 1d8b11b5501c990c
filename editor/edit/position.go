package edit

import (
	"fmt"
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
	list  *pendingNode
	owner *stepRef
	after *entry // nil for the first place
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

// insertionPoint finds a position, and makes its list if need be.
func (f *stepFinder) insertionPoint(at Position) (s insertionPoint, err error) {
	if !at.AtEnd && f.locator.locate(at.After) != nil {
		after, err := f.find(at.After)
		if err != nil {
			return s, err
		}
		return insertionPoint{after.list, after.owner, after.entry}, nil
	}
	hadTarget := false
	if at.Parent == nil {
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
	if arm.key.text == "call" {
		verb = "call"
	}
	hadTarget = (field == "then" || field == "else") && arm.value.kind == source.Scalar &&
		(!arm.value.isNull() || arm.key.text != field && arm.value.text != "")
	arm.key.setText(field, asAnyText)
	if hadTarget {
		arm.value.replaceWith(layOutField(field, List(jump(verb, arm.value.text)).pending()))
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

// Delete removes steps or options, with all that they hold and with their comments. It passes over any that are gone.
func Delete(steps ...*content.Step) Op {
	label := fmt.Sprintf("Delete %d steps", len(steps))
	if len(steps) == 1 {
		label = "Delete " + nounFor(steps[0])
	}
	return newOp(label, func(wc *workingCopy) error {
		f := wc.finder()
		var refs []*stepRef
		for _, step := range steps {
			if wc.locator.locate(step) == nil {
				continue
			}
			at, err := f.find(step)
			if err != nil {
				return err
			}
			refs = append(refs, at)
		}
		removeSteps(refs...)
		return nil
	})
}

func removeSteps(refs ...*stepRef) {
	gone, owners := map[*entry]bool{}, map[*pendingNode]*stepRef{}
	for _, at := range refs {
		gone[at.entry], owners[at.list] = true, at.owner
	}
	for list, owner := range owners {
		list.removeIf(func(e *entry) bool { return gone[e] })
		owner.dropEmptyThen()
	}
}

// Move takes a step or an option, with its comments, to another position.
func Move(step *content.Step, to Position) Op {
	return newOp("Move "+nounFor(step), func(wc *workingCopy) error {
		f := wc.finder()
		from, err := f.find(step)
		if err != nil {
			return err
		}
		s, err := f.insertionPoint(to)
		if err != nil {
			return err
		}
		if s.takesOptions() != (from.step.Verb == content.VerbOption) {
			return errOptionOrStep
		}
		for owner := s.owner; owner != nil; owner = owner.owner {
			if owner.entry == from.entry {
				return refuse("A step cannot move into itself.")
			}
		}
		wc.focus = from.entry
		if s.list == from.list && (s.after == from.entry ||
			slices.Index(s.list.entries, s.after)+1 == slices.Index(s.list.entries, from.entry)) {
			return nil
		}
		if from.parent == nil || s.file() != from.value.file {
			from.value.detachFromAnchors()
		}
		from.list.remove(from.entry)
		from.moved = true
		s.put(from.entry)
		from.owner.dropEmptyThen()
		return nil
	})
}

func (s insertionPoint) file() *source.File {
	if s.owner != nil {
		return s.owner.value.file
	}
	return s.list.file
}
