package treetable

import (
	"fmt"

	"github.com/plotloom/plotloom/editor/exchange/draft"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// wholeFile is the place of a problem that is in no one cell.
var wholeFile source.Cell

func (t *importer) place(at source.Cell) draft.Place {
	return draft.Place{File: t.file, Line: at.Line, Column: at.Column}
}

// spend counts all twice, so that a table that can be imported can also update its tree, which is twice the work.
func (t *importer) spend(at source.Cell, parts int) bool { return t.Spend(t.place(at), 2*parts) }

// spendOn counts the work on a row. An update looks at its empty cells too, and searches it for each field.
func (t *importer) spendOn(row source.Row, columns int) bool {
	parts := 2*draft.StepParts + columns/4
	for _, at := range row {
		if at.Text != "" {
			parts += 2 + columns/100 + draft.TextParts(at.Text)
		}
	}
	return t.spend(row[0], parts)
}

func (t *importer) report(at source.Cell, severity content.Severity, code content.Code, message string) {
	if at.Row > 0 {
		message = "Cell " + at.Name() + ": " + message
	}
	t.Add(t.place(at), severity, code, message)
}

func (t *importer) warn(at source.Cell, code content.Code, format string, args ...any) {
	t.report(at, content.Warning, code, fmt.Sprintf(format, args...))
}

// lose reports a cell whose meaning is not carried over, and keeps its text in a note. An update is refused for it.
func (t *importer) lose(notes *[]string, at source.Cell, code content.Code, cause string) {
	if !t.spend(at, draft.TextParts(at.Text)) {
		return
	}
	if t.tree != nil {
		t.refuse(at, code, cause+" The cell holds “"+draft.Short(at.Text)+"”.")
		return
	}
	t.report(at, content.Error, code, cause+" The text “"+draft.Short(at.Text)+"” is kept in a note.")
	note := fmt.Sprintf("Not imported from cell %s: %s", at.Name(), at.Text)
	if len(*notes) == 0 || (*notes)[len(*notes)-1] != note {
		*notes = append(*notes, note)
	}
}

func (t *importer) refuse(at source.Cell, code content.Code, message string) {
	t.report(at, content.Error, code, message)
	t.Refused = true
}

func (t *importer) refuseTaken(at source.Cell, what, name string, place content.Place, advice string) {
	t.refuse(at, content.DuplicateName, fmt.Sprintf("The project already has “%s”, %s, at %s:%d. %s", name, what, place.File.Name, place.Line(), advice))
}
