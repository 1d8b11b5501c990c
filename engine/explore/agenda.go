package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/internal/ir"
)

const (
	roamers       = 4
	inquiriesWide = 8 // in one round
	remoteWide    = 2 // of them, about points that no play has come near
	firstMoves    = 1024
	mostAttempts  = 24
	broadest      = 7
	// plenty is how many new points a round must bring for roaming to be enough.
	plenty = 24
)

// agenda decides what each round works on.
type agenda struct {
	rounds    int
	news      int // the points that roaming found in the last round
	roaming   []*roamer
	inquiries map[point]*inquiry
	shortened map[point]bool
}

// plan gives the jobs of the next round, or reports that nothing is left open.
func (s *search) plan() (jobs []job, done bool) {
	s.rounds++
	open, long := s.questions()
	for _, at := range long[:min(len(long), inquiriesWide)] {
		jobs = append(jobs, s.shortening(at))
	}
	if len(open) == 0 && (s.traps.settled || s.traps.allFound && !s.affords(s.traps.attempts)) {
		return jobs, len(jobs) == 0
	}
	frontier, remote := s.frontier(open)
	if s.rounds == 1 {
		first := s.attempt(&inquiry{attempts: 6}, func(ctx context.Context, w *worker) {
			if m, finished := w.build(ctx, focus{}, w.proofBytes); finished {
				w.noteDead(ctx, m)
			}
		})
		return append(append(jobs, first), s.roams(open, nil, 0)...), false
	}
	inquiries, attempts := s.inquire(frontier, remote)
	if len(inquiries) == 0 && s.news == 0 {
		return jobs, false
	}
	return slices.Concat(inquiries, jobs, s.roams(open, frontier, attempts)), false
}

// questions gives the points that are yet to be settled, and those whose journal is yet to be made short.
func (s *search) questions() (open, long []point) {
	for at := range point(len(s.sites)) {
		place := &s.sites[at]
		isWanted := s.wantsShort(at) || s.goal == nowhere && place.Begins && place.Step.IsPhrase()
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
		if !passed && alive(at) && toOpen[at] < far && (toOpen[at] == 0 || s.goal == nowhere || !s.sites[s.links.behind[at][0]].aside) && near.add(at) {
			frontier = append(frontier, at)
		}
		return passed && alive(at)
	})
	if s.goal != nowhere {
		slices.SortStableFunc(frontier, func(a, b point) int { return int(toOpen[a] - toOpen[b]) })
	}
	for _, at := range open {
		if !near.has(at) && (s.sites[at].needs != nil || s.wantsShort(at)) {
			remote = append(remote, at)
		}
	}
	return frontier, remote
}

// inquire picks the questions that have had the fewest attempts, and says how many that is.
func (s *search) inquire(frontier, remote []point) (jobs []job, attempts int) {
	if s.news >= plenty && len(frontier) > 2*plenty && s.goal == nowhere {
		frontier, remote = nil, nil
	}
	frontier, remote = s.leastTried(frontier), s.leastTried(remote)
	attempts = mostAttempts
	if len(frontier) > 0 {
		attempts = s.inquiries[frontier[0]].attempts
	} else if s.news > 0 {
		attempts = 0
	}
	if traps := s.traps; !traps.settled && !traps.stuck && s.affords(traps.attempts) && traps.attempts <= attempts {
		attempts = traps.attempts
		jobs = append(jobs, s.attempt(&traps.inquiry, func(ctx context.Context, w *worker) {
			traps.examine(ctx, w)
			w.found.traps = &traps
		}))
	}
	add := func(at point, nearby bool) {
		c := s.inquiries[at]
		jobs = append(jobs, s.attempt(c, func(ctx context.Context, w *worker) { w.settle(ctx, at, c, nearby) }))
	}
	for _, at := range remote[:min(len(remote), remoteWide)] {
		if tried := s.inquiries[at].attempts; tried+1 < attempts || at == s.goal && tried <= attempts+s.rounds/4 {
			add(at, false)
		}
	}
	for _, at := range frontier[:min(len(frontier), inquiriesWide-len(jobs))] {
		if s.inquiries[at].attempts <= attempts+1 {
			add(at, true)
		}
	}
	return jobs, attempts % mostAttempts
}

