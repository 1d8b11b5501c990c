package trees

import (
	"errors"
	"slices"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/decimal"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/studio/ui"
	"github.com/plotloom/plotloom/studio/workbench"
)

// scaleDialog asks how to change which costs, and shows what they would be.
type scaleDialog struct {
	w      *Workspace
	field  *ui.Field
	scopes []scaleScope
	scope  int
	// resource is "" for all of them.
	resource                string
	withFixed, withFormulas bool
}

// scaleScope is a set of nodes to choose.
type scaleScope struct {
	name string
	ids  []string
}

// scaledCost is one amount of a node, before and after.
type scaledCost struct {
	node          *content.Node
	before, after content.Amount
}

func (w *Workspace) askScale() { w.askScaleOf("") }

// askScaleOf starts with the selected nodes, or else those that pass the filter, or else all.
func (w *Workspace) askScaleOf(resource string) {
	w.bench.Flush()
	d := &scaleDialog{
		w: w, field: ui.NewField("", "Such as +15%, -10%, x1.15 or +5"), resource: resource,
		withFormulas: true,
	}
	if len(w.selected) > 0 {
		d.scopes = append(d.scopes, scaleScope{"selection", slices.Clone(w.selected)})
	}
	if !w.filter.isEmpty() {
		matching := slices.DeleteFunc(slices.Clone(w.tree.Nodes), func(n *content.Node) bool { return !w.matches(n) })
		d.scopes = append(d.scopes, scaleScope{"filter", idsOf(matching)})
	}
	d.scopes = append(d.scopes, scaleScope{"whole tree", idsOf(w.tree.Nodes)})
	for _, group := range w.tree.Groups {
		d.scopes = append(d.scopes, scaleScope{group.Title, idsOf(group.Nodes)})
	}
	w.bench.Overlay.Ask(ui.Form{
		Title: "Scale costs", Inputs: []ui.Input{{Label: "Change", Field: d.field}}, Confirm: "Scale", Submit: d.submit,
		Below: []ui.Row{ui.RowFunc(func(p ui.Pen) float32 { return d.rows().Draw(p) })},
	})
}

// costs gives the amounts that a change reaches, and counts those in the scope that are fixed or are expressions.
func (d *scaleDialog) costs(change scaling) (costs []scaledCost, fixed, formulas int) {
	for _, id := range d.scopes[d.scope].ids {
		node := d.w.bench.Content().Node(id)
		for i := 0; node != nil && i < len(node.Cost); i++ {
			amount := node.Cost[i]
			if d.resource != "" && amount.Variable.Name != d.resource {
				continue
			}
			if node.Fixed {
				fixed++
			}
			if !amount.IsPlain() {
				formulas++
			}
			if (d.withFixed || !node.Fixed) && (d.withFormulas || amount.IsPlain()) {
				costs = append(costs, scaledCost{node, amount, change.apply(amount)})
			}
		}
	}
	return costs, fixed, formulas
}

func (d *scaleDialog) submit() error {
	change, err := parseScaling(d.field.Text())
	if err != nil {
		return err
	}
	costs, _, _ := d.costs(change)
	var fields []edit.NodeField
	for _, cost := range costs {
		if cost.after.Text() != cost.before.Text() {
			amount := edit.Field{Name: cost.after.Variable.Name, Value: edit.Amount(cost.after)}
			fields = append(fields, edit.NodeField{ID: cost.node.ID, In: "cost", Field: amount})
		}
	}
	if fields == nil {
		return errors.New("that changes no cost")
	}
	return d.w.bench.Try(workbench.Edit{Op: edit.DefineNodes("Scale costs", fields...)})
}

// choosing gives a tap that changes a choice of the dialog.
func (d *scaleDialog) choosing(choose func()) func() {
	return func() {
		choose()
		d.w.bench.Overlay.Invalidate()
	}
}

