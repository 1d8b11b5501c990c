package exchange

import (
	"strings"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	sheet "github.com/plotloom/plotloom/engine/content/table"
)

// cell is one cell of a table, without its padding.
type cell struct {
	text        string
	row, column int // as a spreadsheet counts, from 1
	line        int // in the file, where a cell may take several
}

func cellOf(c sheet.Cell) cell { return cell{c.Text, c.Row, c.Column, c.Line} }

func cellsOf(row sheet.Row) []cell {
	cells := make([]cell, len(row))
	for i, c := range row {
		cells[i] = cellOf(c)
	}
	return cells
}

// name gives the cell's name in a spreadsheet, such as C12.
func (c cell) name() string { return sheet.Cell{Row: c.row, Column: c.column}.Name() }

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

var (
	firstCell = cell{row: 1, column: 1, line: 1}
	wholeFile = cell{column: 1, line: 1}
	lineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func readTable(data []byte) (*table, *tableFault) {
	data, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	text := string(data)
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, &tableFault{firstCell, "This file is not text in UTF-8, or in UTF-16 with a byte order mark. " + sheet.SaveAgain}
	}
	read, fault := sheet.Read(text, func(row sheet.Row) int { return knownHeadings(cellsOf(row)) })
	if fault != nil {
		return nil, &tableFault{cellOf(fault.At), fault.Message}
	} else if read == nil {
		return nil, &tableFault{firstCell, "No row of this file names the columns. Add a header with “id” or “title”, as in: id,title,cost,requires"}
	}
	t := &table{separator: read.Separator, header: cellsOf(read.Header)}
	for _, row := range read.Rows {
		t.rows = append(t.rows, cellsOf(row))
	}
	return t, nil
}

// isBlank reports whether text is one of the ways in which people write "nothing" in a cell.
func isBlank(text string) bool {
	switch strings.ToLower(text) {
	case "", "-", "–", "—", "none", "n/a":
		return true
	}
	return false
}
