package trees

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// unknownResource is the error for an amount of something that is no variable.
type unknownResource struct{ name string }

func (e unknownResource) Error() string { return "there is no variable “" + e.name + "”" }

// resources gives the variables that the tree's costs and income use.
func (w *Workspace) resources() (variables []*content.Variable) {
	note := func(amounts []content.Amount) {
		for _, amount := range amounts {
			if !slices.Contains(variables, amount.Variable) {
				variables = append(variables, amount.Variable)
			}
		}
	}
	for _, node := range w.tree.Nodes {
		note(node.Cost)
	}
	note(w.tree.Income)
	return variables
}

// costText leaves the resource out where the tree has only one.
func (w *Workspace) costText(amounts []content.Amount) string {
	if result := w.analysis.result; len(amounts) == 1 && result != nil && len(result.Resources) == 1 {
		return amounts[0].Value.String()
	}
	return content.AmountsText(amounts)
}

var amountForm = regexp.MustCompile(`^([-−]?[\d.]+)\s*(\S*)$`)

// parseAmounts reads “30 gold, 4 wood”. A lone number is of the one resource that the tree has, or of points.
func (w *Workspace) parseAmounts(text string, mayBeNegative bool) (amounts []content.Amount, err error) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' })
	for _, part := range parts {
		part = strings.TrimSpace(part)
		if part == "" {
			continue
		}
		found := amountForm.FindStringSubmatch(part)
		if found == nil || found[2] == "" && len(parts) > 1 {
			return nil, errors.New("write amounts as in 1200 gold, 4 wood, with no comma inside a number")
		}
		variable, err := w.resourceCalled(found[2])
		if err != nil {
			return nil, err
		}
		value, err := expr.ParseValue(variable.Start.Type(), strings.Replace(found[1], "−", "-", 1))
		switch {
		case err != nil:
			return nil, err
		case value.Float() < 0 && !mayBeNegative:
			return nil, errors.New("a cost cannot be below zero")
		case slices.ContainsFunc(amounts, func(a content.Amount) bool { return a.Variable == variable }):
			return nil, fmt.Errorf("“%s” is listed twice", variable.Name)
		}
		amounts = append(amounts, content.Amount{Variable: variable, Value: value})
	}
	return amounts, nil
}

func (w *Workspace) resourceCalled(name string) (*content.Variable, error) {
	if known := w.resources(); name == "" && len(known) == 1 {
		return known[0], nil
	} else if name == "" && len(known) > 1 {
		return nil, errors.New("say of what, as in 30 " + known[0].Name)
	} else if name == "" {
		name = "points"
	}
	switch variable := w.bench.Content().Variable(name); {
	case variable == nil:
		return nil, unknownResource{name}
	case variable.Start.Type() != expr.Int && variable.Start.Type() != expr.Float:
		return nil, fmt.Errorf("“%s” is %s, so there is no amount of it", name, variable.Start.Type().Noun())
	default:
		return variable, nil
	}
}

// amountsSpec makes a field take a list of amounts, which save turns into an edit.
func (w *Workspace) amountsSpec(spec form.Spec, mayBeNegative bool, save func([]content.Amount) edit.Op) form.Spec {
	spec.Code, spec.Offer = true, w.offerResource
	spec.Save = func(text string) (edit.Op, error) {
		amounts, err := w.parseAmounts(text, mayBeNegative)
		if err != nil {
			return nil, err
		}
		return save(amounts), nil
	}
	return spec
}

func (w *Workspace) costSpec(node *content.Node, value string) form.Spec {
	spec := form.Spec{Label: "Cost", Value: value, Placeholder: "Such as 30 gold, 4 wood"}
	return w.amountsSpec(spec, false, func(amounts []content.Amount) edit.Op {
		return edit.SetCosts(map[string][]content.Amount{node.ID: amounts})
	})
}

func (w *Workspace) incomeSpec() form.Spec {
	name := w.tree.Name
	spec := form.Spec{
		Label: "Income each turn", Value: content.AmountsText(w.tree.Income), Placeholder: "Such as 20 gold",
	}
	return w.amountsSpec(spec, true, func(amounts []content.Amount) edit.Op {
		return edit.DefineTree(name, edit.Field{Name: "income", Value: edit.Amounts(amounts)})
	})
}

// offerResource offers to declare a variable that a field of amounts names, if it does not exist yet.
func (w *Workspace) offerResource(field *form.Field) ui.Row {
	if field.Text() == field.Value {
		return ui.Gap(0)
	}
	_, err := w.parseAmounts(field.Text(), true)
	unknown, is := errors.AsType[unknownResource](err)
	if !is || !expr.IsName(unknown.name) {
		return ui.Gap(0)
	}
	return ui.Paragraph(ui.Button("Add the variable “"+unknown.name+"”", func() {
		name := content.Name{Kind: content.VariableName, Text: unknown.name}
		declared := w.bench.Apply(edit.Declare(name, edit.Of(expr.IntValue(0))))
		if declared {
			w.bench.Typing(field)
			w.bench.Flush()
		}
	}))
}
