package ink

// This file settles where lines end. In ink, a newline ends a line unless glue takes it away, or it is the first or
// the last thing in a function. In Plotloom, each part of a line says whether it joins the one before or after.
// So the state of ink's line is followed forward through the graph, and what comes next is followed backward.

import "slices"

// lineStates is a set of states of the line that ink is building.
type lineStates uint8

const (
	fresh  lineStates = 1 << iota // the turn has printed nothing
	closed                        // a newline has ended it, unless glue follows
	open                          // it has text, and Plotloom's line waits for more
	ended                         // it has text, but Plotloom's line must be joined to
	glued                         // newlines do nothing until there is more text
	called                        // a function has printed nothing yet, so it is as the caller left it

	underWay = open | ended
)

// outlook is a set of what may come after a step.
type outlook uint8

const (
	textInLine  outlook = 1 << iota // text, with no newline before it
	needsOpen                       // such text, which cannot join backward, as it may also start a line
	endOfLine                       // a newline or a pause, with no text before it
	laterText                       // text in this turn and this function, with or without a newline before it
	glueAhead                       // glue, with no text before it
	returnAhead                     // the end of the function, with no text before it
)

// lineFacts are what is settled of a step's part in lines.
type lineFacts struct {
	flowsTo, flowsFrom []*step
	state              lineStates // before the step
	ahead              outlook    // before the step
	isDropped          bool
	// A text joins the part before or after it. A call starts a line first, or takes up its last one again.
	joinsBefore, joinsAfter bool
	// isGuarded marks a step that must ask the helper variable, and isTracked one that must set it.
	isGuarded, isTracked bool
}

func (e *emitter) settleLines(graph []*step) {
	graph = append(graph, linkLines(graph)...)
	e.followStates(graph)
	for _, s := range graph {
		if s.op == opCall && (s.capture.name != "" || s.state&(underWay|glued|called) != 0) {
			s.to[0].midLine = true
		}
		if s.capture.name != "" && !s.to[0].isCaptured {
			for _, inner := range reachable(s.to[0], func(*step) bool { return true }) {
				inner.isCaptured = true
			}
		}
	}
	followOutlooks(graph)
	for _, s := range graph {
		if s.prints() && s.outlookAfter()&(textInLine|glueAhead) != 0 {
			s.to[0].midLine = true
		}
		s.chooseJoins()
	}
	e.followStates(graph)
	for _, s := range graph {
		e.settle(s)
	}
}

// linkLines adds the ways by which tunnels and threads come back. It gives a step for each target, where they meet.
func linkLines(graph []*step) (meetings []*step) {
	type call struct {
		to       *sequence
		isTunnel bool
	}
	meetingOf := map[call]*step{}
	for _, s := range graph {
		if s.op == opCall || len(s.to) == 0 || s.when != "" {
			s.flowsTo = append(s.flowsTo, s.next...)
		}
		for _, to := range s.to {
			if s.op == opCall {
				to.exit.flowsTo = append(to.exit.flowsTo, s) // only so that it is looked at again
				continue
			}
			s.flowsTo = append(s.flowsTo, to.entry)
			if s.op == opJump {
				continue
			}
			key := call{to, s.op == opTunnel}
			if meetingOf[key] == nil {
				meetingOf[key] = meetReturns(to, key.isTunnel)
				meetings = append(meetings, meetingOf[key])
			}
			meetingOf[key].flowsTo = append(meetingOf[key].flowsTo, s.next...)
		}
		if s.op == opReturn && s.sequence.isFunction() {
			s.flowsTo = append(s.flowsTo, s.sequence.exit)
		}
	}
	for _, s := range slices.Concat(graph, meetings) {
		for _, next := range s.flowsTo {
			next.flowsFrom = append(next.flowsFrom, s)
		}
	}
	return meetings
}

