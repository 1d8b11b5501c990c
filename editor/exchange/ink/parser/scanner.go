package parser

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// scanner is a position in a script from which the comments have been taken out.
type scanner struct {
	report     *ir.Report
	path, text string
	pos        int
	lineStarts []int
	comments   []comment // those that no statement has taken yet
	depth      int
}

type comment struct {
	line int
	text string
}

// refused is the panic that ends the reading of a file, once the report says why.
type refused struct{}

func newScanner(path, text string, report *ir.Report) scanner {
	s := scanner{report: report, path: path, lineStarts: []int{0}}
	s.removeComments(text)
	for line := range strings.Lines(s.text) {
		s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+len(line))
	}
	return s
}

// removeComments keeps each line where it was. As in ink, “//” starts a comment even inside a string.
func (s *scanner) removeComments(text string) {
	var kept strings.Builder
	line := 1
	for {
		before, rest, found := strings.Cut(text, "/")
		kept.WriteString(before)
		line += strings.Count(before, "\n")
		var body string
		switch {
		case !found:
			s.text = kept.String() + "\n"
			return
		case strings.HasPrefix(rest, "/"):
			body, _, _ = strings.Cut(rest[1:], "\n")
			text = rest[1+len(body):]
		case strings.HasPrefix(rest, "*"):
			body, text, _ = strings.Cut(rest[1:], "*/")
		default:
			kept.WriteByte('/')
			text = rest
		}
		if strings.ContainsFunc(body, isNameRune) {
			s.comments = append(s.comments, comment{line, strings.TrimSpace(body)})
		}
		breaks := strings.Count(body, "\n")
		kept.WriteString(strings.Repeat("\n", breaks))
		line += breaks
	}
}

func (s *scanner) line(pos int) int {
	line, _ := slices.BinarySearch(s.lineStarts, min(pos, len(s.text)-1)+1)
	return line
}

func (s *scanner) here() Origin { return Origin{At: ir.Place{File: s.path, Line: s.line(s.pos)}} }

// takeComments gives the comments up to the end of the present line.
func (s *scanner) takeComments() (texts []string) {
	for line := s.line(s.pos); len(s.comments) > 0 && s.comments[0].line <= line; {
		texts, s.comments = append(texts, s.comments[0].text), s.comments[1:]
	}
	return texts
}

func (s *scanner) fail(pos int, format string, args ...any) {
	line := s.line(pos)
	column := utf8.RuneCountInString(s.text[s.lineStarts[line-1]:pos]) + 1
	s.report.Refuse(ir.Place{File: s.path, Line: line, Column: column}, content.Syntax, format, args...)
	panic(refused{})
}

// descend counts a level of nesting, which the caller takes off depth again.
func (s *scanner) descend() {
	s.depth++
	if s.depth > ir.MaxNesting {
		s.fail(s.pos, "This is nested past the limit of %d levels.", ir.MaxNesting)
	}
	if !s.report.CountTokens(s.here().At, 1) {
		panic(refused{})
	}
}

func (s *scanner) atEnd() bool { return s.pos == len(s.text) }

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.text[s.pos:], prefix) }

func (s *scanner) take(prefix string) bool {
	found := s.sees(prefix)
	if found {
		s.pos += len(prefix)
	}
	return found
}

// takeSpaced is take, with the spaces before the prefix, and after it if it is there.
func (s *scanner) takeSpaced(prefix string) bool {
	s.spaces()
	found := s.take(prefix)
	s.spaces()
	return found
}

func (s *scanner) expect(prefix, message string) {
	if !s.takeSpaced(prefix) {
		s.fail(s.pos, "%s", message)
	}
}

func (s *scanner) takeAll(characters string) string {
	start := s.pos
	for !s.atEnd() && strings.IndexByte(characters, s.text[s.pos]) >= 0 {
		s.pos++
	}
	return s.text[start:s.pos]
}

func (s *scanner) spaces() { s.takeAll(" \t") }

func (s *scanner) blankLines() { s.takeAll(" \t\n") }

func (s *scanner) restOfLine() string {
	rest, _, _ := strings.Cut(s.text[s.pos:], "\n")
	s.pos += len(rest)
	return strings.TrimSpace(rest)
}

func isNameRune(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.M, unicode.Nd) }

// name takes a name, which may start with a digit but is no number. It gives "" if there is none.
func (s *scanner) name() string {
	rest := s.text[s.pos:]
	name := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isNameRune))]
	if strings.Trim(name, digits) == "" {
		return ""
	}
	s.pos += len(name)
	return name
}

const digits = "0123456789"

func (s *scanner) expectName(message string) string {
	s.spaces()
	name := s.name()
	if name == "" {
		s.fail(s.pos, "%s", message)
	}
	return name
}

// dottedName takes a name such as “knot.stitch”.
func (s *scanner) dottedName() string {
	name := s.name()
	for name != "" {
		end := s.pos
		if !s.takeSpaced(".") {
			s.pos = end
			break
		}
		part := s.name()
		if part == "" {
			s.pos = end
			break
		}
		name += "." + part
	}
	return name
}

// word takes a keyword, and the spaces after it.
func (s *scanner) word(word string) bool {
	start := s.pos
	if s.sees(word) && s.name() == word {
		s.spaces()
		return true
	}
	s.pos = start
	return false
}
