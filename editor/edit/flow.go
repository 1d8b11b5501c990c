package edit

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// These functions say how a play leaves some steps, which decides whether they mean the same in another sequence.

func isReturn(step *content.Step) bool { return step.Verb == content.VerbReturn }

func isVariant(step *content.Step) bool {
	return step.Parent != nil && step.Parent.Verb == content.VerbVary
}

func isConditional(step *content.Step) bool { return step.When != nil || step.Once }

// returnsIn lists the returns among some steps, at any depth.
func returnsIn(steps []*content.Step) (returns []*content.Step) {
	for step := range content.Walk(steps) {
		if isReturn(step) {
			returns = append(returns, step)
		}
	}
	return returns
}

// keepsCallers reports whether some steps can leave their sequence with a result, or for another that may give one.
func keepsCallers(steps []*content.Step) bool {
	for step := range content.Walk(steps) {
		jumps := step.Target != nil && step.Target.Jump || step.Verb == content.VerbOffer && !step.Returns
		if jumps || isReturn(step) && step.Text.Source != "" {
			return true
		}
	}
	return false
}

// hubIn gives the menu among some steps that other sequences are offered in, or nil.
func hubIn(steps []*content.Step) *content.Step {
	for step := range content.Walk(steps) {
		if step.IsHub {
			return step
		}
	}
	return nil
}

// alwaysLeaves reports whether a play never comes to the end of some steps.
func alwaysLeaves(steps []*content.Step) bool {
	return slices.ContainsFunc(steps, (*content.Step).Leaves)
}

// endsSequence reports whether nothing in the sequence runs after a step or an option.
func endsSequence(step *content.Step) bool {
	switch rest := fromHereOn(step)[1:]; {
	case step.Verb.IsInMenu():
		if step.Parent.Repeat && !step.Leave {
			return false
		}
	case len(rest) > 0 && !isVariant(step):
		return isReturn(rest[0]) && !isConditional(rest[0]) && !keepsCallers(rest[:1])
	}
	return step.Parent == nil || endsSequence(step.Parent)
}

// NeedsWayBack reports whether the conversation would end after a topic in a hub, and a last goto would mend that.
// It would not if the topic's menu can be passed over, since the goto would then run as the hub gathers its options.
func NeedsWayBack(p *content.Project, topic *content.Sequence, hubName string) bool {
	hub, own := p.Sequence(hubName), FirstMenu(topic)
	if hub == nil || alwaysLeaves(topic.Steps) || own != nil && (own.Parent != nil || isConditional(own)) {
		return false
	}
	menu := FirstMenu(hub)
	return menu != nil && !menu.Repeat && endsSequence(menu) &&
		!slices.ContainsFunc(linksTo(p, hub), func(link *content.Target) bool { return link.Call })
}

// FirstMenu gives the choose that topics would be offered in, or nil.
func FirstMenu(sequence *content.Sequence) *content.Step {
	for step := range sequence.Walk() {
		if isChoice(step) {
			return step
		}
	}
	return nil
}

// linksTo lists the gotos and calls that name a sequence.
func linksTo(p *content.Project, sequence *content.Sequence) (links []*content.Target) {
	for _, from := range p.Sequences {
		for _, link := range from.Links {
			if p.Destination(link) == sequence {
				links = append(links, link)
			}
		}
	}
	return links
}

func isEntry(p *content.Project, sequence *content.Sequence) bool {
	return slices.ContainsFunc(p.Entries, func(entry *content.Target) bool { return p.Destination(entry) == sequence })
}

// holderOf gives a variable that can come to hold a sequence, or nil.
func holderOf(p *content.Project, sequence *content.Sequence) *content.Variable {
	for _, variable := range slices.Concat(p.Variables, p.Params) {
		if slices.Contains(variable.Holds, sequence.Name) {
			return variable
		}
	}
	return nil
}

// mayBeCalled reports whether a play can have somewhere to go back to when a sequence ends. The game may call an entry.
func mayBeCalled(p *content.Project, sequence *content.Sequence) bool {
	return isEntry(p, sequence) || holderOf(p, sequence) != nil || sequence.OfferedIn != nil ||
		slices.ContainsFunc(linksTo(p, sequence), func(link *content.Target) bool { return link.Call || link.Jump })
}
