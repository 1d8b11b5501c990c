package mend

import (
	"slices"

	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/internal/content"
)

// A choice at a menu that gathers is matched to the choose that has its option. The story stands at all of them.

// gatheredOptions lists, by text, the sequences of the options that may share a menu with another sequence's.
func gatheredOptions(p *content.Project) map[string][]string {
	holders, seen := map[string][]string{}, map[*content.Sequence]bool{nil: true}
	var gather func(*content.Sequence)
	gather = func(named *content.Sequence) {
		if seen[named] {
			return
		}
		seen[named] = true
		for step := range named.Walk() {
			if step.Verb == content.VerbOption {
				holders[step.Text.Source] = append(holders[step.Text.Source], named.Name)
			}
		}
		for _, link := range slices.Concat(named.Links, named.Topics) {
			if link.Call || link.Jump {
				gather(p.Destination(link))
			}
			for i := 0; link.Variable != nil && i < len(link.Variable.Holds); i++ {
				gather(p.Sequence(link.Variable.Holds[i]))
			}
		}
	}
	isOffer := func(link *content.Target) bool { return link.Step.Verb == content.VerbOffer }
	for _, named := range p.Sequences {
		if named.Topics != nil || slices.ContainsFunc(named.Links, isOffer) {
			gather(named)
		}
	}
	return holders
}

// ownOptions gives what was offered at a choice, without what came from other sequences than its own.
func (m *mender) ownOptions(e *session.Event) []string {
	own := slices.DeleteFunc(slices.Clone(e.Offered), func(text string) bool {
		holders := m.gathered()[text]
		return holders != nil && !slices.Contains(holders, e.At)
	})
	if len(own) == 0 {
		return e.Offered
	}
	return own
}

// menus gives the pending menu, and those whose options it has gathered.
func (a attempt) menus() []*content.Step {
	menus := []*content.Step{a.pause().Step}
	for _, option := range a.story.Inspect().Gathered() {
		menus = append(menus, option.Parent)
	}
	return slices.Compact(menus)
}

func (a attempt) isAt(menu *content.Step) bool { return slices.Contains(a.menus(), menu) }
