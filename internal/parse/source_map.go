package parse

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/source"
)

// SourceMap ties the characters of a scalar's text to their bytes in the file, across escapes and folded lines.
// It leaves out white space, which is all that folding changes.
type SourceMap struct {
	// Node is the scalar.
	Node *source.Node

	quote byte
	// letters has, at the offset in the text of each character, its range in the file. The rest are empty.
	letters []byteRange
}

type byteRange struct{ start, end int32 }

// NewSourceMap works out how a scalar of the file is spelled. For an alias, it ties nothing.
func NewSourceMap(f *source.File, n *source.Node) SourceMap {
	s := SourceMap{Node: n}
	if n.Alias || n.Text == "" {
		return s
	}
	s.letters = make([]byteRange, len(n.Text))
	typed := f.Text[:n.End]
	at := skipProperties(typed, int(n.Start), true)
	if n.Quoted && at < len(typed) {
		switch typed[at] {
		case '|', '>':
			at = endOfLine(typed, at)
		case '"', '\'':
			s.quote = typed[at]
			at++
		}
	}
	for i, want := range n.Text {
		for !unicode.IsSpace(want) && at < len(typed) {
			r, size := s.next(typed[at:])
			at += size
			if r == want {
				s.letters[i] = byteRange{int32(at - size), int32(at)}
				break
			}
			if !unicode.IsSpace(r) {
				return s
			}
		}
	}
	return s
}

// yamlEscapes are those that YAML has and Go lacks.
var yamlEscapes = map[byte]rune{'0': 0, 'e': '\x1b', 'N': '\u0085', '_': '\u00a0', 'L': '\u2028', 'P': '\u2029'}

// next reads one character, which may be escaped.
func (s SourceMap) next(typed string) (r rune, size int) {
	switch {
	case s.quote == '\'' && strings.HasPrefix(typed, "''"):
		return '\'', 2
	case s.quote != '"' || typed[0] != '\\' || len(typed) == 1:
		return utf8.DecodeRuneInString(typed)
	}
	if r, known := yamlEscapes[typed[1]]; known {
		return r, 2
	}
	r, size = jsonEscape(typed)
	if size > 0 {
		return r, size
	}
	r, _, rest, err := strconv.UnquoteChar(typed, '"')
	if err != nil { // a line that is continued, or an escaped space
		return ' ', 1
	}
	return r, len(typed) - len(rest)
}

// InFile gives the bytes of a range of the text, unless it starts or ends amid white space.
func (s SourceMap) InFile(start, end int) (from, to int, ok bool) {
	from, hasFrom := s.startOf(start)
	to, hasTo := s.endBefore(end)
	if !hasFrom || start == end && hasTo {
		from, hasFrom = s.endBefore(start)
	}
	if !hasTo {
		to, hasTo = s.startOf(end)
	}
	return from, to, hasFrom && hasTo && from <= to
}

// startOf gives where the character at an offset of the text starts in the file.
func (s SourceMap) startOf(offset int) (at int, tied bool) {
	if offset >= len(s.letters) {
		return 0, false
	}
	return int(s.letters[offset].start), s.letters[offset].end > 0
}

// endBefore gives where the character before an offset of the text ends in the file.
func (s SourceMap) endBefore(offset int) (at int, tied bool) {
	if offset == 0 || offset > len(s.letters) {
		return 0, false
	}
	_, size := utf8.DecodeLastRuneInString(s.Node.Text[:offset])
	end := s.letters[offset-size].end
	return int(end), end > 0
}

// Escaped spells text to stand inside the scalar.
func (s SourceMap) Escaped(text string) string {
	switch s.quote {
	case '\'':
		return strings.ReplaceAll(text, "'", "''")
	case '"':
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text)
	}
	return text
}
