package stepref

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
)

// aligner matches the nodes of some old trees with those of the new sequences that it has had reason to look at.
type aligner struct {
	*Index
	olds []*tree
	pool map[*content.Sequence]*tree
	// known has the sequences that the old version is known to have had, so they are neither renamed nor split off.
	known map[*content.Sequence]bool
	// byKey lists the unmatched old nodes, and the new ones, by the hashes of their sketches.
	byKey [2]map[uint32][]*node
	// isLocal leaves out the steps of other sequences that share only one end of a text.
	isLocal bool
}

// margin is the lead in points that a match needs over each rival.
const margin = 0.4

// mostTried bounds the nodes of one kind that are scored against one node, which keeps the time linear.
const mostTried = 48

func (x *Index) newAligner(known map[*content.Sequence]bool) *aligner {
	return &aligner{Index: x, pool: map[*content.Sequence]*tree{}, known: known}
}

func (a *aligner) addOld(old *tree) {
	a.olds = append(a.olds, old)
	if named := a.sequence(old.name); named != nil {
		old.settle(a.addNew(named))
	}
}

func (t *tree) settle(home *tree) { t.home, home.home = home, t }

func (a *aligner) addNew(named *content.Sequence) *tree {
	if a.pool[named] == nil {
		a.pool[named] = a.names.tree(named)
	}
	return a.pool[named]
}

func link(old, now *node, evidence Evidence) { old.match, now.match, old.evidence = now, old, evidence }

// align matches what it can, surest first. It searches the whole project only for the nodes that are wanted.
func (a *aligner) align(wanted []*node) {
	a.matchIDs()
	homeless := slices.DeleteFunc(slices.Clone(a.olds), func(old *tree) bool { return old.home != nil })
	for _, old := range homeless {
		a.findHome(old)
	}
	for _, old := range homeless {
		if old.home != nil && len(a.known) > 0 {
			a.liftHome(old)
		}
	}
	for _, old := range a.olds {
		if old.home != nil {
			matchUnique(old)
			matchInOrder(old)
			a.addSplits(old, old.home)
		}
	}
	a.isLocal = true
	a.sweep(certain)
	a.isLocal = false
	a.followRenamedTargets()
	for _, n := range wanted {
		if n.match == nil {
			for _, holder := range a.holders().of(append([]*node{n}, n.children...)) {
				if !n.tree.partial || !a.known[holder.sequence] || n.hasParts() {
					a.addNew(holder.sequence)
				}
			}
		}
	}
	a.sweep(certain, likely)
}

func (a *aligner) matchIDs() {
	byStep := map[*content.Step]*node{}
	for _, old := range a.olds {
		for _, n := range old.nodes {
			if n.id == "" {
				continue
			}
			step := a.project.Step(n.id)
			if step == nil || step.Verb != n.verb {
				continue
			}
			if byStep[step] == nil {
				for _, now := range a.addNew(step.Sequence).nodes {
					byStep[now.step] = now
				}
			}
			if now := byStep[step]; now != nil && now.match == nil {
				evidence := compare(n, now).Evidence
				evidence.ID = true
				link(n, now, evidence)
			}
		}
	}
}

// matchUnique matches the long lines that each version of a sequence has just once, which is most of them.
func matchUnique(old *tree) {
	unique := make(map[uint32]*node, len(old.home.nodes))
	for _, now := range old.home.nodes {
		if now.long && now.twins == 0 && now.match == nil {
			unique[now.whole] = now
		}
	}
	for _, n := range old.nodes {
		now := unique[n.whole]
		if now != nil && n.twins == 0 && n.match == nil && now.match == nil && n.verb == now.verb &&
			(n.id == "" || now.id == "") {
			link(n, now, Evidence{Words: 1, Sequence: true})
		}
	}
}

// matchInOrder matches each step that comes next in both versions and is nearly the same. That leaves few to rank.
func matchInOrder(old *tree) {
	for _, n := range old.nodes {
		var now *node
		switch {
		case n.match != nil || n.twins > 0 || old.partial:
		case n.prev != nil && n.prev.match != nil:
			now = n.prev.match.next
		case n.prev == nil && n.parent == nil:
			now = firstOf(old.home.top, false)
		case n.prev == nil && n.parent.match != nil:
			now = firstOf(n.parent.match.children, n.inElse)
		}
		if now == nil || now.match != nil || now.twins > 0 {
			continue
		}
		s := compare(n, now)
		isRetouched := s.Words >= alike && s.After && n.traits == now.traits &&
			(n.long && n.verb == content.VerbSay || s.Does || n.hasParts())
		if s.grade >= likely && (s.Words == 1 || isRetouched) {
			link(n, now, s.Evidence)
		}
	}
}

func (a *aligner) isTaken(named *content.Sequence) bool {
	return a.known[named] || a.pool[named] != nil && a.pool[named].home != nil
}

