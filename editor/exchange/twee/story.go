package twee

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/lower"
	"github.com/plotloom/plotloom/internal/content"
)

// survey finds out how each passage is reached.
func (s *story) survey() {
	s.Start = cmp.Or(s.Start, s.passages[max(0, slices.IndexFunc(s.passages, func(p *passage) bool { return s.role(p) == nil }))].name)
	s.linked[s.Start] = true
	includers := map[string][]*passage{}
	var offering []*passage
	for _, p := range s.passages {
		if role := s.role(p); role != nil {
			*role, s.included[p.name] = append(*role, p), true
		}
		walk(p.nodes, func(n *node) {
			if s.noteUses(n); n.kind == set || n.kind == include {
				p.lastEffect = n.at.Line
			}
			if n.kind == link {
				offering = append(offering, p)
			} else if name, fixed := n.targetName(); fixed && n.kind == include {
				includers[name] = append(includers[name], p)
			}
		})
	}
	for ; len(offering) > 0; offering = offering[1:] {
		if p := offering[0]; !p.offers {
			p.offers, offering = true, append(offering, includers[p.name]...)
		}
	}
	for _, name := range s.stored {
		if p := s.byName[name]; p != nil && s.includesByValue {
			if s.included[name] = true; p.offers {
				s.storedOffer = name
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

func (s *story) noteUses(n *node) {
	name, fixed := n.targetName()
	switch {
	case n.kind == set:
		s.assigned[n.text] = true
		s.noteStored(n.term)
	case n.kind == lost:
		for _, variable := range storyVariable.FindAllString(n.source, -1) {
			s.assigned[variable] = true
		}
	case n.kind == include && fixed:
		s.included[name] = true
	case n.kind == include:
		s.includesByValue = true
		s.noteStored(n.target)
	default:
		n.target.Walk(func(t *ir.Term) { s.linked[passageName(t.Text)] = true })
	}
}

func (s *story) noteStored(value *ir.Term) {
	value.Walk(func(t *ir.Term) {
		if t.Op == ir.Text {
			s.stored = append(s.stored, passageName(t.Text))
		}
	})
}

// isPage reports whether the player can be on this passage, and so sees the headers and footers around it.
func (s *story) isPage(p *passage) bool {
	return s.role(p) == nil && (!s.included[p.name] || s.linked[p.name])
}

func (s *story) translate() {
	var opening []*ir.Step
	startups := map[*passage][]*ir.Step{}
	mentioned := map[string]bool{}
	for _, p := range s.startups {
		if startups[p] = s.firstValues(s.newPage(p).statements(), mentioned); startups[p] != nil {
			opening = append(opening, &ir.Step{At: p.at, Verb: content.VerbCall, Term: ir.Leaf(ir.Text, p.name), Once: true})
		}
	}
	for _, p := range s.passages {
		body, isStartup := startups[p]
		if !isStartup {
			body = s.newPage(p).statements()
		} else if body == nil {
			continue
		}
		if tags := slices.DeleteFunc(slices.Clone(p.tags), func(tag string) bool { return tag == "nobr" || s.role(p) != nil }); len(tags) > 0 {
			note := "tags: " + strings.Join(tags, " ")
			s.Warn(p.at, ir.Changed, "A sequence has no tags, so “%s” is kept in a note.", ir.Short(note))
			body = slices.Insert(body, 0, ir.Note(p.at, note))
		}
		s.Sequences = append(s.Sequences, &ir.Sequence{At: p.at, Name: p.name, Body: body})
	}
	if len(s.Sequences) == 0 {
		s.Sequences = []*ir.Sequence{{At: s.passages[0].at, Name: s.passages[0].name}}
	}
	start := s.Sequences[max(0, slices.IndexFunc(s.Sequences, func(q *ir.Sequence) bool { return q.Name == s.Start }))]
	start.Body = slices.Concat(s.notes, opening, start.Body)
}

// firstValues makes declarations of the constants that a startup passage sets, and gives what is left to run.
func (s *story) firstValues(body []*ir.Step, mentioned map[string]bool) (rest []*ir.Step) {
	const anything = "" // is mentioned by a passage that is called
	for _, statement := range body {
		if statement.Verb == content.VerbSet && !mentioned[statement.Name] && !mentioned[anything] && strings.HasPrefix(statement.Name, "$") {
			if _, constant := statement.Term.Constant(); constant {
				s.Declarations = append(s.Declarations, lower.Declaration{At: statement.At, Name: statement.Name, Value: statement.Term})
				mentioned[statement.Name] = true
				continue
			}
		}
		ir.Walk([]*ir.Step{statement}, func(inner *ir.Step) {
			if inner.Verb == content.VerbSet || inner.Verb == content.VerbCall {
				mentioned[inner.Name] = true
			}
			inner.Term.Walk(func(t *ir.Term) { mentioned[t.Text] = mentioned[t.Text] || t.Op == ir.Var })
		})
		rest = append(rest, statement)
	}
	return rest
}
