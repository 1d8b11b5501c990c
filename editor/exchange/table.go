package exchange

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// cell is one cell of a table, without its padding.
type cell struct {
	text        string
	row, column int // as a spreadsheet counts, from 1
	line        int // in the file, where a cell may take several
}

// name gives the cell's name in a spreadsheet, such as C12.
func (c cell) name() string {
	letters := ""
	for n := c.column; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return fmt.Sprint(letters, c.row)
}

// table is a header and the rows below it that are not empty.
type table struct {
	separator rune
	header    []cell
	rows      [][]cell
}

// tableFault says why a file cannot be read as a table.
type tableFault struct {
	at      cell
	message string
}

// headerWithin is how many rows of titles and remarks may stand above the header.
const headerWithin = 100

var (
	firstCell = cell{row: 1, column: 1, line: 1}
	wholeFile = cell{column: 1, line: 1}
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func readTable(data []byte) (*table, *tableFault) {
	data, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	text := lineEnds.Replace(string(data))
	const saveAgain = "Save the table again as “CSV UTF-8”."
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, &tableFault{firstCell, "This file is not text in UTF-8, or in UTF-16 with a byte order mark. " + saveAgain}
	}
	t, headerRow := findHeader(text)
	if t == nil {
		return nil, &tableFault{firstCell, "No row of this file names the columns. Add a header with “id” or “title”, as in: id,title,cost,requires"}
	}
	if fault := unpairedQuote(text, t.separator); fault != nil {
		return nil, fault
	}
	for _, row := range readRows(text, t.separator, len(text))[headerRow:] {
		if i := slices.IndexFunc(row, func(c cell) bool { return !utf8.ValidString(c.text) }); i >= 0 {
			return nil, &tableFault{row[i], "“" + strings.ToValidUTF8(row[i].text, "?") + "” is not UTF-8, so its accents and quotes cannot be read. " + saveAgain}
		}
		// A header may come again, above each page or part of a long table.
		if !slices.EqualFunc(row, t.header, func(a, b cell) bool { return strings.EqualFold(a.text, b.text) }) {
			t.rows = append(t.rows, row)
		}
	}
	return t, nil
}

// findHeader picks the separator and the row that give the most known headings.
func findHeader(text string) (best *table, index int) {
	most := 0
	for _, separator := range ",;\t|" {
		for i, row := range readRows(text, separator, headerWithin) {
			if known := knownHeadings(row); known > most {
				most, best, index = known, &table{separator: separator, header: row}, i
			}
		}
	}
	return best, index
}

func newReader(text string, separator rune) *csv.Reader {
	// The reader allows no padding around a quoted cell.
	if strings.Contains(text, ` "`) || strings.Contains(text, `" `) {
		text = regexp.MustCompile(`(^|[\n`+string(separator)+`]) *("(?:[^"]|"")*") *`).ReplaceAllString(text, "$1$2")
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	return reader
}

// readRows gives the first rows that are not empty, each without the empty cells at its end.
func readRows(text string, separator rune, most int) (rows [][]cell) {
	reader := newReader(text, separator)
	reader.LazyQuotes = true // as in: 5" gun
	for extraLines := 0; len(rows) < most; {
		fields, err := reader.Read()
		if err != nil {
			break // with lazy quotes, only the end is an error
		}
		row, filled := make([]cell, len(fields)), 0
		for i, field := range fields {
			line, _ := reader.FieldPos(i)
			row[i] = cell{text: cleanCell(field), row: line - extraLines, column: i + 1, line: line}
			extraLines += strings.Count(field, "\n")
			if row[i].text != "" {
				filled = i + 1
			}
		}
		if filled > 0 {
			rows = append(rows, row[:filled])
		}
	}
	return rows
}

// unpairedQuote finds a quoted cell that does not end as one. Read lazily, it would swallow the rows below.
func unpairedQuote(text string, separator rune) *tableFault {
	reader := newReader(text, separator)
	for extraLines := 0; ; {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			at := cell{row: fault.StartLine - extraLines, column: len(fields) + 1, line: fault.StartLine}
			return &tableFault{at, `It starts with a quote, so it must end with one, right before the next separator. Write a quote inside it as "".`}
		}
		extraLines += strings.Count(strings.Join(fields, ""), "\n")
	}
}

// guardedFormula is text that a spreadsheet would run, were it not for the quote in front.
var guardedFormula = regexp.MustCompile(`^'+[=+\-@\t]`)

func unpadded(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

func cleanCell(text string) string {
	text = unpadded(text)
	if strings.HasPrefix(text, "'") && guardedFormula.MatchString(text) {
		return text[1:]
	}
	return text
}

// isBlank reports whether text is one of the ways in which people write "nothing" in a cell.
func isBlank(text string) bool {
	switch strings.ToLower(text) {
	case "", "-", "–", "—", "none", "n/a":
		return true
	}
	return false
}
