package explore

import (
	"context"
	"slices"
	"strings"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
)

// model is a graph of abstract states that over-approximates the reachable states. It tracks only the cells of its
// slice, and a rule that those cannot decide goes both ways. So every real play is a path in it, and a point that it
// lacks is unreachable. A path in it may be spurious.
type model struct {
	evaluator
	states  []state
	roots   []int32 // the state of each play that it starts from
	numbers map[configuration]int32
	frames  []frame
	framed  map[frame]stack
	reached bitset
	// byHost are the game's takes and refunds that change the slice.
	byHost  []point
	current int32
	bytes   int64
	// stopped reports whether the build must give up. The model is then unfinished, and proves nothing.
	stopped func() bool
}

type configuration struct {
	position
	env env
}

type position struct {
	at    point
	stack stack
}

type state struct {
	configuration
	edges    []edge
	first    edge // the one that found it, reversed
	pauses   bool
	runsAway bool
}

// mayRunOn reports whether a play may pass without a pause, as at a menu that may have nothing to offer.
func (s *state) mayRunOn() bool {
	return slices.ContainsFunc(s.edges, func(e edge) bool { return e.kind&(usual|input) == usual })
}

type edge struct {
	to        int32
	undecided point // the point whose rules could not be decided for it, if any
	kind      edgeKind
}

type edgeKind uint8

const (
	usual  edgeKind = 1 << iota // a play can always go on by one of a state's usual edges
	sure                        // the player can bring it about in any real state
	input                       // it leaves a pause
	spends                      // it uses up a once, so no play takes it for ever
)

// stack is the calls under way: a frame, or one of these two.
type stack int32

const (
	noCalls stack = iota
	anyCalls
)

type frame struct {
	below stack
	back  point
	calls int // more than the limit, where it lies on anyCalls
}

// About what a state and an edge take, with their share of the work on the finished model.
const modelStateBytes, modelEdgeBytes = 256, 32

// build makes the model of all that can follow some paused plays. It reports whether that was finished within so many
// bytes, and before ctx ended.
func (e *Explorer) build(
	ctx context.Context, on abstraction, bytes int64, from ...*story.Story,
) (m *model, finished bool) {
	m, err := e.newModel(ctx, on)
	if err != nil {
		return m, false
	}
	for _, play := range from {
		m.roots = append(m.roots, m.number(m.configurationOf(play), edge{to: -1}))
	}
	for next := int32(0); int(next) < len(m.states); next++ {
		if m.bytes > bytes || m.stopped() {
			return m, false
		}
		m.current = next
		m.step(m.states[next].configuration)
		if int(next) == len(m.states)-1 && !m.stopped() {
			m.addRunaways()
		}
	}
	return m, !m.stopped()
}

// newModel gives a model with no states yet. It fails only if ctx ends.
func (e *Explorer) newModel(ctx context.Context, on abstraction) (*model, error) {
	m := &model{
		numbers: map[configuration]int32{}, framed: map[frame]stack{}, reached: newBitset(len(e.sites)),
		frames: []frame{noCalls: {}, anyCalls: {calls: story.MaxCallDepth}},
	}
	m.stopped = func() bool { return ctx.Err() != nil }
	live, err := e.livenessOf(ctx, on.cells)
	if err != nil {
		return m, err
	}
	m.evaluator = evaluator{
		slice: e.newSlice(on, live), defined: map[*expr.Node]outcome{}, assigned: -1,
		dice: rollEnumerator{most: 64 << (3 * on.precision)},
	}
	for _, c := range on.cells {
		for _, write := range e.cell[c].writers {
			if e.sites[write.at].isByHost() {
				m.byHost = append(m.byHost, write.at)
			}
		}
	}
	slices.Sort(m.byHost)
	m.byHost = slices.Compact(m.byHost)
	return m, nil
}

// configurationOf gives the tracked part of a paused play.
func (m *model) configurationOf(play *story.Story) configuration {
	s := configuration{position{at: m.pauseOf(play)}, env(strings.Repeat("\x00", 4*len(m.columns)))}
	for _, caller := range play.Inspect().Callers() {
		s.stack = m.push(s.stack, m.sites[caller].Next)
	}
	for i := range m.columns {
		s.env = m.put(s.env, m.columns[i].cell, exactly(m.valueIn(play, m.columns[i].cell)))
	}
	return s
}

func (m *model) number(s configuration, first edge) int32 {
	if !m.sites[s.at].isByHost() {
		s.env = m.forget(s.env, s.at)
	}
	number, known := m.numbers[s]
	if !known {
		number = int32(len(m.states))
		m.numbers[s] = number
		m.states = append(m.states, state{configuration: s, first: first})
		m.reached.add(s.at)
		m.bytes += modelStateBytes + int64(len(s.env))
	}
	return number
}

