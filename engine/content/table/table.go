// Package table reads and writes tables as spreadsheets save them: with commas, semicolons or tabs,
// any line ends, titles above the header, empty rows, padded cells and guarded formulas.
package table

import (
	"fmt"
	"slices"
	"strings"
)

// Cell is one cell of a table.
type Cell struct {
	// Text is without padding and without a formula's guard. Typed has both.
	Text, Typed string
	Row, Column int // as a spreadsheet counts, from 1
	Line        int // in the file, where a cell may take several
	Start, End  int // its bytes in the file, with any quotes
}

// Name gives the cell's name in a spreadsheet, such as C12.
func (c Cell) Name() string {
	letters := ""
	for n := c.Column; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return fmt.Sprint(letters, c.Row)
}

// Row is the cells of a row, without the empty ones at its end.
type Row []Cell

// At gives the cell at an index, or an empty one if the row has none there.
func (r Row) At(index int) Cell {
	if index < 0 || index >= len(r) {
		return Cell{}
	}
	return r[index]
}

// Table is a header and the rows below it that are not empty.
type Table struct {
	Separator rune
	Header    Row
	Rows      []Row
}

// Fault says why a text cannot be read as a table.
type Fault struct {
	At      Cell
	Message string
	Limit   bool
}

// headerWithin is how many rows of titles and remarks may stand above the header.
const headerWithin = 100

// Read reads a table in UTF-8. Its header is the row, and its separator the one, for which known counts most headings.
// Where it counts none in any row, Read gives neither a table nor a fault.
func Read(text string, known func(Row) int) (*Table, *Fault) {
	if len(text) > maxBytes {
		return nil, pastLimit(Cell{Row: 1, Column: 1, Line: 1}, "16 MB", "Delete the rows and columns that it does not need, also empty ones.")
	}
	text = WithoutLoneReturns(text)
	t, headerRow := findHeader(text, known)
	if t == nil {
		return nil, nil
	}
	// Most tables are strictly CSV, and so need no second reading.
	rows, fault := readRows(text, t.Separator, false)
	if fault != nil && !fault.Limit {
		text = paddedInsideQuotes(text, t.Separator)
		if fault := unpairedQuote(text, t.Separator); fault != nil {
			return nil, fault
		}
		rows, fault = readRows(text, t.Separator, true)
	}
	if fault != nil {
		return nil, fault
	}
	for _, row := range rows[min(headerRow, len(rows)):] {
		// A header may come again, above each page or part of a long table.
		if !slices.EqualFunc(row, t.Header, func(a, b Cell) bool { return strings.EqualFold(a.Text, b.Text) }) {
			t.Rows = append(t.Rows, row)
		}
	}
	return t, nil
}

// WithoutLoneReturns makes an LF of each CR that ends a line by itself. No offset moves.
func WithoutLoneReturns(text string) string {
	if returns := strings.Count(text, "\r"); returns == 0 || returns == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

func findHeader(text string, known func(Row) int) (best *Table, index int) {
	const searched = 64 << 10
	text = text[:min(len(text), searched)]
	most := 0
	for _, separator := range ",;\t|" {
		rows, _ := readRows(paddedInsideQuotes(text, separator), separator, true)
		for i, row := range rows[:min(len(rows), headerWithin)] {
			if count := known(row); count > most {
				most, best, index = count, &Table{Separator: separator, Header: row}, i
			}
		}
	}
	return best, index
}
