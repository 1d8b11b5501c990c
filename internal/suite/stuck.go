package suite

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/plotloom/plotloom/engine/explore"
	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/playview"
)

// The explorer's budget. The batches of a run share one time, and each gets a little more for each of its plays.
const (
	sharedTime  = 5 * time.Second
	timePerPlay = 200 * time.Microsecond
	proofMemory = 256 << 20
)

// prover asks the explorer whether plays can finish, and remembers the answer for each state.
type prover struct {
	answers sync.Map     // of explore.Reach, by stateKey
	spent   atomic.Int64 // of the shared time

	mu       sync.Mutex
	explorer *explore.Explorer // made when it is first needed
	endless  bool
}

// end is the state that a journal has ended in, in mid-conversation.
type end struct {
	result *Result
	story  *story.Story
}

func (p *Play) appendEnd(ends []end) []end {
	if p.end != nil && p.end.Status().InChain() {
		return append(ends, end{p.Result, p.end})
	}
	return ends
}

// BatchSize is how many plays to give [Suite.MarkStuck] at once. Their states take about 32 MB at most.
func (s *Suite) BatchSize() int {
	project := s.program.Project()
	stateBytes := 32 * (len(project.Sequences) + len(project.Variables) + len(project.Nodes))
	return 1 + (32<<20)/(stateBytes+32<<10) // a small project's batches are small too, so that the cores share them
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
	s.prover.spent.Store(0)
	s.markStuck(ctx, []end{{&result, at}})
	return result.Stuck
}

func (s *Suite) markStuck(ctx context.Context, ends []end) {
	keys, isAsked := make([]uint64, len(ends)), map[uint64]bool{}
	var asked []uint64
	var states []*story.Story
	for i := range ends {
		key := stateKey(ends[i].story)
		if _, isKnown := s.prover.answers.Load(key); !isKnown && !isAsked[key] {
			isAsked[key], asked, states = true, append(asked, key), append(states, ends[i].story)
		}
		keys[i] = key
	}
	for i, answer := range s.prover.ask(ctx, s.program, states) {
		if answer != explore.Open {
			s.prover.answers.Store(asked[i], answer)
		}
	}
	for i, key := range keys {
		answer, isKnown := s.prover.answers.Load(key)
		ends[i].result.Stuck, ends[i].result.Unsettled = answer == explore.Never, !isKnown
	}
}

// ask gives an answer for each state, or none at all.
func (p *prover) ask(ctx context.Context, program *story.Program, states []*story.Story) []explore.Reach {
	if len(states) == 0 {
		return nil
	}
	p.mu.Lock()
	if p.explorer == nil {
		p.explorer, _ = explore.Prepare(ctx, program) // a story too large to explore leaves its plays unsettled
		p.endless = p.explorer != nil && !p.explorer.HasEnding()
	}
	explorer, endless := p.explorer, p.endless
	p.mu.Unlock()
	switch {
	case explorer == nil:
		return nil
	case endless: // nobody is kept from an end that is not there
		return slices.Repeat([]explore.Reach{explore.Reached}, len(states))
	}
	began, left := time.Now(), max(sharedTime-time.Duration(p.spent.Load()), 0)
	budget := explore.Options{Time: left + timePerPlay*time.Duration(len(states)), Memory: proofMemory}
	answers := explorer.CanEnd(ctx, states, budget)
	p.spent.Add(int64(time.Since(began)))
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
	hashFrames(&h, state.Frames())
	for _, vary := range project.Varies {
		for _, card := range state.Deck(vary) {
			maphash.WriteComparable(&h, card)
		}
	}
	for kind, n := range [...]int{
		ir.Variable: len(project.Variables), ir.Key: len(project.Keys), ir.Spent: len(project.Marks),
		ir.Varied: len(project.Varies), ir.Visits: len(project.Sequences), ir.TurnsSince: len(project.Sequences),
		ir.Turns: 1,
	} {
		// Most of a large game is untouched, so only the start of each run of equal values is hashed.
		var last expr.Value
		for i := range n {
			location := ir.Location{Kind: ir.LocationKind(kind), Index: i}
			if value := state.Read(location); value != last {
				maphash.WriteComparable(&h, location)
				maphash.WriteComparable(&h, value)
				last = value
			}
		}
	}
	for _, node := range project.Nodes {
		if !state.Read(ir.Location{Kind: ir.Taken, Index: node.Index}).Bool() {
			continue
		}
		maphash.WriteComparable(&h, [2]int{node.Index, at.Rank(node.ID)})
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

func hashFrames(h *maphash.Hash, frames []playview.Frame) {
	maphash.WriteComparable(h, len(frames))
	for _, frame := range frames {
		maphash.WriteComparable(h, [2]int{int(frame.At), len(frame.Gathered)})
		for _, value := range frame.Params {
			maphash.WriteComparable(h, value)
		}
		for _, gathered := range frame.Gathered {
			maphash.WriteComparable(h, gathered.Arm)
			hashFrames(h, gathered.Frames)
		}
	}
}
