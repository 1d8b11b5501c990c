package twee

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// scanner reads one passage, up to its first fault.
type scanner struct {
	*story
	passage    *passage
	text       string
	pos        int
	lineStarts []int
	found      map[string]int  // where each mark is next, so that no stretch is searched twice
	styles     map[string]bool // the marks that are open
	closed     map[string]bool // the macros of SugarCube that have an end in this passage
	collapsed  int             // above 0, a line end is a space
	depth      int
	failed     bool
}

func (s *story) newScanner(p *passage) *scanner {
	sc := &scanner{
		story: s, passage: p, text: p.text, lineStarts: []int{0}, found: map[string]int{}, styles: map[string]bool{},
		closed: map[string]bool{},
	}
	for line := range strings.Lines(p.text) {
		sc.lineStarts = append(sc.lineStarts, sc.lineStarts[len(sc.lineStarts)-1]+len(line))
	}
	if s.sugarCube && p.tagged("nobr") {
		sc.collapsed++
	}
	return sc
}

func (s *scanner) all() []*node {
	if s.sugarCube {
		for _, found := range macroEnd.FindAllStringSubmatch(s.text, -1) {
			s.closed[found[1]] = true
		}
	}
	return s.nodes(func() bool { return false })
}

func (s *scanner) rest() string { return s.text[s.pos:] }

func (s *scanner) startsWith(mark string) bool { return strings.HasPrefix(s.rest(), mark) }

func (s *scanner) place(offset int) ir.Place {
	const widest = 1000 // counting characters from further back would take quadratic time
	line := sort.SearchInts(s.lineStarts[:max(1, len(s.lineStarts)-1)], offset+1)
	before := s.text[s.lineStarts[line-1]:offset]
	at := ir.Place{File: s.passage.at.File, Line: s.passage.at.Line + line, Column: len(before) + 1}
	if len(before) < widest {
		at.Column = utf8.RuneCountInString(before) + 1
	}
	return at
}

// find gives the offset of the first mark at or after an offset, or -1.
func (s *scanner) find(mark string, from int) int {
	at, known := s.found[mark]
	if !known || at >= 0 && at < from {
		at = strings.Index(s.text[from:], mark)
		if at >= 0 {
			at += from
		}
		s.found[mark] = at
	}
	return at
}

// findInLine is like find, but stops at the end of the line.
func (s *scanner) findInLine(mark string, from int) int {
	if at, end := s.find(mark, from), s.find("\n", s.pos); end < 0 || at < end {
		return at
	}
	return -1
}

// match takes what a pattern finds at the start of the rest.
func (s *scanner) match(pattern *regexp.Regexp) []string {
	const longest = 500
	found := pattern.FindStringSubmatch(s.text[s.pos:min(len(s.text), s.pos+longest)])
	if found != nil {
		s.pos += len(found[0])
	}
	return found
}

func (s *scanner) fail(offset int, code content.Code, format string, args ...any) {
	if !s.failed {
		s.Refuse(s.place(offset), code, format, args...)
	}
	s.failed, s.pos = true, len(s.text)
}

// newNode gives a node for the text from an offset up to here.
func (s *scanner) newNode(k kind, start int) *node {
	return &node{kind: k, at: s.place(start), source: s.text[start:s.pos]}
}

func (s *scanner) literal(start int, text string) []*node {
	n := s.newNode(plainText, start)
	n.text = text
	return []*node{n}
}

func (s *scanner) lose(start int, cause string) []*node {
	n := s.newNode(unsupported, start)
	n.text = cause
	return []*node{n}
}

func (s *scanner) drop(start int, what string) {
	at := s.place(start)
	at.Column = 1 // once for a line is enough
	s.Warn(at, ir.Dropped, "%s is dropped.", what)
}

// nodes reads up to the end of the passage, or to where it is told to stop.
func (s *scanner) nodes(stops func() bool) (nodes []*node) {
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > ir.MaxNesting {
		s.fail(s.pos, content.Limit,
			"This is nested past the limit of %d levels. Move some of it to a passage of its own.", ir.MaxNesting)
	}
	for s.pos < len(s.text) && !stops() {
		if !s.CountTokens(s.passage.at, 1) {
			s.failed, s.pos = true, len(s.text)
			break
		}
		for _, n := range s.next() {
			nodes = attach(nodes, n)
		}
	}
	return nodes
}

const specials = "\n\\[]<>(){}|$_&'\"`/*~^=@-+:"

// next reads one piece of markup, or some plain text.
func (s *scanner) next() []*node {
	start := s.pos
	if (start == 0 || s.text[start-1] == '\n') && s.lineMarkup() {
		return nil
	}
	readers := []func() ([]*node, bool){s.lineEnd, s.harlowe, s.link, s.html, s.variable, s.style}
	if s.sugarCube {
		readers[1] = s.sugarCubeMarkup
	}
	if strings.IndexByte(specials, s.text[start]) >= 0 {
		for _, read := range readers {
			if nodes, ok := read(); ok {
				return nodes
			}
		}
	}
	if s.match(address) == nil {
		s.pos++
		for s.pos < len(s.text) && strings.IndexByte(specials, s.text[s.pos]) < 0 {
			s.pos++
		}
	}
	return s.literal(start, s.text[start:s.pos])
}