func meetReturns(target *sequence, isTunnel bool) *step {
	meeting := &step{sequence: target}
	follows := staysInTunnel
	if !isTunnel {
		follows = func(s *step) bool { return s.modes&gathering != 0 && (s.op == opJump || s.op == opTunnel) }
	}
	meet := func(s *step) {
		stopsThread := s.modes&gathering != 0 && (s.op == opShow || s.op == opDone || s.op == opStop)
		if isTunnel && s.op == opReturn || !isTunnel && stopsThread {
			s.flowsTo = append(s.flowsTo, meeting)
		}
	}
	for _, s := range reachable(target, follows) {
		walk(s.steps, meet)
		meet(s.exit)
	}
	return meeting
}

func (s *step) endsFunction() bool { return s == s.sequence.exit && s.sequence.isFunction() }

func (e *emitter) followStates(graph []*step) {
	for _, s := range graph {
		s.state = 0
	}
	follow := func(from *step, state lineStates) {
		from.state |= state
		spread([]*step{from}, func(s *step, again func(*step)) {
			after := s.stateAfter()
			for _, next := range s.flowsTo {
				switch {
				case s.endsFunction():
					again(next)
				case next.op == opOption:
				case after&^next.state != 0:
					next.state |= after
					again(next)
				}
			}
		})
	}
	for _, s := range e.sequences {
		if s.isText {
			follow(s.entry, open)
		} else if s.isFunction() {
			follow(s.entry, called)
		}
	}
	for _, s := range graph {
		if s.op == opOption {
			follow(s, fresh)
		}
	}
	// The game may start any knot, but one that the story leads to is taken to be entered only so.
	follow(e.sequences[0].entry, fresh)
	for _, s := range e.sequences {
		if s.entry.state == 0 {
			follow(s.entry, fresh)
		}
	}
}

// replace gives the states, with those of one set made into others.
func (states lineStates) replace(old, with lineStates) lineStates {
	if states&old == 0 {
		return states
	}
	return states&^old | with
}

func (s *step) stateAfter() lineStates {
	switch {
	case s.isDropped || s.state == 0:
	case s.isSpace && s.when != "":
		return s.state | s.state.replace(ended, open)
	case s.isSpace:
		return s.state.replace(ended, open)
	case s.op == opText:
		after := ended
		if s.joinsAfter {
			after = open
		}
		if s.when != "" {
			after |= s.state
		}
		return after
	case s.op == opNewline:
		return s.state.replace(underWay, closed)
	case s.op == opGlue:
		return glued
	case s.prints():
		after := s.to[0].exit.state.replace(closed, ended).replace(called, s.state)
		if s.joinsAfter {
			after = after.replace(ended, open)
		}
		return after
	}
	return s.state
}

func followOutlooks(graph []*step) {
	spread(slices.Clone(graph), func(s *step, again func(*step)) {
		if ahead := s.outlookBefore(); ahead&^s.ahead != 0 {
			s.ahead |= ahead
			for _, earlier := range s.flowsFrom {
				again(earlier)
			}
			if s == s.sequence.entry && s.sequence.isFunction() {
				for _, call := range s.sequence.exit.flowsTo {
					again(call)
				}
			}
		}
	})
}

func (s *step) outlookAfter() (ahead outlook) {
	switch {
	case s.endsFunction() && s.sequence.isText:
		return textInLine | laterText
	case s.endsFunction():
		return endOfLine | returnAhead
	case s.op == opShow || len(s.flowsTo) == 0:
		ahead = endOfLine
	}
	for _, next := range s.flowsTo {
		if next.op != opOption {
			ahead |= next.ahead
		}
	}
	return ahead
}

func (s *step) outlookBefore() outlook {
	after := s.outlookAfter()
	words := textInLine | laterText
	if s.state&(closed|called) != 0 {
		words |= needsOpen
	}
	switch {
	case s.isSolid():
		return words
	case s.isSpace && (s.state&^(fresh|closed) == 0 || after&(textInLine|glueAhead) == 0 && s.state&glued == 0):
		return after // it is dropped
	case s.op == opText:
		return words | after
	case s.op == opNewline && s.state&(glued|called) != 0:
		return after | endOfLine
	case s.op == opNewline:
		return after&^(textInLine|needsOpen) | endOfLine
	case s.op == opGlue:
		return glueAhead | after&returnAhead
	case s.prints():
		words |= needsOpen | s.to[0].entry.ahead&glueAhead
		if s.to[0].exit.state&called != 0 {
			words |= after &^ returnAhead
		}
		return words
	case after&textInLine != 0 && (s.op == opDo || s.op == opAsk || s.op == opCall && s.to[0].flow.acts):
		return after | needsOpen // the game gets any finished line before an action
	}
	return after
}

