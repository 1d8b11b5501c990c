package trees

// This file says what each column of the table shows, and how its cells are read.

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/edit"
	"github.com/plotloom/plotloom/editor/exchange/treetable"
	"github.com/plotloom/plotloom/engine/balance"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/studio/form"
	"github.com/plotloom/plotloom/studio/ui"
)

// column is a column of the table.
type column struct {
	ui.GridColumn
	cell func(*content.Node) cell
	// set gives the field for a cell's new text, and is nil in a column of figures. The node is a copy, in which it
	// may note what the row's later cells must know.
	set  func(node *content.Node, text string) (fieldEdit, error)
	spec form.Spec
}

// cell is what a column has for a node.
type cell struct {
	text string
	// value orders a numeric column. It counts in sums, and is copied as a number, only with isNumber.
	value    float64
	isNumber bool
	color    ui.ThemeColor
}

const ticked = "TRUE"

func numberCell(value float64) cell {
	return cell{text: numtext.Float(value), value: value, isNumber: true}
}

func (t *table) makeColumns() []column {
	columns := []column{fieldColumn("Node", titleField)}
	for _, resource := range t.resources {
		columns = append(columns, t.costColumn(resource))
	}
	if t.resources == nil {
		columns = append(columns, t.firstCostColumn())
	}
	columns = append(columns, fixedColumn)
	if !t.w.simulation.isTimeless {
		columns = append(columns,
			t.targetColumn(), t.routeColumn("Earliest", earliestCell), figureColumn("Most players", t.playersCell))
	}
	for _, resource := range t.resources {
		columns = append(columns, t.routeColumn("Route "+resource, func(route *balance.Route) cell {
			return t.totalCell(route, resource)
		}))
	}
	columns = append(columns,
		figureColumn("Tier", func(node *content.Node) cell { return numberCell(float64(tierOf(node))) }),
		t.routeColumn("Dependants", func(route *balance.Route) cell {
			index, _ := route.Node.Tree.Graph.Index(route.Node.ID)
			return numberCell(float64(len(t.w.analysis.result.Dependents[index])))
		}),
		fieldColumn("Requires", t.w.requiresField()), fieldColumn("Effects", t.w.effectsField()),
		countColumn("Ranks", ranksField, func(node *content.Node) *int { return &node.Ranks }))
	for _, group := range t.w.tree.Groups {
		columns = append(columns, groupColumn(group.Name, group.Title))
	}
	for _, key := range t.dataKeys {
		columns = append(columns, dataColumn(t.w.tree, key))
	}
	return append(columns, idColumn)
}

var titleField = nodeField{
	name: "title", text: func(node *content.Node) string { return node.Title },
	parse: func(text string) (edit.Value, error) { return form.Optional("", text).Value, nil },
}

// idColumn is the last.
var idColumn = column{
	GridColumn: ui.GridColumn{Name: "Id"},
	cell:       func(node *content.Node) cell { return cell{text: node.ID, color: ui.Muted} },
}

func fieldColumn(name string, field nodeField) column {
	return column{
		GridColumn: ui.GridColumn{Name: name}, spec: form.Spec{Syntax: field.spec.Syntax},
		cell: func(node *content.Node) cell { return cell{text: field.text(node)} },
		set:  func(_ *content.Node, text string) (fieldEdit, error) { return field.read(text) },
	}
}

func countColumn(name string, field nodeField, count func(*content.Node) *int) column {
	c := fieldColumn(name, field)
	c.Numeric = true
	c.cell = func(node *content.Node) cell {
		n := count(node)
		if n == nil {
			return cell{}
		}
		return cell{text: field.text(node), value: float64(*n), isNumber: *n != content.Unlimited}
	}
	return c
}

