// Package ellipsis shortens text for messages and pictures.
package ellipsis

import "strings"

// Truncate gives at most n characters of a text, with an ellipsis if there were more.
func Truncate(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for i := range text {
		if n == 0 {
			return text[:i] + "…"
		}
		n--
	}
	return text
}

// FirstLine is like [Truncate], and also stops at a line break.
func FirstLine(text string, n int) string {
	text = Truncate(text, n)
	if line, _, hasMore := strings.Cut(text, "\n"); hasMore {
		return line + "…"
	}
	return text
}
