package exchange

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/expr"
)

// node is a row of the table, on its way to YAML.
type node struct {
	row                             []cell
	idCell, titleCell, requiresCell cell

	// In an update, old is the node that the row stands for, and edited are the columns in which the two differ.
	old    *content.Node
	edited []*column

	id, requires string
	grants       []string
	cost, data   []field
	notes        []string
}

// field is a key and its value, which is spelt for YAML already.
type field struct{ key, value string }

// label gives the cell that a reader knows the row by.
func (n *node) label() cell {
	if n.idCell.text != "" {
		return n.idCell
	}
	return n.titleCell
}

func (t *tableImport) readRow(row []cell) {
	n := &node{row: row}
	for _, at := range row {
		switch t.columnOf(at).role {
		case roleID:
			n.idCell = at
		case roleTitle:
			n.titleCell = at
		case roleNote:
			if at.text != "" {
				n.notes = append(n.notes, at.text)
			}
		}
	}
	filled := filledCells(row)
	whole := row[0]
	whole.text = joinCells(filled)
	switch {
	case ruledLine.MatchString(whole.text):
	case n.label().text == "":
		t.lose(&t.notes, whole, content.BadValue, "This row has no id and no title, so it is no node.")
	case sumLabel.MatchString(n.label().text) && t.holdsOnlyFigures(filled, n.label()) && t.project.Node(n.label().text) == nil:
		t.warn(n.label(), content.BadValue, "This row looks like a sum, and was left out. If it is a node, give it both an id and a title.")
	default:
		t.nodes = append(t.nodes, n)
	}
}

func filledCells(row []cell) []cell {
	return slices.DeleteFunc(slices.Clone(row), func(at cell) bool { return at.text == "" })
}

func (t *tableImport) readCells(n *node) {
	cells := filledCells(n.row)
	if n.old != nil {
		cells = t.editedCells(n)
	}
	for _, at := range cells {
		t.readCell(n, at)
	}
}

