package plotline

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ronParser reads Rusty Object Notation. After a fault it stands at the end of the text, so that every loop stops.
type ronParser struct {
	text      string
	offset    int
	depth     int
	positions cursor
	fault     *syntaxError
}

func parseRON(text string) (value, *syntaxError) {
	p := &ronParser{text: text, positions: cursor{text: text}}
	for p.skipBlanks(); strings.HasPrefix(p.rest(), "#!"); p.skipBlanks() { // as in #![enable(implicit_some)]
		p.skipPast("]", p.here(), "This attribute has no closing “]”.")
	}
	var v value
	if p.rest() != "" {
		v = p.value()
	}
	p.skipBlanks()
	if p.rest() != "" {
		p.unexpected("The end of the file")
	}
	return v, p.fault
}

func (p *ronParser) rest() string   { return p.text[p.offset:] }
func (p *ronParser) here() position { return p.positions.at(p.offset) }

func (p *ronParser) fail(at position, message string) {
	if p.fault == nil {
		p.fault = &syntaxError{at, message}
	}
	p.offset = len(p.text)
}

func (p *ronParser) unexpected(wanted string) {
	found := "the file ends"
	if r, size := utf8.DecodeRuneInString(p.rest()); size > 0 {
		found = "there is “" + string(r) + "”"
	}
	p.fail(p.here(), wanted+" belongs here, but "+found+".")
}

// skipPast goes to the end of a mark, and gives what came before it.
func (p *ronParser) skipPast(mark string, from position, missingMessage string) string {
	before, _, found := strings.Cut(p.rest(), mark)
	if !found {
		p.fail(from, missingMessage)
		return ""
	}
	p.offset += len(before) + len(mark)
	return before
}

func (p *ronParser) skipBlanks() {
	for {
		rest := strings.TrimLeftFunc(p.rest(), unicode.IsSpace)
		p.offset = len(p.text) - len(rest)
		switch {
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			p.offset += len(comment)
		case strings.HasPrefix(rest, "/*"):
			p.skipBlockComment()
		default:
			return
		}
	}
}

// skipBlockComment skips a comment, and those inside it.
func (p *ronParser) skipBlockComment() {
	from := p.here()
	for open := 0; p.rest() != ""; {
		switch {
		case p.accept("/*"):
			open++
		case !p.accept("*/"):
			p.offset++
		case open == 1:
			return
		default:
			open--
		}
	}
	p.fail(from, "This comment has no closing “*/”.")
}

func (p *ronParser) accept(mark string) bool {
	found := strings.HasPrefix(p.rest(), mark)
	if found {
		p.offset += len(mark)
	}
	return found
}

// acceptAfterSpace takes a mark that may follow blanks.
func (p *ronParser) acceptAfterSpace(mark string) bool {
	p.skipBlanks()
	return p.accept(mark)
}

var (
	ronName   = regexp.MustCompile(`^(?:r#([\pL\pN_.+-]+)|([\pL_][\pL\pM\pN_]*))`)
	ronNumber = regexp.MustCompile(`^([-+]?(?:0x[\da-fA-F_]+|0[bo][0-7_]+|(?:\d[\d_]*\.?[\d_]*|` +
		`\.\d[\d_]*)(?:[eE][-+]?\d+)?|inf\b|NaN\b))(?:[iuf]\d+)?`)
	leadingZeros = regexp.MustCompile(`^([-+]?)0+(\d)`)
	ronRawQuote  = regexp.MustCompile(`^b?r(#*)"`)
	ronCodePoint = regexp.MustCompile(`^\\u\{([\da-fA-F]{1,6})\}`)
)

// match takes what a pattern matches, and gives its groups, joined.
func (p *ronParser) match(pattern *regexp.Regexp) (string, bool) {
	groups := pattern.FindStringSubmatch(p.rest())
	if groups == nil {
		return "", false
	}
	p.offset += len(groups[0])
	return strings.Join(groups[1:], ""), true
}