// findHome looks for a sequence that has been renamed by hand: a new one with clearly the most of its steps.
func (a *aligner) findHome(old *tree) {
	found := slices.DeleteFunc(a.holders().of(old.nodes), func(h holder) bool { return a.isTaken(h.sequence) })
	if len(found) == 0 {
		return
	}
	best, callers, votes, rival := found[0].sequence, a.holders().onlyCaller, 0, 0
	for _, h := range found {
		if h.sequence == best || callers[best] == h.sequence || callers[h.sequence] == best {
			votes += h.votes
		} else {
			rival = max(rival, h.votes)
		}
	}
	if votes >= max(bothEnds, len(old.nodes), 3*rival/2+1) && (len(old.nodes) > 1 || old.nodes[0].long) {
		old.settle(a.addNew(best))
	}
}

// liftHome is for a sequence that was both renamed and split. Its home is the part that leads to the others.
func (a *aligner) liftHome(old *tree) {
	had := map[uint32]bool{}
	for _, n := range old.nodes {
		for _, key := range n.keys() {
			had[key] = true
		}
	}
	for range farthest {
		caller := a.holders().onlyCaller[old.home.sequence]
		if caller == nil || a.isTaken(caller) {
			return
		}
		lead := 0 // of its lines that the old one had, over the others
		for _, n := range a.addNew(caller).nodes {
			if keys := n.keys(); n.long && (had[keys[1]] || had[keys[2]]) {
				lead++
			} else if n.long {
				lead--
			}
		}
		if lead < -1 {
			return
		}
		old.home.home = nil
		old.settle(a.pool[caller])
	}
}

func (a *aligner) leads(from, to *content.Sequence) bool {
	return slices.ContainsFunc(from.Links, func(t *content.Target) bool { return a.project.Destination(t) == to })
}

// followRenamedTargets finds a renamed sequence by the steps that led to it, where its own steps did not tell.
func (a *aligner) followRenamedTargets() {
	homeless := map[string]*tree{}
	for _, old := range a.olds {
		if old.home == nil {
			homeless[old.name] = old
		}
	}
	for _, old := range a.olds {
		for _, n := range old.nodes {
			if n.match == nil || n.step == nil || homeless[LeadsTo(n.step)] == nil {
				continue
			}
			lost, named := homeless[LeadsTo(n.step)], a.project.Destination(n.match.step.Target)
			if named != nil && lost.home == nil && !a.isTaken(named) && a.addNew(named).entry == nil {
				lost.settle(a.pool[named])
			}
		}
	}
}

// addSplits looks at each new sequence that a tree leads to by a step which the old one did not have.
func (a *aligner) addSplits(old, from *tree) {
	const deepestUnknown = 2
	if !slices.ContainsFunc(old.nodes, func(n *node) bool { return n.match == nil }) {
		return
	}
	had := map[uint32]bool{}
	for _, n := range old.nodes {
		had[n.whole^uint32(n.does)<<16] = true
	}
	level := []*tree{from}
	for depth := 0; len(level) > 0 && (depth < deepestUnknown || !old.partial && depth < farthest); depth++ {
		var next []*tree
		for _, t := range level {
			for _, n := range t.nodes {
				named := a.project.Destination(n.step.Target)
				if named == nil || a.known[named] || had[n.whole^uint32(n.does)<<16] || len(next) >= mostTried {
					continue
				}
				if old.partial && n.parent != nil {
					continue // with no outline, every option would look like a split
				}
				if split := a.addNew(named); split.home == nil && split.entry == nil && split.takesFrom(old) {
					split.entry, n.split = n, split
					next = append(next, split)
				}
			}
		}
		level = next
	}
}

// takesFrom reports whether a new tree has a step like one that an old tree has yet to find.
func (t *tree) takesFrom(old *tree) bool {
	keys := map[uint32]bool{}
	for _, n := range t.nodes {
		for _, key := range n.keys() {
			keys[key] = true
		}
	}
	return old.partial || slices.ContainsFunc(old.nodes, func(n *node) bool {
		k := n.keys()
		return n.match == nil && (keys[k[0]] || keys[k[1]] || keys[k[2]])
	})
}

// keys gives the hashes of the whole text, its head and its tail, each in a range of its own.
func (n *node) keys() [3]uint32 {
	verb := uint32(n.verb) << 16
	return [...]uint32{n.whole, 1<<24 | verb | uint32(n.head), 2<<24 | verb | uint32(n.tail)}
}

