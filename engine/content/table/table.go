// Package table reads and writes tables as spreadsheets save them: with commas, semicolons or tabs,
// any line ends, titles above the header, empty rows, padded cells and guarded formulas.
package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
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

// The limits. Empty rows, and empty cells at the end of a row, count only as bytes.
const (
	maxBytes   = 16 << 20
	maxColumns = 16_384 // as in a spreadsheet
	maxRows    = 200_000
	maxCells   = 3_000_000 // in the rectangle that holds all the rows
)

// headerWithin is how many rows of titles and remarks may stand above the header.
const headerWithin = 100

// Read reads a table in UTF-8. Its header is the row, and its separator the one, for which known counts most headings.
// Where it counts none in any row, Read gives neither a table nor a fault.
func Read(text string, known func(Row) int) (*Table, *Fault) {
	if len(text) > maxBytes {
		return nil, pastLimit(Cell{Row: 1, Column: 1, Line: 1}, "16 MB", "Delete the rows and columns that it does not need, also empty ones.")
	}
	text = withoutLoneReturns(text)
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

func pastLimit(at Cell, limit, advice string) *Fault {
	return &Fault{at, "This table is past the limit of " + limit + ". " + advice, true}
}

// withoutLoneReturns turns the line ends that the CSV reader does not know into ones of the same length.
func withoutLoneReturns(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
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

// paddedInsideQuotes moves the spaces around a quoted cell into it, where the CSV reader allows them. No offset moves.
func paddedInsideQuotes(text string, separator rune) string {
	if !strings.Contains(text, ` "`) && !strings.Contains(text, `" `) {
		return text
	}
	return regexp.MustCompile(`(^|[\n`+string(separator)+`])( *)"((?:[^"]|"")*)"( *)`).ReplaceAllString(text, `$1"$2$3$4"`)
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	return reader
}

// readRows gives the rows that are not empty, up to any fault. Lazy quotes allow: 5" gun
func readRows(text string, separator rune, lazyQuotes bool) (rows []Row, _ *Fault) {
	reader := newReader(text, separator)
	reader.LazyQuotes = lazyQuotes
	reached, lineStart, extraLines := 1, 0, 0
	var rightmost Cell
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, &Fault{Message: err.Error()}
		}
		filled := len(fields)
		for filled > 0 && Clean(fields[filled-1]) == "" {
			filled--
		}
		row := make(Row, min(filled, maxColumns+1))
		for i, field := range fields {
			line, column := reader.FieldPos(i)
			for ; reached < line; reached++ {
				lineStart += strings.IndexByte(text[lineStart:], '\n') + 1
			}
			start := lineStart + column - 1
			if i < len(row) {
				row[i] = Cell{Text: Clean(field), Typed: field, Row: line - extraLines, Column: i + 1, Line: line, Start: start}
			}
			if extraLines += strings.Count(field, "\n"); i > 0 && i <= len(row) {
				row[i-1].End = start - 1
			}
		}
		if filled == 0 {
			continue
		}
		last := &row[len(row)-1]
		if len(row) == len(fields) {
			last.End = last.Start + len(strings.TrimRight(text[last.Start:reader.InputOffset()], "\r\n"))
		}
		if rows = append(rows, row); last.Column > rightmost.Column {
			rightmost = *last
		}
		switch {
		case filled > maxColumns:
			return rows, pastLimit(*last, "16,384 columns", "Has this row lost its line ends?")
		case len(rows) > maxRows:
			return rows, pastLimit(row[0], "200,000 rows", "Delete those that it does not need.")
		case len(rows)*rightmost.Column > maxCells:
			return rows, pastLimit(rightmost, "3,000,000 cells, as all its rows reach to this column", "Delete the columns that it does not need.")
		}
	}
}

// unpairedQuote finds a quoted cell that does not end as one. Read lazily, it would swallow the rows below.
func unpairedQuote(text string, separator rune) *Fault {
	reader := newReader(text, separator)
	for extraLines := 0; ; {
		start := int(reader.InputOffset())
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			start = len(text) - len(strings.TrimLeft(text[start:], "\r\n"))
			at := Cell{Row: fault.StartLine - extraLines, Column: len(fields) + 1, Line: fault.StartLine, Start: start, End: start}
			return &Fault{At: at, Message: `It starts with a quote, so it must end with one, right before the next separator. Write a quote inside it as "".`}
		}
		extraLines += strings.Count(strings.Join(fields, ""), "\n")
	}
}
