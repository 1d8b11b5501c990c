package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
)

// This file decides which jobs each round of a search runs, and with what budget.

const (
	walkers           = 4
	questionsPerRound = 8
	remotePerRound    = 2 // of them, about points that no play has come near
	firstAttemptMoves = 1024
	maxAttempts       = 24
	maxBreadth        = 7
	// enoughNewPoints is how many new points a round must bring for random walking to be enough.
	enoughNewPoints = 24
	// wideFrontier is more open places than directed searches get through soon, so that long walks pay.
	wideFrontier = 100
	// manyBehind is so many open lines behind one point that its first attempt is worth a model.
	manyBehind = 6
)

// scheduler decides what each round works on.
type scheduler struct {
	rounds     int
	newPoints  int // the points that random walking found in the last round
	walking    []*walker
	questionAt map[point]*question
	shortened  map[point]bool
	behind     map[point]int // the open lines that each point keeps plays from, once the frontier has been wide
}

// plan gives the jobs of the next round, or reports that nothing is left open.
func (s *search) plan() (jobs []job, done bool) {
	s.rounds++
	open, long := s.questions()
	for _, at := range long[:min(len(long), questionsPerRound)] {
		jobs = append(jobs, s.shortening(at))
	}
	if len(open) == 0 && (s.traps.settled || s.traps.allFound && !s.affords(s.traps.attempts)) {
		return jobs, len(jobs) == 0
	}
	frontier, remote := s.frontier(open)
	if s.rounds == 1 {
		first := s.attempt(&question{attempts: 6}, func(ctx context.Context, w *worker) {
			if m, finished := w.build(ctx, abstraction{}, w.proofBytes, w.origin.kept); finished {
				w.noteDead(ctx, m)
			}
		})
		return append(append(jobs, first), s.walkJobs(open, nil, 0)...), false
	}
	questionAt, attempts := s.questionJobs(frontier, remote)
	if len(questionAt) == 0 && s.newPoints == 0 {
		return jobs, false
	}
	return slices.Concat(questionAt, jobs, s.walkJobs(open, frontier, attempts)), false
}

// questions gives the points that are yet to be settled, and those whose journal is yet to be made short.
func (s *search) questions() (open, long []point) {
	for at := range point(len(s.sites)) {
		place := &s.sites[at]
		isWanted := s.wantsShort(at) || s.goal == nowhere && place.isLine
		if isWanted && !s.seen.has(at) && !s.dead.has(at) {
			open = append(open, at)
		} else if s.seen.has(at) && s.wantsShort(at) && !s.shortened[at] {
			long = append(long, at)
		}
	}
	return open, long
}

// frontier gives the first unseen points on the ways to open ones, and the open points that lie beyond those.
func (s *search) frontier(open []point) (frontier, remote []point) {
	alive := func(at point) bool { return !s.dead.has(at) }
	toOpen, near := s.links.distancesTo(open, alive), newBitset(len(s.sites))
	s.links.distancesFrom([]point{idle}, func(at point) bool {
		passed := s.seen.has(at) || !s.sites[at].isVisible()
		// In a search for one place, a line that may be skipped is not on the way.
		if !passed && alive(at) && toOpen[at] < far &&
			(toOpen[at] == 0 || s.goal == nowhere || !s.sites[s.links.predecessors[at][0]].cosmetic) && near.add(at) {
			frontier = append(frontier, at)
		}
		return passed && alive(at)
	})
	if s.goal != nowhere {
		slices.SortStableFunc(frontier, func(a, b point) int { return int(toOpen[a] - toOpen[b]) })
	} else if len(frontier) > wideFrontier {
		s.behind = s.countBehind(frontier)
		slices.SortStableFunc(frontier, func(a, b point) int { return s.behind[b] - s.behind[a] })
	}
	for _, at := range open {
		if !near.has(at) && (s.sites[at].conditions != nil || s.wantsShort(at)) {
			remote = append(remote, at)
		}
	}
	return frontier, remote
}

// countBehind gives each open line to the nearest point of the frontier, and counts them.
func (s *search) countBehind(frontier []point) map[point]int {
	behind, met := map[point]int{}, slices.Clone(s.seen)
	met.addAll(frontier)
	queue, gates := slices.Clone(frontier), slices.Clone(frontier)
	for i := 0; i < len(queue); i++ {
		if s.sites[queue[i]].isLine {
			behind[gates[i]]++
		}
		for _, next := range s.routes.successors[queue[i]] {
			if next != over && !s.dead.has(next) && met.add(next) {
				queue, gates = append(queue, next), append(gates, gates[i])
			}
		}
	}
	return behind
}

