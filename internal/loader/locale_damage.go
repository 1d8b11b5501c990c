package loader

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// IsOwnStatus reports whether a word of the status column is one that an update writes, and not a translator's.
func IsOwnStatus(word string) bool {
	return slices.Contains([]content.TranslationStatus{content.Translated, content.Missing, content.Stale,
		content.Unused}, content.TranslationStatus(strings.ToLower(word)))
}

// onlyQuestionMarks matches a text whose every letter has become a question mark.
var onlyQuestionMarks = regexp.MustCompile(`^(\{[^}]*\}|\PL)*\?\?\?(\{[^}]*\}|\PL)*$`)

// damage says what a spreadsheet or a text editor has done to a row's translation, or gives "".
func (m *matcher) damage(row source.Row) string {
	text, original := m.cell.Text, m.phrase.Source
	switch {
	case table.IsErrorMark(text) && text != original:
		return table.ErrorMarkCause
	case strings.Count(text, "?") > 3+strings.Count(original, "?") && onlyQuestionMarks.MatchString(text):
		return "The letters of this translation have become question marks, as they do in a file that is saved as " +
			"plain “CSV”. Save it again from the spreadsheet as “CSV UTF-8”."
	case m.isShifted(row):
		return "This row's status stands too far to the right, so a “" + string(m.table.Separator) +
			"” has cut a cell in two. Put quotes around that cell."
	}
	return ""
}

func (m *matcher) isShifted(row source.Row) bool {
	status := m.table.Cell(row, source.StatusColumn)
	return status.Text != "" && !IsOwnStatus(status.Text) && status.Column > m.cell.Column &&
		slices.ContainsFunc(row[status.Column:], func(c source.Cell) bool {
			return IsOwnStatus(c.Text) && c.Text == strings.ToLower(c.Text)
		})
}

// isSpreadsheetRewrite reports whether a cell is what a spreadsheet makes of a source:
// TRUE of True, 7 of 007, or #NAME? of “- Hello”.
func isSpreadsheetRewrite(cell, original string) bool {
	return (cell == "TRUE" || cell == "FALSE") && strings.EqualFold(cell, original) ||
		asNumber(cell) != "" && asNumber(cell) == asNumber(original) ||
		table.IsErrorMark(cell) && table.Guard(original) != original
}
