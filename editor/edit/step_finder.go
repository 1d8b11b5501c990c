package edit

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

var errStepGone = refuse("That step is no longer there.")

// stepFinder finds steps in a working copy, and remembers the lists that it has looked through.
type stepFinder struct {
	*workingCopy
	sequences map[*source.File]map[string]*entry
	entries   map[*pendingNode]map[*source.Node]*entry
}

func (wc *workingCopy) finder() *stepFinder {
	return &stepFinder{wc, map[*source.File]map[string]*entry{}, map[*pendingNode]map[*source.Node]*entry{}}
}

// stepsOf gives the list of a sequence's steps. It is nil for a map that has none.
func stepsOf(sequence *pendingNode) *pendingNode {
	if len(sequence.pairs()) == 0 {
		return sequence
	}
	return sequence.get("steps")
}

// body gives the steps of a sequence. A map that has none gets an empty list.
func (f *stepFinder) body(name string) (*pendingNode, error) {
	e, err := f.sequence(name)
	if err != nil {
		return nil, err
	}
	if stepsOf(e.value) == nil && isSequence(e.value) {
		e.value.insertAfter(nil, newEntry("steps", &pendingNode{kind: source.List}))
	}
	return cmp.Or(stepsOf(e.value), e.value), nil
}

// sequence gives a sequence's name, with what stands under it: its steps, or its fields.
func (f *stepFinder) sequence(name string) (*entry, error) {
	sequence := f.project.Sequence(normal(name))
	if sequence == nil {
		return nil, missing("sequence", name)
	}
	file := sequence.Place.File
	if !canSplice(file) {
		return nil, unreadable(file.Name)
	}
	if f.sequences[file] == nil {
		f.sequences[file] = f.treeOf(file.Name).sequencesByName()
	}
	return f.sequences[file][sequence.Name], nil
}

// sequencesByName gives the first of each name.
func (s *sourceTree) sequencesByName() map[string]*entry {
	byName := map[string]*entry{}
	for _, root := range s.roots {
		for _, section := range root.pairs() {
			if section.key.text != "sequences" {
				continue
			}
			for _, e := range section.value.pairs() {
				byName[e.name()] = cmp.Or(byName[e.name()], e)
			}
		}
	}
	return byName
}

// find finds a step of any version of the project.
func (f *stepFinder) find(old *content.Step) (*stepRef, error) {
	step := f.locator.locate(old)
	if step == nil {
		return nil, errStepGone
	}
	at := &stepRef{step: step}
	var err error
	if step.Parent == nil {
		at.list, err = f.body(step.Sequence.Name)
	} else {
		at.owner, err = f.find(step.Parent)
		if err != nil {
			return nil, err
		}
		inElse := step.Parent.Else != nil && slices.Contains(step.Parent.Else.Steps, step)
		at.list = at.owner.value.get(listField(step.Parent, inElse))
	}
	if err != nil {
		return nil, err
	}
	if f.entries[at.list] == nil {
		f.entries[at.list] = map[*source.Node]*entry{}
		for _, e := range at.list.items() {
			f.entries[at.list][e.value.node] = e
		}
	}
	at.entry = f.entries[at.list][step.Source]
	if at.entry == nil {
		return nil, errStepGone
	}
	return at, nil
}

// listField names the field that holds a step's own steps, or gives "" if it can have none.
func listField(step *content.Step, elseArm bool) string {
	switch body := step.Verb.Body(); {
	case body == nil:
		return ""
	case elseArm && body.Shape == content.ShapeBranch:
		return "else"
	default:
		return body.Name
	}
}
