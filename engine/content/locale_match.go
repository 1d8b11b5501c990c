package content

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/content/source"
	"github.com/plotloom/plotloom/engine/content/table"
	"github.com/plotloom/plotloom/engine/expr"
)

// matching is a table's rows, each with the phrase that it translates.
type matching struct {
	byID     map[string]*Translation
	counts   Counts
	problems []Problem
}

// matcher reads a table against a project, and changes neither.
type matcher struct {
	project *Project
	table   *source.Strings
	// report is a linker of its own, which only collects the table's problems.
	report *linker
	phrase Phrase     // the one being read,
	cell   table.Cell // and its translation
	// misnamed counts the wrong names in that cell.
	misnamed int
}

func match(p *Project, file *source.File) *matching {
	m := &matcher{project: p, table: file.Strings, report: &linker{p: &Project{}, site: site{file: file}}}
	m.report.reportFaults()
	rows := m.rowsByID()
	m.adoptCharacters(rows)
	m.adoptNumbers(rows)
	result := &matching{byID: make(map[string]*Translation, len(rows))}
	for m.phrase = range p.Phrases() {
		status := Missing
		if row := rows[m.phrase.ID]; row != nil {
			delete(rows, m.phrase.ID)
			translation := m.read(row)
			result.byID[m.phrase.ID], status = translation, translation.Status
		}
		result.counts.add(status)
	}
	for _, row := range rows {
		if m.text(row, source.TranslationColumn) != "" {
			result.counts.Unused++
		}
	}
	m.report.sortProblems()
	result.problems = m.report.p.Problems
	return result
}

func (c *Counts) add(status TranslationStatus) {
	switch status {
	case Translated:
		c.Translated++
	case Stale:
		c.Stale++
	default:
		c.Missing++
	}
}

func (m *matcher) text(row table.Row, column source.Column) string {
	return m.table.Cell(row, column).Text
}

func (m *matcher) says(row table.Row, status TranslationStatus) bool {
	return strings.EqualFold(m.text(row, source.StatusColumn), string(status))
}

func (m *matcher) place(cell table.Cell) Place { return Place{m.report.file, cell.Start, cell.End} }

func (m *matcher) read(row table.Row) *Translation {
	m.cell = m.table.Cell(row, source.TranslationColumn)
	if m.cell.Text == "" {
		return &Translation{Text: m.phrase.Source, Status: Missing, Place: m.place(row[0]), Row: row}
	}
	t := &Translation{Text: m.cell.Text, Status: Translated, Place: m.place(m.cell), Row: row}
	if m.phrase.Source != strings.TrimSpace(m.phrase.Source) { // then the spaces around its translation are no padding
		t.Text = table.Unguard(m.cell.Typed)
	}
	if cause := m.damage(row); cause != "" {
		m.problem(BadValue, t.Place, "%s", cause)
		if t.Broken = true; m.phrase.Step == nil {
			t.Text = m.phrase.Source
		}
	}
	if m.isStale(row) {
		t.Status = Stale
		m.problem(StaleTranslation, t.Place, "The source has changed since this was translated, and is now “%s”. Update the table with “plotloom strings”, "+
			"bring the translation in line, and clear its status.", short(m.phrase.Source))
	}
	if m.phrase.Step != nil && !t.Broken {
		t.Text = m.project.Renamed.InText(t.Text)
		t.template = m.compile(t.Text)
		t.Broken = t.template == nil
	}
	return t
}

func (m *matcher) isStale(row table.Row) bool {
	if m.says(row, Stale) || m.says(row, Unused) && strings.HasSuffix(m.text(row, source.NoteColumn), WasStale) {
		return true
	}
	was := m.table.Cell(row, source.SourceColumn)
	if was.Text == "" || was.Text == m.phrase.Source || isRespelt(was.Text, m.phrase.Source) {
		return false
	}
	// A spreadsheet may take a guard off, or change spacing and the way that an accent is stored.
	words := func(text string) []string { return strings.Fields(expr.Normalize(table.Clean(text))) }
	return !slices.Equal(words(m.project.Renamed.InText(was.Text)), words(m.phrase.Source))
}

func (m *matcher) problem(code Code, at Place, format string, args ...any) *Problem {
	problem := m.report.reportAt(code, at, format, args...)
	problem.Step = m.phrase.Step
	return problem
}

// inCell finds a part of the translation in the file, or else gives its whole cell.
func (m *matcher) inCell(offset, length int) Place {
	at := m.place(m.cell)
	if end := min(offset+length, len(m.cell.Text)); offset < end {
		if found := strings.Index(at.Text(), m.cell.Text[:end]); found >= 0 {
			return Place{at.File, at.Start + found + offset, at.Start + found + end}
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
	if problem := m.report.reportCompileError(err, m.place(m.cell), m.inCell, keepNames); problem != nil {
		problem.Step = m.phrase.Step
	}
	return nil
}

const keepNames = "Names between { and } are not translated."

// Resolve gives a name in a translation its meaning.
func (m *matcher) Resolve(ref expr.Ref) (*expr.Node, error) {
	p := m.project
	node, err := trialScope{p}.Resolve(ref)
	report := func(code Code, format string, names ...iter.Seq[string]) {
		const mostInACell = 10 // since each is searched for from the cell's start
		if m.misnamed++; m.misnamed <= mostInACell {
			m.problem(code, m.inCell(ref.Offset, len(ref.Name)), format, short(ref.Name)).suggest(m.report.speller.nearest(ref.Name, names...), keepNames)
		}
	}
	switch {
	case ref.Kind == expr.RefSequence && p.Sequence(ref.Name) == nil:
		report(MissingSequence, "There is no sequence “%s”.", maps.Keys(p.sequences))
	case err != nil && (ref.Kind == expr.RefTaken || ref.Kind == expr.RefCanTake):
		report(UnknownName, "No tree has a node “%s”.", maps.Keys(p.nodes))
	case err != nil || ref.Kind == expr.RefLeaf && node.Op == expr.OpConstant:
		report(UnknownName, "“%s” is not a variable or a key of the project.", maps.Keys(p.variables), maps.Keys(p.keys))
	default:
		return node, nil
	}
	return nil, errReported
}
