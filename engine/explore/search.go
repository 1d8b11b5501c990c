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
// before it, each for a fixed amount of work, and their results are merged in order.
// So neither the clock nor the number of cores has a say in a complete result.
type search struct {
	*Explorer
	options    Options
	goal       point // the one point that is asked for; nowhere for all
	began      time.Time
	lastReport time.Time

	seen, dead bitset
	ways       []*trace // by point
	limits     map[point]*Limit
	traps      softLockCheck // jobs work on a copy
	kept       int64         // the bytes of those traces

	scheduler
}

// jobResult is what one job found out.
type jobResult struct {
	seen     bitset // with all that was known before
	ways     []witness
	dead     bitset
	limits   map[point]*Limit
	traps    *softLockCheck
	fromWalk bool
}

type witness struct {
	at    point
	trace *trace
}

// note reports whether a play has passed anything new.
func (found *jobResult) note(passed []point, t *trace) bool {
	before := len(found.ways)
	for _, at := range passed {
		if found.seen.add(at) {
			found.ways = append(found.ways, witness{at, t})
		}
	}
	return len(found.ways) > before
}

// job is a piece of a round. It may use so many bytes.
type job struct {
	bytes int64
	run   func(ctx context.Context, found *jobResult)
}

func (e *Explorer) newSearch(options Options, goal point) *search {
	options.Memory = options.memory()
	n := len(e.sites)
	return &search{
		Explorer: e, options: options, goal: goal, began: time.Now(), lastReport: time.Now(),
		seen: newBitset(n), dead: newBitset(n), ways: make([]*trace, n),
		limits:    map[point]*Limit{},
		traps:     softLockCheck{settled: goal != nowhere},
		scheduler: scheduler{questionAt: map[point]*question{}, shortened: map[point]bool{}},
	}
}

func (s *search) run(outer context.Context) State {
	ctx, cancel := s.options.deadline(outer)
	defer cancel()
	for {
		jobs, done := s.plan()
		switch {
		case done:
			return Complete
		case s.kept > s.options.Memory/2:
			return OutOfMemory
		case len(jobs) == 0:
			return s.whyStopped()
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
	results, finished := make([]jobResult, len(jobs)), make(chan struct{})
	go func() {
		defer close(finished)
		// Half of the memory is for the jobs, and half for the plays that they find.
		room := s.options.Memory / 2
		memory := semaphore.NewWeighted(room)
		var running sync.WaitGroup
		for i, j := range jobs {
			results[i] = jobResult{
				seen: slices.Clone(s.seen), dead: newBitset(len(s.sites)), limits: map[point]*Limit{},
			}
			share := min(max(j.bytes, room/int64(runtime.GOMAXPROCS(0))), room)
			if memory.Acquire(ctx, share) == nil {
				running.Go(func() {
					defer memory.Release(share)
					j.run(ctx, &results[i])
				})
			}
		}
		running.Wait()
	}()
	s.await(finished)
	s.newPoints = 0
	for i := range results {
		s.merge(&results[i])
	}
	s.propagateDead()
}

// await tells of progress until the round is over.
func (s *search) await(finished <-chan struct{}) {
	for {
		select {
		case <-finished:
			return
		case <-time.After(time.Until(s.lastReport.Add(progressEvery))):
			s.lastReport = time.Now()
			if s.options.Progress != nil {
				s.options.Progress(s.result(Searching))
			}
		}
	}
}

func (s *search) merge(found *jobResult) {
	if found.traps != nil {
		s.traps = *found.traps
	}
	for _, way := range found.ways {
		if s.seen.add(way.at) && found.fromWalk {
			s.newPoints++
		}
		if known := s.ways[way.at]; known == nil || way.trace.events < known.events && s.wantsShort(way.at) {
			s.ways[way.at] = way.trace
			s.keep(way.trace)
		}
	}
	for i := range s.dead {
		s.dead[i] = (s.dead[i] | found.dead[i]) &^ s.seen[i]
	}
	for at, limit := range found.limits {
		s.limits[at] = cmp.Or(s.limits[at], limit)
	}
}

// keep counts the memory of a trace that stays.
func (s *search) keep(t *trace) {
	for ; t.before != nil && !t.counted; t = t.before {
		t.counted, s.kept = true, s.kept+traceBytes/2+8*int64(len(t.rolls))
		if t.kept != nil {
			s.kept += s.stateBytes + int64(s.textIn(t.kept))
		}
	}
}

// wantsShort reports whether someone will read the journal that leads to a point.
func (s *search) wantsShort(at point) bool {
	return at == s.goal || s.goal == nowhere && s.sites[at].findingCode() != ""
}

// propagateDead marks dead whatever can only be reached through dead points.
func (s *search) propagateDead() {
	for at, distance := range s.links.distancesFrom([]point{idle}, func(at point) bool { return !s.dead.has(at) }) {
		if distance == far && !s.seen.has(point(at)) {
			s.dead.add(point(at))
		}
	}
}
