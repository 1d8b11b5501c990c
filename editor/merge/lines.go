// Package merge compares texts line by line, and joins two versions that grew from one.
package merge

import "strings"

// Lines splits a text after each LF, CRLF or lone CR.
func Lines(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	start := 0
	for i := range len(text) {
		if c := text[i]; c == '\n' || i == len(text)-1 || c == '\r' && text[i+1] != '\n' {
			lines = append(lines, text[start:i+1])
			start = i + 1
		}
	}
	return lines
}