// link adds an edge from the current state.
func (m *model) link(to position, e env, kind edgeKind, undecided point) {
	if m.stopped() { // one state may have a million edges
		return
	}
	if m.sites[to.at].endsChain() {
		to.stack = noCalls
	}
	number := m.number(configuration{to, e}, edge{to: m.current, undecided: undecided})
	from := &m.states[m.current]
	from.edges = append(from.edges, edge{number, undecided, kind})
	m.bytes += modelEdgeBytes
	from.pauses = from.pauses || kind&input != 0 && from.at != idle && from.at != over
}

// goTo adds edges that keep the stack.
func (m *model) goTo(at point, kind edgeKind, undecided point, envs ...env) {
	for _, e := range envs {
		m.link(position{at, m.states[m.current].stack}, e, kind, undecided)
	}
}

func (m *model) push(below stack, back point) stack {
	f := frame{below, back, m.frames[below].calls + 1}
	if _, known := m.framed[f]; !known {
		m.framed[f], m.frames = stack(len(m.frames)), append(m.frames, f)
	}
	return m.framed[f]
}

// addRunaways lets a play abort wherever it may have run too long with no pause: on a cycle, or after one.
func (m *model) addRunaways() {
	parts := components(len(m.states), m.edgesOf, func(e edge) int32 {
		if e.kind&input != 0 {
			return -1
		}
		return e.to
	})
	length, late := make([]int32, len(parts.cyclic)), make([]bool, len(parts.cyclic))
	for _, number := range slices.Backward(parts.order) {
		part, s := parts.of[number], m.states[number]
		place := &m.sites[s.at]
		if place.endsChain() {
			continue
		}
		if place.Op == ir.OpGuard || place.StartsStep {
			length[part]++
		}
		tooLong := parts.cyclic[part] || length[part] >= min(story.MaxSteps, story.MaxOutputs)
		for _, e := range s.edges {
			if next := parts.of[e.to]; e.kind&input == 0 && next != part {
				length[next], late[next] = max(length[next], length[part]), late[next] || late[part] || tooLong
			}
		}
		if s.runsAway || !tooLong && !late[part] {
			continue
		}
		m.current, m.states[number].runsAway = number, true
		switch {
		case place.runaway != nowhere:
			m.goTo(place.runaway, 0, nowhere, s.env)
		case late[part]:
			m.goTo(over, 0, nowhere, s.env)
		default:
			m.goTo(overrun, 0, nowhere, s.env)
		}
	}
}

func (m *model) edgesOf(number int32) []edge { return m.states[number].edges }

// represents reports whether a real play, paused at a state's point, is one of those that the state stands for.
func (m *model) represents(s *state, play *story.Story, callers []point) bool {
	calls := s.stack
	for ; calls > anyCalls; calls = m.frames[calls].below {
		if len(callers) == 0 || m.sites[callers[len(callers)-1]].Next != m.frames[calls].back {
			return false
		}
		callers = callers[:len(callers)-1]
	}
	for i := range m.columns {
		if number := s.env.number(i); number != 0 && !m.allows(m.values[number], m.valueIn(play, m.columns[i].cell)) {
			return false
		}
	}
	return calls == anyCalls || len(callers) == 0
}

// undecidedOnPathTo gives the undecided branches on a shortest path to a state, the last first.
func (m *model) undecidedOnPathTo(number int32) (undecidedPoints []point) {
	for e := m.states[number].first; e.to >= 0; e = m.states[e.to].first {
		if e.undecided != nowhere {
			undecidedPoints = append(undecidedPoints, e.undecided)
		}
	}
	return undecidedPoints
}

// undecidedInRunaways gives the undecided branches that may have made a spurious loop with no pause.
func (m *model) undecidedInRunaways() (undecidedPoints []point) {
	for i := range m.states {
		for _, e := range m.states[i].edges {
			if m.states[i].runsAway && m.sites[m.states[i].at].runaway != nowhere && e.undecided != nowhere {
				undecidedPoints = append(undecidedPoints, e.undecided)
			}
		}
	}
	return undecidedPoints
}

// refine adds to an abstraction what the first few undecided branches read, and reports whether there was anything.
// The guard of a line decides nothing but that line, so it counts only for the step that is asked about.
func (f *flow) refine(on *abstraction, undecidedPoints []point, asked *content.Step) bool {
	before, has := len(on.cells), map[cell]bool{}
	for _, c := range on.cells {
		has[c] = true
	}
	on.cells = slices.Clip(on.cells)
	for _, undecided := range undecidedPoints {
		s := &f.sites[undecided]
		if len(on.cells) > before+before/2 {
			break
		}
		if s.cosmetic && s.Step != asked {
			continue
		}
		for _, at := range append([]point{undecided}, s.Arms...) {
			for _, c := range f.withPayments(f.sites[at].reads) {
				if !has[c] {
					has[c] = true
					on.cells = append(on.cells, c)
				}
			}
		}
	}
	return len(on.cells) > before
}

// raisePrecision reports whether there was a finer level to go to.
func (on *abstraction) raisePrecision() bool {
	if on.precision == maxPrecision {
		return false
	}
	on.precision++
	return true
}
