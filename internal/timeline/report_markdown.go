package timeline

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/plotloom/plotloom/internal/ellipsis"
)

// markdown is a document. Users' text goes in only as code, since trackers make
// links of addresses, @names and #numbers anywhere else, whatever is escaped.
type markdown struct{ strings.Builder }

// paragraph writes a block, with an empty line before it.
func (m *markdown) paragraph(format string, args ...any) {
	if m.Len() > 0 {
		m.WriteByte('\n')
	}
	fmt.Fprintf(m, format+"\n", args...)
}

// section writes a heading and the lines under it, or nothing if there are none.
func (m *markdown) section(heading string, lines []string) {
	if len(lines) > 0 {
		m.paragraph("## %s", heading)
		m.paragraph("%s", strings.Join(lines, "\n"))
	}
}

// code gives any text as a code span.
func code(text string) string {
	text = oneLine(text)
	fence := fenceFor(text, "`")
	if strings.Trim(text, "` ") != text || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// codeBlock gives any lines as a fenced block.
func codeBlock(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	block := []string{""}
	for _, line := range lines {
		block = append(block, oneLine(line))
	}
	fence := fenceFor(strings.Join(block, "\n"), "```")
	block[0] = fence + "text"
	return append(block, fence)
}

func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

// oneLine shows line breaks and control characters as signs, and cuts a text that would swamp the report.
func oneLine(text string) string {
	const maxRunes = 1000
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', unicode.In(r, unicode.Zl, unicode.Zp):
			return '⏎'
		case r == '\t':
			return ' '
		case unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, ellipsis.Truncate(strings.ReplaceAll(text, "\r\n", "\n"), maxRunes))
}

// listOf gives the first items as a list, and counts the rest.
func listOf[T any](items []T, most int, text func(T) string) (lines []string) {
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, "- "+text(item))
	}
	if len(items) > most {
		lines = append(lines, fmt.Sprintf("- and %d more", len(items)-most))
	}
	return lines
}
