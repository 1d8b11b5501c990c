package edit

import (
	"hash/maphash"
	"slices"

	"github.com/plotloom/plotloom/editor/merge"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/source"
)

// Locate finds in a project the step that is old, a step of an earlier version of it.
// The step may have been edited or moved in its sequence since. It gives nil if the step is gone.
func Locate(p *content.Project, old *content.Step) *content.Step {
	return (&locator{project: p}).locate(old)
}

// Locator is [Locate] for the steps of one sequence, given its newer version, whatever that is now called.
func Locator(old, now *content.Sequence) func(*content.Step) *content.Step {
	if old.Place == now.Place {
		return func(step *content.Step) *content.Step { return findInSameText(now, step) }
	}
	return align(old, now).find
}

// locator keeps what it has worked out about each old sequence, for edits of many steps.
type locator struct {
	project    *content.Project
	alignments map[*content.Sequence]*alignment
}

func (l *locator) locate(old *content.Step) *content.Step {
	if old == nil {
		return nil
	}
	sequence := l.project.Sequence(old.Sequence.Name)
	switch {
	case sequence == old.Sequence:
		return old
	case sequence != nil && sequence.Place == old.Sequence.Place:
		return findInSameText(sequence, old)
	case old.ID != "" && l.project.Step(old.ID) != nil:
		return l.project.Step(old.ID)
	}
	a := l.alignments[old.Sequence]
	if a == nil {
		if sequence == nil {
			sequence = findRenamed(l.project, old.Sequence)
		}
		if sequence == nil {
			return nil
		}
		if l.alignments == nil {
			l.alignments = map[*content.Sequence]*alignment{}
		}
		a = align(old.Sequence, sequence)
		l.alignments[old.Sequence] = a
	}
	return a.find(old)
}

// findInSameText finds a step in another reading of the same text.
func findInSameText(sequence *content.Sequence, old *content.Step) *content.Step {
	if old.Parent == nil {
		return sequence.Steps[old.Top]
	}
	parent := findInSameText(sequence, old.Parent)
	if parent == nil {
		return nil
	}
	if i := slices.Index(children(old.Parent), old); i < len(children(parent)) {
		return children(parent)[i]
	}
	return nil
}

func children(s *content.Step) []*content.Step {
	if s.Else == nil {
		return s.Steps
	}
	return slices.Concat(s.Steps, s.Else.Steps)
}

// findRenamed finds a sequence that has been renamed: by the record of that, or else as a new name in its place.
func findRenamed(p *content.Project, old *content.Sequence) *content.Sequence {
	if renamed := p.Sequence(p.Renamed.Sequences.Current(old.Name)); renamed != nil || old.Index >= len(p.Sequences) {
		return renamed
	}
	renamed := p.Sequences[old.Index]
	isOld := func(def definition) bool { return def.name() == renamed.Name }
	before := newWorkingCopy(&content.Project{Files: []*source.File{old.Place.File}})
	if renamed.Place.File.Name != old.Place.File.Name || len(renamed.Steps) != len(old.Steps) ||
		slices.ContainsFunc(before.definitions("sequences"), isOld) {
		return nil
	}
	return renamed
}

// alignment pairs the steps of two versions of a sequence, in the order of the text.
type alignment struct {
	old, next             []*content.Step
	oldHashes, nextHashes []uint64
	index                 map[*content.Step]int
	pair                  []int // for each old step, the next one that is surely the same, or -1
	taken                 []bool
}

func align(old, next *content.Sequence) *alignment {
	a := &alignment{old: slices.Collect(old.Walk()), next: slices.Collect(next.Walk()), index: map[*content.Step]int{}}
	seed := maphash.MakeSeed()
	a.oldHashes, a.nextHashes = fingerprints(seed, a.old), fingerprints(seed, a.next)
	a.pair, a.taken = make([]int, len(a.old)), make([]bool, len(a.next))
	for i, step := range a.old {
		a.index[step], a.pair[i] = i, -1
	}
	start, oldEnd, nextEnd := 0, len(a.old), len(a.next)
	for ; start < min(oldEnd, nextEnd) && a.oldHashes[start] == a.nextHashes[start]; start++ {
		a.pair[start], a.taken[start] = start, true
	}
	for start < min(oldEnd, nextEnd) && a.oldHashes[oldEnd-1] == a.nextHashes[nextEnd-1] {
		oldEnd, nextEnd = oldEnd-1, nextEnd-1
		a.pair[oldEnd], a.taken[nextEnd] = nextEnd, true
	}
	a.pairBy(func(_ *content.Step, hash uint64) uint64 { return hash })
	a.pairBy(func(s *content.Step, _ uint64) uint64 { return maphash.String(seed, s.Verb.String()+" "+s.Argument()) })
	return a
}

