package translate

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/loader"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// tableWriter is a table on its way from one version to the next.
type tableWriter struct {
	old     *source.Strings
	title   string // all that stands above the header
	crlf    bool
	header  []string
	columns [len(source.Headings)]int
	joined  int // the column of joined lines, or -1
}

func newTableWriter(file *source.File) *tableWriter {
	s := &tableWriter{old: file.Strings}
	if s.old == nil {
		s.old = parse.File("new.csv", []byte(strings.Join(source.Headings[:], ","))).Strings
	} else {
		last := s.old.Header[len(s.old.Header)-1]
		rest, _, _ := strings.Cut(file.Text[last.End:], "\n")
		s.title, s.crlf = file.Text[:s.old.Header[0].Start], strings.HasSuffix(rest, "\r")
	}
	width := len(s.old.Header)
	for _, row := range s.old.Rows {
		width = max(width, len(row))
	}
	s.header, s.columns = make([]string, width), s.old.Columns
	s.header = s.guardedCells(s.old.Header)
	for column, index := range s.columns {
		if index < 0 {
			s.columns[column] = len(s.header)
			s.header = append(s.header, source.Headings[column])
		}
	}
	return s
}

// updated gives the text of the table: a row for each phrase, and then the other rows that hold someone's work.
func (s *tableWriter) updated(p *content.Project, locale *content.Locale) string {
	lines := findJoinedLines(p)
	s.joined = slices.Index(s.header, joinedHeading)
	if s.joined < 0 && len(lines) > 0 {
		s.joined, s.header = len(s.header), append(s.header, joinedHeading)
	}
	rows := [][]string{s.header}
	used := map[int]bool{}
	translations := map[string]string{}
	for phrase := range p.Phrases() {
		translation := locale.Of(phrase)
		used[translation.Row.At(0).Row], translations[phrase.ID] = true,
			s.text(translation.Row, source.TranslationColumn)
		cells := s.phraseRow(phrase, translation, &p.Renamed)
		if s.joined >= 0 {
			cells[s.joined] = table.Guard(lines[phrase.Step])
		}
		rows = append(rows, cells)
	}
	var others [][]string
	for _, row := range s.old.Rows {
		if used[row[0].Row] || !s.hasTranslatorText(row) {
			continue
		}
		cells, id := s.guardedCells(row), expr.Normalize(s.text(row, source.IDColumn))
		// A second translation of a phrase stays as it is, for someone to choose between the two.
		if chosen, second := translations[id]; id != "" &&
			(!second || chosen == s.text(row, source.TranslationColumn)) {
			s.markUnused(cells, row)
		}
		others = append(others, cells)
	}
	id := s.columns[source.IDColumn]
	slices.SortStableFunc(others, func(a, b []string) int { return strings.Compare(a[id], b[id]) })
	return s.title + table.Format(append(rows, others...), s.old.Separator, s.crlf)
}

func (s *tableWriter) text(row source.Row, column source.Column) string {
	return s.old.Cell(row, column).Text
}

func (s *tableWriter) set(cells []string, column source.Column, text string) {
	cells[s.columns[column]] = table.Guard(text)
}

// guardedCells gives a row's cells as they were typed, with a guard on each that would run as a formula.
func (s *tableWriter) guardedCells(row source.Row) []string {
	cells := make([]string, len(s.header))
	for i, cell := range row {
		if cell.Text == "" {
			continue
		}
		cells[i] = cell.Typed
		if !strings.HasPrefix(strings.TrimSpace(cell.Typed), "'") {
			cells[i] = table.GuardText(cell.Typed)
		}
	}
	return cells
}

// hasTranslatorText reports whether a row has more than an update could write again.
func (s *tableWriter) hasTranslatorText(row source.Row) bool {
	written := []int{
		s.columns[source.IDColumn], s.columns[source.SpeakerColumn], s.columns[source.SourceColumn],
		s.columns[source.StatusColumn], s.joined,
	}
	if s.text(row, source.IDColumn) == "" || s.text(row, source.SourceColumn) == "" {
		return true // a remark between the rows
	}
	return slices.ContainsFunc(row, func(c source.Cell) bool {
		return c.Text != "" && !slices.Contains(written, c.Column-1)
	})
}

func (s *tableWriter) phraseRow(
	phrase content.Phrase, translation content.Translation, renamed *content.Renames,
) []string {
	row := translation.Row
	cells := s.guardedCells(row)
	s.set(cells, source.IDColumn, phrase.ID)
	s.set(cells, source.SpeakerColumn, phrase.Speaker)
	s.set(cells, source.SourceColumn, phrase.Source)
	if at := s.columns[source.TranslationColumn]; phrase.Step != nil {
		cells[at] = renamed.InText(cells[at])
	}
	// A word of the translator's own, such as "reviewed", stays until the source changes.
	if status := s.text(row, source.StatusColumn); translation.Status == content.Stale || status == "" ||
		loader.IsOwnStatus(status) {
		s.set(cells, source.StatusColumn, string(translation.Status))
	}
	s.set(cells, source.NoteColumn,
		joinNotes(phrase.Note, strings.TrimSpace(strings.TrimSuffix(s.text(row, source.NoteColumn), content.WasStale))))
	return cells
}

// joinNotes keeps what the cell had, since nothing tells a writer's older note from a translator's.
func joinNotes(writers, cell string) string {
	writers = table.Unpadded(ir.NormalizeNewlines(writers))
	switch {
	case strings.Contains(cell, writers):
		return cell
	case strings.Contains(writers, cell):
		return writers
	}
	return writers + " (earlier: " + cell + ")"
}

func (s *tableWriter) markUnused(cells []string, row source.Row) {
	if strings.EqualFold(s.text(row, source.StatusColumn), string(content.Stale)) {
		s.set(cells, source.NoteColumn, strings.TrimSpace(s.text(row, source.NoteColumn)+" "+content.WasStale))
	}
	s.set(cells, source.StatusColumn, string(content.Unused))
}
