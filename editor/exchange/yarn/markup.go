package yarn

// This file reads the [tags] in a line. Styling is dropped, and [select], [plural] and [ordinal] become selections.

import (
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

const (
	namePattern  = `[\pL\pN_]+`
	valuePattern = `"(?:[^"\\]|\\.)*"|\{[^{}]*\}|[^\s"{}\[\]/]+`
	longestTag   = 2000
)

var (
	tagPattern = regexp.MustCompile(`^\[\s*(?:/\s*(?:` + namePattern + `)?|(` + namePattern + `)(?:\s*=\s*(?:` +
		valuePattern + `))?((?:\s+` + namePattern + `\s*=\s*(?:` + valuePattern + `))*)\s*(/?))\s*\]`)
	propertyPattern = regexp.MustCompile(`(` + namePattern + `)\s*=\s*(` + valuePattern + `)`)
)

// markup reads the tag that source starts with, and gives what follows. A bracket that starts no tag is text.
func (p *parser) markup(s *ir.Step, source string, into *text) (rest string) {
	tag := tagPattern.FindStringSubmatch(source[:min(len(source), longestTag)])
	if tag == nil {
		into.pending = append(into.pending, '[')
		return source[1:]
	}
	name, properties, standsAlone, rest := tag[1], propertyPattern.FindAllStringSubmatch(tag[2], -1), tag[3] != "",
		source[len(tag[0]):]
	switch name {
	case "select", "plural", "ordinal":
		into.add(p.replacement(s.At, name, properties))
		return rest
	case "nomarkup":
		verbatim, after, closed := strings.Cut(rest, "[/nomarkup]")
		if !closed {
			p.fail(s.At, "This [nomarkup] is never closed. Put [/nomarkup] after its text.")
		}
		into.add(p.verbatim(s.At, verbatim, nil))
		return after
	case "character":
		for _, property := range properties {
			if standsAlone && property[1] == "name" && s.Verb == content.VerbSay {
				s.Name = strings.Trim(property[2], `"`)
			}
		}
	}
	p.Warn(s.At, ir.Dropped, "The markup in this line is dropped.")
	afterSpace := len(into.pending) == 0 && into.pieces == nil ||
		len(into.pending) > 0 && into.pending[len(into.pending)-1] == ' '
	if standsAlone && afterSpace && !strings.Contains(tag[2], "trimwhitespace=false") {
		return strings.TrimPrefix(rest, " ")
	}
	return rest
}

// verbatim reads text in which only escapes and {expressions} count, and a % that stands for the value,
// if there is one.
func (p *parser) verbatim(at ir.Place, source string, value *ir.Term) *ir.Term {
	var words text
	for source != "" && !p.failed {
		switch c := source[0]; {
		case c == '\\' && len(source) > 1:
			words.pending = append(words.pending, source[1])
			source = source[2:]
		case c == '{':
			source = p.interpolation(at, source, &words)
		case c == '%' && value != nil:
			words.add(value)
			source = source[1:]
		default:
			words.pending = append(words.pending, c)
			source = source[1:]
		}
	}
	words.flush()
	return ir.New(ir.Join, words.pieces...)
}

func (p *parser) property(at ir.Place, source string, value *ir.Term) *ir.Term {
	if source[0] == '"' {
		source = source[1 : len(source)-1]
	}
	return p.verbatim(at, source, value)
}

// replacement turns [select], [plural] or [ordinal] into selections.
func (p *parser) replacement(at ir.Place, kind string, properties [][]string) *ir.Term {
	given := slices.IndexFunc(properties, func(property []string) bool { return property[1] == "value" })
	if given < 0 {
		return ir.Unsupported("[%s] needs a value.", kind)
	}
	value := p.property(at, properties[given][2], nil)
	if len(value.Args) == 1 {
		value = value.Args[0]
	}
	if value.Op == ir.Text && kind != "select" && plainNumber.MatchString(value.Text) {
		value = ir.Leaf(ir.Number, value.Text)
	}
	var rules, texts []*ir.Term
	otherwise := ir.New(ir.Join)
	for _, property := range slices.Delete(properties, given, given+1) {
		words := p.property(at, property[2], value)
		if rule := caseRule(kind, property[1], value); property[1] == "other" {
			otherwise = words
		} else if rule != nil {
			rules = append(rules, rule)
			texts = append(texts, words)
		} else {
			p.Warn(at, ir.Changed, "[%s] follows the rules of English here, which has no case “%s”.", kind, property[1])
		}
	}
	return selection(rules, append(texts, otherwise), value)
}

func caseRule(kind, name string, value *ir.Term) *ir.Term {
	lastDigits := func(of, are int, op ir.Op) *ir.Term {
		return ir.New(op, ir.New(ir.Remainder, value, ir.Int(of)), ir.Int(are))
	}
	switch digit := slices.Index([]string{"one", "two", "few"}, name) + 1; {
	case kind == "select" && plainNumber.MatchString(name):
		return ir.New(ir.Equal, value, ir.Leaf(ir.Number, name))
	case kind == "select" && (strings.EqualFold(name, "true") || strings.EqualFold(name, "false")):
		return ir.New(ir.Equal, value, ir.Leaf(ir.Boolean, strings.ToLower(name)))
	case kind == "select":
		return ir.New(ir.Equal, value, ir.Leaf(ir.Text, name))
	case kind == "plural" && digit == 1:
		return ir.New(ir.Equal, value, ir.Int(1))
	case kind == "ordinal" && digit > 0:
		return ir.All(lastDigits(10, digit, ir.Equal), lastDigits(100, 10+digit, ir.Unequal))
	}
	return nil
}

// selection gives the first text whose rule holds, or the last.
// A value that is in every text stands outside the choice.
func selection(rules, texts []*ir.Term, value *ir.Term) *ir.Term {
	before, after := make([]*ir.Term, len(texts)), make([]*ir.Term, len(texts))
	for i, words := range texts {
		at := slices.Index(words.Args, value)
		if at < 0 {
			return firstOf(rules, texts)
		}
		before[i], after[i] = ir.New(ir.Join, words.Args[:at]...), ir.New(ir.Join, words.Args[at+1:]...)
	}
	return ir.New(ir.Join, firstOf(rules, before), value, firstOf(rules, after))
}

func firstOf(rules, values []*ir.Term) *ir.Term {
	chosen := values[len(rules)]
	for i, rule := range slices.Backward(rules) {
		if !values[i].Equals(chosen) {
			chosen = ir.New(ir.Select, rule, values[i], chosen)
		}
	}
	return chosen
}
