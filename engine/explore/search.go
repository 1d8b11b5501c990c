package explore

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
)

const progressEvery = 250 * time.Millisecond

// search goes in rounds. The jobs of a round run side by side on what was known
// before it, each for a fixed amount of work, and their hauls are merged in order.
// So neither the clock nor the number of cores has a say in a complete result.
type search struct {
	*Explorer
	options Options
	goal    point // the one point that is asked for; nowhere for all
	began   time.Time
	told    time.Time

	seen, dead bitset
	ways       []*trail // by point
	limits     map[point]*Limit
	traps      trapCase // jobs work on a copy
	kept       int64    // the bytes of those trails

	agenda
}

// haul is what one job found out.
type haul struct {
	seen   bitset // with all that was known before
	ways   []sighting
	dead   bitset
	limits map[point]*Limit
	traps  *trapCase
	roamed bool
}

type sighting struct {
	at    point
	trail *trail
}

// note reports whether a play has passed anything new.
func (h *haul) note(passed []point, t *trail) bool {
	before := len(h.ways)
	for _, at := range passed {
		if h.seen.add(at) {
			h.ways = append(h.ways, sighting{at, t})
		}
	}
	return len(h.ways) > before
}

// job is a piece of a round. It may use so many bytes.
type job struct {
	bytes int64
	run   func(ctx context.Context, found *haul)
}

func (e *Explorer) newSearch(options Options, goal point) *search {
	options.Memory = cmp.Or(max(options.Memory, 0), DefaultMemory)
	n := len(e.sites)
	return &search{
		Explorer: e, options: options, goal: goal, began: time.Now(), told: time.Now(),
		seen: newBitset(n), dead: newBitset(n), ways: make([]*trail, n),
		limits: map[point]*Limit{},
		traps:  trapCase{settled: goal != nowhere},
		agenda: agenda{inquiries: map[point]*inquiry{}, shortened: map[point]bool{}},
	}
}

func (s *search) run(outer context.Context) State {
	ctx := outer
	if s.options.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(outer, s.options.Time)
		defer cancel()
	}
	for {
		jobs, done := s.plan()
		switch {
		case done:
			return Complete
		case s.kept > s.options.Memory/2:
			return OutOfMemory
		case len(jobs) == 0:
			return s.whyIdle()
		}
		// A round that was cut short is not the same each time, so it never completes a search.
		s.round(ctx, jobs)
		if outer.Err() != nil {
			return Cancelled
		}
		if ctx.Err() != nil {
			return OutOfTime
		}
	}
}

func (s *search) round(ctx context.Context, jobs []job) {
	hauls, finished := make([]haul, len(jobs)), make(chan struct{})
	go func() {
		defer close(finished)
		// Half of the memory is for the jobs, and half for the plays that they find.
		room := s.options.Memory / 2
		memory := semaphore.NewWeighted(room)
		var running sync.WaitGroup
		for i, j := range jobs {
			hauls[i] = haul{seen: slices.Clone(s.seen), dead: newBitset(len(s.sites)), limits: map[point]*Limit{}}
			share := min(max(j.bytes, room/int64(runtime.GOMAXPROCS(0))), room)
			if memory.Acquire(ctx, share) == nil {
				running.Go(func() {
					defer memory.Release(share)
					j.run(ctx, &hauls[i])
				})
			}
		}
		running.Wait()
	}()
	s.await(finished)
	s.news = 0
	for i := range hauls {
		s.merge(&hauls[i])
	}
	s.closeOff()
}

// await tells of progress until the round is over.
func (s *search) await(finished <-chan struct{}) {
	for {
		select {
		case <-finished:
			return
		case <-time.After(time.Until(s.told.Add(progressEvery))):
			if s.told = time.Now(); s.options.Progress != nil {
				s.options.Progress(s.result(Searching))
			}
		}
	}
}

func (s *search) merge(h *haul) {
	if h.traps != nil {
		s.traps = *h.traps
	}
	for _, way := range h.ways {
		if s.seen.add(way.at) && h.roamed {
			s.news++
		}
		if known := s.ways[way.at]; known == nil || way.trail.events < known.events && s.wantsShort(way.at) {
			s.ways[way.at] = way.trail
			s.keep(way.trail)
		}
	}
	for i := range s.dead {
		s.dead[i] = (s.dead[i] | h.dead[i]) &^ s.seen[i]
	}
	for at, limit := range h.limits {
		s.limits[at] = cmp.Or(s.limits[at], limit)
	}
}

// keep counts the memory of a trail that stays.
func (s *search) keep(t *trail) {
	for ; t.before != nil && !t.counted; t = t.before {
		if t.counted, s.kept = true, s.kept+trailBytes/2+8*int64(len(t.rolls)); t.kept != nil {
			s.kept += s.stateBytes + int64(s.textIn(t.kept))
		}
	}
}

// wantsShort reports whether someone will read the journal that leads to a point.
func (s *search) wantsShort(at point) bool {
	return at == s.goal || s.goal == nowhere && s.sites[at].mishap() != ""
}

// closeOff marks dead whatever can only be reached through dead points.
func (s *search) closeOff() {
	for at, distance := range s.links.distancesFrom([]point{idle}, func(at point) bool { return !s.dead.has(at) }) {
		if distance == far && !s.seen.has(point(at)) {
			s.dead.add(point(at))
		}
	}
}
