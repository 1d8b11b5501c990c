package stepref

import "github.com/plotloom/plotloom/internal/content"

// How alike two texts are.
const (
	faint  = 0.35 // enough with other evidence
	alike  = 0.55
	mostly = 0.7
	strong = 0.8
)

// grade says how far a score can be trusted.
type grade int

const (
	unrelated grade = iota
	possible        // a candidate, but never a match
	likely          // a match once every better one has been made
	certain
)

// score is the case for an old node being a new one.
type score struct {
	Evidence
	points float64
	grade  grade
}

func (n *node) hasParts() bool { return n.verb == content.VerbChoose || n.verb == content.VerbVary }

// likeness compares the texts of two nodes.
func likeness(old, now *node) float64 {
	switch {
	case old.verb != now.verb:
		return 0
	case !old.hasText || old.whole == now.whole:
		return old.likeness(now.sketch)
	}
	if share := sharedEnds(old.text, now.text); share >= strong {
		return min(0.99, share)
	}
	for _, n := range [...]*node{old, now} {
		if n.trigrams == nil {
			n.trigrams = trigrams(n.text)
		}
	}
	return min(0.99, overlap(old.trigrams, now.trigrams))
}

// partsLikeness says how much of what is in an old node is in a new one.
// It also reports whether any of that is unlikely to be there by chance.
func partsLikeness(old, now *node) (share float64, long bool) {
	const mostCompared = 1000
	if len(old.children) == 0 || len(now.children) == 0 {
		return 0, false
	}
	sum := 0.0
	for _, part := range old.children {
		best := 0.0
		if part.match != nil && part.match.container() == now {
			best = max(alike, part.evidence.Words)
		}
		if part.match == nil && len(old.children)*len(now.children) <= mostCompared {
			for _, other := range now.children {
				if other.match == nil {
					best = max(best, likeness(part, other))
				}
			}
		}
		if best >= (faint+alike)/2 {
			sum, long = sum+best, long || part.long
		}
	}
	return min(1, sum*3/float64(2*len(old.children)+len(now.children))), long
}

// container gives the step that a node is in. Steps that were split off count as in the place of their call.
func (n *node) container() *node {
	for n.parent == nil && n.tree.entry != nil {
		n = n.tree.entry
		if n.verb == content.VerbOption || n.verb == content.VerbIf {
			return n
		}
	}
	return n.parent
}

// origin gives the tree that this one was split from, or else itself.
func (t *tree) origin() *tree {
	for t.entry != nil {
		t = t.entry.tree
	}
	return t
}

func before(n *node) *node { return n.prev }
func after(n *node) *node  { return n.next }

// anchor gives the nearest matched sibling on one side, and how far away it is. At the end of the list it gives nil.
// It reads a sequence that was split off as if it stood in the place of its call.
func (n *node) anchor(side func(*node) *node) (anchor *node, distance int) {
	for distance < farthest {
		switch next := side(n); {
		case next != nil && next.match != nil:
			return next, distance
		case next != nil:
			n, distance = next, distance+1
		case n.parent == nil && n.tree.entry != nil && n.tree.entry.verb.Shape() == content.ShapeTarget:
			n = n.tree.entry
		default:
			return nil, distance
		}
	}
	return nil, distance
}

const farthest = 8

// sameSide reports whether two nodes have the same anchor on one side, and whether they are right next to it.
func sameSide(old, now *node, side func(*node) *node, sameParent bool) (same, adjacent bool) {
	was, oldDistance := old.anchor(side)
	is, distance := now.anchor(side)
	if was == nil {
		same = is == nil && sameParent && max(oldDistance, distance) < farthest
	} else {
		same = was.match == is
	}
	return same, same && oldDistance+distance == 0
}

// followsSameLine stands in for the anchors where only the line before a step is known.
func followsSameLine(old, now *node) (same, adjacent bool) {
	const mostInserted = 2
	if old.line == nil {
		return now.line == nil && now.tree == old.tree.home, false
	}
	for line, i := now.line, 0; line != nil && i <= mostInserted; line, i = line.line, i+1 {
		if likeness(old.line, line) >= alike {
			return true, i == 0
		}
	}
	return false, false
}

func weight(holds bool, points float64) float64 {
	if holds {
		return points
	}
	return 0
}

// compare is the one scoring of an old step against a new one.
func compare(old, now *node) (s score) {
	if old.verb != now.verb || old.id != "" && now.id != "" && old.id != now.id {
		return s
	}
	parts, hasLongPart := partsLikeness(old, now)
	if old.reply != (sketch{}) && (old.reply.head == now.reply.head || old.reply.tail == now.reply.tail) {
		parts = 1
	}
	s.Words, s.Nested = likeness(old, now), parts >= alike && !old.hasParts()
	if old.hasParts() && len(old.children)+len(now.children) > 0 {
		s.Words = parts
	}
	s.Does = old.does > doesNothing && old.does == now.does
	doesOther := old.does != 0 && old.does != now.does
	adjacent := s.place(old, now)
	neighbours := weight(s.Before, 1) + weight(s.After, 1) + adjacent/2
	if old.verb == content.VerbOption && old.parent != nil {
		neighbours /= 3 // options are often reordered
	}
	s.points = 5*s.Words + weight(s.Words == 1, 1) + weight(old.hasText && old.text == now.text, 0.5) +
		weight(!old.hasParts(), 2*parts) + weight(s.Does, 2) - weight(doesOther, 1) +
		weight(old.traits == now.traits, 1) + weight(s.Sequence, 1.5) + weight(s.Parent, 2) + neighbours +
		weight(s.Order, 0.6) - weight(now.hidden, 0.5)
	if ref := old.ref; ref != nil {
		s.points += weight(ref.Once && now.step.Once, 2) + weight(ref.Top == int(now.step.Top)+1 && s.Sequence, 0.7)
	}
	s.grade = s.judge(old, now, old.long || hasLongPart, adjacent)
	return s
}

