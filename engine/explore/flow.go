package explore

import (
	"context"
	"slices"

	"github.com/plotloom/plotloom/engine/expr"
	"github.com/plotloom/plotloom/internal/content"
)

// point is a place in the flow. Whatever the explorer asks about is a point: a
// line, an abort of a step, a menu with nothing to offer.
type point int32

const (
	nowhere point = iota
	idle          // before the first chain
	over          // after a chain
	overrun       // a limit on steps or outputs is passed outside any loop
)

type pointKind uint8

const (
	kindRest    pointKind = iota // idle and over
	kindGate                     // a step's when and once: next if they allow it, else other
	kindMenu                     // offers its arms, or goes on at other
	kindJump                     // follows a target; a call comes back at next
	kindLeave                    // returns from a sequence
	kindTake                     // the host takes a node; it has no place among the steps
	kindAct                      // a step runs; an if goes on at next or other, and a vary at an arm or other
	kindPick                     // an option is picked
	kindEnter                    // a sequence starts
	kindFault                    // a step aborts
	kindRunaway                  // a loop with no pause aborts
	kindEmpty                    // a last menu has nothing to offer
)

// visible reports whether a play shows that it came by such a point.
func (k pointKind) visible() bool { return k >= kindAct }

type site struct {
	kind        pointKind
	step        *content.Step
	sequence    *content.Sequence
	target      *content.Target
	node        *content.Node
	next, other point
	arms        []point
	fault       point // where its step aborts
	runaway     point // where the loop that it lies on aborts
	recursive   bool  // a call that can lead back to itself
	aside       bool  // the gate of a step that changes nothing
	needs       *need
	reads       []cell
}

// need is a condition that the text puts before a point. It only steers, and proves nothing.
type need struct {
	rule  *expr.Node
	holds bool
	outer *need
}

func (n *need) and(rule *content.Rule, holds bool) *need {
	if rule == nil {
		return n
	}
	return &need{rule.Expr, holds, n}
}

// flow is the project's control flow, with what each point reads and writes.
type flow struct {
	project      *content.Project
	sites        []site
	acts         map[*content.Step]point // the act of each step, and the pick of each option
	enter, leave []point                 // by sequence
	returns      [][]point               // by sequence: where its callers go on
	takes        []point                 // by node
	lines        []point                 // in the order of the text
	boundaries   []point                 // where the game may change the state
	entries      []*content.Sequence
	held         []*content.Sequence // what a variable of type sequence may hold; nil stands for a missing one
	// links has every way that a play can go. routes steps over calls and has no returns, which suits distances.
	links, routes      graph
	toLeave, fromStart []int32
	cells
}

// newFlow checks ctx between its passes, each of which is linear in the project's size.
func newFlow(ctx context.Context, project *content.Project) (*flow, error) {
	f := layOut(project)
	for _, pass := range []func(){f.markRecursion, f.findRunaways, f.link, f.findCells} {
		if ctx.Err() != nil {
			break
		}
		pass()
	}
	return f, ctx.Err()
}

// layOut gives a flow that has its points, and no links yet.
func layOut(project *content.Project) *flow {
	f := &flow{project: project, sites: make([]site, overrun+1), acts: map[*content.Step]point{}}
	f.sites[overrun].kind, f.boundaries = kindRunaway, []point{idle, over}
	for _, sequence := range project.Sequences {
		f.enter = append(f.enter, f.add(site{kind: kindEnter, sequence: sequence}))
		f.leave = append(f.leave, f.add(site{kind: kindLeave, sequence: sequence}))
	}
	for i, sequence := range project.Sequences {
		first := f.block(sequence.Steps, f.leave[i], nil)
		f.sites[f.enter[i]].next = first
		for step := range sequence.Walk() {
			if step.IsPhrase() {
				f.lines = append(f.lines, f.acts[step])
			}
		}
	}
	for _, node := range project.Nodes {
		f.takes = append(f.takes, f.add(site{kind: kindTake, node: node, needs: &need{rule: node.CanTake, holds: true}}))
	}
	for _, entry := range project.Entries {
		if entry.Sequence != nil {
			f.entries = append(f.entries, entry.Sequence)
		}
	}
	if start := project.Start; start != nil {
		fault := f.add(site{kind: kindFault, target: start})
		jump := f.add(site{kind: kindJump, target: start, fault: fault})
		f.sites[idle].next = jump
	}
	f.findHeld()
	return f
}

func (f *flow) add(s site) point {
	f.sites = append(f.sites, s)
	return point(len(f.sites) - 1)
}

// block lays out steps that go on at next, and gives the first point.
func (f *flow) block(steps []*content.Step, next point, needs *need) point {
	if len(steps) == 0 {
		return next
	}
	first := point(len(f.sites))
	f.sites = append(f.sites, make([]site, len(steps))...)
	for i, step := range steps {
		at, after := first+point(i), first+point(i)+1
		if i == len(steps)-1 {
			after = next
		}
		own := f.siteOf(step, needs.and(step.When, true))
		if step.When != nil || step.Once {
			gate := own
			gate.kind, gate.next, gate.other, gate.aside = kindGate, f.add(site{}), after, isAside(step)
			f.sites[at], at = gate, gate.next
		}
		f.act(at, own, after)
		needs = needsAfter(step, needs)
	}
	return first
}

