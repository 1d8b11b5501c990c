package layout

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// sorter searches for an order of each layer with few crossings. Its effort is counted in steps and its
// dice are seeded, so that it always finds the same order.
type sorter struct {
	*layers
	dice   *rand.Rand
	key    []float64
	best   []int32
	fewest int
}

func (l *layers) newSorter(seed int) *sorter {
	return &sorter{layers: l, dice: rand.New(rand.NewPCG(uint64(seed), 2)), key: make([]float64, len(l.layer)), fewest: math.MaxInt}
}

// order sorts every layer. The share says how much of the whole graph, and so of the effort, this part has.
func (l *layers) order(ctx context.Context, share float64) error {
	const roundsPerAttempt = 14
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s := l.newSorter(0)
	s.seed(l.walkOrder(), right)
	s.keep()
	if s.fewest > 0 && ctx.Err() == nil {
		rounds := s.affordableRounds(share)
		// A search settles within a few rounds, so what is left is better spent on starting again.
		attempts := make([]*sorter, max(rounds/roundsPerAttempt, 1))
		var running sync.WaitGroup
		for i := range attempts {
			attempts[i] = l.copyOrder().newSorter(i)
			running.Go(func() {
				attempts[i].rough(ctx, rounds/len(attempts), i > 0)
				attempts[i].refine(ctx, rounds/len(attempts))
			})
		}
		running.Wait()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, attempt := range attempts {
			l.restore(attempt.place)
			s.keep()
		}
	}
	l.restore(s.best)
	for i, members := range l.members {
		l.members[i] = slices.DeleteFunc(members, func(v int32) bool { return v >= l.firstTurn })
		l.renumber(l.members[i])
	}
	return ctx.Err()
}

// rough finds a first order by sweeping from a few seeds, of which the first is the present order unless shuffled.
func (s *sorter) rough(ctx context.Context, rounds int, shuffled bool) {
	const mostSweeps, roundsPerSeed = 6, 6
	for seed := 0; seed <= rounds/roundsPerSeed && ctx.Err() == nil; seed++ {
		if shuffled || seed > 0 {
			s.seed(s.dice.Perm(len(s.Nodes)), side(seed%2))
		}
		s.keep()
		for sweep := 0; sweep < min(mostSweeps, 2*rounds+2) && s.fewest > 0 && ctx.Err() == nil; sweep++ {
			s.sweep(side((seed + sweep) % 2))
			s.keep()
		}
	}
	if ctx.Err() == nil {
		s.restore(s.best)
	}
}

// affordableRounds is how often every card can be shifted. A small graph gets a fixed budget of steps, which
// takes a few hundredths of a second. A large one gets a budget for each card, less if it is mostly lanes.
func (s *sorter) affordableRounds(share float64) int {
	const budget, budgetPerCard, mostRounds = 850_000, 2000, 56
	cards, steps := len(s.Nodes), s.stepsToARound()
	return min(max(int(budget*share)/steps, budgetPerCard*cards/len(s.layer)*cards/steps), mostRounds)
}

// stepsToARound estimates the work of shifting every vertex. It grows with the square of a card's links.
func (l *layers) stepsToARound() int {
	const overhead = 8
	steps := 1
	for _, members := range l.members {
		links := 0
		for _, v := range members {
			links += l.degree(v)
		}
		steps += links * (links*window/max(len(members), window)/2 + overhead)
	}
	return steps
}

// keep remembers the present order if it is the best so far.
func (s *sorter) keep() {
	if count := s.crossings(); count < s.fewest {
		s.fewest, s.best = count, append(s.best[:0], s.place...)
	}
}

// seed fills the layers in the order of a depth-first walk, which draws a tree without crossings.
// Cards that have no edges go last.
func (s *sorter) seed(starts []int, first side) {
	for i := range s.members {
		s.members[i] = s.members[i][:0]
	}
	seen := make([]bool, len(s.layer))
	var visit func(v int32)
	visit = func(v int32) {
		if seen[v] {
			return
		}
		members := &s.members[s.layer[v]]
		seen[v], s.place[v], *members = true, int32(len(*members)), append(*members, v)
		for _, towards := range [...]side{first, first.other()} {
			for _, k := range s.linksOf(v, towards) {
				visit(k.to)
			}
		}
	}
	for _, v := range starts {
		if s.degree(int32(v)) > 0 {
			visit(int32(v))
		}
	}
	for v := range s.Nodes {
		visit(int32(v))
	}
}

// sweep sorts one layer after another by the mean place of each vertex's neighbours on one side.
// A vertex that has none there stays where it is.
func (s *sorter) sweep(from side) {
	var linked []int32
	for i := range s.members {
		if from == right {
			i = len(s.members) - 1 - i
		}
		members := s.members[i]
		linked = linked[:0]
		for _, v := range members {
			if links := s.linksOf(v, from); len(links) > 0 {
				sum := 0
				for _, k := range links {
					sum += s.farEnd(k, from)
				}
				s.key[v], linked = float64(sum)/float64(len(links)), append(linked, v)
			}
		}
		slices.SortFunc(linked, func(a, b int32) int {
			if s.key[a] != s.key[b] {
				return cmp.Compare(s.key[a], s.key[b])
			}
			return int(s.place[a] - s.place[b])
		})
		next := 0
		for at, v := range members {
			if len(s.linksOf(v, from)) > 0 {
				members[at], next = linked[next], next+1
			}
		}
		s.renumber(members)
	}
}

// refine shifts each card in turn, with its edges and a few neighbours. In early rounds it often takes a
// large cluster along. That may do harm, as a shift ignores crossings within the cluster, but it gets
// whole branches out of corners that no small move would leave.
func (s *sorter) refine(ctx context.Context, rounds int) {
	const smallCluster, largeCluster, largeAtFirst = 3, 28, 0.35
	const mostToPolish = 40_000_000 // steps: about half a second
	if ctx.Err() != nil {
		return
	}
	bands := s.newBands()
	for round := 1; round <= rounds && s.fewest > 0 && ctx.Err() == nil; round++ {
		cards := s.dice.Perm(len(s.Nodes))
		s.inBands(bands, func(b band) {
			for i := 0; i < len(cards) && ctx.Err() == nil; i++ {
				cluster := smallCluster
				if b.dice.Float64() < largeAtFirst*float64(rounds-round)/float64(rounds) {
					cluster = min(largeCluster, smallCluster+len(s.Nodes)/6)
				}
				b.lean = b.dice.Int32N(2)*2 - 1
				b.shift(int32(cards[i]), true, b.dice.IntN(cluster))
			}
		})
		if ctx.Err() != nil {
			return
		}
		s.keep()
	}
	s.restore(s.best)
	if s.stepsToARound() <= mostToPolish {
		s.inBands(bands, func(b band) { b.polish(ctx) })
	}
}

// polish gives each edge its best way with its cards held still, and each card its best place with its
// edges held still.
func (s *shifter) polish(ctx context.Context) {
	s.lean = 0
	for _, t := range s.tracks {
		if t.count > 0 && ctx.Err() == nil {
			s.shift(t.first, true, 0)
		}
	}
	for v := 0; v < len(s.Nodes) && ctx.Err() == nil; v++ {
		s.shift(int32(v), false, 0)
	}
}