// sweep matches, grade by grade, each pair of nodes that are each other's best by a margin.
// A match is evidence for its neighbours, so it goes back and forth until it finds no more.
func (a *aligner) sweep(grades ...grade) {
	var open []*node
	for _, old := range a.olds {
		open = append(open, old.nodes...)
	}
	open = slices.DeleteFunc(open, func(n *node) bool { return n.match != nil })
	a.indexKeys(open)
	for _, least := range grades {
		for _, lead := range [...]float64{4 * margin, margin} {
			for count := -1; count != len(open); slices.Reverse(open) {
				count = len(open)
				open = slices.DeleteFunc(open, func(old *node) bool { return a.tryMatch(old, least, lead) })
			}
		}
	}
}

func (a *aligner) indexKeys(open []*node) {
	var unmatched []*node
	byIndex := func(a, b *content.Sequence) int { return a.Index - b.Index }
	for _, named := range slices.SortedFunc(maps.Keys(a.pool), byIndex) {
		unmatched = append(unmatched, a.pool[named].nodes...)
	}
	for side, nodes := range [...][]*node{open, unmatched} {
		a.byKey[side] = map[uint32][]*node{}
		for _, n := range nodes {
			if n.match == nil && !n.hasParts() {
				for _, key := range n.keys() {
					a.byKey[side][key] = append(a.byKey[side][key], n)
				}
			}
		}
	}
}

// rated is a node of the other version, with its score.
type rated struct {
	node *node
	score
}

func (a *aligner) tryMatch(old *node, least grade, lead float64) bool {
	leads := func(r []rated) bool { return len(r) == 1 || len(r) > 1 && r[0].points-r[1].points >= lead }
	forward := a.rank(old, true)
	if !leads(forward) || forward[0].grade < least {
		return false
	}
	best := forward[0]
	back := a.rank(best.node, false, old)
	if !leads(back) || back[0].node != old {
		return false
	}
	link(old, best.node, best.Evidence)
	return true
}

// rank scores the unmatched nodes of the other version that a node may be, the best first.
func (a *aligner) rank(n *node, isOld bool, also ...*node) (ranked []rated) {
	var tried []*node
	for _, other := range a.candidates(n, isOld, also) {
		if other == nil || other.match != nil || other.verb != n.verb || slices.Contains(tried, other) {
			continue
		}
		tried = append(tried, other)
		old, now := n, other
		if !isOld {
			old, now = other, n
		}
		if s := compare(old, now); s.grade != unrelated {
			ranked = append(ranked, rated{other, s})
		}
	}
	slices.SortStableFunc(ranked, func(a, b rated) int { return cmp.Compare(b.points, a.points) })
	return ranked
}

// candidates adds to a list the nodes of the other version that share a hash, a neighbour or a part with a node.
func (a *aligner) candidates(n *node, isOld bool, found []*node) []*node {
	addFew := func(nodes []*node) {
		if len(nodes) <= mostTried {
			found = append(found, nodes...)
		}
	}
	others := a.byKey[0]
	if isOld {
		others = a.byKey[1]
	}
	for i, key := range n.keys() {
		if i == 0 || !a.isLocal || len(n.tree.nodes) > mostTried {
			addFew(others[key])
		}
	}
	for _, sides := range [...][2]func(*node) *node{{before, after}, {after, before}} {
		if anchor, _ := n.anchor(sides[0]); anchor != nil {
			for other, i := sides[1](anchor.match), 0; other != nil && i < farthest; other, i = sides[1](other), i+1 {
				found = append(found, other)
			}
		}
	}
	for _, part := range n.children[:min(len(n.children), mostTried)] {
		if part.match != nil {
			found = append(found, part.match.container())
		} else if twins := others[part.whole]; len(twins) <= farthest {
			for _, twin := range twins {
				found = append(found, twin.parent)
			}
		}
	}
	if parent := n.container(); parent != nil && parent.match != nil {
		addFew(parent.match.children)
	}
	if home := n.tree.origin().home; home != nil {
		found = addFromHome(found, n, home)
	}
	return found
}

// addFromHome adds all of a small sequence and its splits. Of a large one, it adds the ends and what may be the same.
func addFromHome(found []*node, n *node, home *tree) []*node {
	if len(home.nodes) <= 4*mostTried || n.tree.partial {
		found = append(found, home.nodes...)
		for _, entry := range home.nodes {
			if entry.split != nil {
				found = addFromHome(found, n, entry.split)
			}
		}
		return found
	}
	return append(found, home.top[0], home.top[len(home.top)-1])
}

// result answers for an old node once the aligning is done.
func (a *aligner) result(old *node) Match {
	if old.match != nil {
		evidence := compare(old, old.match).Evidence // with all that has been matched since
		evidence.ID = old.evidence.ID
		return Match{Step: old.match.step, Evidence: evidence}
	}
	const mostCandidates = 5
	var m Match
	ranked := a.rank(old, true)
	for _, r := range slices.Backward(ranked[:min(len(ranked), mostCandidates)]) {
		m.Candidates, m.Evidence = slices.Insert(m.Candidates, 0, r.node.step), r.Evidence
	}
	return m
}
