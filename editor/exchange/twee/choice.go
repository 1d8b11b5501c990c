package twee

// This file turns a passage's links into one choice at its end, each under the conditions that stood around it.

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// guard is a condition around a part of a passage, and the converter's clock when it was read.
// With no rule, it stands for a link that was picked.
type guard struct {
	rule  *ir.Term
	clock int
}

// pendingLink is a link on its way to the choice at the end of the passage.
type pendingLink struct {
	option *ir.Step
	// placeholder stands where the link does. It sets a flag, if the rules around it may not hold to the end.
	placeholder *ir.Step
	guards      []*guard
	label       *guard
	exits       bool
	repeatable  bool
}

// isUnchanged reports whether a term reads now as it did.
func (p *converter) isUnchanged(g *guard) bool {
	still := g.rule != nil
	p.CountTerm(p.passage.at, g.rule).Walk(func(t *ir.Term) {
		still = still && t.Op != ir.Random && (t.Op != ir.Var || max(p.changed[t.Text], p.called) <= g.clock)
	})
	return still
}

func (b *block) link(n *node) {
	const mostGuards = 8
	b.show(n)
	o := &pendingLink{
		option:      &ir.Step{At: n.at, Source: n.source, Verb: content.VerbOption, Term: b.term(n.term)},
		placeholder: &ir.Step{}, repeatable: n.repeatable,
	}
	// A link whose effect is lost might have left the passage, and must not hold the player there for ever.
	walk(n.body, func(inner *node) { o.repeatable = o.repeatable && inner.kind != unsupported })
	o.label, o.guards = &guard{o.option.Term, b.clock}, []*guard{{}}
	if len(b.guards) <= mostGuards {
		o.guards = slices.Clone(b.guards)
	}
	b.add(n, o.placeholder)
	b.links = append(b.links, o)

	// What a link does comes after the passage, and changes nothing in it.
	picked := &converter{
		story: b.story, passage: b.passage, includeStack: b.includeStack, guards: []*guard{{}},
		changed: map[string]int{},
	}
	o.option.Body = picked.block(n.body)
	if n.target != nil {
		o.option.Body = append(o.option.Body, &ir.Step{
			At: n.at, Source: n.source, Verb: content.VerbGoto, Term: b.term(n.target),
		})
	}
	for _, inner := range picked.links {
		inner.label.clock = b.clock
	}
	o.exits, b.links = ir.AlwaysExits(o.option.Body), append(b.links, picked.links...)
}

// withChoice ends a passage with its links. If one of them keeps the player there, the others are offered again.
func (p *converter) withChoice(body []*ir.Step) []*ir.Step {
	if len(p.links) == 0 {
		return pruneEmpty(body)
	}
	choose := &ir.Step{At: p.links[0].option.At, Verb: content.VerbChoose}
	choose.Repeat = slices.ContainsFunc(p.links, func(o *pendingLink) bool { return !o.exits })
	var resets []*ir.Step
	for _, o := range p.links {
		option, usedUp := o.option, !o.exits && !o.repeatable
		if option.Term.Find(ir.Var) != nil && !p.isUnchanged(o.label) {
			option.Notes = append(option.Notes, p.Lose(option.At, option.Source,
				"The text of this link may have changed by the end of the passage, where it is offered."))
		}
		if usedUp || slices.ContainsFunc(o.guards, func(g *guard) bool { return choose.Repeat || !p.isUnchanged(g) }) {
			option.When = p.Helper(option.At, fmt.Sprintf("link_%d", len(resets)+1), ir.Bool(false), "")
			*o.placeholder = *ir.Set(option.At, option.When.Text, ir.Bool(true))
			resets = append(resets, ir.Set(option.At, option.When.Text, ir.Bool(false)))
			if usedUp {
				option.Body = slices.Insert(option.Body, 0, ir.Set(option.At, option.When.Text, ir.Bool(false)))
			}
		} else {
			for _, g := range o.guards {
				option.When = ir.All(option.When, g.rule)
			}
		}
		choose.Body = append(choose.Body, option)
	}
	return pruneEmpty(slices.Concat(resets, body, []*ir.Step{choose}))
}

// pruneEmpty removes what was left empty when the links were moved out.
func pruneEmpty(body []*ir.Step) []*ir.Step {
	return slices.DeleteFunc(body, func(s *ir.Step) bool {
		s.Body, s.Else = pruneEmpty(s.Body), pruneEmpty(s.Else)
		if s.Verb == content.VerbIf {
			// An if whose rule is lost stays, to be listed at its own place.
			return len(s.Body)+len(s.Else) == 0 &&
				s.Term.Find(ir.Unknown, ir.Call, ir.Word, ir.Member, ir.Method) == nil
		}
		return s.Verb == content.VerbNone && s.Notes == nil
	})
}
