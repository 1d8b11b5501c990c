package expr

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenNumber
	tokenString
	tokenSign // an operator, a bracket or a reserved word
)

type token struct {
	kind       tokenKind
	text       string // a string's is unescaped
	start, end int
}

// Longer signs come first, so that they win over their own first character.
var signs = []string{
	"==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "<", ">", "=", "+", "-", "*", "/", "%", "(", ")", ",", "}",
	"[", "]",
}

// scan reads the token at or after offset.
func scan(text string, offset int) (token, error) {
	rest := strings.TrimLeftFunc(text[offset:], unicode.IsSpace)
	start := len(text) - len(rest)
	first, _ := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return token{start: start, end: start}, nil
	case first == '"' || first == '\'':
		return scanString(text, start)
	case IsNameRune(first):
		kind, part := tokenName, IsNameRune
		if unicode.IsDigit(first) {
			kind, part = tokenNumber, func(r rune) bool { return r == '.' || IsNameRune(r) }
		}
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, part))]
		if IsReserved(word) {
			kind = tokenSign
		}
		return token{kind, word, start, start + len(word)}, nil
	}
	for _, sign := range signs {
		if strings.HasPrefix(rest, sign) {
			return token{tokenSign, sign, start, start + len(sign)}, nil
		}
	}
	return token{}, errorAt(start, "%s", strangeSign(first))
}

func strangeSign(r rune) string {
	switch r {
	case '&':
		return "Write “and” in place of “&”."
	case '|':
		return "Write “or” in place of “|”."
	case '!':
		return "Write “not” in place of “!”."
	case '$':
		return "A variable needs no “$” here: write just its name."
	case '“', '”', '„', '‘', '’', '«', '»':
		return `Text in an expression takes straight quotes, "like this", not curly ones.`
	case '{':
		return "Braces insert values into lines. In an expression, write the name without them."
	case '–', '—', '−':
		return "Write “-” in place of the long dash “" + string(r) + "”."
	case '×':
		return "Write “*” in place of “×”."
	case '≠':
		return "Write “!=” in place of “≠”."
	case '≥':
		return "Write “>=” in place of “≥”."
	case '≤':
		return "Write “<=” in place of “≤”."
	}
	if unicode.Is(unicode.Cf, r) {
		return fmt.Sprintf("An invisible character (%U) stands here. Delete it, or type the expression again.", r)
	}
	return "The sign " + strconv.QuoteRune(r) + " has no meaning in an expression."
}

func scanString(text string, start int) (token, error) {
	var value strings.Builder
	for i := start + 1; i < len(text); i++ {
		c := text[i]
		if c == text[start] {
			return token{tokenString, value.String(), start, i + 1}, nil
		}
		if c == '\\' && i+1 < len(text) {
			// Any other backslash is itself, as in "C:\games".
			if known := strings.IndexByte(`"'\n`, text[i+1]); known >= 0 {
				c = "\"'\\\n"[known]
				i++
			}
		}
		value.WriteByte(c)
	}
	return token{}, errorAt(start, "The text that starts with %c is never closed. Add a %[1]c at its end.", text[start])
}