// pairBy pairs, in order, the steps still unpaired that have the same key, where both versions have as many.
func (a *alignment) pairBy(key func(s *content.Step, hash uint64) uint64) {
	was, now := map[uint64][]int{}, map[uint64][]int{}
	for i, step := range a.old {
		if k := key(step, a.oldHashes[i]); a.pair[i] < 0 {
			was[k] = append(was[k], i)
		}
	}
	for j, step := range a.next {
		if k := key(step, a.nextHashes[j]); !a.taken[j] {
			now[k] = append(now[k], j)
		}
	}
	for k, olds := range was {
		for i := 0; len(now[k]) == len(olds) && i < len(olds); i++ {
			a.pair[olds[i]], a.taken[now[k][i]] = now[k][i], true
		}
	}
}

func fingerprints(seed maphash.Seed, steps []*content.Step) []uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	var add func(n *source.Node)
	add = func(n *source.Node) {
		_, _ = h.WriteString(n.Text) // a hash takes every write
		maphash.WriteComparable(&h, len(n.Items))
		for i := range n.Items {
			add(&n.Items[i])
		}
	}
	hashes := make([]uint64, len(steps))
	for i, step := range steps {
		h.Reset()
		add(step.Source)
		hashes[i] = h.Sum64()
	}
	return hashes
}

// find gives a step's pair or, for one that has changed, the likeliest of the new steps between the same neighbours.
func (a *alignment) find(step *content.Step) *content.Step {
	i, known := a.index[step]
	if !known {
		return nil
	} else if a.pair[i] >= 0 {
		return a.next[a.pair[i]]
	}
	first, last := i, i+1
	for first > 0 && a.pair[first-1] < 0 {
		first--
	}
	for last < len(a.old) && a.pair[last] < 0 {
		last++
	}
	from, to := a.freeRun(first, last)
	best, bestScore := -1, 0
	for j := from; j < to; j++ {
		score := a.similarity(i, j)
		if to-from == last-first && j-from == i-first &&
			step.Verb.IsInMenu() == a.next[j].Verb.IsInMenu() {
			score = 2*score + 1
		}
		if score > bestScore {
			best, bestScore = j, score
		}
	}
	if best < 0 {
		return nil
	}
	for rival := first; to-from != last-first && rival < last; rival++ {
		if a.similarity(rival, best) > a.similarity(i, best) {
			return nil
		}
	}
	return a.next[best]
}

// freeRun gives the unpaired new steps that follow the pair of the step before a run,
// or else precede that of the one after.
func (a *alignment) freeRun(first, last int) (from, to int) {
	if first > 0 {
		from = a.pair[first-1] + 1
	}
	for to = from; to < len(a.next) && !a.taken[to]; {
		to++
	}
	if from < to {
		return from, to
	}
	to = len(a.next)
	if last < len(a.old) {
		to = a.pair[last]
	}
	for from = to; from > 0 && !a.taken[from-1]; {
		from--
	}
	return from, to
}

// similarity scores two steps from 0, for nothing in common, to 100.
func (a *alignment) similarity(i, j int) int {
	old, next := a.old[i], a.next[j]
	if a.oldHashes[i] == a.nextHashes[j] {
		return 100
	}
	was, now := old.Argument(), next.Argument()
	from, to, _ := merge.Differing(was, now)
	alike := len(was) - (to - from) // at the two ends
	switch {
	case old.Verb != next.Verb:
		return 0
	case was == now && len(old.Steps) > 0 && len(next.Steps) > 0 && old.Steps[0].Argument() == next.Steps[0].Argument():
		return 90
	case was == now || was == "":
		return 80
	case 2*alike < min(len(was), len(now)):
		return 0
	}
	return 1 + 78*alike/max(len(was), len(now))
}
