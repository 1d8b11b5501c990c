package ink

// This file emits menus. In ink, a choice is only noted as the flow goes by, and all are shown when the flow stops.
// A run of choices and threads becomes one menu. If the flow goes on after them, the menu offers the rest as well.

import (
	"slices"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/editor/exchange/ir"
)

// choiceFacts are the facts about menus and alternatives, by their nodes.
type choiceFacts struct {
	// Plotloom works an option out when its menu is shown. A thread may run between then and where an early one
	// stands, and a function with effects runs between then and where a disturbed one stands.
	early, disturbed map[parser.Node]bool
	// counted has the first entries of the menus that keep CHOICE_COUNT, and gathered of those that meet threads.
	counted, gathered map[parser.Node]bool
	choiceCount       *variable
	// These say that CHOICE_COUNT is used at all, and that a function uses it.
	countsChoices, countsEverywhere bool
	dealt                           map[*parser.Alternatives]*variable
}

func newChoiceFacts(at ir.Place) choiceFacts {
	return choiceFacts{
		early: map[parser.Node]bool{}, disturbed: map[parser.Node]bool{}, counted: map[parser.Node]bool{},
		gathered: map[parser.Node]bool{}, dealt: map[*parser.Alternatives]*variable{},
		choiceCount: helper("choice_count", at, whole(0), "ink's CHOICE_COUNT: the options so far in this turn."),
	}
}

func (e *emitter) learnOf(facts map[parser.Node]bool, nodes ...parser.Node) {
	for _, node := range nodes {
		e.learned = e.learned || !facts[node]
		facts[node] = true
	}
}

func (e *emitter) countOfChoices() term {
	e.learn(&e.countsChoices)
	if e.flow.IsFunction {
		e.learn(&e.countsEverywhere)
	}
	if e.menu != nil {
		e.learnOf(e.counted, e.menu)
	}
	return e.load(e.choiceCount)[0].term
}

// draft is a menu whose entries are being worked out.
type draft struct {
	entries []*step
	// choices are those of the entries that are options, and workedOut the choices and conditions so far.
	choices   map[*step]*parser.Choice
	workedOut []parser.Node
	hasOffer  bool
	isCounted bool
}

// mayOffer reports whether a node is a choice, a thread that may bring some, or a conditional of nothing else.
func (e *emitter) mayOffer(node parser.Node) bool {
	switch n := node.(type) {
	case *parser.Choice:
		return true
	case *parser.Divert:
		if n.Kind != parser.Thread {
			return false
		}
		to := e.findLabel(e.flow, n.Target)
		return to == nil || to.flow.mayOffer
	case *parser.If:
		offers := false
		for _, branch := range n.Branches {
			for _, inner := range branch.Body {
				if !isFiller(inner) && !e.mayOffer(inner) {
					return false
				}
				offers = offers || !isFiller(inner)
			}
		}
		return offers
	}
	return false
}

// isFiller reports whether a node is a newline or spaces, which mean nothing at the end of a turn.
func isFiller(node parser.Node) bool {
	text, isText := node.(*parser.Text)
	return isText && quoted(text.Text).mayBeBlank || isA[*parser.Newline](node)
}

// stopsAtOnce reports whether the flow stops after these nodes and their sequel, with nothing done.
func stopsAtOnce(nodes []parser.Node, next *sequel) bool {
	for _, node := range nodes {
		if d, isDivert := node.(*parser.Divert); isDivert && d.Target == "DONE" {
			return true
		}
		if jump, isJump := node.(*jumpToSequel); isJump {
			return stopsAtOnce(nil, jump.after)
		}
		if !isFiller(node) {
			return false
		}
	}
	return next == nil || stopsAtOnce(next.nodes, next.outer)
}

