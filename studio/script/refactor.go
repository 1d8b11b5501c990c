package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

func (s *Script) askExtract() {
	steps := s.chosen()
	s.askNewSequence("Move to a new sequence", "A link takes their place, so the story plays as before.", steps[0],
		func(name string) edit.Op { return edit.ExtractSequence(steps, name) })
}

// askSplit splits before the chosen step or, with the caret at the end of its text, after it.
func (s *Script) askSplit() {
	at := positionBefore(s.Step())
	if c := s.cursor; c != nil && c.field != nil && c.field.IsAtEnd() && positionAfter(c.step).next(s.sequence) != nil {
		at = positionAfter(c.step)
	}
	first := at.next(s.sequence)
	intro := "The new sequence starts with “" + summaryOf(first) + "”, and a link leads there."
	s.askNewSequence("Split the sequence", intro, first,
		func(name string) edit.Op { return edit.SplitSequence(at.inSequence(s.sequence.Name), name) })
}

func summaryOf(step *content.Step) string {
	if step.IsPhrase() {
		return ellipsis.Truncate(step.Text.Source, 40)
	}
	return strings.TrimSpace(step.Verb.String() + " " + step.Argument())
}

// askNewSequence asks for the name of a sequence that takes over the steps from one on, and selects the link.
func (s *Script) askNewSequence(title, intro string, first *content.Step, makeOp func(name string) edit.Op) {
	at := positionBefore(first)
	suggested := edit.FreeName(s.bench.Content(), content.SequenceName, s.sequence.Name)
	if _, err := makeOp(suggested)(s.bench.Content()); err != nil { // no name would help, so none is asked for
		s.bench.ShowError(err)
		return
	}
	s.bench.AskName(title, intro, suggested, "Move", func(typed string) error {
		name := form.NameFor(s.bench.Content(), content.SequenceName, typed)
		err := s.bench.Try(workbench.Edit{Op: makeOp(name.Text), Done: func(content.Place) { s.release() }})
		if err != nil {
			return err
		}
		s.bench.Overlay.Close()
		s.Focus()
		at = s.findPosition(at)
		if link := at.next(s.sequence); link != nil {
			s.selectRun([]*content.Step{link})
		} else {
			s.open(at)
		}
		s.bench.ShowMessage("They are now in “" + name.Text + "”. " + workbench.UndoHint)
		return nil
	})
}

func (s *Script) canMergeHere(link *content.Step) bool {
	return link.Target != nil && link.Target.IsSequence &&
		edit.OnlyCaller(s.bench.Content(), link.Target.Name) == link
}

// Merge puts a sequence's steps in place of the one link to it.
func (s *Script) Merge(name string) {
	if !s.leave() {
		return
	}
	var merged content.Place
	done := func(place content.Place) {
		merged = place
		s.release()
	}
	if s.bench.Make(workbench.Edit{Op: edit.InlineSequence(name), Done: done}) {
		s.bench.ShowEdit(merged)
		if steps := s.runAt(merged, false); steps != nil {
			s.editAt(steps[0], 0)
		}
		s.bench.ShowMessage("“" + name + "” is now part of “" + s.sequence.Name + "”. " + workbench.UndoHint)
	}
}

// wrapInIf puts the chosen steps under an if, and opens its rule. Options cannot stand there, so each gets the rule.
func (s *Script) wrapInIf() {
	steps := s.chosen()
	if steps[0].Verb.IsInMenu() {
		s.askRuleFor(steps)
		return
	}
	var made *content.Step
	group := s.bench.NewGroup()
	done := func(place content.Place) {
		made = s.stepAt(place, false)
		s.release()
	}
	s.bench.Make(workbench.Edit{Op: edit.WrapInIf(steps, "true"), Group: group, Done: done})
	if made != nil && s.edit(made, argument) {
		s.cursor.group = group
		s.Retype()
	}
}

func (s *Script) askRuleFor(options []*content.Step) {
	rule := ui.NewField("", content.VerbIf.Argument().Placeholder)
	s.bench.Overlay.Ask(ui.Form{
		Title: "Offer " + ui.Count(len(options), "option") + " only while a rule holds", Confirm: "Add the rule",
		Inputs: []ui.Input{{Label: "Rule", Field: rule}},
		Submit: func() error { return s.bench.Try(workbench.Edit{Op: edit.WrapInIf(options, rule.Text())}) },
	})
}

// pickStatus asks for the status of the chosen steps.
func (s *Script) pickStatus() {
	var subjects []edit.Subject
	for _, step := range s.chosen() {
		subjects = append(subjects, edit.Subject{Sequence: s.sequence.Name, Step: step})
	}
	s.pickStatusOf(subjects...)
}

func (s *Script) pickStatusOf(subjects ...edit.Subject) {
	item := func(name, status string) ui.Item {
		return ui.Item{Name: name, Run: func() { s.bench.Apply(edit.SetStatus(status, subjects...)) }}
	}
	var items []ui.Item
	for _, status := range content.Statuses {
		items = append(items, item(status, status))
	}
	s.bench.Overlay.Pick(ui.Picker{
		Prompt: "Pick a status, or type one of your own", Items: append(items, item("No status", "")),
		More: func(typed string) []ui.Item {
			if typed == "" || slices.Contains(content.Statuses, typed) {
				return nil
			}
			return []ui.Item{item("“"+typed+"”", typed)}
		},
	})
}
