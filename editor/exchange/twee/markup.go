package twee

// This file reads the markup that both story formats have: line ends, HTML, styling and variables in the text.

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/engine/expr"
)

var (
	address      = regexp.MustCompile(`^://[^\s<>\[\]"']*[\pL\pN]`)
	continuation = regexp.MustCompile(`^(\\[ \t]*(\n|$)|\n[ \t]*\\)`)
	harloweLead  = regexp.MustCompile(
		`^[ \t]*(#{1,6}|\*+[ \t]+|(0\.)+[ \t]+|(-{3,}|==+>|=+><=+|<==+>?|=*\|+=+|=+\|+)[ \t]*(?m:$))`)
	sugarCubeLead = regexp.MustCompile(`^(!{1,6}|[*#]+|>+|(-{4,}|<<<)[ \t]*(?m:$))`)
	entity        = regexp.MustCompile(`^&(#\d+|#[xX][\da-fA-F]+|\w+);`)
	tag           = regexp.MustCompile(`^</?([a-zA-Z][\w-]*)[\s/>]`)
	passageInTag  = regexp.MustCompile(`data-passage\s*=\s*["']([^"']*)["']`)
	bareVariable  = regexp.MustCompile(`^[$_][\pL_][\pL\pN_]*`)
	property      = regexp.MustCompile(`^\.[\pL_][\pL\pN_]*`)
	bracketed     = regexp.MustCompile(`^(\[[^\]\n]*\]|\([^)\n]*\))`)
	breakingTags  = strings.Fields("br p div h1 h2 h3 h4 h5 h6 li ul ol tr hr table blockquote center")
	formTags      = strings.Fields("input select textarea form button iframe")
)

// lineMarkup skips what makes a line a heading, an item of a list, or a rule.
func (s *scanner) lineMarkup() bool {
	start, lead := s.pos, harloweLead
	if s.sugarCube {
		lead = sugarCubeLead
	}
	if s.collapsed > 0 && s.sugarCube || s.match(lead) == nil {
		return false
	}
	s.drop(start, "Styling")
	return true
}

func (s *scanner) lineEnd() ([]*node, bool) {
	start := s.pos
	switch c := s.text[start]; {
	case (c == '\\' || c == '\n') && s.match(continuation) != nil:
		return nil, true
	case c != '\n':
		return nil, false
	}
	s.pos++
	if s.collapsed > 0 {
		return s.literal(start, " "), true
	}
	return []*node{s.newNode(lineBreak, start)}, true
}

// between takes the text from an opening mark here up to a closing one.
func (s *scanner) between(opener, closer string) (inside string, ok bool) {
	if !s.startsWith(opener) {
		return "", false
	}
	end := s.find(closer, s.pos+len(opener))
	if end < 0 {
		return "", false
	}
	inside, s.pos = s.text[s.pos+len(opener):end], end+len(closer)
	return inside, true
}

func (s *scanner) comment(opener, closer string) ([]*node, bool) {
	start := s.pos
	inside, ok := s.between(opener, closer)
	inside = strings.TrimSpace(inside)
	if inside == "" {
		return nil, ok
	}
	n := s.newNode(comment, start)
	n.text = inside
	return []*node{n}, true
}

func (s *scanner) html() ([]*node, bool) {
	start := s.pos
	if s.startsWith("&") && s.match(entity) != nil {
		return s.literal(start, html.UnescapeString(s.text[start:s.pos])), true
	}
	if !s.startsWith("<") {
		return nil, false
	}
	if nodes, ok := s.comment("<!--", "-->"); ok {
		return nodes, true
	}
	if _, ok := s.between("<script", "</script>"); ok {
		return s.lose(start, "JavaScript does not run here."), true
	}
	if _, ok := s.between("<style", "</style>"); ok {
		s.drop(start, "Styling")
		return nil, true
	}
	found := s.match(tag)
	s.pos = start
	if found == nil {
		return nil, false
	}
	whole, ok := s.between("<", ">")
	if !ok {
		return nil, false
	}
	return s.element(start, strings.ToLower(found[1]), whole), true
}

