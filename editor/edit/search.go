package edit

import (
	"context"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/parse"
	"github.com/plotloom/plotloom/internal/source"
)

// Query is text to look for.
type Query struct {
	Text                 string
	MatchCase, WholeWord bool
}

// Match is one find.
type Match struct {
	Place content.Place
	Step  *content.Step // nil outside a sequence
	// Field is the key that the text stands under: a speaker, say, text, note, title or name.
	Field string
	// Text is all of that field, and Text[Start:End] what was found.
	Text       string
	Start, End int

	in string
}

// Search finds text in lines, options, notes, titles and the characters' shown names, in file order.
// It never looks at names, or inside an {EXPR}. If ctx ends, it gives the matches so far.
func Search(ctx context.Context, p *content.Project, query Query) (matches []Match) {
	seen := map[*source.Node]bool{} // an alias shows the same text again
	query.each(ctx, newWorkingCopy(p), func(m mention, found []Match) {
		if !seen[m.node] && !m.node.Alias {
			seen[m.node] = true
			matches = append(matches, found...)
		}
	})
	return matches
}

// each visits the texts that have matches, until ctx ends.
func (q Query) each(ctx context.Context, wc *workingCopy, visit func(mention, []Match)) {
	if q.Text == "" {
		return
	}
	expression := regexp.QuoteMeta(strings.ToValidUTF8(q.Text, "\uFFFD"))
	if !q.MatchCase {
		expression = "(?i)" + expression
	}
	pattern, err := regexp.Compile(expression)
	if err != nil { // too long to be in any line
		return
	}
	mentionVisitor(func(m mention) {
		isText := m.Shape == content.ShapeLine || m.Shape == content.ShapeProse
		if !isText || ctx.Err() != nil || !pattern.MatchString(m.text) {
			return
		}
		var found []Match
		for _, run := range plainRuns(m) {
			for _, at := range q.ranges(pattern, m.text[run[0]:run[1]]) {
				found = append(found, Match{
					Field: m.key, Text: m.text, Start: run[0] + at[0], End: run[0] + at[1], in: m.in,
				})
			}
		}
		if found != nil {
			placeMatches(wc.project, m, found)
			visit(m, found)
		}
	}).project(wc)
}

func (q Query) ranges(pattern *regexp.Regexp, text string) (found [][2]int) {
	for from := 0; ; {
		at := pattern.FindStringIndex(text[from:])
		if at == nil {
			return found
		}
		start, end := from+at[0], from+at[1]
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if q.WholeWord && (expr.IsNameRune(before) || expr.IsNameRune(after)) {
			_, size := utf8.DecodeRuneInString(text[start:])
			from = start + size
		} else {
			found = append(found, [2]int{start, end})
			from = end
		}
	}
}

// inserted is a doubled brace, or an {EXPR}, whose strings may hold braces.
var inserted = regexp.MustCompile(`\{\{|\}\}|\{("(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[^}])*\}`)

// plainRuns gives the ranges of a text that are only words.
func plainRuns(m mention) (runs [][2]int) {
	from := 0
	if m.Shape == content.ShapeLine && strings.ContainsAny(m.text, "{}") {
		for _, at := range inserted.FindAllStringIndex(m.text, -1) {
			runs = append(runs, [2]int{from, at[0]})
			from = at[1]
		}
	}
	return append(runs, [2]int{from, len(m.text)})
}

// placeMatches says where in the project the matches of one text are.
func placeMatches(p *content.Project, m mention, matches []Match) {
	whole := content.Place{File: m.file, Start: int(m.node.Start), End: int(m.node.End)}
	var positions parse.SourceMap
	isPlain := whole.Text() == m.text
	if !isPlain {
		positions = parse.NewSourceMap(m.file, m.node)
	}
	step := StepAt(p, whole)
	for i := range matches {
		match := &matches[i]
		match.Place, match.Step = whole, step
		if from, to, ok := positions.InFile(match.Start, match.End); ok {
			match.Place.Start, match.Place.End = from, to
		} else if isPlain {
			match.Place.Start, match.Place.End = whole.Start+match.Start, whole.Start+match.End
		}
	}
}

// ReplaceMatches replaces the given matches of a query, or all if none is given.
// It fails with [ErrChanged] if none of those given is still there.
func ReplaceMatches(query Query, with string, only ...Match) Op {
	return newOp("Replace “"+query.Text+"”", func(wc *workingCopy) error {
		wanted := map[Match]bool{}
		for _, match := range only {
			match.Place, match.Step = content.Place{}, wc.locator.locate(match.Step)
			wanted[match] = true
		}
		replaced := false
		query.each(context.Background(), wc, func(m mention, found []Match) {
			var splices []Splice
			for _, match := range found {
				match.Place = (content.Place{})
				if len(only) == 0 || wanted[match] {
					splices = append(splices, Splice{match.Start, match.End, strings.ToValidUTF8(with, "\uFFFD")})
				}
			}
			if splices != nil && !replaced {
				replaced, wc.focus = true, m.owner.find(normal(m.key))
			}
			m.setText(applySplices(m.text, splices), asAnyText)
		})
		if len(only) > 0 && !replaced {
			return ErrChanged
		}
		return nil
	})
}
