package parse

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/plotloom/plotloom/internal/source"
)

// yaml.v3 says where a node starts, but not where it ends. These functions work that out.

// skipProperties moves past the anchor and the tag in front of a scalar, and on to its value if it has one.
func skipProperties(text string, at int, hasValue bool) int {
	for at < len(text) && (text[at] == '&' || text[at] == '!') {
		anchor := text[at] == '&'
		for at++; at < len(text) && !isSpace(text[at]) && (!anchor || isAnchorByte(text[at])); {
			at++
		}
		if !hasValue {
			break
		}
		at = skipBlank(text, at)
	}
	return at
}

func isSpace(b byte) bool { return b == ' ' || b == '\t' || b == '\n' || b == '\r' }

func isAnchorByte(b byte) bool {
	return b == '_' || b == '-' || b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
}

// skipBlank moves past white space and comments.
func skipBlank(text string, at int) int {
	for at < len(text) && (isSpace(text[at]) || text[at] == '#') {
		if text[at] == '#' {
			at = endOfLine(text, at)
		} else {
			at++
		}
	}
	return at
}

func endOfLine(text string, at int) int {
	if found := strings.IndexAny(text[at:], "\r\n"); found >= 0 {
		return at + found
	}
	return len(text)
}

func scalarEnd(text string, start int, y *yaml.Node) int {
	switch {
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		end, _ := quoteEnd(text, start)
		return end
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return foldedEnd(text, endOfLine(text, start), y.Value)
	case strings.HasPrefix(text[start:], y.Value):
		return start + len(y.Value)
	}
	return foldedEnd(text, start, y.Value)
}

// quoteEnd gives the offset just past the quote that closes the one at start.
func quoteEnd(text string, start int) (end int, closed bool) {
	for i := start + 1; i < len(text); i++ {
		switch quote := text[start]; {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			return i + 1, true
		}
	}
	return len(text), false
}

// foldedEnd finds the end of unquoted text that spans lines. Folding changes only its white space.
func foldedEnd(text string, at int, value string) int {
	for _, r := range value {
		if r == ' ' || r == '\t' || source.IsBreak(r) {
			continue
		}
		at += max(0, strings.IndexRune(text[at:], r))
		at = min(len(text), at+utf8.RuneLen(r))
	}
	return at
}

// flowEnd finds the bracket that closes a collection whose last item ends at from.
func flowEnd(text string, from int) int {
	for at := skipBlank(text, from); at < len(text); at = skipBlank(text, at+1) {
		if text[at] == ']' || text[at] == '}' {
			return at + 1
		}
	}
	return from
}