var (
	ruledLine = regexp.MustCompile("^[-=_*`| ]{3,}$")
	sumLabel  = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum):?$`)
)

func joinCells(cells []cell) string {
	texts := make([]string, len(cells))
	for i, at := range cells {
		texts[i] = at.text
	}
	return strings.Join(texts, " | ")
}

// holdsOnlyFigures reports whether each cell but the label is a cost or data.
func (t *tableImport) holdsOnlyFigures(cells []cell, label cell) bool {
	return len(cells) > 1 && !slices.ContainsFunc(cells, func(at cell) bool { return at != label && !t.columnOf(at).holdsFigures() })
}

func (t *tableImport) readCell(n *node, at cell) {
	switch c := t.columnOf(at); c.role {
	case roleRequires:
		n.requiresCell = at
	case roleGrants:
		t.readGrants(n, at)
	case roleCost:
		t.readCost(n, c, at)
	case roleData:
		if n.old != nil && n.old.Data != nil && n.old.Data.Kind != content.DataMap && n.old.Data.Kind != content.DataNull {
			t.refuse(at, content.BadValue, "This node's data is a list or a single value, which has no place for “"+c.name+"”.")
		}
		n.data = append(n.data, field{c.name, t.dataValue(c, at)})
	case roleNone:
		cause := "Its column has no heading. Add one, or put quotes around a cell of this row that holds the separator."
		if c.heading.text != "" {
			cause = "An earlier column is “" + c.heading.text + "” too. Rename one of them."
		}
		t.lose(&n.notes, at, content.UnknownField, cause)
	}
}

func (t *tableImport) readCost(n *node, c *column, at cell) {
	if isBlank(c.numberText(at.text)) && c.numberText(at.text) != "" {
		return
	}
	amount, ok := t.number(c, at)
	fractional := strings.Contains(amount, ".")
	switch {
	case !ok:
		t.lose(&n.notes, at, content.BadValue, "A cost must be a number, like 1200 or 1.5.")
	case strings.HasPrefix(amount, "-"):
		t.lose(&n.notes, at, content.BadValue, "A cost cannot be below zero.")
	case fractional && !c.declare && t.project.Variable(c.name).Start.Type() == expr.Int:
		t.lose(&n.notes, at, content.BadValue, "The project's variable “"+c.name+"” holds only whole numbers.")
	default:
		c.fractional = c.fractional || fractional
		n.cost = append(n.cost, field{c.name, amount})
	}
}

// codeLike is text that reads as a number but is not meant as one: 007, +49, 1e5.
var codeLike = regexp.MustCompile(`^-?0\d|^\+|[eE]`)

func (t *tableImport) dataValue(c *column, at cell) string {
	if word := strings.ToLower(at.text); word == "true" || word == "false" {
		return word
	}
	if c.nested && strings.ContainsAny(at.text[:1], "[{") {
		if file := source.Parse("cell.yaml", []byte(at.text)); len(file.Faults) == 0 && len(file.Documents) == 1 {
			return inline(file.Documents[0])
		}
		t.warn(at, content.BadValue, "It starts like a list or a map, but is none, so it was read as text.")
	}
	if isSeries := c.series && digitsAndMarks.MatchString(at.text); !isSeries && !codeLike.MatchString(at.text) {
		if number, ok := t.number(c, at); ok {
			return number
		}
	}
	return scalar(at.text)
}

func (t *tableImport) readGrants(n *node, at cell) {
	if at.text == grantsNothing {
		n.grants = []string{}
		return
	}
	for _, text := range strings.FieldsFunc(at.text, isListSeparator) {
		key := expr.Normalize(strings.TrimSpace(text))
		if isBlank(key) {
			continue
		}
		if !expr.IsName(key) {
			key = makeName(key, "key")
		}
		if known := t.project.Key(key); t.isVariable(key) || known != nil && known.Computed != nil {
			t.lose(&n.notes, at, content.BadValue, "“"+key+"” is a variable or a computed key, which nothing can grant.")
			continue
		}
		t.granted[key], t.grantedAs[folded(text)] = true, key
		if !slices.Contains(n.grants, key) {
			n.grants = append(n.grants, key)
		}
	}
}

func isListSeparator(r rune) bool { return r == ',' || r == ';' || r == '\n' }

func (t *tableImport) isVariable(name string) bool {
	return t.project.Variable(name) != nil || slices.ContainsFunc(t.columns, func(c *column) bool { return c.role == roleCost && c.name == name })
}

// nameNodes gives each node its id. Those that can keep the table's come first, so that no made-up one takes theirs.
func (t *tableImport) nameNodes() {
	for _, n := range t.nodes {
		if id := expr.Normalize(n.idCell.text); n.old == nil && expr.IsName(id) && !t.isTaken(id) {
			n.id, t.byID[id] = id, n
		}
	}
	var clashes []*node
	uses := map[string]int{}
	for _, n := range t.nodes {
		if n.id == "" {
			wanted := expr.Normalize(n.idCell.text)
			if !expr.IsName(wanted) {
				wanted = makeName(n.label().text, "node")
			}
			uses[wanted]++
			n.id = firstFree(wanted, max(2, uses[wanted]), t.isTaken)
			t.byID[n.id] = n
			t.explainID(n, wanted)
		}
		if other := t.project.Node(n.id); other != n.old {
			clashes = append(clashes, n)
		}
		if n.grants == nil {
			t.granted[n.id] = true
		}
	}
	t.refuseClashes(clashes)
}

// refuseClashes refuses the ids that other trees have. Many of one tree mean that the table is that tree's.
func (t *tableImport) refuseClashes(clashes []*node) {
	for _, n := range clashes {
		other := t.project.Node(n.id)
		if t.tree == nil && 2*len(clashes) > len(t.nodes) {
			t.refuseTaken(n.label(), "a node", n.id, other.Place, "To update its tree, give “"+other.Tree.Name+"” as the tree's name.")
			return
		}
		t.refuseTaken(n.label(), "a node", n.id, other.Place, "Change the id, or import into another folder.")
	}
}

func (t *tableImport) isTaken(id string) bool { return t.byID[id] != nil || t.isVariable(id) }

// explainID says why a node's id is not the one that its row leads a reader to expect.
func (t *tableImport) explainID(n *node, wanted string) {
	given, first := n.idCell.text, t.byID[wanted]
	switch {
	case first == nil:
		t.warn(n.label(), content.DuplicateName, "“%s” is a variable, so this node's id is “%s”.", wanted, n.id)
	case first != n && given != "" && expr.Normalize(given) == expr.Normalize(first.idCell.text):
		t.lose(&n.notes, n.idCell, content.DuplicateName, "Cell "+first.idCell.name()+" has the same id, so this node's is “"+n.id+"”.")
	case first != n && given == "":
		t.warn(n.titleCell, content.DuplicateName, "The node in cell %s has the id “%s”, so this one's is “%s”.", first.label().name(), wanted, n.id)
	case given != "":
		n.data = slices.Insert(n.data, 0, field{"id", scalar(given)})
		if !t.respeltIDs {
			t.warn(n.idCell, content.BadValue, "An id has only letters, digits and _, and starts with no digit, so “%s” became “%s”. "+
				"Others like it changed too; each node keeps the table's id in its data.", given, n.id)
		}
		t.respeltIDs = true
	}
}
