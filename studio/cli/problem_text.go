package cli

import (
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
)

// problem prints file:line:column: message, and on a terminal the source under it.
func (p *printer) problem(problem content.Problem) {
	severity := caution
	if problem.Severity == content.Error {
		severity = bad
	}
	p.line(strong.f("%s:%d:%d: ", problem.File, problem.Line, problem.Column), plain.of(problem.Message),
		severity.f(" [%s: %s]", problem.Severity, problem.Code))
	if file := problem.Place.File; p.terminal && file != nil && file.Text != "" {
		p.source(problem.Place, severity)
	}
}

// source prints the line that a place starts on, and marks the place. Of a long line it shows only that part.
func (p *printer) source(place content.Place, mark tone) {
	const context, longest = 50, 60
	start, line := place.File.Line(place.Line())
	from := min(place.Start-start, len(line))
	to := min(max(place.End-start, from), len(line))
	before, marked, after := lastRunes(line[:from], context), ellipsis.Truncate(line[from:to], longest), ""
	if len(marked) == to-from {
		after = ellipsis.Truncate(line[to:], context/2)
	}
	p.line(quiet.f("%6d │ ", place.Line()), plain.of(before+marked+after))
	p.line(quiet.of("       │ "), plain.of(strings.Repeat(" ", width(before))),
		mark.of(strings.Repeat("^", max(width(marked), 1))))
}

func lastRunes(text string, n int) string {
	const longestRune = 4
	if tail := []rune(text[max(len(text)-(n+1)*longestRune, 0):]); len(tail) > n {
		return "…" + string(tail[len(tail)-n:])
	}
	return text
}
