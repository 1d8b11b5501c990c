package parse

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/ellipsis"
	"github.com/plotloom/plotloom/internal/source"
)

// Quote gives the edit that quotes a range of the file up to the end of its first line, and that line after the edit.
// The edit is zero if the range goes on below, since quotes around its first line would strand the others.
func Quote(f *source.File, start, end int) (quoting source.Splice, shown string) {
	lineStart, line := f.Line(f.LineAt(start))
	lineEnd := lineStart + len(line)
	if start < end && end <= lineEnd {
		quoting = source.Splice{Start: start, End: end, Text: source.Quote(f.Text[start:end])}
	}
	end = max(start, min(end, lineEnd))
	before, after := f.Text[lineStart:start], line[min(len(line), end-lineStart):]
	if len(before) > longestShown {
		before, after = "", ""
	}
	return quoting, clip(strings.TrimSpace(before + source.Quote(clip(f.Text[start:end])) + clip(after)))
}

const longestShown = 400

// clip keeps a message readable when the line that it shows is enormous.
func clip(line string) string { return ellipsis.Truncate(line, longestShown) }

const inBracesMessage = "Inside braces or brackets, text that holds “,”, “: ”, “#” or a brace needs quotes: "

var collectionStart = regexp.MustCompile(`^(\[\s*($|[\[{#])|\{\s*($|#|["']?[\pL_][\pL\pN_]*["']?:))`)

// isCollection tells [{a: b}] and {a: b} from text like "[laughs] No" and "{hero} waves".
func isCollection(text string) bool { return collectionStart.MatchString(text) }

func isBalanced(text string) bool {
	return strings.Count(text, "[")+strings.Count(text, "{") == strings.Count(text, "]")+strings.Count(text, "}")
}

// quotingFault names the reason why a value is not YAML, and shows its line as it should be.
func quotingFault(v lineValue) source.Fault {
	text := v.text
	quoted := func(message, fixed string) source.Fault {
		quoting := source.Splice{Start: v.start, End: v.start + len(v.text), Text: fixed}
		return source.Fault{Offset: v.start, Message: message + clip(v.lead+fixed), Quoting: quoting}
	}
	if isCollection(text) {
		if fixed := QuoteInBraces(text); fixed != text && isBalanced(text) {
			return quoted(inBracesMessage, fixed)
		}
		const unpaired = "The brackets and braces on this line do not pair up, or a comma or a quote is missing " +
			"between them."
		return source.Fault{Offset: v.start, Message: unpaired}
	}
	first, _ := utf8.DecodeRuneInString(text)
	cause := "YAML reads a colon with a space after it, or at the end, as the start of a field"
	switch {
	case first == '"' || first == '\'':
		cause = "YAML reads text that starts with a quote as quoted, so it must end with that quote"
		if end, closed := quoteEnd(text, 0); closed && end == len(text) {
			cause, text = "Between double quotes, YAML reads a backslash as an escape", text[1:end-1]
		}
	case first == '[':
		cause = "YAML reads text that starts with “[” as a list"
	case first == '{':
		cause = "YAML reads text that starts with “{” as a group of fields"
	case strings.ContainsRune("]}*&!|>%@`,", first), strings.HasPrefix(text+" ", "- "),
		strings.HasPrefix(text+" ", "? "):
		cause = "YAML gives a meaning of its own to a “" + string(first) + "” at the start of text"
	}
	return quoted(cause+". Put the whole text in quotes: ", source.Quote(text))
}

var (
	flowKey     = regexp.MustCompile(`(^|[{,])\s*[\pL_][\pL\pN_]*:\s+`)
	flowNextKey = regexp.MustCompile(`^,\s*[\pL_][\pL\pN_]*:(\s|$)`)
	flowInsert  = regexp.MustCompile(`^(\{[^:{}]*\}|\[[^:\[\]]*\])\s*[^,}\]\s]`)
)

// QuoteInBraces quotes each value of a line like {text: Well, why?, goto: x} that needs it.
func QuoteInBraces(line string) string {
	var out strings.Builder
	for {
		key := flowKey.FindStringIndex(line)
		if key == nil {
			return out.String() + line
		}
		out.WriteString(line[:key[1]])
		line = line[key[1]:]
		end := flowValueEnd(line)
		if value := strings.TrimRight(line[:end], " "); strings.ContainsAny(value, ",{[:#*&!@") && line[0] != '"' &&
			line[0] != '\'' {
			out.WriteString(source.Quote(value) + line[len(value):end])
		} else {
			out.WriteString(line[:end])
		}
		line = line[end:]
	}
}

// flowValueEnd guesses where the writer meant a value in braces to end. A nested collection gives 0.
func flowValueEnd(text string) int {
	switch {
	case text == "" || (text[0] == '[' || text[0] == '{') && !flowInsert.MatchString(text):
		return 0
	case text[0] == '"' || text[0] == '\'':
		end, _ := quoteEnd(text, 0)
		return end
	}
	depth := 0
	for i, r := range text {
		switch {
		case r == '{':
			depth++
		case r == '}' && depth > 0:
			depth--
		case r == '}', r == ',' && depth == 0 && flowNextKey.MatchString(text[i:]):
			return i
		}
	}
	return len(text)
}

var textLikeComment = regexp.MustCompile(`^( #[^#\s]| +#\d)`)

// LooksLikeText tells the end of “I am #1” from a comment, which has a space after its “#” or is set off from the text.
func LooksLikeText(afterValue string) bool {
	return strings.HasPrefix(afterValue, " ") && textLikeComment.MatchString(afterValue)
}
