package script

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/complete"
	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// This file shows and edits how a sequence is entered: its params, its hubs, and what a link passes to it.

// entryRows lists the sequence's params and hubs, for its header.
func (s *Script) entryRows() (rows ui.Stack) {
	var params, hubs []ui.Span
	for _, param := range s.sequence.Params {
		chip := ui.Chip(param.Name+" = "+param.Start.Quoted(), ui.Green)
		params = append(params, chip.WithTap(s.bench.To(content.ParamName, param.FullName().Text)))
	}
	for _, hub := range s.sequence.OfferedIn {
		remove := ui.Icon(paint.Cross, ui.Muted).WithFont(ui.Small).WithTap(func() { s.toggleHub(hub.Name) })
		hubs = append(hubs, s.targetLink(hub), remove)
	}
	if params != nil {
		rows = append(rows, ui.Line{Lead: []ui.Span{ui.Note("Params")}, Spans: params, Pad: 3})
	}
	if hubs != nil {
		rows = append(rows, ui.Line{Lead: []ui.Span{ui.Note("Offered in")}, Spans: hubs, Pad: 3})
	}
	return rows
}

// entryItems are what can be added to the sequence itself.
func (s *Script) entryItems() []ui.Item {
	ask := func() { form.AskParam(s.bench, s.sequence.Name) }
	return []ui.Item{
		{Name: "param", Detail: "a variable of one call of this sequence", Run: ask},
		{Name: "offered in", Detail: "add this sequence's options to another's menu", Run: s.pickHub},
	}
}

// toggleHub offers the sequence in a hub, or stops offering it there.
func (s *Script) toggleHub(name string) {
	var others []edit.Value
	for _, hub := range s.sequence.OfferedIn {
		if hub.Name != name {
			others = append(others, edit.Text(hub.Name))
		}
	}
	if len(others) == len(s.sequence.OfferedIn) {
		others = append(others, edit.Text(name))
	}
	field := edit.Field{Name: "offered_in"}
	if len(others) == 1 {
		field.Value = others[0]
	} else if others != nil {
		field.Value = edit.List(others...)
	}
	op := edit.Define(content.Name{Kind: content.SequenceName, Text: s.sequence.Name}, field)
	if s.sequence.OfferedIn != nil || !edit.NeedsWayBack(s.bench.Content(), s.sequence, name) {
		s.bench.Apply(op)
		return
	}
	end := position{after: lastOf(s.sequence.Steps)}.inSequence(s.sequence.Name)
	if s.bench.Apply(edit.Then("Offer in “"+name+"”", edit.Insert(end, newStep(content.VerbGoto, "", name)), op)) {
		s.bench.ShowMessage("The menu of “" + name + "” does not repeat, so this topic now ends by going back there.")
	}
}

func (s *Script) pickHub() {
	var items []ui.Item
	for _, hub := range s.bench.Content().Sequences {
		item := ui.Item{Name: hub.Name, Detail: hub.Place.File.Name, Run: func() { s.toggleHub(hub.Name) }}
		if slices.ContainsFunc(s.sequence.OfferedIn, func(t *content.Target) bool { return t.Name == hub.Name }) {
			item.Detail = "stop offering it there"
		}
		if hub != s.sequence && edit.FirstMenu(hub) != nil {
			items = append(items, item)
		}
	}
	s.bench.Overlay.Pick(ui.Picker{Prompt: "Offer its options in the first menu of", Items: items})
}

// topicRows shows, under a hub's menu, the sequences that add their options to it.
func (s *Script) topicRows(step *content.Step) (rows ui.Stack) {
	const most = 12
	if !step.IsHub {
		return nil
	}
	topics := s.sequence.Topics
	for _, topic := range topics[:min(len(topics), most)] {
		spans := []ui.Span{s.targetLink(topic).WithFont(ui.Body)}
		if from := s.bench.Content().Destination(topic); from != nil {
			spans = append(spans, ui.Note("from "+from.Place.File.Name))
		}
		rows = append(rows, ui.Line{Lead: []ui.Span{word("topic")}, Spans: spans, Indent: nestWidth, Pad: 4})
	}
	if len(topics) > most {
		more := ui.Note("and " + ui.Number(len(topics)-most) + " more, which the uses of this sequence list")
		rows = append(rows, ui.Line{Spans: []ui.Span{more}, Indent: nestWidth, Pad: 4})
	}
	return rows
}

// paramsOf gives those of the sequence that a step leads to.
func (s *Script) paramsOf(step *content.Step) []*content.Variable {
	if callee := s.bench.Content().Destination(step.Target); callee != nil {
		return callee.Params
	}
	return nil
}

// takesField reports whether a field that belongs to a step's link has a use there.
func (s *Script) takesField(step *content.Step, f *content.Field) bool {
	switch link := step.Target; {
	case !step.Verb.TakesTarget() || step.Source.Get(f.Name) != nil:
		return true
	case part(f.Name) == with:
		return link != nil && (link.Variable != nil || link.IsMissing() || s.paramsOf(step) != nil)
	case f.Name == "into":
		return link != nil && link.Call
	}
	return true
}

// signatureRow says what the sequence takes that the cursor's step leads to.
func (s *Script) signatureRow(c *cursor) ui.Row {
	var params []string
	for _, param := range s.paramsOf(c.step) {
		params = append(params, param.Name+" = "+param.Start.Quoted())
	}
	if params == nil {
		return ui.Gap(0)
	}
	return ui.Paragraph(ui.Note(c.step.Target.Name + " takes " + strings.Join(params, ", ")))
}

// context says which names the cursor's text can have.
func (s *Script) context(c *cursor) complete.Context {
	in := complete.Context{Project: s.bench.Content(), Sequence: s.sequence}
	if c.step != nil && c.step.Target != nil {
		in.Target = c.step.Target.Name
	}
	return in
}
