package script

import (
	"regexp"
	"strings"
	"sync"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/studio/form"
)

// likelyName is up to three words.
var likelyName = sync.OnceValue(func() *regexp.Regexp { // compiling it would add 3 ms to every command
	return regexp.MustCompile(`^\pL[\pL\pM\pN_.'’-]{0,30}( [\pL\pM\pN_.'’-]{1,30}){0,2}$`)
})

// unclaimed reads a line with no speaker as “Name: text”. The name is "" if it is not like that.
func unclaimed(step *content.Step) (name, spoken string) {
	if step.Verb != content.VerbSay || step.Speaker != nil || step.Broken {
		return "", ""
	}
	if name, spoken, _ = cutSpeaker(step.Text.Source); spoken == "" || !likelyName().MatchString(name) {
		return "", ""
	}
	return name, spoken
}

// speakerFix offers to make “Name: text” a line of that character, adding them if need be. It does so for all such lines of the sequence.
func (s *Script) speakerFix(step *content.Step) (edit.Fix, bool) {
	name, _ := unclaimed(step)
	if name == "" {
		return edit.Fix{}, false
	}
	fix := edit.Fix{Label: "Add character “" + name + "”"}
	if characterCalled(s.desk.Content(), name) != nil {
		fix.Label = "Make it a line of “" + name + "”"
	}
	fix.Op = func(project *content.Project) (edit.Change, error) {
		id, declare := form.NewCharacter(project, name)
		ops := []edit.Op{declare}
		if character := characterCalled(project, name); character != nil {
			id, ops = character.ID, nil
		}
		for other := range step.Sequence.Walk() {
			if theirs, spoken := unclaimed(other); strings.EqualFold(theirs, name) {
				ops = append(ops, edit.SetVerb(other, id, edit.Text(spoken)))
			}
		}
		return edit.Then(fix.Label, ops...)(project)
	}
	return fix, true
}

func (s *Script) fixesOf(step *content.Step) (fixes []edit.Fix) {
	if fix, offered := s.speakerFix(step); offered {
		fixes = append(fixes, fix)
	}
	for _, problem := range s.desk.ProblemsOf(step) {
		fixes = append(fixes, s.desk.FixesOf(problem)...)
	}
	return fixes
}

// applyFirstFix mends the cursor's step, or the one just typed, or else the first in the sequence that has a fix.
func (s *Script) applyFirstFix() {
	if s.sequence == nil || !s.IsInView() || !s.leave() {
		return
	}
	var fixes []edit.Fix
	if step := s.owner(); step != nil {
		fixes = s.fixesOf(step)
	}
	for step := range s.sequence.Walk() {
		if len(fixes) == 0 && len(s.desk.ProblemsOf(step)) > 0 {
			fixes = s.fixesOf(step)
		}
	}
	if len(fixes) == 0 {
		s.desk.Say("There is nothing here with an evident fix.")
		return
	}
	s.applyFix(fixes[0])
}

func (s *Script) applyFix(fix edit.Fix) {
	if s.leave() && s.desk.Apply(fix.Op) && s.Step() != nil && !s.cursor.isElse {
		s.edit(s.Step(), argument)
	}
}
