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

// slot is a position in a draft.
type slot struct {
	list  *part
	owner *spot
	after *entry // nil for the first place
}

func (s slot) put(entries ...*entry) {
	if s.after == nil {
		s.list.insert(0, entries...)
	} else {
		s.list.insertAfter(s.after, entries...)
	}
}

func (s slot) takesOptions() bool {
	return s.owner != nil && s.owner.step.Verb.Shape() == content.ShapeOptions
}

// slot finds a position, and makes its list if need be.
func (f *finder) slot(at Position) (s slot, err error) {
	if !at.AtEnd && f.locator.locate(at.After) != nil {
		after, err := f.spot(at.After)
		if err != nil {
			return s, err
		}
		return slot{after.list, after.owner, after.entry}, nil
	}
	hadTarget := false
	if at.Parent == nil {
		s.list, err = f.body(at.Sequence)
	} else if s.owner, err = f.spot(at.Parent); err == nil {
		s.list, hadTarget, err = s.owner.inlineSteps(at.Else)
	}
	if err != nil {
		return s, err
	}
	if !s.list.open(source.List) {
		return s, refuse("The steps here are not written as a list. Mend them in Source first.")
	}
	if steps := s.list.items(); (at.AtEnd || at.After != nil) && len(steps) > 0 && !hadTarget {
		s.after = steps[len(steps)-1]
	}
	return s, nil
}

// inlineSteps gives the list of a step's own steps. A target in its place becomes the list's only step.
func (at *spot) inlineSteps(elseArm bool) (list *part, hadTarget bool, err error) {
	field := listField(at.step, elseArm)
	if field == "" {
		return nil, false, refuse("Only a choice, an option, a vary or an if can hold steps.")
	}
	arm, verb := at.value.find(field), "goto"
	if at.step.Verb == content.VerbOption {
		arm = at.way()
	}
	if arm == nil {
		return at.set(field, &part{}).value, false, nil
	}
	if arm.key.text == "call" {
		verb = "call"
	}
	hadTarget = (field == "then" || field == "else") && arm.value.kind == source.Scalar && (!arm.value.isNull() || arm.key.text != field && arm.value.text != "")
	if arm.key.reword(field, asWords); hadTarget {
		arm.value.become(shapeField(field, List(jump(verb, arm.value.text)).part()))
	}
	return arm.value, hadTarget, nil
}

// newSteps makes entries for a list, in braces if its steps are.
func newSteps(list *part, steps ...Value) (entries []*entry) {
	inBraces := list.usesBraces(false)
	for _, e := range List(steps...).part().entries {
		nests := slices.ContainsFunc(e.value.pairs(), func(field *entry) bool { return holdsSteps(field.key.text) && field.value.kind == source.List })
		shapeStep(e.value).flow = inBraces && !nests
		entries = append(entries, e)
	}
	return entries
}

// Insert adds steps or options. The focus is the last of them.
func Insert(at Position, steps ...Value) Op {
	return drafted("Add steps", func(d *draft) error {
		if !slices.ContainsFunc(steps, func(step Value) bool { return !step.IsZero() }) {
			return nil
		}
		s, err := d.finder().slot(at)
		if err != nil {
			return err
		}
		entries := newSteps(s.list, steps...)
		s.put(entries...)
		d.focus = entries[len(entries)-1]
		switch fields := d.focus.value.pairs(); {
		case len(entries) > 1:
		case s.takesOptions():
			d.label = "Add an option"
		case slices.ContainsFunc(fields, func(e *entry) bool { return meaningOf(e.key.text).Verb == content.VerbSay }):
			d.label = "Add a line"
		default:
			d.label = "Add a step"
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
	return drafted(label, func(d *draft) error {
		f := d.finder()
		var spots []*spot
		for _, step := range steps {
			if d.locator.locate(step) == nil {
				continue
			}
			at, err := f.spot(step)
			if err != nil {
				return err
			}
			spots = append(spots, at)
		}
		removeSteps(spots...)
		return nil
	})
}

func removeSteps(spots ...*spot) {
	gone, owners := map[*entry]bool{}, map[*part]*spot{}
	for _, at := range spots {
		gone[at.entry], owners[at.list] = true, at.owner
	}
	for list, owner := range owners {
		list.removeIf(func(e *entry) bool { return gone[e] })
		owner.dropEmptyThen()
	}
}

// Move takes a step or an option, with its comments, to another position.
func Move(step *content.Step, to Position) Op {
	return drafted("Move "+nounFor(step), func(d *draft) error {
		f := d.finder()
		from, err := f.spot(step)
		if err != nil {
			return err
		}
		s, err := f.slot(to)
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
		d.focus = from.entry
		if s.list == from.list && (s.after == from.entry || slices.Index(s.list.entries, s.after)+1 == slices.Index(s.list.entries, from.entry)) {
			return nil
		}
		if from.home == nil || s.file() != from.value.file {
			from.value.standAlone()
		}
		from.list.remove(from.entry)
		from.moved = true
		s.put(from.entry)
		from.owner.dropEmptyThen()
		return nil
	})
}

func (s slot) file() *source.File {
	if s.owner != nil {
		return s.owner.value.file
	}
	return s.list.file
}
