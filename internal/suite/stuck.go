package suite

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"time"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/session"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// The explorer's budget for one batch of plays.
const (
	proofTime   = 2 * time.Second
	proofMemory = 256 << 20
)

// prover asks the explorer whether plays can finish, and remembers the answer for each state.
type prover struct {
	mu       sync.Mutex
	explorer *explore.Explorer // made when it is first needed
	answers  map[uint64]explore.Reach
	// gaveUp is set once a batch has used up its time. Later ones would too, so they are not tried.
	gaveUp bool
}

// end is the state that a journal has ended in, in mid-conversation.
type end struct {
	result *Result
	story  *story.Story
}

// appendEnd leaves out a play that stopped short of its journal's end, since the player went on from there.
func (p *Play) appendEnd(ends []end) []end {
	if r := p.Replay; r != nil && r.Outcome == session.Replayed && r.Complete() && p.Stop.Status.InChain() {
		return append(ends, end{p.Result, r.Session.Story()})
	}
	return ends
}

// BatchSize is how many plays to give [Suite.MarkStuck] at once. Their states take about 32 MB at most.
func (s *Suite) BatchSize() int {
	project := s.program.Project()
	return max((32<<20)/(4096+32*(len(project.Sequences)+len(project.Variables)+len(project.Nodes))), 1)
}

// MarkStuck sets Stuck and Unsettled in the results of some plays. They share one analysis.
func (s *Suite) MarkStuck(ctx context.Context, plays []*Play) {
	var ends []end
	for _, play := range plays {
		ends = play.appendEnd(ends)
	}
	s.markStuck(ctx, ends)
}

// IsStuck reports whether it is proved that no play can finish from a state of the suite's project.
// It serves a timeline's StuckGoal.
func (s *Suite) IsStuck(ctx context.Context, at *story.Story) bool {
	var result Result
	s.markStuck(ctx, []end{{&result, at}})
	return result.Stuck
}

func (s *Suite) markStuck(ctx context.Context, ends []end) {
	p, keys := &s.prover, make([]uint64, len(ends))
	for i := range ends {
		keys[i] = stateKey(ends[i].story)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	asked, states := map[uint64]int{}, []*story.Story{}
	for i, key := range keys {
		_, isKnown := p.answers[key]
		if _, isAsked := asked[key]; !isKnown && !isAsked {
			asked[key], states = len(states), append(states, ends[i].story)
		}
	}
	if answers := p.ask(ctx, s.program, states); answers != nil {
		for key, i := range asked {
			p.answers[key] = answers[i]
		}
	}
	for i, key := range keys {
		answer, isKnown := p.answers[key]
		ends[i].result.Stuck = isKnown && answer == explore.Never
		ends[i].result.Unsettled = !isKnown || answer == explore.Open
	}
}

// ask gives nil where there is nothing to remember.
func (p *prover) ask(ctx context.Context, program *story.Program, states []*story.Story) []explore.Reach {
	if len(states) == 0 || p.gaveUp {
		return nil
	}
	if p.explorer == nil {
		explorer, err := explore.Prepare(ctx, program)
		if err != nil {
			p.gaveUp = ctx.Err() == nil
			return nil
		}
		p.explorer, p.answers = explorer, map[uint64]explore.Reach{}
	}
	began := time.Now()
	answers := p.explorer.CanEnd(ctx, states, explore.Options{Time: proofTime, Memory: proofMemory})
	if ctx.Err() != nil {
		return nil
	}
	p.gaveUp = time.Since(began) >= proofTime
	return answers
}

var stateSeed = maphash.MakeSeed()

// stateKey is a hash of all that the future of a play depends on, but for its dice. A proof holds for any rolls.
func stateKey(at *story.Story) uint64 {
	var h maphash.Hash
	h.SetSeed(stateSeed)
	state, project := at.Inspect(), at.Program().Project()
	pause, _ := at.Current()
	maphash.WriteComparable(&h, pause.Step)
	for _, place := range state.Stack() {
		maphash.WriteComparable(&h, place)
	}
	for _, caller := range state.Callers() {
		maphash.WriteComparable(&h, caller)
	}
	for kind, n := range [...]int{
		ir.Variable: len(project.Variables), ir.Key: len(project.Keys), ir.Spent: len(project.Marks),
		ir.Varied: len(project.Varies), ir.Visits: len(project.Sequences), ir.TurnsSince: len(project.Sequences),
	} {
		for i := range n {
			maphash.WriteComparable(&h, state.Read(ir.Location{Kind: ir.LocationKind(kind), Index: i}))
		}
	}
	for _, node := range project.Nodes {
		maphash.WriteComparable(&h, at.Rank(node.ID))
		if slices.ContainsFunc(node.Cost, func(price content.Amount) bool { return !price.IsPlain() }) {
			for _, paid := range state.Paid(node) {
				maphash.WriteComparable(&h, content.AmountsText(paid))
			}
		}
	}
	for _, key := range project.Keys {
		for reason := range 1 + len(key.Nodes) {
			maphash.WriteComparable(&h, state.HasReason(key, reason))
		}
	}
	return h.Sum64()
}
