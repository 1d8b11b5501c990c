package treetable

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/lazyregexp"
	"github.com/plotloom/plotloom/internal/sheet"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// grantsNothing tells a node with no keys from one whose cell is empty, and which so grants its id.
const grantsNothing = "[]"

// Export gives trees as a file with an ending such as ".csv", which [Import] reads back.
// Only a workbook holds several, and it also has figures from balance.
func Export(p *content.Project, ending string, trees ...*content.Tree) ([]byte, error) {
	if !strings.EqualFold(ending, ".xlsx") {
		return sheet.File(ending, tableOf(p, trees[0], false))
	}
	names, tables := sheetsOfTrees(p), make([]sheet.Table, len(trees))
	for i, tree := range trees {
		tables[i] = tableOf(p, tree, true)
		tables[i].Name = names[slices.Index(p.Trees, tree)]
		addFigures(&tables[i], p, tree)
	}
	return sheet.Workbook(tables...)
}

func tableOf(p *content.Project, tree *content.Tree, isWorkbook bool) sheet.Table {
	t := sheet.Table{Rows: make([][]sheet.Cell, len(tree.Nodes))}
	for _, c := range columnsOf(p, tree, isWorkbook) {
		keepText := c.role != roleFixed && !slices.Contains(numberRoles, c.role)
		for i, n := range tree.Nodes {
			cell := sheet.Cell{Text: c.textOf(n), IsNumber: c.holdsNumber(n)}
			t.Rows[i], keepText = append(t.Rows[i], cell), keepText && !cell.IsNumber
		}
		t.Columns = append(t.Columns, sheet.Column{Heading: c.heading.Text, KeepText: keepText})
	}
	return t
}

var plainNumber = lazyregexp.New(`^-?(0|[1-9]\d*)(\.\d+)?$`)

// holdsNumber reports whether a node's cell is a number, and one of which a spreadsheet keeps every digit.
func (c *column) holdsNumber(n *content.Node) bool {
	text := c.textOf(n)
	number, err := strconv.ParseFloat(text, 64)
	if value := c.dataOf(n); value != nil && value.Quoted || c.role == roleEffect {
		return false
	}
	return c.mayHoldNumbers() && plainNumber().MatchString(text) && err == nil &&
		sheet.Shown(number) == strconv.FormatFloat(number, 'f', -1, 64) && math.Abs(number) < 1e15
}

// columnsOf gives those that a tree uses. A workbook, which is made for editing, also has those that it soon may.
func columnsOf(p *content.Project, tree *content.Tree, isWorkbook bool) (columns []*column) {
	add := func(heading string) { columns = append(columns, parseHeading(source.Cell{Text: heading})) }
	addIfUsed := func(heading string, anyway bool) {
		if anyway || parseHeading(source.Cell{Text: heading}).isUsedIn(tree) {
			add(heading)
		}
	}
	add("id")
	add("title")
	addIfUsed("icon", false)
	addIfUsed("groups", isWorkbook)
	add("requires")
	add("grants")
	addIfUsed("ranks", isWorkbook)
	var amounts []content.Amount
	for _, n := range tree.Nodes {
		amounts = append(amounts, n.Cost...)
	}
	for _, v := range p.Variables {
		if is := func(a content.Amount) bool { return a.Variable == v }; slices.ContainsFunc(amounts, is) ||
			slices.ContainsFunc(tree.Income, is) {
			add("cost." + v.Name)
		}
	}
	for _, stat := range p.Stats {
		addIfUsed("effect."+stat.Name, false)
	}
	addIfUsed("target", isWorkbook)
	addIfUsed(groupTargetHeading, isWorkbook && len(tree.Groups) > 0)
	addIfUsed(groupEnteredHeading, false)
	addIfUsed("fixed", false)
	for _, heading := range dataHeadings(tree) {
		add(heading)
	}
	add("note")
	return columns
}

// dataKeysOf lists the keys of the nodes' data that a heading can spell, and marks those that hold a list or a map.
func dataKeysOf(tree *content.Tree) (keys []string, nested map[string]bool) {
	nested = map[string]bool{}
	for _, n := range tree.Nodes {
		for key, value := range pairsOf(n.Source.Get("data")) {
			if _, seen := nested[key]; !seen && key != "" && key == asCell(key) {
				keys = append(keys, key)
			}
			nested[key] = nested[key] || value.Kind != source.Scalar
		}
	}
	return keys, nested
}

func dataHeadings(tree *content.Tree) (headings []string) {
	keys, nested := dataKeysOf(tree)
	for _, key := range keys {
		if c := parseHeading(source.Cell{Text: key}); nested[key] || c.role != roleData || c.name != key {
			key = "data." + key
		}
		headings = append(headings, key)
	}
	return headings
}

// textOf gives a node's cell in this column, as it reads back.
func (c *column) textOf(n *content.Node) string {
	switch c.role {
	case roleID:
		return n.ID
	case roleTitle:
		return cellText(n.Source.Get("title"))
	case roleNote:
		return cellText(n.Source.Get("note"))
	case roleRequires:
		return strings.ReplaceAll(cellText(n.Source.Get("requires")), "\n", " ")
	case roleGrants:
		if grants := n.Source.Get("grants"); grants == nil || grants.Kind != source.List {
			return cellText(grants)
		} else if len(grants.Items) == 0 {
			return grantsNothing
		}
		return strings.Join(keyNames(n.Grants), ", ")
	case roleCost:
		if i := slices.IndexFunc(n.Cost, func(a content.Amount) bool { return a.Variable.Name == c.name }); i >= 0 {
			if !n.Cost[i].IsPlain() {
				return strings.ReplaceAll(asCell(n.Cost[i].Text()), "\n", " ")
			}
			return n.Cost[i].Value.Exact()
		}
	case roleIcon, roleRanks, roleTarget, roleFixed:
		if value := n.Source.Get(c.meaning()); value != nil && !value.IsNull() {
			return cellText(value)
		}
	case roleGroups:
		names := make([]string, len(n.Groups))
		for i, group := range n.Groups {
			names[i] = group.Name
		}
		return asCell(strings.Join(names, ", "))
	case roleGroupTarget, roleGroupEntered:
		return c.groupTargetText(n)
	case roleEffect:
		return c.effectsText(n)
	case roleData:
		return cellText(c.dataOf(n))
	}
	return ""
}

// dataOf gives a node's value in a column of data, or nil.
func (c *column) dataOf(n *content.Node) *source.Node {
	for key, value := range pairsOf(n.Source.Get("data")) {
		if c.role == roleData && key == c.name {
			return value
		}
	}
	return nil
}

// pairsOf walks a map by the names of its keys, and finds nothing in any other value.
func pairsOf(n *source.Node) iter.Seq2[string, *source.Node] {
	return func(yield func(string, *source.Node) bool) {
		for i := 0; n != nil && n.Kind == source.Map && i < len(n.Items); i += 2 {
			if !yield(expr.Normalize(n.Items[i].Text), &n.Items[i+1]) {
				return
			}
		}
	}
}

func keyNames(keys []*content.Key) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}

func cellText(value *source.Node) string {
	switch {
	case value == nil:
		return ""
	case value.Kind == source.List || value.Kind == source.Map:
		return asCell(value.Inline())
	}
	return asCell(value.Text)
}

// asCell gives text without what a table cannot hold.
func asCell(text string) string {
	return table.Unpadded(ir.NormalizeNewlines(strings.ReplaceAll(text, "\x00", "")))
}