// place fills in the evidence from structure and neighbours. It counts the sides with an anchor right next to both.
func (s *score) place(old, now *node) (adjacent float64) {
	s.Sequence = now.tree.origin() == old.tree.home
	s.Order = s.Words == 1 && old.twins > 0 && old.twins == now.twins && old.nth == now.nth &&
		now.tree == old.tree.home
	if old.parent != nil {
		s.Parent = old.parent.match != nil && old.parent.match == now.container() &&
			(old.inElse == now.inElse || now.parent == nil)
	} else {
		s.Parent = s.Sequence && now.container() == nil && !old.tree.partial
	}
	var touchesBefore, touchesAfter bool
	if old.tree.partial && old.parent == nil {
		s.Before, touchesBefore = followsSameLine(old, now)
	} else {
		s.Before, touchesBefore = sameSide(old, now, before, s.Parent)
		s.After, touchesAfter = sameSide(old, now, after, s.Parent)
	}
	return weight(touchesBefore, 1) + weight(touchesAfter, 1)
}

// judge says what the evidence is good for. Position alone never makes a line or an option the same.
func (s *score) judge(old, now *node, long bool, adjacent float64) grade {
	hasNeighbour, inGap := s.Before || s.After, s.Before && s.After
	doesOther := old.does != 0 && old.does != now.does
	placed := s.Parent || hasNeighbour
	switch {
	case !s.Sequence && !placed && (!long || s.Words < strong):
		return unrelated
	case !s.Sequence && old.tree.partial && old.parent == nil && !long && old.tree.home != nil:
		return unrelated
	case old.tree.partial && old.twins > now.twins && s.Words == 1 && adjacent == 0 && now.tree == old.tree.home:
		return possible // it may be one of the twins that are gone
	case old.tree.partial && !long && !placed && now.tree != old.tree.home && !old.hasParts():
		isCalled := now.tree.entry != nil && now.tree.entry.verb == content.VerbCall
		return max(gradeIf(s.Words == 1, possible), gradeIf(s.Words == 1 && isCalled, likely))
	case s.Words == 1 && (long || placed || old.tree.partial):
		return certain
	case s.Words < 1 && s.Words >= alike && !s.Does && !s.Nested && now.hasSiblingAsAlikeAs(s.Words):
		return gradeIf(placed || s.Sequence, possible)
	case s.Words >= strong && isProse(old.verb) && (long || placed) && !doesOther:
		return certain
	case s.Words >= alike && s.Words < strong && old.hasParts() && old.ref != nil && !hasNeighbour:
		return likely // the rest of the project may have a better one
	case s.Words >= alike && old.hasParts(), s.Words >= faint && (s.Does || s.Nested) && placed:
		return certain
	case s.Words == 1, s.Words >= strong && placed, s.Words >= mostly && long && s.Sequence && old.tree.partial,
		s.Parent && s.Nested:
		return likely
	case doesOther && old.verb == content.VerbOption:
		if s.Parent && s.Words >= mostly {
			return likely
		}
		return gradeIf(s.Parent && s.Words >= faint, possible)
	case s.Words >= alike && (hasNeighbour || old.verb == content.VerbOption && s.Parent) &&
		(isProse(old.verb) && old.hasText || inGap || adjacent > 0):
		return likely
	case s.Parent && adjacent == 2 && areBareAlike(old, now):
		return likely
	case s.Parent && s.Does, s.Words >= faint && adjacent > 0 && old.hasParts():
		return likely
	case s.Words >= faint && inGap && (old.verb != content.VerbOption || adjacent == 2):
		return likely
	case adjacent == 2 && !isProse(old.verb) && !old.hasParts() && now.split == nil:
		return likely
	}
	return gradeIf(inGap || s.Words >= alike && s.Sequence || s.Words >= faint && placed, possible)
}

// areBareAlike reports whether two options hold no steps and go on in the same way, so that they have nothing else
// to be known by. Only a whole older version can tell.
func areBareAlike(old, now *node) bool {
	return old.verb == content.VerbOption && old.step != nil && len(old.children)+len(now.children) == 0 &&
		old.does == now.does && old.step.Leave == now.step.Leave
}

// hasSiblingAsAlikeAs reports whether an option shares that much of its text with one near it, as the topics of a
// hub do. So much in common then says nothing.
func (n *node) hasSiblingAsAlikeAs(words float64) bool {
	const near, slack = 3, 0.05
	if n.verb != content.VerbOption {
		return false
	}
	for _, side := range [...]func(*node) *node{before, after} {
		for other, i := side(n), 0; other != nil && i < near; other, i = side(other), i+1 {
			if other.whole != n.whole && likeness(n, other) >= words-slack {
				return true
			}
		}
	}
	return false
}

func gradeIf(holds bool, g grade) grade {
	if holds {
		return g
	}
	return unrelated
}
