package syntax

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

// token is a literal, a Var, a Word, or a sign. The end is a sign with no text.
type token struct {
	op   ir.Op
	text string
}

const punctuation ir.Op = "sign"

var (
	numeral = regexp.MustCompile(`^(\d+(\.\d+)?|\.\d+)`)
	// Longer signs come first, so that they win over their own beginnings.
	longOperators = []string{"===", "!==", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "++", "--"}
)

// IsQuoteAt reports whether a text in quotes starts at an offset. An apostrophe after a word starts none.
func IsQuoteAt(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	return text[at] == '"' || text[at] == '\'' && !expr.IsNameRune(before) && before != ')'
}

// Quoted reads the text in quotes that source starts with. Its length is 0 if it is never closed.
func Quoted(source string) (text string, length int) {
	var value []byte
	for i := 1; i < len(source); i++ {
		c := source[i]
		if c == source[0] {
			return string(value), i + 1
		}
		if c == '\\' && i+1 < len(source) {
			if known := strings.IndexByte(`"'\n`, source[i+1]); known >= 0 {
				c = "\"'\\\n"[known]
				i++
			}
		}
		value = append(value, c)
	}
	return "", 0
}

// IndexOutsideQuotes gives the offset of the first mark that is not in a quoted text, or -1.
func IndexOutsideQuotes(source, mark string) int {
	for i := 0; i < len(source); i++ {
		if strings.HasPrefix(source[i:], mark) {
			return i
		}
		if IsQuoteAt(source, i) {
			_, length := Quoted(source[i:])
			if length == 0 {
				break
			}
			i += length - 1
		}
	}
	return -1
}

func (p *parser) scan(source string) {
	for at := 0; p.err == nil; {
		rest := strings.TrimLeftFunc(source[at:], unicode.IsSpace)
		at = len(source) - len(rest)
		if rest == "" {
			return
		}
		next, length := scanToken(source, at)
		switch {
		case length == 0:
			p.fail("A text in quotes is never closed.")
		case next.op == punctuation && strings.ContainsAny(next.text, "“”„‘’«»"):
			p.fail(`A word processor has curled the quotes. Type them straight, as in "text".`)
		case len(p.tokens) == maxTokens:
			p.fail("This expression is past the limit of %d parts.", maxTokens)
		}
		p.tokens = append(p.tokens, next)
		at += length
	}
}

func scanToken(source string, at int) (next token, length int) {
	rest := source[at:]
	first, length := utf8.DecodeRuneInString(rest)
	switch {
	case IsQuoteAt(source, at):
		text, length := Quoted(rest)
		return token{ir.Text, text}, length
	case strings.HasPrefix(rest, "'s"):
		return token{punctuation, "'s"}, 2
	case (first == '.' || unicode.IsDigit(first)) && numeral.MatchString(rest):
		digits := numeral.FindString(rest)
		if first == '.' {
			return token{ir.Number, "0" + digits}, len(digits)
		}
		return token{ir.Number, digits}, len(digits)
	case first == '$' || expr.IsNameRune(first):
		word := rest[:len(rest)-len(strings.TrimLeftFunc(rest[length:], expr.IsNameRune))]
		if (first == '$' || first == '_') && len(word) > 1 {
			return token{ir.Var, expr.Normalize(word)}, len(word)
		}
		return token{ir.Word, word}, len(word)
	}
	for _, long := range longOperators {
		if strings.HasPrefix(rest, long) {
			return token{punctuation, long}, len(long)
		}
	}
	return token{punctuation, rest[:length]}, length
}
