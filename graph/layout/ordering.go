package layout

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// crossingReducer searches for an order of each layer with few crossings. It counts its effort in steps, not time,
// and its random numbers are seeded, so that it always finds the same order.
type crossingReducer struct {
	*layeredGraph
	random     *rand.Rand
	barycenter []float64
	best       []int32
	fewest     int
}

func (l *layeredGraph) newReducer(seed int) *crossingReducer {
	return &crossingReducer{
		layeredGraph: l, random: rand.New(rand.NewPCG(uint64(seed), 2)), barycenter: make([]float64, len(l.layer)),
		fewest: math.MaxInt,
	}
}

// reduceCrossings orders every layer. Share is this component's fraction of the graph, and so of the effort.
func (l *layeredGraph) reduceCrossings(ctx context.Context, share float64) error {
	const roundsPerAttempt = 14
	if ctx.Err() != nil {
		return ctx.Err()
	}
	s := l.newReducer(0)
	s.initOrder(l.searchStarts(), right)
	s.saveIfBest()
	if s.fewest > 0 && ctx.Err() == nil {
		rounds := s.affordableRounds(share)
		// A search converges within a few rounds, so the rest of the budget goes to random restarts.
		attempts := make([]*crossingReducer, max(rounds/roundsPerAttempt, 1))
		var running sync.WaitGroup
		for i := range attempts {
			attempts[i] = l.copyOrder().newReducer(i)
			running.Go(func() {
				attempts[i].barycenterPhase(ctx, rounds/len(attempts), i > 0)
				attempts[i].siftingPhase(ctx, rounds/len(attempts))
			})
		}
		running.Wait()
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for _, attempt := range attempts {
			l.restore(attempt.position)
			s.saveIfBest()
		}
	}
	l.restore(s.best)
	for i, members := range l.members {
		l.members[i] = slices.DeleteFunc(members, func(v int32) bool { return v >= l.firstTurn })
		l.renumber(l.members[i])
	}
	return ctx.Err()
}

// barycenterPhase runs barycenter sweeps from a few starting orders, and keeps the best result. The first start is
// the current order, unless shuffled is set.
func (s *crossingReducer) barycenterPhase(ctx context.Context, rounds int, shuffled bool) {
	const maxSweeps, roundsPerStart = 6, 6
	for start := 0; start <= rounds/roundsPerStart && ctx.Err() == nil; start++ {
		if shuffled || start > 0 {
			s.initOrder(s.random.Perm(len(s.Nodes)), side(start%2))
		}
		s.saveIfBest()
		for sweep := 0; sweep < min(maxSweeps, 2*rounds+2) && s.fewest > 0 && ctx.Err() == nil; sweep++ {
			s.sweep(side((start + sweep) % 2))
			s.saveIfBest()
		}
	}
	if ctx.Err() == nil {
		s.restore(s.best)
	}
}

// affordableRounds is how many rounds of sifting the budget allows. A small graph gets a fixed budget of steps, which
// takes a few hundredths of a second. A large one gets a budget per card, less if it is mostly dummies.
func (s *crossingReducer) affordableRounds(share float64) int {
	const budget, budgetPerCard, maxRounds = 850_000, 2000, 56
	cards, steps := len(s.Nodes), s.stepsPerRound()
	return min(max(int(budget*share)/steps, budgetPerCard*cards/len(s.layer)*cards/steps), maxRounds)
}

// stepsPerRound estimates the work of sifting every vertex. It grows with the square of a card's degree.
func (l *layeredGraph) stepsPerRound() int {
	const overhead = 8
	steps := 1
	for _, members := range l.members {
		links := 0
		for _, v := range members {
			links += l.degree(v)
		}
		steps += links * (links*siftWindow/max(len(members), siftWindow)/2 + overhead)
	}
	return steps
}

// saveIfBest remembers the present order if it is the best so far.
func (s *crossingReducer) saveIfBest() {
	if count := s.crossings(); count < s.fewest {
		s.fewest = count
		s.best = append(s.best[:0], s.position...)
	}
}

// initOrder fills the layers in depth-first order, which draws a tree without crossings. Cards that have no edges go
// last.
func (s *crossingReducer) initOrder(starts []int, first side) {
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
		seen[v], s.position[v], *members = true, int32(len(*members)), append(*members, v)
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

// sweep sorts one layer after another by barycenter: the mean position of a vertex's neighbours on one side. A vertex
// that has none there stays where it is.
func (s *crossingReducer) sweep(from side) {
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
					sum += s.endOrder(k, from)
				}
				s.barycenter[v], linked = float64(sum)/float64(len(links)), append(linked, v)
			}
		}
		slices.SortFunc(linked, func(a, b int32) int {
			if s.barycenter[a] != s.barycenter[b] {
				return cmp.Compare(s.barycenter[a], s.barycenter[b])
			}
			return int(s.position[a] - s.position[b])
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

// siftingPhase sifts each card in turn, with its dummies and a few neighbours. Early rounds often take a large
// cluster along. That may add crossings, as sifting ignores those within the cluster, but it gets whole branches out
// of local minima.
func (s *crossingReducer) siftingPhase(ctx context.Context, rounds int) {
	const smallCluster, largeCluster, largeAtFirst = 3, 28, 0.35
	const maxFinalSteps = 40_000_000 // steps: about half a second
	if ctx.Err() != nil {
		return
	}
	bands := s.newBands()
	for round := 1; round <= rounds && s.fewest > 0 && ctx.Err() == nil; round++ {
		cards := s.random.Perm(len(s.Nodes))
		s.inBands(bands, func(b band) {
			for i := 0; i < len(cards) && ctx.Err() == nil; i++ {
				cluster := smallCluster
				if b.random.Float64() < largeAtFirst*float64(rounds-round)/float64(rounds) {
					cluster = min(largeCluster, smallCluster+len(s.Nodes)/6)
				}
				b.tieBreak = b.random.Int32N(2)*2 - 1
				b.sift(int32(cards[i]), true, b.random.IntN(cluster))
			}
		})
		if ctx.Err() != nil {
			return
		}
		s.saveIfBest()
	}
	s.restore(s.best)
	if s.stepsPerRound() <= maxFinalSteps {
		s.inBands(bands, func(b band) { b.finalSift(ctx) })
	}
}

// finalSift sifts each edge's dummies with the cards fixed, and then each card with the dummies fixed.
func (s *sifter) finalSift(ctx context.Context) {
	s.tieBreak = 0
	for _, chain := range s.chains {
		if chain.count > 0 && ctx.Err() == nil {
			s.sift(chain.first, true, 0)
		}
	}
	for v := 0; v < len(s.Nodes) && ctx.Err() == nil; v++ {
		s.sift(int32(v), false, 0)
	}
}
