package yarn

// This file reads the text of lines and options.

import (
	"regexp"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/internal/content"
)

// text collects words and inserted values.
type text struct {
	pieces  []*ir.Term
	pending []byte
}

func (t *text) add(values ...*ir.Term) {
	t.flush()
	t.pieces = append(t.pieces, values...)
}

// flush makes a piece of the pending words.
func (t *text) flush() {
	if len(t.pending) > 0 {
		t.pieces = append(t.pieces, ir.Leaf(ir.Text, string(t.pending)))
		t.pending = nil
	}
}

func (t *text) term() *ir.Term {
	t.flush()
	if len(t.pieces) == 1 {
		return t.pieces[0]
	}
	return ir.New(ir.Join, t.pieces...)
}

// interpolation reads the {expression} that source starts with, and gives what follows it.
func (p *parser) interpolation(at ir.Place, source string, into *text) (rest string) {
	end := syntax.IndexOutsideQuotes(source, "}")
	if end < 0 {
		p.fail(at, `A “{” is never closed. For a brace in the text, write \{.`)
		return ""
	}
	into.add(p.expression(at, source[1:end]))
	return source[end+1:]
}

var oldOption = regexp.MustCompile(`^\[\[.*\]\]`)

// line reads a line or an option: its speaker, its text, its condition and its tags.
func (p *parser) line(l line, verb content.Verb) *ir.Step {
	s := &ir.Step{At: l.at, Source: l.text, Verb: verb}
	if verb == content.VerbSay && oldOption.MatchString(l.text) {
		s.Notes, s.Term = []string{p.Lose(l.at, l.text,
			"This is a link of Yarn Spinner 1. Upgrade the script, and import it again.")}, ir.New(ir.Join)
		return s
	}
	var words text
	rest, mayHaveSpeaker := l.text, verb == content.VerbSay
	for rest != "" && !p.failed && rest[0] != '#' && !strings.HasPrefix(rest, "//") && !strings.HasPrefix(rest, "<<") {
		switch c := rest[0]; {
		case c == '\\' && len(rest) > 1 && strings.IndexByte(`\<>{}#/[]:`, rest[1]) >= 0:
			words.pending = append(words.pending, rest[1])
			rest = rest[2:]
		case c == '{':
			rest = p.interpolation(l.at, rest, &words)
		case c == '[':
			rest = p.markup(s, rest, &words)
		case c == ':' && mayHaveSpeaker:
			mayHaveSpeaker, rest = false, p.speaker(s, rest[1:], &words)
		default:
			words.pending = append(words.pending, c)
			rest = rest[1:]
		}
	}
	s.Term = words.term()
	if s.Name != "" && s.Term.Op == ir.Join && len(s.Term.Args) == 0 {
		s.Name, s.Term = "", ir.Leaf(ir.Text, s.Name+":")
	}
	if strings.HasPrefix(rest, "<<") {
		end := commandEnd(rest)
		if end < 0 {
			p.fail(l.at, `A “<<” is never closed. For one in the text, write \<\<.`)
			return s
		}
		c := p.condition(l.at, rest[2:end])
		s.When, s.Once, rest = c.rule, c.once, rest[end+2:]
	}
	p.readTrailer(s, rest)
	return s
}

// speaker takes the words before a line's first colon for a name, unless the colon is that of a time or an address.
func (p *parser) speaker(s *ir.Step, after string, words *text) (rest string) {
	name := strings.TrimSpace(string(words.pending))
	switch {
	case words.pieces != nil && strings.HasPrefix(after, " ") && name == "":
		p.Warn(s.At, ir.Changed, "A speaker's name is fixed here, so this one stays in the text of the line.")
	case words.pieces == nil && name != "" && after != "" && strings.IndexByte(`0123456789\/`, after[0]) < 0:
		s.Name, words.pending = name, nil
		return strings.TrimSpace(after)
	}
	words.pending = append(words.pending, ':')
	return after
}
