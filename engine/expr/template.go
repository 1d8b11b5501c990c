package expr

import (
	"cmp"
	"slices"
	"strings"
)

// Template is text that may insert values and have marks, as in "Hello, {i}{hero}{/i}".
type Template struct {
	Source string // as authored
	Parts  []Part // nil where Source has no brace
}

// Part is a piece of a template: plain text, a value, or a tag.
type Part struct {
	Text  string
	Value *Node
	Tag   *Tag
	lists *Lists
}

// CompileTemplate compiles text in which {EXPR} inserts a value, {NAME}…{/NAME} and {NAME/} are marks, and {{ and }}
// are braces. After an error, the template is the text as it stands.
func CompileTemplate(text string, scope Scope) (Template, error) {
	if !strings.ContainsAny(text, "{}") {
		return Template{Source: text}, nil
	}
	pieces := appendPieces(make([]Piece, 0, 16), text)
	parts := make([]Part, len(pieces))
	var checkErr error
	for i, piece := range pieces {
		part := &parts[i]
		var err error
		switch {
		case piece.Kind == PlainText:
			part.Text = text[piece.Start:piece.End]
		case piece.Kind == DoubledBrace:
			part.Text = text[piece.Start : piece.Start+1]
		case piece.IsTag():
			part.Tag, err = newTag(text, pieces, i)
		case piece.Kind == Unpaired && piece.Name != "":
			err = unpairedTag(text, piece)
		default:
			part.Value, err = parseInsert(text, piece.Start)
		}
		if err != nil {
			return Template{Source: text}, cmp.Or(checkErr, err)
		}
		if part.Value != nil {
			part.Value, err = checker{scope: scope}.check(part.Value, false)
			checkErr, part.lists = cmp.Or(checkErr, err), scope.DeclaredLists()
		}
	}
	if checkErr != nil {
		return Template{Source: text}, checkErr
	}
	return Template{text, parts}, nil
}

// HasMarks reports whether the template has a mark.
func (t *Template) HasMarks() bool {
	return slices.ContainsFunc(t.Parts, func(part Part) bool { return part.Tag != nil })
}

func parseInsert(text string, brace int) (*Node, error) {
	if text[brace] == '}' {
		return nil, errorAt(brace, "This “}” closes nothing. Write }} for a brace that is part of the text.")
	}
	p := newParser(text, brace+1)
	value := p.expression(levelOr)
	if p.err == nil && p.next.kind == tokenEnd || !strings.Contains(text[brace:], "}") {
		return nil, errorAt(brace,
			"This “{” is never closed. Add a “}” after the value, or write {{ for a brace that is part of the text.")
	}
	if !p.at("}") {
		p.unexpected()
	}
	return value, p.err
}

// Render gives the text with its values inserted, and without its marks.
func (t *Template) Render(env Env) (string, error) {
	text, _, err := t.RenderMarked(env)
	return text, err
}

// RenderMarked is like Render, and also gives the marks, in the order of their starts.
func (t *Template) RenderMarked(env Env) (string, []Mark, error) {
	if t.Parts == nil {
		return t.Source, nil, nil
	}
	var list markList
	var out strings.Builder
	out.Grow(len(t.Source))
	inserted := 0
	for _, part := range t.Parts {
		if part.Tag != nil {
			list.add(part.Tag, out.String())
		}
		if part.Value == nil {
			out.WriteString(part.Text)
			continue
		}
		v, err := part.Value.Eval(env)
		if err != nil {
			return "", nil, err
		}
		n, _ := out.WriteString(part.lists.Print(v))
		inserted += n
		if inserted > MaxStringBytes {
			return "", nil, part.Value.Fault(ErrTooLong)
		}
	}
	return out.String(), list.marks, nil
}

// Eval is like Render, but a template that is just one {EXPR} gives that value with its type.
func (t *Template) Eval(env Env) (Value, error) {
	if len(t.Parts) == 1 && t.Parts[0].Value != nil {
		return t.Parts[0].Value.Eval(env)
	}
	text, err := t.Render(env)
	return StringValue(text), err
}
