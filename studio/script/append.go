package script

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ruleedit"
	"github.com/plotloom/plotloom/internal/source"
)

// isAppendable reports whether a step has the part already, in a form that more can be added to.
func (p part) isAppendable(step *content.Step) bool {
	switch p.shape() {
	case content.ShapeRule, content.ShapeProse, content.ShapeTags:
		return p.read(step) != ""
	case content.ShapeData:
		return p.read(step) != "" && step.Source.Get(string(p)).Kind == source.Map
	}
	return false
}

// joined gives the text of a part once more is added to what it had.
func (p part) joined(had, more string) string {
	more = strings.TrimSpace(more)
	switch {
	case more == "":
		return had
	case p.shape() == content.ShapeRule:
		more = ruleedit.Conjunct(strings.TrimPrefix(more, "and "))
	case p.shape() == content.ShapeTags:
		return joinTags(had, more)
	case p.shape() == content.ShapeData && strings.HasPrefix(more, "{"):
		more = strings.TrimSuffix(more[1:], "}")
	}
	return p.lead(had) + " " + more
}

// lead gives what a part had, and the word or the mark that joins more to it.
func (p part) lead(had string) string {
	had = strings.TrimSpace(had)
	switch last, _ := utf8.DecodeLastRuneInString(had); {
	case p.shape() == content.ShapeRule:
		return ruleedit.Conjunct(had) + " and"
	case p.shape() != content.ShapeProse:
		return had + ","
	case unicode.Is(unicode.Terminal_Punctuation, last) || last == '…':
		return had
	}
	return had + ";"
}

func joinTags(had, more string) string {
	var all []string
	for tag := range strings.SplitSeq(had+","+more, ",") {
		tag = strings.TrimSpace(tag)
		if tag != "" && !slices.Contains(all, tag) {
			all = append(all, tag)
		}
	}
	return strings.Join(all, ", ")
}

// addTo opens a part for typing. What is typed is added to what the part has or, where it holds one value, replaces it.
func (s *Script) addTo(step *content.Step, p part) {
	if !s.edit(step, p) {
		return
	}
	if c := s.cursor; p.isAppendable(c.step) {
		c.startAdding()
	} else {
		c.startReplacing()
	}
	s.complete()
}

// startAdding sets the part's text aside, and empties the field for more.
func (c *cursor) startAdding() {
	c.existing = c.text()
	c.field.SetText("")
	c.saved.text = ""
}

func (c *cursor) startReplacing() {
	c.replaced = c.text()
	c.field.SelectAll()
}

// whole gives the part as it is written: what it had, and what is typed.
func (c *cursor) whole() string {
	if c.existing == "" {
		return c.text()
	}
	return c.part.joined(c.existing, c.text())
}
