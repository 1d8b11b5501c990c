package loader

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
	"github.com/plotloom/plotloom/internal/table"
)

// matcher reads a table against a project, and changes neither.
type matcher struct {
	project  *content.Project
	table    *source.Strings
	language string
	// report is a linker of its own, which only collects the table's problems.
	report *linker
	phrase content.Phrase // the one being read,
	cell   source.Cell    // and its translation
	// misnamed counts the wrong names in that cell.
	misnamed int
}

func match(p *content.Project, language string, file *source.File) *content.Translations {
	m := &matcher{
		project: p, table: file.Strings, language: language,
		report: &linker{p: &content.Project{}, readContext: readContext{file: file}},
	}
	m.report.reportFaults()
	rows := m.rowsByID()
	m.matchRenamedCharacters(rows)
	m.matchNumericIDs(rows)
	result := &content.Translations{ByID: make(map[string]*content.Translation, len(rows))}
	for m.phrase = range p.Phrases() {
		status := content.Missing
		if row := rows[m.phrase.ID]; row != nil {
			delete(rows, m.phrase.ID)
			translation := m.read(row)
			result.ByID[m.phrase.ID], status = translation, translation.Status
		}
		count(&result.Counts, status)
	}
	for _, row := range rows {
		if m.text(row, source.TranslationColumn) != "" {
			result.Counts.Unused++
		}
	}
	m.report.sortProblems()
	result.Problems = m.report.p.Problems
	return result
}

func count(c *content.Counts, status content.TranslationStatus) {
	switch status {
	case content.Translated:
		c.Translated++
	case content.Stale:
		c.Stale++
	default:
		c.Missing++
	}
}

func (m *matcher) text(row source.Row, column source.Column) string {
	return m.table.Cell(row, column).Text
}

func (m *matcher) says(row source.Row, status content.TranslationStatus) bool {
	return strings.EqualFold(m.text(row, source.StatusColumn), string(status))
}

func (m *matcher) place(cell source.Cell) content.Place {
	return content.Place{File: m.report.file, Start: cell.Start, End: cell.End}
}

func (m *matcher) read(row source.Row) *content.Translation {
	m.cell = m.table.Cell(row, source.TranslationColumn)
	if m.cell.Text == "" {
		return &content.Translation{Text: m.phrase.Source, Status: content.Missing, Place: m.place(row[0]), Row: row}
	}
	t := &content.Translation{Text: m.cell.Text, Status: content.Translated, Place: m.place(m.cell), Row: row}
	isPart := m.phrase.Step != nil && m.phrase.Step.Join != content.JoinNone
	if isPart || m.phrase.Source != strings.TrimSpace(m.phrase.Source) { // then the spaces around it are no padding
		t.Text = table.Unguard(m.cell.Typed)
	}
	if cause := m.damage(row); cause != "" {
		m.problem(content.BadValue, t.Place, "%s", cause)
		t.Broken = true
		if m.phrase.Step == nil {
			t.Text = m.phrase.Source
		}
	}
	if m.isStale(row) {
		t.Status = content.Stale
		m.problem(content.StaleTranslation, t.Place, "The source has changed since this was translated, "+
			"and is now “%s”. Update the table with “plotloom strings”, "+
			"bring the translation in line, and clear its status.", short(m.phrase.Source))
	}
	if m.phrase.Step != nil && !t.Broken {
		t.Text = m.project.Renamed.InText(t.Text)
		t.Template = m.compile(t.Text)
		t.Broken = t.Template == nil
	}
	return t
}

func (m *matcher) isStale(row source.Row) bool {
	if m.says(row, content.Stale) ||
		m.says(row, content.Unused) && strings.HasSuffix(m.text(row, source.NoteColumn), content.WasStale) {
		return true
	}
	was := m.table.Cell(row, source.SourceColumn)
	if was.Text == "" || was.Text == m.phrase.Source || isSpreadsheetRewrite(was.Text, m.phrase.Source) {
		return false
	}
	// A spreadsheet may take a guard off, or change spacing and the way that an accent is stored.
	words := func(text string) []string { return strings.Fields(expr.Normalize(table.Clean(text))) }
	return !slices.Equal(words(m.project.Renamed.InText(was.Text)), words(m.phrase.Source))
}

func (m *matcher) problem(code content.Code, at content.Place, format string, args ...any) problemBuilder {
	problem := m.report.reportAt(code, at, format, args...)
	problem.Step = m.phrase.Step
	return problem
}

// inCell finds a part of the translation in the file, or else gives its whole cell.
func (m *matcher) inCell(offset, length int) content.Place {
	at := m.place(m.cell)
	if end := min(offset+length, len(m.cell.Text)); offset < end {
		if found := strings.Index(at.Text(), m.cell.Text[:end]); found >= 0 {
			return content.Place{File: at.File, Start: at.Start + found + offset, End: at.Start + found + end}
		}
	}
	return at
}

// compile gives nil for a translation with an error.
func (m *matcher) compile(text string) *expr.Template {
	m.misnamed = 0
	template, err := expr.CompileTemplate(text, m)
	if err == nil {
		return &template
	}
	m.report.reportCompileError(err, m.place(m.cell), m.inCell, keepNames).Step = m.phrase.Step
	return nil
}

const keepNames = "Names between { and } are not translated."

// DeclaredLists is part of [expr.Scope].
func (m *matcher) DeclaredLists() *expr.Lists { return m.project.ByName.ItemOrder }

// TextLanguage is part of [expr.Scope].
func (m *matcher) TextLanguage() string { return m.language }

// Resolve gives a name in a translation its meaning.
func (m *matcher) Resolve(ref expr.Ref) (*expr.Node, error) {
	p := m.project
	node, err := content.Scope{Project: p, In: m.phrase.Step.Sequence}.Resolve(ref)
	report := func(code content.Code, format string, names ...iter.Seq[string]) {
		const mostInACell = 10 // since each is searched for from the cell's start
		m.misnamed++
		if m.misnamed <= mostInACell {
			m.problem(code, m.inCell(ref.Offset, len(ref.Name)), format, short(ref.Name)).
				suggest(m.report.speller.nearest(ref.Name, names...), keepNames)
		}
	}
	switch {
	case ref.Kind == expr.RefSequence && p.Sequence(ref.Name) == nil:
		report(content.MissingSequence, "There is no sequence “%s”.", maps.Keys(p.ByName.Sequences))
	case err != nil && (ref.Kind == expr.RefTaken || ref.Kind == expr.RefCanTake):
		report(content.UnknownName, "No tree has a node “%s”.", maps.Keys(p.ByName.Nodes))
	case err != nil || ref.Kind == expr.RefLeaf && node.Op == expr.OpConstant:
		report(content.UnknownName, "“%s” is not a variable or a key of the project.",
			maps.Keys(p.ByName.Variables), maps.Keys(p.ByName.Keys))
	default:
		return node, nil
	}
	return nil, errReported
}
