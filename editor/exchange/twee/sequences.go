package twee

import (
	"slices"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/editor/exchange/lower"
	"github.com/plotloom/plotloom/internal/content"
)

// convert makes a sequence of each passage. The first one also runs the startup passages.
func (s *story) convert() {
	var opening []*ir.Step
	startups := map[*passage][]*ir.Step{}
	mentioned := map[string]bool{}
	for _, p := range s.startups {
		startups[p] = s.declareConstants(s.newConverter(p).steps(), mentioned)
		if startups[p] != nil {
			opening = append(opening, &ir.Step{
				At: p.at, Verb: content.VerbCall, Term: ir.Leaf(ir.Text, p.name), Once: true,
			})
		}
	}
	for _, p := range s.passages {
		body, isStartup := startups[p]
		if !isStartup {
			body = s.newConverter(p).steps()
		} else if body == nil {
			continue
		}
		if tags := slices.DeleteFunc(slices.Clone(p.tags),
			func(tag string) bool { return tag == "nobr" || s.role(p) != nil }); len(tags) > 0 {
			note := "tags: " + strings.Join(tags, " ")
			s.Warn(p.at, ir.Changed, "A sequence has no tags, so “%s” is kept in a note.", ir.Excerpt(note))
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

// declareConstants makes declarations of the constants that a startup passage sets, and gives what is left to run.
func (s *story) declareConstants(body []*ir.Step, mentioned map[string]bool) (rest []*ir.Step) {
	const anything = "" // is mentioned by a passage that is called
	for _, statement := range body {
		if statement.Verb == content.VerbSet && !mentioned[statement.Name] && !mentioned[anything] &&
			strings.HasPrefix(statement.Name, "$") {
			if _, constant := statement.Term.Constant(); constant {
				s.Declarations = append(s.Declarations, lower.Declaration{
					At: statement.At, Name: statement.Name, Value: statement.Term,
				})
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