func (d *scaleDialog) rows() ui.Stack {
	change, err := parseScaling(d.field.Text())
	meaning := ui.Paragraph(ui.Note(change.String() + " Ints are rounded, and halves go up."))
	if err != nil {
		change, meaning = scaling{Factor: 1}, ui.Paragraph(ui.Note("A percentage, a factor or an amount to add."))
	}
	if percent, is := errors.AsType[treetable.UnsignedPercent](err); is {
		meaning = ui.Paragraph(ui.Note("Which do you mean?").WithColor(ui.Amber))
		for _, text := range percent.Meanings() {
			meaning.Spans = append(meaning.Spans, ui.Link(text, d.choosing(func() {
				d.field.SelectAll()
				d.field.Type(text)
			})).WithFont(ui.Small))
		}
	}
	costs, fixed, formulas := d.costs(change)
	rows := append(ui.Stack{meaning}, d.choiceRows()...)
	if fixed > 0 {
		rows = append(rows, ui.Checkbox("Also change "+ui.Count(fixed, "fixed cost"), d.withFixed,
			d.choosing(func() { d.withFixed = !d.withFixed })))
	}
	if formulas > 0 {
		rows = append(rows, ui.Checkbox("Also write the change into "+ui.Count(formulas, "expression"), d.withFormulas,
			d.choosing(func() { d.withFormulas = !d.withFormulas })))
	}
	return append(rows, previewRows(costs)...)
}

func (d *scaleDialog) choiceRows() ui.Stack {
	labelled := func(label string) ui.Line { return ui.Line{Lead: []ui.Span{ui.Note(label).Column(56)}, Pad: 2} }
	scopes := labelled("Nodes")
	for i, scope := range d.scopes {
		scopes.Spans = append(scopes.Spans,
			ui.Choice(scope.name+" · "+ui.Number(len(scope.ids)), d.scope == i, d.choosing(func() { d.scope = i })))
	}
	rows := ui.Stack{ui.Gap(6), scopes}
	if d.w.tree == nil || len(d.w.resources()) < 2 {
		return rows
	}
	resources := labelled("Resource")
	resources.Spans = []ui.Span{ui.Choice("all", d.resource == "", d.choosing(func() { d.resource = "" }))}
	for _, variable := range d.w.resources() {
		resources.Spans = append(resources.Spans,
			ui.Choice(variable.Name, d.resource == variable.Name, d.choosing(func() { d.resource = variable.Name })))
	}
	return append(rows, resources)
}

// previewRows shows the first few costs, and the total of each resource's plain numbers.
func previewRows(costs []scaledCost) ui.Stack {
	const previewed, widest = 5, 170
	line := func(name ui.Span, before, after, resource string) ui.Row {
		themeColor := ui.Green
		if before == after {
			themeColor = ui.Muted
		}
		return ui.Line{Spans: []ui.Span{name}, Cut: true, Pad: 1, Right: []ui.Span{
			ui.Mono(ui.Code.Truncate(before, widest)+" →", ui.Muted),
			ui.Mono(numtext.WithUnit(ui.Code.Truncate(after, widest), resource), themeColor),
		}}
	}
	rows := ui.Stack{ui.Heading("Before and after · " + ui.Count(len(costs), "cost"))}
	var resources []string
	before, after := map[string]float64{}, map[string]float64{}
	for i, cost := range costs {
		name := cost.before.Variable.Name
		if i < previewed {
			title := ui.Text(cost.node.Title)
			rows = append(rows, line(title, bareAmountText(cost.before), bareAmountText(cost.after), name))
		}
		if _, seen := before[name]; !seen {
			resources = append(resources, name)
		}
		before[name] = decimal.Add(before[name], cost.before.Value.Float())
		after[name] = decimal.Add(after[name], cost.after.Value.Float())
	}
	if len(costs) > previewed {
		rows = append(rows, ui.Paragraph(ui.Note("And "+ui.Number(len(costs)-previewed)+" more.")))
	}
	for _, name := range resources {
		if before[name] > 0 && len(costs) > 1 {
			total := ui.Text("Total of the numbers").WithColor(ui.Muted)
			rows = append(rows, line(total, numtext.Float(before[name]), numtext.Float(after[name]), name))
		}
	}
	return rows
}
