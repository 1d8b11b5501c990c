package treetable

// This file applies what the user says that columns hold.

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Columns says what some columns hold. A key is a heading, or a column's letter as in "column C".
// A value is one of our own headings, such as "title" or "cost.gold", or else "data" or "ignore".
type Columns map[string]string

// Meanings lists what a column can hold, for a message.
const Meanings = "id, title, requires, grants, cost.NAME, effect.STAT, effects, groups, ranks, target, " +
	"group.target, group.entered, fixed, icon, note, data, data.NAME or ignore"

// Set adds a choice that is written as HEADING=MEANING.
func (c Columns) Set(choice string) error {
	at := strings.LastIndex(choice, "=")
	if at < 0 {
		return fmt.Errorf("“%s” does not say what the column holds; write it as in \"Tech Name=title\"", choice)
	}
	meaning := strings.TrimSpace(choice[at+1:])
	if chosenColumn(source.Cell{}, meaning) == nil {
		return fmt.Errorf("a column cannot hold “%s”, only %s", meaning, Meanings)
	}
	c[choice[:at]] = meaning
	return nil
}

// chosenColumn gives a column with a meaning in place of its heading's, or nil if there is no such meaning.
func chosenColumn(heading source.Cell, meaning string) *column {
	c := parseHeading(source.Cell{Text: meaning})
	c.heading, c.chosen = heading, true
	switch {
	case strings.EqualFold(meaning, "ignore"):
		c.role = roleIgnored
	case strings.EqualFold(meaning, "data"):
		c.name = dataKeyOf(heading)
	case c.role == roleNone || c.role == roleData && !c.nested:
		return nil
	}
	return c
}

func dataKeyOf(heading source.Cell) string {
	if c := parseHeading(heading); c.role == roleData {
		return c.name
	} else if c.role == roleNone {
		return letterKey(heading)
	}
	return heading.Text
}

func letterKey(heading source.Cell) string {
	return "column " + strings.TrimSuffix(source.Cell{Column: heading.Column}.Name(), "0")
}

// folded gives the choices by the form in which they are looked up.
func (c Columns) folded() Columns {
	byKey := Columns{}
	for key, meaning := range c {
		byKey[folded(key)] = meaning
	}
	return byKey
}

// columnsOf gives the columns of a header, each as it is chosen or else as it is headed.
func (c Columns) columnsOf(header source.Row) []*column {
	columns, byKey := make([]*column, len(header)), c.folded()
	for i, heading := range header {
		meaning, isChosen := byKey[folded(letterKey(heading))]
		if !isChosen {
			meaning = byKey[folded(heading.Text)]
		}
		if meaning != "" {
			columns[i] = chosenColumn(heading, meaning)
		}
		if columns[i] == nil {
			columns[i] = parseHeading(heading)
		}
	}
	return columns
}

// knownHeadings counts the headings of a row that mean something. Without an id or a title it is no header.
func (c Columns) knownHeadings(row source.Row) int {
	count, namesNodes := 0, false
	for _, column := range c.columnsOf(row) {
		if column.chosen || column.role != roleNone && column.role != roleData {
			count++
			namesNodes = namesNodes || column.role == roleID || column.role == roleTitle
		}
	}
	if !namesNodes {
		return 0
	}
	return count
}

// check refuses a choice that is about no column, or that gives no meaning.
func (c Columns) check(tables []*Table, start ir.Place, report *ir.Report) {
	found := map[string]bool{}
	var headings []string
	for _, t := range tables {
		for _, heading := range t.Header {
			found[folded(heading.Text)], found[folded(letterKey(heading))] = true, true
			headings = append(headings, heading.Text)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(c)) {
		if !found[folded(key)] {
			report.Refuse(start, content.UnknownName, "No column is headed “%s”. The headings are: %s",
				key, ir.Excerpt(strings.Join(headings, ", ")))
		}
	}
}

// joinColumns makes one column of several that were chosen for the same purpose, as Req 1 and Req 2 may be.
// Lists and notes are joined. Of other cells, the first that is filled counts.
func joinColumns(rows []source.Row, first, other *column) {
	into, from := first.heading.Column-1, other.heading.Column-1
	for _, row := range rows {
		cell := row.At(from)
		switch {
		case isBlank(cell.Text):
		case isBlank(row[into].Text):
			cell.Column = into + 1
			row[into] = cell
		case slices.Contains([]role{roleRequires, roleGrants, roleGroups, roleNote, roleEffect}, first.role):
			row[into].Text, row[into].Kind = row[into].Text+"\n"+cell.Text, source.TextCell
		}
	}
	other.role = roleIgnored
}
