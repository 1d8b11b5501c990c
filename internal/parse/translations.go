package parse

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

func findColumns(header source.Row) (columns [len(source.Headings)]int) {
	for i, heading := range source.Headings {
		columns[i] = slices.IndexFunc(header, func(c source.Cell) bool { return strings.EqualFold(c.Text, heading) })
	}
	return columns
}

func knownHeadings(row source.Row) (count int) {
	columns := findColumns(row)
	for _, index := range columns {
		if index >= 0 && columns[source.IDColumn] >= 0 && columns[source.TranslationColumn] >= 0 {
			count++
		}
	}
	return count
}

func (f parser) parseTranslations() {
	switch read, fault := table.Read(f.Text, knownHeadings); {
	case fault != nil:
		f.Faults = append(f.Faults, source.Fault{
			Offset: fault.At.Start, Message: "Cell " + fault.At.Name() + ": " + fault.Message, Limit: fault.Limit,
		})
	case read != nil:
		f.Strings = &source.Strings{Table: read, Columns: findColumns(read.Header)}
	case strings.TrimSpace(f.Text) != "":
		f.fault(0, "No row of this table has the headings “id” and “translation”. Put its header back: "+
			strings.Join(source.Headings[:], ","))
	}
}
