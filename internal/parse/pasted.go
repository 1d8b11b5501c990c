package parse

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// These functions know what word processors, web pages and other keyboards put in place of YAML's own signs.

const (
	mergeConflict = "This file holds a merge conflict. Settle it in the studio, or keep the version that you want " +
		"and delete the lines that start with <<<<<<<, ======= and >>>>>>>."
	notPlainText = "This file was saved as a word processor's document. " +
		"Save it again as plain text, with the encoding UTF-8."
)

// lineStartingWith matches at the start of a line. In a pattern, ␣ is a space other than the ordinary one.
func lineStartingWith(pattern string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.ReplaceAll(pattern, "␣", `[\x{a0}\x{2000}-\x{200a}\x{202f}\x{3000}]`))
}

var lookalikes = []struct {
	pattern *regexp.Regexp
	message string
}{
	{
		lineStartingWith(`\x{feff}`), "This line starts with an invisible byte order mark, " +
			"as joining two files leaves. Delete it, or type the line again.",
	},
	{
		lineStartingWith(` *␣`), "This line is indented with no-break spaces or wide ones, as pasted text often is. " +
			"Indent it with ordinary spaces.",
	},
	{
		lineStartingWith(` *-␣`),
		"The space after this “-” is a no-break space or a wide one. Type an ordinary space in its place.",
	},
	{
		lineStartingWith(`[ -]*[\pL\pN_]+(␣:|:␣)`), "A no-break space or a wide one stands beside this colon, " +
			"as a word processor puts it. Type the colon again, with an ordinary space after it.",
	},
	{
		lineStartingWith(`[ -]*[\pL\pN_]+：`),
		"The colon on this line is the wide “：”. Type “:” and a space in its place.",
	},
	{
		lineStartingWith(` *[–—−•·*]\s+[\pL\pN_]+:`),
		"This line starts with a bullet or a long dash, as a word processor makes of “-”. Start it with “- ”.",
	},
	{lineStartingWith(` *-\pL[\pL\pN_]*:`), "A space is missing after the “-” that starts this line."},
	{lineStartingWith(" *(```|~~~)"), "This line is a code fence, copied along from a web page or a chat. Delete it."},
	{lineStartingWith(` *(//|/\*)`), "This is not a comment here. YAML starts one with “#”, and JSON has none."},
	{lineStartingWith(` *(<{7}|>{7}|\|{7}|={7}|>{4} ORIGINAL)(\s|$)`), mergeConflict},
	{lineStartingWith(`\{\\rtf`), notPlainText},
	{
		lineStartingWith(`version https://git-lfs`),
		"This file is only Git LFS's pointer to the real one. Fetch that with “git lfs pull”.",
	},
}

// LikelyCause names the likely cause of an error on a line that looks right and is not, or gives "".
func LikelyCause(line string) string {
	for _, lookalike := range lookalikes {
		if lookalike.pattern.MatchString(line[:min(len(line), longestShown)]) {
			return lookalike.message
		}
	}
	return ""
}

func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Zs, unicode.Cf)
}

// Invisible says which character in a name cannot be seen, or gives "".
func Invisible(name string) string {
	for _, r := range name {
		if isInvisible(r) {
			return fmt.Sprintf("An invisible character or an unusual space (%U) is in the way, so type the word again.",
				r)
		}
	}
	return ""
}

var (
	likeValue    = regexp.MustCompile(`^((?i:true|false)|[-+−–]?\p{Nd}+([.,\x{a0}\x{202f}]\p{Nd}+)*)$`)
	curlyQuotes  = regexp.MustCompile(`^[“‘„][^“”]*[”’“]$`)
	dottedDigits = regexp.MustCompile(`^[-+\d.]*$|^(?i:true|false)$`)
)

// Misread says why an unquoted value is text that its writer is unlikely to have meant, or gives "".
func Misread(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	if unicode.IsLetter(first) && !strings.ContainsRune("tTfF", first) || dottedDigits.MatchString(text) {
		return ""
	}
	switch bare := strings.TrimFunc(text, isInvisible); {
	case curlyQuotes.MatchString(text):
		return "The curly quotes are read as part of this text. Replace them with straight ones."
	case !likeValue.MatchString(bare):
		return ""
	case bare != text:
		return "This is read as text, since it has an invisible character or an unusual space at one end. " +
			"Type it again."
	}
	return "This is read as text, and not as a number. Write a number as 1200, 1.5 or -3."
}
