package yarn

// This file reads the commands in << >>: Yarn's own, and the game's.

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/syntax"
	"github.com/plotloom/plotloom/internal/content"
)

// commandEnd finds the “>>” of the command that text starts with, or gives -1. Quotes hide one only in an expression.
func commandEnd(text string) int {
	if slices.Contains([]string{"if", "elseif", "once", "set", "declare", "call", "case"}, keyword(text)) {
		return syntax.IndexOutsideQuotes(text, ">>")
	}
	for i := 0; i < len(text); i++ {
		if strings.HasPrefix(text[i:], ">>") {
			return i
		}
		if text[i] == '{' {
			end := syntax.IndexOutsideQuotes(text[i:], "}")
			if end < 0 {
				return strings.Index(text, ">>")
			}
			i += end
		}
	}
	return -1
}

// takeCommand takes the command that the next line starts with, and leaves any statement that follows it there.
func (p *parser) takeCommand() (s *ir.Step, inside string) {
	l := p.peek()
	end := commandEnd(l.text)
	if end < 0 {
		p.fail(l.at, "This command is never closed. Close its quotes, and put “>>” at its end.")
		return &ir.Step{At: l.at}, ""
	}
	s = &ir.Step{At: l.at, Source: l.text[:end+2]}
	p.countTokens(l.at, 1)
	rest := strings.TrimSpace(l.text[end+2:])
	if rest != "" && rest[0] != '#' && !strings.HasPrefix(rest, "//") {
		p.lines[0].text, p.lines[0].afterBlank = rest, false
	} else {
		p.readTrailer(s, rest)
		p.next()
	}
	return s, strings.TrimSpace(l.text[2:end])
}

func (p *parser) readTrailer(s *ir.Step, text string) {
	tags, comment, ok := trailer(text)
	if !ok {
		p.fail(s.At, `Only #tags and a comment can end a line, but here there is “%s”. For a # in the text, write \#.`,
			ir.Excerpt(text))
	}
	for _, tag := range tags {
		if id, isID := strings.CutPrefix(tag, "line:"); isID && s.ID == "" && s.Verb != content.VerbNone {
			s.ID = id
		} else {
			s.Tags = append(s.Tags, tag)
		}
	}
	if comment != "" {
		s.Notes = append(s.Notes, comment)
	}
}

// command reads a statement in << >>. The comments above it describe it, if it is a declaration.
func (p *parser) command(comments []string) []*ir.Step {
	word := keyword(p.peek().text)
	s, inside := p.takeCommand()
	rest := strings.TrimSpace(strings.TrimPrefix(inside, word))
	switch {
	case p.failed:
	case word == "if" || word == "once":
		p.conditional(s, inside)
	case word == "set":
		p.set(s, rest)
	case word == "declare":
		p.declaration(s, rest, comments)
		return nil
	case word == "enum":
		p.enum(s, rest)
		return nil
	case word == "case" || word == "endenum":
		p.fail(s.At, "<<%s>> belongs after an <<enum …>>.", word)
	case word == "jump" || word == "detour":
		s.Verb, s.Term = content.VerbGoto, p.target(s.At, rest)
		if word == "detour" {
			s.Verb = content.VerbCall
		}
	case inside == "return":
		s.Verb = content.VerbReturn
	case inside == "stop":
		s.Verb = content.VerbGoto
	case word == "call" && strings.HasSuffix(rest, ")"):
		call := p.expression(s.At, rest)
		s.Verb, s.Name, s.Term = content.VerbDo, call.Text, ir.New(ir.Items, call.Args...)
		if call.Op != ir.Call {
			p.fail(s.At, "<<call>> takes one function, as in <<call ring(2)>>.")
		}
	default:
		return []*ir.Step{p.action(s, inside)}
	}
	return []*ir.Step{s}
}

func (p *parser) set(s *ir.Step, source string) {
	t := p.expression(s.At, source)
	if t.Op != ir.Assign || t.Args[0].Op != ir.Var {
		p.fail(s.At, "A variable and its new value belong here, as in <<set $gold to 5>>.")
		return
	}
	s.Verb, s.Name, s.Term = content.VerbSet, t.Args[0].Text, t.Args[1]
	if t.Text != "" {
		s.Term = ir.New(ir.Op(t.Text), t.Args...)
	}
}

func (p *parser) target(at ir.Place, source string) *ir.Term {
	if inner, isExpression := strings.CutPrefix(source, "{"); isExpression && strings.HasSuffix(inner, "}") {
		return p.expression(at, inner[:len(inner)-1])
	}
	if source == "" || strings.ContainsAny(source, "{$") {
		p.fail(at, "The name of a node belongs here, or an expression in braces, as in {$next}.")
	}
	return ir.Leaf(ir.Text, source)
}

var plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d{1,15})?$`)

// mistyped are the names of a game's commands, in lower case, that were more likely meant as Yarn's own.
var mistyped = map[string]string{
	"jump": "jump", "goto": "jump", "detour": "detour", "set": "set", "declare": "declare", "if": "if",
	"elif": "elseif",
}

// action reads a command of the game's. Its words are split at spaces, but for those in quotes or braces.
func (p *parser) action(s *ir.Step, source string) *ir.Step {
	var words []*ir.Term
	for source = strings.TrimSpace(source); source != "" && !p.failed; source = strings.TrimSpace(source) {
		p.countTokens(s.At, 1)
		var word text
		quoted, wasQuoted := false, false
		for source != "" && !p.failed && (quoted || !unicode.IsSpace(rune(source[0])) || source[0] > unicode.MaxASCII) {
			switch c := source[0]; {
			case c == '{':
				source = p.interpolation(s.At, source, &word)
			case c == '"':
				quoted, wasQuoted, source = !quoted, true, source[1:]
			case quoted && (strings.HasPrefix(source, `\"`) || strings.HasPrefix(source, `\\`)):
				word.pending = append(word.pending, source[1])
				source = source[2:]
			default:
				word.pending = append(word.pending, c)
				source = source[1:]
			}
		}
		switch bare := string(word.pending); {
		case wasQuoted || word.pieces != nil:
			words = append(words, word.term())
		case plainNumber.MatchString(bare):
			words = append(words, ir.Leaf(ir.Number, bare))
		case bare == "true" || bare == "false":
			words = append(words, ir.Leaf(ir.Boolean, bare))
		default:
			words = append(words, word.term())
		}
	}
	if len(words) == 0 {
		p.fail(s.At, "This command is empty.")
		return s
	}
	s.Name, _ = words[0].ConstantText()
	if strings.TrimSpace(s.Name) == "" {
		return p.Lost(s.At, s.Source, "An action has a fixed name here, but this one's is worked out as the game runs.")
	}
	if meant := mistyped[strings.ToLower(s.Name)]; meant != "" {
		p.Warn(s.At, ir.Changed,
			"“%s” is a command for the game, as it is in Yarn. Did you mean <<%s>>?", ir.Excerpt(s.Source), meant)
	}
	s.Verb, s.Term = content.VerbDo, ir.New(ir.Items, words[1:]...)
	return s
}
