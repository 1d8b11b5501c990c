package twee

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/logic"
	"github.com/plotloom/plotloom/internal/content"
)

// guard is a rule that a part of a page stands under, and the page's clock when it was read. With no rule, it is a link that was picked.
type guard struct {
	rule  *logic.Term
	clock int
}

// offer is a link on its way to the choice at the end of the page.
type offer struct {
	option *logic.Statement
	// place stands where the link does. It sets a flag, if the rules around it may not hold to the end.
	place  *logic.Statement
	guards []*guard
	label  *guard
	leaves bool
	stays  bool
}

// holdsStill reports whether a term reads now as it did.
func (p *page) holdsStill(g *guard) bool {
	still := g.rule != nil
	p.Counted(p.passage.at, g.rule).Walk(func(t *logic.Term) {
		still = still && t.Op != logic.Dice && (t.Op != logic.Variable || max(p.changed[t.Text], p.called) <= g.clock)
	})
	return still
}

func (b *block) link(n *node) {
	const mostGuards = 8
	b.show(n)
	o := &offer{option: &logic.Statement{At: n.at, Source: n.source, Verb: content.VerbOption, Term: b.term(n.term)}, place: &logic.Statement{}, stays: n.stays}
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
		o.option.Body = append(o.option.Body, &logic.Statement{At: n.at, Source: n.source, Verb: content.VerbGoto, Term: b.term(n.target)})
	}
	for _, inner := range picked.offers {
		inner.label.clock = b.clock
	}
	o.leaves, b.offers = logic.Leaves(o.option.Body), append(b.offers, picked.offers...)
}

// withChoice ends a page with its links. If one of them keeps the player there, the others are offered again.
func (p *page) withChoice(body []*logic.Statement) []*logic.Statement {
	if len(p.offers) == 0 {
		return pruned(body)
	}
	choose := &logic.Statement{At: p.offers[0].option.At, Verb: content.VerbChoose}
	choose.Repeat = slices.ContainsFunc(p.offers, func(o *offer) bool { return !o.leaves })
	var resets []*logic.Statement
	for _, o := range p.offers {
		option, usedUp := o.option, !o.leaves && !o.stays
		if option.Term.Find(logic.Variable) != nil && !p.holdsStill(o.label) {
			option.Notes = append(option.Notes, p.Lose(option.At, option.Source, "The text of this link may have changed by the end of the passage, where it is offered."))
		}
		if usedUp || slices.ContainsFunc(o.guards, func(g *guard) bool { return choose.Repeat || !p.holdsStill(g) }) {
			option.When = p.Own(option.At, fmt.Sprintf("link_%d", len(resets)+1), logic.Bool(false), "")
			*o.place = *logic.Set(option.At, option.When.Text, logic.Bool(true))
			resets = append(resets, logic.Set(option.At, option.When.Text, logic.Bool(false)))
			if usedUp {
				option.Body = slices.Insert(option.Body, 0, logic.Set(option.At, option.When.Text, logic.Bool(false)))
			}
		} else {
			for _, g := range o.guards {
				option.When = logic.All(option.When, g.rule)
			}
		}
		choose.Body = append(choose.Body, option)
	}
	return pruned(slices.Concat(resets, body, []*logic.Statement{choose}))
}

// pruned removes what was left empty when the links were moved out.
func pruned(body []*logic.Statement) []*logic.Statement {
	return slices.DeleteFunc(body, func(s *logic.Statement) bool {
		s.Body, s.Else = pruned(s.Body), pruned(s.Else)
		if s.Verb == content.VerbIf {
			// An if whose rule is lost stays, to be listed at its own place.
			return len(s.Body)+len(s.Else) == 0 && s.Term.Find(logic.Unknown, logic.Call, logic.Word, logic.Member, logic.Method) == nil
		}
		return s.Verb == content.VerbNone && s.Notes == nil
	})
}
