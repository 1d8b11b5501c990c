package treetable

// This file reports problems at their cells.

import (
	"fmt"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/numtext"
	"github.com/plotloom/plotloom/internal/source"
)

// wholeFile is the place of a problem that is in no one cell.
var wholeFile source.Cell

func (t *importer) report(at source.Cell, severity content.Severity, code content.Code, message string) {
	t.Add(t.place(at), severity, code, t.about(at, message))
}

func (t *importer) warn(at source.Cell, code content.Code, format string, args ...any) {
	t.report(at, content.Warning, code, fmt.Sprintf(format, args...))
}

// repeated is a warning that stands in the report for all of its kind.
type repeated struct {
	index, others int
	message       string
}

// warnOnce lists only the first warning of a format, with a count of the others.
func (t *importer) warnOnce(at source.Cell, code content.Code, format string, args ...any) {
	if first := t.repeats[format]; first != nil {
		first.others++
		t.Problems[first.index].Message = fmt.Sprintf("%s The same goes for %s below it.", first.message,
			numtext.Amount(float64(first.others), "cells"))
		return
	}
	index := len(t.Problems)
	t.warn(at, code, format, args...)
	if index < len(t.Problems) {
		t.repeats[format] = &repeated{index: index, message: t.Problems[index].Message}
	}
}

// lose reports a cell whose meaning is not carried over, and keeps its text in a note. An update is refused for it.
func (t *importer) lose(notes *[]string, at source.Cell, code content.Code, cause string) {
	if !t.CountText(t.place(at), at.Text) {
		return
	}
	if t.tree != nil {
		t.refuse(at, code, cause+" The cell holds “"+ir.Excerpt(at.Text)+"”.")
		return
	}
	t.report(at, content.Error, code, cause+" The text “"+ir.Excerpt(at.Text)+"” is kept in a note.")
	note := lostNote + t.nameOf(at) + ": " + at.Text
	if len(*notes) == 0 || (*notes)[len(*notes)-1] != note {
		*notes = append(*notes, note)
	}
}

func (t *importer) refuse(at source.Cell, code content.Code, message string) {
	t.report(at, content.Error, code, message)
	t.Refused = true
}

func (t *importer) refuseTaken(at source.Cell, what, name string, place content.Place, advice string) {
	t.refuse(at, content.DuplicateName, fmt.Sprintf("The project already has “%s”, %s, at %s:%d. %s",
		name, what, place.File.Name, place.Line(), advice))
}
