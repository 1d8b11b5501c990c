package draft

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plotloom/plotloom/engine/content"
)

// MaxNesting is how deep a source's blocks and expressions may go. It leaves room, below
// the format's own limit, for the levels that an import adds.
const MaxNesting = 48

// Source is a file to import.
type Source struct {
	Path string
	Data []byte
}

var toLineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text gives the source in UTF-8 with "\n" for each line end, or refuses it and gives "".
func (s Source) Text(report *Report) string {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), s.Data)
	text := toLineFeeds.Replace(string(data))
	at := Place{File: s.Path}
	for line := range strings.Lines(text) {
		at.Line++
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			err = transform.ErrShortSrc
			break
		}
		if strings.HasPrefix(line, "<<<<<<< ") {
			report.Refuse(at, content.Syntax, "This file holds a merge conflict. Settle it, and import again.")
			return ""
		}
	}
	if err != nil {
		report.Refuse(at, content.Syntax, "This file is not UTF-8, so its accents and quotes cannot be read. Save it again with the encoding UTF-8.")
		return ""
	}
	return text
}
