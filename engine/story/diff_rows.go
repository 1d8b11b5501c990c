package story

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/sequence"
	"github.com/plotloom/plotloom/internal/content"
)

// DiffSection is a part of the state, in words for people.
type DiffSection string

// The sections, in the order of a diff's rows.
const (
	StatusSection    DiffSection = "status"
	TurnSection      DiffSection = "turn"
	VariableSection  DiffSection = "variable"
	ListSection      DiffSection = "list"
	KeysSection      DiffSection = "keys"
	TakenSection     DiffSection = "taken"
	SpentSection     DiffSection = "spent"
	VisitsSection    DiffSection = "visits"
	LastVisitSection DiffSection = "last visit"
	StackSection     DiffSection = "stack"
)

// DiffRow is one change, as text. It has either a Before and an After, or something Added or Removed.
type DiffRow struct {
	Section DiffSection
	// Kind says what Name names or, in a row with no Name, what is added and removed. It is empty where that is no name.
	Kind           content.NameKind
	Name           string
	Before, After  string
	Added, Removed []string
}

// Rows describes the diff for people, in a fixed order.
func (d Diff) Rows() (rows []DiffRow) {
	change := func(section DiffSection, kind content.NameKind, name, before, after string) {
		rows = append(rows, DiffRow{Section: section, Kind: kind, Name: name, Before: before, After: after})
	}
	set := func(section DiffSection, kind content.NameKind, name string, c *SetChange) {
		if c != nil && len(c.Added)+len(c.Removed) > 0 {
			rows = append(rows, DiffRow{Section: section, Kind: kind, Name: name, Added: c.Added, Removed: c.Removed})
		}
	}
	if d.Status != nil {
		change(StatusSection, "", "", string(d.Status.Before), string(d.Status.After))
	}
	if d.Turn != nil {
		change(TurnSection, "", "", strconv.Itoa(d.Turn.Before), strconv.Itoa(d.Turn.After))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Variables)) {
		c := d.Variables[name]
		change(VariableSection, content.VariableName, name, orNone(c.Before, expr.Value.Quoted), orNone(c.After, expr.Value.Quoted))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Lists)) {
		set(ListSection, content.VariableName, name, d.Lists[name])
	}
	set(KeysSection, content.KeyName, "", d.Keys)
	set(TakenSection, content.NodeName, "", d.Taken)
	set(SpentSection, "", "", d.Spent)
	for _, name := range slices.Sorted(maps.Keys(d.Visits)) {
		change(VisitsSection, content.SequenceName, name, strconv.Itoa(d.Visits[name].Before), strconv.Itoa(d.Visits[name].After))
	}
	for _, name := range slices.Sorted(maps.Keys(d.LastVisit)) {
		c := d.LastVisit[name]
		change(LastVisitSection, content.SequenceName, name, orNone(c.Before, turnText), orNone(c.After, turnText))
	}
	set(StackSection, "", "", &SetChange{Added: positionTexts(d.Pushed), Removed: positionTexts(d.Popped)})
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
