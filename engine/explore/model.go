package explore

import (
	"cmp"
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/engine/story"
)

// model is a graph of abstract states that over-approximates the reachable states. It tracks only the cells of its
// slice, and a rule that those cannot decide goes both ways. So every real play is a path in it, and a point that it
// lacks is unreachable. A path in it may be spurious.
type model struct {
	evaluator
	states  []state
	from    []*story.Story // the plays that it starts from
	roots   []int32        // the state of each
	numbers map[configuration]int32
	frames  []frame
	framed  map[frame]stack
	reached bitset
	// params are the columns of params, and of their items.
	params []int
	// byHost are the game's takes and refunds that change the slice.
	byHost    []point
	hostMoves map[env][]transition
	shortcuts
	on     abstraction
	toGoal []int32 // the distance from each point, if there is a goal
	// calls and out are the stack of the configuration that is being stepped, and the transitions from it so far.
	calls stack
	out   []transition
	bytes int64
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
	first    edge  // the one that found it, reversed
	via      point // of that edge's transition
	skipped  int32 // the most steps that an edge to it passes over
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

// transition is one thing that an instruction may do.
type transition struct {
	configuration
	via       point // the game's take or refund, or else the point that it leads to
	undecided point
	kind      edgeKind
}

type edgeKind uint8

const (
	usual  edgeKind = 1 << iota // a play can always go on by one of a state's usual edges
	sure                        // the player can bring it about in any real state
	input                       // it leaves a pause
	spends                      // it uses up a once, a rank or part of a number, so no play takes it for ever
)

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
	m.from = from
	if on.goal != nowhere && on.goal != overrun { // any long run may overrun, so no link leads there
		m.toGoal = e.links.distancesTo([]point{on.goal}, nil)
	}
	for _, play := range from {
		m.roots = append(m.roots, m.number(m.configurationOf(play), edge{to: -1}, nowhere))
	}
	for next := int32(0); int(next) < len(m.states); next++ {
		if m.bytes > bytes || m.stopped() {
			return m, false
		}
		m.addEdges(next, m.transitions(m.states[next].configuration))
		if int(next) == len(m.states)-1 && !m.stopped() {
			m.addRunaways()
		}
	}
	return m, !m.stopped()
}

// newModel gives a model with no states yet. It fails only if ctx ends.
func (f *flow) newModel(ctx context.Context, on abstraction) (*model, error) {
	m := &model{
		numbers: map[configuration]int32{}, framed: map[frame]stack{}, reached: newBitset(len(f.sites)),
		frames:    []frame{noCalls: {}, anyCalls: {calls: f.maxDepth, mayCapture: true}},
		hostMoves: map[env][]transition{}, shortcuts: f.newShortcuts(on), on: on,
	}
	m.stopped = func() bool { return ctx.Err() != nil }
	live, err := f.livenessOf(ctx, on.cells)
	if err != nil {
		return m, err
	}
	m.evaluator = evaluator{
		slice: f.newSlice(on, live), defined: map[*expr.Node]outcome{}, assigned: -1,
		dice: rollEnumerator{most: 64 << (3 * on.precision)},
	}
	for column, c := range on.cells {
		if f.cell[c].owner != nil {
			m.params = append(m.params, column)
		}
		for _, write := range f.cell[c].writers {
			if f.sites[write.at].isByHost() {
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
	s := configuration{position{at: m.pauseOf(play)}, m.unknown()}
	if play.Status().InChain() {
		s.stack = m.callsOf(play.Inspect())
	}
	for i := range m.columns {
		s.env = m.put(s.env, m.columns[i].cell, exactly(m.valueIn(play, m.columns[i].cell)))
	}
	return s
}

func (m *model) number(s configuration, first edge, via point) int32 {
	switch {
	case m.sites[s.at].isByHost():
	case m.toGoal != nil && m.toGoal[s.at] == far: // no value here has a bearing on the goal
		s.env = m.unknown()
	default:
		s.env = m.forget(s.env, s.at)
	}
	number, known := m.numbers[s]
	if !known {
		number = int32(len(m.states))
		m.numbers[s] = number
		m.states = append(m.states, state{configuration: s, first: first, via: via})
		m.reached.add(s.at)
		m.bytes += modelStateBytes + int64(len(s.env))
	}
	return number
}

// transitions gives all that may come straight after a configuration.
func (m *model) transitions(s configuration) []transition {
	m.calls, m.out = s.stack, make([]transition, 0, 2+len(m.sites[s.at].Arms))
	m.step(s)
	return m.out
}

func (m *model) addEdges(from int32, transitions []transition) {
	edges := slices.Grow(m.states[from].edges, len(transitions))
	for i := 0; i < len(transitions) && (i%64 > 0 || !m.stopped()); i++ { // one state may have a million edges
		t, way := transitions[i], m.shortcutFrom(transitions[i].at)
		t.at = way.to
		number := m.number(t.configuration, edge{to: from, undecided: t.undecided}, t.via)
		m.states[number].skipped = max(m.states[number].skipped, way.steps)
		edges = append(edges, edge{number, t.undecided, t.kind})
		m.states[from].pauses = m.states[from].pauses || t.kind&input != 0 && m.sites[m.states[from].at].Pauses()
	}
	m.states[from].edges = edges
	m.bytes += modelEdgeBytes * int64(len(transitions))
}

// link adds a transition from the configuration that is being stepped.
func (m *model) link(to position, e env, kind edgeKind, undecided point) {
	if m.sites[to.at].endsChain() {
		to.stack = noCalls
	}
	if !m.isDead(to.at) {
		m.out = append(m.out, transition{configuration{to, e}, to.at, undecided, kind})
	}
}

func (m *model) isDead(at point) bool { return m.on.dead != nil && m.on.dead.has(at) }

// goTo adds transitions that keep the stack.
func (m *model) goTo(at point, kind edgeKind, undecided point, envs ...env) {
	for _, e := range envs {
		m.link(position{at, m.calls}, e, kind, undecided)
	}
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
		length[part] += s.skipped + place.steps()
		tooLong := parts.cyclic[part] || length[part] >= int32(min(m.maxSteps, story.MaxOutputs))
		for _, e := range s.edges {
			if next := parts.of[e.to]; e.kind&input == 0 && next != part {
				length[next], late[next] = max(length[next], length[part]), late[next] || late[part] || tooLong
			}
		}
		if s.runsAway || !tooLong && !late[part] {
			continue
		}
		abort := cmp.Or(place.runaway, overrun)
		if place.runaway == nowhere && late[part] {
			abort = over
		}
		m.states[number].runsAway = true
		m.addEdges(number, []transition{{configuration: configuration{position{at: abort}, s.env}, via: abort}})
	}
}

func (m *model) edgesOf(number int32) []edge { return m.states[number].edges }

// represents reports whether a real play, paused at a state's point, is one of those that the state stands for.
func (m *model) represents(s *state, play *story.Story) bool {
	for i := range m.columns {
		if number := s.env.number(i); number != 0 && !m.allows(m.values[number], m.valueIn(play, m.columns[i].cell)) {
			return false
		}
	}
	return m.covers(s.stack, m.callsOf(play.Inspect()))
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
