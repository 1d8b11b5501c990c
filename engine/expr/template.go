package expr

import (
	"cmp"
	"strings"
)

// Template is text that may insert values, as in "Hello, {hero}".
type Template struct {
	Source string // as authored
	Parts  []Part // nil where Source has no brace
}

// Part is a piece of a template: plain text, or a value.
type Part struct {
	Text  string
	Value *Node
}

// CompileTemplate compiles text in which {EXPR} inserts a value, and {{ and }}
// are braces. After an error, the template is the text as it stands.
func CompileTemplate(text string, scope Scope) (Template, error) {
	var parts []Part
	var checkErr error
	offset := 0
	for {
		found := strings.IndexAny(text[offset:], "{}")
		if found < 0 {
			break
		}
		at := offset + found
		if at+1 < len(text) && text[at+1] == text[at] {
			parts = append(parts, Part{Text: text[offset : at+1]})
			offset = at + 2
			continue
		}
		value, end, err := parseInsert(text, at)
		if err != nil {
			return Template{Source: text}, cmp.Or(checkErr, err)
		}
		value, err = checker{scope: scope}.check(value, false)
		checkErr = cmp.Or(checkErr, err)
		if at > offset {
			parts = append(parts, Part{Text: text[offset:at]})
		}
		parts = append(parts, Part{Value: value})
		offset = end
	}
	if checkErr != nil {
		return Template{Source: text}, checkErr
	}
	if parts != nil && offset < len(text) {
		parts = append(parts, Part{Text: text[offset:]})
	}
	return Template{text, parts}, nil
}

func parseInsert(text string, brace int) (value *Node, end int, err error) {
	if text[brace] == '}' {
		return nil, 0, errorAt(brace, "This “}” closes nothing. Write }} for a brace that is part of the text.")
	}
	p := newParser(text, brace+1)
	value = p.expression(levelOr)
	if p.err == nil && p.next.kind == tokenEnd || !strings.Contains(text[brace:], "}") {
		return nil, 0, errorAt(brace,
			"This “{” is never closed. Add a “}” after the value, or write {{ for a brace that is part of the text.")
	}
	if !p.at("}") {
		p.unexpected()
	}
	return value, p.next.end, p.err
}

// Render gives the text with its values inserted.
func (t *Template) Render(env Env) (string, error) {
	if t.Parts == nil {
		return t.Source, nil
	}
	var out strings.Builder
	out.Grow(len(t.Source))
	inserted := 0
	for _, part := range t.Parts {
		if part.Value == nil {
			out.WriteString(part.Text)
			continue
		}
		v, err := part.Value.Eval(env)
		if err != nil {
			return "", err
		}
		n, _ := out.WriteString(v.String())
		inserted += n
		if inserted > MaxStringBytes {
			return "", part.Value.fault(ErrTooLong)
		}
	}
	return out.String(), nil
}

// Eval is like Render, but a template that is just one {EXPR} gives that value with its type.
func (t *Template) Eval(env Env) (Value, error) {
	if len(t.Parts) == 1 && t.Parts[0].Value != nil {
		return t.Parts[0].Value.Eval(env)
	}
	text, err := t.Render(env)
	return StringValue(text), err
}
