package stepref

import (
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// Recalled matches all that one save names. Its refs are matched together, so that no two take the same step.
type Recalled struct {
	*aligner
	outlines map[string]string
	// edited has the sequences that are not as their outlines say, by their names in the save.
	edited map[string]*tree
	refs   []Ref
}

// Recall takes a save's refs, the sequences that it visited, and the outlines that it has of those.
func (x *Index) Recall(refs []Ref, visits map[string]int, outlines map[string]string) *Recalled {
	r := &Recalled{x.newAligner(make(map[*content.Sequence]bool, len(visits))), outlines, map[string]*tree{}, refs}
	for name := range visits {
		r.known[x.sequence(name)] = true
	}
	for name, outline := range outlines {
		if r.mayHaveChanged(x.sequence(name), outline) {
			r.edited[name] = decodeOutline(name, outline)
		}
	}
	maps.DeleteFunc(r.edited, func(_ string, old *tree) bool { return old == nil })
	if len(r.edited) == 0 {
		return r
	}
	for _, name := range slices.Sorted(maps.Keys(r.edited)) {
		r.addOld(r.edited[name])
	}
	var wanted []*node
	for _, ref := range refs {
		if old := r.node(ref); old != nil {
			x.names.fill(old, ref)
			wanted = append(wanted, old)
		}
	}
	r.align(wanted)
	return r
}

// mayHaveChanged compares an abridged outline only where a split is possible, since a save can have thousands.
func (r *Recalled) mayHaveChanged(named *content.Sequence, outline string) bool {
	switch {
	case named == nil:
		return true
	case !isAbridged(outline):
		return outline != r.Outline(named)
	}
	mayBeSplit := func(link *content.Target) bool {
		return link.IsSequence && link.Step.Parent == nil && !r.known[r.project.Destination(link)]
	}
	return slices.ContainsFunc(named.Links, mayBeSplit) && outline != r.Abridged(named)
}

// node gives a ref's node in the outline of an edited sequence, or nil.
func (r *Recalled) node(ref Ref) *node {
	old := r.edited[ref.Sequence]
	if old == nil || old.partial || ref.Number < 1 || ref.Number > len(old.nodes) ||
		old.nodes[ref.Number-1].verb.String() != ref.Verb {
		return nil
	}
	return old.nodes[ref.Number-1]
}

// Match answers for one of the refs.
func (r *Recalled) Match(ref Ref) Match {
	if old := r.node(ref); old != nil && (old.match != nil || r.byID(ref) == nil) {
		return r.result(old)
	}
	return r.match(ref, r.known)
}

// IsGuess reports whether a ref's match is only the likeliest of some steps that read alike.
// With no outline, just the line before each and their order tell them apart, and options are often reordered.
func (r *Recalled) IsGuess(ref Ref) bool {
	if ref.Twins == 0 || r.node(ref) != nil || r.asRecorded(ref) != nil {
		return false
	}
	match := r.Match(ref)
	if match.Step == nil || match.Evidence.ID {
		return false
	}
	names := r.namesIn(match.Step.Sequence)
	now := names.refs[match.Step]
	twins, line := names.byWording[now.wording()], r.names.node(content.VerbSay, ref.After)
	mayHaveSwapped := func(twin *content.Step) bool { return twin.Top == match.Step.Top && twin != match.Step }
	if match.Evidence.Order && !slices.ContainsFunc(twins, mayHaveSwapped) {
		return false
	}
	follows := func(step *content.Step) bool {
		return likeness(line, r.names.node(content.VerbSay, names.refs[step].After)) >= alike
	}
	isRival := func(twin *content.Step) bool { return twin != match.Step && follows(twin) }
	// Where twins are missing, one of those may have followed the same line, unless that is a rare one.
	return !follows(match.Step) || slices.ContainsFunc(twins, isRival) || now.Twins < ref.Twins && !line.long
}

// Sequence gives what a sequence of the save now is, also if it was renamed by hand, or nil.
func (r *Recalled) Sequence(name string) *content.Sequence {
	if old := r.edited[name]; old != nil && old.home != nil {
		return old.home.sequence
	}
	named := r.sequence(name)
	if named != nil || r.outlines[name] != "" {
		return named
	}
	// With no outline, it is the new sequence that has every one of its refs that is found.
	for _, ref := range r.refs {
		if ref.Sequence != name {
			continue
		}
		switch step := r.Match(ref).Step; {
		case step == nil:
		case r.known[step.Sequence] || named != nil && named != step.Sequence:
			return nil
		default:
			named = step.Sequence
		}
	}
	return named
}

// Splits gives each step that leads to a part which has been split from a sequence of the save, outermost first.
func (r *Recalled) Splits(name string) (entries []*content.Step) {
	old := r.edited[name]
	if old == nil || old.home == nil {
		return nil
	}
	isFromOld := func(n *node) bool { return n.match != nil && n.match.tree == old }
	for trees := []*tree{old.home}; len(trees) > 0; trees = trees[1:] {
		for _, n := range trees[0].nodes {
			if n.split != nil && slices.ContainsFunc(n.split.nodes, isFromOld) {
				entries, trees = append(entries, n.step), append(trees, n.split)
			}
		}
	}
	return entries
}

// MayComeAgain reports whether a step that was used up and is not matched may be one that is still there.
func (r *Recalled) MayComeAgain(ref Ref, isUnused func(*content.Step) bool) bool {
	couldBe := func(step *content.Step) bool { return step.Verb.String() == ref.Verb && isUnused(step) }
	named, old := r.Sequence(ref.Sequence), r.node(ref)
	switch {
	case named == nil || slices.ContainsFunc(r.Match(ref).Candidates, couldBe):
		return true
	case old == nil:
		return slices.ContainsFunc(r.namesIn(named).steps, couldBe)
	}
	// An option can be anywhere in its menu, and so can be rewritten without being a candidate.
	return old.parent != nil && old.parent.match != nil && old.verb == content.VerbOption &&
		slices.ContainsFunc(old.parent.match.children, func(n *node) bool { return n.match == nil && couldBe(n.step) })
}