// needsAfter adds what it takes to get past a step that may lead away.
func needsAfter(step *content.Step, needs *need) *need {
	switch {
	case step.Once:
	case leadsAway(step):
		return needs.and(step.When, false)
	case step.Verb != content.VerbIf || step.When != nil:
	case step.Target != nil || slices.ContainsFunc(step.Steps, leadsAway):
		return needs.and(step.Rule, false)
	case step.Else != nil && (step.Else.Target != nil || slices.ContainsFunc(step.Else.Steps, leadsAway)):
		return needs.and(step.Rule, true)
	}
	return needs
}

func leadsAway(step *content.Step) bool {
	return step.Verb == content.VerbGoto || step.Verb == content.VerbReturn
}

func (f *flow) siteOf(step *content.Step, needs *need) site {
	s := site{kind: kindAct, step: step, sequence: step.Sequence, needs: needs}
	if step.When != nil || step.Rule != nil || step.Target != nil || step.Node != nil || len(worksOut(step)) > 0 {
		s.fault = f.add(site{kind: kindFault, step: step, sequence: step.Sequence, needs: needs})
	}
	return s
}

// worksOut gives the expressions of a step, other than its rules.
func worksOut(step *content.Step) []*expr.Node {
	if step.Set != nil {
		return []*expr.Node{step.Set.Value}
	}
	return appendData(appendInserts(nil, step.Text), step.With)
}

func appendInserts(all []*expr.Node, text expr.Template) []*expr.Node {
	for _, part := range text.Parts {
		if part.Value != nil {
			all = append(all, part.Value)
		}
	}
	return all
}

func appendData(all []*expr.Node, data *content.Data) []*expr.Node {
	if data == nil {
		return all
	}
	all = appendInserts(all, data.Template)
	for i := range data.Items {
		all = appendData(all, &data.Items[i])
	}
	return all
}

func (f *flow) act(at point, s site, after point) {
	step := s.step
	f.acts[step], s.next = at, after
	switch step.Verb {
	case content.VerbGoto, content.VerbCall:
		s.next = f.arm(s, step.Target, nil, after)
	case content.VerbReturn:
		s.next = f.leave[step.Sequence.Index]
	case content.VerbChoose:
		s.next = f.menu(s, after)
	case content.VerbVary:
		s.next, s.other = nowhere, after
		for _, child := range step.Steps {
			arm := f.add(site{})
			f.act(arm, f.siteOf(child, s.needs.and(child.When, true)), after)
			s.arms = append(s.arms, arm)
		}
	case content.VerbIf:
		then, otherwise := s, s
		then.needs, otherwise.needs = s.needs.and(step.Rule, true), s.needs.and(step.Rule, false)
		if s.next, s.other = f.arm(then, step.Target, step.Steps, after), after; step.Else != nil {
			s.other = f.arm(otherwise, step.Else.Target, step.Else.Steps, after)
		}
	}
	f.sites[at] = s
}

func (f *flow) arm(from site, target *content.Target, steps []*content.Step, after point) point {
	if target == nil {
		return f.block(steps, after, from.needs)
	}
	return f.add(site{kind: kindJump, step: from.step, sequence: from.sequence, target: target, next: after, fault: from.fault, needs: from.needs})
}

func (f *flow) menu(choose site, after point) point {
	at, menu := f.add(site{}), site{kind: kindMenu, step: choose.step, sequence: choose.sequence, other: after, needs: choose.needs}
	closed := choose.needs
	for _, option := range choose.step.Steps {
		back := after
		if choose.step.Repeat && !option.Leave {
			back = at
		}
		pick := f.siteOf(option, choose.needs.and(option.When, true).and(option.Rule, true))
		pick.kind, pick.next = kindPick, f.arm(pick, option.Target, option.Steps, back)
		f.acts[option], closed = f.add(pick), closed.and(option.When, false).and(option.Rule, false)
		menu.arms = append(menu.arms, f.acts[option])
	}
	if slices.ContainsFunc(choose.step.Steps, func(o *content.Step) bool { return o.When == nil && o.Rule == nil && !o.Once }) {
		menu.other = nowhere
	} else if !choose.step.Repeat && after == f.leave[choose.sequence.Index] {
		menu.other = f.add(site{kind: kindEmpty, step: choose.step, sequence: choose.sequence, next: after, needs: closed})
	}
	f.sites[at], f.boundaries = menu, append(f.boundaries, at)
	return at
}

// menuOf gives the point at which a choose waits.
func (f *flow) menuOf(choose *content.Step) point { return f.sites[f.acts[choose]].next }

// returnOf gives the point at which a step or an option goes on after its call.
func (f *flow) returnOf(caller *content.Step) point {
	return f.sites[f.sites[f.acts[caller]].next].next
}

func (s *site) does(verb content.Verb) bool { return s.kind == kindAct && s.step.Verb == verb }

// mayPause reports whether a play can wait for input there, inside a chain.
func (s *site) mayPause() bool { return s.kind == kindMenu || s.does(content.VerbAsk) }

// isAside reports whether a step's gate decides nothing but whether that step shows.
func isAside(step *content.Step) bool {
	mayAbort := func(whole *expr.Node) bool {
		for n := range whole.Walk() {
			divides := (n.Op == expr.OpDivide || n.Op == expr.OpRemainder) && (n.Args[1].Op != expr.OpConstant || n.Args[1].Value.Float() == 0)
			if divides || n.Op == expr.OpComputed || n.Op == expr.OpCanTake {
				return true
			}
		}
		return false
	}
	return (step.Verb == content.VerbSay || step.Verb == content.VerbDo) && !slices.ContainsFunc(worksOut(step), mayAbort) &&
		(step.When == nil || !mayAbort(step.When.Expr))
}