// questionJobs picks the questions that have had the fewest attempts, and says how many that is.
func (s *search) questionJobs(frontier, remote []point) (jobs []job, attempts int) {
	if s.newPoints >= enoughNewPoints && len(frontier) > 2*enoughNewPoints && s.goal == nowhere {
		frontier, remote = nil, nil
	}
	frontier, remote = s.leastTried(frontier), s.leastTried(remote)
	attempts = maxAttempts
	if len(frontier) > 0 {
		attempts = s.questionAt[frontier[0]].attempts
	} else if s.newPoints > 0 {
		attempts = 0
	}
	if traps := s.traps; !traps.settled && !traps.cannotRefine && s.affords(traps.attempts) &&
		traps.attempts <= attempts {
		attempts = traps.attempts
		jobs = append(jobs, s.attempt(&traps.question, func(ctx context.Context, w *worker) {
			traps.examine(ctx, w)
			w.found.traps = &traps
		}))
	}
	add := func(at point, nearby bool) {
		c := s.questionAt[at]
		jobs = append(jobs, s.attempt(c, func(ctx context.Context, w *worker) { w.settle(ctx, at, c, nearby) }))
	}
	for _, at := range remote[:min(len(remote), remotePerRound)] {
		if tried := s.questionAt[at].attempts; tried+1 < attempts || at == s.goal && tried <= attempts+s.rounds/4 {
			add(at, false)
		}
	}
	for _, at := range frontier[:min(len(frontier), questionsPerRound-len(jobs))] {
		if s.questionAt[at].attempts <= attempts+1 {
			add(at, true)
		}
	}
	return jobs, attempts % maxAttempts
}

func (s *search) leastTried(points []point) []point {
	points = slices.DeleteFunc(slices.Clone(points), func(at point) bool {
		if s.questionAt[at] == nil {
			s.questionAt[at] = &question{}
			// In a recursion every call may seem to go too deep. That takes the finest models, so lines go first.
			place := &s.sites[at]
			if s.recurses && place.Op == ir.OpAbort && place.Step != nil && place.Step.Target != nil {
				s.questionAt[at].attempts = 2
			}
		}
		return !s.affords(s.questionAt[at].attempts)
	})
	slices.SortStableFunc(points, func(a, b point) int { return s.questionAt[a].attempts - s.questionAt[b].attempts })
	return points
}

func (s *search) searchBytes(attempts int) int64 {
	return maxExtension * firstAttemptMoves << attempts * (traceBytes + s.stateBytes/int64(s.keepEvery))
}

// affords reports whether an attempt fits in the memory that jobs have. It keeps half of that for a model.
func (s *search) affords(attempts int) bool {
	return attempts < maxAttempts && s.searchBytes(attempts) <= s.options.Memory/4
}

func (s *search) attempt(c *question, work func(context.Context, *worker)) job {
	searches := s.searchBytes(c.attempts)
	proofs := min(max(searches, int64(len(s.sites))*4*modelStateBytes<<(c.attempts/2)), s.options.Memory/4)
	return job{bytes: searches + proofs, run: func(ctx context.Context, found *jobResult) {
		w := &worker{
			player: s.newPlayer(), search: s, found: found, moves: firstAttemptMoves << c.attempts,
			breadth: min(c.attempts, maxBreadth), proofBytes: proofs,
		}
		work(ctx, w)
		c.attempts, c.outOfBudget = c.attempts+1, w.outOfBudget
	}}
}

func (s *search) shortening(at point) job {
	s.shortened[at] = true
	return s.attempt(&question{}, func(ctx context.Context, w *worker) {
		moves := quickMoves
		if at == s.goal {
			moves = thoroughMoves
		}
		w.found.ways = append(w.found.ways, witness{at, w.shorten(ctx, w.queryTo(at), s.ways[at], moves)})
	})
}

func (s *search) walkJobs(open, frontier []point, attempts int) (jobs []job) {
	for len(s.walking) < walkers {
		s.walking = append(s.walking, s.newWalker(len(s.walking)))
	}
	var starts []*trace
	for i := 0; i < len(frontier); i += 1 + len(frontier)/64 {
		starts = append(starts, s.tracesNear(frontier[i], 1)...)
	}
	// Random walking gets the more work the more it has brought, and keeps pace with long attempts.
	work := max(min(200*s.newPoints, 8_000+len(s.sites)/2), 1_000<<attempts)
	if len(frontier) > wideFrontier {
		work = max(work, 2*len(s.sites))
	}
	if s.rounds == 1 {
		work = 4_000 + len(s.sites)/2
	}
	for i := 0; i < walkers && len(open) > 0; i++ {
		jobs = append(jobs, job{run: func(ctx context.Context, found *jobResult) {
			s.walking[i].walk(ctx, found, open, starts, work)
			found.fromWalk = true
		}})
	}
	return jobs
}

// tracesNear gives a few plays that stop just short of the seen points nearest before one.
func (s *search) tracesNear(at point, most int) (traces []*trace) {
	for _, near := range s.seenNear(at, most) {
		t := s.ways[near]
		if s.sites[at].Op != ir.OpPick {
			t = cmp.Or(t.before, t)
		}
		traces = append(traces, t)
	}
	return traces
}

func (s *search) seenNear(at point, most int) (near []point) {
	queue := []point{at}
	for i := 0; i < len(queue) && i < 64 && len(near) < most; i++ {
		if s.ways[queue[i]] != nil {
			near = append(near, queue[i])
			continue
		}
		for _, from := range s.links.predecessors[queue[i]] {
			if len(queue) < 64 && !slices.Contains(queue, from) {
				queue = append(queue, from)
			}
		}
	}
	return near
}

// whyStopped says why a search has no more jobs.
func (s *search) whyStopped() State {
	for at, c := range s.questionAt {
		if (c.outOfBudget || c.attempts == 0) && !s.seen.has(at) && !s.dead.has(at) {
			return OutOfMemory
		}
	}
	if !s.traps.settled && (s.traps.outOfBudget || s.traps.attempts == 0) {
		return OutOfMemory
	}
	return Undecided
}
