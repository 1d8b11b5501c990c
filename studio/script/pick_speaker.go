package script

import (
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// pickSpeaker asks who says a line, and offers to add a character who is not there yet.
func (s *Script) pickSpeaker(step *content.Step) {
	if !s.leave() {
		return
	}
	give := func(id string, before ...edit.Op) func() {
		return func() {
			step = s.bench.Current(step)
			if step != nil {
				change := edit.SetVerb(step, keyOf(content.VerbSay, id), edit.Text(step.Text.Source))
				s.applyFix(edit.Fix{Op: edit.Then("Change the speaker", append(before, change)...)})
			}
		}
	}
	var items []ui.Item
	for _, character := range s.bench.Content().Characters {
		items = append(items, ui.Item{Name: character.Name, Detail: character.ID, Run: give(character.ID)})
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
