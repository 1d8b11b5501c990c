package layout

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

var P = map[string]float64{"starts": 6, "sweeps": 8, "work": 4e6, "heat": 2, "cards": 4, "deg": 4, "least": 4, "exact": 4}

// sorter searches for an order of each layer with few crossings. Its effort is counted in steps and its
// dice are seeded, so that it always finds the same order.
type sorter struct {
	*layers
	dice   *rand.Rand
	piece  []int // the connected piece of each vertex
	key    []float64
	best   []int32
	fewest int
}

// order sorts every layer. The share says how much of the whole graph, and so of the effort, this part has.
func (l *layers) order(ctx context.Context, share float64) error {
	s := sorter{layers: l, dice: rand.New(rand.NewPCG(1, 2)), key: make([]float64, len(l.layer)), fewest: math.MaxInt}
	s.piece = make([]int, len(l.layer))
	s.seed(l.Graph.starts(), right)
	s.keep()
	rounds := min(max(int(P["work"]*share)/s.roundWork(), int(P["least"])), 200)
	for try := 0; try < max(int(P["starts"])*rounds/16, 1) && s.fewest > 0 && ctx.Err() == nil; try++ {
		if try > 0 {
			s.seed(s.dice.Perm(len(l.Nodes)), side(try%2))
		}
		for sweep := range int(P["sweeps"]) {
			s.sweep(side((try + sweep) % 2))
			s.keep()
		}
	}
	l.restore(s.best)
	if s.fewest > 0 {
		s.refine(ctx, rounds)
	}
	for i, members := range l.members {
		l.members[i] = slices.DeleteFunc(members, func(v int32) bool { return v >= l.firstTurn })
		l.renumber(l.members[i])
	}
	return ctx.Err()
}

// roundWork is about how many steps it takes to shift every card once.
func (s *sorter) roundWork() int {
	const overhead = 8
	work := 1
	for _, members := range s.members {
		for _, v := range members {
			work += s.degree(v) * (min(len(members), window) + overhead)
		}
	}
	return work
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
	clear(s.piece)
	piece := 0
	var visit func(v int32)
	visit = func(v int32) {
		if s.piece[v] != 0 {
			return
		}
		members := &s.members[s.layer[v]]
		s.piece[v], s.place[v], *members = piece, int32(len(*members)), append(*members, v)
		for _, towards := range [...]side{first, first.other()} {
			for _, k := range s.linksOf(v, towards) {
				visit(k.to)
			}
		}
	}
	for _, v := range starts {
		if piece++; s.degree(int32(v)) > 0 {
			visit(int32(v))
		}
	}
	for v := range s.Nodes {
		piece++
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

// refine anneals: it shifts clusters of cards with their edges, at first with noise, and ends with
// shifts that can only help.
func (s *sorter) refine(ctx context.Context, rounds int) {
	sh := newShifter(s.layers, s.dice)
	for round := 0; round < rounds && s.fewest > 0; round++ {
		cooling := 1 - float64(round+1)/float64(rounds)
		sh.noise = int32(P["heat"] * crossingCost * cooling)
		for _, v := range s.dice.Perm(len(s.Nodes)) {
			if ctx.Err() != nil {
				return
			}
			sh.lean = int32(s.dice.IntN(2)*2 - 1)
			sh.shift(int32(v), true, s.dice.IntN(int(P["cards"])+1))
		}
		if round%int(P["exact"]) == int(P["exact"])-1 {
			s.polish(ctx, sh)
		}
		s.keep()
	}
	s.restore(s.best)
	s.polish(ctx, sh)
}

// polish gives each edge its best way with its cards held still, and each card its best place with its
// edges held still.
func (s *sorter) polish(ctx context.Context, sh *shifter) {
	sh.noise, sh.lean = 0, 0
	for _, t := range s.tracks {
		if t.count > 0 && ctx.Err() == nil {
			sh.shift(t.first, true, 0)
		}
	}
	for v := range s.Nodes {
		sh.shift(int32(v), false, 0)
	}
}
