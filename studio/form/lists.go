package form

import (
	"errors"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/graph/paint"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/inspect"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// listRows shows a declared list's items in their order. A click on one opens its form.
func (p *Page) listRows(list *content.List) []ui.Row {
	rows := []ui.Row{ui.Heading("Items")}
	for i, item := range list.Items {
		line := ui.Line{
			Lead:  []ui.Span{ui.Note(strconv.FormatInt(item.Number, 10)).Column(36)},
			Spans: []ui.Span{ui.Link(item.Name, p.bench.To(content.ItemName, item.Name))}, Pad: 3,
		}
		if item.Title != item.Name {
			line.Spans = append(line.Spans, ui.Note("prints as “"+item.Title+"”"))
		}
		if i > 0 {
			moveUp := func() { p.bench.Apply(edit.MoveItemUp(item.Name)) }
			line.Right = []ui.Span{ui.Action(paint.ChevronUp, "Up", moveUp)}
		}
		rows = append(rows, line)
	}
	return append(rows, ui.Paragraph(ui.Button("Add items…", func() { askItems(p.bench, list.Name) })))
}

func askItems(bench *workbench.Workbench, list string) {
	bench.AskName("Add to “"+list+"”", "One item, or several with commas between them.", "", "Add",
		func(text string) error { return bench.Try(workbench.Edit{Op: addingItems(list, text)}) })
}

func addingItems(list, typed string) edit.Op {
	var items []string
	for item := range strings.SplitSeq(typed, ",") {
		if strings.TrimSpace(item) != "" {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return edit.AddItems(list, items...)
}

func (p *Page) itemRows(item *content.ListItem) []ui.Row {
	name, title := p.name, item.Title
	if title == item.Name {
		title = ""
	}
	setNumber := func(text string) (edit.Op, error) {
		number, err := expr.ParseValue(expr.Int, text)
		if err != nil && text != "" {
			return nil, errors.New("an item's number is a whole number")
		}
		return edit.Define(name, edit.Field{Name: "number", Value: edit.Of(number)}), nil
	}
	return []ui.Row{
		inspect.Fact("In the list", ui.Link(item.List, p.bench.To(content.ListName, item.List))),
		p.Form.Row(Spec{Label: "Prints as", Value: title, Placeholder: item.Name, Save: Defining(name, "title")}),
		p.Form.Row(Spec{
			Label: "Number", Value: strconv.FormatInt(item.Number, 10), Code: true, Save: setNumber,
			Placeholder: "One more than the item before it",
		}),
	}
}
