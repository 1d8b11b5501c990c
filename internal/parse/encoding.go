package parse

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/source"
)

// checkEncoding gives a fault for bytes that no format can be read from, or nil.
func checkEncoding(text string) *source.Fault {
	if utf8.ValidString(text) && strings.IndexByte(text, 0) < 0 {
		return conflictIn(text)
	}
	fault := &source.Fault{Offset: firstBadByte(text)}
	switch rest := text[fault.Offset:]; {
	case strings.HasPrefix(text, "PK\x03\x04"):
		fault.Offset, fault.Message = 0, notPlainText
	case strings.Trim(rest, "\x00") == "":
		fault.Message = "This file ends in zero bytes, as a crash in mid-save can leave it. " +
			"Restore an earlier version, or delete them."
	case rest[0] == 0:
		fault.Message = "From here on this file is not UTF-8. " +
			"It may be UTF-16, which PowerShell writes with > and >>. Save all of it with the encoding UTF-8."
	default:
		fault.Message = "This file is not UTF-8, so its accents and quotes cannot be read. " +
			"Save it again with the encoding UTF-8."
	}
	return fault
}

func firstBadByte(text string) int {
	for i, r := range text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			return i
		}
	}
	return 0
}

var conflictMark = regexp.MustCompile(`(?m)^((<{7}|>{7})( |\r?$)|={7}\r?$)`)

func conflictIn(text string) *source.Fault {
	if strings.Contains(text, "<<<<<<<") || strings.Contains(text, ">>>>>>>") || strings.Contains(text, "\n=======") {
		if found := conflictMark.FindStringIndex(text); found != nil {
			return &source.Fault{Offset: found[0], Message: mergeConflict}
		}
	}
	return nil
}
