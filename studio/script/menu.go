package script

import (
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/desk"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// owner gives the cursor's step or, from a new row, the one just above it.
func (s *Script) owner() *content.Step {
	c := s.cursor
	switch {
	case c == nil:
		return nil
	case c.step != nil:
		return c.step
	case c.gap.after == nil:
		return c.gap.parent
	case c.gap.after.Verb == content.VerbChoose && len(c.gap.after.Steps) > 0:
		return lastOf(c.gap.after.Steps)
	}
	return c.gap.after
}

// stepItems is what / offers in an empty row: the steps, and then what can be added to the step above.
func (s *Script) stepItems(c *cursor) []ui.Item {
	at := c.gap
	typed := func(verb content.Verb, detail string) ui.Item {
		return ui.Item{Name: verb.String(), Detail: detail, Take: func() { s.openAs(at, verb) }}
	}
	items := []ui.Item{
		{Name: "choice", Detail: "options for the player; * also makes one", Take: func() { s.openAs(at, content.VerbOption) }},
		{Name: "goto", Detail: "go to a sequence; -> also does", Take: func() { s.startGoto(at) }},
		typed(content.VerbSet, "change a variable"), typed(content.VerbGrant, "give a key"), typed(content.VerbRevoke, "take a key away"),
		typed(content.VerbIf, "steps that run while a rule holds"), typed(content.VerbCall, "run a sequence, and come back"),
		{Name: "vary", Detail: "one of several steps, each time", Take: func() { s.insertWhole(at, holding(content.VerbVary)) }},
		{Name: "end", Detail: "end the conversation", Take: func() { s.insertWhole(at, newStep(content.VerbGoto, "", content.End)) }},
		{Name: "return", Detail: "go back to the caller", Take: func() { s.insertWhole(at, edit.Text("return")) }},
		typed(content.VerbTake, "take a node of a tree"), typed(content.VerbDo, "an action of the game's"), typed(content.VerbAsk, "a value from the game"),
	}
	if owner := s.owner(); owner != nil {
		for _, addition := range s.additions(owner) {
			items = append(items, ui.Item{Name: addition.Name, Detail: "on the row above: " + addition.Detail, Take: func() {
				if addition.Take(); s.cursor.part != argument {
					s.cursor.resume = &at
				}
			}})
		}
	}
	if parent := at.parent; parent != nil && parent.Verb == content.VerbIf && parent != s.owner() && !at.inElse {
		items = append(items, s.elseItem(parent))
	}
	for i, item := range items {
		items[i].Take = func() {
			c.drop()
			item.Take()
		}
	}
	return items
}

// insertWhole adds a step that needs no typing, and goes on as Enter on it does.
func (s *Script) insertWhole(at gap, value edit.Value) {
	var made *content.Step
	done := func(place content.Place) { made = s.stepAt(place, false) }
	s.desk.Make(desk.Edit{Op: edit.Insert(at.position(s.sequence.Name), value), Done: done})
	if made != nil && s.edit(made, argument) {
		s.cursor.wasNew = true
		s.enter()
	}
}

func (s *Script) elseItem(step *content.Step) ui.Item {
	return ui.Item{Name: "else", Detail: "steps for when the rule fails", Take: func() {
		if step.Else != nil || s.desk.Apply(edit.Update(step, edit.Field{Name: "else", Value: edit.List()})) {
			s.open(gap{parent: step, inElse: true})
		}
	}}
}

const (
	// editPrefix and removePrefix start the names of the items about a field that a step has already.
	editPrefix   = "edit "
	removePrefix = "remove "
	alreadyOn    = "it is on already"
	comeBack     = "come back"
)

// additions lists what can be added to a step, and then how to change or remove what it has.
// An item that bears a field's own name never takes anything away.
func (s *Script) additions(step *content.Step) []ui.Item {
	var items, changes []ui.Item
	apply := func(op edit.Op) func() { return func() { s.desk.Apply(op) } }
	text := func(p part, detail string) {
		if p.addsUp(step) {
			detail = "add to what it has"
			reword := func() { s.edit(step, p) }
			changes = append(changes, ui.Item{Name: editPrefix + string(p), Detail: p.read(step), Take: reword})
		}
		items = append(items, ui.Item{Name: string(p), Detail: detail, Take: func() { s.addTo(step, p) }})
	}
	toggle := func(name, detail string, on bool, flip edit.Op) {
		if !on {
			items = append(items, ui.Item{Name: name, Detail: detail, Take: apply(flip)})
			return
		}
		say := func() {
			s.desk.Say("“" + name + "” is on already. “" + removePrefix + name + "” turns it off.")
		}
		items = append(items, ui.Item{Name: name, Detail: alreadyOn, Take: say})
		changes = append(changes, ui.Item{Name: removePrefix + name, Detail: "turn it off", Take: apply(flip)})
	}
	flag := func(owner *content.Step, name, detail string, on bool) {
		toggle(name, detail, on, edit.Update(owner, form.Flag(name, !on)))
	}
	text(when, "only while a rule holds")
	flag(step, "once", "at most once in a play", step.Once)
	choose := step
	switch step.Verb {
	case content.VerbOption:
		choose = step.Parent
		text(requires, "locked until a rule holds")
		link := func() { s.editTarget(step, target) }
		items = append(items, ui.Item{Name: string(target), Detail: "where it leads", Take: link})
		if leads := step.Target; leads != nil && !leads.IsEnd() {
			toggle(comeBack, "call its target", leads.Call, edit.Link(step, false, leads.Name, !leads.Call))
		}
		if choose.Repeat || step.Leave {
			flag(step, "leave", "it ends the repeating choice", step.Leave)
		}
		fallthrough
	case content.VerbChoose:
		flag(choose, "repeat", "offer the choice again after each option", choose.Repeat)
	case content.VerbIf:
		items = append(items, s.elseItem(step))
	case content.VerbVary:
		for i, caption := range varyCaptions {
			if order := content.Order(i); order != step.Order {
				reorder := edit.Update(step, form.Optional("order", order.String()))
				items = append(items, ui.Item{Name: order.String(), Detail: caption, Take: apply(reorder)})
			}
		}
	case content.VerbSay:
		items = append(items, ui.Item{Name: "speaker", Detail: "who says it", Take: func() { s.pickSpeaker(step) }})
	case content.VerbAsk:
		text(into, "the variable that takes the answer")
		fallthrough
	case content.VerbDo:
		text(with, "data for the game")
	}
	text(note, "for writers and actors")
	text(tags, "for the game")
	text(id, "a stable name")
	return append(items, changes...)
}

func (s *Script) pickAddition() {
	s.desk.Overlay.Pick(ui.Picker{Prompt: "Add to this step", Items: s.additions(s.Step())})
}

func (s *Script) pickSpeaker(step *content.Step) {
	if !s.leave() {
		return
	}
	give := func(id string, before ...edit.Op) func() {
		return func() {
			if step = s.desk.Current(step); step != nil {
				s.applyFix(edit.Fix{Op: edit.Then("Change the speaker", append(before, edit.SetVerb(step, keyOf(content.VerbSay, id), edit.Text(step.Text.Source)))...)})
			}
		}
	}
	var items []ui.Item
	for _, character := range s.desk.Content().Characters {
		items = append(items, ui.Item{Name: character.Name, Detail: character.ID, Take: give(character.ID)})
	}
	s.desk.Overlay.Pick(ui.Picker{Prompt: "Who says it?", Items: append(items, ui.Item{Name: "Nobody", Take: give("")}), More: func(name string) []ui.Item {
		if name == "" || characterCalled(s.desk.Content(), name) != nil {
			return nil
		}
		id, declare := form.NewCharacter(s.desk.Content(), name)
		return []ui.Item{{Name: "Add character “" + name + "”", Detail: id.Text, Take: give(id.Text, declare)}}
	}})
}
