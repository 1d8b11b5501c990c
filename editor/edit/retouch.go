package edit

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/content/source"
)

// spelling ties the characters of a scalar's text to their bytes in the file.
// It leaves out white space, which is all that folding changes.
type spelling struct {
	quote        byte
	starts, ends map[int]int
}

func spellingOf(t page, n *source.Node) spelling {
	s, at := spelling{starts: map[int]int{}, ends: map[int]int{}}, t.body(n)
	if t.header(n) != "" {
		at = t.lineEnd(at)
	} else if n.Quoted && (t.has(at, '"') || t.has(at, '\'')) {
		s.quote, at = t[at], at+1
	}
	for i, want := range n.Text {
		for !unicode.IsSpace(want) && at < int(n.End) {
			r, size := s.next(string(t[at:n.End]))
			if at += size; r == want {
				s.starts[i], s.ends[i+utf8.RuneLen(r)] = at-size, at
				break
			} else if !unicode.IsSpace(r) {
				return s
			}
		}
	}
	return s
}

// next reads one character, which may be escaped.
func (s spelling) next(raw string) (r rune, size int) {
	switch {
	case s.quote == '\'' && strings.HasPrefix(raw, "''"):
		return '\'', 2
	case s.quote != '"' || raw[0] != '\\':
		return utf8.DecodeRuneInString(raw)
	case strings.HasPrefix(raw, `\/`):
		return '/', 2
	}
	r, _, rest, err := strconv.UnquoteChar(raw, '"')
	if err != nil { // a line that is continued, or an escaped space
		return ' ', 1
	}
	return r, len(raw) - len(rest)
}

// inFile gives the bytes of a range of the text, unless it starts or ends amid white space.
func (s spelling) inFile(start, end int) (from, to int, ok bool) {
	from, hasFrom := s.starts[start]
	to, hasTo := s.ends[end]
	if !hasFrom || start == end && hasTo {
		from, hasFrom = s.ends[start]
	}
	if !hasTo {
		to, hasTo = s.starts[end]
	}
	return from, to, hasFrom && hasTo && from <= to
}

func (s spelling) escaped(text string) string {
	switch s.quote {
	case '\'':
		return strings.ReplaceAll(text, "'", "''")
	case '"':
		return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text)
	}
	return text
}

// retouched changes only the words that differ, which keeps a text's folding and
// its escapes. It gives nil if the result would not read as the new text.
func (w *writer) retouched(p *part, column int, inFlow bool) []Splice {
	t, n := w.pageOf(p.file), p.node
	if n.Kind != source.Scalar || p.kind != source.Scalar || n.Alias || n.Decorated || p.unanchor || w.careful {
		return nil
	}
	raw := string(t[n.Start:n.End])
	if !p.retouch && !strings.ContainsAny(raw, "\r\n") || raw == n.Text || strings.TrimSpace(p.text) == "" ||
		strings.ContainsFunc(strings.ReplaceAll(p.text, "\n", ""), needsEscape) {
		return nil
	}
	letters, splices := spellingOf(t, n), differences(n.Text, p.text)
	for i, s := range splices {
		from, to, ok := letters.inFile(s.Start, s.End)
		if !ok || i > 0 && from < splices[i-1].End {
			return nil
		}
		splices[i] = Splice{from, to, letters.escaped(s.Text)}
	}
	before, after := spaces(column)+"k: ", "\n"
	if inFlow {
		before, after = `{"k": `, "}"
	} else if int(n.End) == len(p.file.Text) {
		after = ""
	}
	trial := source.Parse(p.file.Name, []byte(before+splicedRange(string(t), int(n.Start), int(n.End), splices)+after))
	if len(trial.Faults) > 0 || len(trial.Documents) != 1 || len(trial.Documents[0].Items) != 2 || !p.fits(&trial.Documents[0].Items[1]) {
		return nil
	}
	return splices
}