// chooseJoins decides which texts leave their line open, and which spaces and newlines change nothing.
func (s *step) chooseJoins() {
	switch after := s.outlookAfter(); {
	case s.isSpace:
		isUseless := after&(textInLine|glueAhead) == 0 && (s.state&glued == 0 || after&laterText == 0)
		s.isDropped, s.joinsAfter = s.state&^(fresh|closed) == 0 || isUseless, true
	case s.op == opText:
		s.joinsAfter = after&needsOpen != 0 || after&(textInLine|endOfLine) == textInLine
	case s.op == opNewline:
		s.isDropped = after&laterText == 0 && after&returnAhead != 0
	case s.prints():
		s.joinsAfter = after&needsOpen != 0
	}
}

// settle decides the rest, once it is known which lines Plotloom has open.
func (e *emitter) settle(s *step) {
	after := s.outlookAfter()
	switch {
	case s.isDropped:
	case s.op == opText:
		s.joinsBefore = s.state&ended != 0
		if s.startsWithTag && s.state&glued != 0 {
			e.lose(s.at, "A tag follows glue here, after which ink runs all lines together up to the next choice. "+
				"Here only these two are joined.")
		}
		if s.isSpace && s.state&closed != 0 && after&glueAhead != 0 {
			s.guard()
		}
		if s.isSpace && s.state&called != 0 && after&glueAhead != 0 {
			e.lose(s.at, "ink drops this space if the function is called at the start of a line. Here it stays, "+
				"and the glue after it does not join the line above.")
		}
		if s.isSpace && after&returnAhead != 0 && s.sequence.midLine {
			e.lose(s.at, "ink drops this space if the function prints nothing after it. Here it stays.")
		}
	case s.op == opNewline:
		s.isDropped = s.state&open == 0 || after&laterText == 0
		if !s.isDropped && (s.state&glued != 0 || s.state&called != 0 && s.sequence.midLine) {
			s.guard()
		}
	case s.op == opGlue:
		s.isDropped = s.state&^(fresh|open|glued) == 0 || after&(laterText|returnAhead|glueAhead) == 0
	case s.prints():
		exit := s.to[0].exit.state
		s.joinsAfter = s.joinsAfter && exit&(closed|ended) != 0
		s.joinsBefore = s.joinsAfter && exit&called != 0 && s.state&(closed|called) != 0
		if s.joinsBefore && s.state&closed != 0 && after&glueAhead != 0 {
			s.joinsBefore = false
			s.guard()
		}
	}
}

// guard makes a step ask a helper variable how the line stands, and has the steps before it keep that up to date.
func (s *step) guard() {
	s.isGuarded = true
	if s.sequence.isFunction() {
		s.sequence.track()
	}
	work := slices.Clone(s.flowsFrom)
	if s.op == opCall {
		work = []*step{s}
	}
	spread(work, func(s *step, again func(*step)) {
		if s.isTracked || s.endsFunction() {
			return
		}
		s.isTracked = true
		if s.prints() {
			s.to[0].track()
		}
		decides := s.isSolid() || s.op == opGlue || s.op == opOption || s.prints() && s.to[0].exit.state&called == 0
		for i := 0; i < len(s.flowsFrom) && !decides; i++ {
			again(s.flowsFrom[i])
		}
	})
}

func (s *sequence) track() {
	if s.isTracked {
		return
	}
	s.isTracked = true
	walk(s.steps, func(s *step) {
		s.isTracked = true
		if s.prints() {
			s.to[0].track()
		}
	})
}
