package yarn

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

// line is a line of a file without the space around it.
type line struct {
	at         ir.Place
	text       string
	indent     int
	afterBlank bool
}

func (r *reader) splitLines(path, text string) (lines []line) {
	const tabWidth = 8
	number, afterBlank := 0, false
	for whole := range strings.Lines(text) {
		number++
		whole = strings.TrimPrefix(whole, "\ufeff") // of each file that was joined into this one
		lead := whole[:len(whole)-len(strings.TrimLeftFunc(whole, unicode.IsSpace))]
		if lead != whole {
			width := utf8.RuneCountInString(lead)
			at := ir.Place{File: path, Line: number, Column: width + 1}
			if len(lines) == ir.MaxSteps {
				r.RefuseAsTooLarge(at, "200,000 lines.")
			}
			tags := strings.Count(whole, "#") + strings.Count(whole, "[")
			if !r.CountTokens(at, 1+tags) {
				return nil
			}
			lines = append(lines, line{
				at, strings.TrimSpace(whole), width + (tabWidth-1)*strings.Count(lead, "\t"), afterBlank,
			})
		}
		afterBlank = lead == whole
	}
	return lines
}

// firstWord splits off the name that text starts with.
func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	rest = strings.TrimLeftFunc(text, expr.IsNameRune)
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

// keyword gives the first word of a command, unless it is only the start of a longer name, as in <<set-up>>.
func keyword(text string) string {
	inside, isCommand := strings.CutPrefix(text, "<<")
	word, _ := firstWord(inside)
	after := strings.TrimSpace(inside)[len(word):]
	if !isCommand || after != "" && !strings.ContainsAny(after[:1], " \t>($!{\"") {
		return ""
	}
	return word
}

// trailer reads the hashtags and the comment that end a line. It fails on any other text.
func trailer(text string) (tags []string, comment string, ok bool) {
	text, comment, _ = strings.Cut(text, "//")
	for field := range strings.FieldsSeq(text) {
		if field[0] != '#' {
			return nil, "", false
		}
		tags = append(tags, strings.FieldsFunc(field, func(r rune) bool { return r == '#' })...)
	}
	return tags, strings.TrimSpace(strings.TrimLeft(comment, "/")), true
}
