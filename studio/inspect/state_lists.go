package inspect

import (
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/playview"
	"github.com/plotloom/plotloom/studio/ui"
)

// This file changes a variable by picking the items of declared lists.

// listsOf names the declared lists that a variable has items of, now or at the start. An empty one may take any.
func (s *State) listsOf(v playview.Variable) (names []string) {
	if v.Value.Type() != expr.List {
		return nil
	}
	items := slices.AppendSeq(slices.Collect(v.Value.Items()), v.Variable.Start.Items())
	isHeld := func(item *content.ListItem) bool { return slices.Contains(items, item.Name) }
	for _, list := range s.project().Lists {
		if len(items) == 0 || slices.ContainsFunc(list.Items, isHeld) {
			names = append(names, list.Name)
		}
	}
	return names
}

func (s *State) togglePicking(variable string, lists []string) {
	if s.picking == variable {
		variable = ""
	}
	s.picking, s.pickable = variable, lists
	s.Invalidate()
}

func (s *State) itemChips(v playview.Variable) ui.Row {
	var rows ui.Stack
	for _, list := range s.project().Lists {
		if !slices.Contains(s.pickable, list.Name) {
			continue
		}
		chips := ui.Paragraph(ui.Note(list.Name))
		for _, item := range list.Items {
			chips.Spans = append(chips.Spans,
				ui.Choice(item.Name, v.Value.Contains(item.Name), func() { s.toggleItem(v, item.Name) }))
		}
		rows = append(rows, chips)
	}
	return append(rows, ui.Paragraph(ui.Link("Type the items", func() { s.edit(v) }).WithFont(ui.Small)))
}

func (s *State) toggleItem(v playview.Variable, item string) {
	items := slices.DeleteFunc(slices.Collect(v.Value.Items()), func(held string) bool { return held == item })
	if !v.Value.Contains(item) {
		items = append(items, item)
	}
	s.bench.Play.Try(session.Event{Type: session.Set, Name: v.Variable.Name, Value: expr.ListValue(items...)})
}
