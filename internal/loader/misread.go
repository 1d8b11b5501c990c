package loader

import (
	"regexp"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// These checks find sound YAML that does not say what its writer meant.

// isCutByComma reports text in braces that a comma has split, as in {text: Well, no}.
func (l *linker) isCutByComma(n *source.Node, code content.Code) bool {
	for i := 2; n.Flow && i < len(n.Items); i += 2 {
		before, key := &n.Items[i-1], &n.Items[i]
		hasColon := strings.HasPrefix(strings.TrimLeft(l.file.Text[key.End:], " \t\r\n"), ":")
		if hasColon || before.Kind != source.Scalar || before.Quoted || before.IsEmpty() || takesNoValue(key.Text) {
			continue
		}
		at := l.place(n)
		fixed := parse.QuoteInBraces(at.Text())
		problem := l.report(code, before,
			"Inside braces a comma ends the text, so text with a comma needs quotes: %s", short(fixed))
		if fixed != at.Text() && !strings.Contains(fixed, "\n") {
			problem.Quoting = source.Splice{Start: at.Start, End: at.End, Text: fixed}
		}
		return true
	}
	return false
}

func takesNoValue(word string) bool {
	return stepWords[word] != nil && stepWords[word].Shape == content.ShapeResult
}

func (l *linker) warnIfCutByComment(n *source.Node) {
	rest, start := l.file.Text[n.End:], int(n.Start)
	if n.Quoted || !parse.LooksLikeText(rest) {
		return
	}
	if n.IsEmpty() {
		start += strings.IndexByte(rest, '#')
	}
	if l.file.LineAt(start) != l.file.LineAt(int(n.End)) {
		l.report(content.CutText, n,
			"YAML drops everything from “ #” on, as a comment, on the last line of this text. "+
				"If it is part of the text, quote all of it.")
		return
	}
	lineStart, line := l.file.Line(l.file.LineAt(start))
	withComment := content.Place{File: l.file, Start: start, End: lineStart + len(line)}
	l.report(content.CutText, n,
		"YAML drops everything from “ #” on, as a comment. If it is part of the text, put the text in quotes:").
		quote(withComment)
}

// stepLike matches a line that was meant as a step or a field.
var stepLike = regexp.MustCompile(`^[ \t]*(?:- +(return|END)\s*$|(?:- +)?([\pL\pN_]+):|(once) true\s*$)`)

// warnIfRunsOn finds text that runs on into the steps below it, after a stray quote or indent.
func (l *linker) warnIfRunsOn(n *source.Node) {
	typed := l.place(n).Text()
	_, below, runsOn := strings.Cut(typed, "\n")
	if !runsOn || strings.ContainsAny(typed[:1], "|>&!") {
		return
	}
	for line := range strings.Lines(below) {
		found := stepLike.FindStringSubmatch(line)
		if found == nil || found[2] != "" && !content.IsStepWord(found[2]) &&
			found[2] != "text" && l.p.Character(found[2]) == nil {
			continue
		}
		advice := "That line may be indented too far."
		if n.Quoted {
			advice = "The quote that it starts with is closed only below. " +
				"Put the whole text in the other kind of quotes, or close it on this line."
		}
		l.report(content.Misread, n, "This text runs on, and takes in “%s”. %s", short(strings.TrimSpace(line)), advice)
		return
	}
}

// warnIfMisread is for a value whose spelling decides its type.
func (l *linker) warnIfMisread(n *source.Node) {
	if n.Kind != source.Scalar || n.Quoted || n.Alias {
		return
	}
	if why := parse.Misread(n.Text); why != "" {
		l.report(content.Misread, n, "%s If it is meant as it stands, put straight quotes around it.", why)
	}
}

// warnIfUnspaced finds {a:1}, which YAML reads as one name with no value.
func (l *linker) warnIfUnspaced(key, value *source.Node) {
	if name, rest, joined := strings.Cut(key.Text, ":"); joined && !key.Quoted && value.IsEmpty() {
		l.report(content.Misread, key,
			"This is read as one name with no value, since a space is missing after the colon: %s: %s",
			short(name), short(rest))
	}
}

// explainHiddenCause gives a problem its true cause where that cannot be seen, as with a no-break space.
func explainHiddenCause(p *content.Problem) {
	if p.Code != content.BadValue && p.Code != content.UnknownField && p.Code != content.MissingSequence &&
		p.Code != content.UnknownName {
		return
	}
	_, line := p.Place.File.Line(p.Place.Line())
	if cause := parse.LikelyCause(line); cause != "" {
		p.Message, p.Quoting = cause, source.Splice{}
	} else if name := short(p.Place.Text()); p.Suggestion != "" || !strings.Contains(name, " ") {
		p.Message = strings.TrimSpace(p.Message + " " + parse.Invisible(name+p.Suggestion))
	}
}
