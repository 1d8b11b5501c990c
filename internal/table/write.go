package table

import (
	"strings"

	"github.com/plotloom/plotloom/internal/source"
)

// Format writes rows as CSV. It guards nothing.
func Format(rows [][]string, separator rune, crlf bool) string {
	var out strings.Builder
	for _, row := range rows {
		for i, text := range row {
			if i > 0 {
				out.WriteRune(separator)
			}
			out.WriteString(quoted(text, separator))
		}
		out.WriteByte('\n')
	}
	if crlf {
		return toCRLF.Replace(out.String())
	}
	return out.String()
}

var toCRLF = strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n")

// quoted puts quotes around more than encoding/csv does. A spreadsheet may split cells at a comma, a semicolon
// or a tab whatever the file's own separator is, and would then run what follows as a formula.
func quoted(text string, separator rune) string {
	if strings.ContainsAny(text, ",;\t\"\r\n") || strings.ContainsRune(text, separator) ||
		strings.HasPrefix(text, " ") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// Spell gives a text as one cell of the table: guarded, and in quotes if it needs them.
func Spell(t *source.Table, text string) string { return quoted(Guard(text), t.Separator) }