func (s *scanner) element(start int, name, whole string) []*node {
	opens := whole[0] != '/'
	if target := passageInTag.FindStringSubmatch(whole); target != nil && !strings.Contains(whole, "data-setter") {
		label, _ := s.between("", "</"+name+">")
		n := s.newNode(link, start)
		n.term, n.target = s.label(start, cmp.Or(label, target[1])), ir.Leaf(ir.Text, target[1])
		return []*node{n}
	}
	switch {
	case opens && (slices.Contains(formTags, name) || strings.Contains(whole, "onclick") ||
		strings.Contains(whole, "data-passage")):
		return s.lose(start, "A control of a web page has no counterpart here.")
	case opens && name == "a":
		s.drop(start, "The address of a link to a web page")
	case slices.Contains([]string{"img", "audio", "video", "source"}, name):
		s.drop(start, "A picture or a recording")
	case name == "td" || name == "th":
		return s.literal(start, " ")
	case name != "br":
		s.drop(start, "Styling")
	}
	if slices.Contains(breakingTags, name) {
		return []*node{s.newNode(lineBreak, start)}
	}
	return nil
}

// variable reads one that stands in the text, to be shown.
func (s *scanner) variable() ([]*node, bool) {
	start := s.pos
	if c := s.text[start]; c != '$' && c != '_' || s.startsWith("__") {
		return nil, false
	}
	before, _ := utf8.DecodeLastRuneInString(s.text[:start])
	if s.text[start] == '_' && expr.IsNameRune(before) || s.match(bareVariable) == nil {
		return nil, false
	}
	for s.sugarCube && s.match(property) != nil {
		continue
	}
	if s.sugarCube &&
		(s.startsWith("[") && !s.startsWith("[[") || s.startsWith("(") && strings.Contains(s.text[start:s.pos], ".")) {
		s.match(bracketed)
	}
	n := s.newNode(bareName, start)
	n.text, n.term = n.source, s.expression(n.source)
	if !s.sugarCube && s.startsWith("[") && !s.startsWith("[[") {
		n.kind, n.body = branch, s.hook()
	}
	return []*node{n}, true
}

// style skips a mark such as the // of italics, if it has a partner.
func (s *scanner) style() ([]*node, bool) {
	marks := []string{"''", "//", "~~", "^^", "**", "*"}
	if s.sugarCube {
		marks = []string{"''", "//", "~~", "^^", "__", "=="}
	}
	for _, mark := range marks {
		if !s.startsWith(mark) {
			continue
		}
		after := s.pos + len(mark)
		opens := !s.styles[mark] && s.find(mark, after) >= 0
		if mark == "*" || mark == "==" {
			opens = opens && s.findInLine(mark, after) >= 0 && s.text[after] != ' '
		}
		if opens || s.styles[mark] {
			s.drop(s.pos, "Styling")
			s.styles[mark], s.pos = opens, after
			return nil, true
		}
	}
	return nil, false
}

// label reads the text of a link, which may have styling and variables in it.
func (s *scanner) label(start int, text string) *ir.Term {
	if !strings.ContainsAny(text, specials) {
		return ir.Leaf(ir.Text, strings.TrimSpace(text))
	}
	nodes := s.inner(start, text)
	if !isInline(nodes) {
		return &ir.Term{Op: ir.Text, Text: text, Caveat: "A link's text cannot run macros here."}
	}
	if plain := collapseSpaces(inlineTerms(nodes, func(n *node) *ir.Term { return n.term })); len(plain.Args) > 0 {
		return plain
	}
	return ir.Leaf(ir.Text, "…") // it was a picture
}

// inner reads markup that stands inside other markup.
func (s *scanner) inner(start int, text string) []*node {
	at := s.place(start)
	inner := s.newScanner(&passage{at: ir.Place{File: at.File, Line: at.Line - 1}, text: " " + text})
	// The space keeps the text from being read as a heading or a list.
	inner.pos, inner.depth, inner.collapsed = 1, s.depth, s.collapsed
	return inner.all()
}
