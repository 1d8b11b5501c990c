package edit

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/progress"
	"github.com/plotloom/plotloom/internal/source"
)

// ExtractSequence moves a run to a new sequence, just after its own. In its place it leaves a goto if the run always
// goes elsewhere, and otherwise a call. That is the focus, and passes the params that the run uses.
// All the options of a choice stand for the choice, and all the steps of a vary for the vary.
func ExtractSequence(steps []*content.Step, name string) Op {
	name = normal(name)
	return onRun("Move to the new sequence “"+name+"”", steps, func(f *stepFinder, r run) error {
		return f.extract(r, name)
	})
}

// SplitSequence is [ExtractSequence] for all from a position to the end of its list.
func SplitSequence(at Position, name string) Op {
	name = normal(name)
	return newOp("Split off “"+name+"”", func(wc *workingCopy) error {
		f := wc.finder()
		s, err := f.insertionPoint(at)
		if err != nil {
			return err
		}
		first := s.stepOf(s.next())
		if first == nil {
			return refuse("There are no steps below this place to split off.")
		}
		r, err := f.findRun(fromHereOn(first))
		if err != nil {
			return err
		}
		return f.extract(r, name)
	})
}

func (f *stepFinder) extract(r run, name string) error {
	if err := checkFree(f.project, content.Name{Kind: content.SequenceName, Text: name}, ""); err != nil {
		return err
	}
	r, err := r.asBlock()
	if err != nil {
		return err
	}
	if hubIn(r.steps()) != nil {
		return refuse("Other sequences are offered in this menu, so it has to stay in “%s”.", r[0].step.Sequence.Name)
	}
	used, changed := f.project.ParamsUsedBy(r.steps())
	if changed != nil && !alwaysLeaves(r.steps()) && !endsSequence(r[len(r)-1].step) {
		return refuse("These steps change the param “%s”, and the rest of “%s” would not see that. Leave the change "+
			"out of the selection, or select all that follows too.", changed[0].Name, changed[0].Owner)
	}
	links, err := linksInPlaceOf(r.steps(), name, passing(used))
	if err != nil {
		return err
	}
	from := r[0].step.Sequence
	found, err := named(f.definitions("sequences"), "sequence", from.Name)
	if err != nil {
		return err
	}
	added := newSteps(r[0].list, links...)
	r[0].list.insertAfter(r[len(r)-1].entry, added...)
	f.focusOn(added)
	body := &pendingNode{kind: source.List, entries: r.lift(true)}
	status := from.Status
	if parent := r[0].step.Parent; parent != nil {
		status = progress.StatusOf(parent)
	}
	if status != "" || used != nil {
		body = mapOf("steps", body)
	}
	if used != nil {
		body.insert(0, newEntry("params", declarationsOf(found[0].value, used)))
	}
	if status != "" { // it counts for the steps that have none of their own
		body.insert(0, newEntry("status", textScalar(status)))
	}
	found[0].owner.spaced = true
	found[0].owner.insertAfter(found[0].entry, newEntry(name, body))
	if option := r[0].owner; option != nil && option.step.Verb == content.VerbOption && len(r[0].list.entries) == 1 {
		f.shortenToLink(option)
	}
	return f.keepStart(f.start())
}

// asBlock gives steps that run one after another, for a run that may be options or the steps of a vary.
func (r run) asBlock() (run, error) {
	switch first := r[0].step; {
	case !first.Verb.IsInMenu() && !isVariant(first):
		return r, nil
	case len(r) == len(r[0].list.entries):
		return run{r[0].owner}.asBlock()
	case first.Verb.IsInMenu():
		return nil, refuse("Options cannot leave their choice. Select all of them, or the steps under one.")
	case len(r) > 1 || isConditional(first):
		return nil, refuse("The vary would pick differently without these steps. Select the whole vary.")
	}
	return r, nil
}

// linksInPlaceOf gives the steps that do what some others did, once those are a sequence of their own.
func linksInPlaceOf(steps []*content.Step, name string, with Value) ([]Value, error) {
	link := func(verb string) Value { return Map(Field{verb, Text(name)}, Field{"with", with}) }
	last, returns := steps[len(steps)-1], returnsIn(steps) != nil
	switch {
	case keepsCallers(steps) && (alwaysLeaves(steps) || endsSequence(last)): // a call would drop the result
		return []Value{link("jump")}, nil
	case keepsCallers(steps):
	case !returns && alwaysLeaves(steps): // each way out forgets the callers anyway
		return []Value{link("goto")}, nil
	case !returns || endsSequence(last):
		return []Value{link("call")}, nil
	case alwaysLeaves(steps) && !isVariant(last):
		return []Value{link("call"), Text("return")}, nil
	}
	return nil, refuse("A “return” or a “jump” in these steps skips the rest of “%s”, which it could not do from "+
		"another sequence. Leave it out of the selection, or select all that follows too.", last.Sequence.Name)
}

// shortenToLink writes an option whose only step is a new goto or call as an option with that field.
func (wc *workingCopy) shortenToLink(option *stepRef) {
	then := option.value.find("then")
	if !then.hasComments() {
		link, i := then.value.entries[0].value.entries, slices.Index(option.value.entries, then)
		option.value.entries = slices.Replace(option.value.entries, i, i+1, link...)
		option.value.edited = true
		wc.focusOn([]*entry{option.entry})
	}
}
