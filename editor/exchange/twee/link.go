package twee

// This file reads links, and values that are printed or label a link.

import (
	"regexp"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

var (
	webAddress = regexp.MustCompile(`^(https?://|mailto:)`)
	// computedTarget is a link's target that SugarCube works out.
	computedTarget = regexp.MustCompile(`^([$_]\pL|"|(previous|passage|either)\()`)
)

// link reads [[a]], [[text|a]], [[text->a]] or [[a<-text]], and in SugarCube the setter of [[text|a][$x to 1]].
func (s *scanner) link() ([]*node, bool) {
	start := s.pos
	if !s.startsWith("[[") || s.findInLine("]]", start+2) < 0 {
		return nil, false
	}
	inside, _ := s.between("[[", "]]")
	return []*node{s.linkFrom(start, inside)}, true
}

func (s *scanner) linkFrom(start int, inside string) *node {
	n := s.newNode(link, start)
	if before, setter, has := strings.Cut(inside, "]["); has && s.sugarCube {
		inside, n.body = before, s.assignments(start, setter)
	}
	label, target := inside, inside
	if at := strings.LastIndex(inside, "->"); at >= 0 {
		label, target = inside[:at], inside[at+2:]
	} else if before, after, has := strings.Cut(inside, "<-"); has {
		label, target = after, before
	} else if before, after, has := strings.Cut(inside, "|"); has {
		label, target = before, after
	}
	n.term, target = s.label(start, label), strings.TrimSpace(target)
	n.target = ir.Leaf(ir.Text, target)
	switch {
	case s.byName[passageName(target)] != nil:
	case webAddress.MatchString(target):
		s.drop(start, "The address of a link to a web page")
		n.kind, n.target = value, nil
	case s.sugarCube && computedTarget.MatchString(target) ||
		bareVariable.FindString(target) == target && strings.HasPrefix(target, "$"):
		n.target = s.expression(target)
	case target == "":
		n.target = ir.Unsupported("This link names no passage.")
	}
	return n
}

// labelOf reads the markup in a link's text that was given as a value.
func (s *scanner) labelOf(start int, text *ir.Term) *ir.Term {
	if text.Op == ir.Text {
		return s.label(start, text.Text)
	}
	return text
}

var looksLikeCode = regexp.MustCompile(`\[\[|<<|\([\w-]+:|</?\w+[ >]|\$\pL`)

// printed shows a value. Twine reads what is printed as markup, which can be done here only for a fixed text.
func (s *scanner) printed(start int, t *ir.Term) []*node {
	if t.Op == ir.Text {
		return s.inner(start, t.Text)
	}
	t.Walk(func(part *ir.Term) {
		if part.Op == ir.Text && looksLikeCode.MatchString(part.Text) {
			part.Caveat = "Markup in a value is not read here."
		}
	})
	n := s.newNode(value, start)
	n.term = t
	return []*node{n}
}
