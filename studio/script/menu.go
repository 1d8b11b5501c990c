package script

import (
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// owner gives the cursor's step or, from a new row, the one just above it.
func (s *Script) owner() *content.Step {
	c := s.cursor
	switch {
	case c == nil:
		return nil
	case c.step != nil:
		return c.step
	case c.at.after == nil:
		return c.at.parent
	case c.at.after.Verb == content.VerbChoose && len(c.at.after.Steps) > 0:
		return lastOf(c.at.after.Steps)
	}
	return c.at.after
}

// stepItems is what / offers in an empty row: the steps, and then what can be added to the step above.
func (s *Script) stepItems(c *cursor) []ui.Item {
	var items []ui.Item
	if c.verb != content.VerbOption {
		items = s.itemsAmongSteps(c)
	}
	for _, verb := range content.Verbs {
		if verb.Hint != "" && verb.Verb.IsInMenu() {
			items = append(items, s.verbItem(c, c.at.forOption(), verb))
		}
	}
	for i, item := range items {
		items[i].Run = func() {
			c.goesOnTyping = strings.HasSuffix(c.text(), " ")
			c.drop()
			item.Run()
		}
	}
	return items
}

func (s *Script) itemsAmongSteps(c *cursor) (items []ui.Item) {
	at := c.at
	for _, verb := range content.Verbs {
		if verb.Verb == content.VerbReturn { // the two ways to stop stand together
			end := func() { s.insertWhole(at, newStep(content.VerbGoto, "", content.End)) }
			items = append(items, ui.Item{Name: "end", Detail: "end the conversation", Run: end})
		}
		if verb.Hint != "" && !verb.Verb.IsInMenu() {
			items = append(items, s.verbItem(c, at, verb))
		}
	}
	if owner := s.owner(); owner != nil {
		for _, addition := range s.additions(owner) {
			items = append(items, ui.Item{Name: addition.Name,
				Detail: "on the row above: " + addition.Detail, Run: func() {
					addition.Run()
					if s.cursor != nil && s.cursor.part != argument {
						s.cursor.resume = &at
					}
				}})
		}
	}
	if parent := at.parent; parent != nil && parent.Verb == content.VerbIf && parent != s.owner() && !at.inElse {
		items = append(items, s.elseItem(parent))
	}
	return append(items, s.entryItems()...)
}

// verbItem is the item that starts a step with some verb.
func (s *Script) verbItem(c *cursor, at position, verb *content.Field) ui.Item {
	item := ui.Item{Name: verb.Name, Detail: verb.Hint}
	switch {
	case verb.Shape == content.ShapeOptions:
		item.Name, item.Run = "choice", func() { s.openAs(at, content.VerbOption) }
	case verb.Verb == content.VerbOtherwise && !at.isAmongOptions():
		item.Run = func() {
			if s.insertAndEdit(at, stepWithBody(content.VerbChoose, stepWithBody(verb.Verb)), true) {
				s.enter()
			}
		}
	case verb.Shape.HoldsSteps():
		item.Run = func() { s.insertWhole(at, stepWithBody(verb.Verb)) }
	case verb.Shape == content.ShapeResult:
		item.Run = func() {
			if c.goesOnTyping {
				s.startReturn(at)
			} else {
				s.insertWhole(at, edit.Text(verb.Name))
			}
		}
	case verb.Verb == content.VerbGoto:
		item.Run = func() { s.startGoto(at) }
	default:
		item.Run = func() { s.openAs(at, verb.Verb) }
	}
	return item
}

// startReturn adds a return, with the caret in its result.
func (s *Script) startReturn(at position) {
	if s.insertAndEdit(at, edit.Text(content.VerbReturn.String()), false) {
		s.editResult(s.cursor.step)
		s.cursor.wasNew = true
	}
}

// insertWhole adds a step that needs no typing, and goes on as Enter on it does.
func (s *Script) insertWhole(at position, value edit.Value) {
	if s.insertAndEdit(at, value, false) {
		s.enter()
	}
}

// insertAndEdit adds a step, and reports whether the cursor is on it, or on its option.
func (s *Script) insertAndEdit(at position, value edit.Value, itsOption bool) bool {
	var made *content.Step
	done := func(place content.Place) { made = s.stepAt(place, itsOption) }
	s.bench.Make(workbench.Edit{Op: edit.Insert(at.inSequence(s.sequence.Name), value), Done: done})
	if made == nil || !s.edit(made, argument) {
		return false
	}
	s.cursor.wasNew = true
	return true
}

func (s *Script) elseItem(step *content.Step) ui.Item {
	return ui.Item{Name: "else", Detail: content.StepFields.Find("else").Hint, Run: func() {
		if step.Else != nil || s.bench.Apply(edit.Update(step, edit.Field{Name: "else", Value: edit.List()})) {
			s.open(position{parent: step, inElse: true})
		}
	}}
}
