package ir

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
)

// The codes of an import's own problems.
const (
	NotImported content.Code = "not-imported" // meaning that is lost
	Dropped     content.Code = "dropped"      // styling, pictures and positions
	Changed     content.Code = "changed"      // the same meaning, under another name or in another form
)

// Place is a line and a column of a source file, both from 1.
type Place struct {
	File         string
	Line, Column int
}

func (at Place) problem(severity content.Severity, code content.Code, message string) content.Problem {
	return content.Problem{
		Severity: severity, Code: code, File: at.File, Line: max(at.Line, 1), Column: max(at.Column, 1),
		Message: message,
	}
}

// Report collects what an import has to tell.
type Report struct {
	Problems []content.Problem
	// Refused says that nothing may be written.
	Refused bool

	listed    map[listedAt]bool
	sizes     map[string]size // by file
	overLimit bool
}

type listedAt struct {
	Place
	message string
}

// Add lists a problem, unless it is listed already.
func (r *Report) Add(at Place, severity content.Severity, code content.Code, message string) {
	if r.listed == nil {
		r.listed = map[listedAt]bool{}
	}
	if len(r.Problems) == MaxSteps {
		r.RefuseAsTooLarge(at, "200,000 entries in the report.")
	}
	if !r.listed[listedAt{at, message}] && !r.overLimit {
		r.listed[listedAt{at, message}] = true
		r.Problems = append(r.Problems, at.problem(severity, code, message))
	}
}

// Warn lists something that costs no meaning.
func (r *Report) Warn(at Place, code content.Code, format string, args ...any) {
	r.Add(at, content.Warning, code, fmt.Sprintf(format, args...))
}

// Lose lists source text whose meaning is not carried over, and gives the note that keeps it.
func (r *Report) Lose(at Place, text, cause string) (note string) {
	r.CountText(at, text)
	r.Add(at, content.Error, NotImported, fmt.Sprintf("%s “%s” is kept in a note.", cause, Excerpt(text)))
	return fmt.Sprintf("Not imported from line %d: %s", at.Line, strings.TrimSpace(text))
}

// Lost is like [Report.Lose], but gives a step that holds the note.
func (r *Report) Lost(at Place, text, cause string) *Step { return Note(at, r.Lose(at, text, cause)) }

// Refuse gives a reason to write nothing.
func (r *Report) Refuse(at Place, code content.Code, format string, args ...any) {
	r.Add(at, content.Error, code, fmt.Sprintf(format, args...))
	r.Refused = true
}

// Sorted gives the problems by file and place.
func (r *Report) Sorted() []content.Problem {
	slices.SortStableFunc(r.Problems, func(a, b content.Problem) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return r.Problems
}

// Excerpt cuts text down to what fits in a message.
func Excerpt(text string) string { return ellipsis.FirstLine(strings.TrimSpace(text), 80) }
