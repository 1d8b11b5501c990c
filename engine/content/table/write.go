package table

import (
	"encoding/csv"
	"strings"
)

// looksLikeFormula reports whether a spreadsheet would run the text, were it not for any quotes in front.
func looksLikeFormula(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

// Guard puts a quote before text that a spreadsheet would run as a formula.
func Guard(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

// Unguard is the reverse of [Guard].
func Unguard(text string) string {
	if strings.HasPrefix(text, "'") && looksLikeFormula(text) {
		return text[1:]
	}
	return text
}

// Format writes rows as CSV. It guards nothing.
func Format(rows [][]string, separator rune, crlf bool) string {
	var out strings.Builder
	writer := csv.NewWriter(&out)
	writer.Comma, writer.UseCRLF = separator, crlf
	_ = writer.WriteAll(rows) // a builder accepts every write
	return out.String()
}

// Spell gives a text as one cell of the table: guarded, and in quotes if it needs them.
func (t *Table) Spell(text string) string {
	return strings.TrimSuffix(Format([][]string{{Guard(text)}}, t.Separator, false), "\n")
}
