package stepref

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/internal/content"
)

// Match says which step of the new content an old one is.
type Match struct {
	// Step is nil if the old step is gone, or if the matcher is unsure.
	Step *content.Step
	// Candidates are the steps that it may be, the likeliest first. It has some only when the matcher is unsure.
	Candidates []*content.Step
	// Evidence is that for Step, or else for the first candidate.
	Evidence Evidence
}

// Unsure reports whether the step may still be there, though the matcher cannot say which it is.
func (m Match) Unsure() bool { return len(m.Candidates) > 0 }

// Evidence is what an old step and a new one have in common.
type Evidence struct {
	ID bool
	// Words says how alike their texts are, from 0 to 1, or for a choose or a vary those of their steps.
	// Case, punctuation and marks do not count.
	Words float64
	// Does says that they have the same target and writes, and Nested that the steps in them are alike.
	Does, Nested bool
	// Sequence says that the new step is in the old one's sequence, or in one that was split from it.
	Sequence bool
	// Parent says that they are in the same menu, branch or sequence.
	Parent bool
	// Before and After say that the nearest step on that side, of those that both versions have, is the same.
	Before, After bool
	// Order says that they have the same place among steps that read alike.
	Order bool
}

// unchanged is the evidence for a step whose whole sequence is as it was.
var unchanged = Evidence{Words: 1, Sequence: true, Parent: true, Before: true, After: true}

// String gives the evidence as a sentence.
func (e Evidence) String() string {
	var parts []string
	for _, part := range []struct {
		holds bool
		text  string
	}{
		{e.ID, "the same id"},
		{e.Words == 1, "the same words"},
		{e.Words < 1 && e.Words >= faint, fmt.Sprintf("%d%% of the same words", int(100*e.Words))},
		{e.Does, "the same effect"},
		{e.Nested, "the same steps inside"},
		{e.Before && e.After, "the same neighbours"},
		{e.Before && !e.After, "the same step before it"},
		{e.After && !e.Before, "the same step after it"},
		{e.Order, "the same place among those that read alike"},
	} {
		if part.holds {
			parts = append(parts, part.text)
		}
	}
	last := len(parts) - 1
	switch last {
	case -1:
		return "Nothing shows that it is the same step."
	case 0:
		return "It has " + parts[0] + "."
	}
	return "It has " + strings.Join(parts[:last], ", ") + " and " + parts[last] + "."
}

// Match finds a step of which only a ref is known. It looks in the ref's sequence and those that it leads to, and
// only then in the rest of the project.
func (x *Index) Match(ref Ref) Match { return x.match(ref, nil) }

func (x *Index) match(ref Ref, known map[*content.Sequence]bool) Match {
	if step := x.byID(ref); step != nil {
		return Match{Step: step, Evidence: Evidence{ID: true}}
	}
	if step := x.asRecorded(ref); step != nil {
		return Match{Step: step, Evidence: Evidence{Words: 1, Sequence: true, Before: true}}
	}
	a, old := x.newAligner(known), x.names.fragment(ref)
	a.addOld(old)
	a.align(old.nodes[:1])
	return a.result(old.nodes[0])
}

func (x *Index) byID(ref Ref) *content.Step {
	if step := x.project.Step(ref.ID); step != nil && step.Verb.String() == ref.Verb {
		return step
	}
	for _, id := range ref.IDs {
		if inner := x.project.Step(id); inner != nil && inner.Parent != nil && inner.Parent.Verb.String() == ref.Verb {
			return inner.Parent
		}
	}
	return nil
}

// asRecorded gives the step of which all that the ref says is still true, or nil.
func (x *Index) asRecorded(ref Ref) *content.Step {
	named := x.sequence(ref.Sequence)
	if named == nil {
		return nil
	}
	names := x.namesIn(named)
	twins := names.byWording[ref.wording()]
	if len(twins) != ref.Twins+1 || ref.Nth < 0 || ref.Nth >= len(twins) {
		return nil
	}
	step := twins[ref.Nth]
	isDoubted := ref.Twins > 0 && (ref.Once && !step.Once || ref.Top > 0 && ref.Top != int(step.Top)+1)
	if names.refs[step].After == ref.After && (ref.ID == "" || step.ID == "") && !isDoubted {
		return step
	}
	return nil
}

// sequence finds a sequence by its present name or an earlier one.
func (x *Index) sequence(name string) *content.Sequence {
	return x.project.Sequence(x.project.Renamed.Sequences.Current(name))
}

// Pairing matches every step of an older version of a project. No two have the same new step.
// It is safe for concurrent use.
type Pairing struct {
	matches   map[*content.Step]Match
	older     map[*content.Step]*content.Step
	sequences map[*content.Sequence]*content.Sequence
}

// Pair matches two versions of a project, either of which may have errors.
func Pair(older, newer *content.Project) *Pairing {
	x, size := NewIndex(newer), 0
	for _, named := range older.Sequences {
		size += named.Lines + len(named.Links)
	}
	p := &Pairing{
		matches: make(map[*content.Step]Match, size), older: make(map[*content.Step]*content.Step, size),
		sequences: map[*content.Sequence]*content.Sequence{},
	}
	a, edited := x.newAligner(map[*content.Sequence]bool{}), map[*content.Sequence]*tree{}
	for _, was := range older.Sequences {
		now := x.sequence(was.Name)
		if now != nil && !a.known[now] && slices.EqualFunc(was.Steps, now.Steps, sameStep) {
			p.addUnchanged(was, now)
			a.pool[now] = &tree{sequence: now} // with no steps left to match
		} else {
			edited[was] = x.names.tree(was)
			a.addOld(edited[was])
		}
		a.known[now] = true
	}
	for _, named := range newer.Sequences {
		a.addNew(named)
	}
	a.align(nil)
	for was, old := range edited {
		if old.home != nil {
			p.sequences[was] = old.home.sequence
		}
		for _, n := range old.nodes {
			p.add(n.step, a.result(n))
		}
	}
	return p
}

func (p *Pairing) addUnchanged(was, now *content.Sequence) {
	p.sequences[was] = now
	steps := slices.Collect(now.Walk())
	for step := range was.Walk() {
		p.add(step, Match{Step: steps[0], Evidence: unchanged})
		steps = steps[1:]
	}
}

func (p *Pairing) add(old *content.Step, match Match) {
	p.matches[old] = match
	if match.Step != nil {
		p.older[match.Step] = old
	}
}

// sameStep compares all that could tell a step from its neighbours.
func sameStep(a, b *content.Step) bool {
	return a == b || a.Verb == b.Verb && a.ID == b.ID && a.Argument() == b.Argument() && traitsOf(a) == traitsOf(b) &&
		LeadsTo(a) == LeadsTo(b) && slices.EqualFunc(a.Steps, b.Steps, sameStep) &&
		slices.EqualFunc(elseSteps(a), elseSteps(b), sameStep)
}

// Match answers for a step or an option of the older version.
func (p *Pairing) Match(old *content.Step) Match { return p.matches[old] }

// Older gives the old step that a new one is, or nil if it is new or the matcher is unsure.
func (p *Pairing) Older(step *content.Step) *content.Step { return p.older[step] }

// Sequence gives what an old sequence now is, also if it was renamed by hand, or nil.
func (p *Pairing) Sequence(old *content.Sequence) *content.Sequence { return p.sequences[old] }
