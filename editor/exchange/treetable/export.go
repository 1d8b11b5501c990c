package treetable

import (
	"iter"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// grantsNothing tells a node with no keys from one whose cell is empty, and which so grants its id.
const grantsNothing = "[]"

// Export gives a tree as CSV that spreadsheets open as UTF-8, and that [Import] reads back.
func Export(p *content.Project, tree *content.Tree) []byte {
	rows := make([][]string, 1+len(tree.Nodes))
	for _, c := range columnsOf(p, tree) {
		rows[0] = append(rows[0], table.Guard(c.heading.Text))
		for i, n := range tree.Nodes {
			rows[i+1] = append(rows[i+1], table.GuardText(c.textOf(n)))
		}
	}
	return []byte("\ufeff" + table.Format(rows, ',', true))
}

func columnsOf(p *content.Project, tree *content.Tree) (columns []*column) {
	add := func(heading string) { columns = append(columns, parseHeading(source.Cell{Text: heading})) }
	for _, heading := range []string{"id", "title", "requires", "grants"} {
		add(heading)
	}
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
			return n.Cost[i].Value.Exact()
		}
	case roleData:
		for key, value := range pairsOf(n.Source.Get("data")) {
			if key == c.name {
				return cellText(value)
			}
		}
	}
	return ""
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
