package ir

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/plotloom/plotloom/internal/content"
)

// Source is a file to import.
type Source struct {
	Path string
	Data []byte
}

// SplitName gives a file's name without its folder, and apart from that its ending, in lower case.
// A last “.txt”, which Notepad and Unity add, is left off both.
func SplitName(path string) (stem, ending string) {
	name := filepath.Base(path)
	if last := filepath.Ext(name); strings.EqualFold(last, ".txt") {
		name = strings.TrimSuffix(name, last)
	}
	ending = filepath.Ext(name)
	return cmp.Or(strings.Trim(strings.ToValidUTF8(strings.TrimSuffix(name, ending), "_"), ". "),
		"imported"), strings.ToLower(ending)
}

// Text gives the source in UTF-8 with "\n" for each line end, or refuses it. saveAs is what its editor calls UTF-8.
func (s Source) Text(report *Report, saveAs string) (text string, ok bool) {
	at := Place{File: s.Path}
	refuse := func(code content.Code, cause string) (string, bool) {
		report.Refuse(at, code, "%s", cause)
		return "", false
	}
	if len(s.Data) > MaxBytes {
		return refuse(content.Limit, "This file is past the limit of 16 MB. Split it into several files.")
	}
	saveAgain := " Save the file again as “" + saveAs + "”."
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), s.Data)
	if err != nil {
		return refuse(content.Syntax, "This file starts as UTF-16, but is cut short."+saveAgain)
	}
	text = strings.TrimSuffix(NormalizeNewlines(string(data)), "\x1a") // with which Windows' copy command ends a file
	if strings.HasPrefix(text, `{\rtf`) {
		return refuse(content.Syntax, "This file is rich text. Have the editor make it plain text."+saveAgain)
	}
	endsConflict := strings.Contains(text, "\n>>>>>>> ")
	for line := range strings.Lines(text) {
		at.Line++
		switch {
		case strings.Contains(line, "\x00"):
			return refuse(content.Syntax,
				"This file is not text in UTF-8, or in UTF-16 with a byte order mark."+saveAgain)
		case !utf8.ValidString(line):
			return refuse(content.Syntax, "“"+Excerpt(strings.ToValidUTF8(line, "?"))+
				"” is not UTF-8, so its accents and quotes cannot be read."+saveAgain)
		case endsConflict && strings.HasPrefix(line, "<<<<<<< "):
			return refuse(content.Syntax, "This file holds a merge conflict. Settle it, and import again.")
		}
	}
	return text, true
}

// NormalizeNewlines ends each line with "\n".
var NormalizeNewlines = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace
