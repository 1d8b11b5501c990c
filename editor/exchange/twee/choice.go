package twee

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ir"
	"github.com/plotloom/plotloom/internal/content"
)

// guard is a rule that a part of a page stands under, and the page's clock when it was read. With no rule, it is a link that was picked.
type guard struct {
	rule  *ir.Term
	clock int
}

// offer is a link on its way to the choice at the end of the page.
type offer struct {
	option *ir.Step
	// place stands where the link does. It sets a flag, if the rules around it may not hold to the end.
	place  *ir.Step
	guards []*guard
	label  *guard
	leaves bool
	stays  bool
}

// holdsStill reports whether a term reads now as it did.
func (p *page) holdsStill(g *guard) bool {
	still := g.rule != nil
	p.CountTerm(p.passage.at, g.rule).Walk(func(t *ir.Term) {
		still = still && t.Op != ir.Dice && (t.Op != ir.Var || max(p.changed[t.Text], p.called) <= g.clock)
	})
	return still
}

func (b *block) link(n *node) {
	const mostGuards = 8
	b.show(n)
	o := &offer{option: &ir.Step{At: n.at, Source: n.source, Verb: content.VerbOption, Term: b.term(n.term)}, place: &ir.Step{}, stays: n.stays}
	// A link whose effect is lost might have left the page, and must not hold the player there for ever.
	walk(n.body, func(inner *node) { o.stays = o.stays && inner.kind != lost })
	o.label, o.guards = &guard{o.option.Term, b.clock}, []*guard{{}}
	if len(b.guards) <= mostGuards {
		o.guards = slices.Clone(b.guards)
	}
	b.add(n, o.place)
	b.offers = append(b.offers, o)

	// What a link does comes after the page, and changes nothing in it.
	picked := &page{story: b.story, passage: b.passage, open: b.open, guards: []*guard{{}}, changed: map[string]int{}}
	o.option.Body = picked.block(n.body)
	if n.target != nil {
		o.option.Body = append(o.option.Body, &ir.Step{At: n.at, Source: n.source, Verb: content.VerbGoto, Term: b.term(n.target)})
	}
	for _, inner := range picked.offers {
		inner.label.clock = b.clock
	}
	o.leaves, b.offers = ir.Leaves(o.option.Body), append(b.offers, picked.offers...)
}

// withChoice ends a page with its links. If one of them keeps the player there, the others are offered again.
func (p *page) withChoice(body []*ir.Step) []*ir.Step {
	if len(p.offers) == 0 {
		return pruned(body)
	}
	choose := &ir.Step{At: p.offers[0].option.At, Verb: content.VerbChoose}
	choose.Repeat = slices.ContainsFunc(p.offers, func(o *offer) bool { return !o.leaves })
	var resets []*ir.Step
	for _, o := range p.offers {
		option, usedUp := o.option, !o.leaves && !o.stays
		if option.Term.Find(ir.Var) != nil && !p.holdsStill(o.label) {
			option.Notes = append(option.Notes, p.Lose(option.At, option.Source, "The text of this link may have changed by the end of the passage, where it is offered."))
		}
		if usedUp || slices.ContainsFunc(o.guards, func(g *guard) bool { return choose.Repeat || !p.holdsStill(g) }) {
			option.When = p.Own(option.At, fmt.Sprintf("link_%d", len(resets)+1), ir.Bool(false), "")
			*o.place = *ir.Set(option.At, option.When.Text, ir.Bool(true))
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
	return pruned(slices.Concat(resets, body, []*ir.Step{choose}))
}

// pruned removes what was left empty when the links were moved out.
func pruned(body []*ir.Step) []*ir.Step {
	return slices.DeleteFunc(body, func(s *ir.Step) bool {
		s.Body, s.Else = pruned(s.Body), pruned(s.Else)
		if s.Verb == content.VerbIf {
			// An if whose rule is lost stays, to be listed at its own place.
			return len(s.Body)+len(s.Else) == 0 && s.Term.Find(ir.Unknown, ir.Call, ir.Word, ir.Member, ir.Method) == nil
		}
		return s.Verb == content.VerbNone && s.Notes == nil
	})
}
