package explore

import (
	"fmt"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ellipsis"
	"github.com/plotloom/plotloom/internal/ir"
)

// This file explains why a line is unreachable.

// Blocker is a step whose rules keep every play from a line.
type Blocker struct {
	// Step is the line itself, or a step or an option on the way to it.
	Step *content.Step
	// Rules are those of the step that never all hold there, or with Always, that always do.
	// There are none for a step that no play gets past, such as a goto.
	Rules  []*content.Rule
	Always bool
	// Limit is set where one number is proved to fall short.
	Limit *Limit
}

// blockerOn describes the rules that decide whether a play goes from one point to the next.
func (f *flow) blockerOn(from, to point) *Blocker {
	s, next := &f.sites[from], f.sites[to].Step
	b := &Blocker{Step: s.Step}
	switch {
	case len(s.Arms) > 0 && next != nil && next.Parent == s.Step && f.pointOfStep[next] == to:
		b.Step = next
		if f.sites[to].Op == ir.OpPick {
			b.Rules = []*content.Rule{b.Step.When, b.Step.Rule}
		} else if s.Op == ir.OpVary && s.Step.Order == content.OrderRandom {
			// In any other order, its turn may never come.
			b.Rules = []*content.Rule{b.Step.When}
		}
	case s.Op == ir.OpMenu, to != s.Next && to != s.Else:
	case s.Op == ir.OpGuard:
		b.Rules, b.Always = []*content.Rule{s.Step.When}, to == s.Else
	case s.Op == ir.OpIf:
		b.Rules, b.Always = []*content.Rule{s.Step.Rule}, to == s.Else
	}
	b.Rules = slices.DeleteFunc(b.Rules, func(r *content.Rule) bool { return r == nil })
	if len(b.Rules) == 0 {
		return nil
	}
	return b
}

// blockers gives, for the points that no play reaches, the nearest rule that stands in the way.
func (s *search) blockers() map[point]*Blocker {
	blockers := map[point]*Blocker{}
	var queue []point
	for at := range point(len(s.sites)) {
		for i := 0; s.dead.has(at) && blockers[at] == nil && i < len(s.links.predecessors[at]); i++ {
			from := s.links.predecessors[at][i]
			if s.dead.has(from) {
				continue
			}
			if b := s.blockerOn(from, at); b != nil {
				b.Limit = s.limits[at]
				blockers[at] = b
				queue = append(queue, at)
			}
		}
	}
	s.spread(blockers, queue)
	for _, sequence := range s.project.Sequences {
		s.blockAfterLastLive(blockers, sequence.Steps)
		for step := range sequence.Walk() {
			if step.Verb != content.VerbChoose && step.Verb != content.VerbVary {
				s.blockAfterLastLive(blockers, step.Steps)
			}
			if step.Else != nil {
				s.blockAfterLastLive(blockers, step.Else.Steps)
			}
		}
	}
	return blockers
}

// blockAfterLastLive puts the dead end of a list of steps down to the step before it, unless a rule explains it.
func (s *search) blockAfterLastLive(blockers map[point]*Blocker, steps []*content.Step) {
	for i := 1; i < len(steps); i++ {
		at := s.pointOfStep[steps[i]]
		if steps[i].When != nil || steps[i].Once {
			at = s.links.predecessors[at][0] // its guard
		}
		if s.dead.has(at) && blockers[at] == nil && !s.dead.has(s.pointOfStep[steps[i-1]]) {
			blockers[at] = &Blocker{Step: steps[i-1]}
			s.spread(blockers, []point{at})
		}
	}
}

// spread gives the blockers of some points to the dead ones behind them.
func (s *search) spread(blockers map[point]*Blocker, queue []point) {
	for i := 0; i < len(queue); i++ {
		for _, next := range slices.Concat(s.routes.successors[queue[i]], s.entriesNamedBy(queue[i])) {
			if s.dead.has(next) && blockers[next] == nil && next != over {
				blockers[next] = blockers[queue[i]]
				queue = append(queue, next)
			}
		}
	}
}

// entriesNamedBy gives the sequences that a set may store, which a jump through its variable could then enter.
func (f *flow) entriesNamedBy(at point) (entries []point) {
	if s := &f.sites[at]; s.Op == ir.OpSet && s.Step.Set.Value.Type == expr.Sequence {
		for n := range s.Step.Set.Value.Walk() {
			if named := f.project.Sequence(n.Value.String()); named != nil && n.Value.Type() == expr.Sequence {
				entries = append(entries, f.enter(named))
			}
		}
	}
	return entries
}

func (s *search) whyNever(at point, b *Blocker) string {
	place := &s.sites[at]
	what := "No play gets there"
	if place.Step != nil && place.Step.IsPhrase() {
		what = "No play " + gets(place.Step)
	}
	switch {
	case b == nil && s.dead.has(s.enter(place.Sequence)):
		return fmt.Sprintf("%s: none enters %s.", what, quoted(place.Sequence.Name))
	case b == nil:
		return what + "."
	case len(b.Rules) == 0:
		last := b.Step.Place()
		return fmt.Sprintf("%s: none gets past the step at %s:%d.", what, last.File.Name, last.Line())
	}
	rules, verdict, where := quoted(b.Rules[0].Text), "never holds", "here"
	if len(b.Rules) > 1 {
		rules, verdict = rules+" and "+quoted(b.Rules[1].Text), "never both hold"
	} else if b.Always {
		verdict = "always holds"
	}
	if from := b.Step.Place(); b.Step != place.Step {
		where = fmt.Sprintf("at %s:%d", from.File.Name, from.Line())
	}
	message := fmt.Sprintf("%s: %s %s %s.", what, rules, verdict, where)
	if b.Limit != nil {
		message += fmt.Sprintf(" It %s.", b.Limit)
	}
	if unset := s.neverSet(b.Rules); unset != nil {
		message += fmt.Sprintf(" Nothing sets %s; if the game does, declare it “external”.", quoted(unset.Name))
	}
	return message
}

// neverSet gives a variable that some rules read, and that neither the story nor the game can change.
// One that is compared with something that does change is meant as a constant.
func (f *flow) neverSet(rules []*content.Rule) *content.Variable {
	changes := func(c cell) bool { return !f.cell[c].fixed }
	for _, rule := range rules {
		var constants []cell
		for n := range rule.Expr.Walk() {
			if isComparison(n) && slices.ContainsFunc(f.appendReads(nil, n), changes) {
				constants = f.appendReads(constants, n)
			}
		}
		for _, c := range f.appendReads(nil, rule.Expr) {
			if f.cell[c].kind == cellItem {
				c = cell(f.cell[c].index)
			}
			if f.cell[c].fixed && !slices.Contains(constants, c) {
				return f.project.Variables[c]
			}
		}
	}
	return nil
}

// quoted cuts a long text, since any number of messages may quote it.
func quoted(text string) string { return "“" + ellipsis.Truncate(text, 200) + "”" }
