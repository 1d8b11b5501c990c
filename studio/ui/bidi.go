package ui

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/bidi"

	"github.com/plotloom/plotloom/graph/paint"
)

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// CaretX gives the x of the caret at an offset in a line. It allows for right-to-left runs, such as Arabic and Hebrew.
// A line that starts with one is right-to-left as a whole.
func CaretX(font paint.Font, line string, offset int) float32 {
	x := font.Measure(line[:offset])
	if !strings.ContainsFunc(line, isRightToLeft) {
		return x
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(line, func(r rune) bool { return !unicode.IsLetter(r) }))
	fromRight := isRightToLeft(first)
	along, against := func(r rune) bool { return unicode.IsLetter(r) && !isRightToLeft(r) }, isRightToLeft
	if fromRight {
		along, against = isRightToLeft, func(r rune) bool {
			return unicode.IsDigit(r) || unicode.IsLetter(r) && !isRightToLeft(r)
		}
	}
	// Inside a run of the opposite direction, the position is mirrored.
	notAlong, notAgainst := func(r rune) bool { return !along(r) }, func(r rune) bool { return !against(r) }
	before := strings.TrimLeftFunc(line[len(strings.TrimRightFunc(line[:offset], notAlong)):offset], notAgainst)
	after := strings.TrimRightFunc(line[offset:len(line)-len(strings.TrimLeftFunc(line[offset:], notAlong))],
		notAgainst)
	if before != "" && after != "" {
		x += font.Measure(after) - font.Measure(before)
	}
	if fromRight {
		return font.Measure(strings.TrimRight(line, " ")) - x
	}
	return x
}

// OffsetAt is the inverse of [CaretX]: it gives the offset whose caret is nearest to x.
func OffsetAt(font paint.Font, text string, x float32) int {
	if !strings.ContainsFunc(text, isRightToLeft) {
		return font.PrefixThatFits(text, max(x+font.Size/4, 0))
	}
	distance := func(offset int) float64 { return math.Abs(float64(CaretX(font, text, offset) - x)) }
	nearest := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		if _, end := characters.Positions(); distance(end) < distance(nearest) {
			nearest = end
		}
	}
	return nearest
}
