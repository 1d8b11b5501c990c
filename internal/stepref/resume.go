package stepref

import (
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Place is where a play can go on: before a step, at a menu that it has entered, or with no step at a sequence's end.
type Place struct {
	Sequence *content.Sequence // nil for nowhere
	Step     *content.Step
	Menu     bool
}

var sayVerb = content.VerbSay.String()

func placeBefore(step *content.Step) Place { return Place{Sequence: step.Sequence, Step: step} }

// Following gives where a play goes on once a step or an option is done.
func Following(step *content.Step) Place {
	parent, list := step.Parent, step.Sequence.Steps
	switch {
	case parent == nil:
	case parent.Repeat && !step.Leave:
		return Place{step.Sequence, parent, true}
	case hasParts(parent.Verb.String()):
		return Following(parent)
	case slices.Contains(parent.Steps, step):
		list = parent.Steps
	default:
		list = parent.Else.Steps
	}
	if i := slices.Index(list, step); i+1 < len(list) {
		return placeBefore(list[i+1])
	}
	if parent != nil {
		return Following(parent)
	}
	return Place{Sequence: step.Sequence}
}

// Resume says where a play that was on a step goes on. It gives the step, or else the gap that the step has left.
// A play does not follow a line that has moved by itself. top is the step's old [content.Step.Top].
func (r *Recalled) Resume(ref Ref, top int) (step *content.Step, gap Place) {
	if ref.Number == 0 {
		ref.Top = top + 1
	}
	match, old := r.Match(ref), r.node(ref)
	step = match.Step
	switch {
	case old == nil && step != nil && (ref.Verb != sayVerb || match.Evidence.ID || match.Evidence.Sequence ||
		match.Evidence.Before || r.sequence(ref.Sequence) == nil):
		return step, Place{}
	case old == nil:
		return nil, r.gapAfterLine(ref, top)
	case step != nil && (old.match == nil || r.isFollowed(old)):
		return step, Place{}
	}
	gap = r.gap(old)
	if step != nil && (gap == Following(step) || gap.Sequence == nil) {
		return step, Place{} // it is its neighbours that have moved
	}
	return nil, gap
}

func inPlace(old *node) bool {
	if old.match == nil {
		return false
	}
	s := compare(old, old.match)
	return s.Before || s.After || s.Parent && old.parent != nil && old.parent.hasParts()
}

// isFollowed reports whether a play goes to where a step now is. Far from its sequence, it may be only a copy.
func (r *Recalled) isFollowed(old *node) bool {
	home, now := old.tree.home, old.match.tree
	switch {
	case inPlace(old) || home == nil:
		return true
	case old.verb != content.VerbChoose && old.verb != content.VerbAsk && old.match.step.Target == nil:
		return false
	}
	return old.evidence.ID || now.origin() == home || r.known[now.sequence] || r.leads(home.sequence, now.sequence)
}

// gap gives the place after the last step that ran before an old one and is still where it was.
func (r *Recalled) gap(old *node) Place {
	parent := old.parent
	if parent != nil && parent.hasParts() && parent.match != nil {
		if menu := parent.match.step; menu.Repeat {
			return Place{menu.Sequence, menu, true}
		}
		return Following(parent.match.step)
	}
	if parent != nil && parent.hasParts() {
		return r.gap(parent)
	}
	// An effect that may be one that has run must not run again.
	var mayHaveRun []*content.Step
	for n := old; n != nil; n = n.prev {
		if n != old && inPlace(n) {
			return passOver(n.match.next, Following(n.match.step), old, mayHaveRun)
		}
		if n.verb != content.VerbSay && n.verb != content.VerbChoose && n.verb != content.VerbAsk {
			mayHaveRun = append(mayHaveRun, r.result(n).Candidates...)
		}
	}
	for n := old.next; n != nil; n = n.next {
		if inPlace(n) {
			first := n.match
			for first.prev != nil && (first.prev.match == nil || first.prev.match == old) {
				first = first.prev
			}
			return passOver(first, Place{}, old, mayHaveRun)
		}
	}
	switch home := old.tree.home; {
	case parent == nil && home == nil:
		return Place{}
	case parent == nil:
		return passOver(firstOf(home.top, false), Place{Sequence: home.sequence}, old, mayHaveRun)
	case parent.match != nil:
		return passOver(firstOf(parent.match.children, old.inElse), Following(parent.match.step), old, mayHaveRun)
	}
	return r.gap(parent)
}

func firstOf(nodes []*node, inElse bool) *node {
	if i := slices.IndexFunc(nodes, func(n *node) bool { return n.inElse == inElse }); i >= 0 {
		return nodes[i]
	}
	return nil
}

// passOver gives the first of a new list's steps that did not run before an old step. otherwise is for an empty list.
func passOver(now *node, otherwise Place, old *node, mayHaveRun []*content.Step) Place {
	for ; now != nil; now = now.next {
		hasRun := slices.Contains(mayHaveRun, now.step)
		for n := old; n != nil; n = n.prev {
			hasRun = hasRun || n == now.match
		}
		if !hasRun {
			return placeBefore(now.step)
		}
		otherwise = Following(now.step)
	}
	return otherwise
}

// gapAfterLine is for a save with no outlines, which knows only the line before a step and the step's place in its
// sequence. It passes over the steps that give no output up to that place, since they have run.
func (r *Recalled) gapAfterLine(ref Ref, top int) Place {
	named := r.Sequence(ref.Sequence)
	if named == nil || len(named.Steps) == 0 {
		return Place{Sequence: named}
	}
	at, isExact := placeBefore(named.Steps[min(max(top, 0), len(named.Steps)-1)]), ref.After == ""
	line := r.Match(Ref{Sequence: named.Name, Verb: sayVerb, Texts: []string{ref.After}})
	if ref.After != "" && line.Step != nil && line.Evidence.Sequence {
		at, isExact = Following(line.Step), int(line.Step.Top) <= top
		// A line in an earlier step's branch is only the last in the text, and not one that was being played.
		if outer := line.Step.Sequence.Steps[line.Step.Top]; outer != line.Step && int(outer.Top) < top {
			at = Following(outer)
		}
	} else if top >= len(named.Steps) {
		return Place{Sequence: named}
	}
	mayHaveRun := func(step *content.Step) bool {
		return !isExact || int(step.Top) < top || step.Parent != nil || int(step.Top) == top && step.Steps != nil
	}
	for at.Step != nil && !at.Menu && isEffect(at.Step) && mayHaveRun(at.Step) {
		at = Following(at.Step)
	}
	return at
}

func isEffect(step *content.Step) bool {
	return step.Verb != content.VerbSay && step.Verb != content.VerbAsk && !hasParts(step.Verb.String()) &&
		!step.Leaves()
}
