package expr

import (
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Normalize gives the form in which names are compared: Unicode NFC.
func Normalize(name string) string { return norm.NFC.String(name) }

// IsReserved reports whether the word belongs to the language.
func IsReserved(word string) bool {
	switch word {
	case "and", "or", "not", "has", "true", "false":
		return true
	}
	return false
}

// IsName reports whether text can name a variable, a key, a character or a node.
func IsName(text string) bool {
	for i, r := range text {
		if !IsNameRune(r) || i == 0 && unicode.IsDigit(r) {
			return false
		}
	}
	return text != "" && !IsReserved(text)
}

// IsNameRune reports whether a name may hold r.
func IsNameRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}