func (t *table) costColumn(resource string) column {
	return column{
		GridColumn: ui.GridColumn{Name: resource, Numeric: true},
		cell: func(node *content.Node) cell {
			amount, isPaid := content.AmountOf(node.Cost, resource)
			if !isPaid {
				return cell{}
			}
			c := cell{text: bareAmountText(amount), value: t.w.firstPrice(node, amount), isNumber: amount.IsPlain()}
			if _, is := t.outliers[nodeCost{node.ID, resource}]; is {
				c.color = ui.Amber
			}
			return c
		},
		set: func(node *content.Node, text string) (fieldEdit, error) {
			field := fieldEdit{NodeField: edit.NodeField{In: "cost", Field: edit.Field{Name: resource}}}
			if text == "" {
				return field, nil
			}
			variable, err := t.w.resourceCalled(resource)
			if err != nil {
				return field, err
			}
			present, isPaid := content.AmountOf(node.Cost, resource)
			if !isPaid {
				present = content.Amount{Variable: variable, Value: costValue(variable, 0)}
			}
			text = strings.TrimSuffix(text, " "+resource)
			amount, isRounded, err := parseCostCell(t.w.bench.Content(), present, text)
			// +10% leaves an empty cell empty.
			if isPaid || !treetable.IsRelative(text) || amount.Text() != present.Text() {
				field.Value, field.isRounded = edit.Amount(amount), isRounded
			}
			return field, err
		},
	}
}

// targetColumn also takes a change to the present median, as the inspector does.
func (t *table) targetColumn() column {
	c := countColumn("Target", targetField, func(node *content.Node) *int { return node.Target })
	c.set = func(node *content.Node, text string) (fieldEdit, error) {
		field, err := t.w.parseTarget(subject{Name: nodeName(node.ID)}, text)
		return fieldEdit{NodeField: edit.NodeField{Field: field}}, err
	}
	return c
}

// firstCostColumn stands in while the tree has no resource, and takes amounts with their names.
func (t *table) firstCostColumn() column {
	c := fieldColumn("Cost", nodeField{
		name: "cost", text: (*content.Node).CostText,
		parse: func(text string) (edit.Value, error) {
			amounts, err := t.w.parseAmounts(text, false)
			return edit.Amounts(amounts), err
		},
	})
	c.spec.Offer = t.w.offerResource
	return c
}

func figureColumn(name string, figure func(*content.Node) cell) column {
	return column{GridColumn: ui.GridColumn{Name: name, Numeric: true}, cell: func(node *content.Node) cell {
		c := figure(node)
		c.color = c.color.Or(ui.Muted)
		return c
	}}
}

func (t *table) routeColumn(name string, figure func(*balance.Route) cell) column {
	return figureColumn(name, func(node *content.Node) cell {
		route := t.w.analysis.routeTo(node.ID)
		if route == nil {
			return cell{}
		}
		return figure(route)
	})
}

// estimated marks a figure of a route that is not proved the best.
func estimated(value float64, route *balance.Route) cell {
	c := numberCell(value)
	if !route.Exact {
		c.text = "≈ " + c.text
	}
	return c
}

func earliestCell(route *balance.Route) cell {
	if turn := turnOf(route); !math.IsInf(turn, 0) {
		return estimated(turn, route)
	}
	return cell{text: turnText(route), value: math.Inf(1)}
}

func (t *table) totalCell(route *balance.Route, resource string) cell {
	switch {
	case !route.Reachable && route.Exact:
		return cell{text: "none", value: math.Inf(1)}
	case !route.Reachable:
		return cell{text: "not found", value: math.Inf(1)}
	}
	for i, other := range t.w.analysis.result.Resources {
		if other.Variable.Name == resource {
			return estimated(route.Total[i], route)
		}
	}
	return cell{}
}

// playersCell gives the turns in which the middle half of the simulated players take a node.
func (t *table) playersCell(node *content.Node) cell {
	spread, known := t.w.simulation.spreads[node.ID]
	switch {
	case !known:
		return cell{}
	case spread.Share == 0:
		return cell{text: "never", value: math.Inf(1)}
	case spread.Lower == spread.Upper:
		return cell{text: numtext.Int(spread.Median), value: float64(spread.Median)}
	}
	return cell{text: numtext.Int(spread.Lower) + " to " + numtext.Int(spread.Upper), value: float64(spread.Median)}
}

