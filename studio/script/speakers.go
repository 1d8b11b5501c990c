package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/screenplay"
	"github.com/plotloom/plotloom/editor/spell"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// characterCalled finds the one character that a typed name can mean, or gives nil.
func characterCalled(project *content.Project, name string) *content.Character {
	found, _ := screenplay.FindSpeaker(project, name)
	return found
}

// speakerFixes offers to make a line that reads “Name: text” a character's: one who may be meant, or else a new one.
func (s *Script) speakerFixes(step *content.Step) (fixes []edit.Fix) {
	if step.Verb != content.VerbSay || step.Speaker != nil || step.Broken {
		return nil
	}
	name, _, isLikely := screenplay.LooksLikeSpeaker(step.Text.Source)
	if !isLikely {
		return nil
	}
	project := s.bench.Content()
	found, candidates := screenplay.FindSpeaker(project, name)
	if found != nil {
		candidates = []*content.Character{found}
	}
	isKnown := candidates != nil
	if near := nearestCharacter(project, name); near != nil && !isKnown {
		candidates = []*content.Character{near}
	}
	for _, character := range candidates {
		label := "Make it a line of “" + character.Name + "”"
		fixes = append(fixes, edit.Fix{Label: label, Op: giveLines(step.Sequence, name, character.ID)})
	}
	if isKnown {
		return fixes
	}
	label := "Add character “" + name + "”"
	if id := form.IDFor(project, content.CharacterName, name); id.Why != "" {
		label += " as " + id.Text
	}
	return append(fixes, edit.Fix{Label: label, Op: edit.Then(label, addSpeaker(step.Sequence, name))})
}

// nearestCharacter finds the character whose name has the same letters as a typed one, in another order.
// A name that is merely like another may well be someone new.
func nearestCharacter(project *content.Project, name string) *content.Character {
	for _, character := range project.Characters {
		for word := range strings.FieldsSeq(character.Name) {
			if spell.IsSwap(word, name) {
				return character
			}
		}
	}
	return nil
}

// giveLines makes each line of a sequence that reads “Name: text” a line of a character.
func giveLines(sequence *content.Sequence, name, id string) edit.Op {
	return func(project *content.Project) (edit.Change, error) {
		var lines []edit.SpokenLine
		for step := range sequence.Walk() {
			theirs, spoken, found := screenplay.CutSpeaker(step.Text.Source)
			if found && step.Verb == content.VerbSay && step.Speaker == nil && strings.EqualFold(theirs, name) {
				lines = append(lines, edit.SpokenLine{Step: step, Speaker: id, Text: spoken})
			}
		}
		return edit.GiveLines(lines)(project)
	}
}

// addSpeaker adds a character, and gives them their lines in a sequence.
func addSpeaker(sequence *content.Sequence, name string) edit.Op {
	return func(project *content.Project) (edit.Change, error) {
		id, declare := form.NewCharacter(project, name)
		return edit.Then("", declare, giveLines(sequence, name, id.Text))(project)
	}
}

// offerSpeakers asks, once for them all, which of the unknown speakers in a paste are to be characters.
func (s *Script) offerSpeakers(names []string) {
	declined := map[string]bool{}
	var rows []ui.Row
	for _, name := range names {
		rows = append(rows, ui.RowFunc(func(p ui.Pen) float32 {
			return ui.Checkbox(name, !declined[name], func() {
				declined[name] = !declined[name]
				s.bench.Overlay.Invalidate()
			}).Draw(p)
		}))
	}
	s.bench.Overlay.Ask(ui.Form{
		Title: "Add " + ui.Count(len(names), "new character") + "?", Rows: rows, Confirm: "Add",
		Intro: "They speak in what you pasted. A name that you leave out stays in the text of its lines.",
		Submit: func() error {
			var ops []edit.Op
			for _, name := range names {
				if !declined[name] {
					ops = append(ops, addSpeaker(s.sequence, name))
				}
			}
			return s.bench.Try(workbench.Edit{Op: edit.Then("Add the new characters", ops...)})
		},
	})
}

const whoDetail = "whoever the variable says"

// speakerVariables lists the $variables that can hold a speaker.
func (s *Script) speakerVariables() (names []string) {
	for _, variable := range slices.Concat(s.sequence.Params, s.bench.Content().Variables) {
		if variable.Start.Type() == expr.String {
			names = append(names, "$"+variable.Name)
		}
	}
	return names
}

// isVariableCue reports whether text is “$variable: ”.
func (s *Script) isVariableCue(text string) bool {
	name, isCue := strings.CutSuffix(text, ": ")
	return isCue && strings.HasPrefix(name, "$") && slices.Contains(s.speakerVariables(), name)
}

// pickSpeaker asks who says the lines among some steps, and offers to add a character who is not there yet.
func (s *Script) pickSpeaker(steps []*content.Step) {
	if !s.leave() {
		return
	}
	give := func(id string, before ...edit.Op) func() {
		return func() {
			s.applyFix(edit.Fix{Op: edit.Then("Change the speaker", append(before, edit.SetSpeaker(steps, id))...)})
		}
	}
	var items []ui.Item
	for _, character := range s.bench.Content().Characters {
		items = append(items, ui.Item{Name: character.Name, Detail: character.ID, Run: give(character.ID)})
	}
	for _, variable := range s.speakerVariables() {
		items = append(items, ui.Item{Name: variable, Detail: whoDetail, Run: give(variable)})
	}
	items = append(items, ui.Item{Name: "Nobody", Run: give("")})
	s.bench.Overlay.Pick(ui.Picker{Prompt: "Who says it?", Items: items, More: func(name string) []ui.Item {
		if name == "" || characterCalled(s.bench.Content(), name) != nil {
			return nil
		}
		id, declare := form.NewCharacter(s.bench.Content(), name)
		return []ui.Item{{Name: "Add character “" + name + "”", Detail: id.Text, Run: give(id.Text, declare)}}
	}})
}