func (p *ronParser) value() value {
	p.skipBlanks()
	at := p.here()
	p.depth++
	if p.depth > maxNesting {
		p.fail(at, tooDeep)
	}
	v := p.bareValue(at)
	p.depth--
	v.at = at
	return v
}

func (p *ronParser) bareValue(at position) value {
	switch {
	case p.accept(`"`) || p.accept(`b"`):
		return text(p.quoted(at, `"`))
	case p.accept("'"):
		return text(p.quoted(at, "'"))
	case p.accept("["):
		all := list()
		p.each(at, "]", func() { all.items = append(all.items, p.value()) })
		return all
	case p.accept("{"):
		all := object()
		p.each(at, "}", func() { all.members = append(all.members, p.member(p.value())) })
		return all
	case p.accept("("):
		return p.tuple(at)
	}
	if hashes, found := p.match(ronRawQuote); found {
		return text(p.skipPast(`"`+hashes, at, unclosedText))
	}
	if number, found := p.match(ronNumber); found {
		// Without its zeros, 010 is ten in every notation.
		return value{kind: rawKind, text: leadingZeros.ReplaceAllString(strings.ReplaceAll(number, "_", ""), "$1$2")}
	}
	if name, found := p.match(ronName); found {
		return p.named(at, name)
	}
	p.unexpected("A value")
	return value{}
}

func (p *ronParser) named(at position, name string) value {
	switch hasBody := p.acceptAfterSpace("("); {
	case hasBody && name == "Some":
		return p.tuple(at)
	case hasBody:
		return variant(name, p.tuple(at))
	case name == "None":
		return value{}
	case name == "true" || name == "false":
		return value{kind: rawKind, text: name}
	}
	return text(name)
}

// tuple reads what is in round brackets: fields, several values, a single value, which is unwrapped, or nothing.
func (p *ronParser) tuple(at position) value {
	all := value{at: at}
	p.each(at, ")", func() {
		v := p.value()
		p.skipBlanks()
		if all.members != nil || all.items == nil && strings.HasPrefix(p.rest(), ":") {
			all.kind, all.members = mapKind, append(all.members, p.member(v))
		} else {
			all.kind = listKind
			all.items = append(all.items, v)
		}
	})
	if len(all.items) == 1 {
		return all.items[0]
	}
	return all
}

func (p *ronParser) member(key value) member {
	if _, inner := key.variant(); key.kind == mapKind { // a name in a newtype, as in Id("hub")
		key = inner
	}
	if !key.isScalar() {
		p.fail(key.at, notAName)
	} else if !p.acceptAfterSpace(":") {
		p.unexpected("A colon")
	}
	return member{key.text, p.value()}
}

// each reads the items of a bracket that was opened at a position.
func (p *ronParser) each(opened position, closing string, item func()) {
	for more := true; !p.acceptAfterSpace(closing); more = p.acceptAfterSpace(",") {
		switch {
		case p.rest() == "":
			p.fail(opened, "This bracket has no closing “"+closing+"”.")
			return
		case !more:
			p.unexpected("A comma or “" + closing + "”")
		default:
			item()
		}
	}
}

const unclosedText = "This text has no closing quote."

func (p *ronParser) quoted(at position, quote string) string {
	var read strings.Builder
	for {
		plain := strings.IndexAny(p.rest(), quote+`\`)
		if plain < 0 {
			p.fail(at, unclosedText)
			return ""
		}
		read.WriteString(p.rest()[:plain])
		p.offset += plain
		if p.accept(quote) {
			return read.String()
		}
		read.WriteRune(p.escaped())
	}
}

func (p *ronParser) escaped() rune {
	at := p.here()
	if digits, found := p.match(ronCodePoint); found {
		point, _ := strconv.ParseInt(digits, 16, 32) // the pattern allows only what fits
		return rune(point)
	}
	switch {
	case p.accept(`\0`):
		return 0
	case p.accept(`\'`):
		return '\''
	}
	r, _, rest, err := strconv.UnquoteChar(p.rest(), '"')
	if err != nil {
		p.fail(at, `This escape is not known. Write a backslash as \\.`)
		return 0
	}
	p.offset = len(p.text) - len(rest)
	return r
}
