package edit

import (
	"cmp"
	"slices"

	"github.com/plotloom/plotloom/internal/changes"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Revert takes back one change of a comparison, and leaves the others. What comes back has its old text, ids and
// comments, with the names that are now in use. It fails with ErrChanged on any version but the newer one compared.
func Revert(c *changes.Comparison, change *changes.Change) Op {
	return func(p *content.Project) (Change, error) {
		if p != c.Newer.Project {
			return Change{}, ErrChanged
		}
		made, err := Then("Revert a change", reverting(c, change))(p)
		if err == nil && len(made.Files) == 0 { // as a cost does, when its variable is removed
			err = refuse("This follows from another change. Revert that one.")
		}
		return made, err
	}
}

func reverting(c *changes.Comparison, change *changes.Change) Op {
	name, isWhole := change.Name, change.Step() == nil
	switch {
	case change.Move == changes.Renamed:
		return Rename(name, change.Before, c.Newer.Renamed.Of(name.Kind).Current(change.Before) == name.Text)
	case change.Move == changes.Split:
		return InlineSequence(change.After)
	case change.Move == changes.Merged:
		var run []*content.Step
		for _, old := range c.Older.Survivors(c.Older.Sequence(change.Before).Steps) {
			run = append(run, c.Older.Other(old))
		}
		return ExtractSequence(withStepsBetween(run), change.Before)
	case change.Kind == changes.Added && name.Kind == content.NodeName:
		return DeleteNodes(name.Text)
	case change.Kind == changes.Added && name.Kind == content.TreeName:
		return dropAddedTree(c, name.Text)
	case change.Kind == changes.Added && name.Kind != content.SequenceName:
		return Undeclare(name)
	}
	return newOp("Revert a change", func(wc *workingCopy) error {
		r := &reverter{stepFinder: wc.finder(), Comparison: c}
		var err error
		switch {
		case change.Kind == changes.Added:
			err = r.dropAdded(change)
		case change.Kind == changes.Removed && isWhole:
			err = r.restoreDefinition(name)
		case change.Kind == changes.Removed:
			err = r.restoreStep(change)
		case change.Kind == changes.Moved && isWhole:
			err = r.moveToTree(name, change.Before)
		case change.Kind == changes.Moved:
			r.leaving = change.New
			err = r.putAtHome(change, copiesOfEach(change.New))
		case isWhole:
			err = r.restoreDefinitionFields(change)
		default:
			err = r.restoreFields(change)
		}
		if err != nil {
			return err
		}
		return r.removeLeaving()
	})
}

// withStepsBetween gives the run from the first of some steps to the last that is in the same list.
func withStepsBetween(steps []*content.Step) []*content.Step {
	list := siblings(steps[0])
	first := slices.Index(list, steps[0])
	last := first
	for _, step := range steps {
		last = max(last, slices.Index(list, step))
	}
	return list[first : last+1]
}

// reverter moves a step by putting a copy in the new place, and removes the originals last.
type reverter struct {
	*stepFinder
	*changes.Comparison
	leaving []*content.Step
}

func copiesOfEach(steps []*content.Step) (copies []*entry) {
	for _, step := range steps {
		copies = append(copies, copiesOf([]*content.Step{step})...)
	}
	return copies
}

func (r *reverter) removeLeaving() error {
	refs := make([]*stepRef, len(r.leaving))
	for i, step := range r.leaving {
		var err error
		refs[i], err = r.find(step)
		if err != nil {
			return err
		}
	}
	removeSteps(refs...)
	return nil
}

func (r *reverter) putAtHome(change *changes.Change, entries []*entry) error {
	home := change.Home
	if home == nil {
		return refuse("The place that “%s” came from has been removed. Revert that first.", change.Before)
	}
	for step := home.Parent; step != nil; step = step.Parent {
		if slices.Contains(r.leaving, step) {
			return refuse("The place that “%s” came from has moved. Revert that first.", change.Before)
		}
	}
	at, err := r.insertionPoint(Position{
		Sequence: home.Sequence.Name, Parent: home.Parent, Else: home.Else, After: home.After,
	})
	if err != nil {
		return err
	}
	at.put(entries...)
	r.focusOn(entries)
	return nil
}

// dropAdded removes a new step or sequence. Older steps that were moved into it go back to where they were.
func (r *reverter) dropAdded(change *changes.Change) error {
	r.leaving = change.New
	if change.New == nil {
		r.leaving = r.project.Sequence(change.Name.Text).Steps
	}
	survivors := r.Newer.Survivors(r.leaving)
	for _, move := range slices.Backward(r.Changes) {
		if move.Kind != changes.Moved || !slices.Contains(survivors, move.Step()) {
			continue
		}
		if err := r.putAtHome(move, copiesOfEach(move.New)); err != nil {
			return err
		}
	}
	if change.New != nil {
		return nil
	}
	def, err := r.definitionOf(change.Name)
	if err != nil {
		return err
	}
	r.leaving = nil
	removeAll([]definition{def})
	return nil
}

// followRenames brings the names in old text up to date.
func (r *reverter) followRenames(m mention) {
	for old, name := range r.Renames {
		if old.Kind == content.ItemName {
			renameItemIn(r.Older.Project, m, old.Text, name)
		}
	}
	renamer(func(name content.Name) string {
		if name.Kind == rankedName {
			if rank := r.Older.RankOf(name.Text); rank != nil {
				name, _ = r.Older.NameOf(rank)
			}
		}
		return r.NameNow(name).Text
	}).apply(m)
}

// oldCopy gives an old step, as the only item of a list.
func (r *reverter) oldCopy(step *content.Step) *pendingNode {
	list := &pendingNode{kind: source.List, entries: copiesOf([]*content.Step{step})}
	mentionVisitor(r.followRenames).steps(r.Older.Project, list, step.Verb.IsInMenu())
	return list
}

func (r *reverter) restoreStep(change *changes.Change) error {
	// Without its character a line is no line, and would still count as removed.
	if speaker := change.Old[0].Speaker; speaker != nil {
		id := r.NameNow(content.Name{Kind: content.CharacterName, Text: speaker.ID}).Text
		if r.project.Character(id) == nil {
			return refuse("The character “%s” has been removed. Revert that first.", id)
		}
	}
	list := r.oldCopy(change.Old[0])
	r.renewIDs(list.entries, areOptions(change.Old))
	r.takeBackSurvivors(list, change.Old)
	return r.putAtHome(change, list.entries)
}

// takeBackSurvivors moves the steps that still exist into a copy of the old steps that held them.
func (r *reverter) takeBackSurvivors(copied *pendingNode, old []*content.Step) {
	survivors := map[*source.Node][]*content.Step{} // an alias gives several steps one node
	for _, step := range r.Older.Survivors(old) {
		survivors[step.Source] = append(survivors[step.Source], r.Older.Other(step))
	}
	var visit func(*pendingNode)
	visit = func(owner *pendingNode) {
		for i, e := range owner.items() {
			node := e.value.node
			if len(survivors[node]) == 0 {
				visit(e.value)
				continue
			}
			owner.entries[i], owner.edited = copiesOf(survivors[node][:1])[0], true
			r.leaving, survivors[node] = append(r.leaving, survivors[node][0]), survivors[node][1:]
		}
	}
	visit(copied)
}

func (r *reverter) restoreFields(change *changes.Change) error {
	old := change.Old[0]
	at, err := r.find(change.New[0])
	if err != nil {
		return err
	}
	r.focus = at.entry
	was := r.oldCopy(old).entries[0].value
	verb, oldVerb := keyOfVerb(r.project, at.step), keyOfVerb(r.Older.Project, old)
	if old.Speaker != nil {
		oldVerb = r.NameNow(content.Name{Kind: content.CharacterName, Text: oldVerb}).Text
	}
	if at.fields().get(verb) == nil || was.get(oldVerb) == nil && !takesNoValue(oldVerb) {
		return refuse("This step is too broken to be reverted. Mend it in Source.")
	}
	for _, name := range change.Fields {
		value := Value{tree: was.get(name).clone()}
		switch {
		case name == changes.Speaker:
			at.setVerb(oldVerb, Value{})
		case name == changes.Text:
			at.value.get(verb).assign(was.get(oldVerb).clone())
		case name == verb && at.step.Verb != content.VerbOption || name == oldVerb:
			at.setVerb(oldVerb, Value{tree: was.get(oldVerb).clone()})
		case value.IsZero() || value.tree.kind == source.List && holdsSteps(name): // its steps are changes of their own
			at.unlinkOrRemove(name)
		default:
			if err := at.makeRoomFor(name); err != nil {
				return err
			}
			at.set(name, value.tree)
		}
	}
	shortenBareVerb(at.value)
	return nil
}

func keyOfVerb(p *content.Project, step *content.Step) string {
	return cmp.Or(changes.SpeakerID(p, step), step.Verb.Argument().Name)
}

func (at *stepRef) unlinkOrRemove(name string) {
	if name == "then" {
		at.set(name, &pendingNode{kind: source.List})
	} else {
		at.value.remove(at.value.find(name))
	}
}

// makeRoomFor readies a step to take a target. It refuses if steps would be lost.
func (at *stepRef) makeRoomFor(name string) error {
	f := at.step.Verb.Fields().Find(name)
	if f == nil || f.Shape != content.ShapeTarget && f.Shape != content.ShapeBranch {
		return nil
	}
	arm := listField(at.step, name == "else")
	if steps := at.value.get(arm); steps != nil && steps.kind == source.List && !steps.isEmpty() {
		return refuse("Steps now stand where it led to a sequence. Revert those first.")
	}
	at.dropEmptyThen()
	return nil
}
