package treetable

// This file reads the header, and gives each column its role.

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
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
	roleIcon
	roleGroups
	roleRanks
	roleEffect
	roleTarget
	roleFixed
	roleGroupTarget
	roleGroupEntered
	roleIgnored
)

var headings = map[string]role{
	"": roleNone, "id": roleID, "title": roleTitle, "requires": roleRequires, "grants": roleGrants, "note": roleNote,
	"cost": roleCost, "icon": roleIcon, "groups": roleGroups, "in": roleGroups, "ranks": roleRanks,
	"effect": roleEffect, "effects": roleEffect, "target": roleTarget, "fixed": roleFixed,
}

// column is a heading and its meaning.
type column struct {
	heading   source.Cell
	role      role
	name      string // a cost's variable, an effect's stat, or the key in data
	numbers   notation
	series    bool // a cell such as 1.2.3 shows that its points and commas are no decimal marks
	nested    bool // its cells may be lists and maps
	chosen    bool // the user has said what it holds
	onlyDates bool // it is data, and all of it is dates
	// declare marks a cost whose variable the project lacks, and fractional one that is not always whole.
	declare, fractional bool
}

var numberRoles = []role{roleCost, roleRanks, roleTarget, roleGroupTarget, roleGroupEntered}

func (c *column) mayHoldNumbers() bool {
	return c.role == roleData || c.role == roleEffect || slices.Contains(numberRoles, c.role)
}

// meaning gives what the column holds, as [Columns] takes it.
func (c *column) meaning() string {
	switch {
	case c.role == roleCost:
		return "cost." + c.name
	case c.role == roleEffect && c.name != "":
		return "effect." + c.name
	case c.role == roleData && c.nested:
		return "data." + c.name
	}
	return [...]string{
		roleNone: "ignore", roleID: "id", roleTitle: "title", roleRequires: "requires", roleGrants: "grants",
		roleNote: "note", roleData: "data", roleIcon: "icon", roleGroups: "groups", roleRanks: "ranks",
		roleEffect: "effects", roleTarget: "target", roleFixed: "fixed", roleGroupTarget: groupTargetHeading,
		roleGroupEntered: groupEnteredHeading, roleIgnored: "ignore",
	}[c.role]
}

func parseHeading(heading source.Cell) *column {
	c := &column{heading: heading, role: roleData, name: expr.Normalize(heading.Text)}
	word, resource, _ := strings.Cut(c.name, ".")
	role, known := headings[strings.ToLower(strings.TrimSpace(word))]
	switch {
	case strings.HasSuffix(strings.ToLower(width.Fold.String(c.name)), computedMark) &&
		!strings.EqualFold(word, "data"):
		c.role = roleIgnored
	case strings.EqualFold(c.name, groupTargetHeading):
		c.role, c.name = roleGroupTarget, ""
	case strings.EqualFold(c.name, groupEnteredHeading):
		c.role, c.name = roleGroupEntered, ""
	case role == roleCost && resource == "":
		c.role, c.name = roleCost, "points"
	case role == roleCost || role == roleEffect:
		c.role, c.name = role, strings.TrimSpace(resource)
	case strings.EqualFold(word, "data") && resource != "":
		c.name, c.nested = resource, true
	case known && resource == "":
		c.role, c.name = role, ""
	}
	return c
}

// givenColumns gives the columns as they are headed or chosen.
func (t *Table) givenColumns(tree *content.Tree) []*column {
	columns, dataKeys := t.options.Columns.columnsOf(t.Header), dataKeysOrNone(tree)
	for i, c := range columns {
		// Words such as "target" and "icon" are as often the heading of a game's own data.
		if c.chosen || c.role < roleIcon || c.role == roleIgnored {
			continue
		}
		key, cells := matchCase(dataKeys, expr.Normalize(c.heading.Text)), filledIn(t.Rows, i)
		isKey := slices.Contains(dataKeys, key) &&
			!slices.ContainsFunc(columns, func(other *column) bool { return other.nested && other.name == key })
		misfits := len(cells) > 0 && !slices.ContainsFunc(cells, c.fits) && c.name == ""
		// An exported workbook has some of these columns though they are empty.
		if !c.isUsedIn(tree) && (misfits && (tree == nil || isKey) || isKey && t.form != asWorkbook) {
			c.role, c.name = roleData, key
		}
	}
	return columns
}

