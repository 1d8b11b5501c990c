package twee

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
)

// analyze finds out how each passage is reached.
func (s *story) analyze() {
	s.Start = cmp.Or(s.Start,
		s.passages[max(0, slices.IndexFunc(s.passages, func(p *passage) bool { return s.role(p) == nil }))].name)
	s.linked[s.Start] = true
	includers := map[string][]*passage{}
	var withLinks []*passage
	for _, p := range s.passages {
		if role := s.role(p); role != nil {
			*role, s.included[p.name] = append(*role, p), true
		}
		walk(p.nodes, func(n *node) {
			s.recordUses(n)
			if n.kind == set || n.kind == include {
				p.lastEffect = n.at.Line
			}
			if n.kind == link {
				withLinks = append(withLinks, p)
			} else if name, fixed := n.targetName(); fixed && n.kind == include {
				includers[name] = append(includers[name], p)
			}
		})
	}
	for ; len(withLinks) > 0; withLinks = withLinks[1:] {
		if p := withLinks[0]; !p.hasLinks {
			p.hasLinks = true
			withLinks = append(withLinks, includers[p.name]...)
		}
	}
	for _, name := range s.stored {
		if p := s.byName[name]; p != nil && s.includesByValue {
			s.included[name] = true
			if p.hasLinks {
				s.storedWithLinks = name
			}
		}
	}
}

// role gives the list of passages that run by themselves to which this one belongs, or nil.
func (s *story) role(p *passage) *[]*passage {
	is := func(harloweTag string, names ...string) bool {
		return s.sugarCube && slices.Contains(names, p.name) || !s.sugarCube && p.tagged(harloweTag)
	}
	switch {
	case is("startup", "StoryInit") || s.sugarCube && p.tagged("init"):
		return &s.startups
	case is("header", "PassageReady", "PassageHeader"):
		return &s.headers
	case is("footer", "PassageFooter", "PassageDone"):
		return &s.footers
	}
	return nil
}

var storyVariable = regexp.MustCompile(`\$[\pL\pN_]+`)

func (s *story) recordUses(n *node) {
	name, fixed := n.targetName()
	switch {
	case n.kind == set:
		s.assigned[n.text] = true
		s.recordStored(n.term)
	case n.kind == unsupported:
		for _, variable := range storyVariable.FindAllString(n.source, -1) {
			s.assigned[variable] = true
		}
	case n.kind == include && fixed:
		s.included[name] = true
	case n.kind == include:
		s.includesByValue = true
		s.recordStored(n.target)
	default:
		n.target.Walk(func(t *ir.Term) { s.linked[passageName(t.Text)] = true })
	}
}

func (s *story) recordStored(value *ir.Term) {
	value.Walk(func(t *ir.Term) {
		if t.Op == ir.Text {
			s.stored = append(s.stored, passageName(t.Text))
		}
	})
}

// isVisitable reports whether the player can be on this passage, and so sees the headers and footers around it.
func (s *story) isVisitable(p *passage) bool {
	return s.role(p) == nil && (!s.included[p.name] || s.linked[p.name])
}
