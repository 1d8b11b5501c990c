package edit

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// These edits delete, move and duplicate a run: consecutive steps or options of one list, with all that they hold.

// runLabel names an edit of a run, as in “Move 3 options”.
func runLabel(verb string, steps []*content.Step) string {
	switch {
	case len(steps) == 1:
		return verb + " " + nounFor(steps[0])
	case areOptions(steps):
		return fmt.Sprintf("%s %d options", verb, len(steps))
	}
	return fmt.Sprintf("%s %d steps", verb, len(steps))
}

func areOptions(steps []*content.Step) bool {
	return len(steps) > 0 && steps[0].Verb.IsInMenu()
}

// siblings gives the list that a step is in.
func siblings(step *content.Step) []*content.Step {
	switch parent := step.Parent; {
	case parent == nil:
		return step.Sequence.Steps
	case parent.Else != nil && !slices.Contains(parent.Steps, step):
		return parent.Else.Steps
	default:
		return parent.Steps
	}
}

// run is a run in a working copy. It is never empty.
type run []*stepRef

// findRun finds a run of any version of the project.
func (f *stepFinder) findRun(steps []*content.Step) (run, error) {
	if len(steps) == 0 {
		return nil, refuse("No steps are selected.")
	}
	found := make(run, len(steps))
	for i, step := range steps {
		at, err := f.find(step)
		if err != nil {
			return nil, err
		}
		if i > 0 && (at.list != found[0].list || at.index != found[0].index+i) {
			return nil, refuse("These steps no longer follow each other. Select them again.")
		}
		found[i] = at
	}
	return found, nil
}

// onRun makes an op that changes a run, which is the focus unless the change sets another.
func onRun(label string, steps []*content.Step, change func(*stepFinder, run) error) Op {
	return newOp(label, func(wc *workingCopy) error {
		f := wc.finder()
		found, err := f.findRun(steps)
		if err != nil {
			return err
		}
		wc.focusOn(found.entries())
		return change(f, found)
	})
}

func (wc *workingCopy) focusOn(entries []*entry) {
	wc.focus, wc.focusEnd = entries[0], entries[len(entries)-1].value
}

func (r run) entries() []*entry {
	entries := make([]*entry, len(r))
	for i, at := range r {
		entries[i] = at.entry
	}
	return entries
}

func (r run) steps() []*content.Step {
	steps := make([]*content.Step, len(r))
	for i, at := range r {
		steps[i] = at.step
	}
	return steps
}

// isWholeChoice reports whether the run is all the options of a choice.
func (r run) isWholeChoice() bool {
	return r[0].step.Verb.IsInMenu() && len(r) == len(r[0].list.entries)
}

// lift takes the run out of its list, ready to be put in another place.
func (r run) lift(inSameFile bool) []*entry {
	for _, at := range r {
		if at.parent == nil || !inSameFile {
			at.value.detachFromAnchors()
		}
		at.moved = true
	}
	r[0].list.removeIf(func(e *entry) bool { return e.moved })
	return withCommentsBetween(r.entries())
}

// Delete removes steps or options, with all that they hold and with their comments. It passes over any that are gone.
// A choice goes with its last option, unless pasting the options back could not make it again.
func Delete(steps ...*content.Step) Op {
	return newOp(runLabel("Delete", steps), func(wc *workingCopy) error {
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
	var emptied []*stepRef
	for list, owner := range owners {
		list.removeIf(func(e *entry) bool { return gone[e] })
		owner.dropBareThen()
		if owner.isEmptyChoice() && len(owner.value.entries) == 1 && !owner.hasComments() &&
			!adjoinsChoice(owner.step) {
			emptied = append(emptied, owner)
		}
	}
	if emptied != nil {
		removeSteps(emptied...)
	}
}

func (at *stepRef) isEmptyChoice() bool {
	return at != nil && isChoice(at.step) && at.value.get("choose").isEmpty()
}

// adjoinsChoice reports whether options that are put in a step's place would join another choice.
func adjoinsChoice(step *content.Step) bool {
	list := siblings(step)
	i := slices.Index(list, step)
	return !isVariant(step) && (i > 0 && isChoice(list[i-1]) || i+1 < len(list) && isChoice(list[i+1]))
}

// dropBareThen removes an option's empty then, unless a comment would go with it.
func (at *stepRef) dropBareThen() {
	if at == nil {
		return
	}
	if then := at.value.find("then"); then != nil && then.value.isEmpty() && !then.hasComments() {
		at.dropEmptyThen()
	}
}

// Move is [MoveSteps] for one step or option.
func Move(step *content.Step, to Position) Op { return MoveSteps([]*content.Step{step}, to) }

// MoveSteps takes a run, with its comments, to another position. It lands as with [PasteSteps], and is the focus.
// A choice that is left with no options goes too, unless it has a note or comments.
func MoveSteps(steps []*content.Step, to Position) Op {
	return onRun(runLabel("Move", steps), steps, func(f *stepFinder, r run) error {
		s, err := f.placeFor(to, areOptions(steps))
		if err != nil {
			return err
		}
		entries := r.entries()
		for owner := s.owner; owner != nil; owner = owner.owner {
			if slices.Contains(entries, owner.entry) {
				return refuse("A step cannot move into itself.")
			}
		}
		if used, _ := f.project.ParamsUsedBy(r.steps()); used != nil && s.inSequence() != r[0].step.Sequence {
			return refuse("These steps use “%s”, which is a param of “%s” alone. Cut and paste takes it along.",
				used[0].Name, used[0].Owner)
		}
		if r.isWholeChoice() && !s.takesOptions() { // they take their own choice along, with its fields
			r = run{r[0].owner}
			entries = r.entries()
		}
		if s.list == r[0].list && (s.next() == entries[0] || slices.Contains(entries, s.after)) {
			return nil
		}
		s.putRun(r.lift(s.file() == r[0].value.file), r[0].step.Verb.IsInMenu())
		from := r[0].owner
		from.dropBareThen()
		if from.isEmptyChoice() && from.step.Note == "" && from.step.Comments == nil && !from.hasComments() {
			removeSteps(from)
		}
		return nil
	})
}

// DuplicateSteps puts a copy of a run below it, with new ids. The copy is the focus.
func DuplicateSteps(steps []*content.Step) Op {
	return onRun(runLabel("Duplicate", steps), steps, func(f *stepFinder, r run) error {
		copies := copiesOf(r.steps())
		f.renewIDs(copies, areOptions(steps))
		dropComments.steps(f.project, &pendingNode{kind: source.List, entries: copies}, areOptions(steps))
		r[0].list.insertAfter(r[len(r)-1].entry, copies...)
		f.focusOn(copies)
		return nil
	})
}
