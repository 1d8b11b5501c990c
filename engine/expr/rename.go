package expr

import (
	"errors"
	"slices"
	"strings"
)

// RenameIn rewrites the names inside each {EXPR} of a template's source, and
// leaves every other byte alone. Marks keep their names.
func RenameIn(source string, rename func(kind RefKind, name string) string) string {
	var pieces []Piece
	if strings.Contains(source, "/") {
		pieces = Scan(source)
	}
	if !slices.ContainsFunc(pieces, Piece.IsTag) {
		return renameInserts(source, rename)
	}
	var out strings.Builder
	open := map[string]int{}
	for _, piece := range pieces {
		written := source[piece.Start:piece.End]
		switch piece.Kind {
		case OpeningTag:
			open[piece.Name]++
		case ClosingTag:
			open[piece.Name]--
		case Insert:
			// Inside a mark of its own name, a variable needs brackets, or it would be read as the mark's start.
			if name := strings.TrimSuffix(strings.TrimPrefix(written, "{("), ")}"); open[Normalize(name)] > 0 {
				written = "{" + name + "}"
			}
			written = renameInserts(written, rename)
			if name := written[1 : len(written)-1]; open[Normalize(name)] > 0 {
				written = "{(" + name + ")}"
			}
		default:
		}
		out.WriteString(written)
	}
	return out.String()
}

func renameInserts(source string, rename func(RefKind, string) string) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(source); at++ {
		if source[at] != '{' {
			continue
		}
		at++
		if at < len(source) && source[at] == '{' {
			continue
		}
		var called string // the function whose bracket was just opened
		p := newParser(source, at)
		for p.skipStrangeSigns() && !p.at("}") {
			followsComma := p.last.kind == tokenSign && p.last.text == ","
			t := p.advance()
			if followsComma && p.at("=") { // the name of a plural's form
				continue
			}
			if t.kind == tokenName && p.accept("(") {
				called = t.text
				continue
			}
			if renamed, changed := renameToken(t, source[t.start:t.start+1], called, rename); changed {
				out.WriteString(source[copied:t.start] + renamed)
				copied = t.end
			}
			called = ""
		}
		at = p.next.start
	}
	if copied == 0 {
		return source
	}
	return out.String() + source[copied:]
}

// skipStrangeSigns reads on past a sign such as “&”, and reports whether there is a next token.
func (p *parser) skipStrangeSigns() bool {
	for {
		fault, failed := errors.AsType[*Error](p.err)
		if !failed || fault.Limit || p.text[fault.Offset] == '"' || p.text[fault.Offset] == '\'' {
			return p.next.kind != tokenEnd
		}
		*p = *newParser(p.text, fault.Offset+1)
	}
}

// renameToken respells a name, or a string in the quote that it had.
func renameToken(t token, quote, called string, rename func(RefKind, string) string) (string, bool) {
	name := Normalize(t.text)
	if t.kind == tokenName {
		renamed := rename(RefValue, name)
		return renamed, renamed != name
	}
	if t.kind != tokenString {
		return "", false
	}
	renamed := name
	switch f, _ := functionNamed(called); f.op {
	case OpVisits, OpTurnsSince, opSequence:
		renamed = rename(RefSequence, name)
	case OpTaken, OpCanTake:
		renamed = rename(RefTaken, name)
	case OpRank:
		renamed = rename(RefRank, name)
	case OpItem, OpItems:
		renamed = rename(RefList, name)
	}
	if renamed == name {
		return "", false
	}
	return quote + strings.NewReplacer(`\`, `\\`, quote, `\`+quote).Replace(renamed) + quote, true
}
