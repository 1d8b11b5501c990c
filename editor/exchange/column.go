package exchange

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content"
	"github.com/plotloom/plotloom/engine/expr"
)

// role is what a column holds.
type role uint8

const (
	roleNone role = iota // it has no heading, or repeats one
	roleID
	roleTitle
	roleRequires
	roleGrants
	roleNote
	roleCost
	roleData
)

var headings = map[string]role{
	"": roleNone, "id": roleID, "title": roleTitle, "requires": roleRequires, "grants": roleGrants, "note": roleNote, "cost": roleCost,
}

// column is a heading and its meaning.
type column struct {
	heading cell
	role    role
	name    string // a cost's variable, or the key in data
	numbers notation
	series  bool // a cell such as 1.2.3 shows that its points and commas are no decimal marks
	nested  bool // its cells may be lists and maps
	// declare marks a cost whose variable the project lacks, and fractional one that is not always whole.
	declare, fractional bool
}

func (c *column) holdsFigures() bool { return c.role == roleCost || c.role == roleData }

func parseHeading(heading cell) *column {
	c := &column{heading: heading, role: roleData, name: expr.Normalize(heading.text)}
	word, resource, _ := strings.Cut(c.name, ".")
	role, known := headings[strings.ToLower(strings.TrimSpace(word))]
	switch {
	case role == roleCost && resource == "":
		c.role, c.name = roleCost, "points"
	case role == roleCost:
		c.role, c.name = roleCost, strings.TrimSpace(resource)
	case strings.EqualFold(word, "data") && resource != "":
		c.name, c.nested = resource, true
	case known && resource == "":
		c.role, c.name = role, ""
	}
	return c
}

// knownHeadings counts the headings of a row that mean something. Without an id or a title it is no header.
func knownHeadings(row []cell) int {
	count, namesNodes := 0, false
	for _, heading := range row {
		if role := parseHeading(heading).role; role != roleNone && role != roleData {
			count++
			namesNodes = namesNodes || role == roleID || role == roleTitle
		}
	}
	if !namesNodes {
		return 0
	}
	return count
}

func (t *tableImport) readColumns(table *table) {
	type meaning struct {
		role role
		name string
	}
	seen := map[meaning]bool{}
	var dataKeys []string
	if t.tree != nil {
		dataKeys, _ = dataKeysOf(t.tree)
	}
	for _, heading := range table.header {
		c := parseHeading(heading)
		switch c.role {
		case roleCost:
			t.bindVariable(c)
		case roleData:
			c.name = spelledAsIn(dataKeys, c.name)
		}
		if seen[meaning{c.role, c.name}] {
			c.role = roleNone
		}
		seen[meaning{c.role, c.name}] = true
		t.columns = append(t.columns, c)
	}
	t.chooseNotations(table)
}

// spelledAsIn gives a name in the letter case that it has among others, if it is there.
func spelledAsIn(others []string, name string) string {
	if i := slices.IndexFunc(others, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 && !slices.Contains(others, name) {
		return others[i]
	}
	return name
}

// bindVariable finds the project's variable for a cost, in any letter case, or else names a new one.
func (t *tableImport) bindVariable(c *column) {
	variable := t.project.Variable(c.name)
	if variable == nil {
		c.name = makeName(c.name, "cost")
		if i := slices.IndexFunc(t.project.Variables, func(v *content.Variable) bool { return strings.EqualFold(v.Name, c.name) }); i >= 0 {
			variable = t.project.Variables[i]
		}
	}
	if variable == nil {
		c.declare = true
		if key := t.project.Key(c.name); key != nil {
			t.refuseTaken(c.heading, "a key", c.name, key.Place, "Rename the column.")
		}
		return
	}
	c.name = variable.Name
	if kind := variable.Start.Type(); kind != expr.Int && kind != expr.Float {
		t.refuseTaken(c.heading, "a variable that is no number", c.name, variable.Place, "Rename the column.")
	}
}

// columnOf gives a cell's column, also past the end of the header.
func (t *tableImport) columnOf(c cell) *column {
	if c.column > len(t.columns) {
		return &column{}
	}
	return t.columns[c.column-1]
}
