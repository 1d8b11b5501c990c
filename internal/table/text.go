package table

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean gives what a cell reads as: without its padding, and without the guard of a formula.
func Clean(text string) string { return Unpadded(Unguard(Unpadded(text))) }

// Unpadded gives text without the spaces around it, also those that cannot be seen.
func Unpadded(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// looksLikeFormula reports whether a spreadsheet would run the text, were it not for any quotes in front.
func looksLikeFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "' "))
	return strings.ContainsRune("=+-@＝＋－＠\t\r\n", first)
}

// Guard puts a quote before text that a spreadsheet would run as a formula.
func Guard(text string) string {
	if looksLikeFormula(text) {
		return "'" + text
	}
	return text
}

var negativeNumber = regexp.MustCompile(`^-\d+([.,]\d+)?$`)

// GuardText is like [Guard], but leaves a negative number a number.
func GuardText(text string) string {
	if strings.HasPrefix(text, "-") && negativeNumber.MatchString(text) {
		return text
	}
	return Guard(text)
}

// Unguard is the reverse of [Guard].
func Unguard(text string) string {
	if strings.HasPrefix(text, "'") && looksLikeFormula(text) {
		return text[1:]
	}
	return text
}

// errorMark matches #NAME?, #REF! and their like, also as Excel has them in the larger languages,
// and LibreOffice's Err:509.
var errorMark = regexp.MustCompile(`^(#(NAME|NOM|¿NOMBRE|NOME|NAAM|NAZWA|ИМЯ)\?|#¡?(REF|VALUE|DIV/0|NUM|NULL|SPILL|` +
	`ERROR|VALEUR|WERT|BEZUG|VALOR)!|#N/A|#NV|Err:\d{3})$`)

// IsErrorMark reports whether text is what a spreadsheet saves in place of a formula that fails.
func IsErrorMark(text string) bool {
	return (strings.HasPrefix(text, "#") || strings.HasPrefix(text, "Err:")) && errorMark.MatchString(text)
}

// ErrorMarkCause explains a cell that [IsErrorMark].
const ErrorMarkCause = "This is a spreadsheet's mark for a formula that failed. If the text starts with =, + or -, " +
	"type it again with a ' in front."
