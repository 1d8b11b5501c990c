package explore

import "context"

const exactInts = 1 << 53

type pointCase struct{}

type trap struct {
	at    point
	trail *trail
}

type trapCase struct {
	settled bool
	found   []trap
}

// agenda decides what each round works on.
type agenda struct {
	cases   map[point]*pointCase
	roaming []*roamer
	news    int
}

func (s *search) plan() (jobs []job, done bool) {
	var open []point
	for _, at := range append([]point{s.goal}, s.lines...) {
		if at != nowhere && !s.seen.has(at) && !s.dead.has(at) && (s.goal == nowhere || at == s.goal) {
			open = append(open, at)
		}
	}
	for len(s.roaming) < roamers {
		s.roaming = append(s.roaming, s.newRoamer(len(s.roaming)))
	}
	for _, r := range s.roaming {
		jobs = append(jobs, job{run: func(ctx context.Context, found *haul) { r.roam(ctx, found, open, nil, 20_000) }})
	}
	return jobs, len(open) == 0 && s.traps.settled
}
