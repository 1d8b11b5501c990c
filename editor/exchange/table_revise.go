package exchange

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

var nodeFields = []string{"title", "note", "requires", "grants", "cost", "data"}

// revisedNodes gives all the tree's nodes as they should be. An edit keeps whatever they have in common with the file.
// Nodes stay in their order, however the rows are sorted, and a new one follows that of the row above it.
func (t *tableImport) revisedNodes(typed *source.Node) string {
	added := map[*content.Node][]*node{}
	var above *content.Node
	for _, n := range t.nodes {
		if n.old != nil {
			above = n.old
		} else {
			added[above] = append(added[above], n)
		}
	}
	var w yamlWriter
	inBraces := usesBraces(t.tree)
	addAfter := func(old *content.Node) {
		for _, n := range added[old] {
			if inBraces {
				w.line(0, scalar(n.id)+": "+braced(n.fields()))
			} else {
				w.node(0, n)
			}
		}
	}
	w.line(0, "---")
	for i, old := range t.tree.Nodes {
		key := scalar(typed.Items[2*i].Text)
		switch n := t.byID[old.ID]; {
		case n == nil && t.force:
		case n == nil || n.edited == nil:
			w.line(0, key+": "+inline(old.Source))
		case inBraces || len(n.revised()) == 0:
			w.line(0, key+": "+braced(n.revised()))
		default:
			w.line(0, key+":")
			for _, f := range n.revised() {
				w.line(1, f.pair())
			}
		}
		addAfter(old)
	}
	addAfter(nil)
	return w.String()
}

// typedNodes finds the map that holds a tree's nodes. It is empty if the tree has none.
func typedNodes(tree *content.Tree) *source.Node {
	for _, document := range tree.Place.File.Documents {
		for name, fields := range pairsOf(document.Get("trees")) {
			if name == tree.Name && fields.Get("nodes") != nil {
				return fields.Get("nodes")
			}
		}
	}
	return &source.Node{}
}

// usesBraces reports whether most of a tree's nodes that have fields have them in braces.
func usesBraces(tree *content.Tree) bool {
	votes := 0
	for _, n := range tree.Nodes {
		switch {
		case len(n.Source.Items) == 0:
		case n.Source.Flow:
			votes++
		default:
			votes--
		}
	}
	return votes > 0
}

// revised gives the fields of a node that the tree has, with the edited cells in them.
func (n *node) revised() []field {
	fields, fresh := fieldsOf(n.old.Source), n.fields()
	cost, data := fieldsOf(n.old.Source.Get("cost")), fieldsOf(n.old.Source.Get("data"))
	for _, c := range n.edited {
		switch c.role {
		case roleCost:
			cost = withField(cost, c.name, valueOf(n.cost, c.name), nil)
			fields = withField(fields, "cost", bracedIfAny(cost), nodeFields)
		case roleData:
			data = withField(data, c.name, valueOf(n.data, c.name), nil)
			fields = withField(fields, "data", bracedIfAny(data), nodeFields)
		default:
			name := fieldNames[c.role]
			fields = withField(fields, name, valueOf(fresh, name), nodeFields)
		}
	}
	return fields
}

var fieldNames = map[role]string{roleTitle: "title", roleNote: "note", roleRequires: "requires", roleGrants: "grants"}

// fields gives what was read from the row, each value on one line.
func (n *node) fields() []field {
	text := func(text string) string {
		if text == "" {
			return ""
		}
		return scalar(text)
	}
	return slices.DeleteFunc([]field{
		{"title", text(n.titleCell.text)}, {"note", text(strings.Join(n.notes, "\n"))}, {"requires", text(n.requires)},
		{"grants", bracketed(n.grants)}, {"cost", bracedIfAny(n.cost)}, {"data", bracedIfAny(n.data)},
	}, func(f field) bool { return f.value == "" })
}

func fieldsOf(n *source.Node) (fields []field) {
	for i := 0; n != nil && n.Kind == source.Map && i < len(n.Items); i += 2 {
		fields = append(fields, field{n.Items[i].Text, inline(&n.Items[i+1])})
	}
	return fields
}

// inline writes a value on one line so that it reads back with the same text, even where that is none.
func inline(n *source.Node) string {
	switch {
	case n.Kind == source.Map:
		return braced(fieldsOf(n))
	case n.Kind == source.List:
		items := make([]string, len(n.Items))
		for i := range n.Items {
			items[i] = inline(&n.Items[i])
		}
		return "[" + strings.Join(items, ", ") + "]"
	case !n.Quoted && (n.Text == "" || bareValue.MatchString(n.Text)):
		return n.Text
	}
	return quoted(n.Text)
}

func indexOf(fields []field, key string) int {
	return slices.IndexFunc(fields, func(f field) bool { return expr.Normalize(f.key) == key })
}

func valueOf(fields []field, key string) string {
	if i := indexOf(fields, key); i >= 0 {
		return fields[i].value
	}
	return ""
}

// withField sets a field, or removes it if there is no value. A new one goes before those that follow it in order.
func withField(fields []field, key, value string, order []string) []field {
	switch i := indexOf(fields, key); {
	case i >= 0 && value == "":
		return slices.Delete(fields, i, i+1)
	case i >= 0:
		fields[i].value = value
	case value != "":
		at := 0
		for at < len(fields) && slices.Index(order, fields[at].key) <= slices.Index(order, key) {
			at++
		}
		return slices.Insert(fields, at, field{key, value})
	}
	return fields
}

func bracedIfAny(fields []field) string {
	if len(fields) == 0 {
		return ""
	}
	return braced(fields)
}