func tickColumn(name string, has func(*content.Node) bool, set func(*content.Node, bool) edit.Field) column {
	return column{
		GridColumn: ui.GridColumn{Name: name, Ticks: true},
		cell: func(node *content.Node) cell {
			if has(node) {
				return cell{text: ticked}
			}
			return cell{}
		},
		set: func(node *content.Node, text string) (fieldEdit, error) {
			switch strings.ToLower(text) {
			case "true", "x", "1", "yes", "y", "✓", "✔":
				return fieldEdit{NodeField: edit.NodeField{Field: set(node, true)}}, nil
			case "", "false", "0", "no", "n", "-":
				return fieldEdit{NodeField: edit.NodeField{Field: set(node, false)}}, nil
			}
			return fieldEdit{}, errors.New("a tick is x, 1 or TRUE, and no tick is nothing, 0 or FALSE")
		},
	}
}

var fixedColumn = tickColumn("Fixed", func(node *content.Node) bool { return node.Fixed },
	func(_ *content.Node, on bool) edit.Field { return form.Flag("fixed", on) })

func groupColumn(name, title string) column {
	isIt := func(group *content.Group) bool { return group.Name == name }
	has := func(node *content.Node) bool { return slices.ContainsFunc(node.Groups, isIt) }
	return tickColumn(title, has, func(node *content.Node, on bool) edit.Field {
		if on && !has(node) {
			node.Groups = append(slices.Clip(node.Groups), &content.Group{Name: name})
		} else if !on {
			node.Groups = slices.DeleteFunc(slices.Clone(node.Groups), isIt)
		}
		return edit.Field{Name: "in", Value: groupsValue(node.Groups)}
	})
}

func dataColumn(tree *content.Tree, key string) column {
	hasText := slices.ContainsFunc(tree.Nodes, func(node *content.Node) bool {
		item := node.Data.Get(key)
		return item != nil && !isNumeric(item.Value)
	})
	return column{
		GridColumn: ui.GridColumn{Name: key, Numeric: !hasText},
		cell: func(node *content.Node) cell {
			item := node.Data.Get(key)
			if item == nil {
				return cell{}
			}
			if isNumeric(item.Value) {
				return cell{text: numtext.Separated(item.Value.Exact()), value: item.Value.Float(), isNumber: true}
			}
			return cell{text: dataText(node.Source.Get("data").Get(key))}
		},
		set: func(_ *content.Node, text string) (_ fieldEdit, err error) {
			field := fieldEdit{NodeField: edit.NodeField{In: "data", Field: form.Optional(key, text)}}
			if yaml := dataYAML(text); yaml != "" {
				field.Value, err = edit.Parse(yaml)
			}
			return field, err
		},
	}
}

var dataNumber = regexp.MustCompile(`^-?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?([eE][-+]?\d+)?$`)

// dataYAML gives the YAML for a cell that holds a number, a bool, a list, a map or a string in quotes.
// For plain text it gives "".
func dataYAML(text string) string {
	switch {
	case dataNumber.MatchString(text):
		return strings.ReplaceAll(text, ",", "")
	case strings.EqualFold(text, "true"), strings.EqualFold(text, "false"):
		return strings.ToLower(text)
	case text != "" && slices.Contains([]string{"[]", "{}", `""`, "''"}, text[:1]+text[len(text)-1:]):
		return text
	}
	return ""
}

// dataText gives text without its quotes, unless it would then be read as something else.
func dataText(value *source.Node) string {
	if value == nil {
		return ""
	}
	if value.Kind == source.Scalar && dataYAML(value.Text) == "" && !strings.Contains(value.Text, "\n") {
		return value.Text
	}
	return value.Inline()
}

// compare orders two cells of a column.
func (c *column) compare(a, b cell) int {
	if c.Numeric {
		return cmp.Compare(a.value, b.value)
	}
	return cmp.Compare(strings.ToLower(a.text), strings.ToLower(b.text))
}
