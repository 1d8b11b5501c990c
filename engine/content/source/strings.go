package source

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content/table"
)

// Column is one of the columns that a table of translations has.
type Column int

// The columns, in the order of a new table.
const (
	IDColumn Column = iota
	SpeakerColumn
	SourceColumn
	TranslationColumn
	StatusColumn
	NoteColumn
)

// Headings name the columns.
var Headings = [...]string{"id", "speaker", "source", "translation", "status", "note"}

// Strings is a table of translations.
type Strings struct {
	*table.Table
	// Columns gives the index of each [Column] in a row, or -1.
	Columns [len(Headings)]int
}

// Cell gives a row's cell, which is empty if the table lacks the column.
func (s *Strings) Cell(row table.Row, column Column) table.Cell { return row.At(s.Columns[column]) }

func findColumns(header table.Row) (columns [len(Headings)]int) {
	for i, heading := range Headings {
		columns[i] = slices.IndexFunc(header, func(c table.Cell) bool { return strings.EqualFold(c.Text, heading) })
	}
	return columns
}

func knownHeadings(row table.Row) (count int) {
	columns := findColumns(row)
	for _, index := range columns {
		if index >= 0 && columns[IDColumn] >= 0 && columns[TranslationColumn] >= 0 {
			count++
		}
	}
	return count
}

func (f *File) parseStrings() {
	switch read, fault := table.Read(f.Text, knownHeadings); {
	case fault != nil:
		f.Faults = append(f.Faults, Fault{Offset: fault.At.Start, Message: "Cell " + fault.At.Name() + ": " + fault.Message, Limit: fault.Limit})
	case read != nil:
		f.Strings = &Strings{read, findColumns(read.Header)}
	case strings.TrimSpace(f.Text) != "":
		f.fault(0, "No row of this table has the headings “id” and “translation”. Put its header back: "+strings.Join(Headings[:], ","))
	}
}
