package suite

import (
	"sync"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
)

// tally says how often one play came to each of some things. It takes a fraction of the memory of a map.
type tally[K comparable] []hit[K]

type hit[K comparable] struct {
	key   K
	times int
}

// tallies has a tally for each map of [Counts].
type tallies struct {
	ran, offered tally[*content.Step]
	sequences    tally[*content.Sequence]
	links        tally[Link]
	nodes        tally[*content.Node]
}

// counter watches one play.
type counter struct {
	story        *story.Story
	ran, offered map[*content.Step]int
	sequences    map[*content.Sequence]int
	links        map[Link]int
	nodes        map[*content.Node]int
	// outermost is the last sequence that was entered other than by a call, and lastStep the last step run since.
	outermost *content.Sequence
	lastStep  *content.Step
}

// counters are used again, since growing their maps would take longer than a replay.
var counters = sync.Pool{New: func() any {
	return &counter{
		ran: map[*content.Step]int{}, offered: map[*content.Step]int{}, sequences: map[*content.Sequence]int{},
		links: map[Link]int{}, nodes: map[*content.Node]int{},
	}
}}

func newCounter(played *story.Story) *counter {
	c := counters.Get().(*counter)
	c.story = played
	played.Observer = story.Observer{Ran: c.noteStep, Entered: c.noteVisit, Wrote: c.noteWrite}
	return c
}

func (c *counter) release() {
	c.story.Observer = story.Observer{}
	c.story, c.outermost, c.lastStep = nil, nil, nil
	clear(c.ran)
	clear(c.offered)
	clear(c.sequences)
	clear(c.links)
	clear(c.nodes)
	counters.Put(c)
}

func (c *counter) noteStep(step *content.Step) {
	c.ran[step]++
	c.lastStep = step
}

func (c *counter) noteVisit(sequence *content.Sequence, by *content.Step) {
	c.sequences[sequence]++
	if by != nil {
		c.links[Link{by, sequence}]++
	}
	if len(c.story.Inspect().Callers()) == 0 {
		c.outermost, c.lastStep = sequence, nil
	}
}

// noteWrite counts takes. A node with ranks has a write of its rank for each, and the first also sets it as taken.
func (c *counter) noteWrite(w story.Write) {
	isFirstTake := w.Op == expr.OpTaken && w.After.Bool()
	isLaterTake := w.Op == expr.OpRank && w.Before.Int() > 0 && w.After.Int() > w.Before.Int()
	if isFirstTake || isLaterTake {
		c.nodes[c.story.Program().Project().Node(w.Name)]++
	}
}

func (c *counter) noteOutput(output story.Output) {
	for i := range output.Options {
		c.offered[output.Options[i].Step]++
	}
}

// stopOf gives where a story stands. The state does not say in which sequence a chain has ended.
func stopOf(at *story.Story) Stop {
	pause, _ := at.Current()
	stop := Stop{Step: pause.Step, Status: at.Status()}
	if pause.Step != nil {
		stop.Sequence = pause.Step.Sequence
	} else if stack := at.Inspect().Stack(); len(stack) > 0 {
		stop.Sequence = stack[len(stack)-1].Sequence
	}
	return stop
}

// stop puts an end down to the sequence that says END, or else to the one that ran out of steps.
func (c *counter) stop() Stop {
	stop, last := stopOf(c.story), c.lastStep
	switch {
	case stop.Sequence != nil:
	case last != nil && (c.outermost == nil || last.Target != nil && last.Target.IsEnd()):
		stop.Sequence = last.Sequence
	default:
		stop.Sequence = c.outermost
	}
	return stop
}

func (c *counter) tallies() tallies {
	return tallies{tallyOf(c.ran), tallyOf(c.offered), tallyOf(c.sequences), tallyOf(c.links), tallyOf(c.nodes)}
}

func tallyOf[K comparable](times map[K]int) tally[K] {
	t := make(tally[K], 0, len(times))
	for key, n := range times {
		t = append(t, hit[K]{key, n})
	}
	return t
}

func (t tally[K]) addTo(counts map[K]Count) {
	for _, h := range t {
		count := counts[h.key]
		counts[h.key] = Count{count.Times + h.times, count.Journals + 1}
	}
}