// emitMenu emits the menu that the nodes begin with, and gives the number of nodes that it took, or 0.
func (e *emitter) emitMenu(nodes []parser.Node, next *sequel) (used int) {
	if !e.mayOffer(nodes[0]) {
		return 0
	}
	first, slots := nodes[0], len(e.slotsInUse)
	d := &draft{
		choices:   map[*step]*parser.Choice{},
		isCounted: e.counted[first] || e.countsEverywhere || e.countsChoices && e.gathered[first],
	}
	e.menu = first
	for used < len(nodes) && e.tryEntry(d, nodes[used]) {
		used++
	}
	e.menu, e.slotsInUse = nil, e.slotsInUse[:slots]
	if used == 0 {
		return 0
	}
	workedOut := d.workedOut
	menu := &step{op: opMenu, at: first.From().At, body: d.entries, onGathered: func() {
		e.learnOf(e.early, workedOut...)
		e.learnOf(e.gathered, first)
	}}
	e.add(menu)
	rest := nodes[used:]
	if stopsAtOnce(rest, next) {
		e.emitOptions(d, nil, false)
		return used
	}
	end := slices.IndexFunc(rest, isA[*endOfChoices]) + 1
	if end == 0 {
		end = len(rest)
	}
	after := e.sequelOf(rest[end:], next)
	menu.waits = len(rest) > 0 && isA[*endOfChoices](rest[0])
	e.emitOptions(d, after, !menu.waits)
	if !menu.waits {
		menu.body = append(menu.body, e.offerRest(rest[:end], after))
		menu.onGathered()
		e.add(&step{op: opDone})
	}
	e.resume(after, next)
	return used + end
}

// offerRest makes a sequence of what follows a menu's entries, and gives the entry that offers it.
func (e *emitter) offerRest(nodes []parser.Node, after *sequel) *step {
	rest := e.newSequence()
	e.collect(func() {
		e.begin(rest)
		e.block(append(slices.Clip(nodes), &jumpToSequel{after: after}), after)
	})
	return &step{op: opOffer, at: rest.at, to: []*sequence{rest}}
}

// tryEntry adds a node to a menu, unless it needs steps that could not run at the right moment.
func (e *emitter) tryEntry(d *draft, node parser.Node) bool {
	if !e.mayOffer(node) && !isFiller(node) {
		return false
	}
	before, comments, followsOffer := *d, slices.Clone(e.comments), d.hasOffer
	fits := false
	steps := e.collect(func() { fits = e.addEntry(d, node, yes) })
	if !fits || followsOffer && hasWork(steps) {
		*d, e.comments = before, comments
		return false
	}
	*e.out = append(*e.out, steps...)
	if slices.ContainsFunc(steps, func(s *step) bool { return s.op == opCall && s.to[0].flow.hasEffects }) {
		e.learnOf(e.disturbed, before.workedOut...)
	}
	return true
}

func (e *emitter) addEntry(d *draft, node parser.Node, when term) (fits bool) {
	e.visit(node)
	work := len(*e.out)
	var entry *step
	switch n := e.expand(node).(type) {
	case *parser.If:
		return e.addBranches(d, n, node, when)
	case *parser.Choice:
		entry = e.option(d, n, when)
		d.choices[entry], d.workedOut = n, append(d.workedOut, n)
	case *parser.Divert:
		entry, _ = e.transfer(opOffer, n)
		entry.when, d.hasOffer = when.rule(), true
		e.learnOf(e.early, d.workedOut...)
		e.learnOf(e.gathered, e.menu)
	default:
		e.addFiller(d, node, when)
		return true
	}
	entry.at, entry.comments, e.comments = e.at, e.comments, nil
	d.entries = append(d.entries, entry)
	return when.code == yes.code || !hasWork((*e.out)[work:])
}

// addFiller keeps a newline or a space in its place among the threads, whose texts it may part.
func (e *emitter) addFiller(d *draft, node parser.Node, when term) {
	filler := &step{op: opNewline, at: e.at}
	if isA[*parser.Text](node) {
		filler.op, filler.code, filler.isSpace, filler.when = opText, " ", true, when.rule()
	}
	if d.hasOffer {
		d.entries = append(d.entries, filler)
	} else {
		e.add(filler)
	}
}

