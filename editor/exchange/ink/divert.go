package ink

// This file emits diverts, tunnels and threads.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/plotloom/plotloom/editor/exchange/ink/parser"
	"github.com/plotloom/plotloom/internal/content"
)

func (e *emitter) divert(d *parser.Divert) {
	switch {
	case d.Kind == parser.TunnelReturn:
		e.leaveTunnel(d)
	case d.Target == "END":
		e.add(&step{op: opEnd})
	case d.Target == "DONE":
		e.add(&step{op: opDone})
	case d.Kind == parser.Tunnel:
		e.tunnel(d)
	case d.Kind == parser.Thread:
		thread, _ := e.transfer(opThread, d)
		e.add(thread)
	default:
		jump, _ := e.transfer(opJump, d)
		e.add(jump)
	}
}

// expand gives a divert to a variable as a conditional of plain diverts, if its targets cannot all be treated alike.
func (e *emitter) expand(node parser.Node) parser.Node {
	d, isDivert := node.(*parser.Divert)
	if !isDivert || d.Kind == parser.TunnelReturn || e.findVariable(e.flow, d.Target) == nil {
		return node
	}
	isSpecial := func(to *label) bool { return len(d.Args) > 0 || to.flow == e.flow && !to.isFlow() }
	targets := e.load(e.findVariable(e.flow, d.Target)).as(target, only(target)).targets
	if !slices.ContainsFunc(targets, isSpecial) {
		return node
	}
	expanded := &parser.If{Origin: d.Origin, Subject: &parser.Expr{Op: parser.Name, Text: d.Target}}
	for _, to := range targets {
		if len(d.Args) == len(to.params()) {
			path := exactPath + to.path
			expanded.Branches = append(expanded.Branches, parser.Branch{
				Test: &parser.Expr{Op: parser.Target, Text: path},
				Body: []parser.Node{&parser.Divert{Kind: d.Kind, Target: path, Args: d.Args}},
			})
		}
	}
	if len(expanded.Branches) == 0 {
		return node
	}
	expanded.Branches[len(expanded.Branches)-1].Test = nil
	return expanded
}

func (l *label) params() []*variable {
	if !l.isFlow() {
		return nil
	}
	return l.flow.params
}

// transfer gives the step that enters a divert's target, and the variables that are bound to its “ref” parameters.
func (e *emitter) transfer(op operation, d *parser.Divert) (_ *step, bound map[*variable]*variable) {
	s := &step{op: op}
	if v := e.findVariable(e.flow, d.Target); v != nil {
		where := e.require(e.load(v), target, "a divert target")
		s.code = "$" + e.inSlot(where).code
		for _, to := range where.targets {
			s.to = append(s.to, e.enter(op, to, false))
		}
		return s, nil
	}
	to := e.label(d.Target)
	if to.flow.IsFunction && !e.project.Refused {
		e.refuse(e.at, content.Syntax, "“%s” is a function, so it must be called, as in “~ %[1]s()”.", d.Target)
	}
	s.with, bound = e.bind(to, d.Args)
	s.to = []*sequence{e.enter(op, to, !strings.HasPrefix(d.Target, exactPath))}
	return s, bound
}

func (e *emitter) enter(op operation, to *label, isByName bool) *sequence {
	if op != opTunnel && to.flow != e.flow {
		to.flow.isLeft = true
	}
	if op == opJump && to.flow != e.flow {
		e.flow.isLeft = true
	}
	if isByName {
		return e.arrive(to)
	}
	e.learn(&to.flow.isReached)
	return to.sequence
}

func (e *emitter) tunnel(d *parser.Divert) {
	call, bound := e.transfer(opTunnel, d)
	e.add(call)
	var onwards []*onward
	for _, to := range call.to {
		e.copyBack(to.flow, bound, nil)
		onwards = union(onwards, to.onwards...)
	}
	for _, o := range onwards {
		e.addIf(e.load(o.isDue).truth(), e.collect(func() {
			e.store(o.isDue, just(no), false)
			e.block([]parser.Node{o.divert}, nil)
		}), nil)
	}
}

// onward is a “->-> target”, which leaves a tunnel and then diverts. Its caller does that, once it has returned.
type onward struct {
	isDue *variable
	// values hold the arguments, and the target if that is a variable. divert reads them.
	values []*variable
	divert *parser.Divert
}

func (e *emitter) leaveTunnel(d *parser.Divert) {
	back := &step{op: opReturn}
	if d.Target != "" {
		values := d.Args
		if e.findVariable(e.flow, d.Target) != nil {
			values = append(slices.Clip(values), &parser.Expr{Op: parser.Name, Text: d.Target})
		}
		back.onward = e.onwardOf(d, len(values))
		for i, v := range e.operands(values) {
			e.store(back.onward.values[i], v, true)
		}
		e.store(back.onward.isDue, just(yes), false)
	}
	e.handBack(nil)
	e.add(back)
}

func (e *emitter) onwardOf(d *parser.Divert, values int) *onward {
	if e.onwards[d] != nil {
		return e.onwards[d]
	}
	note := "For the “->-> " + d.Target + "” of " + e.flow.path + "."
	o := &onward{isDue: helper("on_to_"+d.Target, d.At, no, note), divert: &parser.Divert{Target: d.Target}}
	for i := range values {
		name := exactPath + strconv.Itoa(len(e.global))
		e.global[name] = helper("on_to_"+d.Target+"_with", d.At, term{}, note)
		o.values = append(o.values, e.global[name])
		if i < len(d.Args) {
			o.divert.Args = append(o.divert.Args, &parser.Expr{Op: parser.Name, Text: name})
		} else {
			o.divert.Target = name
		}
	}
	if values == len(d.Args) && d.Target != "END" && d.Target != "DONE" {
		o.divert.Target = exactPath + e.label(d.Target).path
	}
	e.onwards[d] = o
	return o
}