func (s *search) leastTried(points []point) []point {
	points = slices.DeleteFunc(slices.Clone(points), func(at point) bool {
		if s.inquiries[at] == nil {
			s.inquiries[at] = &inquiry{}
		}
		return !s.affords(s.inquiries[at].attempts)
	})
	slices.SortStableFunc(points, func(a, b point) int { return s.inquiries[a].attempts - s.inquiries[b].attempts })
	return points
}

func (s *search) huntBytes(attempts int) int64 {
	return stretch * firstMoves << attempts * (trailBytes + s.stateBytes/int64(s.keepEvery))
}

// affords reports whether an attempt fits in the memory that jobs have. It keeps half of that for a model.
func (s *search) affords(attempts int) bool {
	return attempts < mostAttempts && s.huntBytes(attempts) <= s.options.Memory/4
}

func (s *search) attempt(c *inquiry, work func(context.Context, *worker)) job {
	hunts := s.huntBytes(c.attempts)
	proofs := min(max(hunts, int64(len(s.sites))*4*modelStateBytes<<(c.attempts/2)), s.options.Memory/4)
	return job{bytes: hunts + proofs, run: func(ctx context.Context, found *haul) {
		w := &worker{player: s.newPlayer(), search: s, found: found, moves: firstMoves << c.attempts, breadth: min(c.attempts, broadest), proofBytes: proofs}
		work(ctx, w)
		c.attempts, c.starved = c.attempts+1, w.starved
	}}
}

func (s *search) shortening(at point) job {
	s.shortened[at] = true
	return s.attempt(&inquiry{}, func(ctx context.Context, w *worker) {
		moves := quick
		if at == s.goal {
			moves = thorough
		}
		w.found.ways = append(w.found.ways, sighting{at, w.shorten(ctx, w.questTo(at), s.ways[at], moves)})
	})
}

func (s *search) roams(open, frontier []point, attempts int) (jobs []job) {
	for len(s.roaming) < roamers {
		s.roaming = append(s.roaming, s.newRoamer(len(s.roaming)))
	}
	var trailheads []*trail
	for i := 0; i < len(frontier); i += 1 + len(frontier)/64 {
		trailheads = append(trailheads, s.trailsNear(frontier[i], 1)...)
	}
	// Roaming gets the more work the more it has brought, and keeps pace with long attempts.
	work := max(min(200*s.news, 8_000+len(s.sites)/2), 1_000<<attempts)
	if s.rounds == 1 {
		work = 4_000 + len(s.sites)/2
	}
	for i := 0; i < roamers && len(open) > 0; i++ {
		jobs = append(jobs, job{run: func(ctx context.Context, found *haul) {
			s.roaming[i].roam(ctx, found, open, trailheads, work)
			found.roamed = true
		}})
	}
	return jobs
}

// trailsNear gives a few plays that stop just short of the seen points nearest before one.
func (s *search) trailsNear(at point, most int) (trails []*trail) {
	queue := []point{at}
	for i := 0; i < len(queue) && i < 64 && len(trails) < most; i++ {
		if t := s.ways[queue[i]]; t != nil {
			if s.sites[at].Op != ir.OpPick {
				t = cmp.Or(t.before, t)
			}
			trails = append(trails, t)
			continue
		}
		for _, from := range s.links.behind[queue[i]] {
			if len(queue) < 64 && !slices.Contains(queue, from) {
				queue = append(queue, from)
			}
		}
	}
	return trails
}

// whyIdle says why a search has no more jobs.
func (s *search) whyIdle() State {
	for at, c := range s.inquiries {
		if (c.starved || c.attempts == 0) && !s.seen.has(at) && !s.dead.has(at) {
			return OutOfMemory
		}
	}
	if !s.traps.settled && (s.traps.starved || s.traps.attempts == 0) {
		return OutOfMemory
	}
	return Undecided
}
