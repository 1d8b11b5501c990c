package script

import (
	"regexp"
	"strings"
	"sync"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/workbench"
)

// likelyName is up to three words.
var likelyName = sync.OnceValue(func() *regexp.Regexp { // compiling it would add 3 ms to every command
	return regexp.MustCompile(`^\pL[\pL\pM\pN_.'’-]{0,30}( [\pL\pM\pN_.'’-]{1,30}){0,2}$`)
})

// undeclaredSpeaker reads a line with no speaker as “Name: text”. The name is "" if it is not like that.
func undeclaredSpeaker(step *content.Step) (name, spoken string) {
	if step.Verb != content.VerbSay || step.Speaker != nil || step.Broken {
		return "", ""
	}
	name, spoken, _ = cutSpeaker(step.Text.Source)
	if spoken == "" || !likelyName().MatchString(name) {
		return "", ""
	}
	return name, spoken
}

// speakerFix offers to make “Name: text” a line of that character, adding them if need be.
// It does so for all such lines of the sequence.
func (s *Script) speakerFix(step *content.Step) (edit.Fix, bool) {
	name, _ := undeclaredSpeaker(step)
	if name == "" {
		return edit.Fix{}, false
	}
	fix := edit.Fix{Label: "Add character “" + name + "”"}
	if characterCalled(s.bench.Content(), name) != nil {
		fix.Label = "Make it a line of “" + name + "”"
	} else if id := form.IDFor(s.bench.Content(), content.CharacterName, name); id.Why != "" {
		fix.Label += " as " + id.Text
	}
	fix.Op = func(project *content.Project) (edit.Change, error) {
		given, declare := form.NewCharacter(project, name)
		id, ops := given.Text, []edit.Op{declare}
		if character := characterCalled(project, name); character != nil {
			id, ops = character.ID, nil
		}
		for other := range step.Sequence.Walk() {
			if theirs, spoken := undeclaredSpeaker(other); strings.EqualFold(theirs, name) {
				ops = append(ops, edit.SetVerb(other, id, edit.Text(spoken)))
			}
		}
		return edit.Then(fix.Label, ops...)(project)
	}
	return fix, true
}

// fixesOf gives a step's fixes, with those that delete last.
func (s *Script) fixesOf(step *content.Step) (fixes []edit.Fix) {
	if fix, offered := s.speakerFix(step); offered {
		fixes = append(fixes, fix)
	}
	for _, problem := range s.bench.ProblemsOf(step) {
		fixes = append(fixes, s.bench.FixesOf(problem)...)
	}
	var safe, deleting []edit.Fix
	for _, fix := range fixes {
		if fix.Deletes {
			deleting = append(deleting, fix)
		} else {
			safe = append(safe, fix)
		}
	}
	return append(safe, deleting...)
}

// keyedFix gives the fix that the key applies, and its step: the cursor's, the one just typed,
// or else the first in the sequence that has one. It is never a fix that deletes. The step is nil if there is none.
func (s *Script) keyedFix() (*content.Step, edit.Fix) {
	var candidates []*content.Step
	if owner := s.owner(); owner != nil {
		candidates = append(candidates, owner)
	}
	for step := range s.sequence.Walk() {
		if len(s.bench.ProblemsOf(step)) > 0 {
			candidates = append(candidates, step)
		}
	}
	for _, step := range candidates {
		for _, fix := range s.fixesOf(step) {
			if !fix.Deletes {
				return step, fix
			}
		}
	}
	return nil, edit.Fix{}
}

// applyKeyedFix only shows a fix that is out of sight, so that it is seen before it is applied.
func (s *Script) applyKeyedFix() {
	if s.sequence == nil || !s.IsInView() || !s.leave() {
		return
	}
	switch step, fix := s.keyedFix(); {
	case step == nil:
		s.bench.ShowMessage("There is no fix here for " + fixKey.String() +
			". One that deletes something has to be clicked.")
	case !s.Shows(s.rowOf(step)):
		s.RevealStep(step)
		s.bench.ShowMessage(fixKey.String() + " again applies this fix: " + fix.Label + ".")
	default:
		s.applyFix(fix)
	}
}

func (s *Script) applyFix(fix edit.Fix) {
	if !s.leave() {
		return
	}
	applied := s.bench.Apply(fix.Op)
	if applied && fix.Deletes {
		s.bench.ShowMessage("Done: " + fix.Label + ". " + workbench.UndoHint)
	}
	if applied && s.Step() != nil && !s.cursor.isElse {
		s.edit(s.Step(), argument)
	}
}
