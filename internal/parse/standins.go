package parse

import (
	"regexp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"gopkg.in/yaml.v3"

	"github.com/plotloom/plotloom/internal/source"
)

// yaml.v3 refuses some characters where YAML 1.2 and JSON allow them. Each is hidden from it behind a stand-in, one
// character for another so that lines and columns stay true, and put back in the values that it has parsed.

// standInPlane is a plane of Unicode with no characters. A stand-in is its character, moved to that plane.
const standInPlane = 0xD0000

const backslashStandIn = string(rune(standInPlane + '\\'))

// hideMarks hides U+FEFF: yaml.v3 skips the first character of each line while one is at the start of its buffer.
func hideMarks(text string) string {
	return strings.ReplaceAll(text, source.ByteOrderMark, string(rune(standInPlane+'\uFEFF')))
}

// hideRefused hides all that yaml.v3 would wrongly refuse. It needs no context, since hiding too much is harmless.
func hideRefused(text string) string {
	var hidden strings.Builder
	hidden.Grow(len(text))
	escaped := false
	for i, r := range text {
		startsEscape := r == '\\' && !escaped
		escaped = startsEscape
		if startsEscape && isJSONOnlyEscape(text[i:]) || isRefusedAt(r, text[:i], text[i:]) {
			r += standInPlane
		}
		hidden.WriteRune(r)
	}
	return hideMarks(hidden.String())
}

var surrogateEscape = regexp.MustCompile(`^\\u(?i:d[89a-f][\da-f]{2})`)

func isJSONOnlyEscape(text string) bool {
	return strings.HasPrefix(text, `\/`) || surrogateEscape.MatchString(text)
}

// isRefusedAt judges a character, given the text before it and the text that it starts.
func isRefusedAt(r rune, before, from string) bool {
	switch r {
	case '?': // as in {text: Why?}
		startsKey := startsToken(before) && (len(from) == 1 || isSpace(from[1]))
		return !startsKey
	case ':': // as in [:smile]
		startsValue := strings.HasSuffix(before, ": ") || endsInAny(strings.TrimRight(before, " "), "[{,")
		return startsValue && len(from) > 1 && !isSpace(from[1])
	case '\t':
		return opensLiteralBlock(before)
	}
	return needsQuotes(r)
}

func endsInAny(text, signs string) bool {
	return text != "" && strings.IndexByte(signs, text[len(text)-1]) >= 0
}

// startsToken reports whether what follows a text may be the start of a token, and not the middle of a value.
func startsToken(before string) bool {
	trimmed := strings.TrimRight(before, " \t")
	return trimmed == "" || endsInAny(trimmed, "\r\n[{,") || trimmed != before && endsInAny(trimmed, "-?:")
}

// opensLiteralBlock reports whether a text ends in the “|” of a block, and the indentation of its first line.
func opensLiteralBlock(before string) bool {
	header := strings.TrimRight(before, " \r\n")
	if !strings.HasSuffix(before, " ") || !strings.ContainsAny(before[len(header):], "\r\n") {
		return false
	}
	header = strings.TrimRight(header, "-+")
	return strings.HasSuffix(header, ": |") || strings.HasSuffix(header, "- |")
}

// needsQuotes reports whether YAML allows a character only between quotes. JSON writers leave these unescaped.
func needsQuotes(r rune) bool {
	return r >= 0x7f && r < 0xa0 && r != '\u0085' || r == 0xfffe || r == 0xffff
}

const pairPattern = `\\u(?i:d[89ab][\da-f]{2})\\u(?i:d[c-f][\da-f]{2})`

var hiddenEscape = regexp.MustCompile(strings.ReplaceAll(`\\/|`+pairPattern, `\\`, backslashStandIn))

// restore puts back what the stand-ins hid, in a node and all below it.
func restore(y *yaml.Node) {
	for _, child := range y.Content {
		restore(child)
	}
	if y.Style&yaml.DoubleQuotedStyle != 0 && strings.Contains(y.Value, backslashStandIn) {
		y.Value = hiddenEscape.ReplaceAllStringFunc(y.Value, func(escape string) string {
			return unescapeJSON(strings.ReplaceAll(escape, backslashStandIn, `\`))
		})
	}
	y.Value = strings.Map(func(r rune) rune {
		if r&^0xFFFF == standInPlane {
			return r - standInPlane
		}
		return r
	}, y.Value)
}

func unescapeJSON(escape string) string {
	text, _ := jsontext.AppendUnquote(nil, `"`+escape+`"`) // the callers have matched a valid one
	return string(text)
}

var leadingEscape = regexp.MustCompile(`^(\\/|` + pairPattern + `)`)

// jsonEscape reads “\/” or a surrogate pair at the start of text between double quotes. The size is 0 for all else.
func jsonEscape(text string) (r rune, size int) {
	escape := leadingEscape.FindString(text)
	if escape == "" {
		return 0, 0
	}
	return []rune(unescapeJSON(escape))[0], len(escape)
}

const controlCharacter = "This line holds an invisible control character, which YAML does not allow. " +
	"Delete it, or type the line again."

// hiddenFault finds what a stand-in let through, and is an error in any YAML, in a scalar as it is typed.
func hiddenFault(typed string, style yaml.Style) (fault source.Fault, found bool) {
	switch {
	case style&yaml.DoubleQuotedStyle != 0:
		return loneSurrogate(typed)
	case style&yaml.SingleQuotedStyle != 0:
		return source.Fault{}, false
	}
	at := strings.IndexFunc(typed, needsQuotes)
	return source.Fault{Offset: at, Message: controlCharacter}, at >= 0
}

func loneSurrogate(quoted string) (fault source.Fault, found bool) {
	for at := 0; at < len(quoted); at++ {
		if quoted[at] != '\\' {
			continue
		}
		_, size := jsonEscape(quoted[at:])
		half := surrogateEscape.FindString(quoted[at:])
		if size == 0 && half != "" {
			return source.Fault{Offset: at,
				Message: "The escape “" + half + "” is half of a surrogate pair, and its other " +
					"half is missing. Type the character itself in its place, or delete it."}, true
		}
		at += max(size-1, 1)
	}
	return source.Fault{}, false
}
