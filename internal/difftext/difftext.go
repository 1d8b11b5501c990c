// Package difftext puts the difference between two snapshots into rows, for people.
package difftext

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// Section is a part of the state, in words for people.
type Section string

// The sections, in the order of a diff's rows.
const (
	Status    Section = "status"
	Turn      Section = "turn"
	Variable  Section = "variable"
	List      Section = "list"
	Param     Section = "param"
	Stat      Section = "stat"
	Keys      Section = "keys"
	Taken     Section = "taken"
	Rank      Section = "rank"
	Spent     Section = "spent"
	Visits    Section = "visits"
	LastVisit Section = "last visit"
	Stack     Section = "stack"
)

// Row is one change, as text. It has either a Before and an After, or something Added or Removed.
type Row struct {
	Section Section
	// Kind says what Name names or, in a row with no Name, what is added and removed.
	// It is empty where that is no name.
	Kind           content.NameKind
	Name           string
	Before, After  string
	Added, Removed []string
}

// Rows describes a diff for people, in a fixed order.
func Rows(d story.Diff) (rows []Row) {
	change := func(section Section, kind content.NameKind, name, before, after string) {
		rows = append(rows, Row{Section: section, Kind: kind, Name: name, Before: before, After: after})
	}
	set := func(section Section, kind content.NameKind, name string, c *story.SetChange) {
		if c != nil && len(c.Added)+len(c.Removed) > 0 {
			rows = append(rows, Row{Section: section, Kind: kind, Name: name, Added: c.Added, Removed: c.Removed})
		}
	}
	if d.Status != nil {
		change(Status, "", "", string(d.Status.Before), string(d.Status.After))
	}
	if d.Turn != nil {
		change(Turn, "", "", strconv.Itoa(d.Turn.Before), strconv.Itoa(d.Turn.After))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Variables)) {
		c := d.Variables[name]
		change(Variable, content.VariableName, name, orNone(c.Before, expr.Value.Quoted),
			orNone(c.After, expr.Value.Quoted))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Lists)) {
		set(List, content.VariableName, name, d.Lists[name])
	}
	for _, name := range slices.Sorted(maps.Keys(d.Params)) {
		c := d.Params[name]
		change(Param, "", name, orNone(c.Before, expr.Value.Quoted), orNone(c.After, expr.Value.Quoted))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Stats)) {
		c := d.Stats[name]
		change(Stat, content.StatName, name, orNone(c.Before, expr.Value.String), orNone(c.After, expr.Value.String))
	}
	set(Keys, content.KeyName, "", d.Keys)
	set(Taken, content.NodeName, "", d.Taken)
	for _, id := range slices.Sorted(maps.Keys(d.Ranks)) {
		change(Rank, content.NodeName, id, strconv.Itoa(d.Ranks[id].Before), strconv.Itoa(d.Ranks[id].After))
	}
	set(Spent, "", "", d.Spent)
	for _, name := range slices.Sorted(maps.Keys(d.Visits)) {
		change(Visits, content.SequenceName, name, strconv.Itoa(d.Visits[name].Before),
			strconv.Itoa(d.Visits[name].After))
	}
	for _, name := range slices.Sorted(maps.Keys(d.LastVisit)) {
		c := d.LastVisit[name]
		change(LastVisit, content.SequenceName, name, orNone(c.Before, turnText), orNone(c.After, turnText))
	}
	set(Stack, "", "", &story.SetChange{Added: positionTexts(d.Pushed), Removed: positionTexts(d.Popped)})
	return rows
}

func orNone[T any](value *T, text func(T) string) string {
	if value == nil {
		return "none"
	}
	return text(*value)
}

func turnText(turn int) string { return "turn " + strconv.Itoa(turn) }

func positionTexts(stack []sequence.Position) (texts []string) {
	for _, at := range stack {
		texts = append(texts, fmt.Sprintf("%s at step %d", at.Sequence, at.Step+1))
	}
	return texts
}