// isUsedIn reports whether any node of a tree has a value for the column.
func (c *column) isUsedIn(tree *content.Tree) bool {
	return tree != nil && slices.ContainsFunc(tree.Nodes, func(n *content.Node) bool { return c.textOf(n) != "" })
}

func dataKeysOrNone(tree *content.Tree) (keys []string) {
	if tree != nil {
		keys, _ = dataKeysOf(tree)
	}
	return keys
}

func (t *importer) readColumns() {
	type purpose struct {
		role role
		name string
	}
	first, has, dataKeys := map[purpose]*column{}, map[role]bool{}, dataKeysOrNone(t.tree)
	t.columns = t.givenColumns(t.tree)
	for _, c := range t.columns {
		if c.role == roleCost {
			t.bindVariable(c)
			t.costs[c.name] = true
		}
	}
	t.listResources()
	for i, c := range t.columns {
		switch c.role {
		case roleEffect:
			if c.name != "" {
				c.name = t.effectStat(c.name)
			}
		case roleData:
			c.name = matchCase(dataKeys, c.name)
			c.onlyDates = !slices.ContainsFunc(filledIn(t.Rows, i),
				func(at source.Cell) bool { return !isFullDate(at.Text) })
		}
		t.spellLists(c)
		switch earlier := first[purpose{c.role, c.name}]; {
		case c.role == roleIgnored || c.role == roleNone:
		case !t.CheckLength(t.place(c.heading), c.name):
			c.role = roleNone
		case earlier == nil:
			first[purpose{c.role, c.name}], has[c.role] = c, true
		case earlier.chosen || c.chosen:
			joinColumns(t.Rows, earlier, c)
		default:
			c.role = roleNone
		}
	}
	for _, c := range t.columns {
		if c.role == roleData && !c.nested && !c.chosen && !slices.Contains(dataKeys, c.name) {
			t.warnOfNearHeading(c, has)
		}
	}
}

// spellLists writes the lists of records as a cell has them, in a column that is not data.
func (t *importer) spellLists(c *column) {
	for _, row := range t.Rows {
		if cell := row.At(c.heading.Column - 1); cell.Kind == source.ListCell && c.role != roleData &&
			(c.role != roleGrants || cell.Text != grantsNothing) {
			row[cell.Column-1].Text, row[cell.Column-1].Kind = cell.Typed, source.TextCell
		}
	}
}

// warnOfNearHeading warns of a column of data that may be the one which the table seems to lack.
func (t *importer) warnOfNearHeading(c *column, has map[role]bool) {
	near := roleByHeading(c.heading.Text)
	meant := map[role]string{
		roleCost: "“cost”, or “cost.gold” for a variable gold", roleRequires: "“requires”", roleTitle: "“title”",
	}[near]
	if meant != "" && !has[near] {
		t.warn(c.heading, content.UnknownField, "The column “%s” was read as data, which has no effect on the tree. "+
			"If it should have, head it %s, or use --column or --guess.", ir.Excerpt(c.heading.Text), meant)
	}
}

// matchCase gives a name in the letter case that it has among others, if it is there.
func matchCase(others []string, name string) string {
	if i := slices.IndexFunc(others, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 &&
		!slices.Contains(others, name) {
		return others[i]
	}
	return name
}

// bindVariable finds the project's variable for a cost, in any letter case, or else names a new one.
func (t *importer) bindVariable(c *column) {
	variable := t.project.Variable(c.name)
	if variable == nil {
		c.name = makeName(c.name, "cost")
		if i := slices.IndexFunc(t.project.Variables,
			func(v *content.Variable) bool { return strings.EqualFold(v.Name, c.name) }); i >= 0 {
			variable = t.project.Variables[i]
		}
	}
	if variable == nil {
		c.declare = true
		if stat := t.project.Stat(c.name); stat != nil {
			t.refuseTaken(c.heading, "a stat", c.name, stat.Place, "Rename the column.")
		} else if key := t.project.Key(c.name); key != nil {
			t.refuseTaken(c.heading, "a key", c.name, t.project.KeyPlace(key), "Rename the column.")
		}
		return
	}
	c.name = variable.Name
	if kind := variable.Start.Type(); kind != expr.Int && kind != expr.Float {
		t.refuseTaken(c.heading, "a variable that is no number", c.name, variable.Place, "Rename the column.")
	}
}

// columnOf gives a cell's column, also past the end of the header.
func (t *importer) columnOf(c source.Cell) *column {
	if c.Column > len(t.columns) {
		return &column{}
	}
	return t.columns[c.Column-1]
}