// addBranches adds the entries of a conditional, each with the rule under which it is reached.
func (e *emitter) addBranches(d *draft, n *parser.If, written parser.Node, when term) (fits bool) {
	// A lone thread's rule is tested just once, and in its place.
	entries := slices.DeleteFunc(slices.Clone(n.Branches[0].Body), isFiller)
	isTestedOnce := len(n.Branches) == 1 && len(entries) == 1 && isA[*parser.Divert](e.expand(entries[0]))
	d.workedOut = append(d.workedOut, written)
	tests := make([]term, len(n.Branches))
	for i, branch := range n.Branches {
		tests[i] = yes
		if branch.Test == nil {
			continue
		}
		test := branch.Test
		if n.Subject != nil {
			test = &parser.Expr{Op: "==", Args: []*parser.Expr{n.Subject, test}}
		}
		if e.needsSteps(test) && (i > 0 || when.code != yes.code) {
			return false
		}
		e.isUnsettled = false
		tests[i] = e.once(just(e.test(test)))[0].term
		if e.mayChange(written) && (!isTestedOnce || e.disturbed[written]) {
			tests[i] = e.freeze(tests[i], "offered", yes)
		}
	}
	for i, branch := range n.Branches {
		for _, node := range branch.Body {
			if !e.addEntry(d, node, and(when, tests[i])) {
				return false
			}
		}
		when = and(when, not(tests[i]))
	}
	return true
}

// mayChange reports whether what has just been read for a node may be different when its menu is shown.
func (e *emitter) mayChange(node parser.Node) bool {
	return e.disturbed[node] || e.early[node] && e.isUnsettled
}

func (e *emitter) option(d *draft, choice *parser.Choice, when term) *step {
	option, l := &step{op: opOption}, e.labels[choice]
	if choice.IsFallback {
		option.op = opOtherwise
	}
	e.isUnsettled = false
	nodes := slices.Concat(choice.Start, choice.Hidden)
	pieces := e.pieces(nodes)
	if e.mayChange(choice) || slices.ContainsFunc(choice.Tests, e.hasEffects) {
		pieces = e.frozenPieces(pieces)
	}
	option.code = template(pieces)
	for _, node := range nodes {
		if tag, isTag := node.(*parser.Tag); isTag {
			option.tags = append(option.tags, tag.Source)
		}
	}
	e.isUnsettled = false
	tests := yes
	for _, test := range choice.Tests {
		tests = e.both(tests, test, and)
	}
	tests = e.once(just(tests))[0].term
	// A divert to a choice uses it up too.
	if !choice.IsSticky && (l.sequence != nil || d.isCounted) {
		tests = and(tests, not(e.wasSeen(l)))
	} else {
		option.once = !choice.IsSticky
	}
	if e.mayChange(choice) || d.isCounted {
		tests = e.freeze(tests, "offered", yes)
	}
	when = and(when, tests)
	if d.isCounted {
		e.increment(e.choiceCount, when)
	}
	option.when = when.rule()
	return option
}

// emitOptions gives the options their steps. Unless they stand right above their sequel, they must jump to it.
func (e *emitter) emitOptions(d *draft, after *sequel, mustJump bool) {
	for _, option := range d.entries {
		choice := d.choices[option]
		if choice == nil {
			continue
		}
		// ink prints the text of the chosen option, up to its bracket.
		body := []parser.Node{&startOfChoice{parser.Origin{At: choice.At}, choice}}
		for _, node := range choice.Start {
			if hasAlternatives(node) {
				node = &sharedText{parser.Origin{At: choice.At}, node}
			}
			body = append(body, node)
		}
		body = append(body, choice.Body...)
		if mustJump {
			body = append(body, &jumpToSequel{after: after})
		}
		option.body = e.collect(func() {
			if d.isCounted {
				e.store(e.choiceCount, just(whole(0)), false)
			}
			e.block(body, after)
		})
	}
}

// startOfChoice is where a choice is counted as visited.
type startOfChoice struct {
	parser.Origin
	choice *parser.Choice
}

// sharedText is a part of an option's text that is printed too, and whose alternatives move on both times.
type sharedText struct {
	parser.Origin
	node parser.Node
}

func hasAlternatives(node parser.Node) (has bool) {
	parser.Walk([]parser.Node{node}, func(n parser.Node) { has = has || isA[*parser.Alternatives](n) },
		func(*parser.Expr) {})
	return has
}
