package source

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ByteOrderMark may start a text, and is no part of it.
const ByteOrderMark = "\uFEFF"

// Decode gives a file's text without its byte order mark, and in UTF-8 if the mark was UTF-16's.
// It is not whole if UTF-16 ends in half a character.
func Decode(data []byte) (text []byte, whole bool) {
	if !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return bytes.TrimPrefix(data, []byte(ByteOrderMark)), true
	}
	// It never fails, and puts U+FFFD for what it cannot read.
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, len(data)%2 == 0
}

// WithoutLoneReturns makes an LF of each CR that ends a line by itself. No offset moves.
func WithoutLoneReturns(text string) string {
	if returns := strings.Count(text, "\r"); returns == 0 || returns == strings.Count(text, "\r\n") {
		return text
	}
	return strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
}

// Quote writes one line of text as a quoted YAML scalar, in the quotes that need the fewest escapes.
func Quote(text string) string {
	switch {
	case strings.ContainsFunc(text, func(r rune) bool {
		return r < ' ' || IsBreak(r) || r >= 0x7f && r < 0xa0 || r == 0xfeff || r == 0xfffe || r == 0xffff
	}):
		return strconv.Quote(text)
	case strings.ContainsAny(text, `"\`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	}
	return `"` + text + `"`
}

// IsBreak reports whether YAML takes a character for a line break.
func IsBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}
